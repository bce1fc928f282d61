//! Lets a player who has been shot down take over a wingman.

use crate::{is_respawning, seating::seat_player};
use sortie_sdk::{
    abi::{
        game::seat::{Attendance, Presence},
        host::world::ActionState,
    },
    column::SeatColumn,
    prelude::*,
};

/// The action that takes the wingman.
const KEY: &str = "launch_missile";
/// The offer waits for this long, so that a key that was meant for the fight does not take it.
const DELAY: Ticks = Ticks(150);

/// A ship with any of these is not offered.
const SPOILERS: ShipFlags = ShipFlags(
    ShipFlags::CAPITAL.0
        | ShipFlags::EJECTED.0
        | ShipFlags::VANISHED.0
        | ShipFlags::DISABLED.0
        | ShipFlags::ADRIFT.0
        | ShipFlags::INERT.0
        | ShipFlags::BUSY.0
        | ShipFlags::HELD.0,
);

sortie_sdk::plain! {
    /// The seat column `sortie.take_over`.
    struct Claim {
        /// The flight group that the player last flew in.
        group: Name,
        /// The wingman that is offered to them, or none.
        offer: Object,
        /// The last tick on which they were in the mission.
        flying_on: u32,
        /// Padding. It stays zero.
        spare: u32,
    }
}

pub struct Wingmen {
    game: Combat,
    key: Option<ActionId>,
    claims: SeatColumn<Claim>,
}

impl Wingmen {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, key: host.action(KEY).ok(), claims: host.seat_column("sortie.take_over")? })
    }

    /// The wingman that a seat's player can take over now, or none.
    pub fn offer(&self, view: &View, seat: usize) -> Object {
        self.claims.read(view, seat).offer
    }

    /// Whether a ship is a computer pilot's, and is not wanted for anything but flying with its group.
    fn is_free(&self, view: &View, ship: Object) -> bool {
        let game = &self.game;
        let is_spare = |seat: usize| {
            game.occupants.read(view, seat).attendance == Attendance::EMPTY
                && game.standings.read(view, seat).presence == Presence::FLYING
        };
        game.is_intact(view, ship)
            && !game.is(view, ship, SPOILERS)
            && !game.order_has(view, ship, OrderProperties::IN_TRANSIT | OrderProperties::ON_DECK)
            && game.seat_of(view, ship).is_none_or(is_spare)
    }

    /// An offer stands for as long as it can. A new one is of the wingman that is least hurt. An empty seat's ship
    /// comes last, as somebody may yet join.
    fn choose(&self, view: &View, seat: usize, claim: &Claim) -> Object {
        if self.is_free(view, claim.offer) {
            return claim.offer;
        }
        let side = self.game.standings.read(view, seat).side;
        let wing = self.game.ships.matching(view, |ship| ship.group == claim.group && ship.side == side);
        let free = wing.into_iter().filter(|&ship| self.is_free(view, ship));
        let is_seated = |&ship: &Object| self.game.seat_of(view, ship).is_some();
        let health = |&ship: &Object| self.game.health(view, ship);
        let by_choice = |one: &Object, other: &Object| {
            is_seated(one).cmp(&is_seated(other)).then(health(other).total_cmp(&health(one)))
        };
        free.min_by(by_choice).unwrap_or_default()
    }

    fn may_take_over(&self, view: &View, seat: usize, claim: &Claim) -> Result<bool> {
        let game = &self.game;
        Ok(game.standings.read(view, seat).presence == Presence::LOST
            && view.tick() > claim.flying_on + DELAY.0
            && claim.group != Name::NONE
            && game.occupants.read(view, seat).is_here()
            && !game.seats.read(view, seat).flags.has(SeatFlags::RECALLED)
            && !is_respawning(game, view)?)
    }

    /// A jump that the others have taken meanwhile has taken the wingman too.
    fn drop_stale_jump(&self, world: &mut World, seat: usize) {
        let game = &self.game;
        let is_still_to_jump = |other: usize| {
            let is_flying = game.standings.read(world, other).presence == Presence::FLYING;
            other != seat && is_flying && world.is_alive(game.seats.read(world, other).jump)
        };
        if !(0..world.seat_count()).any(is_still_to_jump) {
            game.seat(world, seat).row().jump = Object::NONE;
        }
    }

    fn update(&self, world: &mut World, seat: usize, key: ActionId) -> Result {
        let game = &self.game;
        let mut claim = self.claims.read(world, seat);
        if game.standings.read(world, seat).presence == Presence::FLYING {
            claim.flying_on = world.tick();
            // A pod has no group.
            let group = game.ships.read(world, game.seats.read(world, seat).ship).group;
            if group != Name::NONE {
                claim.group = group;
            }
        }
        claim.offer =
            if self.may_take_over(world, seat, &claim)? { self.choose(world, seat, &claim) } else { Object::NONE };
        if claim.offer != Object::NONE && world.is_pressed(seat, key) {
            world.set_action(seat, key, ActionState::default());
            seat_player(game, world, seat, std::mem::take(&mut claim.offer))?;
            self.drop_stale_jump(world, seat);
        }
        self.claims.all_mut(world)[seat] = claim;
        Ok(())
    }
}

impl System for Wingmen {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let Some(key) = self.key.filter(|_| world.seat_count() > 1) else { return Ok(()) };
        for seat in 0..world.seat_count() {
            self.update(world, seat, key)?;
        }
        Ok(())
    }
}
