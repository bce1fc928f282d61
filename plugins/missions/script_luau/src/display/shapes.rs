//! What a script has asked to have drawn. Nothing reaches the canvas until the script has returned.

use sortie_sdk::{
    paint::{Align, Colour, Point, Sheet},
    prelude::*,
};

/// Left, top, right and bottom, in the sheet's units.
pub type Area = [f32; 4];

pub enum Form {
    Text { text: String, at: Point, align: Align, size: f32 },
    Line { ends: [Point; 2], width: f32 },
    Outline { area: Area, width: f32 },
    Arc { centre: Point, radius: f32, angles: [f32; 2], width: f32 },
    Box(Area),
    Panel(Area),
    Bar { area: Area, share: f32 },
    Picture { area: Area, path: String },
}

pub struct Shape {
    pub form: Form,
    pub colour: Colour,
}

impl Shape {
    pub fn paint(&self, view: &View, sheet: &Sheet) -> Result {
        let colour = self.colour;
        match &self.form {
            Form::Text { text, at, align, size } => sheet.text(text, *at, *align, *size, colour),
            Form::Line { ends, width } => sheet.path(ends, *width, colour),
            &Form::Outline { area: [left, top, right, bottom], width } => {
                sheet.path(&[[left, top], [right, top], [right, bottom], [left, bottom], [left, top]], width, colour)
            }
            &Form::Arc { centre, radius, angles, width } => sheet.arc(centre, radius, angles, width, colour),
            Form::Box(area) => sheet.rectangle(*area, colour),
            Form::Panel(area) => sheet.panel(*area, colour),
            Form::Bar { area, share } => sheet.bar(*area, *share, colour),
            Form::Picture { area, path } => sheet.pen.picture(view.intern(path), sheet.area(*area), colour),
        }
    }
}
