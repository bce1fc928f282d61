//! Gathers the rounds that one tick's weapons fire.

use sortie_sdk::{
    events::Fired,
    munition::{BeamFiring, Firing},
    prelude::*,
};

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
pub struct Volley {
    rounds: Vec<Firing>,
    beams: Vec<BeamFiring>,
}

fn report(world: &mut World, firing: &Firing, munition: &'static str, source: Source) {
    let forward = (firing.pose.rotation.na() * Vector::z()).abi();
    world.emit(Fired {
        ship: firing.owner,
        munition: munition.into(),
        from: Some(source.word().into()),
        at: Some(firing.pose.position),
        forward: Some(forward),
    });
}

impl Volley {
    /// Adds a round of the munition with this name, and says that it has been fired.
    pub fn add(&mut self, world: &mut World, firing: Firing, munition: &'static str, source: Source) {
        report(world, &firing, munition, source);
        self.rounds.push(firing);
    }

    /// Adds a turret's beam, which comes from the part with this index, and says that it has been fired.
    pub fn add_beam(&mut self, world: &mut World, firing: Firing, munition: &'static str, emitter: usize) {
        report(world, &firing, munition, Source::Turret);
        self.beams.push(BeamFiring { firing, emitter: emitter as u32, reserved: 0 });
    }

    /// Hands the rounds and the beams to `munitions`.
    pub fn launch(self, game: &Combat, world: &mut World) -> Result {
        if !self.rounds.is_empty() {
            game.munitions(world)?.fire(world, self.rounds.as_slice().into())?;
        }
        if !self.beams.is_empty() {
            game.beam_service(world)?.fire_beams(world, self.beams.as_slice().into())?;
        }
        Ok(())
    }
}
