//! Gathers the rounds that one tick's weapons fire.

use sortie_sdk::{events::Fired, munition::Firing, prelude::*};

/// The sort of weapon that a round comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Gun,
    Turret,
    Rack,
}

impl Source {
    /// What the event `fired` calls it.
    fn word(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Turret => "turret",
            Self::Rack => "rack",
        }
    }
}

#[derive(Default)]
pub struct Volley(Vec<Firing>);

impl Volley {
    /// Adds a round of the munition with this name, and says that it has been fired.
    pub fn add(&mut self, world: &mut World, firing: Firing, munition: &'static str, source: Source) {
        let forward = (firing.pose.rotation.na() * Vector::z()).abi();
        world.emit(Fired {
            ship: firing.owner,
            munition: munition.into(),
            from: Some(source.word().into()),
            at: Some(firing.pose.position),
            forward: Some(forward),
        });
        self.0.push(firing);
    }

    /// Hands the rounds to `munitions`.
    pub fn launch(self, game: &Combat, world: &mut World) -> Result {
        if self.0.is_empty() {
            return Ok(());
        }
        game.munitions(world)?.fire(world, self.0.as_slice().into())
    }
}
