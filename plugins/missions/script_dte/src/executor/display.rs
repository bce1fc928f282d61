//! What a script tells the players through their displays: where to go, what to aim at, and what to press.

use super::{Executor, values};
use crate::{machine::Status, reference::Target, roster::Objective};
use sortie_sdk::{
    abi::host::world::{ActionState, SEATS},
    events::{Sound, Targeted},
    math::nose,
    prelude::*,
    state::StateWriter,
};

pub const ICONS: usize = 6;
const MOST_FLYBACKS: usize = 10;
/// In place of a subtitle's string: none.
const NO_SUBTITLE: usize = 0x90;
/// The states of an objective. With any other it is only listed.
const HIDDEN: u32 = 0;
const CURRENT: u32 = 2;
/// The scanner beeps once in a tick for each so many units, but within these bounds.
const SCANNER_UNITS_A_TICK: f64 = 1000.0;
const SCANNER_INTERVALS: [f64; 2] = [10.0, 200.0];
/// A key is asked for again this often.
const PROMPT_TIME: Ticks = Ticks(300);

sortie_sdk::events! {
    /// A retail mission's script has opened or closed one of the display's windows.
    pub struct Instrument = "instrument" in Presentation {
        /// The original's number for it. That of the objectives is 10.
        number: u32,
        /// Whether it is open now.
        open: bool,
    }

    /// A retail mission's script has made one of its objectives the current one.
    pub struct CurrentObjective = "current_objective" in Presentation {
        /// The objective's name.
        name: String,
    }

    /// A retail mission's script has changed one of the display's icons.
    pub struct HudIcon = "hud_icon" in Presentation {
        /// 0 for an enemy's lock, 1 a missile, 2 ECM, 3 countermeasures, 4 smart targeting and 5 ejecting.
        icon: u32,
        /// 0 for off, 1 for on and 2 for flashing.
        state: u32,
    }
}

/// The action that does what one of the original's does. Nothing waits for one that Sortie lacks, or that only
/// changes what one machine shows.
fn action_numbered(number: usize) -> Option<&'static str> {
    Some(match number {
        8 => "target_next",
        9 => "target_previous",
        10 => "target_friend",
        11 => "target_previous_friend",
        12 => "target_part",
        13 => "target_previous_part",
        14 => "target_reticle",
        15 => "target_nearest",
        16 => "target_nearest_friend",
        17 => "target_torpedo",
        18 => "smart_targeting",
        19 => "target_primary",
        20 => "afterburner",
        21 => "afterburner_lock",
        22 => "reverse",
        23 => "jump",
        24 => "match_speed",
        25 => "throttle_up",
        26 => "throttle_down",
        27 => "throttle_zero",
        28 => "throttle_full",
        29 => "roll_right",
        30 => "roll_left",
        31 => "pitch_up",
        32 => "pitch_down",
        33 => "yaw_left",
        34 => "yaw_right",
        35 => "strafe_left",
        36 => "strafe_right",
        38 => "fire_guns",
        39 => "all_guns",
        40 => "next_guns",
        42 => "alternate_guns",
        43 => "blind_fire",
        44 => "launch_missile",
        46 => "next_missile",
        47 => "previous_missile",
        48 => "comms",
        51 => "power_guns",
        52 => "power_engines",
        53 => "power_shields",
        54 => "power_even",
        61 => "shields_fore",
        62 => "countermeasure",
        63 => "eject",
        64 => "cloak",
        65 => "ecm",
        66 => "spectral",
        70 => "request_landing",
        _ => return None,
    })
}

/// What leads one player.
#[derive(Clone, Copy, Default)]
pub struct Guide {
    pub nav_point: Object,
    pub escort_point: Object,
    /// What their display was last told to lead to.
    led_to: Object,
    /// The tick of their scanner's last beep.
    beeped_on: u32,
}

#[derive(Default)]
pub struct Display {
    pub guides: [Guide; SEATS as usize],
    /// What a player is led back to when they are further from it than `flyback_range`.
    flybacks: Vec<Object>,
    flyback_range: u32,
    /// What the scanner looks for, or none.
    pub scanned: Object,
    /// What the key for the primary target picks.
    pub primary: Option<Target>,
    /// The state of each icon.
    pub icons: [u32; ICONS],
}

impl Display {
    pub fn change(&mut self, seats: &[usize], change: impl Fn(&mut Guide)) {
        for &seat in seats {
            change(&mut self.guides[seat]);
        }
    }

    pub fn set_flybacks(&mut self, objects: &[Object], range: u32) {
        self.flybacks = objects.iter().copied().take(MOST_FLYBACKS).collect();
        self.flyback_range = range;
    }

    /// The nav points go with them.
    pub fn reset_flybacks(&mut self) {
        self.set_flybacks(&[], 0);
        for guide in &mut self.guides {
            guide.nav_point = Object::NONE;
        }
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        for guide in &self.guides {
            state.slice(&[guide.nav_point, guide.escort_point, guide.led_to]).plain(&guide.beeped_on);
        }
        state.slice(&self.flybacks).plain(&self.flyback_range).plain(&self.scanned).slice(&self.icons);
        state.list(self.primary, |state, target| {
            state.count(target.ship).slice(target.component.as_slice());
        });
    }
}

impl Executor<'_> {
    /// One tick of leading each player, and of their scanner.
    pub(super) fn advance_display(&mut self) -> Result {
        for (seat, ship) in self.game.players(self.world) {
            let display = &self.state.display;
            let here = self.world.position(ship);
            let is_too_far = |marker: &&Object| {
                self.world.is_alive(**marker)
                    && (self.world.position(**marker) - here).norm() > f64::from(display.flyback_range)
            };
            let goal = *display.flybacks.iter().find(is_too_far).unwrap_or(&display.guides[seat].nav_point);
            if std::mem::replace(&mut self.state.display.guides[seat].led_to, goal) != goal {
                self.ask("lead_to", values![self.name(goal), self.name(ship)])?;
            }
            self.beep(seat, ship);
        }
        Ok(())
    }

    /// The beeps quicken as the player nears what is looked for, and as they turn toward it.
    fn beep(&mut self, seat: usize, ship: Object) {
        let display = &mut self.state.display;
        if !self.world.is_alive(display.scanned) {
            return;
        }
        let gap = self.world.position(display.scanned) - self.world.position(ship);
        let cosine = gap.try_normalize(1.0).map_or(1.0, |way| way.dot(&nose(&self.world.place(ship))));
        let [shortest, longest] = SCANNER_INTERVALS;
        let interval = (gap.norm() / SCANNER_UNITS_A_TICK * (2.0 - cosine)).clamp(shortest, longest);
        if f64::from(self.world.tick() - display.guides[seat].beeped_on) >= interval {
            display.guides[seat].beeped_on = self.world.tick();
            self.world.announce(Sound { name: "seeking".into(), seat: Some(seat), ..Sound::default() });
        }
    }

    /// It does nothing unless the target can be aimed at. The player stops matching speed.
    pub(super) fn set_players_target(&mut self, seats: &[usize], target: Option<&Target>) {
        let Some(target) = target else { return };
        let Some(aimed_at) = self.object(target.ship).filter(|&ship| self.game.is_valid_target(self.world, ship))
        else {
            return;
        };
        let part = target.component.and_then(|index| self.part_of(aimed_at, index)).map_or(0, |part| part as u32 + 1);
        for &seat in seats {
            let ship = self.game.seat(self.world, seat).set_flag(SeatFlags::MATCHING_SPEED, false).row().ship;
            self.game.aims.change(self.world, ship, |aim| {
                aim.target = aimed_at;
                aim.part = part;
            });
            self.world.emit(Targeted { ship, target: aimed_at, part, seat: Some(seat) });
        }
    }

    /// Answers the key for the primary target, if the script has named one, and keeps the press from other plugins.
    pub fn pick_primary_target(&mut self) {
        let Some(primary) = self.state.display.primary else { return };
        let Ok(key) = self.game.host.action("target_primary") else { return };
        for (seat, _) in self.game.players(self.world) {
            if self.world.is_pressed(seat, key) {
                let held = self.world.action(seat, key);
                self.world.set_action(seat, key, ActionState { presses: 0, ..held });
                self.set_players_target(&[seat], Some(&primary));
            }
        }
    }

    /// Retail scripts never say that an objective is done.
    pub(super) fn set_objective(&mut self, number: usize, state: u32) -> Result {
        let Some(Objective { name, .. }) = self.roster.objective(number) else { return Ok(()) };
        self.ask(if state == HIDDEN { "hide_objective" } else { "open_objective" }, values![name.clone()])?;
        if state == CURRENT {
            self.world.announce(CurrentObjective { name });
        }
        Ok(())
    }

    pub(super) fn open_instrument(&mut self, number: u32, open: bool) {
        self.world.announce(Instrument { number, open });
    }

    pub(super) fn show_icon(&mut self, icon: u32, state: u32) {
        if let Some(shown) = self.state.display.icons.get_mut(icon as usize) {
            *shown = state;
            self.world.announce(HudIcon { icon, state });
        }
    }

    pub(super) fn show_subtitle(&mut self, id: usize) -> Result {
        match self.roster.string(id).filter(|_| id != NO_SUBTITLE) {
            Some(subtitle) => self.ask("show_message", values![subtitle]),
            None => Ok(()),
        }
    }

    /// Any player's key will do.
    pub(super) fn wait_for_key(&mut self, number: usize, waited: u32) -> Result<Status> {
        let Some(name) = action_numbered(number) else { return Ok(Status::Done) };
        let key = self.game.host.action(name)?;
        if (0..self.world.seat_count()).any(|seat| self.world.is_held(seat, key) || self.world.is_pressed(seat, key)) {
            return Ok(Status::Done);
        }
        if waited.is_multiple_of(PROMPT_TIME.0) {
            let prompt = tr!("Press {key}", key = format!("[{name}]"));
            self.ask("show_message", values![prompt, PROMPT_TIME.0])?;
        }
        Ok(Status::Waiting)
    }
}
