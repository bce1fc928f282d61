//! The faces on the radio: helmeted busts, traced from distance fields.

use super::{Clouds, paint, ramp};
use crate::kit::V;
use image::DynamicImage;

pub struct Speaker {
    helmet: [f32; 3],
    stripe: [f32; 3],
    visor: [f32; 3],
    /// Without a mask, the mouth and a microphone show, in this skin.
    skin: Option<[f32; 3]>,
    /// Radians to the viewer's right.
    turn: f32,
}

const fn pilot(helmet: [f32; 3], stripe: [f32; 3], visor: [f32; 3], turn: f32) -> Speaker {
    Speaker { helmet, stripe, visor, skin: None, turn }
}

const fn unmasked(skin: [f32; 3], speaker: Speaker) -> Speaker {
    Speaker { skin: Some(skin), ..speaker }
}

/// Each file of `portraits/`.
pub const ALL: &[(&str, Speaker)] = &[
    ("tinker.jpg", pilot([0.85, 0.5, 0.08], [0.06, 0.06, 0.07], [0.2, 0.6, 0.9], 0.4)),
    ("wren.jpg", pilot([0.8, 0.83, 0.86], [0.05, 0.45, 0.5], [1.0, 0.62, 0.15], -0.35)),
    ("bishop.jpg", pilot([0.1, 0.16, 0.33], [0.85, 0.85, 0.8], [0.6, 0.7, 0.75], 0.25)),
    (
        "magpie.jpg",
        Speaker { skin: Some([0.7, 0.5, 0.42]), ..pilot([0.04, 0.04, 0.06], [0.9, 0.9, 0.95], [0.9, 0.15, 0.5], 0.45) },
    ),
    (
        "hauler.jpg",
        Speaker {
            skin: Some([0.5, 0.29, 0.18]),
            ..pilot([0.08, 0.42, 0.46], [0.95, 0.75, 0.12], [0.9, 0.7, 0.3], -0.25)
        },
    ),
    ("raider.jpg", pilot([0.07, 0.06, 0.06], [0.7, 0.05, 0.03], [1.0, 0.1, 0.04], -0.45)),
    (
        "lantern.jpg",
        Speaker { skin: Some([0.36, 0.19, 0.11]), ..pilot([0.3, 0.34, 0.38], [0.9, 0.6, 0.1], [0.2, 0.9, 0.6], 0.35) },
    ),
    (
        "meridian.jpg",
        Speaker {
            skin: Some([0.74, 0.48, 0.37]),
            ..pilot([0.7, 0.74, 0.8], [0.08, 0.2, 0.6], [0.25, 0.55, 1.0], -0.3)
        },
    ),
    (
        "sovereign.jpg",
        Speaker { skin: Some([0.56, 0.34, 0.22]), ..pilot([0.08, 0.1, 0.2], [0.8, 0.62, 0.2], [0.5, 0.8, 1.0], 0.3) },
    ),
    ("ledger.jpg", pilot([0.12, 0.4, 0.16], [0.85, 0.85, 0.8], [0.9, 0.8, 0.3], 0.3)),
    ("mule.jpg", pilot([0.32, 0.22, 0.13], [0.85, 0.5, 0.08], [0.3, 0.4, 0.45], -0.2)),
    ("sprat.jpg", pilot([0.4, 0.65, 0.9], [0.95, 0.85, 0.15], [0.3, 0.9, 0.8], -0.45)),
    ("raider_2.jpg", pilot([0.35, 0.12, 0.05], [0.05, 0.05, 0.05], [1.0, 0.55, 0.05], 0.4)),
    ("raider_3.jpg", pilot([0.22, 0.24, 0.26], [0.7, 0.05, 0.03], [0.9, 0.25, 0.1], 0.2)),
    ("tithe.jpg", unmasked([0.66, 0.5, 0.42], pilot([0.5, 0.36, 0.08], [0.05, 0.04, 0.04], [0.9, 0.1, 0.05], -0.15))),
    ("needle.jpg", unmasked([0.55, 0.33, 0.2], pilot([0.85, 0.7, 0.05], [0.04, 0.04, 0.04], [1.0, 0.3, 0.05], -0.5))),
    ("hush.jpg", pilot([0.05, 0.04, 0.09], [0.3, 0.12, 0.5], [0.55, 0.25, 1.0], 0.05)),
    (
        "raider_captain.jpg",
        unmasked([0.6, 0.4, 0.3], pilot([0.4, 0.04, 0.03], [0.06, 0.06, 0.06], [1.0, 0.4, 0.1], 0.3)),
    ),
    ("alcyone.jpg", unmasked([0.72, 0.52, 0.42], pilot([0.9, 0.9, 0.86], [0.8, 0.62, 0.2], [0.4, 0.6, 0.8], 0.2))),
    ("tollgate.jpg", unmasked([0.42, 0.24, 0.14], pilot([0.7, 0.3, 0.08], [0.85, 0.85, 0.8], [0.9, 0.8, 0.4], 0.35))),
    ("haven.jpg", unmasked([0.68, 0.47, 0.33], pilot([0.85, 0.88, 0.88], [0.1, 0.6, 0.35], [0.5, 0.9, 0.85], -0.3))),
];

/// One piece of a bust, as seen from some point.
struct Surface {
    distance: f32,
    colour: V,
    /// How much it mirrors.
    gloss: f32,
}

fn surface(distance: f32, colour: V, gloss: f32) -> Surface {
    Surface { distance, colour, gloss }
}

/// The distance to an ellipsoid, roughly.
fn ellipsoid(at: V, centre: [f32; 3], radii: [f32; 3]) -> f32 {
    ((at - V::from(centre)).component_div(&V::from(radii)).norm() - 1.0) * V::from(radii).min()
}

/// The distance to a rod with round ends.
fn rod(at: V, from: [f32; 3], to: [f32; 3], radius: f32) -> f32 {
    let at = at - V::from(from);
    let along = V::from(to) - V::from(from);
    (at - along * (at.dot(&along) / along.norm_squared()).clamp(0.0, 1.0)).norm() - radius
}

/// The lesser of two distances, smoothed where they are within `reach` of each other.
fn smooth_min(one: f32, other: f32, reach: f32) -> f32 {
    one.min(other) - (reach - (one - other).abs()).max(0.0).powi(2) / (4.0 * reach)
}

impl Speaker {
    /// Y is up here, and Z is toward the viewer.
    fn nearest(&self, body: V) -> Surface {
        let (sin, cos) = self.turn.sin_cos();
        let at = V::new(body.x * cos - body.z * sin, body.y, body.x * sin + body.z * cos);
        let either = V::new(at.x.abs(), at.y, at.z);
        let rubber = V::new(0.05, 0.055, 0.06);
        let opening = ellipsoid(at, [0.0, -0.42, 0.75], [0.72, 0.95, 0.95]);
        let shell = -smooth_min(-ellipsoid(at, [0.0, 0.08, -0.05], [0.92, 1.02, 1.03]), opening, 0.06);
        let is_striped = (0.1..0.22).contains(&either.x) || at.y < -0.5;
        let paint = if opening < 0.07 { rubber } else { V::from(if is_striped { self.stripe } else { self.helmet }) };
        let visor = ellipsoid(at, [0.0, 0.08, 0.1], [0.8, 0.9, 0.88])
            .max(-0.2 - at.y + 0.16 * (-either.x * either.x * 40.0).exp());
        let shoulders = smooth_min(
            rod(body, [-1.05, -1.85, -0.2], [1.05, -1.85, -0.2], 0.62),
            rod(body, [0.0, -0.7, -0.1], [0.0, -1.6, -0.1], 0.44),
            0.4,
        );
        let is_strap = (0.62..0.88).contains(&body.x.abs());
        let collar = (body.x.hypot(body.z + 0.1) - 0.56).hypot(body.y + 1.14) - 0.1;
        let jaw = smooth_min(
            ellipsoid(at, [0.0, -0.15, 0.12], [0.62, 0.8, 0.7]),
            ellipsoid(at, [0.0, -0.76, 0.5], [0.24, 0.17, 0.2]),
            0.25,
        );
        let [face, gear] = match self.skin {
            Some(skin) => {
                let lips = ellipsoid(at, [0.0, -0.5, 0.72], [0.19, 0.045, 0.08]).min(ellipsoid(
                    at,
                    [0.0, -0.57, 0.7],
                    [0.16, 0.05, 0.08],
                ));
                let face =
                    smooth_min(smooth_min(jaw, rod(at, [0.0, 0.0, 0.76], [0.0, -0.25, 0.86], 0.075), 0.12), lips, 0.04);
                let boom = rod(at, [0.85, -0.3, 0.2], [0.62, -0.62, 0.75], 0.025).min(rod(
                    at,
                    [0.62, -0.62, 0.75],
                    [0.36, -0.62, 0.9],
                    0.025,
                ));
                let tone =
                    V::from(skin).component_mul(&if lips < 0.012 { V::new(0.85, 0.55, 0.55) } else { V::repeat(1.0) });
                [
                    surface(face, tone, 0.02),
                    surface(boom.min(ellipsoid(at, [0.32, -0.62, 0.91], [0.1, 0.06, 0.06])), rubber, 0.1),
                ]
            }
            None => {
                let mask = smooth_min(jaw, rod(at, [0.0, -0.15, 0.8], [0.0, -0.55, 0.85], 0.13), 0.35);
                let hose = rod(at, [0.0, -0.55, 1.0], [0.25, -1.9, 0.85], 0.13) + 0.015 * (at.y * 45.0).sin();
                [
                    surface(mask, V::new(0.13, 0.145, 0.15), 0.06),
                    surface(hose.min(rod(either, [0.2, -0.45, 0.85], [0.74, -0.35, 0.42], 0.06)), rubber, 0.15),
                ]
            }
        };
        let all = [
            surface(shell, paint, 0.14),
            surface(visor, V::from(self.visor) * 0.03, 1.0),
            surface(ellipsoid(either, [0.86, -0.16, 0.0], [0.15, 0.32, 0.32]), rubber * 2.0, 0.2),
            surface(shoulders, if is_strap { V::from(self.stripe) * 0.5 } else { V::new(0.1, 0.12, 0.13) }, 0.0),
            surface(collar, V::repeat(0.3), 0.3),
            face,
        ];
        all.into_iter().fold(gear, |nearest, next| if next.distance < nearest.distance { next } else { nearest })
    }

    fn shade(&self, at: V) -> V {
        let Surface { colour, gloss, .. } = self.nearest(at);
        let slope = |axis: V| self.nearest(at + axis * 0.004).distance - self.nearest(at - axis * 0.004).distance;
        let normal = V::new(slope(V::x()), slope(V::y()), slope(V::z())).normalize();
        let open = [0.05, 0.12, 0.25]
            .map(|out| (self.nearest(at + normal * out).distance / out).clamp(0.1, 1.0))
            .iter()
            .sum::<f32>()
            / 3.0;
        let lit = |toward: V| normal.dot(&toward.normalize()).max(0.0);
        let light = V::new(1.25, 1.12, 0.95) * lit(V::new(-0.6, 0.6, 0.65))
            + V::new(0.4, 0.8, 1.4) * lit(V::new(1.0, 0.2, -0.35))
            + V::repeat(0.13);
        let mirrored = normal * 2.0 * normal.z - V::z();
        let canopy = ramp(0.86, 0.93, mirrored.dot(&V::new(-0.6, 0.55, 0.58))) * 1.2;
        let screens = ramp(0.5, -0.5, mirrored.y) * (0.3 + 0.2 * ramp(0.2, 0.5, (mirrored.x * 7.0).sin()));
        (colour.component_mul(&light) + gloss * (V::repeat(canopy) + V::from(self.visor) * screens)) * open
    }

    pub fn portrait(&self) -> DynamicImage {
        let lights = Clouds::new(3, 1);
        let pixel = |x: f32, y: f32| {
            let mut at = V::new((x - 0.5) * 3.0, 1.3 - y * 3.0, 1.6);
            let is_hit = (0..90).any(|_| {
                let gap = self.nearest(at).distance;
                at.z -= 0.8 * gap;
                gap < 0.002
            });
            let glow = 0.03 + 0.12 * ramp(0.0, 0.5, lights.at(V::new(x * 4.0, y * 4.0, self.turn * 9.0)));
            let colour = if is_hit { self.shade(at) } else { (V::from(self.visor) + V::repeat(0.2)) * glow };
            [colour.x, colour.y, colour.z, 1.0].map(|channel| channel.min(1.0).powf(1.0 / 2.2))
        };
        paint(768, 768, pixel).resize(256, 256, image::imageops::FilterType::Triangle)
    }
}
