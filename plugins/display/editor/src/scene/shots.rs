//! A cutscene's shots: where their camera is, and how to put it where the author's is.

use super::layout::Layout;
use crate::document::{Change, Document, ItemExt, Path, write};
use sortie_sdk::{
    curve::{Curve, CurveRecord},
    math::{locate, seen_from},
    prelude::*,
};
use toml_edit::Item;

/// How long a new shot lasts.
const TICKS: i64 = 400;

/// Where a camera is, and what it looks at.
#[derive(Clone, Copy)]
pub struct Sight {
    pub eye: Vector,
    pub aim: Vector,
}

/// One moment of a shot.
pub struct Moment {
    pub sight: Sight,
    /// The camera is level in this frame.
    pub level: Rotation,
    pub zoom: f64,
    pub caption: String,
}

pub fn new_shot(sight: Sight) -> toml_edit::Value {
    write::table([("ticks", TICKS.into()), ("from", write::position(sight.eye)), ("aim", write::position(sight.aim))])
}

fn place_named(layout: &Layout, shot: &Item, key: &str) -> Option<Place> {
    Some(layout.place_of(layout.named(shot.text(key)?)?))
}

/// Has a shot start, or with `is_end` end, where a camera is. One that watches nothing also looks where that does.
pub fn set_camera(layout: &Layout, mission: &Document, path: &Path, sight: Sight, is_end: bool) -> Vec<Change> {
    let Some(shot) = mission.get(path) else { return Vec::new() };
    let mount = place_named(layout, shot, "on").unwrap_or_default();
    let set = |key: &str, point: Vector| Change::Set(path.key(key), write::position(seen_from(&mount, point)));
    let mut changes = vec![Change::Remove(path.key("curve")), set(if is_end { "to" } else { "from" }, sight.eye)];
    if !is_end && shot.text("watch").is_none() {
        changes.push(set("aim", sight.aim));
    }
    changes
}

fn curve_of(layout: &Layout, shot: &Item) -> Option<Curve> {
    let name = Name::new(shot.text("curve")?);
    let is_named =
        |record: &Option<_>| record.as_ref().is_some_and(|record: &CurveRecord| Name::new(&record.name.value) == name);
    layout.curve(layout.curves.iter().position(is_named)?)
}

/// A shot when a share of it has passed, with every ship where it starts.
pub fn moment(layout: &Layout, shot: &Item, share: f64) -> Moment {
    let share = if shot.flag("ease") { share * share * (3.0 - 2.0 * share) } else { share };
    let mut mount = place_named(layout, shot, "on");
    let from = shot.vector("from").unwrap_or_default();
    let mut eye = from.lerp(&shot.vector("to").unwrap_or(from), share);
    let mut ahead = Vector::z();
    if let Some(curve) = curve_of(layout, shot) {
        let own = curve.record.on.as_ref().and_then(|on| layout.named(&on.value)).map(|on| layout.place_of(on));
        mount = Some(curve.frame(&mount.or(own).unwrap_or_default()));
        eye = curve.point(share * curve.length());
        ahead = curve.direction(share * curve.length());
    }
    let mount = mount.unwrap_or_default();
    let aim = match place_named(layout, shot, "watch") {
        Some(watched) => locate(&watched, shot.vector("aim").unwrap_or_default()),
        None => locate(&mount, shot.vector("aim").unwrap_or(eye + ahead)),
    };
    let zoom = shot.number("zoom").unwrap_or(1.0);
    Moment {
        sight: Sight { eye: locate(&mount, eye), aim },
        level: mount.rotation,
        zoom: zoom + (shot.number("zoom_to").unwrap_or(zoom) - zoom) * share,
        caption: shot.text("caption").unwrap_or_default().into(),
    }
}

/// A cutscene so many ticks after its start, unless it is over.
pub fn moment_at(layout: &Layout, cutscene: &Item, mut ticks: f64) -> Option<Moment> {
    for shot in cutscene.list("shot") {
        let length = shot.number("ticks").unwrap_or_default();
        if ticks < length {
            return Some(moment(layout, shot, ticks / length));
        }
        ticks -= length;
    }
    None
}
