//! Judges each side, and ends the mission. The manual: `docs/missions.md`, "How a mission ends".
//!
//! Other plugins only say what has happened: a seat is lost, a seat has left, or the objectives or a script have
//! decided. A mod that judges in another way takes this plugin's id, or provides the listener `rules`.
//!
//! All that it knows is in the column `sortie.standing`.

use sortie_sdk::{
    abi::game::{
        objective::{Objective, ObjectivesRef, Progress},
        seat::Presence,
    },
    command::CommandRef,
    events::{Landed, Left, MissionDecided, SeatLeft, SeatLost, Seated, SideJudged},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "rules",
    description: "Judges each side, and ends the mission when it is decided or no player is left in it.",
    needs: ["missions"],
    seats: true,
    settings: [MissionKeys::KEYS],
    start: start,
}

sortie_sdk::settings! {
    struct MissionKeys in "mission" {
        /// Whether its script gives new ships to players who are lost. It then goes on when all of them are.
        #[setting(default = false)]
        respawning: bool,
    }
}

/// The rules hear last, once the objectives have taken the tick's events in.
const RANK: i32 = i32::MAX;

struct Rules {
    game: Game,
    objectives: Lookup<ObjectivesRef>,
    commands: Lookup<CommandRef>,
}

fn start(host: &Host) -> Result {
    let rules = Rules { game: Game::new(host)?, objectives: host.lookup(), commands: host.lookup() };
    host.provide_ranked("rules", RANK, ListenerRef::of(rules))
}

/// The players on one side.
struct Team {
    side: Side,
    seats: Vec<usize>,
}

impl Listener for Rules {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        // Whatever ends the mission first counts, so what follows a decision does not.
        let decision = events.iter().position(|event| event.is(MissionDecided::NAME));
        let (before_decision, rest) = events.as_slice().split_at(decision.unwrap_or(events.len()));
        let has_anybody_gone = self.note_presences(world, before_decision);

        if world.outcome() != Outcome::RUNNING {
            // Something else has ended it, such as a retail mission's script or a fault that is not fixed.
            self.end_mission(world, world.outcome());
            return Ok(());
        }
        if has_anybody_gone && !self.game.mission::<MissionKeys>(world)?.respawning {
            self.judge_departures(world)?;
        }
        if let Some(decided) = MissionDecided::all(rest).next() {
            let is_won = &*decided.outcome == "success";
            self.end_mission(world, outcome_of(is_won));
        }
        Ok(())
    }
}

impl Rules {
    /// Notes who has come and gone, and returns whether anybody has gone.
    fn note_presences(&self, world: &mut World, events: &[Event]) -> bool {
        for seated in Seated::all(events) {
            self.bring_back(world, seated.seat);
        }
        // A player who is lost on the tick that they leave on is lost.
        let mut has_anybody_gone = false;
        for lost in SeatLost::all(events) {
            has_anybody_gone |= self.mark_gone(world, lost.seat, Presence::LOST);
        }
        for event in events {
            if let Some(seat) = self.seat_that_leaves(world, event) {
                has_anybody_gone |= self.mark_gone(world, seat, Presence::LEFT);
            }
        }
        has_anybody_gone
    }

    /// An order that was built before there were seats says only that a ship has landed or left.
    fn seat_that_leaves(&self, view: &View, event: &Event) -> Option<usize> {
        if let Some(left) = SeatLeft::from_event(event) {
            Some(left.seat)
        } else if let Some(landed) = Landed::from_event(event) {
            self.game.seat_of(view, landed.ship)
        } else {
            self.game.seat_of(view, Left::from_event(event)?.ship)
        }
    }

    /// Returns whether that seat's player was still flying.
    fn mark_gone(&self, world: &mut World, seat: usize, presence: Presence) -> bool {
        let is_flying = seat < world.seat_count() && self.presence(world, seat) == Presence::FLYING;
        if is_flying {
            self.game.standings.all_mut(world)[seat].presence = presence;
        }
        is_flying
    }

    /// A player who gets a new ship is in the mission again, and so is their side.
    fn bring_back(&self, world: &mut World, seat: usize) {
        if seat >= world.seat_count() {
            return;
        }
        self.game.standings.all_mut(world)[seat].presence = Presence::FLYING;
        for team in self.teams(world) {
            if team.seats.contains(&seat) {
                self.clear_outcome(world, &team);
            }
        }
    }

    /// Judges each side that has no player left in the mission, and ends the mission if none has.
    /// A side wins if the objectives are met, and one of its players got away.
    fn judge_departures(&self, world: &mut World) -> Result {
        let objectives = self.objectives(world)?;
        let are_objectives_met = objectives.iter().all(is_satisfied);
        let is_over = (0..world.seat_count()).all(|seat| self.presence(world, seat) != Presence::FLYING);
        for team in self.teams(world) {
            let is_flying = team.seats.iter().any(|&seat| self.presence(world, seat) == Presence::FLYING);
            if !is_flying {
                let is_won = are_objectives_met && self.can_win(world, &team);
                self.judge(world, &team, outcome_of(is_won), is_over);
            }
        }
        if is_over {
            let standings = &self.game.standings.all(world)[..world.seat_count()];
            let is_won = standings.iter().any(|standing| standing.outcome == Outcome::SUCCESS);
            if is_won {
                self.complete_kept(world, &objectives)?;
            }
            world.end_mission(outcome_of(is_won), Error::default());
        }
        Ok(())
    }

    /// Ends the mission as it has been decided. A side that has nobody left to win does not share in another's win.
    fn end_mission(&self, world: &mut World, outcome: Outcome) {
        let teams = self.teams(world);
        let can_any_win = teams.iter().any(|team| self.can_win(world, team));
        for team in &teams {
            let is_beaten = can_any_win && !self.can_win(world, team);
            let is_won = outcome == Outcome::SUCCESS && !is_beaten;
            self.judge(world, team, outcome_of(is_won), true);
        }
        world.end_mission(outcome, Error::default());
    }

    /// Gives a side its outcome, unless it has one.
    fn judge(&self, world: &mut World, team: &Team, outcome: Outcome, is_last_tick: bool) {
        let standings = self.game.standings.all(world);
        if team.seats.iter().all(|&seat| standings[seat].outcome != Outcome::RUNNING) {
            return;
        }
        // A script may have given some of its players an outcome of their own.
        for &seat in &team.seats {
            let standing = &mut self.game.standings.all_mut(world)[seat];
            if standing.outcome == Outcome::RUNNING {
                standing.outcome = outcome;
            }
        }
        let word = if outcome == Outcome::SUCCESS { "success" } else { "failure" };
        let judged = SideJudged { side: name_of_side(team.side).into(), outcome: word.into() };
        // What a listener emits is heard on the next tick, and what it announces is shown on this one.
        if is_last_tick {
            world.announce(judged);
        } else {
            world.emit(judged);
        }
    }

    fn clear_outcome(&self, world: &mut World, team: &Team) {
        for &seat in &team.seats {
            self.game.standings.all_mut(world)[seat].outcome = Outcome::RUNNING;
        }
    }

    /// The players by side, in the order of each side's first seat.
    fn teams(&self, view: &View) -> Vec<Team> {
        let mut teams: Vec<Team> = Vec::new();
        for seat in 0..view.seat_count() {
            let side = self.game.standings.all(view)[seat].side;
            match teams.iter_mut().find(|team| team.side == side) {
                Some(team) => team.seats.push(seat),
                None => teams.push(Team { side, seats: vec![seat] }),
            }
        }
        teams
    }

    fn presence(&self, view: &View, seat: usize) -> Presence {
        self.game.standings.all(view)[seat].presence
    }

    fn can_win(&self, view: &View, team: &Team) -> bool {
        team.seats.iter().any(|&seat| !self.is_out(view, seat))
    }

    /// Whether a seat's player is lost or about to be, or has been sent home in disgrace.
    fn is_out(&self, view: &View, seat: usize) -> bool {
        let row = &self.game.seats.all(view)[seat];
        self.presence(view, seat) == Presence::LOST
            || row.flags.has(SeatFlags::RECALLED)
            || row.flags.has(SeatFlags::DOOMED)
            || self.game.is(view, row.ship, ShipFlags::EJECTED)
            || self.game.is(view, row.ship, ShipFlags::EXPLODING)
    }

    fn objectives(&self, view: &View) -> Result<RVec<Objective>> {
        match self.objectives.get(view, Name::new("objectives")) {
            Some(objectives) => objectives.list(),
            None => Ok(RVec::new()),
        }
    }

    /// What has been kept until the end is done.
    fn complete_kept(&self, world: &mut World, objectives: &[Objective]) -> Result {
        let Some(complete) = self.commands.get(world, Name::new("complete_objective")) else {
            return Ok(());
        };
        for objective in objectives {
            if is_kept(objective) && objective.progress == Progress::OPEN {
                let arguments = [Value::Text(objective.name.clone())];
                complete.run(world, arguments.as_slice().into(), 0)?;
            }
        }
        Ok(())
    }
}

/// Whether it only asks that something should not happen, and that has not.
fn is_kept(objective: &Objective) -> bool {
    objective.extras.get("kept").is_true()
}

/// Whether the mission can be won with the objective as it stands.
fn is_satisfied(objective: &Objective) -> bool {
    objective.bonus || objective.progress == Progress::DONE || is_kept(objective)
}

fn outcome_of(is_won: bool) -> Outcome {
    if is_won { Outcome::SUCCESS } else { Outcome::FAILURE }
}

/// A side as missions write it.
fn name_of_side(side: Side) -> String {
    match (side, side.team_number()) {
        (_, Some(number)) => format!("team{number}"),
        (Side::FRIENDLY, None) => "friendly".into(),
        (Side::HOSTILE, None) => "hostile".into(),
        (_, None) => "neutral".into(),
    }
}
