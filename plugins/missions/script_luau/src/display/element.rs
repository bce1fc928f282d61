//! The elements of the display that files in `hud/` define.

use super::{
    Reach,
    canvas::{Canvas, Surface},
};
use crate::{
    defined::{
        file::{self, Definition},
        settings,
    },
    explain::raise,
    script::{Access, Script},
    scripts::Scripts,
};
use mlua::Function;
use sortie_sdk::{
    declared::DeclaredSetting,
    host::HOST,
    paint::{Frame, HudElement, HudElementRef, Pen, SceneRef, Theme},
    prelude::*,
};
use std::{cell::RefCell, rc::Rc};

const FOLDER: &str = "hud";
const KEYS: [&str; 3] = ["draw", "in_every_view", "without_ship"];

/// The settings as they stand on this frame, and whose they are.
#[derive(Default)]
struct LocalSettings {
    all: Vec<DeclaredSetting>,
    seat: usize,
}

struct Gauge {
    script: Rc<Script>,
    canvas: Canvas,
    settings: Rc<RefCell<LocalSettings>>,
    draw: Function,
    is_in_every_view: bool,
    is_shown_without_ship: bool,
}

struct LuauElement {
    scripts: Rc<Scripts>,
    definition: Definition<Gauge>,
}

pub fn provide(host: &Host, scripts: &Rc<Scripts>) -> Result {
    for definition in Definition::all_in(host, super::files(host)?, FOLDER)? {
        host.provide(
            &definition.name.clone(),
            HudElementRef::of(LuauElement { scripts: scripts.clone(), definition }),
        )?;
    }
    file::provide_check(host, scripts, FOLDER, |scripts, view, path| {
        Reach::Queries.check_calls(&scripts.game.host, path)?;
        Gauge::load(scripts, view, path).map(drop)
    })
}

impl LocalSettings {
    fn read(host: &Host, view: &View) -> Self {
        Self { all: DeclaredSetting::all(host), seat: view.local_seat() }
    }
}

impl Gauge {
    fn load(scripts: &Scripts, view: &View, path: &str) -> Result<Option<Self>> {
        let host = &scripts.game.host;
        let settings = Rc::new(RefCell::new(LocalSettings::read(host, view)));
        let local = settings.clone();
        let read_setting = move |lua: &mlua::Lua, path: String| {
            let local = local.borrow();
            let setting = settings::find(&local.all, &path).map_err(|error| raise(&error))?;
            Script::of(lua)?.to_luau(&setting.values[local.seat])
        };
        let script = Reach::Queries
            .script(scripts, |lua, globals| globals.set(settings::READ, lua.create_function(read_setting)?))?;
        let Some(table) = file::run(&script, Some(view), path, &KEYS)? else { return Ok(None) };
        Ok(Some(Self {
            canvas: Canvas::new(host, &script)?,
            script,
            settings,
            draw: table.function("draw")?.ok_or_else(|| table.lacks("draw"))?,
            is_in_every_view: table.flag("in_every_view")?,
            is_shown_without_ship: table.flag("without_ship")?,
        }))
    }

    fn paint(&self, host: &Host, view: &View, frame: &Frame, ship: &str, theme: &Theme) -> Result {
        let script = &self.script;
        self.settings.replace(LocalSettings::read(host, view));
        // Frames go on while ticks stand still, and each has a whole budget.
        script.sandbox.begin_tick().map_err(Error::new)?;
        let camera = host.need::<SceneRef>(HOST)?.camera()?;
        let surface = Surface { sheet: Pen::new(host)?.sheet(theme), theme: *theme, frame: *frame, camera };
        self.canvas.paint(view, surface, |canvas| {
            let arguments = (canvas, ship, frame.time, view.local_seat());
            script.enter(Access::Read(view), || script.call(&self.draw, arguments))?
        })
    }
}

impl HudElement for LuauElement {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let game = &self.scripts.game;
        let shows_instruments = theme.instruments != 0 && seat.view == Name::NONE;
        let has_ship = game.is_intact(view, seat.ship);
        if seat.ship != Object::NONE
            && let Some(gauge) = self.definition.get(|path| Gauge::load(&self.scripts, view, path))
            && (has_ship || gauge.is_shown_without_ship)
            && (shows_instruments || gauge.is_in_every_view)
        {
            let ship = if has_ship { view.name_of(seat.ship) } else { String::new() };
            // An error here would switch off every mod's elements, so it is only a warning.
            self.definition.or_warn(gauge.paint(&game.host, view, frame, &ship, theme));
        }
        Ok(())
    }
}
