//! The retail display's windows and icons, on a frame of 1024 by 768, where each pixel is the original's.

use super::super::{commands::scene, install::*, media_files::*};
use crate::support::*;
use image::RgbImage;

/// The places of the windows: 16 in from the left and the top, 17 from the right and the bottom, or half way.
const LEFT: i32 = 16;
const TOP: i32 = 16;
const RIGHT: i32 = 1007;
const BOTTOM: i32 = 751;
const ACROSS: i32 = 512;
const DOWN: i32 = 384;

/// The colours of the tests' sprites.
const FRAME: [u8; 3] = [81, 0, 0];
const ORANGE: [u8; 3] = [255, 130, 0];
const DIM: [u8; 3] = [97, 40, 0];
const RED: [u8; 3] = [255, 16, 16];
const GREEN: [u8; 3] = [16, 227, 48];
const BLUE: [u8; 3] = [48, 130, 255];
const MAGENTA: [u8; 3] = [255, 0, 255];

const PAIR: &str = "script = 'script.luau'\nship = [
    { name = 'me', type = 'sl_predator', group = 'wing', player = true },
    { name = 'two', type = 'sl_predator', group = 'wing', speaker = 'sl_pilot85', position = [-4000, 0, -9000] },
]";

struct Screen(RgbImage);

impl Screen {
    fn at_tick(sim: &Sim, tick: u32) -> Self {
        let without = ["lighting", "shadows", "post"].map(|plugin| format!("--set render_{plugin}.enabled=false"));
        let flags =
            format!("--tick {tick} --size 1024x768 --out a.png --set hud.style=starlancer {}", without.join(" "));
        assert_eq!(finish(sim.flight("shot", &flags)).exits(0).stderr, "");
        Self(image::open(sim.path("a.png")).unwrap().into_rgb8())
    }

    fn pixel(&self, x: i32, y: i32) -> [u8; 3] {
        self.0[(x as u32, y as u32)].0
    }

    fn is(&self, x: i32, y: i32, colour: [u8; 3]) -> bool {
        self.pixel(x, y).into_iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) < 10)
    }

    /// Whether the wing's window is up, by its second ship's bar.
    fn shows_wing(&self) -> bool {
        (0..38).all(|row| self.is(RIGHT - 88, DOWN - 53 + row, ORANGE))
    }
}

fn pair(script: &str) -> Sim {
    with_media(cubes_for(PAIR)).file("script.luau", script)
}

#[test]
fn the_windows_have_their_frames_bars_ring_wire_frame_ball_and_film() {
    let script = "set_health('me', 0.4) transmit('sl_line_long', { from = 'two', portrait = 'sl_flash' })";
    let screen = Screen::at_tick(&pair(script).inputs("1 power_guns 1"), 92 + 10);

    // Each piece is inked along its top or its left, so that shows whether it has been turned over.
    assert!(screen.is(LEFT + 2, TOP + 60, FRAME) && screen.is(LEFT + 130, TOP + 3, FRAME));
    assert!(screen.is(RIGHT - 3, TOP + 35, FRAME) && !screen.is(RIGHT - 30, TOP + 35, FRAME));
    assert!(screen.is(LEFT + 100, BOTTOM - 3, FRAME) && screen.is(RIGHT - 3, DOWN, FRAME));
    assert!(screen.is(LEFT + 11 + 50, BOTTOM - 134 + 80, DIM) && screen.shows_wing());

    // Of 77 pixels, the weapons and the shields keep 0.4, and the engines a quarter and three quarters of 0.4.
    for (top, kept) in [(45, 31), (83, 42), (122, 31)] {
        let [x, y] = [RIGHT - 98 + kept, TOP + top + 2];
        assert!(screen.is(x - 3, y, ORANGE) && screen.is(x + 1, y, RED), "{top}");
    }

    // The Raptor is chosen, so it is at the bottom of the ring, and the Havoc after it is in the last place.
    assert!(screen.is(ACROSS, TOP + 71 + 36, GREEN) && screen.is(ACROSS + 21, TOP + 71 + 29, BLUE));

    // The ball's triangle has moved toward the guns, which are at the lower left.
    let [toward, away] = [[-8, 6], [8, -6]].map(|[x, y]| screen.pixel(LEFT + 68 + x, DOWN - 1 + y)[0]);
    assert!(toward > 100 && away < 80, "{toward} {away}");

    // The film's second frame is green, and fills 120 by 100.
    assert!(screen.is(LEFT + 14, TOP + 20, FLASH[1]) && screen.is(LEFT + 131, TOP + 117, FLASH[1]));
    assert!(!screen.is(LEFT + 135, TOP + 60, FLASH[1]));
}

#[test]
fn the_radio_opens_with_a_shape_each_four_ticks_and_a_hit_lights_its_quadrant() {
    let script = "transmit('sl_line_long', { from = 'two' }) wait(40) set_shields('me', 0) hurt('me', 10)";
    let screen = Screen::at_tick(&pair(script), 42);
    // The eleventh of a friend's shapes is inked for half of its width.
    assert!(screen.is(LEFT + 13 + 58, TOP + 60, GREEN) && !screen.is(LEFT + 13 + 62, TOP + 60, GREEN));
    let [x, y] = [313 + 2 - 34, BOTTOM - 44 - 27];
    assert!(screen.is(x + 30, y + 10, MAGENTA) && !screen.is(x + 30, y + 42, MAGENTA));
}

#[test]
fn a_script_lights_icons_and_its_objectives_take_the_wings_place_until_it_closes_them() {
    let script = "2 1 ShowHudIcon 3 2 ShowHudIcon 5 1 ShowHudIcon 10 OpenInstrument 1 Wait 10 CloseInstrument";
    let sim = with_media(cubes(scene(script)));
    let [lit, dark] = [20, 260].map(|tick| Screen::at_tick(&sim, tick));
    // Each of these sprites is a ring of 28 pixels.
    let has_ring = |screen: &Screen, x: i32, y: i32| screen.is(x + 1, y + 14, ORANGE);
    let shown = |screen: &Screen| {
        let has_jammer = screen.is(ACROSS - 156 + 48 + 1, TOP + 14, ORANGE);
        [has_jammer, has_ring(screen, ACROSS + 126, TOP), has_ring(screen, ACROSS - 16, DOWN - 62), screen.shows_wing()]
    };
    assert_eq!(shown(&lit), [true, true, true, false]);
    assert_eq!(shown(&dark), [true, false, false, true]);
}

#[test]
fn the_window_shows_the_objective_that_a_script_has_made_current() {
    let screen = |script: &str| Screen::at_tick(&with_media(cubes(scene(script))), 5).0;
    let text = [0.84, 0.43, 0.98, 0.46];
    assert!(changed(&screen("10 OpenInstrument"), &screen("1 2 SetObjective 10 OpenInstrument"), text) > 5);
}

#[test]
fn the_key_of_the_objectives_turns_a_page_and_opens_them_again_when_their_time_is_up() {
    let list = "objective = [{ name = 'a', text = 'Escort the convoy to the gate' }, { name = 'b', text = 'Land' }]";
    let sim = with_media(cubes_for(&format!("{list}\n{PAIR}"))).file("script.luau", "");
    let sim = sim.inputs("10 show_objectives 1\n11 show_objectives 0\n1100 show_objectives 1");
    // How many of its lines, which are 14 apart, have any ink.
    let lines = |tick: u32| {
        let screen = Screen::at_tick(&sim, tick);
        let has_ink = |line: &i32| (0..140).any(|x| screen.is(RIGHT - 140 + x, DOWN - 48 + 14 * line + 1, ORANGE));
        if screen.shows_wing() { None } else { Some((0..6).filter(has_ink).count()) }
    };
    assert_eq!([20, 1050, 1110].map(lines), [Some(1), None, Some(2)]);
}
