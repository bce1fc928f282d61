//! One tick's work on the rounds: signals, impacts, steering, blocks, new rounds, and then the sweeps.

use crate::{RoundSystem, round::LiveRound, round_list::RoundList, sweeps, wall};
use sortie_sdk::{events::RoundState, munition::position_at, prelude::*};

/// Rounds that have been fired by now fly on this tick, and so do their children. The children of those wait a tick.
const GENERATIONS_A_TICK: usize = 2;

impl System for RoundSystem {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        self.run_craft(world)?;
        if world.is_step() {
            self.run_beams(world)?;
        }
        let list = &mut *self.in_flight.borrow_mut();
        self.deliver_signals(world, list);
        list.activate_due(world.tick());
        for &index in &list.active {
            self.resolve_impact(world, &mut list.rounds[index])?;
        }
        if world.is_step() {
            self.steer_all(world, list)?;
        }
        self.run_active(world, list, 0);
        for _ in 0..GENERATIONS_A_TICK {
            let first_new = list.active.len();
            self.launch_waiting(world, list)?;
            self.run_active(world, list, first_new);
        }
        if world.is_step() {
            wall::end_rounds(world, self.wall_radii, list);
        }
        sweeps::sweep_ahead(&self.game, world, list)?;
        list.finish_tick(world);
        self.count.set(list.rounds.len());
        if self.traces_rounds {
            trace_rounds(world, list);
        }
        Ok(())
    }
}

impl RoundSystem {
    /// Signals the rounds of each owner who has asked, and of each player who has pressed the key.
    fn deliver_signals(&self, view: &View, list: &mut RoundList) {
        let mut owners = self.signals.take();
        for (seat, ship) in self.game.players(view) {
            if view.is_pressed(seat, self.detonate_key) {
                owners.push(ship);
            }
        }
        if owners.is_empty() {
            return;
        }
        owners.sort_unstable();
        for (live, due) in list.rounds.iter_mut().zip(&mut list.due) {
            if let Some(blocks) = &mut live.blocks
                && owners.binary_search(&live.round.owner).is_ok()
            {
                blocks.signal(&live.munition, view.tick());
                *due = live.due();
            }
        }
    }

    /// Makes a round of each firing that is waiting.
    fn launch_waiting(&self, world: &mut World, list: &mut RoundList) -> Result {
        for firing in self.firings.borrow_mut().drain(..) {
            let munition = self.catalogue.get(firing.kind)?;
            list.add(LiveRound::new(&self.game, world, self.new_id(), munition, &firing));
        }
        self.count.set(list.rounds.len());
        Ok(())
    }

    /// Runs the blocks of the active rounds from one on, and ends those that have expired.
    fn run_active(&self, world: &mut World, list: &mut RoundList, first: usize) {
        // The list grows when a round falls into pieces.
        let mut position = first;
        while let Some(&index) = list.active.get(position) {
            if list.rounds[index].blocks.is_some() {
                self.run_blocks(world, list, index);
            }
            let live = &mut list.rounds[index];
            if live.has_expired(world.tick()) {
                live.is_over = true;
            }
            position += 1;
        }
    }
}

/// With `--watch @rounds`, the trace has each round's place on each tick.
fn trace_rounds(view: &View, list: &RoundList) {
    for LiveRound { round, munition, .. } in &list.rounds {
        view.announce(RoundState {
            id: round.id as i64,
            munition: munition.name.into(),
            by: round.owner,
            position: position_at(round, view.tick().into()).abi(),
            velocity: round.velocity,
            forward: (round.rotation.na() * Vector::z()).abi(),
            tracer: round.tracer,
        });
    }
}
