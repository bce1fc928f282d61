//! The views that the player chooses between.

use crate::{Mode, Settings, glance::Glance};
use sortie_sdk::{
    abi::game::camera::COCKPIT,
    game::LOCAL_SEAT,
    libm,
    math::locate,
    paint::{Frame, Shot, ShotFlags},
    prelude::*,
};
use std::cell::{Cell, OnceCell};

/// The original closes 10% and 5% of these gaps in a frame. These do the same at 30 frames a second.
const DISTANCE_EASE: f64 = 0.031;
const SWING_EASE: f64 = 0.015;
/// How much further back the chase view sits at full throttle.
const THROTTLE_DISTANCE: f64 = 400.0;
/// Half the height of the original's view, as a slope.
const USUAL_SLOPE: f64 = 0.625;

sortie_sdk::settings! {
    pub struct CameraTable in "ship.camera" {
        /// The model that is drawn round the pilot's eye.
        cockpit: Option<Located<String>>,
        /// The view that it is first flown in, if not the player's usual one.
        view: Option<Mode>,
        /// How far above the ship the chase view is.
        #[setting(default = 750.0)]
        chase_height: f64,
        /// How far behind the ship the chase view is, at rest.
        #[setting(default = 1800.0)]
        chase_distance: f64,
    }
}

/// How the chase view trails the ship.
#[derive(Clone, Copy, Default)]
struct Trail {
    extra_distance: f64,
    /// Pitch, yaw and roll.
    swing: Vector,
}

pub struct Pilot {
    game: Game,
    zoom: f32,
    next_view: ActionId,
    mode: Cell<Mode>,
    pub glance: Glance,
    table: OnceCell<Option<CameraTable>>,
    /// As of the tick before, and of this one.
    trail: Cell<[Trail; 2]>,
}

impl Pilot {
    pub fn new(host: &Host) -> Result<Self> {
        let settings: Settings = host.settings()?;
        Ok(Self {
            game: Game::new(host)?,
            zoom: (USUAL_SLOPE / libm::tan(settings.field_of_view.to_radians() / 2.0)) as f32,
            next_view: host.action("next_view")?,
            mode: Cell::new(settings.cockpit_mode),
            glance: Glance::new(host)?,
            table: OnceCell::new(),
            trail: Cell::default(),
        })
    }

    /// The `[camera]` table of the player's ship.
    pub fn table(&self, view: &View, ship: Object) -> Option<&CameraTable> {
        let read = || self.game.type_table(view, ship, "camera").map_err(|problem| self.game.host.warn(problem)).ok();
        self.table.get_or_init(read).as_ref()
    }

    pub fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Shot {
        let ship = view.place_at(seat.ship, When::Drawn(frame.blend));
        let mode = if seat.view == COCKPIT { Mode::Cockpit } else { self.mode.get() };
        let eye = view.attachments(seat.ship, const { Name::new("eye") }).next();
        let eye = eye.map(|eye| view.attachment_place(seat.ship, eye, When::Drawn(frame.blend)));
        let eye = place(eye.unwrap_or(ship).translation.vector, ship.rotation);
        if let Some(shot) = self.glance.shot(view, frame, seat.ship, &eye) {
            return Shot { zoom: self.zoom, ..shot };
        }
        let mut flags = ShotFlags::INSTRUMENTS;
        flags.set(ShotFlags::INSIDE, mode != Mode::Chase);
        flags.set(ShotFlags::COCKPIT, mode == Mode::Cockpit);
        let pose = match self.table(view, seat.ship).filter(|_| mode == Mode::Chase) {
            Some(table) => {
                let [before, now] = self.trail.get();
                let swing = before.swing.lerp(&now.swing, frame.blend);
                let back = table.chase_distance
                    + before.extra_distance
                    + (now.extra_distance - before.extra_distance) * frame.blend;
                let offset = about_y(swing.y) * about_x(swing.x) * Vector::new(0.0, -table.chase_height, -back);
                place(locate(&ship, offset), ship.rotation * about_z(swing.z))
            }
            None => eye,
        };
        Shot { pose: pose.abi(), zoom: self.zoom, flags }
    }
}

impl Observer for Pilot {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        let seat = self.game.local_seat(view);
        if self.table.get().is_none() && view.is_alive(seat.ship) {
            self.table(view, seat.ship).and_then(|table| table.view).into_iter().for_each(|mode| self.mode.set(mode));
        }
        let was = (self.glance.name(), self.mode.get());
        self.glance.tick(view, seat);
        for _ in (0..view.action(LOCAL_SEAT, self.next_view).presses)
            .filter(|_| seat.view == Name::NONE && !self.glance.end())
        {
            self.mode.set(match self.mode.get() {
                Mode::Cockpit => Mode::Chase,
                Mode::Chase => Mode::Bare,
                Mode::Bare => Mode::Cockpit,
            });
        }
        if was != (self.glance.name(), self.mode.get()) && seat.view == Name::NONE {
            view.announce(
                Event::new("view").with("name", self.glance.name().map_or(self.mode.get().value(), Into::into)),
            );
        }

        let [pitch, yaw, roll] = self.game.handling.read(view, seat.ship).rates;
        let throttle = self.game.thrust(view, seat.ship).clamp(0.0, 1.5);
        let pitch = (-5.7 * pitch).clamp(-22.5_f64.to_radians(), 22.5_f64.to_radians());
        let roll = (-3.0 * roll).clamp(-36_f64.to_radians(), 36_f64.to_radians());
        let goal = Vector::new(pitch * if pitch < 0.0 { 0.5 } else { 1.5 }, -5.0 * yaw, roll - 0.25 * yaw);
        let [_, now] = self.trail.get();
        let extra_distance = now.extra_distance + (THROTTLE_DISTANCE * throttle - now.extra_distance) * DISTANCE_EASE;
        self.trail.set([now, Trail { extra_distance, swing: now.swing.lerp(&goal, SWING_EASE) }]);
        Ok(())
    }
}
