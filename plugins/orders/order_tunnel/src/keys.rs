//! What a ship type and a mission can say of a gate.

use crate::{
    gate::{Gate, GatePhase},
    tunnels::Tunnels,
};
use sortie_sdk::{prelude::*, read::table};

sortie_sdk::settings! {
    pub struct GateTable in "ship.gate" {
        /// Whether it starts with its tunnel open. Any ship or point can have one opened later.
        #[setting(default = false)]
        open: bool,
        /// Where the middle of the tunnel's mouth is, in the ship's frame. The mouth faces the way that the nose does.
        #[setting(default = Vector::zeros(), range = -1e7..=1e7)]
        at: Vector,
        /// The radius of the mouth.
        #[setting(default = 14_000.0, range = 1000.0..=1e6)]
        radius: f64,
        /// The tunnel's red, green and blue.
        #[setting(default = Vector::new(0.2, 0.43, 0.77), range = 0.0..=1.0)]
        colour: Vector,
        /// The parts that turn about their own Y while it is open, each the other way from the last. `*` is any ending.
        rotors: Option<String>,
        /// The ticks from the start of its collapse until its tunnel fails, unless the script says.
        #[setting(default = 3000, range = 100..=1_000_000)]
        collapse_ticks: u32,
        /// Whether its hull outlasts a collapse. Otherwise it blows up at the end.
        #[setting(default = false)]
        survives: bool,
    }

    pub struct ShipRecord in "mission.ship" {
        /// Its tunnel, if it is a gate.
        gate: Option<GateRecord>,
    }

    pub struct GateRecord in "mission.ship.gate" {
        /// The gate or point that it leads to. A player who flies in is taken there. Its own name leads out of the mission.
        to: Option<Located<String>>,
        /// Whether it starts with its tunnel open, if not as its type says.
        open: Option<bool>,
        /// The radius of its mouth, if not its type's.
        #[setting(range = 1000.0..=1e6)]
        radius: Option<f64>,
        /// The tunnel's red, green and blue, if not its type's.
        #[setting(range = 0.0..=1.0)]
        colour: Option<Vector>,
        /// The file in skies/ that a player sees after coming out of it.
        #[setting(names = "skies")]
        sky: Option<String>,
    }
}

impl Fitter for Tunnels {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            let keys: GateTable = table(&ship.kind, "gate")?;
            let record = ShipRecord::read(&ship.record)?.gate;
            if record.is_none() && !keys.open {
                continue;
            }
            let mut gate = Gate::new(world, ship.object, keys);
            if let Some(record) = record {
                self.apply_record(world, &mut gate, record)?;
            }
            if gate.keys.open {
                gate.phase = GatePhase::Open;
            }
            self.put_gate(gate);
        }
        Ok(())
    }
}

impl Tunnels {
    fn apply_record(&self, view: &View, gate: &mut Gate, record: GateRecord) -> Result {
        if let Some(to) = record.to {
            self.game.first_named(view, &to.value).map_err(|error| error.at(to.span))?;
            gate.leads_to = Some(to.value);
        }
        gate.keys.open = record.open.unwrap_or(gate.keys.open);
        gate.keys.colour = record.colour.unwrap_or(gate.keys.colour);
        gate.keys.radius = record.radius.unwrap_or(gate.keys.radius);
        gate.sky = record.sky;
        Ok(())
    }
}
