//! Declares an order that flies each ship by itself, from one function.

use crate::{events::Arrived, export::Provide, helm::Helm, prelude::*};
pub use sortie_abi::game::order::Memory;

/// One ship under an order, on one tick.
#[allow(missing_docs)]
pub struct Flying<'a> {
    pub world: &'a mut World,
    pub combat: &'a Combat,
    pub ship: Object,
    pub task: Task,
    pub memory: Memory,
}

/// What comes of one update.
pub enum Then {
    /// The ship is steered like this.
    Steer(Controls),
    /// Its controls stay as they are.
    Hold,
    /// The order is over.
    Done,
    /// The order is over, and the event `arrived` is raised.
    Arrived,
    /// The order is over, and this one takes its place.
    Become(Task),
}

impl Flying<'_> {
    /// The ship as its pilot feels it.
    pub fn helm(&self) -> Helm {
        Helm::new(self.combat, self.world, self.ship)
    }

    /// The ship, to change.
    pub fn ship(&mut self) -> crate::game::ShipMut<'_> {
        self.combat.ship(self.world, self.ship)
    }

    /// Whether a player flies the ship.
    pub fn is_player(&self) -> bool {
        self.combat.seat_of(self.world, self.ship).is_some()
    }

    /// Locks its player's camera in a view, or gives it back.
    pub fn cut_to(&mut self, view: Option<&'static str>) {
        if let Some(index) = self.combat.seat_of(self.world, self.ship) {
            let mut seat = self.combat.seat(self.world, index);
            match view {
                Some(view) => seat.lock_view(view),
                None => seat.end_cutaway(),
            };
        }
    }

    /// Ticks since the stage began.
    pub fn age(&self) -> u32 {
        self.world.tick() - self.memory.since
    }

    /// Goes on to a stage.
    pub fn enter(&mut self, stage: u32) {
        self.memory.stage = stage;
        self.memory.since = self.world.tick();
    }

    /// Flies toward a point, round whatever is in the way, and slowly enough not to circle it.
    pub fn toward(&self, point: Vector, throttle: f64) -> Controls {
        let helm = self.helm();
        let aim = helm.clear_way(self.combat, self.world, point, Object::NONE);
        helm.fly(aim, throttle.min(helm.throttle_to_reach(aim)))
    }

    /// Whether the ship is within a distance of a point, or as near as a capital ship there lets it get.
    pub fn has_reached(&self, point: Vector, within: f64) -> bool {
        let helm = self.helm();
        let mut nearest = point;
        for capital in self.combat.lookouts.read(self.world, self.ship).capitals {
            if self.world.is_alive(capital) {
                let frame = self.world.place(capital);
                let seen = crate::math::seen_from(&frame, nearest);
                nearest = crate::math::locate(&frame, helm.widened_box(self.world, capital).pushed_out(seen, 1.0));
            }
        }
        let allowance = if helm.is_capital { helm.radius / 2.0 } else { 0.0 };
        (nearest - helm.position()).norm() <= within + allowance
    }

    /// Takes the ship out of its pilot's hands and out of collisions, or gives it back.
    pub fn carry(&mut self, carried: bool) {
        let motion = if carried { Name::NONE } else { motion::NORMAL };
        self.ship().set_motion(motion).set_rates([0.0; 3]).set_flag(ShipFlags::INTANGIBLE, carried);
    }

    /// On a step, sends a ship that is being carried to where it is to be on the next.
    pub fn send_to(&mut self, next: &Place) {
        if !self.world.is_step() {
            return;
        }
        let velocity = next.translation.vector - self.world.position(self.ship);
        if let Some(body) = self.world.body_mut(self.ship) {
            body.velocity = velocity.abi();
            body.next = next.abi();
        }
    }

    /// Raises an event by its name, with the ship as its one field. A declared event goes to `world.emit`.
    pub fn emit(&mut self, event: &'static str) {
        self.world.emit(Event::new(event).with("ship", self.ship));
    }
}

type Update = Box<dyn Fn(&mut Flying<'_>) -> Result<Then>>;
type Ending = Box<dyn Fn(&mut Flying<'_>)>;

/// An order, to list under a plugin's `provides`.
///
/// ```
/// use sortie_sdk::{order::{SimpleOrder, Then}, prelude::*};
///
/// let go_home = SimpleOrder::new("go_home", |flying| {
///     let origin = Vector::zeros();
///     Ok(if flying.has_reached(origin, 2000.0) { Then::Arrived } else { Then::Steer(flying.toward(origin, 1.0)) })
/// });
/// ```
pub struct SimpleOrder {
    name: &'static str,
    traits: Traits,
    on_each_tick: bool,
    update: Update,
    end: Ending,
}

impl SimpleOrder {
    /// An order of priority 0 that is updated on each step, and that fighters break off from to retaliate.
    pub fn new(name: &'static str, update: impl Fn(&mut Flying<'_>) -> Result<Then> + 'static) -> Self {
        let traits = Traits { retaliates: 1, ..Traits::default() };
        Self { name, traits, on_each_tick: false, update: Box::new(update), end: Box::new(|_| ()) }
    }

    /// Nothing provokes a ship that has it.
    pub fn single_minded(self) -> Self {
        Self { traits: Traits { retaliates: 0, ..self.traits }, ..self }
    }

    /// A player's ship takes it too, and its player has no control until it ends.
    pub fn for_players(self) -> Self {
        Self { traits: Traits { for_players: 1, ..self.traits }, ..self }
    }

    /// `end` undoes whatever it has done to the ship, however it ends.
    pub fn ending(self, end: impl Fn(&mut Flying<'_>) + 'static) -> Self {
        Self { end: Box::new(end), ..self }
    }

    /// It is a set piece, such as a jump: it has priority 1, the player's ship takes it, and it is
    /// updated on each tick.
    pub fn set_piece(self) -> Self {
        Self {
            traits: Traits { priority: 1, for_players: 1, retaliates: 0, ..self.traits },
            on_each_tick: true,
            ..self
        }
    }

    /// Declares what other plugins may need to know of it, such as that a player may skip it.
    pub fn properties(self, properties: OrderProperties) -> Self {
        Self { traits: self.traits.with_properties(properties), ..self }
    }
}

impl Provide for SimpleOrder {
    fn provide(self, host: &Host) -> Result {
        let provided = Provided {
            order: self,
            combat: Combat::new(host)?,
            memories: host.column("order_memory")?,
            burns: host.column("order_burn")?,
        };
        host.provide(provided.order.name, OrderRef::of(provided))
    }
}

struct Provided {
    order: SimpleOrder,
    combat: Combat,
    memories: Column<Memory>,
    /// What each ship asked for on the last step, which it must keep asking for.
    burns: Column<Burn>,
}

impl Provided {
    fn flying<'a>(&'a self, world: &'a mut World, ship: Object) -> Flying<'a> {
        let task = self.combat.tasks.read(world, ship);
        let memory = self.memories.read(world, ship);
        Flying { world, combat: &self.combat, ship, task, memory }
    }

    fn update_one(&self, world: &mut World, ship: Object) -> Result {
        let game = &self.combat;
        let mut flying = self.flying(world, ship);
        let then = (self.order.update)(&mut flying)?;
        let Flying { memory, task, .. } = flying;
        // Its update may have put another order on top.
        if game.tasks.read(world, ship) != task {
            return Ok(());
        }
        self.memories.change(world, ship, |row| *row = memory);
        match then {
            Then::Steer(controls) => {
                game.ship(world, ship).steer(controls);
                self.burns.change(world, ship, |burn| *burn = controls.burn);
            }
            Then::Hold => {}
            Then::Done => game.orders(world)?.pop(world, ship)?,
            Then::Arrived => {
                world.emit(Arrived { ship, at: Some(task.target) });
                game.orders(world)?.pop(world, ship)?;
            }
            Then::Become(next) => {
                game.orders(world)?.pop(world, ship)?;
                game.orders(world)?.push(world, ship, &next)?;
            }
        }
        Ok(())
    }
}

impl Order for Provided {
    fn traits(&self) -> Result<Traits> {
        Ok(self.order.traits)
    }

    fn begin(&self, world: &mut World, ship: Object) -> Result {
        let fresh = Memory { since: world.tick(), ..Memory::default() };
        self.memories.change(world, ship, |memory| *memory = fresh);
        self.burns.change(world, ship, |burn| *burn = Burn::NONE);
        Ok(())
    }

    fn update(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        let name = Name::new(self.order.name);
        for &ship in ships {
            if self.combat.tasks.get(world, ship).is_none_or(|task| task.order != name) {
                continue;
            }
            if self.order.on_each_tick || world.is_step() {
                self.update_one(world, ship)?;
            } else {
                let burn = self.burns.read(world, ship);
                self.combat.controls.change(world, ship, |controls| controls.burn = burn);
            }
        }
        Ok(())
    }

    fn end(&self, world: &mut World, ship: Object) -> Result {
        let mut flying = self.flying(world, ship);
        let Controls { throttle, .. } = flying.combat.controls.read(flying.world, ship);
        flying.ship().zero_controls().set_throttle(throttle);
        (self.order.end)(&mut flying);
        Ok(())
    }
}
