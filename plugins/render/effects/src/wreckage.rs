//! What is left of a ship: its own parts, chunks of its hull, and scraps from the model `debris`.

use crate::{
    FIGHTER_RADIUS, Settings,
    draw_list::DrawList,
    live::{Blast, random_vector},
    particles::{Emitter, ParticleSystem},
    ship_events::Subject,
};
use sortie_sdk::{
    math::{Extent, locate},
    paint::{Colour, MeshDraw, MeshFlags, faded, mask},
    prelude::*,
};

#[derive(Clone, Copy)]
struct Limits {
    /// With more pieces than this the oldest scraps make room, and with twice as many no hull breaks up.
    most_pieces: usize,
    scrap_life: Ticks,
}

const ORIGINAL_LIMITS: Limits = Limits { most_pieces: 500, scrap_life: Ticks(1750) };
const LASTING_LIMITS: Limits = Limits { most_pieces: 4000, scrap_life: Ticks(12_000) };

/// A fighter's scraps start within this distance of the blast, along each axis.
const SCRAP_SCATTER: f64 = 200.0;
/// The most that they are turned at first, in radians, and that they move and spin in a tick.
const SCRAP_TURN: f64 = 3.0;
const SCRAP_SPEED: f64 = 14.0;
const SCRAP_SPIN: f64 = 0.07;
/// The smallest scrap's share of the usual size. Chance adds up to 1.
const SCRAP_LEAST_SIZE: f64 = 0.5;
const SCRAP_EXTRA_LIFE: Ticks = Ticks(500);
/// A scrap shrinks away over this many ticks.
const SCRAP_FADE_TICKS: f64 = 100.0;
/// About how wide a scrap is as modelled. One that is under a pixel wide is not drawn.
const SCRAP_WIDTH: f64 = 100.0;

/// How one sort of hull breaks. It is cut down its middle, and across into slices.
struct Breakup {
    slices: u32,
    /// The size of a chunk's fire and of its last explosion, as a share of the ship's scale.
    fire: f64,
    life: Ticks,
    extra_life: Ticks,
}

const SMALL_BREAKUP: Breakup = Breakup { slices: 2, fire: 0.4, life: Ticks(150), extra_life: Ticks(300) };
const CAPITAL_BREAKUP: Breakup = Breakup { slices: 4, fire: 0.16, life: Ticks(900), extra_life: Ticks(900) };
/// How far a fighter's chunks move and spin in a tick, and how far chance turns them from straight outward.
const CHUNK_SPEED: f64 = 8.0;
const CHUNK_SPIN: f64 = 0.035;
const CHUNK_STRAY: f64 = 0.6;
const SCORCHED: Colour = [0.5, 0.46, 0.44, 1.0];

/// With `ship_pieces`, a ship throws off at most this many of its parts, of which one in so many burns.
const MOST_PARTS_THROWN: usize = 10;
const BURNING_ODDS: usize = 2;
/// How far a thrown part moves in a tick, and the most that one of a fighter's radius spins.
const PART_SPEED: f64 = 13.0;
const PART_SPIN: f64 = 0.04;
/// The least that it lasts, and the most that chance adds.
const PART_LIFE: Ticks = Ticks(450);
const PART_EXTRA_LIFE: Ticks = Ticks(500);
/// Its fire, as a share of the square root of its own scale, and at least.
const PART_FIRE: f64 = 0.55;
const LEAST_PART_FIRE: f64 = 0.3;
/// With `ship_pieces` all wreckage is charred. A part glows as it leaves, until it has cooled.
const CHARRED: Colour = [0.42, 0.42, 0.42, 1.0];
const RED_HOT: Colour = [1.0, 0.25, 0.03, 0.3];
const COOLING_TICKS: f64 = 60.0;

enum PieceKind {
    /// A whole part of the model `debris`, which shrinks away at its end.
    Scrap { scale: f64 },
    /// A box cut out of a ship's part, which burns and ends in an explosion.
    Chunk { cut: Extent, fire_scale: f64 },
    /// A whole part of a ship, with its middle at `centre` in its own frame. If it burns it ends in an explosion.
    Part { centre: Vector, fire_scale: Option<f64> },
}

/// Something that tumbles about its own middle.
struct Piece {
    kind: PieceKind,
    model: Name,
    part: usize,
    /// The place of its middle at first.
    start: Place,
    /// How far it moves and turns in a tick.
    velocity: Vector,
    spin: Vector,
    /// The ticks on which it begins and ends.
    born: u32,
    ends: u32,
}

impl Piece {
    /// The place of its middle, at a time in ticks.
    fn place(&self, time: f64) -> Place {
        let age = (time - f64::from(self.born)).max(0.0);
        let position = self.start.translation.vector + self.velocity * age;
        place(position, Rotation::from_scaled_axis(self.spin * age) * self.start.rotation)
    }

    /// Its fire on a tick, if it burns.
    fn fire(&self, tick: u32) -> Option<Blast> {
        let fire_scale = match self.kind {
            PieceKind::Scrap { .. } => return None,
            PieceKind::Chunk { fire_scale, .. } => fire_scale,
            PieceKind::Part { fire_scale, .. } => fire_scale?,
        };
        let position = self.place(tick.into()).translation.vector;
        Some(Blast { position, drift: self.velocity, scale: fire_scale })
    }
}

pub struct Wreckage {
    scrap_model: Option<&'static Model>,
    scrap_light_mask: u32,
    limits: Limits,
    throws_parts: bool,
    /// The oldest first.
    pieces: Vec<Piece>,
}

/// The indices of a model's parts that have a mesh.
pub fn solid_parts(model: &Model) -> impl Iterator<Item = usize> + Clone {
    (0..model.parts.len()).filter(|&part| !model.parts[part].levels.is_empty())
}

fn has_part(view: &View, ship: Object, part: usize) -> bool {
    view.parts(ship)
        .get(part)
        .is_some_and(|state| !state.flags.has(PartFlags::HIDDEN) && !state.flags.has(PartFlags::REMOVED))
}

pub fn largest_part(model: &Model) -> Option<usize> {
    let size = |part: usize| model.parts[part].bounds.na().size().norm();
    solid_parts(model).max_by(|&one, &other| size(one).total_cmp(&size(other)))
}

/// Cuts a box down its middle and across into slices, from the tail to the nose.
fn cut_up(bounds: &Extent, slices: u32) -> Vec<Extent> {
    let size = bounds.size().component_div(&Vector::new(2.0, 1.0, slices.into()));
    let mut cuts = Vec::new();
    for slice in 0..slices {
        for half in [0.0, 1.0] {
            let min = bounds.min + size.component_mul(&Vector::new(half, 0.0, slice.into()));
            cuts.push(Extent { min, max: min + size });
        }
    }
    cuts
}

impl Wreckage {
    pub fn new(host: &Host, settings: &Settings) -> Self {
        let scrap_model = match host.model("debris") {
            Ok(model) => Some(model),
            Err(problem) => {
                host.warn(problem);
                None
            }
        };
        Self {
            scrap_model,
            scrap_light_mask: if settings.debris_lights { mask::SMALL_SHIP } else { 0 },
            limits: if settings.lasting_debris { LASTING_LIMITS } else { ORIGINAL_LIMITS },
            throws_parts: settings.ship_pieces,
            pieces: Vec::new(),
        }
    }

    /// Removes the oldest scraps, until there is room for so many more.
    fn make_room(&mut self, count: usize) {
        let mut excess = (self.pieces.len() + count).saturating_sub(self.limits.most_pieces);
        self.pieces.retain(|piece| {
            let is_removed = excess > 0 && matches!(piece.kind, PieceKind::Scrap { .. });
            if is_removed {
                excess -= 1;
            }
            !is_removed
        });
    }

    pub fn scatter_scraps(&mut self, view: &View, random: &mut Random, blast: Blast, count: usize) {
        let Some(model) = self.scrap_model else { return };
        self.make_room(count);
        for part in solid_parts(model).cycle().take(count) {
            let position = blast.position + random_vector(random) * SCRAP_SCATTER * blast.scale;
            let rotation = Rotation::from_scaled_axis(random_vector(random) * SCRAP_TURN);
            let velocity = blast.drift + random_vector(random) * SCRAP_SPEED * blast.scale.sqrt();
            let spin = random_vector(random) * SCRAP_SPIN / blast.scale.sqrt();
            let scale = blast.scale * (SCRAP_LEAST_SIZE + random.share());
            let life = self.limits.scrap_life.0 + random.draw() % SCRAP_EXTRA_LIFE.0;
            self.pieces.push(Piece {
                kind: PieceKind::Scrap { scale },
                model: model.name,
                part,
                start: place(position, rotation),
                velocity,
                spin,
                born: view.tick(),
                ends: view.tick() + life,
            });
        }
    }

    /// Sends one of a ship's parts tumbling away from it.
    pub fn throw_part(&mut self, view: &View, random: &mut Random, ship: &Subject, part: usize, burns: bool) {
        let Some(model) = view.model(ship.object) else { return };
        let Some(bounds) = model.parts.get(part).map(|part| part.bounds.na()) else { return };
        if self.pieces.len() >= 2 * self.limits.most_pieces {
            return;
        }
        let part_place = view.part_place(ship.object, part, When::Now);
        let middle = locate(&part_place, bounds.centre());
        let outward = (middle - ship.position()).try_normalize(1.0).unwrap_or_default();
        let scale = bounds.size().max() / 2.0 / FIGHTER_RADIUS;
        let fire_scale = burns.then_some((PART_FIRE * scale.sqrt()).max(LEAST_PART_FIRE));
        self.pieces.push(Piece {
            kind: PieceKind::Part { centre: bounds.centre(), fire_scale },
            model: model.name,
            part,
            start: place(middle, part_place.rotation),
            velocity: ship.drift + (outward + random_vector(random) * CHUNK_STRAY) * PART_SPEED,
            spin: random_vector(random) * PART_SPIN / scale.max(0.6),
            born: view.tick(),
            ends: view.tick() + PART_LIFE.0 + random.draw() % PART_EXTRA_LIFE.0,
        });
    }

    /// Throws off those of a ship's parts that it still has and that pass a test.
    fn throw_parts(&mut self, view: &View, random: &mut Random, ship: &Subject, is_thrown: impl Fn(usize) -> bool) {
        let Some(model) = view.model(ship.object).filter(|_| self.throws_parts) else { return };
        let thrown = solid_parts(model).filter(|&part| has_part(view, ship.object, part) && is_thrown(part));
        for (count, part) in thrown.take(MOST_PARTS_THROWN).enumerate() {
            self.throw_part(view, random, ship, part, count.is_multiple_of(BURNING_ODDS));
        }
    }

    /// Throws off the parts of a ship that its wreck lacks.
    pub fn throw_lost_parts(&mut self, view: &View, random: &mut Random, ship: &Subject, wreck: Object) {
        self.throw_parts(view, random, ship, |part| !has_part(view, wreck, part));
    }

    /// Cuts a ship's largest part into four chunks, or a capital ship's into eight. With `ship_pieces` its other
    /// parts fly off whole, and a small ship's largest only splits in two.
    pub fn break_up(&mut self, view: &View, random: &mut Random, ship: &Subject) {
        if self.pieces.len() >= 2 * self.limits.most_pieces {
            return;
        }
        let Some(model) = view.model(ship.object) else { return };
        let Some(part) = largest_part(model) else { return };
        self.throw_parts(view, random, ship, |other| other != part);
        let breakup = if ship.is_capital {
            CAPITAL_BREAKUP
        } else if self.throws_parts {
            Breakup { slices: 1, ..SMALL_BREAKUP }
        } else {
            SMALL_BREAKUP
        };
        let bounds = model.parts[part].bounds.na();
        let part_place = view.part_place(ship.object, part, When::Now);
        let scale = model.radius / FIGHTER_RADIUS;

        for cut in cut_up(&bounds, breakup.slices) {
            let outward = part_place.rotation * (cut.centre() - bounds.centre()).normalize();
            let direction = outward + random_vector(random) * CHUNK_STRAY;
            let spin = random_vector(random) * CHUNK_SPIN / scale;
            let life = breakup.life.0 + random.draw() % breakup.extra_life.0;
            self.pieces.push(Piece {
                kind: PieceKind::Chunk { cut, fire_scale: breakup.fire * scale },
                model: model.name,
                part,
                start: place(locate(&part_place, cut.centre()), part_place.rotation),
                velocity: ship.drift + direction * CHUNK_SPEED * scale.sqrt().sqrt(),
                spin,
                born: view.tick(),
                ends: view.tick() + life,
            });
        }
    }

    /// Has each burning piece give off one tick's fire.
    pub fn burn(&self, view: &View, particles: &mut ParticleSystem) {
        for piece in &self.pieces {
            let Some(fire) = piece.fire(view.tick()) else { continue };
            let name = if matches!(piece.kind, PieceKind::Part { .. }) { "smoulder" } else { "burning" };
            particles.start(view, name, Emitter { moved: fire.drift, ..Emitter::puff(fire.position, fire.scale) });
        }
    }

    /// Removes the pieces whose time is up, and returns the explosions that the burning ones among them end in.
    pub fn remove_finished(&mut self, view: &View) -> Vec<Blast> {
        let now = view.tick();
        let finished = self.pieces.extract_if(.., |piece| now >= piece.ends);
        finished.filter_map(|piece| piece.fire(now)).collect()
    }

    pub fn draw(&self, list: &mut DrawList) {
        for piece in &self.pieces {
            let middle = piece.place(list.frame.time);
            let mesh = MeshDraw { model: piece.model, part: piece.part as u32, ..MeshDraw::default() };
            match piece.kind {
                PieceKind::Scrap { scale } => {
                    let ticks_left = f64::from(piece.ends) - list.frame.time;
                    let scale = scale * (ticks_left / SCRAP_FADE_TICKS).min(1.0);
                    if SCRAP_WIDTH * scale < list.pixel_size(middle.translation.vector) {
                        continue;
                    }
                    list.add_mesh(MeshDraw {
                        pose: middle.abi(),
                        light_mask: mask::BOUNCE | self.scrap_light_mask,
                        scale: scale as f32,
                        tint: if self.throws_parts { CHARRED } else { [1.0; 4] },
                        ..mesh
                    });
                }
                PieceKind::Part { centre, .. } => {
                    let scale = ((f64::from(piece.ends) - list.frame.time) / SCRAP_FADE_TICKS).min(1.0);
                    let part = MeshDraw {
                        pose: place(locate(&middle, -centre * scale), middle.rotation).abi(),
                        light_mask: mask::BOUNCE | mask::SMALL_SHIP,
                        flags: MeshFlags(MeshFlags::BURNT_OUT.0 | MeshFlags::LIVE_LAMPS.0),
                        scale: scale as f32,
                        tint: CHARRED,
                        ..mesh
                    };
                    list.add_mesh(part);
                    let heat = 1.0 - (list.frame.time - f64::from(piece.born)) / COOLING_TICKS;
                    if heat > 0.0 {
                        list.add_mesh(MeshDraw {
                            flags: MeshFlags::GLOWING,
                            tint: faded(RED_HOT, heat as f32),
                            ..part
                        });
                    }
                }
                PieceKind::Chunk { cut, .. } => list.add_mesh(MeshDraw {
                    pose: place(locate(&middle, -cut.centre()), middle.rotation).abi(),
                    light_mask: mask::BOUNCE | mask::SMALL_SHIP,
                    flags: MeshFlags::CLIPPED,
                    scale: 1.0,
                    tint: if self.throws_parts { CHARRED } else { SCORCHED },
                    clip: [cut.min, cut.max].map(|corner| corner.cast::<f32>().into()),
                    ..mesh
                }),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_is_cut_down_its_middle_and_across_and_keeps_its_height() {
        let hull = Extent { min: Vector::new(-10.0, -3.0, -40.0), max: Vector::new(10.0, 3.0, 40.0) };
        let cuts = cut_up(&hull, 2);
        let centres: Vec<[f64; 3]> = cuts.iter().map(|cut| cut.centre().into()).collect();
        assert_eq!(centres, [[-5.0, 0.0, -20.0], [5.0, 0.0, -20.0], [-5.0, 0.0, 20.0], [5.0, 0.0, 20.0]]);
        assert!(cuts.iter().all(|cut| cut.size() == Vector::new(10.0, 6.0, 40.0)));
    }
}
