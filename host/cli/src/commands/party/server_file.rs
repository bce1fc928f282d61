//! The config file of `sortie serve`.

use sortie_files::read_toml;
use sortie_sdk::{
    abi::host::lobby::{Reach, ReachKind},
    prelude::*,
    words,
};
use std::path::Path;

const FORMAT: u32 = 1;

sortie_sdk::choice! {
    pub enum Reaches {
        Address = "address",
        LocalNetwork = "local-network",
        Internet = "internet",
    }
}

sortie_sdk::settings! {
    pub struct ServerFile {
        /// The version of this kind of file.
        format: Option<Located<u32>>,
        /// What the game is called.
        #[setting(default = "Sortie".into())]
        title: String,
        /// The address and port to use.
        listen: Option<String>,
        /// Whom the server may contact.
        #[setting(default = Reaches::Address)]
        reach: Reaches,
        /// For the internet, the address of a relay.
        relay: Option<String>,
        /// A flight starts when this many players have joined.
        #[setting(default = 1, range = 1..=8)]
        seats: u32,
        /// How many more seats there are.
        #[setting(default = 0, range = 0..=7)]
        spare: u32,
        /// Whether it waits, too, until all of them are ready.
        #[setting(default = false)]
        waits_for_ready: bool,
        /// The seconds from the end of one flight to the start of the next.
        #[setting(default = 15.0, range = 0.0..=3600.0)]
        interval: f64,
        /// The missions that are flown in turn, each as a name or as a path from this file.
        missions: Vec<String>,
        /// The types of ship that a player may ask for. With none, they may ask for any.
        ships: Vec<Located<String>>,
        /// What each flight carries in.
        carry: Option<Node>,
    }
}

/// No other kind of file has any of these at its top.
const OWN_KEYS: [&str; 6] = ["listen", "reach", "relay", "spare", "waits_for_ready", "interval"];
/// Nor has any one of these beside `missions`, which the menus' file has too.
const KEYS_BESIDE_MISSIONS: [&str; 3] = ["title", "seats", "carry"];

/// Whether a file is meant as a server's, by its keys.
pub fn is_server_file(path: &Path) -> bool {
    let Ok(table) = read_toml(path) else { return false };
    let has_any = |keys: &[&str]| keys.iter().any(|key| table.get(key).is_some());
    has_any(&OWN_KEYS) || (has_any(&["missions"]) && has_any(&KEYS_BESIDE_MISSIONS))
}

impl ServerFile {
    /// With no file, each key has its default.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Self::read(&Node::from_value("", &Fields::default().into())) };
        let table = read_toml(path)?;
        let file = Self::read(&table)?;
        if let Some(format) = file.format.as_ref().filter(|format| format.value != FORMAT) {
            let error = Error::new(format_args!("this file is in format {}, and Sortie reads {FORMAT}", format.value));
            return Err(error.help("update Sortie.").at(format.span));
        }
        let keys: Vec<String> = (Self::KEYS)().iter().map(|setting| setting.key.to_string()).collect();
        for entry in &table.children {
            if !keys.iter().any(|key| Name::new(key) == Name::new(&entry.key)) {
                let message = format!("{:?} is not a key of a server's file", entry.key);
                return Err(words::unknown(message, &entry.key, &keys).at(entry.key_span));
            }
        }
        if let Some(carry) = file.carry.as_ref().filter(|carry| !carry.is_table()) {
            return Err(Error::new("carry is not a table").help("write it as [carry].").at(carry.span));
        }
        Ok(file)
    }

    pub fn ship_names(&self) -> Vec<&str> {
        self.ships.iter().map(|ship| &*ship.value).collect()
    }

    /// `types` are the names of all that there are.
    pub fn check_ships(&self, types: &[String]) -> Result {
        for Located { value: ship, span } in &self.ships {
            if !types.contains(ship) {
                return Err(words::unknown(format_args!("there is no ship type {ship:?}"), ship, types).at(*span));
            }
        }
        Ok(())
    }

    pub fn reach(&self) -> Reach {
        let kind = match self.reach {
            Reaches::Address => ReachKind::ADDRESS,
            Reaches::LocalNetwork => ReachKind::LOCAL_NETWORK,
            Reaches::Internet => ReachKind::INTERNET,
        };
        let text = |given: &Option<String>| given.clone().unwrap_or_default().into();
        Reach { kind, address: text(&self.listen), relay: text(&self.relay), ..Reach::default() }
    }
}
