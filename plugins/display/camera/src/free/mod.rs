//! The camera that an editor, the theatre or the developer's overlay takes from the game.

mod steering;

use crate::selector::ActiveView;
use sortie_sdk::{
    abi_stable::std_types::ROption,
    paint::{Frame, Shot, ShotFlags},
    prelude::*,
    rig::{FreeCamera, Rig, RigExt, RigFlags},
};
use std::cell::{Cell, RefCell};
use steering::Steering;

/// The name of its view.
pub const FREE: Name = Name::new("free");

#[derive(Default)]
pub struct FreeView {
    rig: Cell<Option<Rig>>,
    steering: RefCell<Steering>,
    /// Where its anchor was last seen, which is where it stays once that is gone.
    anchor_place: Cell<Option<Place>>,
}

impl FreeView {
    /// The view, while the camera is free. There is none before its anchor has come into the mission.
    pub fn active_view(&self, view: &View, frame: &Frame) -> Option<ActiveView> {
        let rig = self.rig.get()?;
        let mut pose = rig.place();
        if rig.anchor != Object::NONE {
            if view.is_alive(rig.anchor) {
                self.anchor_place.set(Some(view.place_at(rig.anchor, When::Drawn(frame.blend))));
            }
            let anchor = self.anchor_place.get()?;
            pose = if rig.flags.has(RigFlags::TURNS) { anchor * pose } else { anchor.translation * pose };
        }
        let shot = Shot { pose: pose.abi(), zoom: rig.zoom, flags: ShotFlags::default() };
        Some(ActiveView::new(shot, FREE, 0))
    }

    /// The ship that it is inside, or none.
    pub fn inside(&self) -> Object {
        match self.rig.get() {
            Some(rig) if rig.flags.has(RigFlags::INSIDE) => rig.anchor,
            _ => Object::NONE,
        }
    }
}

impl FreeCamera for FreeView {
    fn set_rig(&self, rig: &Rig) -> Result {
        if self.rig.replace(Some(*rig)).is_none_or(|before| before.anchor != rig.anchor) {
            self.anchor_place.set(None);
        }
        Ok(())
    }

    fn rig(&self) -> Result<ROption<Rig>> {
        Ok(self.rig.get().into())
    }

    fn release(&self) -> Result {
        self.rig.set(None);
        Ok(())
    }

    fn steer(&self, frame: &Frame, inputs: RSlice<'_, Event>) -> Result {
        // What is held down is followed while the camera is the game's too.
        let mut rig = self.rig.get().unwrap_or_default();
        self.steering.borrow_mut().steer(&mut rig, frame, &inputs);
        if self.rig.get().is_some() {
            self.rig.set(Some(rig));
        }
        Ok(())
    }
}
