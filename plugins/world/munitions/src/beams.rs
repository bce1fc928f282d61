//! Beams: each charges, and then burns into the first thing in its way until it goes out.
//!
//! A turret's beam points at a **mark**. That flies on as the target was flying when the charge began, and is only
//! pulled toward the real target by so much a step. So a ship that holds its course is hit, and one that turns is not.

use crate::{RoundSystem, catalogue::Munition};
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Sweep},
        space::{TICKS_PER_SECOND, Vec3},
    },
    events::{BeamCharging, BeamEnded, BeamLit},
    math::{locate, nose, seen_from},
    munition::{Beam, Firing},
    prelude::*,
    state::StateWriter,
};
use std::rc::Rc;

/// A beam that is touching something deals a blow this often.
const BLOW_INTERVAL: Ticks = Ticks(20);
/// So many lines are tried, to find the places on a capital ship that a muzzle can see.
const SPOT_TRIES: usize = 8;
/// They go to points within this share of the ship's size from its middle.
const SPOT_SPREAD: f64 = 0.35;
/// A ship with any of these cannot keep a beam going.
const QUENCHING_FLAGS: ShipFlags = ShipFlags(
    ShipFlags::EXPLODING.0
        | ShipFlags::JUMPING.0
        | ShipFlags::ADRIFT.0
        | ShipFlags::DISABLED.0
        | ShipFlags::HOLDING_FIRE.0
        | ShipFlags::HELD.0,
);

sortie_sdk::settings! {
    pub struct BeamTable in "munition.beam" {
        /// How far it reaches.
        #[setting(range = 1.0..=1e7)]
        range: f64,
        /// How many ticks it charges for, before it burns for its `life`.
        #[setting(default = 100, range = 0..=360_000)]
        charge: u32,
        /// How thick it is.
        #[setting(default = 100.0, range = 0.0..=1e5)]
        width: f64,
        /// Whether it is drawn across a capital ship, and not held on one spot.
        #[setting(default = false)]
        sweeps: bool,
        /// How fast it follows a target that changes course, in units a step. A slow one can be dodged.
        #[setting(default = 1000.0, range = 0.0..=1e9)]
        follow: f64,
    }
}

sortie_sdk::plain! {
    /// How a beam is pointed.
    struct Laying {
        /// The muzzle, in the frame of its emitter. A fixed gun's is in its ship's.
        muzzle: Vec3,
        /// Which way a fixed gun points, in its ship's frame.
        forward: Vec3,
        /// The point of the world that a turret's beam points at.
        mark: Vec3,
        /// How the mark moves by itself, in units a step.
        drift: Vec3,
        /// The points of the target's frame that it is meant for as it lights, and as it goes out.
        spots: [Vec3; 2],
    }
}

/// A beam, with all that only this plugin knows of it.
pub struct LiveBeam {
    pub beam: Beam,
    munition: Rc<Munition>,
    keys: BeamTable,
    laying: Laying,
    /// Multiplies its damage.
    strength: f32,
    has_lit: bool,
    /// The tick from which it may deal its next blow.
    strikes_on: u32,
}

impl LiveBeam {
    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.beam).plain(&self.laying).plain(&self.strength).flag(self.has_lit).plain(&self.strikes_on);
    }

    fn emitter(&self) -> Option<usize> {
        (self.beam.emitter as usize).checked_sub(1)
    }

    /// The place of the part that it comes from, or of its ship.
    fn emitter_place(&self, view: &View) -> Place {
        match self.emitter() {
            Some(part) => view.part_place(self.beam.owner, part, When::Now),
            None => view.place(self.beam.owner),
        }
    }

    fn is_over(&self, game: &Combat, view: &View) -> bool {
        let owner = self.beam.owner;
        let emitter = self.emitter().and_then(|part| view.parts(owner).get(part));
        view.tick() >= self.beam.ends_on
            || !view.is_alive(owner)
            || game.is(view, owner, QUENCHING_FLAGS)
            || emitter.is_some_and(|state| state.flags.has(PartFlags::REMOVED))
    }

    /// Moves its mark on by a step.
    fn follow_target(&mut self, game: &Combat, view: &View) {
        let Beam { target, lit_on, ends_on, .. } = self.beam;
        let mut mark = self.laying.mark.na() + self.laying.drift.na();
        if view.is_alive(target) && !game.is(view, target, ShipFlags::CLOAKED) {
            let share_burnt = f64::from(view.tick().saturating_sub(lit_on)) / f64::from(ends_on - lit_on);
            let [first, last] = self.laying.spots;
            let wanted = locate(&view.place(target), first.na().lerp(&last.na(), share_burnt));
            mark += (wanted - mark).cap_magnitude(self.keys.follow);
        }
        self.laying.mark = mark.abi();
    }

    /// Points it for this step, as if nothing were in its way. Returns where it starts, in the world.
    fn point(&mut self, view: &View) -> Vector {
        let ship = view.place(self.beam.owner);
        let start = locate(&self.emitter_place(view), self.laying.muzzle.na());
        let forward = ship.rotation * self.laying.forward.na();
        let mut reach = forward * self.keys.range;
        if self.beam.target != Object::NONE {
            let toward = self.laying.mark.na() - start;
            let direction = toward.try_normalize(1e-9).unwrap_or(forward);
            reach = if self.has_lit { direction * self.keys.range } else { toward };
        }
        self.beam.muzzle = seen_from(&ship, start).abi();
        self.beam.end = (start + reach).abi();
        self.beam.touching = Object::NONE;
        start
    }

    fn light(&mut self, world: &mut World) {
        self.has_lit = true;
        let Beam { owner, target, id, lit_on, ends_on, .. } = self.beam;
        let at = self.point(world).abi();
        let munition = self.munition.name.into();
        world.emit(BeamLit { ship: owner, munition, target, id: id as i64, at, ticks: ends_on - lit_on });
    }

    /// Stops it against something. Returns the blow that it deals, if one is due.
    fn touch(&mut self, view: &View, contact: &Contact) -> Option<Blow> {
        self.beam.touching = contact.object;
        self.beam.part = contact.part;
        self.beam.at = contact.at;
        self.beam.normal = contact.normal;
        self.beam.end = locate(&view.place(contact.object), contact.at.na()).abi();
        if view.tick() < self.strikes_on {
            return None;
        }
        self.strikes_on = view.tick() + BLOW_INTERVAL.0;
        let keys = &self.munition.keys;
        let seconds = BLOW_INTERVAL.0 as f32 / TICKS_PER_SECOND as f32;
        Some(Blow {
            victim: contact.object,
            by: self.beam.owner,
            munition: self.beam.kind,
            at: contact.at,
            part: contact.part,
            cause: if keys.torpedo { Cause::HEAVY_BEAM } else { Cause::BEAM },
            ..keys.damage.blow(self.strength * seconds)
        })
    }
}

/// A line at this moment, which passes through one ship.
fn line(view: &View, from: Vector, to: Vec3, owner: Object) -> Sweep {
    Sweep { from: from.abi(), to, times: [view.tick().into(); 2], ignores: [owner; 2], ..Sweep::default() }
}

impl RoundSystem {
    /// Starts a beam charging. One with no `emitter` is fixed to its ship.
    pub fn start_beam(&self, world: &mut World, firing: &Firing, emitter: Option<u32>) -> Result {
        let munition = self.catalogue.get(firing.kind)?;
        let Some(keys) = munition.keys.beam.clone() else { return Err(Error::new("that munition is not a beam")) };
        if !world.is_alive(firing.owner) || !self.has_room(world, firing.owner, self.beams.borrow().len()) {
            return Ok(());
        }
        let now = world.tick();
        let is_aimed = emitter.is_some() && world.is_alive(firing.tracer);
        let beam = Beam {
            id: self.new_id(),
            kind: firing.kind,
            owner: firing.owner,
            target: if is_aimed { firing.tracer } else { Object::NONE },
            width: keys.width,
            began_on: now,
            lit_on: now + keys.charge,
            ends_on: now + keys.charge + munition.stats.life,
            emitter: emitter.map_or(0, |part| part.saturating_add(1)),
            side: firing.side,
            ..Beam::default()
        };
        let laying = Laying::default();
        let mut live =
            LiveBeam { beam, munition, keys, laying, strength: firing.strength, has_lit: false, strikes_on: 0 };
        live.laying.muzzle = seen_from(&live.emitter_place(world), firing.pose.position.na()).abi();
        live.laying.forward = (world.place(firing.owner).rotation.inverse() * nose(&firing.pose.na())).abi();
        if is_aimed {
            let [first, last] = self.choose_spots(world, firing)?;
            live.laying.spots = [first.abi(), if live.keys.sweeps { last.abi() } else { first.abi() }];
            live.laying.mark = locate(&world.place(firing.tracer), first).abi();
            live.laying.drift = world.velocity(firing.tracer).abi();
        }
        live.point(world);
        world.emit(BeamCharging {
            ship: beam.owner,
            munition: live.munition.name.into(),
            target: beam.target,
            id: beam.id as i64,
            at: firing.pose.position,
            ticks: live.keys.charge,
        });
        self.beams.borrow_mut().push(live);
        Ok(())
    }

    /// Two points of its tracer's frame. On a whole capital ship they are far apart, and the muzzle can see both.
    fn choose_spots(&self, world: &mut World, firing: &Firing) -> Result<[Vector; 2]> {
        let game = &self.game;
        let frame = world.place(firing.tracer);
        let middle = seen_from(&frame, game.mark(world, firing.tracer, firing.tracer_part, When::Now).position);
        let is_whole_capital = firing.tracer_part == 0 && game.is(world, firing.tracer, ShipFlags::CAPITAL);
        let Some(model) = world.model(firing.tracer).filter(|_| is_whole_capital) else { return Ok([middle; 2]) };

        let bounds = model.bounds.na();
        let mut random = Random(game.ship(world, firing.owner).draw());
        let mut lines = Vec::new();
        for _ in 0..SPOT_TRIES {
            let point = bounds.centre() + bounds.size().map(|size| size * SPOT_SPREAD * random.signed());
            lines.push(line(world, firing.pose.position.na(), locate(&frame, point).abi(), firing.owner));
        }
        let mut seen = game.space(world)?.sweep(world, lines.as_slice().into())?;
        seen.retain(|contact| contact.object == firing.tracer);
        let first = seen.first().map_or(middle, |contact| contact.at.na());
        let spots = seen.iter().map(|contact| contact.at.na());
        let farthest = spots.max_by(|one, other| (one - first).norm().total_cmp(&(other - first).norm()));
        Ok([first, farthest.unwrap_or(first)])
    }

    /// Does a step's work on every beam. All that are burning are swept in one batch.
    pub fn run_beams(&self, world: &mut World) -> Result {
        let game = &self.game;
        let beams = &mut *self.beams.borrow_mut();
        let over: Vec<LiveBeam> = beams.extract_if(.., |live| live.is_over(game, world)).collect();
        for LiveBeam { beam, munition, .. } in over {
            world.emit(BeamEnded { ship: beam.owner, munition: munition.name.into(), id: beam.id as i64 });
        }

        let mut burning = Vec::new();
        let mut sweeps = Vec::new();
        for live in beams {
            if world.tick() > live.beam.began_on {
                live.follow_target(game, world);
            }
            if !live.has_lit && live.beam.is_lit(world.tick()) {
                live.light(world);
            }
            let start = live.point(world);
            if live.has_lit {
                let path = line(world, start, live.beam.end, live.beam.owner);
                sweeps.push(Sweep { radius: live.beam.width / 2.0, ..path });
                burning.push(live);
            }
        }
        if sweeps.is_empty() {
            return Ok(());
        }

        let mut blows = Vec::new();
        for contact in game.space(world)?.sweep(world, sweeps.as_slice().into())? {
            if let Some(live) = burning.get_mut(contact.sweep as usize) {
                blows.extend(live.touch(world, &contact));
            }
        }
        game.strike(world, &blows)
    }
}
