//! Wraps the game's own order `fight`. Ships that are whole enough go on to it, and the rest flee.

use sortie_sdk::prelude::*;

sortie_sdk::plugin! {
    id: "faint_hearts",
    description: "Has pilots run away when they are badly hurt.",
    // What is needed starts first, so `fight` is there to be found.
    needs: ["order_fight", "order_navigate"],
    // It serves every player of a game of several, and not only the first.
    seats: true,
    settings: [Settings::KEYS],
    events: [LostNerve::DECLARATION],
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// The share of its armour below which a ship flees.
        #[setting(default = 0.5, range = 0.0..=1.0)]
        nerve: f64,
    }
}

sortie_sdk::events! {
    /// A pilot has broken off a fight.
    struct LostNerve = "lost_nerve" in Simulation {
        /// The ship that flees.
        ship: Object,
        /// The ship that it was fighting.
        from: Object,
    }
}

struct CautiousFight {
    game: Combat,
    fight: OrderRef,
    settings: Settings,
}

fn start(host: &Host) -> Result {
    let order = CautiousFight { game: Combat::new(host)?, fight: host.need("fight")?, settings: host.settings()? };
    host.provide("fight", OrderRef::of(order))
}

impl Order for CautiousFight {
    fn update(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        let mut whole = Vec::new();
        for &ship in ships {
            if self.game.health(world, ship) >= self.settings.nerve {
                whole.push(ship);
                continue;
            }
            let enemy = self.game.aims.read(world, ship).target;
            if self.game.order(world, ship, Name::new("flee"), enemy)? {
                // Other plugins, scripts and the trace all hear it.
                world.emit(LostNerve { ship, from: enemy });
            }
        }
        self.fight.update(world, whole[..].into())
    }

    fn traits(&self) -> Result<Traits> {
        self.fight.traits()
    }

    fn begin(&self, world: &mut World, ship: Object) -> Result {
        self.fight.begin(world, ship)
    }

    fn end(&self, world: &mut World, ship: Object) -> Result {
        self.fight.end(world, ship)
    }
}
