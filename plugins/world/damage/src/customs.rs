//! The command `set_combat_rule`, by which a mission does without some of what is usual in a fight.

use sortie_sdk::{
    command::{Call, Command, Sort, done},
    export::Provide,
    prelude::*,
    state::provide_state,
};
use std::{cell::Cell, rc::Rc};

#[derive(Clone, Copy)]
pub enum Custom {
    /// Pilots can eject, and a player whose ship is lost has time to.
    Ejection,
    /// A player is warned for hitting a friend, and recalled for destroying one.
    Recall,
    /// The difficulty scales blows.
    Difficulty,
}

/// In the order of [`Custom`].
const WORDS: [&str; 3] = ["ejection", "recall", "difficulty"];

#[derive(Default)]
pub struct Customs {
    are_off: [Cell<bool>; WORDS.len()],
}

impl Customs {
    pub fn provide(host: &Host) -> Result<Rc<Self>> {
        let customs = Rc::<Self>::default();
        let changed = customs.clone();
        let set_combat_rule = move |call: &mut Call| {
            let index = WORDS.iter().position(|&word| word == call.text(0)).unwrap_or_default();
            changed.are_off[index].set(!call.argument(1).is_true());
            done()
        };
        let help = "Says whether pilots can eject, whether a player who destroys a friend is recalled, or whether the \
                    difficulty scales blows. Each is on until this says otherwise.";
        Command::new("set_combat_rule", help, set_combat_rule)
            .takes_one_of("rule", &WORDS)
            .takes("on", Sort::BOOL)
            .provide(host)?;

        let hashed = customs.clone();
        provide_state(host, "sortie.damage.customs", move |state| {
            for is_off in &hashed.are_off {
                state.flag(is_off.get());
            }
        })?;
        Ok(customs)
    }

    pub fn has(&self, custom: Custom) -> bool {
        !self.are_off[custom as usize].get()
    }
}
