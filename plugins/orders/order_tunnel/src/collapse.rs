//! How a gate burns out, and what that does to a ship that it catches.

use crate::{
    events::{GateCollapsed, GateCollapsing, Severed},
    gate::{Gate, GatePhase},
    passage::{CutOff, Hull},
    tunnels::Tunnels,
};
use sortie_sdk::{
    events::{Particles, Sound},
    math::locate,
    prelude::*,
};

/// A collapse opens with this many fireballs, in the first of so many parts of its time.
const FIREBALLS: u32 = 55;
const FIRE_PARTS: u32 = 3;
/// Each fireball is this many radians round the rim from the last, which spreads them evenly.
const GOLDEN_ANGLE: f64 = 2.399_963;
/// They burst this far out, in radii of the mouth. One in so many is behind the ring, and the rest are in front.
const ON_RING: Vector = Vector::new(1.22, 0.0, 0.24);
const BEHIND_EVERY: u32 = 4;
const FIREBALL_TIME: Ticks = Ticks(10);
/// One fireball in so many is heard.
const HEARD_EVERY: u32 = 7;
/// After those, there is one each time that this many ticks have passed.
const LATER_FIREBALL_INTERVAL: Ticks = Ticks(40);
/// One fireball in so many leaves a fire that burns to the end.
const LASTING_EVERY: u32 = 9;
pub const FADE_TIME: Ticks = Ticks(170);
/// A gate that does not survive blows apart this long after its tunnel has gone.
const THROES: Ticks = Ticks(20);

/// What is left of a ship that is cut in two drifts and turns this much in a step, in its own frame.
const SEVERED_DRIFT: Vector = Vector::new(0.2, 0.14, 40.0);
const SEVERED_RATES: [f64; 3] = [-4e-5, 2e-5, -0.0013];
/// It burns for this long before it blows apart.
const SEVERED_BURN: Ticks = Ticks(5000);
/// The least and the most of its length that it loses.
const SEVERED_SHARES: [f64; 2] = [0.35, 0.65];
/// How many fires burn round the cut, and how far out, as a share of the hull's half width and half height.
const CUT_FIRES: u32 = 5;
const CUT_FIRE_REACH: f64 = 0.45;

impl Gate {
    /// Starts a collapse that takes so long, or as long as its type says. A closed gate has no tunnel to collapse.
    pub fn collapse(&mut self, world: &mut World, length: Option<Ticks>) {
        if !self.has_tunnel() || self.phase == GatePhase::Collapsing {
            return;
        }
        if let Some(length) = length {
            self.keys.collapse_ticks = length.0;
        }
        self.caught = self.exposed;
        self.enter(world, GatePhase::Collapsing);
        self.play_sound(world, "gate_collapse");
        world.emit(GateCollapsing { ship: self.object });
    }

    /// How far it has burnt out at a time, from 0 to 1.
    pub fn ruin(&self, time: f64) -> f64 {
        match self.phase {
            GatePhase::Collapsing => self.share_of(Ticks(self.keys.collapse_ticks), time),
            GatePhase::Fading | GatePhase::Collapsed => 1.0,
            _ => 0.0,
        }
    }

    /// One tick of the collapse. It lasts on while a ship that it has caught is still coming through.
    pub fn burn(&mut self, world: &mut World) {
        let age = world.tick() - self.since;
        let fire_time = self.keys.collapse_ticks / FIRE_PARTS;
        if age < fire_time {
            for number in age * FIREBALLS / fire_time..(age + 1) * FIREBALLS / fire_time {
                self.set_off_fireball(world, number);
            }
        } else if age.is_multiple_of(LATER_FIREBALL_INTERVAL.0) {
            self.set_off_fireball(world, FIREBALLS + age / LATER_FIREBALL_INTERVAL.0);
        }
        if age >= self.keys.collapse_ticks && self.caught == Object::NONE {
            self.give_way(world);
        }
    }

    fn set_off_fireball(&self, view: &View, number: u32) {
        let mut on_ring = about_z(GOLDEN_ANGLE * f64::from(number)) * ON_RING;
        if number % BEHIND_EVERY == 1 {
            on_ring.z = -on_ring.z;
        }
        let at = self.keys.at + on_ring * self.keys.radius;
        blow(view, "gate_fire", self.object, at, FIREBALL_TIME);
        blow(view, "gate_sparks", self.object, at, Ticks(1));
        if number < FIREBALLS && number.is_multiple_of(LASTING_EVERY) {
            let ticks_left = (self.since + self.keys.collapse_ticks).saturating_sub(view.tick());
            blow(view, "gate_burning", self.object, at, Ticks(ticks_left));
        }
        if number.is_multiple_of(HEARD_EVERY) {
            let at = Some(locate(&view.place(self.object), at).abi());
            view.announce(Sound { name: "heavy_explosion".into(), at, ..Sound::default() });
        }
    }

    /// The tunnel fails, and nothing more gets through.
    fn give_way(&mut self, view: &View) {
        self.caught = Object::NONE;
        self.enter(view, GatePhase::Fading);
        self.play_sound(view, "gate_close");
    }

    pub fn fade(&mut self, game: &Game, world: &mut World) -> Result {
        if world.tick() - self.since < FADE_TIME.0 {
            return Ok(());
        }
        self.enter(world, GatePhase::Collapsed);
        world.emit(GateCollapsed { ship: self.object });
        if !self.keys.survives {
            game.shipyard(world)?.destroy(world, self.object, Object::NONE, THROES.0)?;
        }
        Ok(())
    }
}

/// Has particles blow from a point of an object's frame.
fn blow(view: &View, effect: &'static str, on: Object, at: Vector, length: Ticks) {
    let spread = Vector::repeat(2.0).abi();
    let jet =
        Particles { name: effect.into(), on, at: at.abi(), spread, ticks: Some(length.0), ..Particles::default() };
    view.announce(jet);
}

impl Tunnels {
    /// The tunnel shuts on a ship. What has come through drifts on, burning, and the rest is lost with the tunnel.
    pub fn sever(&self, world: &mut World, ship: Object, gate: Object) -> Result {
        let hull = Hull::of(world, ship);
        let [least, most] = SEVERED_SHARES.map(|share| share * hull.length());
        let lost = f64::from(self.cuts.read(world, ship)[CutOff::TAIL]).clamp(least, most);

        self.change_gate(gate, |gate| gate.give_way(world));
        world.emit(Severed { ship, gate });
        self.game.shipyard(world)?.destroy(world, ship, gate, SEVERED_BURN.0)?;

        self.cuts.change(world, ship, |cut| cut[CutOff::TAIL] = lost as f32);
        let drift = world.place(ship).rotation * SEVERED_DRIFT;
        // What is no longer there must not be run into.
        self.game
            .ship(world, ship)
            .set_flag(ShipFlags::INTANGIBLE, true)
            .set_flag(ShipFlags::ADRIFT, true)
            .set_velocity(drift)
            .set_rates(SEVERED_RATES)
            .play_sound("capital_explosion");

        for number in 0..CUT_FIRES {
            let round_cut = about_z(GOLDEN_ANGLE * f64::from(number)) * Vector::x() * CUT_FIRE_REACH;
            let at = round_cut.component_mul(&hull.half_size) + Vector::z() * (lost - hull.tail);
            blow(world, "gate_fire", ship, at, FIREBALL_TIME);
            blow(world, "gate_sparks", ship, at, FIREBALL_TIME);
            blow(world, "gate_burning", ship, at, SEVERED_BURN);
        }
        Ok(())
    }
}
