//! Sets a launch up: takes a gate, chooses the style, and has the style place the ship.

use crate::{ROOT, fallback, gates::Gate, keys::LaunchTable, order::LaunchOrder, styles};
use sortie_sdk::{
    abi::game::launch::{LaunchFlags, LaunchState},
    events::LaunchPlaced,
    game::fault,
    host::call,
    launch::node_place,
    prelude::*,
};

impl LaunchOrder {
    pub fn set_up(&self, world: &mut World, ship: Object) -> Result {
        let game = &self.game;
        let Some(gate) = self.gates.take(world, ship)? else {
            game.launches.change(world, ship, |state| state.flags = LaunchFlags::FINISHED);
            game.ship(world, ship).clear_pass_through();
            return Ok(());
        };
        game.tasks.change(world, ship, |task| {
            task.target = gate.carrier;
            task.index = gate.number;
        });
        let state = self.first_state(world, ship, gate)?;
        game.launches.change(world, ship, |row| *row = state);

        self.place_ship(world, ship, gate);
        self.start_riding(world, ship);
        game.ship(world, ship).pass_through(gate.carrier).set_targetable(false);
        if let Some(seat) = game.seat_of(world, ship) {
            self.settle_player(world, seat, gate.carrier);
        }

        let style = world.text_of(game.launches.read(world, ship).style);
        world.emit(LaunchPlaced { ship, carrier: gate.carrier, gate: gate.number, style: style.into() });
        Ok(())
    }

    /// The launch's row before its style has placed the ship.
    fn first_state(&self, world: &mut World, ship: Object, gate: Gate) -> Result<LaunchState> {
        let chosen = styles::choose(&self.game, &self.settings, world, ship, gate)?;
        let style = Name::new(&chosen.name.value);
        if self.styles.get(world, style).is_none() {
            self.game.host.warn(styles::missing(&self.styles, world, &chosen.name, gate.carrier));
        }
        let survivors = LaunchTable::of(&self.game, world, gate.carrier)?.survivors;

        let mut flags = LaunchFlags::default();
        flags.set(LaunchFlags::STAND_IN, chosen.is_stand_in);
        flags.set(LaunchFlags::SURVIVES, survivors.iter().any(|survivor| Name::new(survivor) == style));
        Ok(LaunchState { style, carrier: gate.carrier, gate: gate.number, part: ROOT, flags, ..LaunchState::default() })
    }

    /// Has the style put the ship where it waits. If the style finds no such place, the ship stays where it stood.
    fn place_ship(&self, world: &mut World, ship: Object, gate: Gate) {
        let stood = world.place(ship);
        let style = self.styles.get(world, self.game.launches.read(world, ship).style);
        let placed = style.and_then(|style| call(&style, |style| style.place(world, ship)));
        if placed.is_none() {
            fallback::stand_clear(&self.game, world, ship);
        }

        let flags = self.game.launches.read(world, ship).flags;
        if !flags.has(LaunchFlags::UNPLACED) {
            return;
        }
        let is_stand_in = flags.has(LaunchFlags::STAND_IN);
        world.put(ship, &stood);
        let node = if is_stand_in { gate.carrier } else { Object::NONE };
        self.game.launches.change(world, ship, |state| state.node = node);

        let message = format!(
            "{:?} has no launch point for gate {}, which {:?} is to use",
            world.name_of(gate.carrier),
            gate.number,
            world.name_of(ship),
        );
        let cause = Error::new(message).help("choose a gate that the carrier has. They count from 0.");
        let is_tolerated = self.settings.tolerate_missing_node || is_stand_in;
        fault(&self.game.host, world, is_tolerated, cause, "it leaves from where it is");
    }

    /// Notes where the ship now is in its node's frame, which is where it will be held.
    fn start_riding(&self, world: &mut World, ship: Object) {
        let mut state = self.game.launches.read(world, ship);
        state.mount = node_place(world, &state, When::Now).inv_mul(&world.place(ship)).abi();
        state.flags.set(LaunchFlags::RIDING, state.node != Object::NONE);
        self.game.launches.change(world, ship, |row| *row = state);
    }

    /// Notes where a player's hangar is in the carrier, if they have one, and makes the carrier their home.
    fn settle_player(&self, world: &mut World, seat: usize, carrier: Object) {
        let hangar = self.game.seats.read(world, seat).hangar;
        let mount = world.place(carrier).inv_mul(&world.place(hangar)).abi();
        self.hangar_mounts.change(world, hangar, |row| *row = mount);
        if self.settings.home_any_carrier {
            self.game.seat(world, seat).set_home(carrier);
        }
    }
}
