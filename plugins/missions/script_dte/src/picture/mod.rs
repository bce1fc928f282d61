//! What a script adds to the picture. It only reads what the simulation keeps.

mod icons;
mod scenery;
mod view;

use crate::{DtePlugin, executor::camera::VIEW};
use sortie_sdk::{
    host::HOST,
    paint::{CameraViewRef, HudElementRef, PainterRef},
    prelude::*,
};
use std::rc::Rc;

pub fn provide(host: &Host, plugin: &Rc<DtePlugin>) -> Result {
    host.provide(VIEW, CameraViewRef::of(plugin.clone()))?;
    host.provide("mission_icons", HudElementRef::of(icons::Icons::new(host, plugin.clone())?))?;
    if let Some(scene) = host.find(HOST)? {
        host.provide("mission_scenery", PainterRef::of(scenery::Scenery { plugin: plugin.clone(), scene }))?;
    }
    Ok(())
}
