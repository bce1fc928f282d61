//! The Meridian's bridge, made round her commander's eye, with her own bow beyond its windows.

use super::{
    cockpit::{DARK, TRIM, before_pilot, console, interior, screens, strut, telltales},
    meridian,
};
use crate::kit::*;

/// The bow is a small copy, as a cockpit is drawn near the eye. It is this share of her size.
const BOW_SCALE: f32 = 0.05;
/// It is lowered by so much of her own size, and tipped up by so many degrees, so that its fork shows over the sill.
const BOW_DROP: f32 = 2600.0;
const BOW_LIFT: f32 = 11.5;
const FLOOR: f32 = -150.0;
const WALL: Paint = panels([0.42, 0.47, 0.55]);

/// All of the carrier that her commander can see.
fn bow() -> Shape {
    let ship = meridian::build();
    let whole: Shape = ship.parts.into_iter().map(|part| part.shape).sum();
    let eye = meridian::EYE + V::y() * BOW_DROP;
    let ahead = whole.at(-eye.x, -eye.y, -eye.z).without(|at, normal| at.z < 12_000.0 || normal.dot(&at) > 0.0);
    // Its plates keep the size that they have on her.
    let plated = ahead.each(|face| {
        face.fine = false;
        if face.uvs.is_empty() {
            face.uvs = face.corners.iter().map(|corner| [corner.z / 9000.0, corner.x / 9000.0]).collect();
        }
    });
    plated.turned(-BOW_LIFT, 0, 0).scaled(BOW_SCALE, BOW_SCALE, BOW_SCALE)
}

/// An officer at a desk, who faces +Z and sits on the origin.
fn station(dice: &mut Dice, instrument: usize) -> Shape {
    const UNIFORM: Paint = plain([0.16, 0.24, 0.42]);
    let upright = |shape: Shape| shape.turned(-90, 0, 0);
    let torso = lathe(10, &[[30, 15], [58, 20], [68, 19], [74, 8], [75, 0]], UNIFORM).scaled(1, 0.6, 1);
    let head = lathe(
        10,
        &[[73.0, 4.0], [78.0, 4.5], [81.0, 7.5], [88.0, 8.6], [94.0, 6.6], [97.0, 0.0]],
        plain([0.7, 0.52, 0.42]),
    )
    .painted(plain([0.16, 0.11, 0.08]), |at, _| at.z > 81.0);
    let arm = strut(&[v(19, 66, 0), v(24, 46, 12), v(16, 46, 38)], 7.0, UNIFORM)
        + brick(v(9, 1.5, 6), plain(NAVY.accent.colour)).at(15, 72, 0)
        + block(v(3, 7, 7), 1, STEEL).at(9, 86, 0);
    let chair = block(v(34, 44, 6), 2.5, DARK).at(0, 40, -14) + block(v(12, 24, 12), 2, STEEL).at(0, 10, -6);
    let [left, top] = [instrument % 2, instrument / 2].map(|half| half as f32 / 2.0);
    let face = picture(26, 20, Paint::new(Material::Screens, [0.7; 3]), [left, top, left + 0.5, top + 0.5]);
    let panel = block_loft(v(86, 34, 8), 2).split(22, 18).closed(TRIM).at(0, 0, -4.2)
        + (face + frame(26, 20, 1.2, 1.2, DARK)).at(25, 2, 0).mirrored()
        + telltales(dice, 20).at(0, -12, 0);
    let desk = panel.placed(before_pilot(v(0, 62, 56), 30, 0)) + block(v(80, 50, 26), 3, TRIM).at(0, 24, 54);
    upright(torso + head) + arm.mirrored() + chair + desk
}

pub fn build() -> Model {
    let mut model = interior("meridian_bridge");
    let mut dice = Dice::new(8);
    screens(&mut model, v(0, -40, 89), v(35, -38.3, 88), 16, |width, height| console(&mut dice, width, height, TRIM));

    // The windows lean outward between a sill and a lintel, which pass through these corners of the room.
    let corners = [v(0, 0, 330), v(150, 0, 330), v(300, 0, 260), v(380, 0, 110), v(380, 0, -120)];
    let sill = corners.map(|at| at + V::y() * -104.0);
    let lintel = corners.map(|at| at * 1.08 + V::y() * 172.0);
    let mut side = strut(&sill, 14.0, WALL) + strut(&lintel, 24.0, WALL);
    for corner in 1..corners.len() {
        let [foot, head] = [sill[corner], lintel[corner]];
        let [last_foot, last_head] = [sill[corner - 1], lintel[corner - 1]];
        let down = |at: V| v(at.x, FLOOR, at.z);
        let inward = |at: V| v(0.92 * at.x, at.y - 14.0, 0.92 * at.z);
        side += strut(&[foot, head], 9.0, WALL) + strut(&[head, v(0.3 * head.x, 190, 0.2 * head.z)], 16.0, TRIM);
        side += Face::new([down(foot), down(last_foot), last_foot, foot], TRIM).into();
        side += Face::new([down(last_foot), down(foot), v(0, FLOOR, 0)], TRIM.shaded(0.7)).into();
        side += Face::new([head, last_head, v(0, 200, 0)], TRIM).into();
        side += beam(inward(last_head), inward(head), 2.5, glow(NAVY.lights).shaded(0.7));
        side += beam(last_foot * 0.97, foot * 0.97, 1.5, glow(ICE).shaded(0.5));
        model.flood(inward(head) * 0.85, NAVY.lights, 0.6, 200);
        model.flood(inward(v(-head.x, head.y, head.z)) * 0.85, NAVY.lights, 0.6, 200);
    }
    let aft_wall = wall(&lines(&[-410, 410], 100), &lines(&[FLOOR, 205.0], 90), WALL, |_, _| false);
    let door =
        (leaf(90, 200, NAVY.armour).at(-45, 0, 4).mirrored() + frame(180, 200, 10, 10, TRIM)).at(0, FLOOR + 100.0, 0);
    let crest = lettering("MERIDIAN", 26, WHITE).at(0, 100, 1);
    let aft_deck = Face::new([v(380, FLOOR, -120), v(-380, FLOOR, -120), v(0, FLOOR, 0)], TRIM.shaded(0.7));
    let aft_roof = Face::new([v(-410, 172, -130), v(410, 172, -130), v(0, 200, 0)], TRIM);
    model.add(side.mirrored() + (aft_wall + door + crest).at(0, 0, -120) + aft_deck.into() + aft_roof.into());
    for (instrument, side) in [(2, 1.0), (3, -1.0)] {
        let place = pose(v(178.0 * side, FLOOR, 208), turn(0, 22.0 * side, 0));
        model.add(station(&mut dice, instrument).placed(place));
        model.flood(place.transform_point(&v(0, 84, 30).into()).coords, ICE, 0.9, 110);
    }
    model.add(bow());
    model
}
