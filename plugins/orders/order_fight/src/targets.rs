//! Whom a ship fights, and when it stops.

use crate::{crew::Crews, crowds::Crowds, parts};
use sortie_sdk::{abi::space::TICKS_PER_STEP, class, prelude::*};
use std::rc::Rc;

/// A pilot who has been left to pick targets thinks again this often.
const RECONSIDER_INTERVAL: Ticks = Ticks(200);
/// A pilot with nobody to fight looks this often.
const SEARCH_INTERVAL: Ticks = Ticks(40);
/// A pilot picks among this many of the nearest.
const CANDIDATES: u32 = 3;
/// Chance picks among those that are within this many times the distance of the nearest.
const NEARLY_AS_NEAR: f64 = 1.5;
/// A target is given up for one that is this many times nearer.
const MUCH_NEARER: f64 = 2.5;

/// Which of the two orders is picking.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It goes for any enemy.
    Fighter,
    /// It only goes for capital ships, and ends with its last torpedo.
    TorpedoRun,
}

/// What a ship does on one step.
pub enum TargetChoice {
    Fight(Object),
    /// It has no target for now.
    Nobody,
    /// Its work is done.
    OrderIsOver,
}

pub struct TargetPicker {
    game: Combat,
    crews: Rc<Crews>,
    role: Role,
}

impl TargetPicker {
    pub fn new(host: &Host, crews: Rc<Crews>, role: Role) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, crews, role })
    }

    /// The ship's target for this step. Once the order's own are gone, it ends if there is one to go back to.
    pub fn choose(&self, view: &View, crowds: &mut Crowds, ship: Object) -> Result<TargetChoice> {
        if self.role == Role::TorpedoRun && !self.has_torpedoes(view, ship) {
            return Ok(TargetChoice::OrderIsOver);
        }
        if let Some(player) = self.player_to_turn_on(view, ship) {
            return Ok(TargetChoice::Fight(player));
        }
        let task = self.game.tasks.read(view, ship);
        let is_aimed_at_group = task.group != Name::NONE;
        let is_aimed_at_ship = task.target != Object::NONE && !is_aimed_at_group;
        if is_aimed_at_ship && self.may_attack(view, ship, task.target) {
            return Ok(TargetChoice::Fight(task.target));
        }

        let is_group_gone = is_aimed_at_group && crowds.is_gone(&self.game, view, task.group)?;
        if (is_aimed_at_ship || is_group_gone) && self.game.orders(view)?.stack(view, ship)?.len() > 1 {
            return Ok(TargetChoice::OrderIsOver);
        }
        Ok(match self.pick(view, crowds, ship, task.group)? {
            Object::NONE => TargetChoice::Nobody,
            target => TargetChoice::Fight(target),
        })
    }

    /// Keeps the ship's target or picks another, from a group if there is one. It may find none.
    fn pick(&self, view: &View, crowds: &mut Crowds, ship: Object, group: Name) -> Result<Object> {
        let step = view.tick() / TICKS_PER_STEP;
        // Ships take their turns by slot, so that they do not all search on one step.
        let is_due = |interval: Ticks| (step + ship.slot).is_multiple_of(interval.0 / TICKS_PER_STEP);
        let current = self.game.aims.read(view, ship).target;
        let has_target = self.may_attack(view, ship, current);
        if has_target && !is_due(RECONSIDER_INTERVAL) {
            return Ok(current);
        }
        if current == Object::NONE && !is_due(SEARCH_INTERVAL) {
            return Ok(Object::NONE);
        }
        if group == Name::NONE
            && let Some(attacker) = self.attacker_to_turn_on(view, ship)
        {
            return Ok(attacker);
        }
        if group == Name::NONE
            && self.fights_fighters_first(view, ship)
            && let Some(favourite) =
                self.crews.wings.favourites(view, ship).find(|&other| self.may_attack(view, ship, other))
        {
            return Ok(favourite);
        }

        let candidates = self.candidates(view, crowds, ship, group)?;
        let Some(&nearest) = candidates.first() else {
            return Ok(if has_target { current } else { Object::NONE });
        };
        let distance = |other: Object| (view.position(other) - view.position(ship)).norm();
        let least = distance(nearest);
        let is_same_size = self.is_capital(view, current) == self.is_capital(view, nearest);
        if has_target && distance(current) <= MUCH_NEARER * least && is_same_size {
            return Ok(current);
        }
        let near_count = candidates.iter().take_while(|&&other| distance(other) <= NEARLY_AS_NEAR * least).count();
        // This looks at the ship's generator without drawing from it.
        let chance = step.wrapping_add(self.game.ships.read(view, ship).random >> 16) as usize;
        Ok(candidates[chance % near_count.max(1)])
    }

    /// Whether one of Sortie's own pilots has a small ship, and no torpedoes to deliver.
    fn fights_fighters_first(&self, view: &View, ship: Object) -> bool {
        self.crews.style(view, ship).is_some_and(|style| style.turns_on_players)
            && !self.is_capital(view, ship)
            && !self.game.is(view, ship, ShipFlags::HEEDLESS)
            && self.game.ships.read(view, ship).class != class::TORPEDO
            && !self.has_torpedoes(view, ship)
    }

    fn player_to_turn_on(&self, view: &View, ship: Object) -> Option<Object> {
        self.game.players(view).next()?;
        let player = self.crews.wings.player_to_turn_on(view, ship)?;
        (self.fights_fighters_first(view, ship) && self.may_attack(view, ship, player)).then_some(player)
    }

    /// The small enemy that has lately hit a small ship, unless that ship has torpedoes to deliver.
    fn attacker_to_turn_on(&self, view: &View, ship: Object) -> Option<Object> {
        let Hull { attacker, attacked_on, .. } = self.game.hulls.read(view, ship);
        let turns = view.tick() - attacked_on < RECONSIDER_INTERVAL.0
            && !self.has_torpedoes(view, ship)
            && !self.is_capital(view, ship)
            && !self.is_capital(view, attacker)
            && self.game.are_enemies(view, ship, attacker)
            && self.may_attack(view, ship, attacker);
        turns.then_some(attacker)
    }

    /// The ships that it would pick from, nearest first.
    fn candidates(&self, view: &View, crowds: &mut Crowds, ship: Object, group: Name) -> Result<Vec<Object>> {
        let mut found = self.preferred_targets(view, crowds, ship, group)?;
        if found.is_empty() && self.role == Role::Fighter {
            found = self.nearest_targets(view, ship)?;
        }
        found.truncate(CANDIDATES as usize);
        Ok(found)
    }

    /// The nearest members of the order's group, or else of the enemy's capital ships for a captain or a ship with torpedoes.
    fn preferred_targets(&self, view: &View, crowds: &mut Crowds, ship: Object, group: Name) -> Result<Vec<Object>> {
        let is_captain = self.is_capital(view, ship) && self.crews.style(view, ship).is_some();
        let crowd = if group != Name::NONE {
            crowds.group(&self.game, view, group)?
        } else if is_captain || self.has_torpedoes(view, ship) {
            crowds.enemy_capitals(&self.game, view, ship)
        } else {
            return Ok(Vec::new());
        };
        Ok(crowd.nearest(view, view.position(ship), CANDIDATES as usize, |other| self.may_attack(view, ship, other)))
    }

    /// The nearest enemies, and of those only the ones of the ship's own size if there are any.
    fn nearest_targets(&self, view: &View, ship: Object) -> Result<Vec<Object>> {
        let side = self.game.ships.read(view, ship).side;
        let mut found: Vec<Object> = self.game.nearest_enemies(view, view.position(ship), side, CANDIDATES)?.into();
        found.retain(|&other| self.may_attack(view, ship, other));

        let is_same_size = |&other: &Object| self.is_capital(view, other) == self.is_capital(view, ship);
        if found.iter().any(is_same_size) {
            found.retain(is_same_size);
        }
        Ok(found)
    }

    fn may_attack(&self, view: &View, ship: Object, target: Object) -> bool {
        let aim = self.game.aims.read(view, ship);
        let is_shunned = target == aim.shunned && view.tick() < aim.shunned_until;
        target != ship
            && self.game.is_valid_target(view, target)
            && !is_shunned
            && !self.crews.wings.is_left_to_players(view, ship, target)
    }

    fn has_torpedoes(&self, view: &View, ship: Object) -> bool {
        parts::has_torpedoes(&self.game, view, ship)
    }

    fn is_capital(&self, view: &View, ship: Object) -> bool {
        self.game.is(view, ship, ShipFlags::CAPITAL)
    }
}
