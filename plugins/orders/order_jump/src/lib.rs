//! Jumping out, and jumping in. The timings: `docs/orders.md`.

use sortie_sdk::{
    abi::{game::shipyard::FIT_LAUNCH, space::TICKS_PER_STEP},
    command::{Command, Sort, done},
    game::LOCAL_SEAT,
    launch::{Cutaway, watch_from},
    math::{locate, nose},
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "order_jump",
    description: "Jumps ships out of one place and into another.",
    needs: ["orders"],
    settings: [Record::KEYS],
    actions: [action("jump", "Jump, when one is ready", &["J"])],
    provides: [
        SimpleOrder::new("jump_out", jump_out).set_piece().ending(restore),
        SimpleOrder::new("jump_in", jump_in).set_piece().ending(restore),
    ],
    provides: [
        Command::new("offer_jump", "Lets the player's wing jump to a ship or point. With none, it takes the offer back.", |call| {
            let to = call.first(0)?;
            call.game.seat(call.world, LOCAL_SEAT).row().jump = to;
            call.world.emit(Event::new("jump_offered").with("to", to));
            done()
        })
        .may_take("to", Sort::TEXT),
        Command::new("ready_jump", "Says whether the player's jump key raises the event jump_requested, once.", |call| {
            let is_ready = call.argument(0).is_true();
            let mut seat = call.game.seat(call.world, LOCAL_SEAT);
            seat.row().jump = if is_ready { seat.row().ship } else { Object::NONE };
            done()
        })
        .takes("on", Sort::BOOL),
    ],
    start: start,
}

sortie_sdk::settings! {
    struct Record in "mission.ship" {
        /// Whether it comes out of a jump as it is made, and flies in to its position.
        #[setting(default = false)]
        jump_in: bool,
    }
}

const JUMP_IN: Name = Name::new("jump_in");
/// A ship turns toward where it is going until it is this near to facing it, or for this long.
const FACING: f64 = 0.05;
const LONGEST_TURN: Ticks = Ticks(1000);
const CHARGE: Ticks = Ticks(167);
/// It covers this distance in this time, ever faster, and then fades.
const RUN: f64 = 500_000.0;
const RUN_TIME: Ticks = Ticks(250);
const FADE: Ticks = Ticks(100);
/// Ships come in this far apart. A small one starts the first distance back, and a capital ship the second.
const SPACING: f64 = 3000.0;
const RUN_IN: [f64; 2] = [25_000.0, 100_000.0];
const SPEED: [f64; 2] = [600.0, 2400.0];
/// The share of that speed that it loses on each tick.
const SLOWING: f64 = 0.003;
const FLASH: Ticks = Ticks(20);
const FLIGHT: Ticks = Ticks(333);
/// A player who has been offered a jump for this long is taken.
const LAST_CALL: Ticks = Ticks(8300);

struct Drive {
    game: Game,
    jump: ActionId,
    /// For how many ticks each seat has had its offer.
    waits: sortie_sdk::column::SeatColumn<u32>,
}

fn start(host: &Host) -> Result {
    // Each has an offset for a small ship, and one in radii for a capital ship.
    for (name, small, capital) in [
        ("jump_out", [2500.0, -1200.0, -3500.0], [1.3, -0.5, 0.6]),
        ("jump_in", [-2000.0, -700.0, 25_000.0], [-1.4, -0.4, 4.6]),
    ] {
        Cutaway::provide(host, name, 1.0, move |cutaway| {
            let is_capital = cutaway.row.flags.has(ShipFlags::CAPITAL);
            watch_from(cutaway, if is_capital { Vector::from(capital) * cutaway.row.radius } else { small.into() })
        })?;
    }
    let drive =
        Rc::new(Drive { game: Game::new(host)?, jump: host.action("jump")?, waits: host.seat_column("jump_wait")? });
    host.provide_ranked("jump", FIT_LAUNCH + 1, FitterRef::of(drive.clone()))?;
    host.provide("jump", SystemRef::of(drive))
}

fn restore(flying: &mut Flying) {
    flying.carry(false);
    flying.ship().set_flag(ShipFlags::JUMPING, false).set_flag(ShipFlags::VANISHED, false).set_targetable(true);
    flying.cut_to(None);
}

fn jump_out(flying: &mut Flying) -> Result<Then> {
    let (age, target, helm) = (flying.age(), flying.task.target, flying.helm());
    flying.ship().set_flag(ShipFlags::JUMPING, true);
    match flying.memory.stage {
        0 if flying.world.is_alive(target)
            && helm.off_nose(flying.world.position(target)) > FACING
            && age < LONGEST_TURN.0 =>
        {
            return Ok(Then::Steer(Controls { throttle: 0.5, ..helm.face(flying.world.position(target)) }));
        }
        0 => {
            flying.emit("jump_charging");
            flying.enter(1);
            return Ok(Then::Steer(Controls { throttle: 0.5, ..Controls::default() }));
        }
        1 if age >= CHARGE.0 => {
            flying.memory.pose = helm.place.abi();
            flying.carry(true);
            flying.ship().set_targetable(false).set_throttle(2.0);
            flying.cut_to(Some("jump_out"));
            flying.emit("jumped_out");
            flying.enter(2);
        }
        2 if age >= RUN_TIME.0 => {
            flying.ship().set_flag(ShipFlags::VANISHED, true).set_velocity(Vector::zeros());
            flying.enter(3);
        }
        3 if age >= FADE.0 && flying.world.is_alive(target) => {
            return Ok(Then::Become(Task { order: JUMP_IN, ..flying.task }));
        }
        3 if age >= FADE.0 => {
            flying.emit("left");
            flying.enter(4);
            if !flying.is_player() {
                flying.world.remove(flying.ship);
            }
        }
        _ => {}
    }
    if flying.memory.stage == 2 {
        let (from, share) =
            (flying.memory.pose.na(), (f64::from(flying.age() + TICKS_PER_STEP) / f64::from(RUN_TIME.0)).min(1.0));
        flying.send_to(&place(locate(&from, Vector::z() * RUN * share * share), from.rotation));
    }
    Ok(Then::Hold)
}

/// Ships line up to the right and the left of their target in turn. With no target, a ship makes for where it is.
fn appear(flying: &mut Flying) {
    let (helm, Task { target, number, .. }) = (flying.helm(), flying.task);
    let (beside, across) = match flying.world.is_alive(target) {
        true => {
            let clear =
                flying.combat.ships.read(flying.world, target).radius + if helm.is_capital { helm.radius } else { 0.0 };
            let across = clear + f64::from(number / 2 + 1) * SPACING.max(2.0 * helm.radius);
            (flying.world.place(target), if number % 2 == 0 { across } else { -across })
        }
        false => (helm.place, 0.0),
    };
    let start = locate(&beside, Vector::new(across, 0.0, -RUN_IN[usize::from(helm.is_capital)]));
    flying.world.put(flying.ship, &place(start, beside.rotation));
    flying.carry(true);
    flying
        .ship()
        .set_velocity(Vector::zeros())
        .set_targetable(false)
        .set_flag(ShipFlags(ShipFlags::JUMPING.0 | ShipFlags::VANISHED.0), true);
    flying.cut_to(Some("jump_in"));
    flying.emit("jumped_in");
    flying.enter(1);
}

fn jump_in(flying: &mut Flying) -> Result<Then> {
    match (flying.memory.stage, flying.age()) {
        (0, _) => appear(flying),
        (1, age) if age >= FLASH.0 => {
            flying.ship().set_flag(ShipFlags::VANISHED, false);
            flying.enter(2);
        }
        (2, age) if age >= FLIGHT.0 => return Ok(Then::Arrived),
        _ => {}
    }
    if flying.memory.stage == 2 {
        let helm = flying.helm();
        let speed = (SPEED[usize::from(helm.is_capital)] * (1.0 - SLOWING * f64::from(flying.age()))).max(helm.cruise);
        flying.send_to(&place(helm.position() + nose(&helm.place) * speed, helm.place.rotation));
        flying.ship().set_throttle(if helm.is_capital { 0.0 } else { 1.0 });
    }
    Ok(Then::Hold)
}

impl Fitter for Drive {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            if Record::read(&ship.record)?.jump_in {
                self.game.order(world, ship.object, JUMP_IN, Object::NONE)?;
            }
        }
        Ok(())
    }
}

/// The player's key takes their whole flight group.
impl System for Drive {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let game = &self.game;
        for (seat, player) in game.players(world) {
            let (to, is_pressed) = (game.seats.all(world)[seat].jump, world.is_pressed(seat, self.jump));
            let waited = if world.is_alive(to) { self.waits.all(world)[seat] + 1 } else { 0 };
            self.waits.all_mut(world)[seat] = waited;
            let is_free = game.tasks.read(world, player).order == Name::new("player")
                && !game.is(world, player, ShipFlags::ADRIFT);
            if waited == 0 || !is_free || !(is_pressed || waited > LAST_CALL.0) {
                is_pressed.then(|| world.announce(Event::new("refused").with("ship", player)));
                continue;
            }
            game.seat(world, seat).row().jump = Object::NONE;
            if to == player {
                world.emit(Event::new("jump_requested").with("ship", player));
                continue;
            }
            let group = game.ships.read(world, player).group;
            let wing = game.ships.matching(world, |ship| group != Name::NONE && ship.group == group);
            for (number, ship) in (0..).zip([player].into_iter().chain(wing.into_iter().filter(|&ship| ship != player)))
            {
                game.orders(world)?.push(
                    world,
                    ship,
                    &Task { order: Name::new("jump_out"), target: to, number, ..Task::default() },
                )?;
            }
        }
        Ok(())
    }
}
