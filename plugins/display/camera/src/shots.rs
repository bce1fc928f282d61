//! A mission's own shots, and the view of a mission that has neither shots nor a player.

use sortie_sdk::{
    libm,
    math::locate,
    paint::{Frame, Shot, ShotFlags},
    prelude::*,
};

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Views that the mission opens with, in order. A launch's own views come before them.
        shot: Vec<ShotRecord>,
    }

    pub struct ShotRecord in "mission.shot" {
        /// The tick on which it ends. Without one it lasts.
        until: Option<u32>,
        /// The ship that the camera travels with.
        on: Located<String>,
        /// Where the camera starts, in that ship's frame.
        #[setting(range = -1e12..=1e12)]
        from: Vector,
        /// Where it has drifted to when the shot ends.
        #[setting(range = -1e12..=1e12)]
        to: Option<Vector>,
        /// The ship that it looks at, if not the one that it is on.
        watch: Option<Located<String>>,
        /// The point that it looks at, in the frame of the ship that it watches.
        #[setting(default = Vector::zeros())]
        aim: Vector,
        /// Its magnification.
        #[setting(default = 1.0, range = 0.25..=20.0)]
        zoom: f64,
        /// Whether it has black bars above and below.
        #[setting(default = true)]
        bars: bool,
    }
}

/// A shot, with the ships that it names.
struct MissionShot {
    record: ShotRecord,
    on: Object,
    watched: Object,
    /// The tick on which it begins, which is when the one before it ends.
    start: u32,
}

impl MissionShot {
    /// How far through it a time is, from 0 to 1. One that never ends stays at its start.
    fn progress(&self, time: f64) -> f64 {
        let Some(until) = self.record.until else { return 0.0 };
        let length = until.saturating_sub(self.start).max(1);
        (time - f64::from(self.start)) / f64::from(length)
    }

    /// Where it puts the camera, unless one of its ships is gone.
    fn shot(&self, view: &View, frame: &Frame) -> Option<Shot> {
        if !view.is_alive(self.on) || !view.is_alive(self.watched) {
            return None;
        }
        let record = &self.record;
        let on = view.place_at(self.on, When::Drawn(frame.blend));
        let watched = view.place_at(self.watched, When::Drawn(frame.blend));
        let offset = record.from.lerp(&record.to.unwrap_or(record.from), self.progress(frame.time));
        let pose = look_at(locate(&on, offset), locate(&watched, record.aim), on.rotation);
        let flags = if record.bars { ShotFlags::BARS } else { ShotFlags::default() };
        Some(Shot { pose: pose.abi(), zoom: record.zoom as f32, flags })
    }
}

/// One of the mission's shots, while it is on.
pub struct RunningShot {
    pub shot: Shot,
    /// The tick on which it began.
    pub start: u32,
}

/// The mission's shots, in order.
#[derive(Default)]
pub struct MissionShots(Vec<MissionShot>);

impl MissionShots {
    /// A shot that cannot be read is a warning, as the mission can be played without any.
    pub fn read(game: &Game, view: &View) -> Self {
        Self::try_read(game, view).unwrap_or_else(|problem| {
            game.host.warn(problem);
            Self::default()
        })
    }

    fn try_read(game: &Game, view: &View) -> Result<Self> {
        let find = |name: &Located<String>| game.first_named(view, &name.value).map_err(|error| error.at(name.span));
        let mut shots = Vec::new();
        let mut start = 0;
        for record in game.mission::<MissionKeys>(view)?.shot {
            let on = find(&record.on)?;
            let watched = find(record.watch.as_ref().unwrap_or(&record.on))?;
            let end = record.until.unwrap_or(0);
            shots.push(MissionShot { record, on, watched, start });
            start = end;
        }
        Ok(Self(shots))
    }

    pub fn current(&self, view: &View, frame: &Frame) -> Option<RunningShot> {
        let is_unfinished = |shot: &&MissionShot| shot.record.until.is_none_or(|until| frame.time < f64::from(until));
        let current = self.0.iter().find(is_unfinished)?;
        Some(RunningShot { shot: current.shot(view, frame)?, start: current.start })
    }
}

/// Circles the first ship slowly, from a little below, where most launches happen.
pub fn circle_first_ship(game: &Game, view: &View, frame: &Frame) -> Shot {
    const START_ANGLE: f64 = 0.7;
    const RADIANS_A_TICK: f64 = 0.0003;
    const DISTANCE_IN_RADII: f64 = 1.7;
    /// How far below the ship the camera is, as a share of its distance.
    const DROP: f64 = 0.15;
    const RADIUS_WITH_NO_MODEL: f64 = 1000.0;

    let ship = view.objects().find(|&object| game.ships.read(view, object).kind != Name::NONE).unwrap_or_default();
    let centre = view.place_at(ship, When::Drawn(frame.blend)).translation.vector;
    let radius = view.model(ship).map_or(RADIUS_WITH_NO_MODEL, |model| model.radius);
    let angle = START_ANGLE + frame.time * RADIANS_A_TICK;
    let eye = centre + Vector::new(libm::sin(angle), DROP, libm::cos(angle)) * DISTANCE_IN_RADII * radius;
    Shot { pose: look_at(eye, centre, Rotation::identity()).abi(), zoom: 1.0, flags: ShotFlags::BARS }
}
