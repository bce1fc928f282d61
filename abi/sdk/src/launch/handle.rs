//! One ship's launch, as a style's steps see it.

use super::Next;
use crate::{
    events::Sound,
    game::{ShipMut, fault},
    math::{Extent, locate},
    prelude::*,
};
use sortie_abi::game::launch::{LaunchFlags, LaunchState};
use std::sync::LazyLock;

/// The kind of attachment that a ship waits at.
pub const LAUNCH_POINT: Name = Name::new("launch");

/// The place of the node that a launch rides: an object's root, or one of its parts.
pub fn node_place(view: &View, state: &LaunchState, when: When) -> Place {
    match usize::try_from(state.part) {
        Ok(part) => view.part_place(state.node, part, when),
        Err(_) => view.place_at(state.node, when),
    }
}

/// One ship's launch.
pub struct Launch<'a, S = ()> {
    /// The world.
    pub world: &'a mut World,
    /// The shared columns.
    pub game: &'a Game,
    /// The style's settings.
    pub settings: &'a S,
    /// The ship that is launching.
    pub ship: Object,
    /// The ship that it leaves. From step 2 on, that may be gone.
    pub carrier: Object,
    /// Its gate, which the carrier need not have.
    pub gate: i32,
}

impl<'a, S> Launch<'a, S> {
    pub(super) fn new(game: &'a Game, settings: &'a S, world: &'a mut World, ship: Object) -> Self {
        let LaunchState { carrier, gate, .. } = game.launches.read(world, ship);
        Self { world, game, settings, ship, carrier, gate }
    }

    /// The tick being run.
    pub fn now(&self) -> u32 {
        self.world.tick()
    }

    /// The launch's row.
    pub fn state(&self) -> &LaunchState {
        static NONE: LazyLock<LaunchState> = LazyLock::new(LaunchState::default);
        self.game.launches.get(self.world, self.ship).unwrap_or_else(|| &NONE)
    }

    /// Changes the launch's row. Its `memory` is the style's to use.
    pub fn change(&mut self, change: impl FnOnce(&mut LaunchState)) {
        self.game.launches.change(self.world, self.ship, change);
    }

    /// The ship, to change.
    pub fn ship(&mut self) -> ShipMut<'_> {
        self.game.ship(self.world, self.ship)
    }

    /// The box round the ship, in its own frame.
    pub fn bounds(&self) -> Extent {
        self.world.model(self.ship).map(|model| model.bounds.na()).unwrap_or_default()
    }

    /// Reads the `[launch]` table of the carrier's type.
    pub fn carrier_keys<T: Read>(&self) -> Result<T> {
        self.game.type_table(self.world, self.carrier, "launch")
    }

    /// The carrier's part `gateN.ROLE` for this gate.
    pub fn gate_part(&self, role: &str) -> Option<usize> {
        self.world.part(self.carrier, &format!("gate{}.{role}", self.gate))
    }

    /// The place of one of the carrier's parts, and the box round it in that frame. A part
    /// without a mesh has neither.
    pub fn carrier_part(&self, part: usize) -> Option<(Place, Extent)> {
        let found = self.world.model(self.carrier)?.parts.get(part)?;
        if found.levels.is_empty() {
            return None;
        }
        Some((self.world.part_place(self.carrier, part, When::Now), found.bounds.na()))
    }

    /// Where the middle of one of an object's parts is.
    pub fn middle_of(&self, object: Object, part: usize) -> Option<Vector> {
        let bounds = self.world.model(object)?.parts.get(part)?.bounds.na();
        Some(locate(&self.world.part_place(object, part, When::Now), bounds.centre()))
    }

    /// Turns a flag of one of the carrier's parts on or off. Every player sees the change.
    pub fn set_part(&mut self, part: usize, flag: PartFlags, on: bool) {
        if let Some(state) = self.world.parts_mut(self.carrier).get_mut(part) {
            state.flags.set(flag, on);
        }
    }

    /// Has the ship ride an object's root, or one of its parts, from where it is put.
    pub fn ride(&mut self, node: Object, part: Option<usize>) {
        self.change(|state| {
            state.node = node;
            state.part = part.map_or(-1, |part| part as i32);
        });
    }

    /// Stands the ship at its gate's launch point. With no such point it stays where it is.
    pub fn stand_at_gate(&mut self) -> Result {
        self.stand_at(self.carrier, self.gate);
        Ok(())
    }

    /// Stands the ship at one of an object's launch points, riding the part that holds it.
    /// Returns whether there is such a point.
    pub fn stand_at(&mut self, holder: Object, point: i32) -> bool {
        let index = usize::try_from(point).ok();
        let Some(point) = index.and_then(|index| self.world.attachments(holder, LAUNCH_POINT).nth(index)) else {
            self.change(|state| state.flags.set(LaunchFlags::UNPLACED, true));
            return false;
        };
        let stand = self.world.attachment_place(holder, point, When::Now);
        let centre = self.world.model(self.ship).map_or_else(Vector::zeros, |model| model.centre.na());
        self.world.put(self.ship, &place(locate(&stand, centre), stand.rotation));
        self.ride(holder, Some(point.part as usize));
        true
    }

    /// Lets go of the ship.
    pub fn release(&mut self) {
        self.change(|state| {
            state.flags.set(LaunchFlags::RIDING, false);
            state.flags.set(LaunchFlags::RELEASED, true);
        });
    }

    /// Gives the ship its carrier's velocity.
    pub fn take_carrier_velocity(&mut self) {
        let velocity = self.world.velocity(self.carrier);
        self.ship().set_velocity(velocity);
    }

    /// Lets go of the ship, and sends it straight ahead. Plain motion does not hold the throttle to 1.
    pub fn fly_off(&mut self, throttle: f32) {
        self.release();
        self.ship().set_motion(motion::PLAIN).set_throttle(throttle);
    }

    /// Closes the throttle, centres the yaw, and gives the ship back its ordinary flight.
    pub fn coast(&mut self) -> ShipMut<'_> {
        self.ship().set_throttle(0.0).set_yaw(0.0).set_motion(motion::NORMAL)
    }

    /// The usual last step: ordinary flight with the controls centred, and the carrier solid again.
    pub fn hand_over(&mut self) -> Next {
        self.ship().zero_controls().set_motion(motion::NORMAL).clear_pass_through();
        Next::Finish
    }

    /// Plays a track on an object's part with this role, if there is one.
    pub fn play(&mut self, object: Object, role: &str, play: Play) {
        if let Some(part) = self.world.part(object, role) {
            play.on(self.world, object, part);
        }
    }

    /// Plays a sound at one of an object's parts. Every player who is near enough hears it.
    pub fn sound_at(&mut self, name: &'static str, object: Object, part: usize) {
        if let Some(middle) = self.middle_of(object, part) {
            self.world.emit(Sound { name: name.into(), at: Some(middle.abi()), ..Sound::default() });
        }
    }

    /// Reports something that the carrier lacks. The original crashes, so unless the switch that
    /// tolerates it is on, the mission ends.
    pub fn lacks(&mut self, what: &str, tolerated: bool, instead: &str) {
        let carrier = self.world.name_of(self.carrier);
        let ship = self.world.name_of(self.ship);
        let gate = self.gate;
        let cause = Error::new(format_args!("{carrier:?} has no {what} for gate {gate}, which {ship:?} is to use"))
            .help("choose a gate that the carrier has, or add the part to its model.");
        fault(&self.game.host, self.world, tolerated, cause, instead);
    }
}
