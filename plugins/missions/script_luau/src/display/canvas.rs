//! The table of functions that a script draws with.

use super::{
    shapes::{Area, Form, Shape},
    style::Style,
};
use crate::{defined::table::finite_number, explain::raise, script::Script, values};
use mlua::{Lua, Table, Value as Luau, Variadic};
use sortie_sdk::{
    check,
    paint::{Camera, Colour, Frame, Point, Sheet, Theme, project},
    prelude::*,
    words,
};
use std::{cell::RefCell, rc::Rc};

/// The work of each call, so that a frame has room for about 5,000.
const WORK_A_CALL: u64 = 100_000;
const WORK_A_BYTE: u64 = 5000;
/// No number that is drawn with goes beyond this, either way. It is far outside any frame.
const FURTHEST: f64 = 100_000.0;
/// The colour that leaves a picture as it is.
const UNTINTED: Colour = [1.0; 4];

/// What is drawn on, for one frame.
#[derive(Clone, Copy)]
pub struct Surface {
    pub sheet: Sheet,
    pub theme: Theme,
    pub frame: Frame,
    pub camera: Camera,
}

/// One frame's drawing.
struct Drawing {
    host: Host,
    surface: Surface,
    shapes: Vec<Shape>,
}

/// One of the table's functions.
struct Method {
    name: &'static str,
    parameters: &'static [&'static str],
    body: fn(&mut Drawing, &Arguments) -> Result<Vec<Value>>,
}

const METHODS: [Method; 12] = [
    Method { name: "text", parameters: &["text", "x", "y", "style"], body: text },
    Method { name: "line", parameters: &["x1", "y1", "x2", "y2", "style"], body: line },
    Method { name: "box", parameters: &["x", "y", "width", "height", "style"], body: filled_box },
    Method { name: "outline", parameters: &["x", "y", "width", "height", "style"], body: outline },
    Method { name: "panel", parameters: &["x", "y", "width", "height", "style"], body: panel },
    Method { name: "bar", parameters: &["x", "y", "width", "height", "share", "style"], body: bar },
    Method { name: "arc", parameters: &["x", "y", "radius", "from", "to", "style"], body: arc },
    Method { name: "picture", parameters: &["path", "x", "y", "width", "height", "style"], body: picture },
    Method { name: "measure", parameters: &["text", "style"], body: measure },
    Method { name: "wrap", parameters: &["text", "width", "style"], body: wrap },
    Method { name: "locate", parameters: &["position"], body: locate },
    Method { name: "distance", parameters: &["units"], body: distance },
];

/// Gives the parameters of one of the table's functions, or an error if it has none of this name.
pub fn check_method(name: &str) -> Result<&'static [&'static str]> {
    let found = METHODS.iter().find(|method| method.name == name);
    let names = METHODS.map(|method| method.name);
    let unknown = || words::unknown(format_args!("the canvas has no function {name:?}"), name, &names);
    found.map(|method| method.parameters).ok_or_else(unknown)
}

/// The metatable that tells a script of a misspelt function.
fn refusing_other_names(lua: &Lua) -> mlua::Result<Table> {
    let refuse = lua.create_function(|lua, (_, name): (Table, String)| {
        Script::of(lua)?.sandbox.budget.charge(WORK_A_CALL + WORK_A_BYTE * name.len() as u64);
        check_method(&name).map(drop).map_err(|error| raise(&error))
    })?;
    let metatable = lua.create_table_from([("__index", refuse)])?;
    metatable.set_readonly(true);
    Ok(metatable)
}

pub struct Canvas {
    host: Host,
    table: Table,
    /// There is one while the script's `draw` is running.
    drawing: Rc<RefCell<Option<Drawing>>>,
}

impl Canvas {
    pub fn new(host: &Host, script: &Script) -> Result<Self> {
        let drawing = Rc::<RefCell<Option<Drawing>>>::default();
        let lua = &script.sandbox.lua;
        let table = lua.create_table().map_err(Error::new)?;
        for method in &METHODS {
            let drawing = drawing.clone();
            let function = lua.create_function(move |lua, given: Variadic<Luau>| method.call(lua, &drawing, &given));
            table.set(method.name, function.map_err(Error::new)?).map_err(Error::new)?;
        }
        table.set_metatable(Some(refusing_other_names(lua).map_err(Error::new)?)).map_err(Error::new)?;
        table.set_readonly(true);
        Ok(Self { host: *host, table, drawing })
    }

    /// Has `draw` call the script with the table, and paints what that has asked for unless it fails.
    pub fn paint(&self, view: &View, surface: Surface, draw: impl FnOnce(&Table) -> Option<()>) -> Result {
        self.drawing.replace(Some(Drawing { host: self.host, surface, shapes: Vec::new() }));
        let outcome = draw(&self.table);
        if let (Some(drawing), Some(())) = (self.drawing.take(), outcome) {
            for shape in &drawing.shapes {
                shape.paint(view, &surface.sheet)?;
            }
        }
        Ok(())
    }
}

impl Method {
    fn call(&self, lua: &Lua, drawing: &RefCell<Option<Drawing>>, given: &[Luau]) -> mlua::Result<Variadic<Luau>> {
        let script = Script::of(lua)?;
        let bytes: usize = given.iter().filter_map(Luau::as_string).map(|text| text.as_bytes().len()).sum();
        script.sandbox.budget.charge(WORK_A_CALL + WORK_A_BYTE * bytes as u64);
        let arguments = Arguments { method: self, given };
        let results = match &mut *drawing.borrow_mut() {
            None => Err(Error::new("the canvas can only be used while draw is running")),
            Some(_) if given.len() > self.parameters.len() => Err(arguments.misuse("was given too many arguments")),
            Some(drawing) => (self.body)(drawing, &arguments),
        };
        results.map_err(|error| raise(&error))?.iter().map(|result| script.to_luau(result)).collect()
    }
}

struct Arguments<'a> {
    method: &'a Method,
    given: &'a [Luau],
}

impl Arguments<'_> {
    fn misuse(&self, fault: &str) -> Error {
        let Method { name, parameters, .. } = self.method;
        Error::new(format_args!("canvas.{name} {fault}"))
            .help(format_args!("call it with a dot, as canvas.{name}({}).", parameters.join(", ")))
    }

    fn get(&self, parameter: &str) -> &Luau {
        let index = self.method.parameters.iter().position(|name| *name == parameter);
        index.and_then(|index| self.given.get(index)).unwrap_or(&Luau::Nil)
    }

    fn read<T>(&self, parameter: &str, wanted: &str, convert: fn(&Luau) -> Option<T>) -> Result<T> {
        convert(self.get(parameter)).ok_or_else(|| self.misuse(&format!("needs {wanted} as its {parameter}")))
    }

    fn number(&self, parameter: &str) -> Result<f32> {
        Ok(self.read(parameter, "a finite number", finite_number)?.clamp(-FURTHEST, FURTHEST) as f32)
    }

    /// A number serves as text.
    fn text(&self, parameter: &str) -> Result<String> {
        self.read(parameter, "text", |given| {
            values::as_text(given).or_else(|| Some(values::as_number(given)?.to_string()))
        })
    }

    fn point(&self, x: &str, y: &str) -> Result<Point> {
        Ok([self.number(x)?, self.number(y)?])
    }

    fn area(&self) -> Result<Area> {
        let [left, top] = self.point("x", "y")?;
        let [width, height] = self.point("width", "height")?;
        Ok([left, top, left + width, top + height])
    }
}

impl Drawing {
    fn style(&self, arguments: &Arguments) -> Result<Style> {
        Style::read(arguments.get("style"), &self.surface.theme, self.surface.theme.colour)
    }

    fn add(&mut self, form: Form, style: &Style) -> Result<Vec<Value>> {
        self.shapes.push(Shape { form, colour: style.colour });
        Ok(Vec::new())
    }

    /// The argument `text`, with each action's key and each distance in place of what is in square brackets.
    fn text(&self, arguments: &Arguments) -> Result<String> {
        let text = arguments.text("text")?;
        if !text.contains('[') {
            return Ok(text);
        }
        let Sheet { pen, ruler, .. } = &self.surface.sheet;
        pen.with_keys(&ruler.with_distances(pen, &text)?, &self.host.bindings()?)
    }

    fn size_of(&self, text: &str, style: &Style) -> Result<f32> {
        match style.fit {
            Some(width) => self.surface.sheet.fitted_size(text, style.size, width),
            None => Ok(style.size),
        }
    }
}

fn text(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let (text, at) = (drawing.text(arguments)?, arguments.point("x", "y")?);
    let style = drawing.style(arguments)?;
    let size = drawing.size_of(&text, &style)?;
    drawing.add(Form::Text { text, at, align: style.align, size }, &style)
}

fn line(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let ends = [arguments.point("x1", "y1")?, arguments.point("x2", "y2")?];
    let style = drawing.style(arguments)?;
    drawing.add(Form::Line { ends, width: style.width }, &style)
}

fn filled_box(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    drawing.add(Form::Box(arguments.area()?), &drawing.style(arguments)?)
}

fn outline(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let area = arguments.area()?;
    let style = drawing.style(arguments)?;
    drawing.add(Form::Outline { area, width: style.width }, &style)
}

fn panel(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    drawing.add(Form::Panel(arguments.area()?), &drawing.style(arguments)?)
}

fn bar(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    drawing.add(Form::Bar { area: arguments.area()?, share: arguments.number("share")? }, &drawing.style(arguments)?)
}

/// A script's angles are degrees clockwise from straight up, as on a dial.
fn arc(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let (centre, radius) = (arguments.point("x", "y")?, arguments.number("radius")?);
    let angles = arguments.point("from", "to")?.map(|degrees| (degrees - 90.0).to_radians());
    let style = drawing.style(arguments)?;
    drawing.add(Form::Arc { centre, radius, angles, width: style.width }, &style)
}

fn picture(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let (path, area) = (arguments.text("path")?, arguments.area()?);
    check::file_name(&super::files(&drawing.host)?, check::PATHS, &path)?;

    let style = Style::read(arguments.get("style"), &drawing.surface.theme, UNTINTED)?;
    drawing.add(Form::Picture { area, path }, &style)
}

fn measure(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let text = drawing.text(arguments)?;
    let size = drawing.size_of(&text, &drawing.style(arguments)?)?;
    Ok(vec![drawing.surface.sheet.measure(&text, size)?.into()])
}

fn wrap(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let size = drawing.style(arguments)?.size;
    let lines = drawing.surface.sheet.wrap(&drawing.text(arguments)?, size, arguments.number("width")?)?;
    Ok(vec![Value::List(lines.iter().map(|line| words::verbatim(line).into()).collect())])
}

fn locate(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    let Surface { sheet, frame, camera, .. } = &drawing.surface;
    let pixel = project(camera, frame, arguments.read("position", "a vector", values::as_vector)?);
    let Some([x, y]) = pixel.filter(|pixel| pixel.iter().all(|coordinate| coordinate.is_finite())) else {
        return Ok(vec![Value::None, Value::None]);
    };
    Ok(vec![((x - sheet.origin[0]) / sheet.scale).into(), ((y - sheet.origin[1]) / sheet.scale).into()])
}

fn distance(drawing: &mut Drawing, arguments: &Arguments) -> Result<Vec<Value>> {
    Ok(vec![drawing.surface.sheet.distance(arguments.read("units", "a finite number", finite_number)?)?.into()])
}
