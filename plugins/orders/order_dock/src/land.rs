//! The order `land`: a ship flies up to its carrier, and is carried in through one of the gates.

use crate::{
    ORDER_MEMORY, Settings,
    berth::{Berth, carrier_of},
    give_up,
    glide::{self, Glide},
    recall, view,
};
use sortie_sdk::{
    events::{Landed, Landing, SeatLeft},
    math::locate,
    order::{Flying, Memory, Then},
    prelude::*,
};

pub const NAME: &str = "land";
pub const LAND: Name = Name::new(NAME);

/// The order's stages. The age runs on from `GLIDING` through the rest.
const APPROACHING: u32 = 0;
const GLIDING: u32 = 1;
const RESTING: u32 = 2;
const LANDED: u32 = 3;

/// A player's ship flies toward the carrier for this long, and then their picture cuts to its arrival.
const APPROACH_TIME: Ticks = Ticks(700);
/// Any other ship joins the way in from within this distance.
const JOINING_DISTANCE: f64 = 4000.0;
const GLIDE_TIME: Ticks = Ticks(600);
/// It rests in the berth for this long, while the door shuts.
const REST_TIME: Ticks = Ticks(150);
/// How the original's ships sit in a berth.
const NOSE_DOWN: f64 = 6.0_f64.to_radians();

/// Another player who is on the last of their way in.
struct Arrival {
    berth: Berth,
    stage: u32,
}

pub struct LandOrder {
    settings: Settings,
    memories: Column<Memory>,
}

/// A signalled landing is one that a player has been led home to.
fn is_recalled(flying: &Flying) -> bool {
    flying.is_player() && flying.task.signalled != 0
}

impl LandOrder {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { settings: host.settings()?, memories: host.column(ORDER_MEMORY)? })
    }

    pub fn update(&self, flying: &mut Flying) -> Result<Then> {
        if !flying.world.is_step() {
            return Ok(Then::Hold);
        }
        if flying.memory.stage == LANDED {
            // The mission goes on for others, and the berth is free for the next.
            flying.ship().set_flag(ShipFlags::VANISHED, true);
        }
        let Some(mut berth) = Berth::of(flying.combat, flying.world, flying.ship)? else {
            return Ok(self.without_berth(flying));
        };
        berth.rest.rotation *= about_x(if self.settings.level_landing { 0.0 } else { -NOSE_DOWN });

        match flying.memory.stage {
            APPROACHING => {
                let start = locate(&flying.world.place(berth.carrier), berth.start);
                if !self.may_glide(flying, &berth, start)? {
                    return Ok(Then::Steer(flying.toward(start, 1.0)));
                }
                begin_glide(flying, &berth);
            }
            GLIDING if flying.age() >= GLIDE_TIME.0 => self.come_to_rest(flying, &berth)?,
            RESTING if flying.age() >= GLIDE_TIME.0 + REST_TIME.0 => finish(flying, berth.carrier),
            _ => {}
        }
        Glide { corner: berth.corner, end: berth.rest, length: GLIDE_TIME }.advance(flying, berth.carrier);
        Ok(Then::Hold)
    }

    fn without_berth(&self, flying: &mut Flying) -> Then {
        // A player who has landed stays out of the mission, whatever becomes of the carrier.
        if flying.memory.stage == LANDED {
            flying.ship().set_velocity(Vector::zeros());
            return Then::Hold;
        }
        // A player who is sent home to a base with no berth has lost all the same.
        if is_recalled(flying) {
            recall::lose_seat(flying);
            if flying.world.seat_count() == 1 {
                return Then::Done;
            }
            // The mission goes on for others, so the ship is put out of it as if it had landed.
            flying.carry(true);
            flying.ship().zero_controls().set_targetable(false);
            flying.enter(LANDED);
            return Then::Hold;
        }
        let carrier = carrier_of(flying.combat, flying.world, flying.ship);
        give_up(flying, &self.settings, carrier, "berth")
    }

    /// The other players who are gliding in to a berth, or resting in one.
    fn other_arrivals(&self, flying: &Flying) -> Result<Vec<Arrival>> {
        let game = flying.combat;
        let view = &*flying.world;
        let mut arrivals = Vec::new();
        for (_, other) in game.players(view) {
            let is_landing = other != flying.ship && game.tasks.read(view, other).order == LAND;
            let stage = self.memories.read(view, other).stage;
            if is_landing
                && matches!(stage, GLIDING | RESTING)
                && let Some(berth) = Berth::of(game, view, other)?
            {
                arrivals.push(Arrival { berth, stage });
            }
        }
        Ok(arrivals)
    }

    /// Whether the approach is over. A player waits while another is using their berth.
    fn may_glide(&self, flying: &Flying, berth: &Berth, start: Vector) -> Result<bool> {
        if !flying.is_player() {
            return Ok(flying.has_reached(start, JOINING_DISTANCE));
        }
        // A player who has been recalled has made the approach already.
        if flying.age() < APPROACH_TIME.0 && !is_recalled(flying) {
            return Ok(false);
        }
        let is_in_berth = |other: &Arrival| other.berth.carrier == berth.carrier && other.berth.gate == berth.gate;
        Ok(!self.other_arrivals(flying)?.iter().any(is_in_berth))
    }

    /// The doors shut behind the ship, but one player does not shut them on another.
    fn come_to_rest(&self, flying: &mut Flying, berth: &Berth) -> Result {
        let needs_doors = |other: &Arrival| other.stage == GLIDING && other.berth.shares_a_door_with(berth);
        let is_holding_doors = flying.is_player() && self.other_arrivals(flying)?.iter().any(needs_doors);
        if self.settings.level_landing && !is_holding_doors {
            berth.close_doors(flying.world);
        }
        flying.ship().set_throttle(0.0);
        flying.memory.stage = RESTING;
        Ok(())
    }
}

fn begin_glide(flying: &mut Flying, berth: &Berth) {
    if flying.is_player() {
        let start = flying.world.place(berth.carrier) * place(berth.start, berth.rest.rotation);
        flying.world.put(flying.ship, &start);
        flying.cut_to(Some(view::NAME));
    }
    berth.open_doors(flying.world);
    flying.world.emit(Landing { ship: flying.ship });
    glide::begin(flying, berth.carrier, GLIDING);
}

/// A player's ship stays aboard for as long as the mission goes on for the others.
fn finish(flying: &mut Flying, carrier: Object) {
    let ship = flying.ship;
    flying.world.emit(Landed { ship, carrier });
    flying.memory.stage = LANDED;
    match flying.combat.seat_of(flying.world, ship) {
        Some(seat) => flying.world.emit(SeatLeft { seat, ship, how: "landed".into() }),
        None => flying.world.remove(ship),
    }
}

/// Gives the ship back to its pilot, however the landing ends.
pub fn end(flying: &mut Flying) {
    if flying.memory.stage == LANDED {
        flying.ship().set_flag(ShipFlags::VANISHED, false);
    }
    glide::restore(flying);
}
