//! The pages of the menus that files in `pages/` define.

use super::{
    Reach,
    canvas::{Canvas, Surface},
    rows::{self, Row},
    saved::SavedSettings,
};
use crate::{
    defined::{
        file::{self, Definition},
        settings,
    },
    explain::raise,
    script::Script,
    scripts::Scripts,
    values,
};
use mlua::{Function, Lua, Table, Value as Luau};
use sortie_sdk::{
    abi::game::screen::{Screen, ScreenRef, Widget},
    paint::{Camera, Colour, Frame, Pen, Theme},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

const FOLDER: &str = "pages";
const KEYS: [&str; 3] = ["rows", "title", "draw"];
/// A page that has not been shown for this long may have been left, and its settings changed elsewhere.
const LEFT_AFTER: Duration = Duration::from_millis(300);
/// The work of saving a setting, and of reading the config again after that.
const WORK_A_SAVE: u64 = 5_000_000;

/// With no world, `math.random` has nothing else to take its seed from.
const SEED_CHANCE: &str = "math.randomseed(1)";

/// The frame is this many of the canvas's units high, as it is for the display.
const UNITS_HIGH: f32 = 600.0;
const LINES: Colour = [1.0, 0.72, 0.25, 1.0];
/// The colours of a friend, an enemy and anyone else.
const SIDES: [Colour; 3] = [[0.35, 0.9, 0.55, 1.0], [1.0, 0.35, 0.3, 1.0], [0.75, 0.8, 0.85, 1.0]];

struct Page {
    script: Rc<Script>,
    canvas: Canvas,
    saved: Rc<SavedSettings>,
    title: String,
    list_rows: Function,
    draw: Option<Function>,
    /// Those that the menus were last given.
    rows: RefCell<Vec<Row>>,
    last_shown: Cell<Instant>,
}

struct LuauScreen {
    scripts: Rc<Scripts>,
    definition: Definition<Page>,
}

pub fn provide(host: &Host, scripts: &Rc<Scripts>) -> Result {
    for definition in Definition::all_in(host, super::files(host)?, FOLDER)? {
        host.provide(&definition.name.clone(), ScreenRef::of(LuauScreen { scripts: scripts.clone(), definition }))?;
    }
    file::provide_check(host, scripts, FOLDER, |scripts, _, path| {
        Reach::Settings.check_calls(&scripts.game.host, path)?;
        let page = Page::load(scripts, path)?;
        page.map(|page| page.widgets()).transpose().map(drop)
    })
}

/// `may_save` is false while files are being checked, which must leave the player's config alone.
fn install_settings(lua: &Lua, globals: &Table, saved: &Rc<SavedSettings>, may_save: bool) -> mlua::Result<()> {
    let reader = saved.clone();
    let read = move |lua: &Lua, path: String| {
        Script::of(lua)?.to_luau(&reader.key(&path).map_err(|error| raise(&error))?.value)
    };
    globals.set(settings::READ, lua.create_function(read)?)?;

    let writer = saved.clone();
    let change = move |lua: &Lua, (path, value): (String, Luau)| {
        Script::of(lua)?.sandbox.budget.charge(WORK_A_SAVE);
        let value = values::from_luau(&value).map_err(|error| raise(&error))?;
        if may_save {
            writer.set(&path, &value).map_err(|error| raise(&error))?;
        }
        Ok(())
    };
    globals.set(settings::CHANGE, lua.create_function(change)?)
}

impl Page {
    fn load(scripts: &Scripts, path: &str) -> Result<Option<Self>> {
        let host = &scripts.game.host;
        let saved = Rc::new(SavedSettings::new(host)?);
        let may_save = !host.get(sortie_sdk::options::CHECKING);
        let script =
            Reach::Settings.script(scripts, |lua, globals| install_settings(lua, globals, &saved, may_save))?;
        script.sandbox.lua.load(SEED_CHANCE).exec().map_err(Error::new)?;
        let Some(table) = file::run(&script, None, path, &KEYS)? else { return Ok(None) };
        Ok(Some(Self {
            canvas: Canvas::new(host, &script)?,
            script,
            saved,
            title: table.text("title")?.ok_or_else(|| table.lacks("title"))?,
            list_rows: table.function("rows")?.ok_or_else(|| table.lacks("rows"))?,
            draw: table.function("draw")?,
            rows: RefCell::default(),
            last_shown: Cell::new(Instant::now()),
        }))
    }

    fn widgets(&self) -> Result<RVec<Widget>> {
        if self.last_shown.replace(Instant::now()).elapsed() > LEFT_AFTER {
            self.saved.forget();
        }
        self.rows.take();
        if let Some(Some(returned)) = self.script.enter_without_world(|| self.script.call::<Luau>(&self.list_rows, ()))
        {
            self.rows.replace(rows::read(&returned, &self.saved)?);
        }
        Ok(self.rows.borrow().iter().map(|row| row.widget.clone()).collect())
    }

    fn change(&self, id: &str, given: &Value) -> Result {
        let rows = self.rows.borrow();
        let Some(row) = rows.iter().find(|row| *row.widget.id == *id) else { return Ok(()) };
        let value = row.value_of(given);
        if let Some(key) = &row.key {
            self.saved.set(&key.path, &value)?;
        }
        if let Some(change) = &row.change {
            let value = self.script.to_luau(&value).map_err(Error::new)?;
            self.script.enter_without_world(|| self.script.call::<()>(change, value));
        }
        Ok(())
    }

    fn paint(&self, host: &Host, view: &View, frame: &Frame, [left, top, right, bottom]: [f32; 4]) -> Result {
        let Some(draw) = &self.draw else { return Ok(()) };
        let scale = frame.height / UNITS_HIGH;
        let theme =
            Theme { scale, colour: LINES, sides: SIDES, origin: [left, top], ..Theme::default() }.with_true_scale(true);
        let surface = Surface { sheet: Pen::new(host)?.sheet(&theme), theme, frame: *frame, camera: Camera::default() };
        let (width, height) = ((right - left) / scale, (bottom - top) / scale);
        self.canvas.paint(view, surface, |canvas| {
            self.script.enter_without_world(|| self.script.call(draw, (canvas, width, height)))?
        })
    }
}

impl LuauScreen {
    /// An error from a screen would switch off every mod's pages and elements, so each is only a warning.
    fn with_page<T: Default>(&self, work: impl FnOnce(&Page) -> Result<T>) -> Result<T> {
        let page = self.definition.get(|path| Page::load(&self.scripts, path));
        Ok(page.and_then(|page| self.definition.or_warn(work(page))).unwrap_or_default())
    }
}

impl Screen for LuauScreen {
    fn title(&self) -> Result<RString> {
        self.with_page(|page| Ok(page.title.as_str().into()))
    }

    fn widgets(&self) -> Result<RVec<Widget>> {
        self.with_page(Page::widgets)
    }

    fn change(&self, id: RStr<'_>, value: &Value) -> Result {
        self.with_page(|page| page.change(&id, value))
    }

    fn draw(&self, view: &View, frame: &Frame, area: &[f32; 4]) -> Result {
        self.with_page(|page| page.paint(&self.scripts.game.host, view, frame, *area))
    }
}
