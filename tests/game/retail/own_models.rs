//! Turns the free content's models into retail ones, with a texture for each picture and paint.

use super::write::{self, Part, Triangle};
use crate::support::root;
use image::{Rgba, RgbaImage, imageops};
use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Converter {
    sources: HashMap<String, RgbaImage>,
    pub textures: BTreeMap<String, RgbaImage>,
}

struct Model {
    gltf: gltf::Gltf,
    /// Its light is all baked, which the retail format has no place for but its textures.
    is_indoors: bool,
    eye: [f64; 3],
    parts: Vec<Part>,
}

/// From glTF's axes to the game's.
fn turned([x, y, z]: [f32; 3]) -> Vector3<f64> {
    Vector3::new(-x, -y, z).cast()
}

fn pose(position: [f32; 3], [x, y, z, w]: [f32; 4]) -> Isometry3<f64> {
    Isometry3::from_parts(
        (turned(position) * 100.0).into(),
        UnitQuaternion::from_quaternion(Quaternion::new(w, -x, -y, z).cast()),
    )
}

impl Converter {
    fn texture(&mut self, source: Option<&str>, paint: [f32; 3], has_alpha: bool) -> String {
        let levels = paint.map(|linear| (linear.min(1.0).powf(1.0 / 2.2) * 9.0).round() as u8);
        let stem = source.map_or("plain", |path| path.rsplit(['/', '.']).nth(1).unwrap());
        let name = format!("{stem}_{}{}{}", levels[0], levels[1], levels[2]);
        if !self.textures.contains_key(&name) {
            let side = if has_alpha { 256 } else { 64 };
            let read = || {
                source.map_or(RgbaImage::from_pixel(2, 2, Rgba([255; 4])), |path| {
                    imageops::thumbnail(
                        &image::open(root().join("data/models").join(path)).unwrap().into_rgba8(),
                        side,
                        side,
                    )
                })
            };
            let mut picture = self.sources.entry(stem.into()).or_insert_with(read).clone();
            for pixel in picture.pixels_mut() {
                for at in 0..3 {
                    pixel[at] = (u16::from(pixel[at]) * u16::from(levels[at]) / 9) as u8;
                }
            }
            self.textures.insert(name.clone(), picture);
        }
        name
    }

    fn convert(&mut self, name: &str) -> Model {
        let gltf = gltf::Gltf::open(root().join(format!("data/models/{name}.glb"))).unwrap();
        let mut model =
            Model { gltf: gltf.clone(), is_indoors: name.ends_with("hangar"), eye: [0.0; 3], parts: Vec::new() };
        for node in gltf.scenes().flat_map(|scene| scene.nodes()) {
            self.visit(&mut model, node, Isometry3::identity(), None);
        }
        model
    }

    /// A model's parts, for a test to add to.
    pub fn parts(&mut self, name: &str) -> Vec<Part> {
        self.convert(name).parts
    }

    fn triangles(&mut self, model: &Model, mesh: gltf::Mesh, turn: UnitQuaternion<f64>) -> Vec<Triangle> {
        let mut triangles = Vec::new();
        for primitive in mesh.primitives() {
            let reader = primitive.reader(|_| model.gltf.blob.as_deref());
            let material = primitive.material();
            let positions: Vec<_> = reader.read_positions().unwrap().collect();
            let normals: Vec<_> = reader.read_normals().into_iter().flatten().collect();
            let uvs: Vec<[f32; 2]> = reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()).collect();
            let [tints, baked] = [0, 1].map(|set| {
                reader.read_colors(set).into_iter().flat_map(|colours| colours.into_rgb_f32()).collect::<Vec<_>>()
            });
            let source = material.pbr_metallic_roughness().base_color_texture().map(|info| {
                match info.texture().source().source() {
                    gltf::image::Source::Uri { uri, .. } => uri,
                    gltf::image::Source::View { .. } => unreachable!(),
                }
            });
            let has_alpha = material.alpha_mode() != gltf::material::AlphaMode::Opaque;
            let is_lit = !material.unlit() && !model.is_indoors;
            for corners in reader.read_indices().unwrap().into_u32().collect::<Vec<_>>().as_chunks::<3>().0 {
                let corners = corners.map(|corner| corner as usize);
                let mean = |colours: &[[f32; 3]], at: usize| {
                    corners
                        .iter()
                        .map(|&corner| colours.get(corner).map_or(1.0, |colour| colour[at]) / 3.0)
                        .sum::<f32>()
                };
                let light =
                    |at: usize| if model.is_indoors && !material.unlit() { 0.1 + mean(&baked, at) } else { 1.0 };
                let paint = [0, 1, 2]
                    .map(|at| mean(&tints, at) * light(at) * material.pbr_metallic_roughness().base_color_factor()[at]);
                let corner = |at: usize| {
                    let position = turn * turned(positions[at]) * 100.0;
                    let normal = turn * turned(normals.get(at).copied().unwrap_or([0.0, 1.0, 0.0]));
                    let [u, v] = uvs.get(at).copied().unwrap_or_default();
                    [position.x, position.y, position.z, normal.x, normal.y, normal.z, u.into(), v.into()]
                };
                let mode = if has_alpha {
                    5
                } else if is_lit {
                    6
                } else {
                    3
                };
                triangles.push(Triangle {
                    texture: self.texture(source, paint, has_alpha),
                    mode,
                    corners: corners.map(corner),
                });
            }
        }
        triangles
    }

    /// A retail part is never turned at rest, so its turn goes into its mesh.
    fn visit(&mut self, model: &mut Model, node: gltf::Node, above: Isometry3<f64>, parent: Option<usize>) {
        let (position, rotation, scale) = node.transform().decomposed();
        let name = node.name().unwrap();
        let place = above * pose(position, rotation);
        let marked = |kind: usize| {
            let at = place.translation.vector - above.translation.vector;
            let axes = place.rotation.to_rotation_matrix().into_inner().transpose();
            write::attachment(kind, 0, at.into()).floats(0x10, axes.as_slice())
        };
        let marker = match name.split('.').next().unwrap() {
            "@launch" => Some(marked(8)),
            "@muzzle" => Some(marked(3).words(0x64, &[1])),
            "@engine" => Some(marked(2).floats(
                0x48,
                &[200.0, 200.0, -100.0].map(|size| size * f64::from(scale[if size < 0.0 { 2 } else { 0 }])),
            )),
            "@eye" => {
                model.eye = place.translation.vector.into();
                return;
            }
            _ if name.starts_with('@') || name.ends_with(".lod1") => return,
            _ => None,
        };
        if let Some(marker) = marker {
            model.parts[parent.unwrap()].attachments.push(marker);
            return;
        }
        let mut tracks = Vec::new();
        for animation in model.gltf.animations() {
            let own = || animation.channels().filter(|channel| channel.target().node().index() == node.index());
            let mut times = Vec::new();
            let mut positions = Vec::new();
            let mut rotations = Vec::new();
            for reader in own().collect::<Vec<_>>().iter().map(|channel| channel.reader(|_| model.gltf.blob.as_deref()))
            {
                times = reader.read_inputs().unwrap().collect();
                match reader.read_outputs().unwrap() {
                    gltf::animation::util::ReadOutputs::Translations(keys) => positions = keys.collect(),
                    gltf::animation::util::ReadOutputs::Rotations(keys) => rotations = keys.into_f32().collect(),
                    _ => {}
                }
            }
            let key = |(index, seconds): (usize, &f32)| {
                let moved = above
                    * pose(*positions.get(index).unwrap_or(&position), *rotations.get(index).unwrap_or(&rotation));
                let turn = (moved.rotation / place.rotation).to_rotation_matrix();
                let by = moved * Point3::origin() - place * Point3::origin();
                let angles =
                    [(-turn[(1, 2)]).atan2(turn[(2, 2)]), turn[(0, 2)].asin(), (-turn[(0, 1)]).atan2(turn[(0, 0)])];
                ((seconds * 25.0).round() as usize, [angles[0], angles[1], angles[2], by.x, by.y, by.z])
            };
            if !times.is_empty() {
                tracks.push((animation.name().unwrap().into(), times.iter().enumerate().map(key).collect()));
            }
        }
        let triangles = node.mesh().map(|mesh| self.triangles(model, mesh, place.rotation)).unwrap_or_default();
        let class = if name.starts_with("turret") { 3 } else { 0 };
        model.parts.push(Part {
            name: name.into(),
            origin: place.translation.vector.into(),
            parent,
            class,
            triangles,
            tracks,
            ..Part::default()
        });
        let index = model.parts.len() - 1;
        for child in node.children() {
            self.visit(model, child, place, Some(index));
        }
    }

    /// The parts with these names come first, as the original finds them by their place. They lose their names.
    pub fn shp(&mut self, name: &str, first: &[String], more: Vec<write::Record>) -> Vec<u8> {
        let model = self.convert(name);
        let mut parts: Vec<(usize, Part)> = model.parts.into_iter().enumerate().collect();
        parts.sort_by_key(|(_, part)| first.iter().position(|name| *name == part.name).unwrap_or(usize::MAX));
        let order: Vec<usize> = parts.iter().map(|(was, _)| *was).collect();
        let renumbered = |(_, part): (usize, Part)| Part {
            parent: part.parent.and_then(|parent| order.iter().position(|&was| was == parent)),
            name: if first.contains(&part.name) { "Piece".into() } else { part.name.clone() },
            ..part
        };
        let mut parts: Vec<Part> = parts.into_iter().map(renumbered).collect();
        parts[0].attachments.extend(more);
        write::shp(&parts, model.eye, false)
    }
}
