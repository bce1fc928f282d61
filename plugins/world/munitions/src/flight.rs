//! One tick's work on the rounds: impacts, steering, blocks, new rounds, and then the sweeps.

use crate::{Armoury, blocks::Machine, catalogue::Kind, file::Frame};
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Misses, Sweep},
        space::TICKS_PER_STEP,
    },
    math::nose,
    munition::{Conduct, Firing, Round, position_at},
    prelude::*,
};
use std::{collections::BTreeMap, ops::Range, rc::Rc};

/// Rounds are swept this many at a time, so that their ways are still in the processor's cache.
const BATCH: usize = 4096;

/// What a round is about to run into, and when.
#[derive(Clone)]
pub struct Impact {
    pub contact: Contact,
    pub time: f64,
}

#[derive(Clone)]
pub struct Live {
    pub round: Round,
    pub kind: Rc<Kind>,
    /// The time up to which its way has been swept.
    pub swept_to: f64,
    pub impact: Option<Box<Impact>>,
    /// Its blocks, if it has any, and whatever else a plain shot has no need of.
    pub machine: Option<Box<Machine>>,
    /// The ship that it has just passed through.
    pub passed: Object,
    pub bounces: u32,
    pub is_over: bool,
}

#[derive(Default)]
pub struct Fleet {
    pub rounds: Vec<Live>,
    /// For each round, the next tick on which it needs attention.
    due: Vec<u32>,
    /// For each round, whether it has a machine. Few do, and this is far quicker to search.
    has_machine: Vec<bool>,
    /// The rounds that have had some on this tick.
    touched: Vec<usize>,
    /// A batch of ways, and whose they are.
    sweeps: Vec<Sweep>,
    swept: Vec<usize>,
    /// The rounds with blocks, by their tracers, if that has been asked on this tick.
    aimed: Option<BTreeMap<Object, Vec<usize>>>,
}

impl Live {
    fn dies_on(&self) -> u32 {
        self.round.born + self.kind.stats.life
    }

    fn due(&self) -> u32 {
        let impact = self.impact.as_ref().map_or(u32::MAX, |impact| impact.time.ceil() as u32);
        self.dies_on().min(impact).min(self.machine.as_ref().map_or(u32::MAX, |machine| machine.due()))
    }

    /// Moves it on to a time, or as far toward that as its way has been swept.
    pub fn advance(&mut self, time: f64) {
        let (round, time) = (&mut self.round, time.min(self.swept_to));
        if time > round.since {
            round.flown += round.velocity.na().norm() * (time - round.since) / f64::from(TICKS_PER_STEP);
            (round.position, round.since) = (position_at(round, time).abi(), time);
        }
    }

    /// Its motion has changed, so what was found of its way no longer holds.
    pub fn forget_way(&mut self) {
        (self.swept_to, self.impact) = (self.round.since, None);
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(bytemuck::bytes_of(&self.round));
        bytes.extend([self.due(), self.bounces, self.passed.slot].into_iter().flat_map(u32::to_le_bytes));
        self.machine.iter().for_each(|machine| machine.write(bytes));
    }
}

fn those(flags: &[bool]) -> impl Iterator<Item = usize> {
    flags.iter().enumerate().filter(|&(_, &is_set)| is_set).map(|(index, _)| index)
}

impl Fleet {
    pub fn with_machines(&self) -> impl Iterator<Item = usize> {
        those(&self.has_machine)
    }

    /// The rounds with blocks that are aimed at a ship. All are listed at once, as a battle asks many times a tick.
    pub fn aimed_at(&mut self, ship: Object) -> Vec<usize> {
        let aimed = self.aimed.get_or_insert_with(|| {
            let mut aimed = BTreeMap::<_, Vec<_>>::new();
            for index in those(&self.has_machine) {
                aimed.entry(self.rounds[index].round.tracer).or_default().push(index);
            }
            aimed
        });
        aimed.get(&ship).cloned().unwrap_or_default()
    }

    pub fn add(&mut self, live: Live) {
        if let Some(aimed) = self.aimed.as_mut().filter(|_| live.machine.is_some()) {
            aimed.entry(live.round.tracer).or_default().push(self.rounds.len());
        }
        self.touched.push(self.rounds.len());
        self.due.push(0);
        self.has_machine.push(live.machine.is_some());
        self.rounds.push(live);
    }

    pub fn touch(&mut self, index: usize) {
        self.touched.push(index);
    }

    fn drop_the_spent(&mut self, view: &View) {
        self.touched.sort_unstable();
        self.touched.dedup();
        for &index in self.touched.iter().rev() {
            if self.rounds[index].is_over {
                let Live { round, kind, machine, .. } = self.rounds.swap_remove(index);
                if machine.is_some() {
                    let at = position_at(&round, view.tick().into()).abi();
                    view.announce(
                        Event::new("spent").with("munition", kind.text).with("by", round.owner).with("at", at),
                    );
                }
                self.due.swap_remove(index);
                self.has_machine.swap_remove(index);
            }
        }
        self.touched.clear();
        self.aimed = None;
    }
}

impl Armoury {
    fn admit(&self, world: &mut World, firing: &Firing) -> Result<Live> {
        let (kind, now) = (self.catalogue.get(firing.kind)?, world.tick());
        let mut pose = firing.pose.na();
        if kind.keys.scatter > 0.0 {
            let mut random = Random(world.draw());
            let [yaw, pitch] = [(); 2].map(|()| kind.keys.scatter.to_radians() * random.signed());
            pose.rotation *= about_y(yaw) * about_x(pitch);
        }
        let carried = if kind.keys.velocity == Frame::Own { Vector::zeros() } else { firing.carried.na() };
        let is_stable = kind.keys.velocity == Frame::Stable;
        let has_machine = !kind.blocks.is_empty() || is_stable;
        let mark = match has_machine && world.is_alive(firing.tracer) {
            true => self.game.mark(world, firing.tracer, firing.tracer_part, When::Now).position,
            false => pose.translation.vector + nose(&pose) * 1e9,
        };
        let round = Round {
            id: self.next_id(),
            kind: firing.kind,
            owner: firing.owner,
            tracer: firing.tracer,
            tracer_part: firing.tracer_part,
            position: firing.pose.position,
            velocity: (nose(&pose) * kind.stats.speed + carried).abi(),
            rotation: pose.rotation.abi(),
            mark: mark.abi(),
            since: now.into(),
            growth: 1.0,
            strength: firing.strength,
            born: now,
            side: firing.side,
            conduct: if is_stable { Conduct::CARRIED } else { Conduct::default() },
            luck: firing.luck,
            ..Round::default()
        };
        let machine = has_machine.then(|| Box::new(Machine::new(&kind, now, carried)));
        Ok(Live {
            round,
            kind,
            swept_to: now.into(),
            impact: None,
            machine,
            passed: Object::NONE,
            bounces: 0,
            is_over: false,
        })
    }

    pub fn next_id(&self) -> u64 {
        self.serial.set(self.serial.get() + 1);
        self.serial.get()
    }

    fn hear_signals(&self, world: &mut World, fleet: &mut Fleet) {
        let mut owners = self.signals.take();
        owners.extend(
            self.game.players(world).filter(|&(seat, _)| world.is_pressed(seat, self.detonate)).map(|(_, ship)| ship),
        );
        if owners.is_empty() {
            return;
        }
        owners.sort_unstable();
        for (live, due) in fleet.rounds.iter_mut().zip(&mut fleet.due) {
            if let Some(machine) = live.machine.as_mut().filter(|_| owners.binary_search(&live.round.owner).is_ok()) {
                machine.signal(&live.kind, world.tick());
                *due = live.due();
            }
        }
    }

    /// Sweeps each touched round's way to the end of the step, or on a step every round's.
    fn sweep(&self, world: &mut World, fleet: &mut Fleet) -> Result {
        let count = if world.is_step() { fleet.rounds.len() } else { fleet.touched.len() };
        (0..count).step_by(BATCH).try_for_each(|first| self.sweep_batch(world, fleet, first..count.min(first + BATCH)))
    }

    fn sweep_batch(&self, world: &mut World, fleet: &mut Fleet, batch: Range<usize>) -> Result {
        let (now, is_step) = (world.tick(), world.is_step());
        let step_end = (now / TICKS_PER_STEP + 1) * TICKS_PER_STEP;
        let Fleet { rounds, due, touched, sweeps, swept, .. } = fleet;
        sweeps.clear();
        swept.clear();
        for index in batch.map(|at| if is_step { at } else { touched[at] }) {
            let live = &mut rounds[index];
            let end = f64::from(step_end.min(live.dies_on()));
            if !live.is_over && live.swept_to < end && live.impact.is_none() {
                live.advance(now.into());
                let Round { position, since, owner, side, .. } = live.round;
                let misses = if live.passed == Object::NONE { Misses::default() } else { Misses::INSIDE };
                let (to, ignores) = (position_at(&live.round, end).abi(), [owner, live.passed]);
                sweeps.push(Sweep { from: position, to, times: [since, end], radius: 0.0, ignores, misses, side });
                swept.push(index);
                live.swept_to = end;
            }
            due[index] = live.due();
        }
        if sweeps.is_empty() {
            return Ok(());
        }
        for contact in self.game.space(world)?.sweep(world, sweeps.as_slice().into())? {
            let Some((&index, sweep)) = swept.get(contact.sweep as usize).zip(sweeps.get(contact.sweep as usize))
            else {
                continue;
            };
            let (live, time) = (&mut rounds[index], sweep.times[0] + (sweep.times[1] - sweep.times[0]) * contact.along);
            (live.swept_to, live.impact) = (time, Some(Box::new(Impact { contact, time })));
            due[index] = live.due();
        }
        Ok(())
    }

    /// With `--watch @rounds`, the trace has each round's place on each tick.
    fn trace(&self, view: &View, fleet: &Fleet) {
        for Live { round, kind, .. } in &fleet.rounds {
            let event =
                Event::new("round").with("id", round.id as i64).with("munition", kind.text).with("by", round.owner);
            let event =
                event.with("position", position_at(round, view.tick().into()).abi()).with("velocity", round.velocity);
            view.announce(
                event.with("forward", (round.rotation.na() * Vector::z()).abi()).with("tracer", round.tracer),
            );
        }
    }
}

impl System for Armoury {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        let (fleet, now) = (&mut *self.live.borrow_mut(), world.tick());
        self.hear_signals(world, fleet);
        let due = fleet.due.iter().enumerate().filter(|&(_, &due)| due <= now);
        fleet.touched.extend(due.map(|(index, _)| index));
        for at in 0..fleet.touched.len() {
            self.meet(world, &mut fleet.rounds[fleet.touched[at]])?;
        }
        if world.is_step() {
            self.steer(world, fleet)?;
        }
        // Those that are fired by now fly on this tick, and so do the pieces and the children of any round.
        // The children of those children wait a tick.
        let (mut worked, mut generations) = (0, 0);
        while worked < fleet.touched.len() || generations < 2 {
            if worked == fleet.touched.len() {
                generations += 1;
                for firing in self.firings.take() {
                    fleet.add(self.admit(world, &firing)?);
                }
                self.count.set(fleet.rounds.len());
                continue;
            }
            let index = fleet.touched[worked];
            self.work(world, fleet, index)?;
            let live = &mut fleet.rounds[index];
            live.is_over |= live.impact.is_none() && live.swept_to.min(now.into()) >= live.dies_on().into();
            worked += 1;
        }
        self.sweep(world, fleet)?;
        fleet.drop_the_spent(world);
        self.count.set(fleet.rounds.len());
        if self.is_watched {
            self.trace(world, fleet);
        }
        Ok(())
    }
}
