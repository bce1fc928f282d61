//! Where the camera is, for the seat that this machine shows.

use crate::{
    keys::ShotRecord,
    showing::{Programme, RunningShot, Subject},
    theatre::Theatre,
};
use sortie_sdk::{
    curve::Curves,
    math::locate,
    paint::{CameraView, Frame, Shot, ShotFlags},
    prelude::*,
};
use std::collections::BTreeMap;

impl CameraView for Theatre {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        let mut shot = Shot { pose: seat.anchor, zoom: 1.0, flags: ShotFlags::BARS };
        let Some(showing) = self.showing_for(view.local_seat()) else { return Ok(shot) };
        match (&showing.programme, showing.shot_at(frame.time)) {
            (Programme::Look(framing), _) => {
                let share = (frame.time - f64::from(showing.since)) / f64::from(showing.length.0);
                shot.pose = framing.camera(view, frame, share).abi();
            }
            (Programme::Cutscene { subjects, .. }, Some(RunningShot { record, share })) => {
                let share = if record.ease { share * share * (3.0 - 2.0 * share) } else { share };
                let scene = Scene { view, frame, subjects, curves: &self.library(view)?.curves };
                shot.pose = scene.camera(record, share).abi();
                shot.zoom = (record.zoom + (record.zoom_to.unwrap_or(record.zoom) - record.zoom) * share) as f32;
            }
            (Programme::Cutscene { .. }, None) => {}
        }
        Ok(shot)
    }
}

/// What a shot's names stand for in one frame.
struct Scene<'a> {
    view: &'a View,
    frame: &'a Frame,
    subjects: &'a BTreeMap<Name, Subject>,
    curves: &'a Curves,
}

impl Scene<'_> {
    fn place_of(&self, name: &Option<Located<String>>) -> Option<Place> {
        let subject = self.subjects.get(&Name::new(&name.as_ref()?.value))?;
        Some(subject.drawn_place(self.view, self.frame))
    }

    fn camera(&self, shot: &ShotRecord, share: f64) -> Place {
        let mut mount = self.place_of(&shot.on).unwrap_or_default();
        let from = shot.from.unwrap_or_default();
        let mut eye = from.lerp(&shot.to.unwrap_or(from), share);
        let mut ahead = Vector::z();
        if let Some(curve) = shot.curve.as_ref().and_then(|name| self.curves.get(Name::new(&name.value))) {
            mount = curve.frame(&mount);
            eye = curve.point(share * curve.length());
            ahead = curve.direction(share * curve.length());
        }
        let aim = match self.place_of(&shot.watch) {
            Some(watched) => locate(&watched, shot.aim.unwrap_or_default()),
            None => locate(&mount, shot.aim.unwrap_or(eye + ahead)),
        };
        look_at(locate(&mount, eye), aim, mount.rotation)
    }
}
