//! Notes what the player at this machine does in a flight, for its debriefing.

use crate::{
    app::text_at,
    options,
    records::field,
    report::{KnownObjective, Loss, Report},
    scores,
};
use sortie_sdk::{
    abi::game::seat::Presence,
    events::{Checkpoint, Destroyed, Doomed, Ejected, FieldValue, Fired, Hit, Recalled},
    kills::SeatKills,
    prelude::*,
    words::spoken,
};
use std::cell::{Cell, RefCell};

#[derive(Default)]
struct Notes {
    shots: u32,
    hits: u32,
    kills: SeatKills,
    /// An arena's last table.
    arena_scores: Option<Vec<Fields>>,
    /// What the player would be told, if the last hit on them were the end.
    last_hit: Option<Loss>,
    is_lost: bool,
    loss: Option<Loss>,
    checkpoint: Option<u32>,
    earlier_checkpoint: Option<u32>,
}

impl Notes {
    /// Only the first of the ways in which a ship is lost counts.
    fn note_loss(&mut self, loss: Option<Loss>) {
        if !self.is_lost {
            self.is_lost = true;
            self.loss = loss;
        }
    }
}

fn loss_with_no_attacker(sentence: &str) -> Option<Loss> {
    Some(Loss { pattern: sentence.into(), attacker: String::new() })
}

pub struct FlightLog {
    game: Combat,
    notes: RefCell<Notes>,
    /// The ship that the player had on the tick before. A tick's events name that one, though they may be in a pod now.
    last_ship: Cell<Object>,
}

impl FlightLog {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, notes: RefCell::default(), last_ship: Cell::new(Object::NONE) })
    }

    /// The title of a ship's type.
    fn type_title(&self, view: &View, ship: Object) -> String {
        let type_name = view.text_of(self.game.ships.read(view, ship).kind);
        if type_name.is_empty() {
            return tr!("raider").into();
        }
        let file = self.game.shipyard(view).and_then(|shipyard| shipyard.ship_type(type_name.into()));
        let title = file.as_ref().ok().and_then(|file| text_at(file, "title"));
        title.map_or_else(|| spoken(type_name), String::from)
    }

    fn loss_to(&self, view: &View, hit: &Hit) -> Loss {
        let pattern = match &*hit.cause {
            "collision" => tr!("You flew into a {ship}."),
            "shot" => tr!("You were shot down by a {ship}."),
            _ => tr!("You were brought down by the missile of a {ship}."),
        };
        Loss { pattern: pattern.into(), attacker: self.type_title(view, hit.by) }
    }

    fn note(&self, view: &View, event: &Event, own_ship: Object) {
        let notes = &mut *self.notes.borrow_mut();
        if let Some(fired) = Fired::from_event(event) {
            if fired.ship == own_ship && fired.from.as_deref() == Some("gun") {
                notes.shots += 1;
            }
        } else if let Some(hit) = Hit::from_event(event) {
            if hit.by == own_ship && &*hit.cause == "shot" {
                notes.hits += 1;
            } else if hit.ship == own_ship {
                notes.last_hit = Some(self.loss_to(view, &hit));
            }
        } else if Doomed::from_event(event).is_some_and(|doomed| doomed.ship == own_ship)
            || Destroyed::from_event(event).is_some_and(|destroyed| destroyed.ship == own_ship)
        {
            notes.note_loss(notes.last_hit.clone());
        } else if Ejected::from_event(event).is_some_and(|ejected| ejected.ship == own_ship) {
            notes.note_loss(loss_with_no_attacker(tr!("You ejected.")));
        } else if Recalled::from_event(event).is_some_and(|recalled| recalled.ship == own_ship) {
            notes.is_lost = true;
            notes.loss = loss_with_no_attacker(tr!("You destroyed a friend, and were sent home."));
        } else if event.is(Checkpoint::NAME) && !notes.is_lost && notes.checkpoint != Some(view.tick()) {
            notes.earlier_checkpoint = notes.checkpoint.replace(view.tick());
        }
    }

    fn note_scores(&self, view: &View, events: &[Event]) {
        let mut notes = self.notes.borrow_mut();
        notes.kills.follow(&self.game, view);
        if let Some(rows) = events.iter().find_map(scores::of_arena) {
            notes.arena_scores = Some(rows);
        }
    }

    /// How the mission has ended for this player's side. Where no rules have judged that, it is the mission's own.
    pub fn own_outcome(&self, view: &View) -> Outcome {
        let judged = self.game.standings.read(view, view.local_seat()).outcome;
        if judged == Outcome::RUNNING { view.outcome() } else { judged }
    }

    /// The report of a mission that is over.
    pub fn report(&self, view: &View) -> Result<Report> {
        let host = &self.game.host;
        let notes = self.notes.borrow();
        let standing = self.game.standings.read(view, view.local_seat());
        let is_won = self.own_outcome(view) == Outcome::SUCCESS;
        let was_won_by_others = view.seat_count() > 1 && standing.presence == Presence::LOST;
        let mission = self.game.shipyard(view)?.mission()?;
        let scores = match &notes.arena_scores {
            Some(rows) => rows.clone(),
            None if view.seat_count() > 1 => scores::of_seats(&self.game, view, &notes.kills),
            None => Vec::new(),
        };
        // One who joined late has taken the seat of a bot, whose kills are not theirs.
        let own_row = scores.iter().find(|row| field::<Option<usize>>(row, "seat") == Some(view.local_seat()));
        let kills = own_row.map_or(notes.kills.of(view.local_seat()), |row| field(row, "kills"));
        // In an arena, being shot down is not how a flight ends.
        let is_loss_told = (!is_won || was_won_by_others) && notes.arena_scores.is_none();
        Ok(Report {
            title: text_at(&mission, "title").unwrap_or_default().into(),
            is_won,
            loss: if is_loss_told { notes.loss.clone() } else { None },
            shots: notes.shots,
            hits: notes.hits,
            kills,
            ticks: view.tick(),
            objectives: KnownObjective::all(host)?,
            flight: host.get(options::FLIGHT).unwrap_or_default(),
            checkpoint: notes.checkpoint,
            earlier_checkpoint: notes.earlier_checkpoint,
            debrief: Fields::default(),
            carried: Fields::from_value(&host.get(options::CARRIED)),
            save_problem: None,
            is_shared: host.get(options::NETWORKED),
            scores,
            seat: view.local_seat(),
        })
    }
}

impl Observer for FlightLog {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        self.note_scores(view, &events);
        let ship_now = self.game.local_seat(view).ship;
        let ship_before = self.last_ship.replace(ship_now);
        let own_ship = if ship_before == Object::NONE { ship_now } else { ship_before };
        if own_ship == Object::NONE {
            return Ok(());
        }
        for event in events.iter() {
            self.note(view, event, own_ship);
        }
        Ok(())
    }
}
