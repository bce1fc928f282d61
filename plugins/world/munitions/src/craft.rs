//! A munition that has `flies_as` is launched as a ship of that type, so it can be targeted and shot down.

use crate::{RoundSystem, catalogue::Munition};
use sortie_sdk::{math::nose, munition::Firing, prelude::*};

const RAM: Name = Name::new("ram");
/// So many may be flying at once.
const MOST_CRAFT: usize = 500;

sortie_sdk::plain! {
    /// A munition that is flying as a ship.
    pub struct Craft {
        ship: Object,
        /// The tick on which it blows itself up.
        expires_on: u64,
    }
}

impl RoundSystem {
    /// Makes the ships that have been fired, and destroys those whose life is over.
    pub fn run_craft(&self, world: &mut World) -> Result {
        for firing in self.craft_firings.take() {
            let munition = self.catalogue.get(firing.kind)?;
            if let Err(problem) = self.launch_craft(world, &munition, &firing) {
                self.game.host.warn(problem);
            }
        }
        let now = u64::from(world.tick());
        let mut flying = self.craft.borrow_mut();
        flying.retain(|craft| self.game.is_intact(world, craft.ship));
        for craft in flying.iter().filter(|craft| now >= craft.expires_on) {
            self.game.shipyard(world)?.destroy(world, craft.ship, Object::NONE, 0)?;
        }
        Ok(())
    }

    /// Whether a ship is a munition of this side's. Its shots pass through that, as a bomber's guns point at it.
    pub fn is_craft_of(&self, view: &View, ship: Object, side: Side) -> bool {
        self.craft.borrow().iter().any(|craft| craft.ship == ship) && self.game.side_of(view, ship) == side
    }

    fn launch_craft(&self, world: &mut World, munition: &Munition, firing: &Firing) -> Result {
        let game = &self.game;
        let Some(kind) = &munition.keys.flies_as else { return Ok(()) };
        if self.craft.borrow().len() >= MOST_CRAFT {
            let error = Error::new(format_args!("{MOST_CRAFT} munitions are flying as ships, so no more are launched"));
            return Err(error.help("fire fewer, or shorten their life."));
        }
        // Names are used again, so that the mission's list of ships does not grow without end.
        let mut names = (1..).map(|number| format!("{}_{number}", munition.name));
        let name = names.find(|name| world.find(name).is_none()).unwrap_or_default();
        let record = Fields::default().with("name", name).with("type", kind.value.clone());
        let made = game.shipyard(world)?.make(world, &Node::from_value("", &record.into()));
        let ship = made.map_err(|error| error.at(kind.span))?;

        let pose = firing.pose.na();
        world.put(ship, &pose);
        game.ships.change(world, ship, |row| row.side = firing.side);
        game.ship(world, ship)
            .pass_through(firing.owner)
            .set_velocity(nose(&pose) * munition.stats.speed + munition.keys.inherited(firing))
            .set_flag(ShipFlags::TRAILING, true);
        game.order(world, ship, RAM, firing.tracer)?;
        let expires_on = u64::from(world.tick() + munition.stats.life);
        self.craft.borrow_mut().push(Craft { ship, expires_on });
        Ok(())
    }
}
