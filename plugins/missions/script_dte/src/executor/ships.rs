//! The commands that make ships, take them away, and change how they stand.

use super::{Executor, cast::Actor, values};
use crate::{
    machine::Status,
    reference::Target,
    rules::{self, kind},
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, events::Recalled, prelude::*};

/// The levels of invulnerability.
mod level {
    /// Only a player can destroy it.
    pub const PLAYERS_ONLY: u8 = 1;
    /// It can be hurt, but never destroyed.
    pub const FULL: u8 = 2;
    /// Its pilot gets out before it explodes.
    pub const EJECTS: u8 = 3;
    /// It cannot even be hurt.
    pub const UNTOUCHED: u8 = 4;
}

/// The share of its armour that is left to an invulnerable ship or component.
const LEAST_ARMOUR: f64 = 0.01;
/// A ship that has left the mission waits this far below where it went.
const WAITING_DEPTH: f64 = 9.9e6;
/// The part of a Ripper that stands for a pod. Here it carries the pod itself.
const RIPPERS_POD: &str = "cargo pod";
/// Sortie's orders that a fighter breaks off from when it is hurt, where it never does from the original's.
const UNPROVOKED_ORDERS: [Name; 6] = [
    Name::new("back"),
    Name::new("circle"),
    Name::new("formation"),
    Name::new("match_speed"),
    Name::new("patrol"),
    Name::new("scoop"),
];

impl Executor<'_> {
    /// Makes each of these ships that is not in the world.
    pub fn create(&mut self, targets: &[Target]) -> Result {
        let records = || targets.iter().map(|target| target.ship);
        self.state.space.note_made(self.roster, records());
        self.state.cast.tidy(self.world);
        for record in records() {
            self.state.cast.unmade_points.remove(&record);
        }
        let new: Vec<usize> = records().filter(|&record| self.roster.find(self.world, record).is_none()).collect();
        self.ask("create", values![self.roster.ship_names(new.iter().copied())])?;
        for record in new {
            let Some(ship) = self.roster.find(self.world, record) else { continue };
            self.state.cast.enter(record, ship);
            if self.roster.kind(record) == kind::RIPPER
                && let Some(part) = self.world.part(ship, RIPPERS_POD)
            {
                self.world.parts_mut(ship)[part].flags.set(PartFlags::HIDDEN, true);
            }
            self.bar_untargetable_components(ship);
            self.note_launch_begun(ship);
            self.give_voice(ship)?;
        }
        Ok(())
    }

    /// Takes ships out of the mission at once. The players stay.
    pub(super) fn retire(&mut self, targets: &[Target]) -> Result {
        self.state.space.note_gone(targets.iter().map(|target| target.ship));
        let points = targets.iter().map(|target| target.ship).filter(|&record| !self.roster.is_ship(record));
        self.state.cast.unmade_points.extend(points);
        let mut ships = self.objects_of(targets);
        ships.retain(|&ship| self.is_ship(ship) && self.game.seat_of(self.world, ship).is_none());
        self.ask("remove", values![self.names(&ships)])
    }

    /// A disabled ship's orders wait, so nothing waits for it.
    pub(super) fn transit_status(&self, ships: &[Object]) -> Status {
        let is_in_transit = |&ship: &Object| {
            self.game.order_has(self.world, ship, OrderProperties::IN_TRANSIT)
                && !self.game.is(self.world, ship, ShipFlags(ShipFlags::DISABLED.0 | ShipFlags::EXPLODING.0))
        };
        if ships.iter().any(is_in_transit) { Status::Waiting } else { Status::Done }
    }

    /// Leaves a ship out of the mission for now, or swaps a component for its wreckage.
    pub(super) fn disable(&mut self, target: Target, is_disabled: bool) -> Result {
        if target.component.is_some() {
            self.hide_component(target, is_disabled);
            return Ok(());
        }
        let Some(ship) = self.object(target.ship).filter(|&ship| self.is_ship(ship)) else { return Ok(()) };
        if is_disabled {
            self.stop_dead(ship);
        } else if !self.game.is(self.world, ship, ShipFlags::DISABLED) {
            // A jump or a launch may have hidden it, and that must stand.
            return Ok(());
        }
        self.ask("set_absent", values![self.name(ship), is_disabled])
    }

    /// A ship has jumped, warped or gone through a gate to nowhere. It waits, disabled, in case it is wanted again.
    pub fn put_away(&mut self, ship: Object, record: usize) -> Result {
        let here = self.world.place(ship);
        self.world.put(ship, &place(here.translation.vector + Vector::y() * WAITING_DEPTH, here.rotation));
        self.disable(Target::whole(record), true)
    }

    pub(super) fn stop_dead(&mut self, ship: Object) {
        let here = self.world.place(ship);
        self.world.put(ship, &here);
        self.game.ship(self.world, ship).set_velocity(Vector::zeros()).set_rates([0.0; 3]);
    }

    pub(super) fn set_lights(&mut self, ships: &[Object], are_on: bool) {
        for &ship in ships {
            self.marks.unlit.change(self.world, ship, |is_unlit| *is_unlit = u32::from(!are_on));
        }
    }

    /// The ships that are being launched from one cloak with it.
    pub(super) fn set_cloak(&mut self, ships: &[Object], is_on: bool) -> Result {
        let mut all = ships.to_vec();
        all.extend(self.game.launches.matching(self.world, |it| it.style != Name::NONE && ships.contains(&it.carrier)));
        self.ask("set_device", values![self.names(&all), "cloak", is_on])
    }

    pub(super) fn set_invulnerability(&mut self, targets: &[Target], level: u32) -> Result {
        let level = u8::try_from(level).unwrap_or(0);
        for target in targets {
            if self.roster.is_player(target.ship) && !rules::is_training(self.roster.number) {
                continue;
            }
            let Some(ship) = self.object(target.ship).filter(|&ship| self.is_ship(ship)) else { continue };
            self.state.cast.change(&[ship], |actor| match target.component {
                None => actor.level = level,
                Some(index) => {
                    if let Some(of_component) = actor.component_levels.get_mut(usize::from(index)) {
                        *of_component = level;
                    }
                }
            });
            self.protect(ship, target.component)?;
        }
        Ok(())
    }

    /// In the original a ship's own object becomes its pod. Only a player can destroy a computer pilot's.
    pub fn enter_pod(&mut self, record: usize, pod: Object) -> Result {
        self.state.cast.enter(record, pod);
        if self.roster.is_player(record) {
            return Ok(());
        }
        self.set_invulnerability(&[Target::whole(record)], level::PLAYERS_ONLY.into())
    }

    /// Tells the plugin that pays for hits of a ship's levels, or of one component's. A ship's covers its components.
    fn protect(&mut self, ship: Object, only: Option<u8>) -> Result {
        let Some(actor) = self.state.cast.actors.get(&ship).cloned() else { return Ok(()) };
        let is_spared = matches!(actor.level, level::FULL | level::UNTOUCHED);
        self.marks.spared.change(self.world, ship, |spared| *spared = is_spared.into());
        self.marks.always_ejects.change(self.world, ship, |ejects| *ejects = (actor.level == level::EJECTS).into());
        self.protect_part(ship, Value::None, &[actor.level])?;
        for index in 0..self.game.components_of(self.world, ship).len() as u8 {
            if only.is_none_or(|only| only == index)
                && let Some(part) = self.part_name(ship, index)
            {
                self.protect_part(ship, part.into(), &[actor.level, actor.component_levels[usize::from(index)]])?;
            }
        }
        Ok(())
    }

    fn protect_part(&mut self, ship: Object, part: Value, levels: &[u8]) -> Result {
        let name = self.name(ship);
        self.ask("protect", values![name.clone(), "nobody", 0.0, part.clone()])?;
        if levels.contains(&level::PLAYERS_ONLY) {
            self.ask("protect", values![name.clone(), "all_but_players", LEAST_ARMOUR, part.clone()])?;
        }
        if levels.contains(&level::UNTOUCHED) {
            self.ask("protect", values![name, "all", 1.0, part])
        } else if levels.contains(&level::FULL) {
            self.ask("protect", values![name, "all", LEAST_ARMOUR, part])
        } else {
            Ok(())
        }
    }

    /// An ion cannon destroys a big ship however invulnerable it is, and a small one unless it is fully so.
    /// Its own blow sees to a ship that nothing protects.
    pub fn finish_off(&mut self, ship: Object, cannon: Object) -> Result {
        let is_big = !self.game.components_of(self.world, ship).is_empty();
        let is_spared = !is_big && self.marks.spared.read(self.world, ship) != 0;
        let is_player = self.game.seat_of(self.world, ship).is_some();
        let has_level = |actor: &Actor| actor.level != 0 || actor.component_levels.iter().any(|&level| level != 0);
        if self.state.cast.actors.get(&ship).is_some_and(has_level) && !is_spared && !is_player {
            self.destroy_hull(ship, cannon)?;
        }
        Ok(())
    }

    /// Ruins a ship, in a way that its pilot gets out of.
    pub(super) fn force_ejection(&mut self, ship: Object) -> Result {
        /// It is enough to end a ship with no armour, and little enough to leave a player time.
        const LAST_BLOW: f64 = 100.0;
        self.state.cast.change(&[ship], |actor| actor.level = level::EJECTS);
        self.protect(ship, None)?;
        let name = self.name(ship);
        self.ask("set_shields", values![name.clone(), 0.0])?;
        self.ask("set_health", values![name.clone(), 0.0])?;
        self.ask("hurt", values![name, LAST_BLOW])
    }

    /// Lets a ship be lost again. One that is already lost is made afresh where it was, which takes a tick.
    pub(super) fn revive(&mut self, target: Option<&Target>, waited: u32) -> Result<Status> {
        let Some(&Target { ship: record, .. }) = target else { return Ok(Status::Done) };
        let old = self.roster.find(self.world, record);
        if let Some(wreck) = old.filter(|&old| self.is_ship(old) && !self.game.is_intact(self.world, old)) {
            let here = self.world.place(wreck);
            let stand_in = self.stand_in(record)?;
            self.world.put(stand_in, &here);
            self.world.remove(wreck);
            return Ok(Status::Waiting);
        }
        if waited > 0 {
            self.create(&[Target::whole(record)])?;
            let stand_in = self.stand_in(record)?;
            let ship = Vec::from_iter(self.object(record));
            // It may have been made with a launch.
            for &ship in &ship {
                self.game.orders(self.world)?.clear(self.world, ship)?;
            }
            self.snap(&ship, stand_in);
        }
        self.state.revived.push(record);
        if let Some(ship) = self.object(record) {
            self.game.ship(self.world, ship).set_flag(ShipFlags::LOCKED_IN, true);
        }
        Ok(Status::Done)
    }

    /// It fills each player's own tank, and no fuel pod.
    pub(super) fn refuel_players(&mut self) -> Result {
        for (_, ship) in self.game.players(self.world) {
            let kind = self.world.text_of(self.game.ships.read(self.world, ship).kind);
            let file = self.game.shipyard(self.world)?.ship_type(kind.into())?;
            let seconds = file.get("flight").and_then(|flight| flight.get("afterburner_seconds")?.value.number());
            self.game.handling.change(self.world, ship, |handling| {
                handling.fuel = seconds.map_or(handling.tank, |seconds| (seconds * f64::from(TICKS_PER_SECOND)) as u32);
            });
        }
        Ok(())
    }

    /// Sends players home, as for destroying a friend.
    pub(super) fn recall(&mut self, ships: &[Object]) -> Result {
        for &ship in ships {
            let Some(seat) = self.game.seat_of(self.world, ship) else { continue };
            let home = self.game.seat(self.world, seat).set_flag(SeatFlags::RECALLED, true).row().home;
            self.world.emit(Recalled { ship, seat: Some(seat) });
            self.give(ship, Task { order: Name::new("recall"), target: home, ..Task::default() })?;
        }
        Ok(())
    }

    /// Puts objects where another is, turned as it is, and at rest.
    pub(super) fn snap(&mut self, objects: &[Object], to: Object) {
        const LOST: ShipFlags = ShipFlags(ShipFlags::EXPLODING.0 | ShipFlags::EJECTED.0);
        if to == Object::NONE {
            return;
        }
        let there = self.world.place(to);
        for &object in objects {
            if !self.game.is(self.world, object, LOST) {
                self.world.put(object, &there);
                self.stop_dead(object);
            }
        }
    }

    /// How far an object has moved from where its record puts it.
    pub fn displacement(&self, object: Object) -> Vector {
        match self.record_of(object).filter(|_| self.world.is_alive(object)) {
            Some(record) => self.world.position(object) - self.roster.dte.ships[record].position,
            None => Vector::zeros(),
        }
    }

    /// Moves objects by as much as a marker has moved.
    pub(super) fn shift(&mut self, objects: &[Object], marker: Object) {
        let moved = self.displacement(marker);
        for &object in objects {
            let here = self.world.place(object);
            let there =
                (here.translation.vector + moved).map(|it| it.clamp(-crate::table::FARTHEST, crate::table::FARTHEST));
            self.world.put(object, &place(there, here.rotation));
        }
    }

    pub(super) fn turn_to_face(&mut self, objects: &[Object], other: Object) {
        for &object in objects.iter().filter(|&&object| other != Object::NONE && object != other) {
            let facing = look_at(self.world.position(object), self.world.position(other), Rotation::identity());
            self.world.put(object, &facing);
        }
    }

    /// The original picks among an arena's markers. Here each player goes where their own record is.
    pub(super) fn put_players_at_start(&mut self) {
        for record in 0..self.roster.players {
            if let Some(ship) = self.object(record) {
                self.world.put(ship, &self.authored_place(record));
                self.stop_dead(ship);
            }
        }
    }

    pub(super) fn authored_place(&self, record: usize) -> Place {
        let ship = &self.roster.dte.ships[record];
        let [yaw, pitch, roll] = ship.angles.map(f64::from);
        place(ship.position, sortie_sdk::math::attitude(Vector::new(pitch, yaw, roll)))
    }

    /// A point that stands for a record whose ship is not in the world.
    pub(super) fn stand_in(&mut self, record: usize) -> Result<Object> {
        if let Some(&point) = self.state.cast.stand_ins.get(&record) {
            return Ok(point);
        }
        let at = self.authored_place(record);
        let point = self.world.spawn("", None, &at)?;
        self.state.cast.stand_ins.insert(record, point);
        Ok(point)
    }

    /// Overrules the controls that orders have just set, for ships whose engines are off or whose triggers are held.
    /// It also says which will not turn on an attacker.
    pub fn overrule_controls(&mut self) {
        let now = self.world.tick();
        for (&ship, actor) in &mut self.state.cast.actors {
            let is_unprovoked = self.game.is(self.world, ship, ShipFlags::BUSY)
                || UNPROVOKED_ORDERS.contains(&self.game.tasks.read(self.world, ship).order);
            self.marks.unprovoked.change(self.world, ship, |row| *row = is_unprovoked.into());
            if actor.has_engines_off {
                self.game.controls.change(self.world, ship, |controls| {
                    controls.throttle = 0.0;
                    controls.burn = Burn::NONE;
                });
            }
            if actor.fires_until != 0 {
                let is_held = now < actor.fires_until;
                self.game.aims.change(self.world, ship, |aim| aim.triggers.set(Triggers::GUNS, is_held));
                if !is_held {
                    actor.fires_until = 0;
                }
            }
        }
    }
}
