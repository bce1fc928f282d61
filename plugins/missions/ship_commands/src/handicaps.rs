//! The command `set_fitness`, which makes one faculty of a ship better or worse.
//!
//! Other plugins write the column `fitness` too, as when a ship's systems are damaged. So a script's factor is laid
//! over whatever they last wrote.

use sortie_sdk::{
    abi::game::fitness::{ENGINES, GUNS, SHIELDS, SHOTS, STEERING},
    command::{Call, Command, Sort, done},
    export::Provide,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

const WORDS: [&str; 5] = ["engines", "guns", "shields", "steering", "shots"];
/// The faculty that each of those words stands for.
const FACULTIES: [usize; 5] = [ENGINES, GUNS, SHIELDS, STEERING, SHOTS];
const GREATEST: f64 = 10.0;
/// It acts after the plugins that say how fit a ship is.
const RANK: i32 = 2000;

sortie_sdk::plain! {
    /// How a script has changed one faculty. Each figure is how far a factor is above 1, as in the column `fitness`.
    struct Handicap {
        /// The script's factor.
        own: f32,
        /// What another plugin last wrote.
        beneath: f32,
        /// What the two come to.
        written: f32,
    }
}

struct Handicaps {
    game: Combat,
    rows: Column<[Handicap; WORDS.len()]>,
    /// Whether the command has been called, so that other missions pay nothing for it.
    is_in_use: Cell<bool>,
}

pub fn provide(host: &Host) -> Result {
    let handicaps = Rc::new(Handicaps {
        game: Combat::new(host)?,
        rows: host.column("sortie.handicap")?,
        is_in_use: Cell::new(false),
    });
    host.provide_ranked("handicaps", RANK, SystemRef::of(handicaps.clone()))?;
    host.provide_ranked("handicaps", RANK, ListenerRef::of(handicaps.clone()))?;

    let set_fitness = move |call: &mut Call| {
        let index = WORDS.iter().position(|&word| word == call.text(1)).unwrap_or_default();
        let factor = call.number(2) as f32;
        if factor < 0.0 && FACULTIES[index] != STEERING {
            return Err(Error::new("only steering can be reversed").help("give a factor of 0 or more."));
        }
        handicaps.is_in_use.set(true);
        for ship in call.ships(0)? {
            handicaps.rows.change(call.world, ship, |row| row[index].own = factor - 1.0);
            handicaps.apply(call.world, ship);
        }
        done()
    };
    let help = "Multiplies the ships' speed, the recharging of their guns or shields, their turning, or what their shots \
                deal. A factor of 1 ends that, and one below 0 reverses the steering.";
    Command::new("set_fitness", help, set_fitness)
        .takes("who", Sort::SHIPS)
        .takes_one_of("faculty", &WORDS)
        .takes("factor", Sort::NUMBER)
        .within(-GREATEST..=GREATEST)
        .provide(host)
}

impl Handicaps {
    fn apply(&self, world: &mut World, ship: Object) {
        let mut row = self.rows.read(world, ship);
        let Some(fitness) = self.game.fitnesses.get_mut(world, ship) else { return };
        for (handicap, faculty) in row.iter_mut().zip(FACULTIES) {
            if fitness[faculty] != handicap.written {
                handicap.beneath = fitness[faculty];
            }
            handicap.written = (1.0 + handicap.beneath) * (1.0 + handicap.own) - 1.0;
            fitness[faculty] = handicap.written;
        }
        self.rows.change(world, ship, |stored| *stored = row);
    }

    fn apply_all(&self, world: &mut World) {
        if !self.is_in_use.get() {
            return;
        }
        for ship in self.rows.matching(world, |row| row.iter().any(|handicap| handicap.own != 0.0)) {
            self.apply(world, ship);
        }
    }
}

impl System for Handicaps {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        self.apply_all(world);
        Ok(())
    }
}

/// A hit damages a ship's systems as the tick's events are heard.
impl Listener for Handicaps {
    fn hear(&self, world: &mut World, _: RSlice<'_, Event>) -> Result {
        self.apply_all(world);
        Ok(())
    }
}
