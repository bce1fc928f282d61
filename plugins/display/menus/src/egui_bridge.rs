//! Runs egui on the host's inputs, and draws what it makes on the canvas.

use crate::page::{Inscription, apply_style};
use egui::{
    FontData, FontDefinitions, FontFamily, ImageData, Key, Modifiers, Pos2, RawInput, Rect,
    epaint::{ClippedPrimitive, ImageDelta, Primitive},
    pos2, vec2,
};
use sortie_sdk::{
    events::front::{Pointer, Press, Release, Typed},
    paint::{Corner, Frame, Pen},
    prelude::*,
};
use std::{num::NonZero, time::Instant};

/// The menus are laid out for a screen of at least this size, and magnified to fit.
const LEAST_WIDTH: f32 = 1100.0;
const LEAST_HEIGHT: f32 = 720.0;
const LEAST_MAGNIFICATION: f32 = 0.05;
const LINES_A_WHEEL_STEP: f32 = 2.0;
const FONT: &str = "fonts/display.otf";
const ATLAS: Name = Name::new("<menus>");

/// Pixels of the frame for each point of the menus' layout.
pub fn magnification(frame: &Frame) -> f32 {
    (frame.width / LEAST_WIDTH).min(frame.height / LEAST_HEIGHT).max(LEAST_MAGNIFICATION)
}

/// A copy of egui's only texture, which is the font's. egui changes it in patches, and the canvas takes it whole.
#[derive(Default)]
struct Atlas {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Atlas {
    fn apply(&mut self, delta: &ImageDelta) {
        let ImageData::Color(patch) = &delta.image;
        if delta.is_whole() {
            *self = Self { width: patch.width(), pixels: vec![[0; 4]; patch.pixels().len()] };
        }
        let [left, top] = delta.pos.unwrap_or_default();
        for (index, pixel) in patch.pixels().iter().enumerate() {
            let x = left + index % patch.width();
            let y = top + index / patch.width();
            self.pixels[y * self.width + x] = pixel.to_array();
        }
    }
}

/// A key or a button that has gone down or up.
struct ButtonChange {
    control: String,
    /// What is printed on it, if it is a key.
    key: String,
    is_down: bool,
    modifiers: Modifiers,
}

impl ButtonChange {
    fn from_event(input: &Event) -> Option<Self> {
        if let Some(press) = Press::from_event(input) {
            return Some(Self::new(&press.control, press.key.as_deref(), press.modifier.as_deref(), true));
        }
        let release = Release::from_event(input)?;
        Some(Self::new(&release.control, release.key.as_deref(), release.modifier.as_deref(), false))
    }

    fn new(control: &str, key: Option<&str>, modifier: Option<&str>, is_down: bool) -> Self {
        let modifiers = match modifier {
            Some("Shift+") => Modifiers::SHIFT,
            Some("Ctrl+") => Modifiers::COMMAND | Modifiers::CTRL,
            _ => Modifiers::NONE,
        };
        Self { control: control.into(), key: key.unwrap_or_default().into(), is_down, modifiers }
    }
}

fn wheel_event(lines: f32, modifiers: Modifiers) -> egui::Event {
    egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, lines),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers,
    }
}

pub struct EguiBridge {
    context: egui::Context,
    began: Instant,
    /// Where the mouse is, in the points of the layout.
    pointer: Pos2,
    atlas: Atlas,
}

impl EguiBridge {
    pub fn new(host: &Host) -> Result<Self> {
        let font = host.files.bytes(FONT.into())?.into_vec();
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.insert(FONT.into(), FontData::from_owned(font).into());
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.insert(family, vec![FONT.into()]);
        }

        let context = egui::Context::default();
        context.set_fonts(fonts);
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(apply_style);
        // A screen acts on the player's commands as it is laid out, so that must happen only once a frame.
        context.options_mut(|options| options.max_passes = NonZero::<usize>::MIN);
        Ok(Self { context, began: Instant::now(), pointer: Pos2::ZERO, atlas: Atlas::default() })
    }

    /// An input as egui hears it. Keys only go to egui while something is being typed.
    fn translate(&mut self, input: &Event, scale: f32, is_typing: bool) -> Option<egui::Event> {
        if let Some(pointer) = Pointer::from_event(input) {
            self.pointer = pos2(pointer.x as f32, pointer.y as f32) / scale;
            return Some(egui::Event::PointerMoved(self.pointer));
        }
        if let Some(typed) = Typed::from_event(input) {
            return if is_typing { Some(egui::Event::Text(typed.text.to_string())) } else { None };
        }
        let ButtonChange { control, key, is_down: pressed, modifiers } = ButtonChange::from_event(input)?;
        match control.as_str() {
            "mouse_left" => {
                let button = egui::PointerButton::Primary;
                Some(egui::Event::PointerButton { pos: self.pointer, button, pressed, modifiers })
            }
            "wheel_up" => Some(wheel_event(LINES_A_WHEEL_STEP, modifiers)),
            "wheel_down" => Some(wheel_event(-LINES_A_WHEEL_STEP, modifiers)),
            _ if is_typing => {
                let key = Key::from_name(&key)?;
                Some(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
            }
            _ => None,
        }
    }

    /// Runs one frame, in which `show` lays everything out.
    pub fn run(
        &mut self,
        pen: Pen,
        frame: &Frame,
        inputs: &[Event],
        is_typing: bool,
        show: impl FnMut(&mut egui::Ui),
    ) -> Result {
        let scale = magnification(frame);
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(frame.width, frame.height) / scale)),
            time: Some(self.began.elapsed().as_secs_f64()),
            events: inputs.iter().filter_map(|input| self.translate(input, scale, is_typing)).collect(),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, show);

        let patches: Vec<ImageDelta> = output.textures_delta.set.drain().flat_map(|(_, patches)| patches).collect();
        output.textures_delta.clear();
        for patch in &patches {
            self.atlas.apply(patch);
        }
        if !patches.is_empty() {
            pen.0.set_texture(ATLAS, self.atlas.width as u32, self.atlas.pixels.as_slice().into())?;
        }
        for primitive in self.context.tessellate(output.shapes, output.pixels_per_point) {
            draw_primitive(pen, &primitive, scale)?;
        }
        Ok(())
    }
}

fn draw_primitive(pen: Pen, clipped: &ClippedPrimitive, scale: f32) -> Result {
    let clip = clipped.clip_rect * scale;
    let clip = [clip.left(), clip.top(), clip.right(), clip.bottom()];
    let mesh = match &clipped.primitive {
        Primitive::Mesh(mesh) => mesh,
        Primitive::Clear(_) => return Ok(()),
        Primitive::Callback(shape) => {
            let Some(Inscription { text, lettering }) = shape.callback.downcast_ref() else { return Ok(()) };
            return pen.0.text_within(text.as_str().into(), lettering, &clip, 0.0);
        }
    };
    let mut corners = Vec::with_capacity(mesh.indices.len());
    for &index in &mesh.indices {
        let vertex = mesh.vertices[index as usize];
        corners.push(Corner {
            position: (vertex.pos * scale).into(),
            uv: vertex.uv.into(),
            colour: vertex.color.to_normalized_gamma_f32(),
        });
    }
    pen.0.triangles(ATLAS, &clip, corners.as_slice().into())
}
