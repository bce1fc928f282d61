//! Turns the game's events into those that a DTE's triggers wait for.

use crate::{
    executor::Executor,
    machine::{Environment, TriggerEvent, condition},
    proximity,
    reference::Target,
};
use sortie_sdk::{
    events::{
        Arrived, Backup, ComponentLost, Destroyed, DeviceSwitched, Docked, Ejected, Hit, JumpedIn, Launched, Scooped,
    },
    parts::lineage,
    prelude::*,
};

/// In one tick. Those past it are dropped, where the original stops.
const MOST_EVENTS: usize = 1000;

impl Executor<'_> {
    /// Queues whatever an event means to the triggers, for the next tick.
    pub fn translate(&mut self, event: &Event) {
        if let Some(hit) = Hit::from_event(event) {
            self.queue_hit(&hit);
        } else if let Some(Destroyed { ship, by }) = Destroyed::from_event(event) {
            self.queue_loss(ship, None, by);
        } else if let Some(Ejected { ship, .. }) = Ejected::from_event(event) {
            self.queue_loss(ship, None, Object::NONE);
        } else if let Some(ComponentLost { ship, by, part, .. }) = ComponentLost::from_event(event) {
            if let Some(component) = self.component_of(ship, part) {
                self.queue_loss(ship, Some(component), by);
            }
        } else if let Some(Launched { ship }) = Launched::from_event(event) {
            self.queue_about(ship, condition::LAUNCHED, ship);
        } else if let Some(JumpedIn { ship }) = JumpedIn::from_event(event) {
            self.state.jumping_in.insert(ship);
        } else if let Some(arrived) = Arrived::from_event(event) {
            self.queue_arrival(&arrived);
        } else if let Some(Scooped { ship, pod }) = Scooped::from_event(event) {
            self.queue_about(ship, condition::SCOOPED, pod);
        } else if let Some(Docked { ship, .. }) = Docked::from_event(event) {
            self.queue_about(ship, condition::DOCKED, ship);
        } else if let Some(Backup { ship }) = Backup::from_event(event) {
            self.queue_about(ship, condition::WANTS_BACKUP, ship);
        } else if let Some(DeviceSwitched { ship, name, on }) = DeviceSwitched::from_event(event)
            && &*name == "cloak"
        {
            self.queue_about(ship, if on { condition::CLOAKED } else { condition::DECLOAKED }, ship);
        }
        self.state.events.truncate(MOST_EVENTS);
    }

    fn record_of(&self, object: Object) -> Option<usize> {
        self.roster.record_of(self.world, object)
    }

    /// The number of the component that a part is, or hangs from.
    fn component_of(&self, ship: Object, part: u32) -> Option<u8> {
        let components = self.game.components_of(self.world, ship);
        for above in lineage(self.world.model(ship)?, part as usize) {
            if let Some(index) = components.iter().position(|component| component.part as usize == above) {
                return Some(index as u8);
            }
        }
        None
    }

    /// Queues an event of a ship, whose one value is a ship too.
    fn queue_about(&mut self, ship: Object, condition: u8, value: Object) {
        if let Some(record) = self.record_of(ship) {
            let event = TriggerEvent::new(Target::whole(record), condition, &[self.record_of(value)]);
            self.state.events.push(event);
        }
    }

    /// A hit on a component is one on its ship too.
    fn queue_hit(&mut self, hit: &Hit) {
        let Some(ship) = self.record_of(hit.ship) else { return };
        let Some(attacker) = self.record_of(hit.by) else { return };
        let mut targets = vec![Target::whole(ship)];
        if let Some(component) = self.component_of(hit.ship, hit.part) {
            targets.push(Target { ship, component: Some(component) });
        }
        for target in targets {
            let event = TriggerEvent::hit(target, attacker, self.damage(target));
            self.state.events.push(event);
        }
    }

    fn queue_loss(&mut self, ship: Object, component: Option<u8>, by: Object) {
        if let Some(ship) = self.record_of(ship) {
            let values = [self.record_of(by), Some(ship)];
            self.state.events.push(TriggerEvent::new(Target { ship, component }, condition::DESTROYED, &values));
        }
    }

    /// A ship arrives at the end of a jump, or at a point that it was flying to.
    fn queue_arrival(&mut self, arrived: &Arrived) {
        let was_jumping_in = self.state.jumping_in.remove(&arrived.ship);
        let Some(ship) = self.record_of(arrived.ship) else { return };
        if was_jumping_in {
            let used_gate = self.state.using_gate.remove(&ship);
            let condition = if used_gate { condition::CAME_THROUGH_GATE } else { condition::JUMPED_IN };
            self.queue_about(arrived.ship, condition, arrived.ship);
            return;
        }
        let Some(point) = arrived.at.and_then(|at| self.record_of(at)) else { return };
        let is_on_curve = !self.roster.is_ship(point) && !proximity::is_reached_by_nearness(self.roster, point);
        if is_on_curve {
            self.state.events.push(TriggerEvent::new(Target::whole(point), condition::SHIP_REACHED, &[Some(ship)]));
        }
    }
}
