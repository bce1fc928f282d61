//! The display and the player's views.

use crate::range::*;
use image::RgbImage;

fn scene(foe: [f64; 3], script: &str) -> Sim {
    let ships = [
        ship("gunner", "petrel", [0.0; 3], "player = true"),
        ship("foe", "shrike", foe, "side = 'hostile', heading = 90, throttle = 1"),
    ];
    range(&ships, script).flags("--profile low").set("hud.hints=false").set("hud.screens=false")
}

pub fn picture(sim: &Sim, tick: u32, size: &str) -> RgbImage {
    image::open(sim.shot(tick, size)).unwrap().into_rgb8()
}

/// A rectangle of a picture, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    fn of_pixel(x: u32, y: u32) -> Self {
        Self { left: x.into(), top: y.into(), right: (x + 1).into(), bottom: (y + 1).into() }
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn middle_x(self) -> f64 {
        (self.left + self.right) / 2.0
    }
}

/// The area round the pixels in which two pictures plainly differ.
pub fn difference(one: &RgbImage, other: &RgbImage) -> Option<Area> {
    let mut differing = Vec::new();
    for (x, y, pixel) in one.enumerate_pixels() {
        let mut channels = pixel.0.iter().zip(other.get_pixel(x, y).0);
        if channels.any(|(one, other)| one.abs_diff(other) > 8) {
            differing.push(Area::of_pixel(x, y));
        }
    }
    differing.into_iter().reduce(Area::union)
}

/// Where an element draws: what changes in a picture when it is hidden.
pub fn extent(element: &str, tick: u32, size: &str, make: impl Fn() -> Sim) -> Option<Area> {
    let hidden = make().data("hud/zz.toml", format!("element = [{{ name = '{element}', hidden = true }}]"));
    difference(&picture(&make(), tick, size), &picture(&hidden, tick, size))
}

const AHEAD: [f64; 3] = [0.0, 0.0, 30_000.0];

#[test]
fn a_panel_keeps_its_corner_and_its_size_on_any_screen() {
    // It is 214 by 120 units, and 14 from the corner of a frame that is at most twice as wide as high.
    for (size, [right, bottom], unit) in
        [("640x480", [640.0, 480.0], 0.8), ("1280x360", [1000.0, 360.0], 0.6), ("3840x2160", [3840.0, 2160.0], 3.6)]
    {
        let wanted = [right - 228.0 * unit, bottom - 134.0 * unit, right - 14.0 * unit, bottom - 14.0 * unit];
        let panel = extent("target", 8, size, || scene(AHEAD, "")).unwrap();
        assert_near([panel.left, panel.top, panel.right, panel.bottom], wanted, 2.0 + unit);
    }
    let width = |setting: &str| extent("target", 8, "1600x1200", || scene(AHEAD, "").set(setting)).unwrap().width();
    assert_near(["hud.grows=false", "hud.scale=1.5"].map(width), [214.0, 642.0], 2.0);
}

#[test]
fn a_mod_moves_an_element_and_a_wrong_name_is_a_warning() {
    let moved =
        || scene(AHEAD, "").data("hud/Mine.toml", "element = [{ name = 'radar', across = 0.25, down = 0.5, y = 0 }]");
    assert_near([extent("radar", 8, "800x600", moved).unwrap().middle_x()], [200.0], 1.5);
    let sim = scene(AHEAD, "").data("hud/mine.toml", "[[element]]\nname = 'rader'");
    finish(sim.flight("shot", "--tick 1 --size 64x48 --out a.png")).exits(0).says(&[
        "no element \"rader\"",
        "mine.toml:2",
        "\"radar\"",
    ]);
}

#[test]
fn the_lead_mark_is_ahead_of_a_crossing_target_and_an_arrow_points_to_one_out_of_sight() {
    let run = scene(AHEAD, "").watch(&["foe"]).run_to(100);
    let x = 400.0 + run.ship("foe").at(100).position[0] / 30_000.0 * 480.0;
    let Area { left, right, .. } =
        extent("lead", 100, "800x600", || scene(AHEAD, "").set("hud.sparse_marks=false")).unwrap();
    assert!((left - x).abs() < 5.0 && right > x + 25.0, "{left} {right} {x}");
    let edge =
        |setting: &str| extent("target_box", 8, "800x600", || scene([-50_000.0, 0.0, 0.0], "").set(setting)).unwrap();
    let [straight, skewed] = ["hud.true_edge_marker=true", "hud.true_edge_marker=false"].map(edge);
    assert!(straight.left < 30.0 && straight.right < 400.0 && straight.bottom < 315.0, "{straight:?}");
    assert!(skewed.bottom > 395.0, "{skewed:?}");
}

#[test]
fn the_radar_shows_an_enemy_on_its_side_until_the_range_is_too_short() {
    let make = |keys: &str| scene([120_000.0, 0.0, 0.0], "").set("targeting.smart=false").inputs(keys);
    let has_red = |sim: &Sim, half: [f64; 4]| {
        region(&picture(sim, 20, "800x600"), half).any(|[red, green, _]| red > 240.0 && green < 100.0)
    };
    let left_half = [0.4, 0.8, 0.5, 1.0];
    let right_half = [0.5, 0.8, 0.6, 1.0];
    let whole_radar = [0.4, 0.8, 0.6, 1.0];
    assert!(has_red(&make(""), right_half));
    assert!(!has_red(&make(""), left_half));
    assert!(!has_red(&make("1 radar_range\n5 radar_range"), whole_radar));
    assert!(!has_red(&make("").set("hud.palette=colour_blind"), whole_radar));
}

#[test]
fn a_speaker_with_no_ship_marks_none() {
    let ships = [ship("first", "petrel", [0.0, 0.0, 9000.0], ""), gunner("player = true")];
    let [stray, none] = [false, true]
        .map(|fixed| frame(&range(&ships, "say('overwatch.land')").set(&format!("hud.radar_speaker={fixed}")), 50));
    assert!(changed(&stray, &none, [0.4, 0.3, 0.6, 0.7]) > 20 && changed(&stray, &none, [0.0, 0.0, 0.4, 1.0]) == 0);
}

#[test]
fn warnings_ladders_and_messages_show_when_they_should() {
    let behind = [0.0, 0.0, -50_000.0];
    assert!(extent("warnings", 90, "400x300", || scene(behind, "")).is_none());
    assert!(extent("warnings", 90, "400x300", || scene(behind, "fire('foe', 'seeker', 'gunner')")).is_some());
    assert!(extent("ladders", 9, "400x300", || scene(behind, "")).is_none());
    let ladders = extent("ladders", 9, "400x300", || scene(behind, "").inputs("1 show_ladders")).unwrap();
    assert_near([ladders.middle_x()], [200.0], 2.0);
    let message = |text: &str| {
        picture(&scene(behind, &format!("show_message('{text}', 100)")).set("bindings.jump=K"), 9, "400x300")
    };
    assert!(difference(&message("Press [jump] [now]"), &message("Press K [now]")).is_none());
    assert!(difference(&message("A"), &message("B")).is_some());
}

#[test]
fn text_is_translated_and_drawn_in_accented_and_cyrillic_letters() {
    let make = |word: &str| scene(AHEAD, "").data("text/xx.toml", format!("Weapons = '{word}'")).set("language=xx");
    let [same, accented, cyrillic, other, unknown] =
        ["Weapons", "Wéapons", "Жук", "Щит", "\u{e000}\u{e000}\u{e000}"].map(|word| picture(&make(word), 8, "800x600"));
    assert!(difference(&same, &picture(&scene(AHEAD, ""), 8, "800x600")).is_none());
    for (one, other) in [(&same, &accented), (&cyrillic, &other), (&cyrillic, &unknown)] {
        assert!(difference(one, other).is_some_and(|area| area.right < 120.0 && area.top > 450.0));
    }
}

pub struct CameraPose {
    pub position: [f64; 3],
    pub forward: [f64; 3],
}

/// Where the camera is on a tick, in a run that watches `@camera`.
pub fn camera(run: &Run, tick: u32) -> CameraPose {
    let camera = run.all("camera").find(|camera| camera["tick"] == tick).unwrap();
    CameraPose { position: vector(&camera["position"]), forward: vector(&camera["forward"]) }
}

fn viewed(keys: &str, script: &str) -> Run {
    range(&[gunner("player = true"), enemy("foe", 30_000.0)], script).inputs(keys).watch(&["@camera"]).run_to(400)
}

#[test]
fn the_number_keys_look_aside_and_from_outside() {
    let run = viewed(
        "10 view_left\n20 view_rear\n30 view_flyby\n40 view_target\n50 view_external\n60 orbit_out 1\n150 view_external\n160 view_missile",
        "",
    );
    assert_near(camera(&run, 15).forward, [-1.0, 0.0, 0.0], 1e-6);
    assert_near(camera(&run, 25).forward, [0.0, 0.0, -1.0], 1e-6);
    assert_near(camera(&run, 35).position, [0.0, 700.0, 2800.0], 0.1);
    let distances = [
        distance(camera(&run, 45).position, AHEAD),
        length(camera(&run, 55).position),
        length(camera(&run, 140).position),
    ];
    assert_near(distances, [3.8, 3.8, 5.8].map(|radii| radii * 700.0), 0.1);
    assert_eq!(run.texts("view", "name").last(), Some(&(150, "cockpit")));
}

#[test]
fn the_missile_view_rides_the_missile_and_ends_with_it() {
    let sim = range(&[ship("gunner", "armed", [0.0; 3], "player = true"), enemy("foe", 60_000.0)], "")
        .variant("armed", "[weapons]\nracks = ['dumbfire']");
    let run = sim.inputs("10 launch_missile\n30 view_missile").watch(&["@camera", "@rounds"]).run_to(600);
    let position = camera(&run, 100).position;
    assert!(distance(position, rounds(&run, 100, "position")[0]) < 1200.0);
    assert!(position[2] > 3000.0);
    assert_eq!(run.texts("view", "name").iter().map(|view| view.1).collect::<Vec<_>>(), ["missile", "cockpit"]);
}

#[test]
fn the_camera_circles_a_pod_at_5000() {
    let run = range(&[gunner("player = true")], "").inputs("10 eject").watch(&["@camera"]).run_to(400);
    let [early, late] = [10, 210].map(|tick| camera(&run, tick));
    assert_near([length(early.position)], [5000.0], 15.0);
    assert_near([late.forward[0], late.forward[2].abs()], [-1.0_f64.cos(), 1.0_f64.sin()], 0.01);
}

#[test]
fn a_hit_shakes_the_view_unless_that_is_off() {
    let make = |setting: &str| {
        let sim = range(&[gunner("player = true"), enemy("foe", -1500.0)], "fire('foe', 'test')")
            .munition("test", "[damage]\nshield = 50");
        frame(&sim.set(setting).set("hud.enabled=false"), 15)
    };
    let [shaken, still, calmed] = ["camera.hit_shake=true", "camera.hit_shake=false", "camera.shake=0"].map(make);
    assert!(changed(&shaken, &still, WHOLE) > 300 && changed(&still, &calmed, WHOLE) == 0);
}
