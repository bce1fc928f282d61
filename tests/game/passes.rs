//! Render passes as an interface, their shaders, and awkward windows.

use crate::{session::Session, support::*};
use std::fs;

const PLAYER: &str = "[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true";

fn tint(colour: &str) -> String {
    format!("#include \"screen.glsl\"\n#ifdef FRAGMENT\nvoid main() {{\n    pixel = vec4({colour}, 1);\n}}\n#endif\n")
}

fn with_pass(name: &str) -> Sim {
    Sim::mission(PLAYER)
        .plugin(&library("fixture_gadgets"))
        .set(&format!("gadgets.pass={name}"))
        .data("shaders/tint.glsl", tint("1, 0, 0"))
}

fn picture(sim: &Sim) -> image::RgbImage {
    image::open(sim.shot(5, "240x135")).unwrap().into_rgb8()
}

fn shoot(sim: &Sim) -> Output {
    finish(sim.flight("shot", "--tick 5 --size 64x36 --out a.png"))
}

#[test]
fn a_pass_that_spoils_all_the_state_it_can_changes_no_pixel() {
    assert_eq!(changed(&picture(&with_pass("vandal")), &picture(&Sim::mission(PLAYER)), WHOLE), 0);
}

#[test]
fn senseless_sizes_and_data_are_refused_or_cut_short_and_change_no_pixel() {
    let output = shoot(&with_pass("reckless"));
    assert_eq!(output.exits(0).stderr, "");
    assert_eq!(changed(&picture(&with_pass("reckless")), &picture(&Sim::mission(PLAYER)), WHOLE), 0);
}

#[test]
fn the_manuals_shader_darkens_each_pixel_by_up_to_a_tenth() {
    let manual = fs::read_to_string(root().join("docs/rendering.md")).unwrap();
    let (_, from_shader) = manual.split_once("```glsl").unwrap();
    let (shader, _) = from_shader.split_once("```").unwrap();
    let brightness = |sim: Sim| {
        let sim = sim.set("hud.enabled=false").set("render_post.behaviour=original").set("render_post.dither=true");
        mean(&picture(&sim), WHOLE).iter().sum::<f64>()
    };
    let grainy = brightness(with_pass("grain").data("shaders/grain.glsl", shader));
    assert_near([grainy / brightness(Sim::mission(PLAYER))], [0.95], 0.01);
}

#[test]
fn an_opengl_error_fails_a_test_and_names_its_pass() {
    shoot(&with_pass("clumsy")).exits(1).says(&["the pass clumsy caused OpenGL error 0x500", "glEnable"]);
}

#[test]
fn a_pass_waits_for_what_it_needs_and_may_only_write_what_it_says() {
    let is_red = |sim: Sim| mean(&picture(&sim), WHOLE) == [255.0, 0.0, 0.0];
    assert!(is_red(with_pass("waiting")));
    assert!(!is_red(with_pass("waiting").set("render_post.bloom=false")));
    shoot(&with_pass("trespasser"))
        .exits(0)
        .says(&["gadgets is switched off", "does not say that it writes the image \"frame\""]);
}

#[test]
fn a_shader_works_however_it_was_saved_and_a_broken_one_is_named_with_its_line() {
    for (how, bytes) in as_people_save(&format!("// Café\n{}", tint("0, 0, 1"))) {
        assert_eq!(
            mean(&picture(&with_pass("tint").flags("--profile low").data("shaders/tint.glsl", bytes)), WHOLE),
            [0.0, 0.0, 255.0],
            "{how}"
        );
    }
    shoot(&with_pass("tint").data("shaders/tint.glsl", "\n#include \"tint.glsl\""))
        .exits(0)
        .says(&["does one include itself?", "tint.glsl:2"]);
    // With no good one to keep, the base renderer takes over.
    let broken = Sim::mission(PLAYER).data("shaders/shadows.glsl", "\n\nfloat sunlit() { return nonsense; }");
    shoot(&broken).exits(0).says(&["render_lighting is switched off", "shadows.glsl:3", "nonsense"]);
    assert!(mean(&image::open(broken.path("a.png")).unwrap().into_rgb8(), WHOLE)[2] > 15.0);
}

#[test]
fn with_dev_a_saved_shader_is_swapped_in_and_a_broken_save_leaves_the_last_good_one() {
    let mut session = Session::start(with_pass("tint"), "--size 160x90 --dev");
    session.focus();
    for (number, colour) in [(1, "0, 1, 0"), (2, "0, nonsense, 1")] {
        fs::write(session.sim.path("home/mods/test/data/shaders/tint.glsl"), tint(colour)).unwrap();
        session.act("sleep 0.1");
        session.act("key F9");
        let shot =
            image::open(session.sim.path(&format!("home/screenshots/sortie-000{number}.png"))).unwrap().into_rgb8();
        assert_eq!(mean(&shot, WHOLE), [0.0, 255.0, 0.0]);
    }
    session.xdotool("key ctrl+q");
    session.finish().output.says(&["tint.glsl:4", "nonsense", "still in use"]);
}

#[test]
fn the_improved_picture_survives_a_window_of_one_pixel_and_being_put_away() {
    let mut session = Session::start(
        Sim::mission(PLAYER).flags("--profile improved").set("window.pause_when_unfocused=false"),
        "--size 160x90",
    );
    session.focus();
    for words in [
        "windowsize 1 1",
        "windowsize 300 1",
        "windowunmap --sync",
        "windowmap --sync windowsize 90 160 windowfocus --sync",
    ] {
        session.act(&format!("search --name ^Sortie$ {words}"));
    }
    session.xdotool("key ctrl+q");
    assert!(!session.finish().output.stderr.contains("switched off"));
}

#[test]
fn a_driver_with_only_the_core_of_opengl_3_3_draws_the_same_and_an_older_one_gets_a_sentence() {
    let make = || Sim::shipped("launch-reliant");
    let bare = make()
        .env("MESA_GL_VERSION_OVERRIDE", "3.3")
        .env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_clip_control -GL_KHR_debug");
    assert!(changed(&picture(&make()), &picture(&bare), WHOLE) < 300);
    // Mesa's software driver can pose as an older one.
    let older = make().env("MESA_GL_VERSION_OVERRIDE", "2.1").env("LIBGL_ALWAYS_SOFTWARE", "1");
    shoot(&older).exits(1).says(&["cannot start OpenGL", "OpenGL 3.3"]);
}

#[test]
fn five_hundred_ships_take_at_most_200_draw_calls_and_each_pass_is_timed() {
    let figures = &Sim::shipped("")
        .set("window.width=160")
        .set("window.height=90")
        .run("bench render --json")
        .exits(0)
        .json()["render"];
    assert_eq!(figures["ships"], 500);
    assert!(figures["draw_calls"].as_u64().unwrap() <= 200, "{figures}");
    assert!(figures["triangles"].as_u64().unwrap() > 100_000, "{figures}");
    for pass in ["shadows", "meshes", "sprites", "develop", "canvas"] {
        assert!(figures[format!("{pass}_ms")].is_f64(), "{pass}");
    }
}
