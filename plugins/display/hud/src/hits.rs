//! Shows where hits on the player come from, and that their own have landed.

use crate::{
    colours::{FLARE, SHIELD, ThemeColours},
    context::{Context, Drawing, ORIGIN},
    markers::threats::draw_attacker,
};
use sortie_sdk::{
    events::Hit,
    math::locate,
    paint::{Colour, Frame, WHITE, faded, on_circle},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU},
    rc::Rc,
};

/// How long a hit on the player shows.
const TAKEN_LIFE: Ticks = Ticks(60);
/// How long the ship that dealt it is marked.
const ATTACKER_LIFE: Ticks = Ticks(250);
/// How long a hit by the player shows.
const DEALT_LIFE: Ticks = Ticks(18);
/// A hit's place on the hull is multiplied by this, so that its direction is the same from any camera.
const FAR_FACTOR: f64 = 100.0;
const ARC_RADIUS: f32 = 100.0;
/// Radians.
const ARC_HALF_ANGLE: f32 = 0.35;
/// The tongues of a flare: how many radians each is from the middle one, and how far it reaches beyond the arc.
const FLARE_TONGUES: [[f32; 2]; 5] = [[-0.24, 20.0], [0.24, 20.0], [-0.13, 36.0], [0.13, 36.0], [0.0, 62.0]];
/// Radians.
const TONGUE_HALF_ANGLE: f32 = 0.09;
/// How far beyond the arc a flare's middle is.
const FLARE_MIDDLE: f32 = 25.0;
const FAINT_FLARE_OPACITY: f32 = 0.2;
const FLARE_CORE: Colour = [1.0, 0.93, 0.7, 1.0];
/// The glow at the frame's edge starts and ends at these shares of the frame from its middle.
const GLOW_INNER: f32 = 0.33;
const GLOW_OUTER: f32 = 0.74;
const GLOW_SEGMENTS: u8 = 24;

struct TakenHit {
    tick: u32,
    /// Where it landed, in the ship's frame.
    at: Vector,
    is_shielded: bool,
    /// Whoever fired it, or none.
    by: Object,
}

/// The last ship to have fired on the player and hit.
#[derive(Clone, Copy)]
struct Attacker {
    ship: Object,
    tick: u32,
}

pub struct HitIndicators {
    context: Rc<Context>,
    /// Those that still show, oldest first.
    taken: RefCell<Vec<TakenHit>>,
    /// The tick of the player's last hit on something.
    last_dealt: Cell<Option<u32>>,
    attacker: Cell<Option<Attacker>>,
}

/// The opacity of something that began on a tick, and fades evenly through its life.
fn fading(frame: &Frame, began: u32, life: Ticks) -> f32 {
    let age = frame.time - f64::from(began);
    (1.0 - age / f64::from(life.0)).clamp(0.0, 1.0) as f32
}

impl HitIndicators {
    pub fn new(context: Rc<Context>) -> Self {
        Self { context, taken: RefCell::default(), last_dealt: Cell::default(), attacker: Cell::default() }
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let taken = self.taken.borrow();
        if self.context.settings.sparse_marks {
            for hit in taken.iter() {
                draw_flare(drawing, hit)?;
            }
            self.mark_attacker(drawing)?;
        } else {
            for hit in taken.iter() {
                draw_direction(drawing, hit)?;
            }
        }
        if let Some(on_armour) = taken.iter().rfind(|hit| !hit.is_shielded) {
            draw_edge_glow(drawing, fading(drawing.frame, on_armour.tick, TAKEN_LIFE))?;
        }
        let dealt_opacity = self.last_dealt.get().map_or(0.0, |tick| fading(drawing.frame, tick, DEALT_LIFE));
        if dealt_opacity > 0.0 {
            draw_confirmation(drawing, dealt_opacity)?;
        }
        Ok(())
    }

    fn mark_attacker(&self, drawing: &Drawing) -> Result {
        let Some(Attacker { ship, tick }) = self.attacker.get() else { return Ok(()) };
        // It is at full brightness for the first three quarters of its life.
        let opacity = (4.0 * fading(drawing.frame, tick, ATTACKER_LIFE)).min(1.0);
        if opacity > 0.0 && can_be_seen(drawing, ship) {
            draw_attacker(drawing, ship, faded(FLARE, opacity))?;
        }
        Ok(())
    }
}

fn can_be_seen(drawing: &Drawing, ship: Object) -> bool {
    drawing.game.is_intact(drawing.view, ship) && !drawing.game.is(drawing.view, ship, ShipFlags::CLOAKED)
}

/// Tongues of flame that point to whoever fired, or else to the side that was hit.
fn draw_flare(drawing: &Drawing, hit: &TakenHit) -> Result {
    let source = if can_be_seen(drawing, hit.by) {
        drawing.position(hit.by)
    } else {
        locate(&drawing.place(drawing.seat.ship), hit.at * FAR_FACTOR)
    };
    let direction = drawing.direction_to(source);
    let pixel = |outward: f32, angle: f32| drawing.sheet.pixel(on_circle(ORIGIN, ARC_RADIUS + outward, angle));
    // It is faint where it would hide the player's target.
    let clearance = drawing.clearance(pixel(FLARE_MIDDLE, direction), FLARE_MIDDLE).max(FAINT_FLARE_OPACITY);
    let opacity = clearance * fading(drawing.frame, hit.tick, TAKEN_LIFE);
    let flame = faded(if hit.is_shielded { FLARE } else { drawing.theme.enemy() }, opacity);
    let core = faded(FLARE_CORE, opacity);
    for [aside, reach] in FLARE_TONGUES {
        let angle = direction + aside;
        let rung = |outward: f32, half_angle: f32, colour: Colour| {
            [(pixel(outward, angle - half_angle), colour), (pixel(outward, angle + half_angle), colour)]
        };
        let root = rung(0.0, TONGUE_HALF_ANGLE, core);
        let waist = rung(0.25 * reach, 0.7 * TONGUE_HALF_ANGLE, flame);
        let tip = rung(reach, 0.0, flame);
        drawing.sheet.pen.strip(&[root, waist, tip])?;
    }
    Ok(())
}

/// An arc on the side that a hit came from.
fn draw_direction(drawing: &Drawing, hit: &TakenHit) -> Result {
    let source = locate(&drawing.place(drawing.seat.ship), hit.at * FAR_FACTOR);
    let direction = drawing.direction_to(source);
    let colour = if hit.is_shielded { SHIELD } else { drawing.theme.enemy() };
    let opacity = 0.7 * fading(drawing.frame, hit.tick, TAKEN_LIFE);
    let angles = [direction - ARC_HALF_ANGLE, direction + ARC_HALF_ANGLE];
    drawing.sheet.arc(ORIGIN, ARC_RADIUS, angles, 4.0, faded(colour, opacity))
}

fn draw_edge_glow(drawing: &Drawing, opacity: f32) -> Result {
    let Drawing { frame, theme, sheet, .. } = *drawing;
    let clear = faded(theme.enemy(), 0.0);
    let glowing = faded(theme.enemy(), 0.45 * opacity);
    let mut spokes = Vec::new();
    for step in 0..=GLOW_SEGMENTS {
        let [x, y] = on_circle(ORIGIN, 1.0, f32::from(step) * TAU / f32::from(GLOW_SEGMENTS));
        let pixel = |share: f32| [(0.5 + share * x) * frame.width, (0.5 + share * y) * frame.height];
        spokes.push([(pixel(GLOW_INNER), clear), (pixel(GLOW_OUTER), glowing)]);
    }
    sheet.pen.strip(&spokes)
}

/// Four diagonal strokes round the target, or else round the reticle.
fn draw_confirmation(drawing: &Drawing, opacity: f32) -> Result {
    let (sheet, radius) = match drawing.quarry() {
        Some(quarry) => (drawing.sheet.at(quarry.pixel), (quarry.radius + 6.0).clamp(19.0, ARC_RADIUS)),
        None => (drawing.sheet.at(drawing.nose_pixel().unwrap_or(drawing.sheet.origin)), 19.0),
    };
    for quarter in [0.0, 1.0, 2.0, 3.0] {
        let angle = FRAC_PI_4 + quarter * FRAC_PI_2;
        let stroke = [on_circle(ORIGIN, radius, angle), on_circle(ORIGIN, radius + 8.0, angle)];
        sheet.path(&stroke, 1.8, faded(WHITE, opacity))?;
    }
    Ok(())
}

impl Observer for HitIndicators {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let tick = view.tick();
        let mut taken = self.taken.borrow_mut();
        taken.retain(|hit| tick < hit.tick + TAKEN_LIFE.0);
        let own_ship = self.context.game.local_seat(view).ship;
        if own_ship == Object::NONE {
            return Ok(());
        }
        for hit in Hit::all(&events) {
            if hit.ship == own_ship {
                let was_fired = &*hit.cause != "collision" && hit.by != own_ship;
                let by = if was_fired { hit.by } else { Object::NONE };
                taken.push(TakenHit { tick, at: hit.at.na(), is_shielded: hit.shielded, by });
                if by != Object::NONE {
                    self.attacker.set(Some(Attacker { ship: by, tick }));
                }
            } else if hit.by == own_ship {
                self.last_dealt.set(Some(tick));
            }
        }
        Ok(())
    }
}
