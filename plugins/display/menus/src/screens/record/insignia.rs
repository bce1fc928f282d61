//! Badges of rank and medals, which are drawn unless a campaign has pictures of them.

use crate::{
    campaign::{Pilot, file::Medal},
    page::{AMBER, DIM, Page, TEXT},
};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, TAU};

const GOLD: Color32 = Color32::from_rgb(232, 190, 96);
const DARK_GOLD: Color32 = Color32::from_rgb(140, 100, 36);
const CLOTH: Color32 = Color32::from_rgb(22, 34, 58);
const PLAIN_RIBBON: Color32 = Color32::from_rgb(43, 95, 168);
/// The height of a row with a badge or a medal in it.
const ROW_HEIGHT: f32 = 64.0;
/// The lowest ranks have one to three chevrons, the next as many bars, and the rest stars.
const RANKS_A_TIER: usize = 3;
const MOST_STARS: usize = 5;

/// Takes the next strip of the page for two lines of text, and returns the square before them.
pub fn captioned(page: &mut Page, title: &str, text: &str, colour: Color32) -> Rect {
    let area = page.strip(ROW_HEIGHT).shrink2(vec2(0.0, 4.0));
    let (icon, words) = area.split_left_right_at_x(area.left() + area.height());
    let (upper, lower) = words.with_min_x(words.left() + 16.0).split_top_bottom_at_fraction(0.54);
    page.write(title, upper, Align2::LEFT_BOTTOM, 20.0, colour);
    page.write(text, lower, Align2::LEFT_CENTER, 15.0, DIM);
    icon
}

/// A row with the badge of one of a campaign's ranks.
pub fn rank_row(page: &mut Page, pilot: &Pilot, rank: usize, title: &str, text: &str) {
    let icon = captioned(page, title, text, TEXT);
    match &pilot.awards.rank[rank].picture {
        Some(path) => page.picture(path, icon),
        None => draw_badge(page.ui.painter(), icon, rank),
    }
}

pub fn medal_row(page: &mut Page, medal: &Medal) {
    let icon = captioned(page, &medal.title, &medal.text, TEXT);
    match &medal.picture {
        Some(path) => page.picture(path, icon),
        None => draw_medal(page.ui.painter(), icon, medal),
    }
}

/// A row with an open padlock.
pub fn unlock_row(page: &mut Page, title: &str, text: &str) {
    let icon = captioned(page, title, text, TEXT);
    let painter = page.ui.painter();
    let body = Rect::from_center_size(icon.center() + vec2(-4.0, 8.0), vec2(26.0, 20.0));
    let hinge = body.right_top() - vec2(5.0, 0.0);
    let arch = (0..=8).map(|step| hinge + vec2(8.0, -8.0) - 8.0 * Vec2::angled(step as f32 * TAU / 16.0));
    painter.line([hinge].into_iter().chain(arch).chain([hinge + vec2(16.0, -4.0)]).collect(), (3.0, AMBER));
    painter.rect_filled(body, 3.0, AMBER);
    painter.circle_filled(body.center(), 3.0, CLOTH);
}

fn draw_star(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    let corner = |fifths: f32, radius: f32| centre + radius * Vec2::angled(fifths * TAU / 5.0 - FRAC_PI_2);
    for point in 0..5 {
        let point = point as f32;
        let kite =
            vec![centre, corner(point - 0.5, 0.42 * radius), corner(point, radius), corner(point + 0.5, 0.42 * radius)];
        painter.add(Shape::convex_polygon(kite, colour, (0.6, colour)));
    }
}

fn draw_badge(painter: &Painter, area: Rect, rank: usize) {
    let board = area.shrink2(vec2(0.14 * area.width(), 0.0));
    painter.rect(board, 5.0, CLOTH, (1.5, DARK_GOLD), StrokeKind::Inside);
    let tier = (rank / RANKS_A_TIER).min(2);
    let count = MOST_STARS.min(rank - tier * RANKS_A_TIER + 1);
    let pitch = board.height() / (count.max(3) as f32 + 1.2);
    let reach = 0.3 * board.width();
    for index in 0..count {
        let at = board.center() + vec2(0.0, pitch * (index as f32 - (count - 1) as f32 / 2.0));
        match tier {
            0 => {
                painter.line(vec![at + vec2(-reach, 4.0), at - vec2(0.0, 4.0), at + vec2(reach, 4.0)], (4.0, GOLD));
            }
            1 => {
                painter.hline(at.x - reach..=at.x + reach, at.y, (5.0, GOLD));
            }
            _ => draw_star(painter, at, 0.52 * pitch, GOLD),
        }
    }
}

fn draw_medal(painter: &Painter, area: Rect, medal: &Medal) {
    let size = area.height();
    let ribbon = Rect::from_min_size(area.center_top() - vec2(0.24 * size, 0.0), vec2(0.48, 0.42) * size);
    painter.rect_filled(ribbon, 0.0, PLAIN_RIBBON);
    let stripe_width = ribbon.width() / medal.ribbon.len().max(1) as f32;
    for (index, stripe) in medal.ribbon.iter().enumerate() {
        painter.rect_filled(ribbon.with_min_x(ribbon.left() + index as f32 * stripe_width), 0.0, stripe.0);
    }
    painter.hline(ribbon.x_range().expand(1.5), ribbon.bottom(), (2.5, GOLD));
    let centre = area.center_bottom() - vec2(0.0, 0.28 * size);
    painter.circle(centre, 0.26 * size, DARK_GOLD, (2.0, GOLD));
    draw_star(painter, centre, 0.19 * size, GOLD);
}
