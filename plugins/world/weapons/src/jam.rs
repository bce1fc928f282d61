//! Lets a script keep a ship's guns from firing for a while, apart from the `hold_fire` that a mission may be using.

use sortie_sdk::{
    command::{Command, OBJECTS, Sort, done},
    export::Provide,
    prelude::*,
};

/// The first tick on which each ship's guns can fire again.
#[derive(Clone, Copy)]
pub struct Jams(Column<u32>);

impl Jams {
    pub fn provide(host: &Host) -> Result<Self> {
        let jams = Self(host.column("sortie.guns_jammed_until")?);
        let help = "Keeps the ships' guns from firing for some ticks from now, or with 0 clears a jam. Missiles and turrets still fire.";
        let jam_guns = Command::new("jam_guns", help, move |call| {
            let until = call.world.tick().saturating_add(call.number(1) as u32);
            for ship in call.ships(0)? {
                jams.0.change(call.world, ship, |row| *row = until);
            }
            done()
        });
        jam_guns.takes("who", Sort::SHIPS).takes("ticks", Sort::NUMBER).within(0.0..=f64::INFINITY).provide(host)?;

        let help = "How many more ticks a ship's guns are jammed for. It is 0 if they can fire.";
        Command::query("jam_of", help, move |query| Ok(jams.ticks_left(query.view, query.first(0)?).into()))
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .gives(Sort::WHOLE)
            .provide(host)?;
        Ok(jams)
    }

    pub fn ticks_left(self, view: &View, ship: Object) -> u32 {
        self.0.read(view, ship).saturating_sub(view.tick())
    }
}
