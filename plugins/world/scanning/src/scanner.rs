//! Each player's scanner, and what each side has found out.

use sortie_sdk::{
    column::SeatColumn,
    events::Scanned,
    libm,
    math::{angle_between, nose},
    prelude::*,
    read::table,
};

const USUAL_RANGE: f64 = 20_000.0;
const USUAL_TIME: Ticks = Ticks(250);
/// Some of the ship must be within this many radians of the nose.
const CONE: f64 = 15.0_f64.to_radians();
/// The scanner sounds this often while it reads.
const PULSE_INTERVAL: Ticks = Ticks(40);

sortie_sdk::settings! {
    pub struct ScanTable in "mission.ship.scan" {
        /// How near a player must be to scan it, beyond its own radius.
        #[setting(default = USUAL_RANGE, range = 1000.0..=1e9)]
        range: f64,
        /// How long they must hold it ahead.
        #[setting(default = USUAL_TIME.0, range = 1..=1_000_000)]
        ticks: u32,
    }
}

sortie_sdk::codes! {
    /// What a scanner is doing.
    Status {
        /// The target is nothing to scan.
        IDLE = 0,
        /// It is out of range.
        TOO_FAR = 1,
        /// It is in range, but not ahead.
        NOT_AHEAD = 2,
        /// It is being read.
        READING = 3,
        /// It has just been read.
        FINISHED = 4,
    }
}

sortie_sdk::plain! {
    /// The column `sortie.scan_terms`: what it takes to scan a ship. It is zero for one that takes the usual.
    pub struct Terms {
        pub range: f64,
        pub ticks: u32,
        /// Padding. It stays zero.
        pub spare: u32,
    }

    /// The seat column `sortie.scanner`.
    pub struct Scanner {
        pub target: Object,
        pub status: Status,
        /// How many ticks of reading have been done. Once it has finished, how many have passed since.
        pub ticks: u32,
    }
}

/// How long a finished scan stays on the display.
pub const RESULT_TIME: Ticks = Ticks(400);

pub struct Scanners {
    pub game: Combat,
    pub scanners: SeatColumn<Scanner>,
    terms: Column<Terms>,
    /// For each ship, a bit for each side that has scanned it. The display reads it too.
    known_to: Column<u32>,
    /// For each seat whose goal is still to be scanned, how near its middle the player must get. The autopilot reads it.
    goal_ranges: SeatColumn<f64>,
}

impl Scanners {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            scanners: host.seat_column("sortie.scanner")?,
            terms: host.column("sortie.scan_terms")?,
            known_to: host.column("sortie.scanned_by")?,
            goal_ranges: host.seat_column("sortie.goal_scan_range")?,
        })
    }

    pub fn terms_of(&self, view: &View, ship: Object) -> Terms {
        let usual = Terms { range: USUAL_RANGE, ticks: USUAL_TIME.0, spare: 0 };
        self.terms.get(view, ship).copied().filter(|terms| terms.ticks > 0).unwrap_or(usual)
    }

    /// The distance from a ship's middle within which it can be scanned.
    fn reach(&self, view: &View, ship: Object) -> f64 {
        self.terms_of(view, ship).range + self.game.ships.read(view, ship).radius
    }

    fn side_bit(&self, view: &View, ship: Object) -> u32 {
        1_u32.checked_shl(self.game.side_of(view, ship).0).unwrap_or(0)
    }

    /// Whether a ship has a cargo that a player's side knows nothing of.
    fn is_to_scan(&self, view: &View, player: Object, ship: Object) -> bool {
        self.game.is_valid_target(view, ship)
            && self.known_to.read(view, ship) & self.side_bit(view, player) == 0
            && self.game.cargo(view, ship).is_some()
    }

    fn status(&self, view: &View, player: Object, target: Object) -> Status {
        if !self.is_to_scan(view, player, target) || !self.game.is_intact(view, player) {
            return Status::IDLE;
        }
        let way = view.position(target) - view.position(player);
        let half_width = libm::atan2(self.game.ships.read(view, target).radius, way.norm());
        if way.norm() > self.reach(view, target) {
            Status::TOO_FAR
        } else if angle_between(&nose(&view.place(player)), &way) > CONE + half_width {
            Status::NOT_AHEAD
        } else {
            Status::READING
        }
    }

    /// A scan that is interrupted runs back as fast as it ran on, and a new target starts it again.
    fn update(&self, world: &mut World, seat: usize, player: Object) -> Scanner {
        let before = self.scanners.read(world, seat);
        let target = self.game.aims.read(world, player).target;
        let status = self.status(world, player, target);
        if before.status == Status::FINISHED && before.ticks < RESULT_TIME.0 && status != Status::READING {
            return Scanner { ticks: before.ticks + 1, ..before };
        }
        if status == Status::IDLE {
            return Scanner::default();
        }
        let done = if before.target == target && before.status != Status::FINISHED { before.ticks } else { 0 };
        if status != Status::READING {
            return Scanner { target, status, ticks: done.saturating_sub(1) };
        }
        if done + 1 >= self.terms_of(world, target).ticks {
            self.learn(world, player, target);
            self.game.seat(world, seat).play_sound("scan_done");
            world.emit(Scanned { ship: target, by: player });
            return Scanner { target, status: Status::FINISHED, ticks: 0 };
        }
        if done.is_multiple_of(PULSE_INTERVAL.0) {
            self.game.seat(world, seat).play_sound("scan");
        }
        Scanner { target, status, ticks: done + 1 }
    }

    fn learn(&self, world: &mut World, scanner: Object, ship: Object) {
        let side = self.side_bit(world, scanner);
        self.known_to.change(world, ship, |sides| *sides |= side);
    }
}

impl Fitter for Scanners {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships.iter().filter(|ship| ship.record.get("scan").is_some()) {
            let ScanTable { range, ticks } = table(&ship.record, "scan")?;
            self.terms.change(world, ship.object, |terms| *terms = Terms { range, ticks, spare: 0 });
        }
        Ok(())
    }
}

impl System for Scanners {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, player) in self.game.players(world) {
            let scanner = self.update(world, seat, player);
            self.scanners.change(world, seat, |row| *row = scanner);
            let goal = self.game.seats.read(world, seat).goal;
            let range = if self.is_to_scan(world, player, goal) { self.reach(world, goal) } else { 0.0 };
            self.goal_ranges.change(world, seat, |row| *row = range);
        }
        Ok(())
    }
}

/// A capital ship's own scanner finds the cargo too.
impl Listener for Scanners {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for Scanned { ship, by } in Scanned::all(&events) {
            if self.game.cargo(world, ship).is_some() {
                self.learn(world, by, ship);
            }
        }
        Ok(())
    }
}
