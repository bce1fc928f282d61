//! A whole mechanic. Its state is a **column**, which a **fitter** fills from each ship's file. A **listener** adds heat
//! for each shot, and a **system** cools the guns, holds them while they are jammed, and reads the player's **action**.
//! A **command** lets scripts ask how hot they are.

use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    command::{Command, Sort},
    events::{Fired, Message},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "gun_heat",
    description: "Has guns grow hot as they fire, and jam.",
    needs: ["weapons"],
    seats: true,
    settings: [TypeKeys::KEYS, HeatTable::KEYS],
    actions: [action(DUMP_COOLANT, "Dump coolant", &["Ctrl+X"])],
    events: [Overheated::DECLARATION],
    start: start,
}

const DUMP_COOLANT: &str = "dump_coolant";
/// The system `weapons` answers the triggers in the phase `collisions`, at rank 10. This is just before it.
const RANK: i32 = 9;

sortie_sdk::settings! {
    struct TypeKeys in "ship" {
        /// How its guns grow hot. Without this, they never do.
        heat: Option<HeatTable>,
    }

    struct HeatTable in "ship.heat" {
        /// How many shots at once would jam cold guns.
        #[setting(default = 40, range = 1..=10_000)]
        shots: u32,
        /// How long jammed guns take to cool.
        #[setting(default = 5.0, range = 0.1..=600.0)]
        cooling_seconds: f64,
        /// How many flasks of coolant it carries.
        #[setting(default = 0, range = 0..=100)]
        flasks: u32,
    }
}

sortie_sdk::events! {
    /// A ship's guns have jammed.
    struct Overheated = "overheated" in Simulation {
        /// The ship.
        ship: Object,
    }
}

sortie_sdk::abi::plain! {
    /// A ship's row in the column. A new row is all zeros, which here means guns that never grow hot.
    struct Heat {
        /// From 0, which is cold, to 1, at which the guns jam.
        level: f32,
        gain_a_shot: f32,
        loss_a_tick: f32,
        flasks: u32,
        /// 1 from when they jam until they are cold. A column cannot hold a `bool`.
        is_jammed: u32,
    }
}

impl Heat {
    fn cool(&mut self, by: f32) {
        self.level = (self.level - by).max(0.0);
        if self.level == 0.0 {
            self.is_jammed = 0;
        }
    }
}

struct GunHeat {
    game: Combat,
    /// The host hashes every column, so replays check this state with no more work.
    heat: Column<Heat>,
    dump_coolant: ActionId,
}

fn start(host: &Host) -> Result {
    let heat: Column<Heat> = host.column("gun_heat.heat")?;
    let plugin = Rc::new(GunHeat { game: Combat::new(host)?, heat, dump_coolant: host.action(DUMP_COOLANT)? });
    host.provide("gun_heat", FitterRef::of(plugin.clone()))?;
    host.provide("gun_heat", ListenerRef::of(plugin.clone()))?;
    host.provide_ranked("gun_heat", RANK, SystemRef::of(plugin))?;

    let help = "How hot a ship's guns are, from 0 to 1.";
    // A query only looks at the world, so a gauge's script can call it too. One that changes things is `Command::new`.
    Command::query("gun_heat", help, move |query| Ok(f64::from(heat.read(query.view, query.first(0)?).level).into()))
        .takes("who", Sort::TEXT)
        .gives(Sort::NUMBER)
        .provide(host)
}

impl Fitter for GunHeat {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            let Some(table) = TypeKeys::read(&ship.kind)?.heat else { continue };
            self.heat.change(world, ship.object, |heat| {
                heat.gain_a_shot = 1.0 / table.shots as f32;
                heat.loss_a_tick = 1.0 / (table.cooling_seconds as f32 * TICKS_PER_SECOND as f32);
                heat.flasks = table.flasks;
            });
        }
        Ok(())
    }
}

impl Listener for GunHeat {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for fired in Fired::all(&events) {
            if fired.from.as_deref() == Some("gun") {
                self.add_shot(world, fired.ship);
            }
        }
        Ok(())
    }
}

impl System for GunHeat {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            if world.is_pressed(seat, self.dump_coolant) {
                self.dump_coolant(world, ship);
            }
        }
        for ship in self.heat.matching(world, |heat| heat.level > 0.0) {
            self.heat.change(world, ship, |heat| heat.cool(heat.loss_a_tick));
            if self.heat.read(world, ship).is_jammed != 0 {
                self.game.aims.change(world, ship, |aim| aim.triggers.set(Triggers::GUNS, false));
            }
        }
        Ok(())
    }
}

impl GunHeat {
    fn add_shot(&self, world: &mut World, ship: Object) {
        let Some(heat) = self.heat.get_mut(world, ship) else { return };
        heat.level = (heat.level + heat.gain_a_shot).min(1.0);
        if heat.level < 1.0 || heat.is_jammed != 0 {
            return;
        }
        heat.is_jammed = 1;
        world.emit(Overheated { ship });
        if let Some(seat) = self.game.seat_of(world, ship) {
            world.emit(Message { text: tr!("Guns jammed").into(), ticks: None, seat: Some(seat) });
        }
    }

    fn dump_coolant(&self, world: &mut World, ship: Object) {
        self.heat.change(world, ship, |heat| {
            if heat.flasks > 0 && heat.level > 0.0 {
                heat.flasks -= 1;
                heat.cool(1.0);
            }
        });
    }
}
