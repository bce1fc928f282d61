//! What a munition's file says of how it looks.

use sortie_sdk::{paint::Colour, prelude::*, read::table};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

sortie_sdk::settings! {
    pub struct LookTable in "munition.look" {
        /// The colour of its glow.
        #[setting(default = Vector::new(1.0, 0.8, 0.5), range = 0.0..=1.0)]
        colour: Vector,
        /// That colour when an enemy fires it.
        #[setting(range = 0.0..=1.0)]
        hostile_colour: Option<Vector>,
        /// How long its streak is. With none it is only a glow.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        length: f64,
        /// Half the width of its streak or glow.
        #[setting(default = 60.0, range = 0.0..=1e5)]
        width: f64,
        /// For a beam: how many ticks it stays in the sky.
        #[setting(default = 0, range = 0..=1000)]
        lingers: u32,
        /// The model that is drawn for it.
        #[setting(names = "models")]
        model: Option<Located<String>>,
        /// That model's size.
        #[setting(default = 1.0, range = 0.01..=1000.0)]
        scale: f64,
        /// The particles in effects/ that it leaves while its motor is lit.
        #[setting(names = "effects")]
        trail: Option<String>,
        /// The particles in effects/ that its blast leaves hanging, in place of a fireball. They are scaled to the blast.
        #[setting(names = "effects")]
        cloud: Option<String>,
        /// The size of the explosion that it ends in, where a fighter's is 1.
        #[setting(default = 0.0, range = 0.0..=100.0)]
        bursts: f64,
    }
}

pub struct Look {
    pub table: LookTable,
    pub model: Option<&'static Model>,
}

impl Look {
    fn read(game: &Combat, view: &View, munition: Name) -> Result<Self> {
        let file = game.munitions(view)?.file(munition)?;
        let table: LookTable = table(&file, "look")?;
        let model = match &table.model {
            Some(name) => Some(game.host.model(&name.value).map_err(|error| error.at(name.span))?),
            None => None,
        };
        Ok(Self { table, model })
    }

    /// Its colour when it is fired by a side that is friendly, hostile or neutral to the viewer.
    pub fn colour(&self, stance: Side) -> Colour {
        let colour = match self.table.hostile_colour {
            Some(hostile_colour) if stance == Side::HOSTILE => hostile_colour,
            _ => self.table.colour,
        };
        colour.push(1.0).cast::<f32>().into()
    }

    /// A beam is drawn whole when it is fired, and not as a round that flies.
    pub fn is_beam(&self) -> bool {
        self.table.lingers > 0
    }
}

/// Each munition's look, read when it is first wanted.
#[derive(Default)]
pub struct Looks(RefCell<HashMap<Name, Option<Rc<Look>>>>);

impl Looks {
    /// A look that cannot be read is a warning, and its rounds are not drawn.
    pub fn get(&self, game: &Combat, view: &View, munition: Name) -> Option<Rc<Look>> {
        let read = || match Look::read(game, view, munition) {
            Ok(look) => Some(Rc::new(look)),
            Err(problem) => {
                game.host.warn(problem);
                None
            }
        };
        self.0.borrow_mut().entry(munition).or_insert_with(read).clone()
    }
}
