//! Planets, each painted as it is seen and lit in the sky that `data/skies/` hangs it in.

use super::{Clouds, paint, ramp};
use crate::kit::{V, v};
use image::DynamicImage;
use sortie_sdk::prelude::{Rotation, Vector, look_at};

/// How a planet is seen, in a frame with X right, Y down and Z toward its centre, which is 1 away.
struct PlanetView {
    sun: V,
    /// Half the picture's width, at a distance of 1.
    slope: f32,
    radius: f32,
}

/// Where a ray meets a planet, or passes it.
struct RaySample {
    ray: V,
    /// The surface's normal there, or at the nearest point of its limb.
    normal: V,
    /// How far from the centre the ray passes, in radii.
    miss: f32,
}

impl PlanetView {
    /// Reads the place of a sky's planet. The globe fills a share of its picture's width.
    fn of(sky: &str, index: usize, fill: f32) -> Self {
        let sky: toml_edit::DocumentMut = std::fs::read_to_string(crate::data().join(format!("skies/{sky}.toml")))
            .expect("the sky has a file")
            .parse()
            .expect("it is TOML");
        let number = |item: &toml_edit::Item| {
            item.as_float().or(item.as_integer().map(|whole| whole as f64)).expect("it is a number")
        };
        let vector = |item: &toml_edit::Item| Vector::from_fn(|axis, _| number(&item[axis]));
        let planet = &sky["planet"][index];
        let frame = look_at(Vector::zeros(), vector(&planet["direction"]), Rotation::identity()).rotation;
        let slope = (number(&planet["size"]) as f32 / 2.0).to_radians().tan();
        Self {
            sun: (frame.inverse() * vector(&sky["sun"]).normalize()).cast(),
            slope,
            radius: (slope * fill).atan().sin(),
        }
    }

    /// Paints it from a function that gives light and opacity, the light already multiplied by the opacity.
    fn paint(&self, side: u32, shade: impl Fn(&RaySample) -> (V, f32) + Sync) -> DynamicImage {
        paint(side, side, |x, y| {
            let ray = v((2.0 * x - 1.0) * self.slope, (2.0 * y - 1.0) * self.slope, 1).normalize();
            let miss = (ray * ray.z - V::z()).norm() / self.radius;
            let depth = ray.z - self.radius * (1.0 - miss * miss).max(0.0).sqrt();
            let (light, opacity) = shade(&RaySample { ray, normal: (ray * depth - V::z()).normalize(), miss });
            let [red, green, blue] =
                (light / opacity.max(1e-4)).map(|channel| (1.0 - (-1.9 * channel.max(0.0)).exp()).powf(0.72)).into();
            if opacity < 0.002 { [0.0; 4] } else { [red, green, blue, opacity] }
        })
    }

    /// Lays air of a colour over a globe's surface, thickening toward the limb and glowing just past it.
    fn with_air(&self, sample: &RaySample, surface: V, air: V, height: f32) -> (V, f32) {
        let day = ramp(-0.28, 0.5, sample.normal.dot(&self.sun));
        let solid = ramp(1.002, 0.998, sample.miss);
        let haze = 0.07 + 0.85 * (1.0 + sample.normal.dot(&sample.ray)).powf(3.2);
        let halo = (-(sample.miss - 1.0).max(0.0) / height).exp()
            * ramp(1.0 + 5.0 * height, 1.0 + 2.0 * height, sample.miss)
            * (0.06 + 0.94 * day);
        (surface.lerp(&(air * (day + 0.015)), haze) * solid + air * halo * (1.0 - solid), solid + halo * (1.0 - solid))
    }
}

pub fn ocean_world() -> DynamicImage {
    let view = PlanetView::of("halcyon", 1, 0.93);
    let land = Clouds::new(31, 9);
    let soil = Clouds::new(32, 6);
    let cloud = Clouds::new(33, 8);
    let wind = Clouds::new(34, 3);
    view.paint(1280, |sample| {
        let at = sample.normal;
        let sun = view.sun;
        let height = land.at(at * 2.1 + v(3.1, 0.4, 0)) - 0.05;
        let sea = v(0.004, 0.03, 0.11).lerp(&v(0.015, 0.17, 0.24), ramp(-0.09, 0.0, height));
        let ground = v(0.05, 0.13, 0.04).lerp(&v(0.42, 0.3, 0.15), ramp(-0.2, 0.3, soil.at(at * 4.0) + height));
        let relief = 1.0 + 7.0 * (height + 0.05 - land.at((at + sun * 0.003) * 2.1 + v(3.1, 0.4, 0)));
        let cover = |at: V| {
            let swirl = v(wind.at(at * 2.5), wind.at(at * 2.5 + v(9, 0, 0)), 0) * 0.55;
            ramp(-0.02, 0.42, cloud.at(at.component_mul(&v(2.6, 4.4, 2.6)) + swirl))
        };
        let albedo = (sea.lerp(&(ground * relief), ramp(0.0, 0.008, height)) * (1.0 - 0.6 * cover(at + sun * 0.008)))
            .lerp(&V::repeat(0.95), cover(at));
        let lit = (at.dot(&sun) + 0.06).max(0.0);
        let towns = ramp(0.0, 0.02, height)
            * ramp(0.25, 0.5, soil.at(at * 45.0) + 0.6 * soil.at(at * 7.0))
            * ramp(0.08, 0.0, lit)
            * (1.0 - cover(at));
        let sunlight = v(1.0, 0.55, 0.35).lerp(&v(1.0, 0.98, 0.93), ramp(0.0, 0.3, lit)) * lit + v(0.004, 0.007, 0.016);
        view.with_air(sample, albedo.component_mul(&sunlight) + v(0.5, 0.28, 0.08) * towns, v(0.17, 0.42, 1.0), 0.011)
    })
}

/// A dry world, cut by rifts, whose colour runs from its lowlands' to its highlands'. `rift` is the light in them.
fn barren_world(sky: &str, seed: u32, [low, high, rift, air]: [V; 4]) -> DynamicImage {
    let view = PlanetView::of(sky, 0, 0.93);
    let ground = Clouds::new(seed, 9);
    let faults = Clouds::new(seed + 1, 6);
    let wind = Clouds::new(seed + 2, 7);
    view.paint(1152, |sample| {
        let at = sample.normal;
        let sun = view.sun;
        let crack = |at: V| ramp(0.022, 0.0, faults.at(at * 2.6).abs()) * ramp(-0.15, 0.25, ground.at(at * 1.5));
        let height = |at: V| ground.at(at * 3.0) - 0.1 * crack(at);
        let lit = (at.dot(&sun) + 0.03 + 3.5 * (height(at) - height(at + sun * 0.004))).max(0.0)
            * ramp(-0.12, 0.05, at.dot(&sun));
        let veil = 0.7 * ramp(0.08, 0.55, wind.at(at.component_mul(&v(1.6, 6.0, 1.6))));
        let albedo = (low.lerp(&high, ramp(-0.3, 0.3, height(at))) * (1.0 - 0.7 * crack(at))).lerp(&(high * 1.3), veil);
        view.with_air(sample, albedo * (lit + 0.012) + rift * crack(at).powi(2) * (1.0 - veil), air, 0.009)
    })
}

pub fn ice_world() -> DynamicImage {
    barren_world("verdigris", 61, [v(0.06, 0.2, 0.28), v(0.55, 0.66, 0.7), v(0.0, 0.02, 0.03), v(0.25, 0.75, 0.8)])
}

pub fn desert_world() -> DynamicImage {
    barren_world("ember", 71, [v(0.1, 0.04, 0.03), v(0.46, 0.25, 0.11), v(0.7, 0.13, 0.01), v(0.9, 0.42, 0.2)])
}

pub fn moon() -> DynamicImage {
    let view = PlanetView::of("halcyon", 0, 0.95);
    let ground = Clouds::new(41, 7);
    view.paint(256, |sample| {
        let height = |at: V| ground.at(at * 2.4);
        let slope = 3.0 * (height(sample.normal) - height(sample.normal + view.sun * 0.02));
        let light = (sample.normal.dot(&view.sun) + 0.3 * slope).max(0.0)
            * (0.22 + 0.2 * ramp(-0.2, 0.1, height(sample.normal)))
            + 0.004;
        let solid = ramp(1.008, 0.992, sample.miss);
        (v(1.0, 0.95, 0.9) * light * solid, solid)
    })
}

pub fn ringed_giant() -> DynamicImage {
    let view = PlanetView::of("cinder", 0, 0.44);
    let bands = Clouds::new(51, 6);
    let storms = Clouds::new(52, 6);
    let pole = v(0.36, -0.9, -0.27).normalize();
    let sun = view.sun;
    // How much of a ring there is, at some radii from the centre.
    let ring = |out: f32| {
        ramp(1.3, 1.36, out)
            * ramp(2.05, 1.95, out)
            * ramp(0.015, 0.035, (out - 1.74).abs())
            * (0.62 + 0.8 * bands.at(v(out * 7.0, 0.3, 0.6))).clamp(0.0, 1.0)
    };
    view.paint(1024, |sample| {
        let at = sample.normal;
        let stripe = bands.at(v(at.dot(&pole) * 4.2 + 0.1 * storms.at(at * 5.0), 4.4, 0.2));
        let albedo = v(0.05, 0.11, 0.16).lerp(&v(0.5, 0.52, 0.42), ramp(-0.4, 0.35, stripe));
        let to_ring = -at.dot(&pole) / sun.dot(&pole);
        let shadow = if to_ring > 0.0 { 1.0 - 0.8 * ring((at + sun * to_ring).norm()) } else { 1.0 };
        let (globe, solid) =
            view.with_air(sample, albedo * (at.dot(&sun).max(0.0) * shadow * 0.8 + 0.006), v(0.3, 0.5, 0.6), 0.008);

        let on_plane = (sample.ray * (pole.z / sample.ray.dot(&pole)) - V::z()) / view.radius;
        let is_in_shade = on_plane.dot(&sun) < 0.0;
        let lit = if is_in_shade { 0.03 + 0.97 * ramp(0.98, 1.03, on_plane.cross(&sun).norm()) } else { 1.0 };
        let cover = ring(on_plane.norm()) * if on_plane.dot(&sample.ray) > 0.0 { 1.0 - solid } else { 1.0 };
        (globe * (1.0 - cover) + v(0.36, 0.31, 0.26) * lit * cover, solid + cover * (1.0 - solid))
    })
}
