//! The views that the player chooses between.

use crate::{Mode, Settings, chase::ChaseCamera, extra_views::ExtraViews, head::Head};
use sortie_sdk::{
    abi::game::camera::COCKPIT,
    events::ViewChanged,
    libm,
    paint::{Frame, Shot, ShotFlags},
    prelude::*,
};
use std::cell::{Cell, OnceCell};

pub const NEXT_VIEW: &str = "next_view";

/// Half the height of the original's view, as a slope.
const USUAL_SLOPE: f64 = 0.625;
/// A button that both changes the view and looks round changes it if it is let go within this time.
const TAP: Ticks = Ticks(25);

sortie_sdk::settings! {
    pub struct CameraTable in "ship.camera" {
        /// The model that is drawn round the pilot's eye.
        #[setting(names = "models")]
        cockpit: Option<Located<String>>,
        /// The view that it is first flown in, if not the player's usual one.
        view: Option<Mode>,
        /// How far above the ship the chase view is.
        #[setting(default = 750.0, range = -1e9..=1e9)]
        chase_height: f64,
        /// How far behind the ship the chase view is, at rest.
        #[setting(default = 1800.0, range = -1e9..=1e9)]
        chase_distance: f64,
    }
}

impl CameraTable {
    /// The table of a ship's type. One that cannot be read is a warning.
    pub fn of(game: &Game, view: &View, ship: Object) -> Option<Self> {
        match game.type_table(view, ship, "camera") {
            Ok(table) => Some(table),
            Err(problem) => {
                game.host.warn(problem);
                None
            }
        }
    }
}

impl Mode {
    fn next(self) -> Self {
        match self {
            Self::Cockpit => Self::Chase,
            Self::Chase => Self::Bare,
            Self::Bare => Self::Cockpit,
        }
    }

    fn flags(self) -> ShotFlags {
        let mut flags = ShotFlags::INSTRUMENTS;
        flags.set(ShotFlags::INSIDE, self != Self::Chase);
        flags.set(ShotFlags::COCKPIT, self == Self::Cockpit);
        flags
    }
}

pub struct PlayerViews {
    game: Game,
    /// The magnification that gives the player's field of view.
    zoom: f32,
    next_view: ActionId,
    /// The view that the player flies in, while no extra view is on.
    mode: Cell<Mode>,
    extra_views: ExtraViews,
    chase: ChaseCamera,
    head: Head,
    /// When such a button went down, while it is held.
    tap_began: Cell<Option<u32>>,
    /// That of the first ship that the player had.
    table: OnceCell<Option<CameraTable>>,
}

impl PlayerViews {
    pub fn new(host: &Host) -> Result<Self> {
        let settings: Settings = host.settings()?;
        let half_height = libm::tan(settings.field_of_view.to_radians() / 2.0);
        Ok(Self {
            game: Game::new(host)?,
            zoom: (USUAL_SLOPE / half_height) as f32,
            next_view: host.action(NEXT_VIEW)?,
            mode: Cell::new(settings.cockpit_mode),
            extra_views: ExtraViews::new(host)?,
            chase: ChaseCamera::default(),
            head: Head::new(host)?,
            tap_began: Cell::default(),
            table: OnceCell::new(),
        })
    }

    /// The `[camera]` table of the player's ship.
    pub fn table(&self, view: &View, ship: Object) -> Option<&CameraTable> {
        self.table.get_or_init(|| CameraTable::of(&self.game, view, ship)).as_ref()
    }

    /// What the scene's camera is called. Each of the modes is `cockpit`.
    pub fn camera_name(&self, view: &View) -> Name {
        self.extra_views.current().map_or(COCKPIT, |extra| view.intern(extra.name()))
    }

    /// What the trace calls the view that is on.
    fn traced_name(&self) -> String {
        match self.extra_views.current() {
            Some(extra) => extra.name().into(),
            None => self.mode.get().value().text().unwrap_or_default().into(),
        }
    }

    pub fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Shot {
        let when = When::Drawn(frame.blend);
        let eye = pilots_eye(view, seat.ship, when);
        if let Some(pose) = self.extra_views.place(view, frame, seat.ship, &eye) {
            return Shot { pose: pose.abi(), zoom: self.zoom, flags: self.extra_views.flags() };
        }
        // A launch may hold the player in the cockpit, whichever view they have chosen.
        let mode = if seat.view == COCKPIT { Mode::Cockpit } else { self.mode.get() };
        let turn = self.head.turn(frame.blend);
        let head = turn.unwrap_or_default();
        let pose = match self.table(view, seat.ship) {
            Some(table) if mode == Mode::Chase => {
                self.chase.place(&(view.place_at(seat.ship, when) * head), table, frame.blend)
            }
            _ => eye * head,
        };
        let mut flags = mode.flags();
        flags.set(ShotFlags::HEAD_TURNED, turn.is_some());
        Shot { pose: pose.abi(), zoom: self.zoom, flags }
    }

    /// How many times the player has asked for the next view on this tick.
    fn next_view_requests(&self, view: &View) -> u32 {
        let presses = view.action(view.local_seat(), self.next_view).presses;
        if self.head.is_free() {
            if presses > 0 {
                self.tap_began.set(Some(view.tick()));
            }
            return 0;
        }
        let was_tapped = self.tap_began.take().is_some_and(|began| view.tick() <= began + TAP.0);
        presses + u32::from(was_tapped)
    }

    /// Changes the view as the player's keys ask.
    fn follow_keys(&self, view: &View, ship: Object) {
        let before = self.traced_name();
        self.extra_views.update(view, ship);
        for _ in 0..self.next_view_requests(view) {
            if self.extra_views.current().is_some() {
                self.extra_views.leave();
            } else {
                self.mode.set(self.mode.get().next());
            }
        }
        let name = self.traced_name();
        if name != before {
            view.announce(ViewChanged { name: name.into(), seat: Some(view.local_seat()) });
        }
    }
}

/// The place of a ship's `eye` point, or else of its middle, facing along its nose.
fn pilots_eye(view: &View, ship: Object, when: When) -> Place {
    let ship_place = view.place_at(ship, when);
    match view.attachments(ship, const { Name::new("eye") }).next() {
        Some(eye) => place(view.attachment_place(ship, eye, when).translation.vector, ship_place.rotation),
        None => ship_place,
    }
}

impl Observer for PlayerViews {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        let seat = self.game.local_seat(view);
        let is_first_ship = self.table.get().is_none() && view.is_alive(seat.ship);
        if is_first_ship && let Some(mode) = self.table(view, seat.ship).and_then(|table| table.view) {
            self.mode.set(mode);
        }
        self.head.update(view, seat.ship, seat.view == Name::NONE && self.extra_views.current().is_none());
        if seat.view == Name::NONE {
            self.follow_keys(view, seat.ship);
        } else {
            self.extra_views.leave();
        }
        self.chase.follow(&self.game, view, seat.ship);
        Ok(())
    }
}
