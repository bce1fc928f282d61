//! The orders that are over in a moment. Each waits its turn on the stack, as any other does, so a script can have a
//! ship fly somewhere and then explode.

use super::{Executor, values};
use crate::{order_numbers::*, rules::kind};
use sortie_sdk::{math::locate, prelude::*};

/// The order that holds a deed's place. Its `index` is the order's number, and then a byte for its component.
pub const DEED: &str = "sl_deed";

/// How long a ship lasts once its pilot has left it.
const HULK_LIFE: Ticks = Ticks(200);

/// The parts of the Boridin that leave with its breakaway. The first is the section itself.
const BREAKAWAY_PARTS: [&str; 9] = [
    "bor break off section",
    "bor brk away core",
    "bor brk off sec cylinder",
    "bor brk proj gen dest",
    "bor brk projector gen",
    "bor brkawy proj",
    "bor launch dr 1",
    "bor launch dr 2",
    "object02",
];
/// The breakaway appears this far ahead of where the section was.
const BREAKAWAY_AHEAD: f64 = 4000.0;
/// The track that turns its projector, whose name ends in a space, and how far it goes in a step.
const PROJECTOR_TRACK: &str = "rotate proj ";
const PROJECTOR_SPEED: f64 = 4.0;

pub fn task(order: u32, component: Option<u8>) -> Task {
    let index = i32::from_le_bytes([order as u8, component.unwrap_or(u8::MAX), 0, 0]);
    Task { order: Name::new(DEED), index, has_index: 1, ..Task::default() }
}

impl Executor<'_> {
    pub(super) fn run_deed(&mut self, object: Object, task: &Task) -> Result {
        let [order, component, ..] = task.index.to_le_bytes();
        let name = self.name(object);
        match u32::from(order) {
            EXPLODE => self.explode(object, crate::reference::component(component))?,
            OPEN_GATE => self.ask("open_gate", values![name])?,
            CLOSE_GATE => self.ask("close_gate", values![name])?,
            COLLAPSE_GATE => self.ask("collapse_gate", values![name])?,
            LIGHTS_ON => self.set_lights(&[object], true),
            LIGHTS_OFF => self.set_lights(&[object], false),
            HUGE_EXPLOSION => self.set_off_blast(object),
            STOP_DEAD => {
                self.state.moving.stop(object);
                self.stop_dead(object);
            }
            _ if !self.is_ship(object) => {}
            BREAK_AWAY => self.break_away(object)?,
            TURN_PROJECTOR => self.ask("play_track", values![name, PROJECTOR_TRACK, PROJECTOR_SPEED])?,
            EJECT | EJECT_SPINNING | EJECT_PLAYER => self.force_ejection(object)?,
            ABANDONED => self.game.shipyard(self.world)?.destroy(self.world, object, Object::NONE, HULK_LIFE.0)?,
            DISRUPTED => {
                self.game.strike(self.world, &[Blow { victim: object, cause: Cause::DISRUPTION, ..Blow::default() }])?
            }
            _ => {}
        }
        Ok(())
    }

    /// The Boridin loses a section, and the first breakaway that has been made takes its place.
    fn break_away(&mut self, boridin: Object) -> Result {
        let parts = BREAKAWAY_PARTS.map(|name| self.world.part(boridin, name));
        for part in parts.into_iter().flatten() {
            self.world.parts_mut(boridin)[part].flags.set(PartFlags::HIDDEN, true);
        }
        let records = (0..self.roster.dte.ships.len()).filter(|&record| self.roster.kind(record) == kind::BREAKAWAY);
        let breakaway = records.filter_map(|record| self.object(record)).next();
        if let (Some(section), Some(breakaway)) = (parts[0], breakaway) {
            let was = self.world.part_place(boridin, section, When::Now);
            self.world.put(breakaway, &place(locate(&was, Vector::z() * BREAKAWAY_AHEAD), was.rotation));
            self.game.ship(self.world, breakaway).pass_through(boridin);
        }
        // In the original the order stays, and keeps the Boridin from those beneath it.
        self.give(boridin, Task { order: Name::new("stop"), ..Task::default() })
    }
}
