//! Turns the game's events into those that a DTE's triggers wait for.

use crate::{
    executor::{Executor, Strike},
    machine::{Environment, TriggerEvent, condition},
    reference::Target,
    rules::kind,
};
use sortie_sdk::{
    class,
    events::{
        Arrived, Backup, ComponentLost, Destroyed, DeviceSwitched, Docked, Ejected, Emerged, Hit, JumpedIn, Launched,
        Scooped,
    },
    prelude::*,
};

/// In one tick. Those past it are dropped, where the original stops.
const MOST_EVENTS: usize = 1000;

// What this plugin reads of the events that others declare.
sortie_sdk::events! {
    /// A ship on a curve has passed one of its points.
    struct PassedPoint = "passed_point" in Simulation {
        /// The ship.
        ship: Object,
        /// Which point, from 1.
        point: u32,
    }

    /// A siege cannon's shot is over.
    struct CannonFired = "cannon_fired" in Simulation {
        /// The ship that has the cannon.
        ship: Object,
        /// The ship that it was aimed at.
        target: Object,
    }

    /// A ship has backed out of a port.
    struct Undocked = "undocked" in Simulation {
        /// The ship.
        ship: Object,
        /// The ship that it was docked with.
        from: Object,
    }

    /// A lifter has a pod in its claws.
    struct PodLifted = "pod_lifted" in Simulation {
        /// The lifter.
        ship: Object,
        /// The pod.
        pod: Object,
    }

    /// A pod has been let go.
    struct PodDropped = "pod_dropped" in Simulation {
        /// The lifter.
        ship: Object,
        /// The pod.
        pod: Object,
        /// Why.
        cause: String,
    }

    /// A lifter has fitted its pod to another ship.
    struct PodFitted = "pod_fitted" in Simulation {
        /// The lifter.
        ship: Object,
        /// The pod.
        pod: Object,
        /// The ship that now has it.
        on: Object,
        /// The place's number, which is a component's.
        place: u32,
    }
}

impl Executor<'_> {
    /// Queues whatever an event means to the triggers, for the next tick.
    pub fn translate(&mut self, event: &Event) -> Result {
        self.count_losses(event);
        self.translate_work(event);
        let results = [self.translate_fight(event), self.translate_travel(event)];
        self.state.events.truncate(MOST_EVENTS);
        results.into_iter().collect()
    }

    fn translate_fight(&mut self, event: &Event) -> Result {
        if let Some(hit) = Hit::from_event(event) {
            self.note_torpedo_hit(&hit)?;
            self.queue_hit(&hit);
        } else if let Some(Destroyed { ship, by }) = Destroyed::from_event(event) {
            if self.game.ships.read(self.world, ship).class == class::TORPEDO && by == Object::NONE {
                self.state.strike = Strike { torpedo: ship, victim: Object::NONE };
            }
            self.queue_loss(ship, None, by);
            for component in self.lost_with_hull(ship) {
                self.queue_loss(ship, Some(component), by);
            }
        } else if let Some(Ejected { ship, pod }) = Ejected::from_event(event) {
            self.queue_loss(ship, None, self.game.hulls.read(self.world, ship).attacker);
            if let Some(record) = self.record_of(ship) {
                self.enter_pod(record, pod)?;
            }
        } else if let Some(ComponentLost { ship, by, part, .. }) = ComponentLost::from_event(event) {
            if let Some(component) = self.component_at(ship, part as usize) {
                self.queue_loss(ship, Some(component), by);
            }
        } else if let Some(CannonFired { ship, target }) = CannonFired::from_event(event) {
            self.finish_off(target, ship)?;
        } else if let Some(Backup { .. }) = Backup::from_event(event) {
            // Whichever player asks, it is the first ship's triggers that answer.
            self.state.events.push(TriggerEvent::new(Target::whole(0), condition::WANTS_BACKUP, &[]));
        } else if let Some(DeviceSwitched { ship, name, on }) = DeviceSwitched::from_event(event)
            && &*name == "cloak"
        {
            self.queue_about(ship, if on { condition::CLOAKED } else { condition::DECLOAKED }, ship);
        }
        Ok(())
    }

    fn translate_travel(&mut self, event: &Event) -> Result {
        if let Some(Launched { ship }) = Launched::from_event(event) {
            self.queue_about(ship, condition::LAUNCHED, ship);
        } else if let Some(JumpedIn { ship }) = JumpedIn::from_event(event) {
            // A warp says so as its order ends, and a jump as it begins.
            if self.game.tasks.read(self.world, ship).order == Name::new("jump_in") {
                self.state.cast.change(&[ship], |actor| actor.is_jumping_in = true);
            } else {
                self.queue_jumped_in(ship);
            }
            self.note_new_space(ship)?;
        } else if let Some(Emerged { ship, gate: Some(gate) }) = Emerged::from_event(event) {
            self.queue_about(ship, condition::CAME_THROUGH_GATE, gate);
            self.note_new_space(ship)?;
        } else if let Some(Arrived { ship, at }) = Arrived::from_event(event)
            && let Some(actor) = self.state.cast.actors.get_mut(&ship)
        {
            let record = actor.record;
            if std::mem::take(&mut actor.is_jumping_in) {
                self.queue_jumped_in(ship);
            } else if at.unwrap_or_default() == Object::NONE && std::mem::take(&mut actor.is_leaving) {
                self.put_away(ship, record)?;
            } else {
                self.finish_journey(ship);
            }
        } else if let Some(PassedPoint { ship, point: 1 }) = PassedPoint::from_event(event) {
            self.begin_journey(ship);
        }
        Ok(())
    }

    fn translate_work(&mut self, event: &Event) {
        if let Some(Scooped { ship, pod }) = Scooped::from_event(event) {
            self.queue_about(ship, condition::SCOOPED, pod);
        } else if let Some(Docked { ship, with }) = Docked::from_event(event) {
            // A supply ship's guest has only docked, for a script, once it has been rearmed.
            if self.kind_of(with) != Some(kind::NANNY) {
                self.queue_about(ship, condition::DOCKED, ship);
            }
        } else if let Some(Undocked { ship, from }) = Undocked::from_event(event) {
            if self.kind_of(ship) == Some(kind::LIMPET_CAR) {
                self.queue_about(ship, condition::UNDOCKED, ship);
            } else if self.kind_of(from) == Some(kind::NANNY) {
                self.queue_about(ship, condition::DOCKED, ship);
            }
        } else if let Some(PodLifted { ship, pod }) = PodLifted::from_event(event) {
            self.queue_about(ship, condition::GRABBED, pod);
        } else if let Some(PodDropped { ship, pod, cause }) = PodDropped::from_event(event) {
            if cause == "ordered" {
                self.queue_about(ship, condition::DROPPED, pod);
            }
        } else if let Some(PodFitted { ship, pod, on, place }) = PodFitted::from_event(event) {
            self.queue_about(ship, condition::DROPPED, pod);
            if let Some(carrier) = self.record_of(on) {
                self.hide_component(Target { ship: carrier, component: u8::try_from(place).ok() }, false);
            }
        }
    }

    /// A player's arrival anywhere brings the changes that were waiting for it.
    fn note_new_space(&mut self, ship: Object) -> Result {
        if self.game.seat_of(self.world, ship).is_some() { self.change_space() } else { Ok(()) }
    }

    /// Once the first player is lost, the first who is left raises it for the first ship too.
    fn queue_jumped_in(&mut self, ship: Object) {
        let can_fly = |&(_, ship): &(usize, Object)| {
            self.game.is_intact(self.world, ship) && !self.game.is(self.world, ship, ShipFlags::EJECTED)
        };
        let is_leader = self.game.players(self.world).find(can_fly).is_some_and(|(_, leader)| leader == ship);
        if is_leader && self.record_of(ship) != Some(0) {
            self.state.events.push(TriggerEvent::new(Target::whole(0), condition::JUMPED_IN, &[Some(0)]));
        }
        self.queue_about(ship, condition::JUMPED_IN, ship);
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
        let Some(attacker) = self.record_of(self.blamed(hit.ship, hit.by)) else { return };
        let mut targets = vec![Target::whole(ship)];
        if &*hit.cause != "collision"
            && let Some(component) = self.component_struck(hit.ship, hit.part)
        {
            targets.push(Target { ship, component: Some(component) });
        }
        for target in targets {
            let event = TriggerEvent::hit(target, attacker, self.damage(target));
            self.state.events.push(event);
        }
    }

    fn queue_loss(&mut self, ship: Object, component: Option<u8>, by: Object) {
        let by = self.blamed(ship, by);
        if let Some(ship) = self.record_of(ship) {
            let values = [self.record_of(by), Some(ship)];
            self.state.events.push(TriggerEvent::new(Target { ship, component }, condition::DESTROYED, &values));
        }
    }
}
