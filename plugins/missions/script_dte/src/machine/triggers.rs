//! Matches events to the triggers of a ship, and of its flight group and squads.

use super::{Call, Environment, Machine, thread::Thread};
use crate::{
    file::{Dte, EVENT_VALUES, Trigger},
    reference::{Member, NULL, Reference, Target},
};
use std::collections::{BTreeMap, BTreeSet};

/// The conditions that Sortie raises.
pub mod condition {
    pub const SHOT_AT: u8 = 0x00;
    pub const DESTROYED: u8 = 0x01;
    pub const LAUNCHED: u8 = 0x02;
    pub const CAMERA_REACHED: u8 = 0x03;
    pub const SHIP_REACHED: u8 = 0x04;
    pub const CLOSE: u8 = 0x05;
    pub const NEAR: u8 = 0x06;
    pub const SCOOPED: u8 = 0x07;
    pub const READY_TO_JUMP: u8 = 0x08;
    pub const JUMPED_IN: u8 = 0x09;
    pub const CAME_THROUGH_GATE: u8 = 0x0A;
    pub const READY_TO_WARP: u8 = 0x0B;
    pub const THROUGH_HOOP: u8 = 0x0C;
    pub const WANTS_BACKUP: u8 = 0x0D;
    pub const GRABBED: u8 = 0x0E;
    pub const DROPPED: u8 = 0x0F;
    pub const CLOAKED: u8 = 0x10;
    pub const DECLOAKED: u8 = 0x11;
    pub const WENT_INSIDE: u8 = 0x1C;
    pub const CAME_OUTSIDE: u8 = 0x1D;
    pub const DOCKED: u8 = 0x1E;
    pub const UNDOCKED: u8 = 0x1F;

    pub fn is_raised(number: u8) -> bool {
        matches!(number, SHOT_AT..=DECLOAKED | WENT_INSIDE..=UNDOCKED)
    }
}
use condition::*;

/// The conditions whose events reach a ship's flight group and squads too.
const SHARED_CONDITIONS: [u8; 8] =
    [SHOT_AT, DESTROYED, LAUNCHED, SCOOPED, JUMPED_IN, CAME_THROUGH_GATE, GRABBED, DROPPED];

// How a trigger repeats. With any other number it never stops.
const ONCE: u8 = 0;
const ALWAYS: u8 = 1;
const COUNTED: u8 = 2;

/// An operand with all of these bits accepts any value.
const UNCHECKED: u32 = 0xFFFF;
/// An operand with this bit accepts any player's ship.
const ANY_PLAYER: u32 = 0x2000;

/// Which of a hit's values is which.
mod hit {
    pub const ATTACKER: usize = 0;
    /// Two values, which Sortie makes the same.
    pub const DAMAGE: std::ops::Range<usize> = 1..3;
    pub const VICTIM: usize = 3;
    pub const WEAPON: usize = 4;
}

/// Which value of an event of nearness is the distance, and which operand of its trigger is the most that it may be.
const DISTANCE_IN_RADII: usize = 1;

/// Something that has happened, which triggers may be waiting for.
#[derive(Clone, Copy)]
pub struct TriggerEvent {
    /// The ship, point or component that it happened to.
    pub target: Target,
    pub condition: u8,
    pub values: [u32; EVENT_VALUES],
}

impl TriggerEvent {
    /// One whose first values are ships, or null, and whose others are 0.
    pub fn new(target: Target, condition: u8, ships: &[Option<usize>]) -> Self {
        let mut values = [0; EVENT_VALUES];
        for (value, ship) in values.iter_mut().zip(ships) {
            *value = ship.map_or(NULL, |ship| Reference::Ship(ship).value());
        }
        Self { target, condition, values }
    }

    /// A hit, after which its target has lost `damage` hundredths of its armour.
    pub fn hit(target: Target, attacker: usize, damage: u32) -> Self {
        let mut values = [NULL; EVENT_VALUES];
        values[hit::ATTACKER] = Reference::Ship(attacker).value();
        values[hit::DAMAGE].fill(damage);
        values[hit::VICTIM] = Reference::Ship(target.ship).value();
        Self { target, condition: SHOT_AT, values }
    }

    /// Another ship is within so many of a ship's radii.
    pub fn nearness(ship: usize, condition: u8, other: usize, radii: u32) -> Self {
        let mut event = Self::new(Target::whole(ship), condition, &[Some(other)]);
        event.values[DISTANCE_IN_RADII] = radii;
        event
    }

    /// Which of its values a trigger can ask for.
    fn checked_values(&self) -> &'static [usize] {
        match self.condition {
            SHOT_AT => &[hit::ATTACKER, hit::VICTIM, hit::WEAPON],
            DESTROYED => &[0, 1],
            CAMERA_REACHED | READY_TO_JUMP | READY_TO_WARP | WANTS_BACKUP | THROUGH_HOOP => &[],
            CLOAKED | DECLOAKED | WENT_INSIDE | CAME_OUTSIDE | DOCKED | UNDOCKED => &[],
            _ => &[0],
        }
    }
}

/// An armed trigger of a ship or point that waits for another ship to come near.
pub struct Watch {
    pub ship: usize,
    pub condition: u8,
    /// How near, if the trigger says.
    pub radii: Option<u32>,
}

pub struct TriggerState {
    pub is_armed: bool,
    /// It only matters to a counted trigger.
    pub firings_left: u8,
}

/// What the machine knows of the file's triggers.
pub struct Triggers {
    /// The indices of each subject's triggers.
    by_subject: BTreeMap<Reference, Vec<usize>>,
    /// The squads that have triggers, in order.
    squads: Vec<Reference>,
    /// By the trigger's index.
    pub states: Vec<TriggerState>,
    /// All that has been destroyed.
    pub lost: BTreeSet<Target>,
    /// The values of each subject's last hit and last loss, by subject and condition.
    pub last_values: BTreeMap<(Reference, u8), [u32; EVENT_VALUES]>,
}

impl Triggers {
    /// None is armed yet.
    pub fn new(dte: &Dte) -> Self {
        let mut by_subject: BTreeMap<Reference, Vec<usize>> = BTreeMap::new();
        let mut states = Vec::new();
        for (index, trigger) in dte.triggers.iter().enumerate() {
            if let Some(subject) = trigger.subject {
                by_subject.entry(subject).or_default().push(index);
            }
            states.push(TriggerState { is_armed: false, firings_left: trigger.first_count });
        }
        let squads = by_subject.keys().copied().filter(|subject| matches!(subject, Reference::Squad(_))).collect();
        Self { by_subject, squads, states, lost: BTreeSet::new(), last_values: BTreeMap::new() }
    }

    pub fn arm_all(&mut self) {
        for state in &mut self.states {
            state.is_armed = true;
        }
    }

    /// Arms or disarms a subject's triggers of one condition, or `only` one of those, which count from 0.
    /// The call's arguments are the subject, the condition, and whether to arm.
    pub fn set_armed(&mut self, dte: &Dte, call: &Call, only: Option<usize>) {
        let Some(indices) = call.reference(0).and_then(|subject| self.by_subject.get(&subject)) else { return };
        let has_condition = |&&index: &&usize| u32::from(dte.triggers[index].condition) == call.number(1);
        for (count, &index) in indices.iter().filter(has_condition).enumerate() {
            let trigger = &dte.triggers[index];
            if trigger.component != call.arguments[0].component || only.is_some_and(|only| only != count) {
                continue;
            }
            let state = &mut self.states[index];
            state.is_armed = call.is_on(2);
            if state.is_armed && only.is_none() {
                state.firings_left = trigger.rearmed_count;
            }
        }
    }
}

impl Machine {
    /// A value of the last hit on, or loss of, the object with an id.
    pub(super) fn last_event_value(&self, object: u8, condition: u8, value: u8) -> Option<u32> {
        let subject = (*self.dte.objects.get(usize::from(object))?)?;
        let values = self.triggers.last_values.get(&(subject, condition))?;
        values.get(usize::from(value)).copied()
    }

    pub fn watches(&self) -> Vec<Watch> {
        let mut watches = Vec::new();
        for (trigger, state) in self.dte.triggers.iter().zip(&self.triggers.states) {
            let Some(Reference::Ship(ship)) = trigger.subject else { continue };
            if state.is_armed && [SHIP_REACHED, CLOSE, NEAR].contains(&trigger.condition) {
                let operand = trigger.operands[DISTANCE_IN_RADII];
                let radii = if operand & UNCHECKED == UNCHECKED { None } else { Some(operand) };
                watches.push(Watch { ship, condition: trigger.condition, radii });
            }
        }
        watches
    }

    /// Offers an event to the triggers of its ship, then to those of the ship's flight group, and then of its squads.
    pub fn raise(&mut self, event: &TriggerEvent, environment: &mut dyn Environment) {
        if event.condition == DESTROYED {
            let is_news = self.triggers.lost.insert(event.target);
            if !is_news {
                return;
            }
        }
        self.offer(Reference::Ship(event.target.ship), event, true, environment);
        if !SHARED_CONDITIONS.contains(&event.condition) {
            return;
        }
        let mut holders = self.triggers.squads.clone();
        if let Some(group) = self.dte.ships[event.target.ship].group.map(Reference::Group)
            && self.triggers.by_subject.contains_key(&group)
        {
            holders.insert(0, group);
        }
        for holder in holders {
            let members = self.dte.targets_in(Member::whole(holder));
            if !self.spend(members.len(), environment) {
                return;
            }
            if matches!(holder, Reference::Squad(_)) && !members.contains(&event.target) {
                continue;
            }
            let mut shared = *event;
            shared.target.component = None;
            if event.condition == SHOT_AT {
                let total: u32 = members.iter().map(|&member| environment.damage(member)).sum();
                shared.values[hit::DAMAGE].fill(total / members.len().max(1) as u32);
            }
            let is_complete =
                event.condition != DESTROYED || members.iter().all(|member| self.triggers.lost.contains(member));
            self.offer(holder, &shared, is_complete, environment);
        }
    }

    /// Fires a subject's triggers that an event suits. The loss of a group or squad is not complete until its last
    /// member's, and until then only the triggers that always fire do.
    fn offer(
        &mut self,
        subject: Reference,
        event: &TriggerEvent,
        is_complete: bool,
        environment: &mut dyn Environment,
    ) {
        if [SHOT_AT, DESTROYED].contains(&event.condition) {
            self.triggers.last_values.insert((subject, event.condition), event.values);
        }
        let dte = self.dte.clone();
        for index in self.triggers.by_subject.get(&subject).cloned().unwrap_or_default() {
            if !self.spend(1, environment) {
                continue;
            }
            let trigger = &dte.triggers[index];
            let is_ready = self.triggers.states[index].is_armed && trigger.block.is_some();
            if is_ready && (is_complete || trigger.repeat == ALWAYS) && self.suits(event, trigger) {
                self.fire(index, trigger, event, environment);
            }
        }
    }

    fn suits(&self, event: &TriggerEvent, trigger: &Trigger) -> bool {
        let accepts = |&index: &usize| {
            let operand = trigger.operands[index];
            let value = event.values[index];
            if operand & UNCHECKED == UNCHECKED {
                true
            } else if index == hit::WEAPON {
                operand == value
            } else if operand & ANY_PLAYER != 0 {
                self.is_player(value)
            } else {
                Reference::from_field(operand).is_some_and(|reference| reference.value() == value)
            }
        };
        trigger.condition == event.condition
            && trigger.component == event.target.component
            && event.checked_values().iter().all(accepts)
    }

    /// Starts a trigger's thread, or lets it go on if it has one already.
    fn fire(&mut self, index: usize, trigger: &Trigger, event: &TriggerEvent, environment: &mut dyn Environment) {
        if let Some(thread) = self.threads.iter_mut().flatten().find(|thread| thread.trigger == Some(index)) {
            thread.is_held = false;
        } else {
            let thread = Thread { locals: event.values, trigger: Some(index), ..Thread::default() };
            if let Some(place) = self.spawn(trigger.block, thread, environment)
                && !trigger.is_deferred
            {
                self.resume(place, environment);
            }
        }
        let state = &mut self.triggers.states[index];
        state.firings_left = state.firings_left.saturating_sub(1);
        if trigger.repeat == ONCE || (trigger.repeat == COUNTED && state.firings_left == 0) {
            state.is_armed = false;
        }
    }
}
