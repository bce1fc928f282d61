//! When shaders are read and compiled, and how they are checked.

use crate::{session::Session, support::*};

const MISSION: &str = "sky = 'behind'\nship = [
    { name = 'me', type = 'petrel', player = true },
    { name = 'sneak', type = 'sneak', position = [0, 0, 4000] },
    { name = 'crate', type = 'crate', position = [900, 0, 4000] },
]";
const SCRIPT: &str = "wait(30) set_device('sneak', 'cloak', true) destroy('crate')
wait(30) set_sky('ahead')";

/// The lines of the log that say something, before the first frame was drawn and after it.
fn counts(log: &str, text: &str) -> [usize; 2] {
    let (before, after) = log.split_once("the first frame is drawn").unwrap();
    [before, after].map(|part| part.matches(text).count())
}

/// A flight in which the view changes, a ship cloaks, another blows up and the sun comes into sight.
fn eventful_flight() -> String {
    let sim = Sim::scripted(MISSION, SCRIPT)
        .data("ships/sneak.toml", "base = 'shrike'\ndevices = ['cloak']")
        .data("skies/behind.toml", "sun = [0, 0, -1]\nstars = 0")
        .data("skies/ahead.toml", "sun = [0, 0, 1]\ndome = 'ember'")
        .flags("--profile improved")
        .set("render_shadows.shadows=low")
        .set("window.pause_when_unfocused=false");
    let mut session = Session::start(sim, "--size 160x90");
    session.focus();
    session.act("key 1");
    session.xdotool("key ctrl+q");
    let run = session.finish();
    assert!(!run.texts("view", "name").is_empty());
    assert_eq!(run.ship("crate").ticks_of("destroyed").len(), 1);
    session.log()
}

#[test]
fn no_shader_is_compiled_or_read_after_the_first_frame() {
    let log = eventful_flight();
    assert!(log.contains("compiling the shader lit.glsl"), "{log}");
    for text in ["compiling the shader", "reading the shader"] {
        let [at_first, in_flight] = counts(&log, text);
        assert!(at_first > 5 && in_flight == 0, "{log}");
    }
}

#[test]
fn check_compiles_a_shader_with_each_name_that_it_tests_and_an_include_through_its_users() {
    let check =
        |name: &str, text: &str| Sim::shipped("").data(&format!("shaders/{name}"), text).check("home/mods/test");
    let screen = |body: &str| format!("#include \"screen.glsl\"\n#ifdef FRAGMENT\nvoid main() {{\n{body}\n}}\n#endif");
    check("a.glsl", &screen("pixel = vec4(1.0);")).exits(0);
    check("a.glsl", &screen("#ifdef RARE\npixel = nonsense;\n#endif")).exits(1).says(&["a.glsl:5", "nonsense"]);
    check("a.glsl", "#include \"nowhere.glsl\"").exits(1).says(&["a.glsl:1", "nowhere.glsl"]);
    check("colour.glsl", "\nvec3 linear(vec3 colour) { return nonsense; }").exits(1).says(&["colour.glsl:2"]);
}

#[test]
fn check_follows_a_sky_to_its_dome_and_its_pictures() {
    let sky = "dome = 'embre'\n[[planet]]\npicture = 'textures/nowhere.png'\ndirection = [0, 0, 1]\nsize = 5";
    let output = Sim::shipped("").data("skies/odd.toml", sky).check("home/mods/test");
    output.exits(1).says(&["odd.toml:1", "\"ember\"", "odd.toml:3", "textures/nowhere.png"]);
}
