//! What the menus offer: `menus/*.toml`. Each file adds to the lists of those before it.

use sortie_sdk::{abi::root::Setting, prelude::*, settings::Keys};

sortie_sdk::settings! {
    pub struct Catalogue in "menus" {
        /// The keys of config that the settings screen starts with, each as `Label: section.key`.
        common: Vec<String>,
        /// The pages of settings. Those of one title, in any files, are one page.
        page: Vec<SettingsPage>,
        /// The keys of config that are shown in percent: of their most if they are whole numbers, and otherwise of 1.
        percent: Vec<String>,
        /// The ship types that instant action lets the player fly.
        #[setting(names = "ships")]
        ships: Vec<String>,
        /// Those that it lets them launch from.
        #[setting(names = "ships")]
        carriers: Vec<String>,
        /// The munitions that it lets them carry.
        #[setting(names = "munitions")]
        racks: Vec<String>,
        /// The munitions that it lets their guns fire.
        #[setting(names = "munitions")]
        guns: Vec<String>,
        /// Where it lets them fight.
        place: Vec<Location>,
        /// The missions that it offers whole.
        #[setting(names = "missions")]
        missions: Vec<String>,
        /// Whom it lets them fight.
        enemy: Vec<Enemy>,
        /// The triggers that the workshop offers.
        trigger: Vec<ReactionPart>,
        /// The actions that it offers.
        action: Vec<ReactionPart>,
    }

    pub struct SettingsPage in "menus.page" {
        /// What the player calls it.
        title: String,
        /// Its rows, each as `Label: section.key`.
        rows: Vec<String>,
    }

    pub struct Location in "menus.place" {
        /// What the player calls it.
        title: String,
        /// The kind of field that the fight is in.
        #[setting(names = "fields")]
        field: Option<String>,
        /// How many pieces that field has.
        #[setting(default = 120)]
        count: u32,
        /// Whether it is in fog.
        #[setting(default = false)]
        fog: bool,
    }

    pub struct Enemy in "menus.enemy" {
        /// What the player calls them.
        title: String,
        /// The type of each.
        #[setting(names = "ships")]
        fighter: String,
        /// More types, which take turns with that one among those that jump in.
        #[setting(names = "ships")]
        with: Vec<String>,
        /// The type of a big ship that they launch from.
        #[setting(names = "ships")]
        carrier: Option<String>,
        /// How many of them it can launch.
        #[setting(default = 0)]
        gates: u32,
    }

    pub struct ReactionPart in "menus.trigger" {
        /// Its word in a munition's file.
        name: String,
        /// What the player calls it.
        title: String,
        /// What it does.
        help: String,
        /// Its keys.
        dials: Vec<Parameter>,
    }

    pub struct Parameter in "menus.trigger.dials" {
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

/// Every key of a file in `menus/`. An action has the same keys as a trigger.
pub const KEYS: Keys = || {
    let trigger_keys = [(ReactionPart::KEYS)(), (Parameter::KEYS)()].concat();
    let as_action_key = |key: &Setting| Setting { scope: key.scope.replace("trigger", "action").into(), ..key.clone() };
    let action_keys = trigger_keys.iter().map(as_action_key).collect();
    [(Catalogue::KEYS)(), (SettingsPage::KEYS)(), (Location::KEYS)(), (Enemy::KEYS)(), action_keys, trigger_keys]
        .concat()
};

impl Catalogue {
    pub fn load(host: &Host) -> Result<Self> {
        let mut catalogue = <Self as Read>::read(&Node::default())?;
        for path in host.files.list("menus".into())? {
            if path.ends_with(".toml") {
                catalogue.extend(host.document(&path, "menus")?);
            }
        }
        // A total conversion may have hidden them.
        catalogue.missions.retain(|name| sortie_sdk::check::file_name(&host.files, "missions", name).is_ok());
        Ok(catalogue)
    }

    fn extend(&mut self, more: Self) {
        self.common.extend(more.common);
        for page in more.page {
            match self.page.iter_mut().find(|known| known.title == page.title) {
                Some(known) => known.rows.extend(page.rows),
                None => self.page.push(page),
            }
        }
        self.percent.extend(more.percent);
        self.guns.extend(more.guns);
        self.place.extend(more.place);
        self.ships.extend(more.ships);
        self.carriers.extend(more.carriers);
        self.racks.extend(more.racks);
        self.missions.extend(more.missions);
        self.enemy.extend(more.enemy);
        self.trigger.extend(more.trigger);
        self.action.extend(more.action);
    }
}
