//! Draws each part of each object that is in view, at the detail that its distance deserves.

use crate::{
    Settings,
    cut_ends::{self, CutOff},
    fog::Fog,
    frustum::{Frustum, Sighting},
    hung::HungModels,
    lamps::{LampRules, Lamps},
    sky_file::MissionKeys,
    wrecks,
};
use sortie_sdk::{
    abi::host::{model::Part, world::PartState},
    host::HOST,
    math::locate,
    paint::{Frame, MeshDraw, MeshFlags, Painter, SceneRef, faded, mask},
    parts::{local_place, place_in_model},
    prelude::*,
    rig::{FREE_CAMERA, FreeCameraRef},
};
use std::cell::OnceCell;

/// How many times as far the finer levels of detail reach, with `far_detail`.
const FAR_DETAIL: f64 = 8.0;
/// Parts may swing out to this many times the radius that their model has at rest.
const SWING: f64 = 1.5;
/// A side of a clipping box that is this far away cuts nothing off.
const UNCLIPPED: f32 = 1e7;
/// A doorway is this much larger than its door, so that a shut door is whole.
const DOORWAY_MARGIN: f64 = 1.0;

/// The low and high corners of a box in a part's frame.
type ClipBox = [[f32; 3]; 2];

pub struct ObjectPainter {
    game: Combat,
    scene: SceneRef,
    settings: Settings,
    cuts: Column<CutOff>,
    /// 1 for an object whose lamps a script has put out.
    unlit: Column<u32>,
    hung: HungModels,
    /// The mission's, read for the first frame.
    fog: OnceCell<Option<Fog>>,
}

/// An object that is to be drawn, as it stands in this frame.
struct PosedObject<'a> {
    model: &'static Model,
    place: Place,
    part_states: &'a [PartState],
    /// Each part's place in the world, or none if it is hidden or gone.
    part_places: Vec<Option<Place>>,
    /// How far its cloak has closed, from 0 to 1.
    cloak: f64,
    when: When,
}

/// Which lights reach an object.
struct ObjectLighting {
    /// The light mask of those parts that have none of their own.
    usual_mask: u32,
    /// What is added to the mask of every part.
    extra_mask: u32,
    lamps: LampRules,
}

impl ObjectPainter {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            scene: host.need(HOST)?,
            settings: host.settings()?,
            cuts: host.column("sortie.cut_off")?,
            unlit: host.column("sortie.unlit")?,
            hung: HungModels::default(),
            fog: OnceCell::new(),
        })
    }

    /// Places an object and its parts, unless there is nothing of it to see.
    fn pose<'a>(&self, view: &'a View, frustum: &Frustum, object: Object, when: When) -> Option<PosedObject<'a>> {
        let cloak = self.game.devices.get(view, object).map_or(0.0, |devices| f64::from(devices.cloak));
        if cloak >= 1.0 || self.game.is(view, object, ShipFlags::VANISHED) {
            return None;
        }
        let model = view.model(object)?;
        let place = view.place_at(object, when);
        frustum.find(place.translation.vector, model.radius * SWING)?;

        let part_states = view.parts(object);
        let part_place = |(index, state): (usize, &PartState)| {
            let is_shown = !state.flags.has(PartFlags::HIDDEN) && !state.flags.has(PartFlags::REMOVED);
            is_shown.then(|| place * place_in_model(model, part_states, index, when))
        };
        let part_places = part_states.iter().enumerate().map(part_place).collect();
        Some(PosedObject { model, place, part_states, part_places, cloak, when })
    }

    /// Whether the free camera looks at a hangar from outside. It then sees the carrier, as other players do.
    fn is_free_outside(&self, view: &View, hangar: Object, eye: Vector) -> Result<bool> {
        if view.model(hangar).is_none_or(|model| (view.position(hangar) - eye).norm() < model.radius) {
            return Ok(false);
        }
        let Some(free) = self.game.host.find::<FreeCameraRef>(FREE_CAMERA)? else { return Ok(false) };
        Ok(free.rig()?.is_some())
    }

    fn lighting(&self, view: &View, seat: &Seat, object: Object) -> ObjectLighting {
        let is_capital = self.game.is(view, object, ShipFlags::CAPITAL);
        let is_hangar = object == seat.hangar;
        ObjectLighting {
            usual_mask: if is_capital { mask::CAPITAL } else { mask::SMALL_SHIP },
            // Thrown-back beacon light has no place, so it is kept from all but the ship in the hangar.
            extra_mask: if object == seat.ship { 0 } else { mask::BOUNCE },
            lamps: LampRules {
                steady_lamps_are_lights: is_hangar && self.settings.real_steady_lights,
                beacons_reach_further: is_hangar && seat.flags.has(SeatFlags::BEACON_REACH),
                beacons_bounce: is_hangar && seat.flags.has(SeatFlags::BEACON_BOUNCE),
            },
        }
    }

    /// The finest level of detail that serves at a part's distance. Beyond the coarsest there is none.
    fn level_of_detail(&self, part: &Part, sighting: &Sighting) -> Option<u32> {
        let mut finest = None;
        for (index, level) in part.levels.iter().enumerate().rev() {
            let is_coarsest = index + 1 == part.levels.len();
            let mut reach = f64::from(level.distance) * self.settings.detail;
            if self.settings.far_detail && !is_coarsest && !sighting.is_out_of_view {
                reach *= FAR_DETAIL;
            }
            if reach > sighting.distance {
                finest = Some(index as u32);
            } else {
                break;
            }
        }
        finest
    }

    /// How one of an object's parts is drawn, if it is.
    fn mesh(
        &self,
        frustum: &Frustum,
        posed: &PosedObject,
        lighting: &ObjectLighting,
        index: usize,
    ) -> Option<MeshDraw> {
        let place = posed.part_places[index]?;
        let part = posed.model.parts.get(index)?;
        let state = &posed.part_states[index];
        let bounds = part.bounds.na();
        let sighting = frustum.find(locate(&place, bounds.centre()), bounds.size().norm() / 2.0)?;

        let own_mask = if state.light_mask == 0 { lighting.usual_mask } else { state.light_mask };
        let mut mesh = MeshDraw {
            pose: place.abi(),
            model: posed.model.name,
            part: index as u32,
            level: self.level_of_detail(part, &sighting)?,
            light_mask: own_mask | lighting.extra_mask,
            scale: 1.0,
            tint: [1.0; 4],
            ..MeshDraw::default()
        };
        mesh.flags.set(MeshFlags::UNSEEN, sighting.is_out_of_view);
        mesh.flags.set(MeshFlags::LIVE_LAMPS, lighting.lamps.steady_lamps_are_lights);
        if posed.cloak > 0.0 {
            mesh.flags.set(MeshFlags::CLIPPED, true);
            mesh.clip = uncloaked_box(posed.model, &posed.place.inv_mul(&place), posed.cloak);
            mesh.tint = [1.0, 1.0, 1.0, cloaked_opacity(posed.cloak)];
        } else if state.flags.has(PartFlags::CLIPPED) {
            mesh.flags.set(MeshFlags::CLIPPED, true);
            mesh.clip = doorway_box(part, state, posed.when);
        }
        Some(mesh)
    }
}

/// The box that a sliding door fills when it is shut, in its frame as it is now.
fn doorway_box(door: &Part, state: &PartState, when: When) -> ClipBox {
    let way_back = local_place(door, state, when).inv_mul(&door.rest.na()).translation.vector;
    let bounds = door.bounds.na();
    let corners = [bounds.min.add_scalar(-DOORWAY_MARGIN), bounds.max.add_scalar(DOORWAY_MARGIN)];
    corners.map(|corner| (corner + way_back).cast::<f32>().into())
}

/// What a cloak has not yet reached as it closes from the nose to the tail.
fn uncloaked_box(model: &Model, part_in_model: &Place, cloak: f64) -> ClipBox {
    let nose = model.bounds.max.z;
    let tail = model.bounds.min.z;
    let edge = (nose + (tail - nose) * cloak - part_in_model.translation.z) as f32;
    [[-UNCLIPPED; 3], [UNCLIPPED, UNCLIPPED, edge.clamp(-UNCLIPPED, UNCLIPPED)]]
}

/// What is left of a ship stays solid at first, and has faded to a fifth when the cloak is closed.
fn cloaked_opacity(cloak: f64) -> f32 {
    (1.6 - 1.4 * cloak).min(1.0) as f32
}

impl Painter for ObjectPainter {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let camera = self.scene.camera()?;
        let seat = self.game.local_seat(view);
        let frustum = Frustum::new(camera, frame.height);
        let mut lamps = Lamps::new(view, camera, frame.time);
        let mut meshes = Vec::new();
        let fog = self.fog.get_or_init(|| self.game.mission::<MissionKeys>(view).ok().and_then(|keys| keys.fog));

        let is_outside = self.is_free_outside(view, seat.hangar, camera.pose.position.na())?;
        let mut left_out = vec![if is_outside { seat.hangar } else { seat.unseen }, camera.inside];
        // A hangar is a stage set for one player's launch. Everyone else sees the carrier.
        for other in self.game.seats.all(view) {
            if other.hangar != Object::NONE && other.hangar != seat.hangar {
                left_out.push(other.hangar);
            }
        }

        for object in view.objects() {
            if left_out.contains(&object) {
                continue;
            }
            let Some(posed) = self.pose(view, &frustum, object, When::Drawn(frame.blend)) else { continue };
            let distance = (posed.place.translation.vector - camera.pose.position.na()).norm();
            let opacity = fog.as_ref().map_or(1.0, |fog| fog.opacity(posed.model.radius, distance));
            if opacity == 0.0 {
                continue;
            }
            let lighting = self.lighting(view, seat, object);
            let is_wreck = self.game.is(view, object, ShipFlags::WRECK);
            let is_unlit = self.unlit.read(view, object) != 0;
            let first_mesh = meshes.len();
            for index in 0..posed.part_places.len() {
                let Some(mut mesh) = self.mesh(&frustum, &posed, &lighting, index) else { continue };
                mesh.tint = faded(mesh.tint, opacity);
                if is_unlit {
                    // That leaves the lamps' baked light out.
                    mesh.flags.set(MeshFlags::LIVE_LAMPS, true);
                }
                if is_wreck {
                    wrecks::add_part(&mut meshes, posed.model, mesh);
                } else {
                    meshes.push(mesh);
                }
            }
            if !is_wreck && posed.cloak == 0.0 {
                let hung = self.hung.meshes(&self.game, view, object, &meshes[first_mesh..]);
                meshes.extend(hung);
            }
            let cut_off = self.cuts.read(view, object);
            if cut_off != CutOff::default() {
                cut_ends::cut(&mut meshes, first_mesh, posed.model, &posed.place, cut_off);
            } else if !is_wreck && !is_unlit {
                lamps.add(object, posed.model, &posed.part_places, &lighting.lamps);
            }
        }

        self.scene.add_meshes(meshes.as_slice().into())?;
        self.scene.add_sprites(lamps.sprites.as_slice().into())?;
        self.scene.add_lights(lamps.lights.as_slice().into())
    }
}
