//! What every screen works with.

use crate::{
    catalogue::Catalogue,
    options::{self, WithOption},
    screens::Screen,
};
use sortie_sdk::{
    abi::{
        game::campaign::{CampaignsRef, Career, PartyRef, StoryRef},
        host::{lobby::LobbyRef, shell::ShellRef, workbench::WorkbenchRef},
    },
    events::{Music, Speech, requests},
    host::HOST,
    paint::{Pen, Ruler, SceneRef, Theme},
    prelude::*,
    words::spoken,
};
use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::HashMap,
};

/// The switch of the display that says at what scale distances are shown.
const TRUE_SCALE: &str = "hud.true_scale";

/// A change to the stack of screens. It waits until the screen that asks for it has been drawn.
pub enum Transition {
    Open(Box<dyn Screen>),
    Back,
    BackToMainMenu,
}

/// Something that the player can pick: its name in the game's files, and what the menus call it.
pub struct Titled {
    pub name: String,
    pub title: String,
}

/// A choice's row shows the title.
impl AsRef<str> for Titled {
    fn as_ref(&self) -> &str {
        &self.title
    }
}

pub struct App {
    pub host: Host,
    pub game: Combat,
    pub shell: ShellRef,
    pub pen: Pen,
    pub scene: SceneRef,
    pub transitions: RefCell<Vec<Transition>>,
    /// The line under the rows. It may be empty.
    pub notice: RefCell<String>,
    /// Whether the top screen has to be loaded again.
    pub is_stale: Cell<bool>,
    /// Each picture's width over its height, by its path, once it has been shown.
    pub aspects: RefCell<HashMap<String, f32>>,
    /// The request that is made once the movies that have been queued are over.
    pub request_after_movies: RefCell<Option<Event>>,
    campaigns: Lookup<CampaignsRef>,
    stories: Lookup<StoryRef>,
    parties: Lookup<PartyRef>,
    lobbies: Lookup<LobbyRef>,
    /// The title of each ship type that has been asked for, by its name.
    ship_titles: RefCell<HashMap<String, String>>,
    catalogue: OnceCell<Result<Catalogue>>,
    /// It is kept until a setting may have changed.
    ruler: Cell<Option<Ruler>>,
}

impl App {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            host: *host,
            game: Combat::new(host)?,
            shell: host.need(HOST)?,
            pen: Pen::new(host)?,
            scene: host.need(HOST)?,
            transitions: RefCell::default(),
            notice: RefCell::default(),
            is_stale: Cell::new(false),
            aspects: RefCell::default(),
            request_after_movies: RefCell::default(),
            campaigns: host.lookup(),
            stories: host.lookup(),
            parties: host.lookup(),
            lobbies: host.lookup(),
            ship_titles: RefCell::default(),
            catalogue: OnceCell::new(),
            ruler: Cell::new(None),
        })
    }

    /// Whether the mission is the one behind the main menu, and no flight.
    pub fn is_at_main_menu(&self) -> bool {
        self.host.get(options::HOME)
    }

    pub fn open(&self, screen: impl Screen + 'static) {
        self.transitions.borrow_mut().push(Transition::Open(Box::new(screen)));
    }

    pub fn back(&self) {
        self.transitions.borrow_mut().push(Transition::Back);
    }

    pub fn back_to_main_menu(&self) {
        self.transitions.borrow_mut().push(Transition::BackToMainMenu);
    }

    /// Stops whoever was speaking for the last screen, and starts a piece of music if one is named.
    pub fn play_music(&self, view: &View, name: Option<&str>) {
        view.announce(Speech::default());
        if let Some(name) = name {
            view.announce(Music { name: name.to_owned().into(), seat: None });
        }
    }

    /// Has the top screen read what it shows again.
    pub fn refresh(&self) {
        self.is_stale.set(true);
        self.ruler.set(None);
    }

    /// Writes a line under the rows, until the player moves on. A new one goes to the log too.
    pub fn show_notice(&self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() && *self.notice.borrow() != text {
            sortie_sdk::tracing::info!("{}", sortie_sdk::words::english(&text));
        }
        self.notice.replace(text);
    }

    /// Writes an error and its help under the rows.
    pub fn show_error(&self, error: &Error) {
        self.show_notice(tr!("{problem} {help}", problem = error, help = error.help));
    }

    pub fn clear_notice(&self) {
        self.notice.borrow_mut().clear();
    }

    /// A text in the player's language.
    pub fn translate(&self, text: &str) -> String {
        self.pen.0.translate(text.into()).map_or_else(|_| text.into(), String::from)
    }

    /// A text as it would be shown in flight, with the player's key for each `[action]`, and each `[9000 units]` at
    /// their scale.
    pub fn written_out(&self, text: &str) -> String {
        if !text.contains('[') {
            return text.into();
        }
        let write = || self.pen.with_keys(&self.ruler()?.with_distances(&self.pen, text)?, &self.host.bindings()?);
        write().unwrap_or_else(|_| text.into())
    }

    fn ruler(&self) -> Result<Ruler> {
        if let Some(ruler) = self.ruler.get() {
            return Ok(ruler);
        }
        let is_true_scale = self.shell.keys()?.iter().all(|key| &*key.path != TRUE_SCALE || key.value.is_true());
        let ruler = Ruler::of(&Theme::default().with_true_scale(is_true_scale));
        self.ruler.set(Some(ruler));
        Ok(ruler)
    }

    /// Saves a key of config in the player's file.
    pub fn set_config(&self, path: &str, value: impl Into<Value>) -> Result {
        self.refresh();
        self.shell.set(path.into(), &value.into())
    }

    /// Takes a key of config out of the player's file.
    pub fn reset_config(&self, path: &str) -> Result {
        self.set_config(path, Value::None)
    }

    /// Leaves this mission after the frame, with one of the [`requests`].
    pub fn request(&self, request: impl Into<Event>) -> Result {
        self.shell.go(&request.into())
    }

    /// Goes back to the menus, at the screen that this mission came from.
    pub fn return_to_menus(&self) -> Result {
        let request = requests::Home {}
            .with_option(options::SCREEN, self.host.get(options::RETURNS_TO))
            .with_option(options::SUBJECT, self.host.get(options::SUBJECT));
        self.request(request)
    }

    pub fn campaigns(&self, view: &View) -> Result<CampaignsRef> {
        let campaigns = self.campaigns.get(view, const { Name::new("campaigns") });
        campaigns.ok_or_else(|| Error::new(tr!("The plugin campaign is not running.")))
    }

    /// There is none if an older plugin has taken the place of `campaign`.
    pub fn story(&self, view: &View) -> Option<StoryRef> {
        self.stories.get(view, const { Name::new("story") })
    }

    /// The pilots whose saves can be used, the last to fly first.
    pub fn usable_careers(&self, view: &View) -> Vec<Career> {
        let careers = self.campaigns(view).and_then(|campaigns| campaigns.careers()).unwrap_or_default();
        careers.into_iter().filter(|career| !career.is_refused).collect()
    }

    pub fn party(&self, view: &View) -> Result<PartyRef> {
        let party = self.parties.get(view, const { Name::new("party") });
        party.ok_or_else(|| Error::new(tr!("The plugin campaign is not running.")))
    }

    pub fn lobby(&self, view: &View) -> Result<LobbyRef> {
        let lobby = self.lobbies.get(view, const { Name::new("network") });
        lobby.ok_or_else(|| Error::new(tr!("The plugin network is not running.")))
    }

    /// It has the clipboard.
    pub fn workbench(&self) -> Result<WorkbenchRef> {
        self.host.need(HOST)
    }

    pub fn catalogue(&self) -> Result<&Catalogue> {
        let loaded = self.catalogue.get_or_init(|| Catalogue::load(&self.host));
        loaded.as_ref().map_err(Error::clone)
    }

    /// The names, without their ending, of the TOML files in a folder of the game's.
    pub fn names_in(&self, folder: &str) -> Result<Vec<String>> {
        let stem = |path: &RString| Some(path.rsplit('/').next()?.strip_suffix(".toml")?.to_owned());
        Ok(self.host.files.list(folder.into())?.iter().filter_map(stem).collect())
    }

    /// The file `missions/NAME.toml`, or one of another kind.
    pub fn document(&self, kind: &str, name: &str) -> Result<Node> {
        self.host.files.document(format!("{kind}s/{name}.toml").as_str().into(), kind.into())
    }

    /// The title of a ship type, quickly enough for each frame.
    pub fn ship_title(&self, name: &str) -> String {
        const MOST_KEPT: usize = 256;
        let mut titles = self.ship_titles.borrow_mut();
        // Other machines choose some of the names.
        if titles.len() > MOST_KEPT {
            titles.clear();
        }
        titles.entry(name.into()).or_insert_with(|| self.title_of("ship", name)).clone()
    }

    /// The title of `missions/NAME.toml`, or of a file of another kind. Without one, it is made from the name.
    pub fn title_of(&self, kind: &str, name: &str) -> String {
        if let Ok(file) = self.document(kind, name)
            && let Some(title) = text_at(&file, "title")
        {
            return title.into();
        }
        spoken(&name.replace('-', " "))
    }

    /// What a TOML file says of itself in its opening comment.
    pub fn opening_comment(&self, folder: &str, name: &str) -> String {
        let Ok(file) = self.host.files.text(format!("{folder}/{name}.toml").as_str().into()) else {
            return String::new();
        };
        let comment: String = file.text.lines().map_while(|line| line.strip_prefix('#')).collect();
        comment.trim().into()
    }

    /// Files of one kind, each with its title.
    pub fn titled(&self, kind: &str, names: &[String]) -> Vec<Titled> {
        names.iter().map(|name| Titled { name: name.clone(), title: self.title_of(kind, name) }).collect()
    }
}

/// The text under a key of a file's table, if there is one.
pub fn text_at<'a>(table: &'a Node, key: &str) -> Option<&'a str> {
    table.get(key)?.value.text()
}

pub fn text_list(items: impl IntoIterator<Item = String>) -> Value {
    Value::List(items.into_iter().map(Value::from).collect())
}
