//! The editor's colours, which are those of the menus, and its sizes.

use egui::{Color32, FontId, Frame, Margin, RichText, Stroke, TextStyle, style::ScrollStyle, vec2};

pub const TEXT: Color32 = Color32::from_rgb(226, 234, 246);
pub const DIM: Color32 = Color32::from_rgb(146, 160, 182);
pub const AMBER: Color32 = Color32::from_rgb(255, 184, 77);
pub const GOOD: Color32 = Color32::from_rgb(107, 235, 153);
pub const BAD: Color32 = Color32::from_rgb(255, 120, 100);
pub const FRIEND: Color32 = Color32::from_rgb(110, 190, 255);
pub const PATH: Color32 = Color32::from_rgb(120, 225, 215);
pub const STAGING: Color32 = Color32::from_rgb(205, 160, 255);
pub const PANEL: Color32 = Color32::from_rgb(16, 21, 32);
pub const WELL: Color32 = Color32::from_rgb(8, 11, 18);
pub const RAISED: Color32 = Color32::from_rgb(35, 44, 62);
const LIT: Color32 = Color32::from_rgb(52, 65, 90);

pub const TEXT_SIZE: f32 = 14.0;
pub const SMALL_SIZE: f32 = 12.0;
pub const ROW_HEIGHT: f32 = 21.0;

pub fn apply_style(style: &mut egui::Style) {
    for (kind, font) in &mut style.text_styles {
        *font = FontId::proportional(match kind {
            TextStyle::Heading => 18.0,
            TextStyle::Small => SMALL_SIZE,
            _ => TEXT_SIZE,
        });
    }
    style.animation_time = 0.0;
    style.spacing.item_spacing = vec2(5.0, 4.0);
    style.spacing.button_padding = vec2(6.0, 1.0);
    style.spacing.interact_size.y = ROW_HEIGHT;
    style.spacing.indent = 10.0;
    style.spacing.tooltip_width = 340.0;
    style.spacing.scroll = ScrollStyle { bar_width: 6.0, ..ScrollStyle::solid() };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, LIT);
    visuals.extreme_bg_color = WELL;
    visuals.selection.bg_fill = Color32::from_rgb(92, 66, 28);
    visuals.selection.stroke.color = AMBER;
    visuals.text_cursor.stroke.color = AMBER;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = RAISED;
    for (state, fill) in [
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, LIT),
        (&mut widgets.active, LIT),
        (&mut widgets.open, LIT),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.fg_stroke.color = TEXT;
    }
}

pub fn panel() -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(8, 5))
}

pub fn coloured(text: String, colour: Color32) -> RichText {
    RichText::new(text).color(colour)
}

pub fn dim(text: String) -> RichText {
    coloured(text, DIM)
}

pub fn small_font() -> FontId {
    FontId::proportional(SMALL_SIZE)
}

pub fn colour_of_side(side: &str) -> Color32 {
    match side {
        "friendly" => FRIEND,
        "hostile" => BAD,
        "neutral" => DIM,
        _ => STAGING,
    }
}
