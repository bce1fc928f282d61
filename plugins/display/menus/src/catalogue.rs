//! What the menus offer: `menus/*.toml`. Each file adds to the lists of those before it.

use sortie_sdk::{prelude::*, settings::Keys};

sortie_sdk::settings! {
    pub struct Catalogue in "menus" {
        /// The keys of config that the settings screen starts with, each as `Label: section.key`.
        common: Vec<String>,
        /// The ship types that instant action lets the player fly.
        ships: Vec<String>,
        /// Those that it lets them launch from.
        carriers: Vec<String>,
        /// The munitions that it lets them carry.
        racks: Vec<String>,
        /// The missions that it offers whole.
        missions: Vec<String>,
        /// Whom it lets them fight.
        enemy: Vec<Enemy>,
        /// The triggers that the workshop offers.
        trigger: Vec<Part>,
        /// The actions that it offers.
        action: Vec<Part>,
    }

    pub struct Enemy in "menus.enemy" {
        /// What the player calls them.
        title: String,
        /// The type of each.
        fighter: String,
        /// The type of a big ship that they launch from.
        carrier: Option<String>,
        /// How many of them it can launch.
        #[setting(default = 0)]
        gates: u32,
    }

    pub struct Part in "menus.trigger" {
        /// Its word in a munition's file.
        name: String,
        /// What the player calls it.
        title: String,
        /// What it does.
        help: String,
        /// Its keys.
        dials: Vec<Dial>,
    }

    pub struct Dial in "menus.trigger.dials" {
        /// The key. One within a table is `table.key`.
        key: String,
        /// What the player calls it.
        title: String,
        /// A number's first value, its least, its greatest, and its step.
        range: Vec<f64>,
        /// Or the words that it can be.
        words: Vec<String>,
    }
}

/// An action has the keys of a trigger.
pub const KEYS: Keys = || {
    let parts = [(Part::KEYS)(), (Dial::KEYS)()].concat();
    let actions = parts.iter().map(|key| sortie_sdk::abi::root::Setting {
        scope: key.scope.replace("trigger", "action").into(),
        ..key.clone()
    });
    [(Catalogue::KEYS)(), (Enemy::KEYS)(), actions.collect(), parts.clone()].concat()
};

impl Catalogue {
    pub fn load(host: &Host) -> Result<Self> {
        let mut all = <Self as Read>::read(&Node::default())?;
        for path in host.files.list("menus".into())?.iter().filter(|path| path.ends_with(".toml")) {
            let more: Self = host.document(path, "menus")?;
            for (list, more) in [
                (&mut all.common, more.common),
                (&mut all.ships, more.ships),
                (&mut all.carriers, more.carriers),
                (&mut all.racks, more.racks),
                (&mut all.missions, more.missions),
            ] {
                list.extend(more);
            }
            all.enemy.extend(more.enemy);
            all.trigger.extend(more.trigger);
            all.action.extend(more.action);
        }
        Ok(all)
    }
}
