//! `--autopilot`: decides what the player would do, and presses their keys. It touches nothing else.

use crate::Fight;
use sortie_sdk::{
    abi::{
        game::collision::{Misses, Sweep},
        host::world::ActionState,
    },
    column::SeatColumn,
    helm::Helm,
    math::locate,
    prelude::*,
};
use std::{collections::HashMap, rc::Rc};

/// It fights any enemy within the first, and turns from its objective for a small one within the second.
const ENGAGING: f64 = 70_000.0;
const THREATENED: f64 = 20_000.0;
/// It looks for a nearer enemy this often, and asks again for what it was refused.
const PATIENCE: Ticks = Ticks(200);
/// With nothing to do it flies straight at this throttle.
const CRUISING: f64 = 0.6;
/// It keeps this far off a ship that it is to stay with.
const STATION: f64 = 12_000.0;
/// It asks to jump to a goal that is further than this.
const WARPING: f64 = 1_000_000.0;
/// What a throttle key adds on a step.
const THROTTLE_STEP: f32 = 0.04;

const ACTIONS: [&str; 15] = [
    "tractor",
    "pitch",
    "yaw",
    "roll",
    "throttle_up",
    "throttle_down",
    "afterburner",
    "fire_guns",
    "launch_missile",
    "countermeasure",
    "target_nearest",
    "target_primary",
    "jump",
    "request_landing",
    "eject",
];

sortie_sdk::plain! {
    /// What it decided on the last step.
    struct Intent {
        controls: Controls,
        triggers: Triggers,
        spare: u32,
    }
}

pub struct Autopilot {
    fight: Rc<Fight>,
    /// Those that some plugin declares.
    actions: HashMap<&'static str, ActionId>,
    intents: SeatColumn<Intent>,
}

impl Autopilot {
    pub fn new(host: &Host, fight: Rc<Fight>) -> Result<Self> {
        let actions = ACTIONS.into_iter().filter_map(|name| Some((name, host.action(name).ok()?))).collect();
        Ok(Self { fight, actions, intents: host.seat_column("autopilot")? })
    }

    fn set(&self, world: &mut World, seat: usize, name: &str, value: f32, presses: u32) {
        self.actions
            .get(name)
            .into_iter()
            .for_each(|&action| world.set_action(seat, action, ActionState { value, presses }));
    }

    /// Whether a friend is in the line of fire, or about to be.
    fn is_foul(&self, view: &View, helm: &Helm) -> Result<bool> {
        let (game, now) = (&self.fight.game, f64::from(view.tick()));
        let [from, to] = [helm.position(), locate(&helm.place, Vector::z() * 80_000.0)].map(|end| end.abi());
        let sweep = Sweep {
            from,
            to,
            times: [now; 2],
            radius: 1500.0,
            ignores: [helm.ship; 2],
            misses: Misses::INSIDE,
            side: Side::NEUTRAL,
        };
        let first = game.space(view)?.sweep(view, [sweep].as_slice().into())?;
        let is_fair_game = |ship| game.are_enemies(view, helm.ship, ship) || game.is(view, ship, ShipFlags::SCENERY);
        Ok(first.first().is_some_and(|first| !is_fair_game(first.object)))
    }

    /// The key that would give it a better target than the one that it has.
    fn better_target(&self, view: &View, seat: &Seat, helm: &Helm) -> Result<Option<&'static str>> {
        let (game, current) = (&self.fight.game, self.fight.game.aims.read(view, seat.ship).target);
        let is_enemy = |ship: Object| game.are_enemies(view, seat.ship, ship) && game.is_valid_target(view, ship);
        if is_enemy(current) && !view.tick().is_multiple_of(PATIENCE.0) {
            return Ok(None);
        }
        let distance = |ship: Object| (view.position(ship) - helm.position()).norm();
        let side = game.ships.read(view, seat.ship).side.enemy();
        let nearest = side.map(|side| game.space(view)?.nearest(view, helm.position().abi(), side, 1)).transpose()?;
        let nearest = nearest.and_then(|nearest| nearest.first().copied()).filter(|&ship| is_enemy(ship));
        let is_threatened =
            nearest.is_some_and(|ship| distance(ship) < THREATENED && !game.is(view, ship, ShipFlags::CAPITAL));
        let is_bomber = game.ships.read(view, seat.ship).class == Name::new("bomber");
        let is_much_nearer = |ship: Object| !is_enemy(current) || 2.0 * distance(ship) < distance(current);
        Ok(match nearest {
            _ if is_enemy(seat.goal) && (is_bomber || !is_threatened) => {
                let is_due =
                    current != seat.goal && (is_much_nearer(seat.goal) || game.is(view, seat.goal, ShipFlags::CAPITAL));
                is_due.then_some("target_primary")
            }
            Some(ship) if is_much_nearer(ship) => Some("target_nearest"),
            _ => None,
        })
    }

    fn navigate(&self, view: &View, helm: &Helm, goal: Object) -> Controls {
        let game = &self.fight.game;
        if !view.is_alive(goal) {
            let ahead = locate(&helm.place, Vector::z() * 20_000.0);
            return helm.fly(helm.clear_way(game, view, ahead, Object::NONE), CRUISING);
        }
        let mark = game.mark(view, goal, 0, When::Now);
        let gap =
            (mark.position - helm.position()).norm() - if mark.radius > 0.0 { mark.radius + STATION } else { 0.0 };
        let way = helm.clear_way(game, view, mark.position, Object::NONE);
        let throttle = if mark.radius > 0.0 { (gap / STATION).clamp(0.0, 1.0) } else { 1.0 };
        helm.fly(way, throttle.min(helm.throttle_to_reach(way)))
    }

    fn decide(&self, world: &mut World, index: usize) -> Result<Intent> {
        let (game, seat) = (&self.fight.game, self.fight.game.seats.all(world)[index]);
        let (helm, target) = (Helm::new(game, world, seat.ship), game.aims.read(world, seat.ship).target);
        let is_time = world.tick().is_multiple_of(PATIENCE.0);
        let to_goal = world.is_alive(seat.goal).then(|| (world.position(seat.goal) - helm.position()).norm());
        let is_cargo = game.ships.read(world, seat.goal).class == Name::new("cargo");
        let wishes = [
            self.better_target(world, &seat, &helm)?,
            seat.flags.has(SeatFlags::DOOMED).then_some("eject"),
            (is_time && (seat.jump != Object::NONE || to_goal > Some(WARPING))).then_some("jump"),
            (is_time && is_cargo && to_goal < Some(ENGAGING)).then_some("tractor"),
            (is_time && seat.flags.has(SeatFlags::CLEARED_TO_LAND)).then_some("request_landing"),
        ];
        wishes.into_iter().flatten().for_each(|key| self.set(world, index, key, 1.0, 1));

        let gap = (world.position(target) - helm.position()).norm();
        let is_worth_it = gap < ENGAGING || !world.is_alive(seat.goal) || game.are_enemies(world, seat.ship, seat.goal);
        if !(is_worth_it && game.are_enemies(world, seat.ship, target) && game.is_valid_target(world, target)) {
            let triggers = if game.is_chased(world, seat.ship) && is_time {
                Triggers::COUNTERMEASURE
            } else {
                Triggers::default()
            };
            return Ok(Intent { controls: self.navigate(world, &helm, seat.goal), triggers, spare: 0 });
        }
        let mut duel = [self.fight.duel(world, seat.ship, target)];
        self.fight.fly(world, &mut duel);
        let [mut duel] = duel;
        // Blind fire does the last of the aiming.
        let arms = game.arms.read(world, seat.ship);
        duel.triggers.0 |= if arms.gunnery.has(Gunnery::TRACKING) && gap < arms.reach { Triggers::GUNS.0 } else { 0 };
        if duel.triggers.0 != 0 && self.is_foul(world, &helm)? {
            duel.triggers.0 &= Triggers::COUNTERMEASURE.0;
        }
        Ok(Intent { controls: duel.controls, triggers: duel.triggers, spare: 0 })
    }
}

impl System for Autopilot {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let game = &self.fight.game;
        for (seat, ship) in game.players(world) {
            if game.tasks.read(world, ship).order != Name::new("player") {
                continue;
            }
            if world.is_step() {
                self.intents.all_mut(world)[seat] = self.decide(world, seat)?;
            }
            let Intent { controls, triggers, .. } = self.intents.all(world)[seat];
            let push = ((controls.throttle.max(game.handling.read(world, ship).least_throttle)
                - game.controls.read(world, ship).throttle)
                / THROTTLE_STEP)
                .clamp(-1.0, 1.0);
            let held = [
                ("pitch", controls.pitch),
                ("yaw", controls.yaw),
                ("roll", controls.roll),
                ("throttle_up", push.max(0.0)),
                ("throttle_down", (-push).max(0.0)),
                ("afterburner", f32::from(controls.burn == Burn::AFTERBURNER)),
                ("fire_guns", f32::from(triggers.has(Triggers::GUNS))),
            ];
            held.into_iter().for_each(|(name, value)| self.set(world, seat, name, value, 0));
            for (name, trigger) in [("launch_missile", Triggers::MISSILE), ("countermeasure", Triggers::COUNTERMEASURE)]
            {
                let is_pressed = triggers.has(trigger) && world.is_step();
                self.set(world, seat, name, f32::from(is_pressed), is_pressed.into());
            }
        }
        Ok(())
    }
}
