//! A munition's file, as the workshop reads, changes and saves it.

use crate::{app::App, words::file_stem};
use sortie_sdk::{
    prelude::{Error, Result},
    tr,
    words::spoken,
};
use std::{cell::RefCell, rc::Rc};
use toml::{Table, Value};

const FOLDER: &str = "data/munitions";
/// What a new munition starts as.
const TEMPLATE: &str = r#"
format = 1
speed = 500
velocity = "inherited"
life = 600
per_rack = 8
damage = { shield = 40, hull = 40 }
sound = "missile"
look = { colour = [1, 0.75, 0.4], width = 70, model = "missile", trail = "missile_trail", bursts = 0.3 }

[[block]]
name = "nose"
on = [{ trigger = "proximity", within = 1200, action = "impulse" }]

[[block]]
name = "body"
welds = ["nose"]
on = [
    { trigger = "time", after = 20, action = "home", speed = 800, turn = 0.06, seeks = true },
    { trigger = "impulse", action = "explode", radius = 3000, damage = { shield = 90, hull = 80 } },
]
"#;

/// The names of the player's own munitions.
pub fn design_names(app: &App) -> Result<Vec<String>> {
    let files = app.shell.list(FOLDER.into())?;
    Ok(files.iter().filter_map(|file| file.strip_suffix(".toml")).map(String::from).collect())
}

fn path_of(name: &str) -> String {
    format!("{FOLDER}/{name}.toml")
}

/// A munition that is being worked on. The screens that change it share its file, and save each change as it is made.
#[derive(Clone)]
pub struct Design {
    pub name: String,
    pub file: Rc<RefCell<Table>>,
}

impl Design {
    fn new(name: String, file: Table) -> Self {
        Self { name, file: Rc::new(RefCell::new(file)) }
    }

    /// Saves a new one, under a name that no munition has.
    pub fn create(app: &App) -> Result<Self> {
        let taken = app.names_in("munitions")?;
        let mut names = (1..).map(|number| format!("design_{number}"));
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        let mut file: Table = TEMPLATE.parse().map_err(Error::new)?;
        file.insert("title".into(), spoken(&name).into());
        let design = Self::new(name, file);
        design.save(app)?;
        Ok(design)
    }

    pub fn read(app: &App, name: &str) -> Result<Self> {
        let text = app.shell.load(path_of(name).as_str().into())?.unwrap_or_default();
        match text.parse::<Table>() {
            Ok(file) => Ok(Self::new(name.into(), file)),
            Err(cause) => {
                Err(Error::new(format_args!("{name}.toml cannot be read, and is left as it is: {}", cause.message())))
            }
        }
    }

    pub fn save(&self, app: &App) -> Result {
        let text = self.file.borrow().to_string();
        app.shell.store(path_of(&self.name).as_str().into(), text.as_str().into())
    }

    pub fn title(&self) -> String {
        match self.file.borrow().get("title").and_then(Value::as_str) {
            Some(title) => title.into(),
            None => spoken(&self.name),
        }
    }

    /// Gives it another title, and its file a name to match.
    pub fn rename(&mut self, app: &App, title: &str) -> Result {
        let name = file_stem(title)?;
        if name != self.name {
            if app.names_in("munitions")?.contains(&name) {
                return Err(Error::new(tr!("There is a munition of that name already.")));
            }
            app.shell.rename(path_of(&self.name).as_str().into(), path_of(&name).as_str().into())?;
            self.name = name;
        }
        self.file.borrow_mut().insert("title".into(), title.into());
        self.save(app)
    }
}

/// The list under a key, which is made if it is not there. A file that was edited by hand may have something else.
fn list_mut<'a>(table: &'a mut Table, key: &str) -> Option<&'a mut Vec<Value>> {
    table.entry(key).or_insert(Value::Array(Vec::new())).as_array_mut()
}

fn items(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub fn blocks(file: &Table) -> &[Value] {
    items(file.get("block"))
}

pub fn blocks_mut(file: &mut Table) -> Option<&mut Vec<Value>> {
    list_mut(file, "block")
}

pub fn block_name(block: &Value) -> &str {
    block.get("name").and_then(Value::as_str).unwrap_or_default()
}

/// A block's reactions, each of which is a trigger and an action.
pub fn reactions(block: &Value) -> &[Value] {
    items(block.get("on"))
}

pub fn reactions_mut(block: &mut Value) -> Option<&mut Vec<Value>> {
    list_mut(block.as_table_mut()?, "on")
}
