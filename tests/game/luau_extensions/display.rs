//! Elements of the display and pages of the menus that are written in Luau.

use super::*;
use crate::session::Session;

const ELEMENT: &str = "hud/mine.luau";
const GREEN: [f64; 3] = [0.0, 255.0, 0.0];

fn element(body: &str) -> String {
    format!("return {{ draw = function(canvas, ship, time)\n{body}\nend }}")
}

fn drawing(body: &str) -> Sim {
    Sim::mission(PAIR).set("hud.hints=false").data(ELEMENT, element(body))
}

/// The colour at a point of the canvas, whose origin is the middle of a frame that is 600 units high and 16 by 9.
fn colour_at(picture: &image::RgbImage, x: f64, y: f64) -> [f64; 3] {
    let scale = f64::from(picture.height()) / 600.0;
    let [x, y] =
        [(x, picture.width()), (y, picture.height())].map(|(at, side)| (f64::from(side) / 2.0 + at * scale) as u32);
    picture.get_pixel(x, y).0.map(f64::from)
}

#[test]
fn each_shape_is_drawn_where_it_is_asked_for() {
    let mut green = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(4, 4, image::Rgb([0, 255, 0])).write_to(&mut green, image::ImageFormat::Png).unwrap();
    let sim = drawing(
        "local style = { colour = '#00ff00', width = 12 }
        canvas.box(-300, -250, 40, 20, style)
        canvas.line(-200, -250, -160, -210, style)
        canvas.outline(-100, -250, 60, 60, style)
        canvas.bar(0, -250, 100, 20, 0.5, style)
        canvas.arc(200, -200, 40, 0, 180, style)
        canvas.picture('textures/green.png', 280, -250, 30, 30)",
    );
    let picture = frame(&sim.data("textures/green.png", green.into_inner()), 5);
    for (x, y) in
        [(-280.0, -240.0), (-180.0, -230.0), (-100.0, -220.0), (40.0, -240.0), (240.0, -200.0), (295.0, -235.0)]
    {
        assert_near(colour_at(&picture, x, y), GREEN, 10.0);
    }
    // Inside the outline, the empty half of the bar, and the arc's other side.
    for (x, y) in [(-70.0, -220.0), (70.0, -240.0), (160.0, -200.0)] {
        assert!(colour_at(&picture, x, y)[1] < 200.0, "{x} {y}");
    }
}

#[test]
fn an_element_reads_ships_and_finds_them_on_the_canvas() {
    let sim = drawing(
        "local x, y = canvas.locate(position_of('other'))
        assert(ship == 'you' and x > 50 and math.abs(y) < 10 and canvas.locate(point_from(ship, -9000)) == nil)
        assert(canvas.measure('wide', { size = 40 }) > 3 * canvas.measure('wide', { size = 10 }))
        assert(canvas.distance(18000) == '180 m' and health(ship) == 1 and now() == 5)
        canvas.box(-300, -250, 40, 20, { colour = '#00ff00' })",
    );
    assert_near(colour_at(&frame(&sim, 5), -280.0, -240.0), GREEN, 10.0);
}

#[test]
fn an_element_replaces_the_games_own_of_its_name() {
    let plain = frame(&drawing(""), 5);
    let without = frame(&drawing("").data("hud/reticle.luau", element("")), 5);
    assert!(changed(&plain, &without, [0.45, 0.45, 0.55, 0.55]) > 5);
}

#[test]
fn whatever_elements_do_the_flight_is_that_of_a_game_without_them() {
    let faults = [
        ("error('oops')", "a0.luau:2"),
        ("destroy(ship)", "cannot call destroy"),
        ("publish('n', 1)", "cannot call publish"),
        ("wait(1)", "cannot call wait"),
        ("while true do end", "2000000 steps"),
        ("for _ = 1, 1e5 do canvas.text('x', 0, 0) end", "units of work"),
        ("canvas:text('x', 0, 0)", "call it with a dot"),
        ("canvas.box(0, 0, 0 / 0, 1)", "needs a finite number as its width"),
        ("canvas.text('x', 0, 0, { color = 'white' })", "did you mean \"colour\"?"),
        ("canvas.picture('textures/none.png', 0, 0, 1, 1)", "textures/none.png"),
        (
            "canvas.arc(1e30, 0, -1e30, -1e30, 1e30) log(`drawn {math.random() < 1} {#ships_near(ship, 1e6)}`)",
            "drawn true",
        ),
    ];
    let script = "wait(50) move_by('you', math.random(1000), 0, 0)";
    let mut sim = Sim::scripted(PAIR, script);
    for (number, (body, _)) in faults.iter().enumerate() {
        sim = sim.data(&format!("hud/a{number}.luau"), element(body));
    }
    let mut session = Session::start(sim, "--seed 1 --ticks 100 --size 160x90");
    assert_eq!(session.finish().hash(), Sim::scripted(PAIR, script).run_to(100).hash());
    let told = session.read("stderr") + &session.log();
    for (_, said) in faults {
        assert!(told.contains(said), "{said}: {told}");
    }
    let recording = session.read("flight.replay");
    assert!(!recording.contains("hud/") && !recording.contains("a0.luau"));
}

#[test]
fn a_saved_element_or_declaration_is_swapped_in_and_a_broken_one_is_told_of() {
    let declaration = |value: &str| format!("[[setting]]\nname = 'n'\nhelp = 'N.'\ndefault = {value}");
    let logging = |word: &str| element(&format!("log(`{word} {{setting('trial.n')}}`)"));
    let sim = Sim::mission(PAIR).data(ELEMENT, logging("first")).data("declarations/trial.toml", declaration("1"));
    let mut session = Session::start(sim, "--dev --size 160x90");
    session.hears("first 1");
    // The mission is held whenever its author leaves the window, and the display must still be drawn.
    session.focus();
    session.xdotool("key apostrophe sleep 0.5");
    for (path, text, heard) in [
        (ELEMENT, logging("second"), "second 1"),
        ("declarations/trial.toml", declaration("2"), "second 2"),
        ("declarations/trial.toml", declaration("["), "the old version keeps running"),
        ("declarations/trial.toml", declaration("3"), "second 3"),
        (ELEMENT, "return {".into(), "not valid Luau"),
        (ELEMENT, logging("third"), "third 3"),
    ] {
        std::fs::write(session.sim.path(&format!("{MOD}/data/{path}")), text).unwrap();
        session.hears(heard);
    }
}

#[test]
fn a_check_finds_what_an_element_or_a_page_may_not_do() {
    let page = |row: &str| format!("return {{ title = 'A', rows = function()\nreturn {{ {row} }} end }}");
    for (path, text, said) in [
        (ELEMENT, element("hurt(ship, 1)"), &["cannot call hurt", "mine.luau:2:"][..]),
        (ELEMENT, "return { drw = print }".into(), &["did you mean \"draw\"?"]),
        ("pages/a.luau", page("{ text = count('players') }"), &["cannot call count", "a.luau:2:"]),
        ("pages/a.luau", page("{ text = 'A' }, { setting = 'hud.scale' }"), &["row 2", "\"hud.scale\""]),
        ("pages/a.luau", page("{ text = 'A', button = 'B' }"), &["which one sort of row"]),
        ("pages/a.luau", page("{ slider = 'A', value = 1, min = 1, max = 1 }"), &["above its min"]),
        ("pages/a.luau", page("{ choice = 'A', choices = {} }"), &["a list of words"]),
    ] {
        Sim::shipped("").data(path, text).check(MOD).exits(1).says(said);
    }
}

#[test]
fn a_pages_own_rows_hand_it_their_values_and_it_cannot_change_the_games_settings() {
    let page = "local values = { false, 5, 'red' }
        local function keep(index) return function(value) values[index] = value print('now', value) end end
        return { title = 'Mine', rows = function() return {
            { heading = `Dice {math.random(6)}` },
            { toggle = 'A', value = values[1], change = keep(1) },
            { slider = 'B', value = values[2], min = 0, max = 40, change = keep(2) },
            { choice = 'C', value = values[3], choices = { 'red', 'blue' }, change = keep(3) },
            { button = 'D', change = function() set_setting('hud.scale', 2) end },
        } end, draw = function(canvas, width, height) log(`beside {width > 100 and height > 100}`) end }";
    let mut session = Session::bare(Sim::shipped("").data("pages/mine.luau", page).set("menus.screen=mine"));
    session.wait_for_screen("Mine");
    session.hears("beside true");
    session.keys("Right", "now true");
    session.keys("Down Right", "now 6");
    session.keys("Down Right", "now blue");
    session.keys("Down Return", "declares the setting \"hud.scale\"");
    assert!(!session.read("home/config.toml").contains("scale"));
}

#[test]
fn text_shrinks_to_fit_and_a_misspelt_function_is_named() {
    let sim = drawing(
        "local label = 'Hitze der Bordkanonen'
        local room = canvas.measure(label, { size = 40 }) * 0.8
        assert(canvas.measure(label, { size = 40, fit = room }) <= room + 1)
        assert(canvas.measure(label, { fit = 9000 }) == canvas.measure(label))
        assert(canvas.measure('[18000 units]') == canvas.measure('180 m'))
        local _, problem = pcall(function() canvas.barr() end)
        assert(string.find(tostring(problem), 'did you mean \"bar\"', 1, true))
        canvas.box(-300, -250, 40, 20, { colour = '#00ff00' })",
    );
    assert_near(colour_at(&frame(&sim, 5), -280.0, -240.0), GREEN, 10.0);
}
