//! Runs egui in a plugin: it hears a front's inputs, and draws on the host's canvas.
//!
//! ```no_run
//! # use sortie_sdk::{paint::Frame, prelude::*};
//! # use sortie_egui::{Bridge, Pass};
//! # fn frame(bridge: &mut Bridge, frame: &Frame, inputs: &[Event]) -> Result {
//! let words = bridge.words();
//! bridge.run(Pass { frame, scale: 1.0, has_keys: true }, inputs, |ui| {
//!     ui.label(words.say(tr!("Gun heat")));
//! })?;
//! # Ok(())
//! # }
//! ```
//!
//! It is no part of the ABI. Each plugin that uses it links an egui of its own.

#![warn(missing_docs)]

mod input;
mod text;
mod textures;

pub use egui;
pub use text::{Inscription, ShownText, Words};

use egui::{
    CursorIcon, FontData, FontDefinitions, FontFamily, OutputCommand, Pos2, RawInput, Rect,
    epaint::{ClippedPrimitive, Primitive},
    vec2,
};
use input::Input;
use sortie_sdk::{
    abi::host::workbench::WorkbenchRef,
    host::HOST,
    paint::{Corner, Frame, Pen},
    prelude::*,
};
use std::{num::NonZero, time::Instant};
use textures::Textures;

const FONT: &str = "fonts/display.otf";

/// How one frame is run.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    /// The frame that is being drawn.
    pub frame: &'a Frame,
    /// Pixels for each of egui's points.
    pub scale: f32,
    /// Whether egui hears the keyboard.
    pub has_keys: bool,
}

/// An egui, with what joins it to the host.
pub struct Bridge {
    context: egui::Context,
    pen: Pen,
    workbench: WorkbenchRef,
    began: Instant,
    input: Input,
    textures: Textures,
    words: Words,
    cursor: CursorIcon,
    shown_texts: Option<Vec<ShownText>>,
}

impl Bridge {
    /// `name` keeps its textures apart from those of other plugins.
    pub fn new(host: &Host, name: &str) -> Result<Self> {
        let font = host.files.bytes(FONT.into())?.into_vec();
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.insert(FONT.into(), FontData::from_owned(font).into());
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.insert(family, vec![FONT.into()]);
        }

        let pen = Pen::new(host)?;
        let words = Words::new(pen);
        let context = egui::Context::default();
        context.set_fonts(fonts);
        context.add_glyph_rasterizer(words.placeholders());
        context.set_theme(egui::Theme::Dark);
        context.options_mut(|options| {
            // A plugin acts on what the player does as it lays a frame out, so that must happen only once.
            options.max_passes = NonZero::<usize>::MIN;
            options.zoom_with_keyboard = false;
        });
        Ok(Self {
            context,
            pen,
            workbench: host.need(HOST)?,
            began: Instant::now(),
            input: Input::default(),
            textures: Textures::new(name),
            words,
            cursor: CursorIcon::Default,
            shown_texts: None,
        })
    }

    /// From now on, egui hears at most one click or command key in a frame, and the rest wait. So none is lost when
    /// frames are slow. It does not suit a plugin that also reads the same inputs itself.
    pub fn hear_in_steps(&mut self) {
        self.input.is_in_steps = true;
        // A press and its release are now a frame apart, however long that takes.
        self.context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    }

    /// From now on, [`shown_texts`](Self::shown_texts) lists what each frame shows.
    pub fn list_texts(&mut self) {
        self.shown_texts = Some(Vec::new());
    }

    /// The texts of the last frame, in the order in which they were drawn.
    pub fn shown_texts(&self) -> &[ShownText] {
        self.shown_texts.as_deref().unwrap_or_default()
    }

    /// The context, for styles and textures.
    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// What each text should go through on its way to a widget.
    pub fn words(&self) -> Words {
        self.words.clone()
    }

    /// Runs one frame, in which `show` lays everything out.
    pub fn run(&mut self, pass: Pass, inputs: &[Event], show: impl FnMut(&mut egui::Ui)) -> Result {
        let Pass { frame, scale, has_keys } = pass;
        let paste = || self.workbench.paste().map(String::from).unwrap_or_default();
        for input in inputs {
            self.input.hear(input, scale, has_keys, &paste);
        }
        let events = self.input.take();
        for event in &events {
            if let egui::Event::Text(text) | egui::Event::Paste(text) = event {
                self.words.measure_letters(text);
            }
        }
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(frame.width, frame.height) / scale)),
            time: Some(self.began.elapsed().as_secs_f64()),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, show);

        self.textures.update(self.pen, &mut output.textures_delta)?;
        self.obey(&output.platform_output);
        if let Some(shown) = &mut self.shown_texts {
            *shown = text::list(&output.shapes, scale);
        }
        for clipped in &mut output.shapes {
            self.words.hand_to_canvas(&mut clipped.shape, scale);
        }
        for primitive in self.context.tessellate(output.shapes, output.pixels_per_point) {
            self.draw(&primitive, scale)?;
        }
        Ok(())
    }

    /// With no window there is no clipboard and no pointer, and the frame is drawn all the same.
    fn obey(&mut self, output: &egui::PlatformOutput) {
        for command in &output.commands {
            if let OutputCommand::CopyText(text) = command {
                let _ = self.workbench.copy(text.as_str().into());
            }
        }
        if output.cursor_icon != self.cursor {
            self.cursor = output.cursor_icon;
            let _ = self.workbench.set_cursor(cursor_name(self.cursor).into());
        }
    }

    fn draw(&self, clipped: &ClippedPrimitive, scale: f32) -> Result {
        let clip = clipped.clip_rect * scale;
        let clip = [clip.left(), clip.top(), clip.right(), clip.bottom()];
        let mesh = match &clipped.primitive {
            Primitive::Mesh(mesh) => mesh,
            Primitive::Clear(_) => return Ok(()),
            Primitive::Callback(shape) => {
                let Some(Inscription { text, lettering }) = shape.callback.downcast_ref() else { return Ok(()) };
                return self.pen.0.text_within(text.as_str().into(), lettering, &clip, 0.0);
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
        self.pen.0.triangles(self.textures.name_of(mesh.texture_id), &clip, corners.as_slice().into())
    }
}

/// The id by which egui shows a picture of the game's, such as `portraits/wren.jpg`.
pub fn picture(view: &View, path: &str) -> egui::TextureId {
    egui::TextureId::User(view.intern(path).0)
}

fn cursor_name(icon: CursorIcon) -> &'static str {
    use CursorIcon::*;
    match icon {
        PointingHand | Grab => "hand",
        Text => "text",
        Move | Grabbing | AllScroll => "move",
        Crosshair | Cell => "crosshair",
        ResizeHorizontal | ResizeColumn | ResizeEast | ResizeWest => "resize_h",
        ResizeVertical | ResizeRow | ResizeNorth | ResizeSouth => "resize_v",
        _ => "arrow",
    }
}
