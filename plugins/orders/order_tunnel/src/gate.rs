//! One gate: an object that has, or has had, a tunnel standing at it.

use crate::{
    eased,
    events::{GateClosed, GateOpened},
    keys::GateTable,
};
use sortie_sdk::{events::Sound, math::locate, parts::find_parts, prelude::*, state::StateWriter};
use std::f64::consts::TAU;

/// How long a tunnel takes to grow, or to shrink away.
pub const GROWTH_TIME: Ticks = Ticks(110);
/// How deep a gate's tunnel is.
pub const DEPTH: f64 = 18_000.0;
/// Ships appear and vanish at this share of a tunnel's depth.
pub const THROAT_SHARE: f64 = 7.0 / 12.0;
/// How far the rotors of an open gate turn in a tick, in radians.
const ROTOR_RATE: f64 = 0.004;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GatePhase {
    Closed,
    Opening,
    Open,
    Closing,
    /// It is burning out, and ships can still get through.
    Collapsing,
    /// It has burnt out, and what is left of its tunnel is fading.
    Fading,
    Collapsed,
}

impl GatePhase {
    /// What a script is told.
    pub fn word(self) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Opening => "opening",
            Self::Open => "open",
            Self::Closing => "closing",
            Self::Collapsing => "collapsing",
            Self::Fading | Self::Collapsed => "collapsed",
        }
    }
}

#[derive(Clone)]
pub struct Gate {
    pub object: Object,
    pub keys: GateTable,
    /// The middle of the tunnel's mouth, in the world. Its +Z points out of the tunnel.
    pub mouth: Place,
    pub phase: GatePhase,
    /// The tick on which the phase began.
    pub since: u32,
    /// The name of what it leads to. It is looked up for each ship, as a reserve may not have been made yet.
    pub leads_to: Option<String>,
    pub sky: Option<String>,
    /// The ship whose turn it is to come out of the tunnel, and the one whose turn it is to go in.
    pub arriving: Object,
    pub leaving: Object,
    /// How many ships have fanned out of it, counted from the left of the fan.
    pub fan_place: u32,
    /// A ship that is coming through slowly, and is not yet far enough to be safe from a collapse.
    pub exposed: Object,
    /// The ship that a collapse has caught, until it is cut in two.
    pub caught: Object,
    pub rotor_angle: f64,
}

impl Gate {
    /// A closed one.
    pub fn new(view: &View, object: Object, keys: GateTable) -> Self {
        Self {
            object,
            mouth: mouth_at(&view.place(object), &keys),
            keys,
            phase: GatePhase::Closed,
            since: view.tick(),
            leads_to: None,
            sky: None,
            arriving: Object::NONE,
            leaving: Object::NONE,
            fan_place: 0,
            exposed: Object::NONE,
            caught: Object::NONE,
            rotor_angle: 0.0,
        }
    }

    /// The rest of its keys come from files alone.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.slice(&[self.object, self.arriving, self.leaving, self.exposed, self.caught]);
        state.slice(&[self.phase as u32, self.since, self.fan_place, self.keys.collapse_ticks]);
        state.place(&self.mouth).plain(&self.rotor_angle).text(self.leads_to.as_deref().unwrap_or_default());
    }

    /// Whether a ship can go through it now.
    pub fn is_passable(&self) -> bool {
        matches!(self.phase, GatePhase::Open | GatePhase::Collapsing)
    }

    /// Whether a ship can go through it now, or will be able to in a moment.
    pub fn has_tunnel(&self) -> bool {
        self.is_passable() || self.phase == GatePhase::Opening
    }

    /// Where ships appear and vanish. Its +Z points out of the tunnel.
    pub fn throat(&self) -> Place {
        place(locate(&self.mouth, Vector::z() * -THROAT_SHARE * DEPTH), self.mouth.rotation)
    }

    /// How far the phase has got at a time, as a share of this length.
    pub fn share_of(&self, length: Ticks, time: f64) -> f64 {
        ((time - f64::from(self.since)) / f64::from(length.0)).clamp(0.0, 1.0)
    }

    /// The size of its tunnel at a time, from 0 to 1.
    pub fn size(&self, time: f64) -> f64 {
        match self.phase {
            GatePhase::Closed | GatePhase::Collapsed => 0.0,
            GatePhase::Opening => eased(self.share_of(GROWTH_TIME, time)),
            GatePhase::Closing => 1.0 - eased(self.share_of(GROWTH_TIME, time)),
            GatePhase::Open | GatePhase::Collapsing | GatePhase::Fading => 1.0,
        }
    }

    pub fn enter(&mut self, view: &View, phase: GatePhase) {
        self.phase = phase;
        self.since = view.tick();
    }

    pub fn play_sound(&self, view: &View, name: &'static str) {
        view.announce(Sound { name: name.into(), at: Some(self.mouth.translation.vector.abi()), ..Sound::default() });
    }

    /// One that has collapsed never opens again.
    pub fn open(&mut self, view: &View) {
        if matches!(self.phase, GatePhase::Closed | GatePhase::Closing) {
            self.start_growth(view, GatePhase::Opening);
            self.play_sound(view, "gate_open");
        }
    }

    pub fn close(&mut self, view: &View) {
        if matches!(self.phase, GatePhase::Open | GatePhase::Opening) {
            self.start_growth(view, GatePhase::Closing);
            self.play_sound(view, "gate_close");
        }
    }

    /// A tunnel that was on its way in the other direction turns back from the size that it has.
    fn start_growth(&mut self, view: &View, phase: GatePhase) {
        let is_turning_back = matches!(self.phase, GatePhase::Opening | GatePhase::Closing);
        let head_start = if is_turning_back { GROWTH_TIME.0.saturating_sub(view.tick() - self.since) } else { 0 };
        self.phase = phase;
        self.since = view.tick().saturating_sub(head_start);
    }

    /// Does one tick's work.
    pub fn advance(&mut self, game: &Game, world: &mut World) -> Result {
        if world.is_alive(self.object) {
            self.mouth = mouth_at(&world.place(self.object), &self.keys);
        }
        if !world.is_alive(self.object) || game.is(world, self.object, ShipFlags::EXPLODING) {
            self.close(world);
        }
        let has_grown = world.tick() - self.since >= GROWTH_TIME.0;
        match self.phase {
            GatePhase::Opening if has_grown => {
                self.enter(world, GatePhase::Open);
                world.emit(GateOpened { ship: self.object });
            }
            GatePhase::Closing if has_grown => {
                self.enter(world, GatePhase::Closed);
                world.emit(GateClosed { ship: self.object });
            }
            GatePhase::Collapsing => self.burn(world),
            GatePhase::Fading => self.fade(game, world)?,
            _ => {}
        }
        self.turn_rotors(world);
        Ok(())
    }

    fn turn_rotors(&mut self, world: &mut World) {
        let time = f64::from(world.tick());
        let pace = self.size(time) * (1.0 - self.ruin(time));
        self.rotor_angle = (self.rotor_angle + ROTOR_RATE * pace) % TAU;
        let (Some(pattern), Some(model)) = (&self.keys.rotors, world.model(self.object)) else { return };
        for (direction, part) in [1.0, -1.0].into_iter().cycle().zip(find_parts(model, pattern)) {
            world.parts_mut(self.object)[part].swivel[0] = direction * self.rotor_angle as f32;
        }
    }
}

/// Where the mouth is of a gate that stands at a place.
pub fn mouth_at(gate: &Place, keys: &GateTable) -> Place {
    place(locate(gate, keys.at), gate.rotation)
}
