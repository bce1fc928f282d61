//! Gathers a mission or a campaign, and the player's own files that it names, into a mod.

use crate::{
    app::App,
    document::{Document, ItemExt, write},
    library::{DATA, folders_of},
    project::{self, BRIEFING, Disk, MISSION, Project, RADIO, stem},
    schema::LINES,
};
use sortie_sdk::{check::PATHS, events::jobs::Pack, prelude::*};
use std::collections::{BTreeMap, BTreeSet};

/// The folder of the player's that zips are written to.
pub const SHARED: &str = "shared";
/// The scope of the keys of each folder whose files may name others.
const SCOPES: [(&str, &str); 11] = [
    ("missions", "mission"),
    ("campaigns", "campaign"),
    ("briefings", "briefing"),
    ("rooms", "room"),
    ("radio", "radio"),
    ("ships", "ship"),
    ("fields", "field"),
    ("skies", "sky"),
    ("terrains", "terrain"),
    ("munitions", "munition"),
    ("scores", "score"),
];

const NAMED_BY_SCRIPTS: [&str; 6] = ["ships", "radio", "munitions", "sounds", "music", "skies"];

/// What the author says of their mod.
#[derive(Clone)]
pub struct Label {
    pub id: String,
    pub version: String,
    pub description: String,
}

/// Each of its maps goes by the path in the tree.
struct Gathering<'a> {
    app: &'a App,
    project: &'a Project,
    texts: BTreeMap<String, String>,
    /// Where each further file is in the player's folder.
    copies: BTreeMap<String, String>,
}

impl Gathering<'_> {
    fn add_text(&mut self, path: &str, document: &Document, folder_on_disk: &str) -> Result {
        if self.texts.insert(path.into(), document.text().into()).is_some() {
            return Ok(());
        }
        let folder = path.split('/').next().unwrap_or_default();
        let Some((_, scope)) = SCOPES.iter().find(|(own, _)| *own == folder) else { return Ok(()) };
        for reference in self.app.schema.references(document.root(), scope) {
            match reference.kind.as_str() {
                PATHS => self.add_path(&reference.name)?,
                LINES => self.add_named("radio", reference.name.split('.').next().unwrap_or_default())?,
                kind => self.add_named(kind, &reference.name)?,
            }
        }
        if folder == "ships" {
            self.add_named("models", stem(path))?;
        }
        if folder == "missions" {
            self.add_named("radio", &stem(path).replace('-', "_"))?;
            if let Some(script) = document.root().text("script") {
                self.add_script(script, folder_on_disk)?;
            }
        }
        Ok(())
    }

    /// Adds a script of the player's, and whatever a quoted word in it may name: another script, a type or a speaker.
    fn add_script(&mut self, name: &str, folder_on_disk: &str) -> Result {
        let store = format!("{folder_on_disk}/{name}");
        let Ok(Some(bytes)) = self.app.read(&store) else { return Ok(()) };
        if self.copies.insert(format!("missions/{name}"), store).is_some() {
            return Ok(());
        }
        let is_name = |word: &&str| {
            !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "_-./".contains(letter))
        };
        let text = String::from_utf8_lossy(&bytes);
        for word in BTreeSet::from_iter(text.split(['"', '\'']).filter(is_name)) {
            let word = word.trim_start_matches("./");
            self.add_script(&format!("{}.luau", word.trim_end_matches(".luau")), folder_on_disk)?;
            for folder in NAMED_BY_SCRIPTS {
                self.add_named(folder, word.split(['.', '/']).next().unwrap_or_default())?;
            }
        }
        Ok(())
    }

    fn add_copy(&mut self, path: &str, store: &str) {
        if self.app.stamp(store) != 0 {
            self.copies.insert(path.into(), store.into());
        }
    }

    /// Adds a file if it is open or is the player's. One of the game's is left out, as everyone has it.
    fn add_path(&mut self, path: &str) -> Result {
        let store = format!("{DATA}/{path}");
        let folder = store.rsplit_once('/').map_or(DATA, |(folder, _)| folder);
        let mut open =
            self.project.files.iter().enumerate().filter(|(index, file)| *index == MISSION || file.is_in_use());
        if let Some((_, file)) = open.find(|(_, file)| file.path == path) {
            self.add_text(path, &file.document, folder)?;
        } else if !path.ends_with(".toml") {
            self.add_copy(path, &store);
        } else if let Some(bytes) = self.app.read(&store)? {
            self.add_text(path, &project::parse(&store, &bytes)?, folder)?;
        }
        Ok(())
    }

    /// Adds the files of a name in a folder, whatever their endings.
    fn add_named(&mut self, folder: &str, name: &str) -> Result {
        let is_named = |file: &String| Name::new(file.split('.').next().unwrap_or_default()) == Name::new(name);
        let mut files = self.app.list(&format!("{DATA}/{folder}"));
        let open = self.project.files.iter().filter_map(|file| file.path.strip_prefix(folder)?.strip_prefix('/'));
        files.extend(open.map(String::from));
        for file in files.into_iter().filter(is_named) {
            self.add_path(&format!("{folder}/{}", file.to_lowercase()))?;
        }
        Ok(())
    }

    /// Gives players a way to a mission that is in no campaign: instant action, and with a briefing a campaign of one.
    fn offer_mission(&mut self, id: &str) -> Result {
        let files = &self.project.files;
        let name = files[MISSION].name();
        self.add_text(&format!("missions/{name}.toml"), &files[MISSION].document, folders_of(self.project)[0])?;
        self.add_path(&files[RADIO].path)?;
        let offer = write::pair("missions", &write::list([name]));
        self.texts.insert(format!("menus/{id}.toml"), format!("format = 1\n\n{offer}\n"));
        if files[BRIEFING].is_in_use() {
            self.add_path(&files[BRIEFING].path)?;
            let title = write::pair("title", &files[MISSION].document.root().text("title").unwrap_or(name).into());
            let stop = write::table([("name", name.into()), ("briefing", files[BRIEFING].name().into())]);
            let text = format!("format = 1\n\n{title}\n{}", write::sections("mission", &[stop]));
            self.texts.insert(format!("campaigns/{id}.toml"), text);
        }
        Ok(())
    }
}

/// The job that packs the project's mission, or the campaign that is the file with this index.
pub fn pack(app: &App, project: &Project, campaign: Option<usize>, label: &Label) -> Result<Pack> {
    let mut gathering = Gathering { app, project, texts: BTreeMap::new(), copies: BTreeMap::new() };
    match campaign.map(|index| &project.files[index]) {
        Some(file) => gathering.add_text(&file.path, &file.document, DATA)?,
        None => gathering.offer_mission(&label.id)?,
    }
    let in_mod = |all: BTreeMap<String, String>| {
        all.into_iter().fold(Fields::default(), |fields, (path, value)| fields.with(format!("{DATA}/{path}"), value))
    };
    let keys = [("id", &label.id), ("version", &label.version), ("description", &label.description)];
    let manifest: String = keys.iter().map(|(key, value)| write::pair(key, &(*value).into()) + "\n").collect();
    Ok(Pack {
        files: in_mod(gathering.texts).with("mod.toml", manifest),
        copies: in_mod(gathering.copies),
        out: format!("{SHARED}/{}-{}.zip", label.id, label.version).into(),
    })
}
