//! Keeps the players together: once one has jumped or asked to land, the rest follow after a while.
//! A stand-in follows at once, and never goes first.

use sortie_sdk::{
    abi::{game::seat::Presence, host::world::ActionState},
    column::SeatColumn,
    prelude::*,
};

/// A player is not called in to land while an enemy is this near.
const FIGHTING_RANGE: f64 = 70_000.0;

/// Something that one player does, and the others must do too.
#[derive(Clone, Copy)]
pub enum Departure {
    Jump,
    Landing,
}

impl Departure {
    const ALL: [Self; 2] = [Self::Jump, Self::Landing];

    fn action(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Landing => "request_landing",
        }
    }

    /// How long a player has to follow by themselves.
    fn patience(self) -> Ticks {
        match self {
            Self::Jump => Ticks(2000),
            Self::Landing => Ticks(4500),
        }
    }

    fn is_offered(self, view: &View, seat: &Seat) -> bool {
        match self {
            Self::Jump => view.is_alive(seat.jump),
            Self::Landing => seat.flags.has(SeatFlags::CLEARED_TO_LAND),
        }
    }

    /// Whether each player makes it for themselves. A script that carries out a jump takes whom it likes.
    fn is_each_for_themselves(self, seat: &Seat) -> bool {
        match self {
            Self::Jump => seat.jump != seat.ship,
            Self::Landing => true,
        }
    }
}

pub struct Following {
    game: Combat,
    /// The action of each departure, if a plugin declares it.
    keys: [Option<ActionId>; 2],
    /// For each departure, one more than the tick on which the seat follows. It is zero until another has gone.
    due: SeatColumn<[u32; 2]>,
}

impl Following {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            keys: Departure::ALL.map(|departure| host.action(departure.action()).ok()),
            due: host.seat_column("sortie.following")?,
        })
    }

    /// What a seat's player is about to be taken on, and in how many ticks.
    pub fn countdown(&self, view: &View, seat: usize) -> Option<(Departure, u32)> {
        let mut all = Departure::ALL.into_iter().zip(self.due.read(view, seat));
        let (departure, due) = all.find(|&(_, due)| due > view.tick())?;
        if self.is_at_the_controls(view, seat) { Some((departure, due - view.tick())) } else { None }
    }

    fn is_at_the_controls(&self, view: &View, seat: usize) -> bool {
        let ship = self.game.seats.read(view, seat).ship;
        self.game.order_has(view, ship, OrderProperties::PILOTED) && !self.game.is(view, ship, ShipFlags::ADRIFT)
    }

    fn has_stand_in(&self, view: &View, seat: usize) -> bool {
        self.game.occupants.read(view, seat).has_stand_in()
    }

    /// The other seats of a seat's side, whose players are in the mission.
    fn companions(&self, view: &View, seat: usize) -> Vec<usize> {
        let side = self.game.side_of_seat(view, seat);
        let is_flying = |other: usize| self.game.standings.read(view, other).presence == Presence::FLYING;
        let is_companion =
            |&other: &usize| other != seat && is_flying(other) && self.game.side_of_seat(view, other) == side;
        (0..view.seat_count()).filter(is_companion).collect()
    }

    /// Starts the wait of each companion of a player who is going.
    fn lead(&self, world: &mut World, leader: usize, departure: Departure) {
        for seat in self.companions(world, leader) {
            let wait = if self.has_stand_in(world, seat) { 0 } else { departure.patience().0 };
            let due = world.tick() + 1 + wait;
            let row = &mut self.due.all_mut(world)[seat][departure as usize];
            if *row == 0 {
                *row = due;
            }
        }
    }

    fn is_fighting(&self, view: &View, ship: Object) -> Result<bool> {
        let position = view.position(ship);
        let nearest = self.game.nearest_enemies(view, position, self.game.side_of(view, ship), 1)?;
        Ok(nearest.iter().any(|&enemy| (view.position(enemy) - position).norm() < FIGHTING_RANGE))
    }

    fn update(&self, world: &mut World, seat: usize, departure: Departure, key: ActionId) -> Result {
        let row = self.game.seats.read(world, seat);
        if !departure.is_offered(world, &row) {
            self.due.all_mut(world)[seat][departure as usize] = 0;
            return Ok(());
        }
        if !self.is_at_the_controls(world, seat) {
            return Ok(());
        }
        let due = self.due.read(world, seat)[departure as usize];
        if due != 0 {
            let is_due = world.tick() + 1 >= due;
            if is_due && (matches!(departure, Departure::Jump) || !self.is_fighting(world, row.ship)?) {
                world.set_action(seat, key, ActionState { value: 1.0, presses: 1 });
            }
        } else if world.is_pressed(seat, key) {
            let is_player = |other: usize| !self.has_stand_in(world, other);
            if !is_player(seat) && self.companions(world, seat).into_iter().any(is_player) {
                world.set_action(seat, key, ActionState::default());
            } else if departure.is_each_for_themselves(&row) {
                self.lead(world, seat, departure);
            }
        }
        Ok(())
    }
}

impl System for Following {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        if world.seat_count() == 1 {
            return Ok(());
        }
        for (departure, key) in Departure::ALL.into_iter().zip(self.keys) {
            let Some(key) = key else { continue };
            for seat in 0..world.seat_count() {
                self.update(world, seat, departure, key)?;
            }
        }
        Ok(())
    }
}
