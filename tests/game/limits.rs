//! Goes past each limit in `docs/limits.md`, under a cap on memory and on processor time.

use crate::{
    bridge::*,
    retail::{
        display_files,
        install::{alone, cubes},
        media_files,
        write::{self, Part, Record, cube},
    },
    terrain_grids::level_tile,
};
use serde_json::json;
use std::{fs, io::Cursor, process::Command};

const FLY: &str = "sim mission.toml --ticks 8";

/// A run that goes one past a limit.
struct Case {
    sim: Sim,
    arguments: String,
    /// A piece of what it must say, in which `N` stands for the limit.
    says: String,
}

fn case(sim: Sim, arguments: impl Into<String>, says: impl Into<String>) -> Case {
    Case { sim, arguments: arguments.into(), says: says.into() }
}

/// A row of the table of limits.
#[derive(Debug)]
struct Limit {
    what: String,
    most: usize,
    is_in_hours: bool,
    /// Whether going past it stops the game.
    is_error: bool,
}

fn limits() -> Vec<Limit> {
    let page = fs::read_to_string(root().join("docs/limits.md")).unwrap();
    // The plugin `network` tests the second table.
    let first_table = page.lines().take_while(|line| !line.starts_with("## "));
    let rows = first_table.filter_map(|line| line.strip_prefix("| "));
    let mut limits = Vec::new();
    for row in rows.skip(1) {
        let [what, limit, past_it, ..] = row.split(" | ").collect::<Vec<_>>()[..] else { panic!("{row}") };
        limits.push(Limit {
            what: what.into(),
            most: limit.split(' ').next().unwrap().replace(',', "").parse().unwrap(),
            is_in_hours: limit.ends_with("hours"),
            is_error: past_it.starts_with("Error"),
        });
    }
    limits
}

fn many(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

/// A file that takes no room, with these bytes at its start.
fn sparse(sim: Sim, name: &str, start: &[u8], megabytes: usize) -> Sim {
    let sim = sim.file(name, start);
    fs::File::options().write(true).open(sim.path(name)).unwrap().set_len(((megabytes as u64) << 20) + 4096).unwrap();
    sim
}

fn nothing() -> Sim {
    Sim::shipped("")
}

fn scripted(script: String) -> Sim {
    range(&[gunner("")], &script)
}

fn of_type(keys: String) -> Sim {
    range(&[ship("odd", "odd", [0.0; 3], "")], "").variant("odd", &keys)
}

fn racked(munition: &str) -> Sim {
    of_type("weapons.guns = [{ munition = 'test' }]".into()).munition("test", munition)
}

fn modelled(keys: &str, parts: usize, nodes: Vec<Json>, count: usize) -> Sim {
    let blocks: Vec<Block> =
        (0..parts).map(|part| Block(format!("p{part}").leak(), [0.0; 3], [-1.0; 3], [1.0; 3])).collect();
    let sim = range(&[ship("odd", "odd", [0.0; 3], &format!("count = {count}, spacing = [9000, 0, 0]"))], "");
    with_type(sim, "odd", keys, &blocks, nodes)
}

fn zip_of(names: impl Iterator<Item = String>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for name in names.chain(["mod.toml".into()]) {
        zip.start_file(name, stored).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn files(what: &str, most: usize) -> Option<Case> {
    let over = most + 1;
    let install = "mod install a.zip";
    Some(match what {
        "A text file" => case(sparse(nothing(), "mission.toml", b"", most), FLY, "limit of N MB"),
        "Any other file" => case(sparse(nothing(), "a.replay", b"", most), "replay a.replay --verify", "limit of N MB"),
        "Nesting in TOML" => {
            case(Sim::mission(format!("a = {}{}", "[".repeat(over), "]".repeat(over))), FLY, "not valid TOML")
        }
        "Profiles named in one config" => {
            let mut sim = nothing();
            for number in 0..over {
                sim = sim.file(&format!("home/profiles/p{number}.toml"), "");
            }
            case(
                sim.file("home/config.toml", format!("profile = [{}]", many(over, |number| format!("'p{number}',")))),
                "config show",
                "more than N",
            )
        }
        "A mod's size" => {
            case(sparse(nothing().file("a/mod.toml", ""), "a/data/big", b"", most), "mod pack a", "limit of N MB")
        }
        "A mod's files" => case(
            nothing().file("a.zip", zip_of((0..most).map(|number| format!("data/{number}")))),
            install,
            "in N files",
        ),
        "A mod's folders" => {
            case(nothing().file("a.zip", zip_of(["a/".repeat(over) + "b"].into_iter())), install, "too many folders")
        }
        "A mission's length" => case(Sim::mission(""), format!("sim mission.toml --ticks {over}"), "..=N"),
        "A picture's side" => {
            case(Sim::mission(""), format!("shot mission.toml --tick 0 --out a.png --size {over}x9"), "N")
        }
        "Problems that `check` tells" => case(
            nothing().file("missions/a.toml", many(over, |number| format!("[[ship]]\nname = 'a'\nside = {number}\n"))),
            "check missions/a.toml",
            "N problems or more",
        ),
        "A terrain image's side" => {
            let header = Record::new(18).at(2, [3]).half(12, over).half(14, 2).at(16, [8]).0;
            case(
                nothing().data("a.tga", header).file("isle.toml", "heights = 'a.tga'"),
                "check isle.toml",
                "from 2 to N",
            )
        }
        "A terrain grid's columns, and its rows" => case(
            nothing().file("isle.toml", format!("heights = '{{column}}.tga'\ngrid = {{ columns = {over}, rows = 1 }}")),
            "check isle.toml",
            "N",
        ),
        "A terrain tile's side" => {
            let sim = nothing().file("isle.toml", "heights = 'a.png'\ngrid = { columns = 1, rows = 1 }");
            case(sim.data("a.png", level_tile(over as u32, 2)), "check isle.toml", "N pixels long")
        }
        "Cells in sight, in a terrain grid of over 6,000 a side" => {
            let keys = format!(
                "width = 8000\nvisibility = {over}\nheights = '{{column}}.png'\ngrid = {{ columns = 4, rows = 1 }}"
            );
            let mut sim = nothing().file("isle.toml", keys);
            for column in 0..4 {
                sim = sim.data(&format!("{column}.png"), level_tile(2001, 2));
            }
            case(sim, "check isle.toml", "across N of its cells")
        }
        "A terrain's cuts, and a cut's points" => case(
            nothing().file(
                "isle.toml",
                "hills = 9000\n".to_owned() + &"[[cut]]\npath = [[0, 0, 0]]\nwidth = 1\n".repeat(over),
            ),
            "check isle.toml",
            "N cuts",
        ),
        "A shader's includes" => {
            let sim = Sim::mission("").plugin(&library("fixture_gadgets")).set("gadgets.pass=tint");
            let sim = sim.data("shaders/a.glsl", "").data("shaders/tint.glsl", "#include \"a.glsl\"\n".repeat(over));
            case(sim, "shot mission.toml --tick 0 --size 16x9 --out a.png --profile low", "over N files")
        }
        "A sound's length" => {
            let header = Record(write::tone(1.0)[..44].into()).words(24, &[1000, 2000]).words(40, &[2000 * over]);
            let sim = scripted("play_sound('long')".into())
                .data("sounds/long.wav", [header.0, vec![0; 2000 * over]].concat());
            case(sim, "sim mission.toml --ticks 8 --wav a.wav", "over N seconds")
        }
        "A `--wav` file's length" => case(
            Sim::mission(""),
            format!("sim mission.toml --wav /dev/null --ticks {}", most * 360_000 + 9),
            "six hours",
        ),
        _ => return None,
    })
}

fn missions(what: &str, most: usize) -> Option<Case> {
    let over = most + 1;
    let listed = |table: &str, keys: &str| many(over, |number| format!("[[{table}]]\nname = 'a{number}'\n{keys}\n"));
    let (sim, said) = match what {
        "Objects at once" => (Sim::mission(listed("ship", "type = 'torpedo'")), "holds N objects"),
        "Their parts" => (modelled("", 1024, Vec::new(), most / 1024 + 1), "with N parts"),
        "Events in a tick" => (with_misfit(Sim::mission(""), "flood").set("misfit.tick=1"), "more than N events"),
        "Different warnings" => (
            scripted(format!("for n = 1, {over} do spawn(function() error(`no {{n}}`) end) end")),
            "that is N warnings",
        ),
        "A name in a mission" => {
            (Sim::mission(format!("[[ship]]\nname = '{}'\ntype = 'petrel'\ncount = 5000", "a".repeat(over))), "N bytes")
        }
        "A squad's members, with those of the groups and squads in it" => {
            let ships = "[[ship]]\nname = 'a'\ntype = 'torpedo'\ncount = 1024";
            let squad = format!("[[squad]]\nname = 'all'\nmembers = [{}]", "'a',".repeat(most / 1024 + 1));
            (Sim::scripted(&format!("{ships}\n{squad}"), "count('all')"), "over N members")
        }
        "Pieces in a mission's fields" => (
            Sim::mission(format!("field = [{{ kind = 'ice', count = {most} }}, {{ kind = 'ice', count = 1 }}]")),
            "N pieces",
        ),
        "A curve's points" => {
            (Sim::mission(format!("[[curve]]\nname = 'a'\npoints = [{}]", "[0, 0, 0],".repeat(over))), "to N points")
        }
        "Squads" => (Sim::mission(listed("squad", "members = []")), "N squads"),
        "Objectives, and triggers" => (Sim::mission(listed("objective", "text = 'a'")), "may have N"),
        "Orders on a ship's stack" => {
            let marks = ship("mark", "dummy", [0.0, 0.0, 9e5], &format!("count = {over}"));
            (
                range(&[gunner(""), marks], &format!("for n = 1, {over} do order('gunner', 'fly', `mark{{n}}`) end")),
                "already has N orders",
            )
        }
        "Ships that ride one another" => {
            let riders = many(over, |link| {
                format!(
                    "[[ship]]\nname = 'a{}'\ntype = 'bastion'\nlaunch = {{ from = 'a{link}', gate = 0 }}\n",
                    link + 1
                )
            });
            (Sim::mission(format!("[[ship]]\nname = 'a0'\ntype = 'bastion'\n{riders}")), "over N ships")
        }
        "Bases under a ship type" => {
            let mut sim = range(&[ship("odd", "t0", [0.0; 3], "")], "").variant(&format!("t{over}"), "");
            for at in 0..over {
                sim = sim.data(&format!("ships/t{at}.toml"), format!("base = 't{}'", at + 1));
            }
            (sim, "more than N")
        }
        "A ship's guns" => (of_type(format!("weapons.guns = [{}]", "{ munition = 'laser' },".repeat(over))), "N guns"),
        "A ship's racks" => (of_type(format!("weapons.racks = [{}]", "'seeker',".repeat(over))), "N racks"),
        "A ship's components" => (
            modelled("component = [{ part = 'p*', role = 'fitting', armour = 9 }]", over, Vec::new(), 1),
            "N components",
        ),
        "A ship's crew" => {
            (of_type(format!("systems.crew = [{}]", "{ name = 'A', post = 'helm' },".repeat(over))), "crew of N")
        }
        "A model's parts" => (modelled("", over, Vec::new(), 1), "over N parts"),
        "A model's nodes" => {
            let chain = (0..=over).map(
                |at| json!({ "name": format!("n{at}"), "children": Vec::from_iter((at < over).then_some(at + 1)) }),
            );
            (modelled("", 1, chain.collect(), 1), "over N deep")
        }
        "A model's vertices" => {
            let sim = modelled("", 1000, Vec::new(), 1);
            let count = (most / 3000 + 1) * 3;
            let path = sim.path("home/mods/test/data/models/odd.gltf");
            let text = fs::read_to_string(path).unwrap().replace("\"count\":36", &format!("\"count\":{count}"));
            let corners: Vec<u8> =
                (0..3 * count).flat_map(|at| (((at * at) % 1009) as f32 / 1009.0).to_le_bytes()).collect();
            let text = text.replace(":432", &format!(":{}", corners.len())).replace("unit%20cube", "many");
            (sim.data("models/odd.gltf", text).data("models/many.bin", corners), "over N vertices")
        }
        "A model's compressed data, unpacked" => {
            let packing = json!({ "EXT_meshopt_compression": { "byteStride": 4, "count": (most << 18) + 1 } });
            let view = json!({ "buffer": 0, "byteLength": 4, "extensions": packing });
            let buffer = json!({ "uri": "unit%20cube.bin", "byteLength": 4 });
            let model = json!({ "asset": { "version": "2.0" }, "bufferViews": [view], "buffers": [buffer] });
            (modelled("", 1, Vec::new(), 1).data("models/odd.gltf", model.to_string()), "over N MB")
        }
        "A munition's blocks" => {
            (racked(&many(over, |at| format!("[[block]]\nname = 'b{at}'\nwelds = ['b0']\n"))), "N blocks")
        }
        "A munition's reactions" => {
            (racked(&block(&"{ trigger = 'time', action = 'impulse' },".repeat(over))), "N reactions")
        }
        "Munitions that spawn one another" => {
            let spawning =
                |next: usize| block(&format!("{{ trigger = 'time', action = 'spawn', munition = 'm{next}' }}"));
            let mut sim = racked(&spawning(0)).munition(&format!("m{over}"), "");
            for at in 0..over {
                sim = sim.munition(&format!("m{at}"), &spawning(at + 1));
            }
            (sim, "N")
        }
        "Rounds in flight, which `munitions.most_rounds` sets" => {
            let spawning = |next: &str| {
                block(&format!("{{ trigger = 'time', action = 'spawn', munition = '{next}', count = 30 }}"))
            };
            let sim = fired(&[], &spawning("a")).munition("a", &spawning("b")).munition("b", &spawning("c"));
            return Some(case(sim.munition("c", &spawning("d")).munition("d", ""), "sim mission.toml --ticks 24", "N"));
        }
        "Munitions that fly as ships at once" => {
            let spawning = block(&format!("{{ trigger = 'time', action = 'spawn', munition = 'a', count = {over} }}"));
            (fired(&[], &spawning).munition("a", "flies_as = 'dummy'"), "N munitions are flying as ships")
        }
        "A script's steps in a tick" => (scripted(format!("for _ = 1, {over} do end")), "budget of N steps"),
        "A script's work in a tick" => {
            (scripted(format!("table.move({{}}, 1, {over}, 1)")), "budget of N units of work")
        }
        "A script's memory" => (
            scripted(format!(
                "local kept = {{}} for n = 0, {most} do kept[n] = string.rep(tostring(n % 10), 2^20 + n) end"
            )),
            "budget of N MB",
        ),
        "A script's threads" => {
            (scripted(format!("for _ = 1, {most} do spawn(function() wait(9) end) end")), "N threads")
        }
        "Values that scripts have published, counting each item of a table" => {
            (scripted("for n = 1, 101 do publish(`list{n}`, table.create(999, 1)) end".into()), "N values at once")
        }
        "Settings in a file of declarations, and actions" => {
            let settings = many(over, |n| format!("[[setting]]\nname = 'a{n}'\nhelp = 'A.'\ndefault = 1\n"));
            (scripted(String::new()).data("declarations/many.toml", settings), "N settings")
        }
        "Rows on a page that is written in Luau" => {
            let page = format!(
                "return {{ title = 'A', rows = function() return table.create({over}, {{ text = 'A' }}) end }}"
            );
            return Some(case(nothing().data("pages/long.luau", page), "check home/mods/test", "N rows"));
        }
        "A script's handlers" => (scripted(format!("for _ = 1, {over} do on('hit', print) end")), "N handlers"),
        "A script's files" => {
            let script =
                scripted(format!("for n = 1, {most} do require(`./m{{n}}`) if n % 200 == 0 then wait(1) end end"));
            ((1..=most).fold(script, |sim, n| sim.file(&format!("m{n}.luau"), "")), "N files")
        }
        "The values in a table that a script passes" => {
            (scripted(format!("signal('x', table.create({over}, 1))")), "over N values")
        }
        "Tables within a table that a script passes" => {
            (scripted(format!("signal('x', {}{})", "{".repeat(over), "}".repeat(over))), "over N deep")
        }
        "A text that a script passes" => {
            (scripted(format!("show_message(string.rep('a', {over}))")), "at most N bytes")
        }
        "Facts that a campaign remembers" => {
            (scripted(format!("for n = 1, {over} do remember(`{{n}}`, '') end")), "N facts")
        }
        "Brackets and `not`s in a campaign's condition" => {
            let file =
                format!("title = 'A'\nrank = [{{ name = 'a', title = 'A', if = '{}won' }}]", "not ".repeat(over));
            return Some(case(Sim::shipped("").data("campaigns/a.toml", file), "campaign a", "more than N deep"));
        }
        "Missions that `sortie campaign` flies with no `--missions`" => {
            let sim = Sim::shipped("").data("missions/a.toml", "title = 'A'");
            let sim = sim.data("campaigns/a.toml", "title = 'A'\nmission = [{ name = 'a', next = 'a' }]");
            return Some(case(sim, "campaign a --win all", "after N missions"));
        }
        "A line of the console" => {
            let sim = bridge("", &[], "").file("keys.txt", orders(0, &[&"x".repeat(100 * most)]));
            let said = format!("\\\"{}\\\" means nothing", "x".repeat(most));
            return Some(case(sim, "sim mission.toml --ticks 8 --inputs keys.txt --trace /dev/stderr", said));
        }
        _ => return None,
    };
    Some(case(sim, FLY, said))
}

fn retail(what: &str, most: usize) -> Option<Case> {
    let big = |number: usize| (number as u32).to_be_bytes();
    let shp = |count: usize, parent: fn(usize) -> Option<usize>| {
        let parts: Vec<Part> = (0..count).map(|at| Part { parent: parent(at), ..cube("a", [0.0; 3], 1.0) }).collect();
        nothing().file("a.shp", write::shp(&parts, [0.0; 3], false))
    };
    let hog = || Record(write::hog(&[("a.bin".into(), vec![1])]));
    if what == "Movies that wait to be shown" {
        let sim = scripted(format!("for _ = 0, {most} do play_movie('a') end"));
        return Some(case(sim, "sim mission.toml --ticks 2", "N movies are waiting"));
    }
    Some(match what.strip_prefix("StarLancer: ")? {
        "an archive's directory" => case(
            sparse(nothing(), "a.hog", &hog().at(12, big((most << 20) + 1)).0, most),
            "starlancer list a.hog",
            "limit of N MB",
        ),
        "a member" => case(
            sparse(nothing(), "a.hog", &hog().at(20, big((most << 20) + 1)).0, most),
            "starlancer extract a.hog out",
            "limit of N MB",
        ),
        "a model's parts" => case(shp(most + 1, |_| None), "starlancer dump a.shp", "to N parts"),
        "a model's nesting" => case(shp(most + 2, |at| at.checked_sub(1)), "starlancer dump a.shp", "over N deep"),
        "a packed sound" => {
            let sound =
                Record(write::tone(1.0)[..44].into()).half(20, 0x11).half(32, 512).words(40, &[(most << 20) + 2]).0;
            let bank = Record(write::fat(1, &sound)).words(12, &[(most << 20) + 46]).0;
            case(sparse(nothing(), "a.fat", &bank, most), "starlancer extract a.fat out", "limit of N MB")
        }
        "the strings" => {
            case(nothing().file("a.dll", write::dll((most << 20) / 320)), "starlancer dump a.dll", "limit of N MB")
        }
        "a saved game" => {
            case(nothing().file("a.iff", vec![0; (most << 10) + 1]), "starlancer import a.iff", "limit of N kB")
        }
        "a picture's side" => {
            let cache = write::tcache(&[("wide".into(), image::RgbaImage::new(most as u32 + 1, 1))]);
            case(nothing().file("tcachehw.dat", cache), "starlancer extract tcachehw.dat out", "limit of N a side")
        }
        "a script's steps in a tick" => {
            let calling = |next: usize| format!("$22 ${next:02x} ").repeat(100);
            let mut mission = alone();
            for next in 1..8 {
                mission = mission.part(0, &calling(next));
            }
            case(cubes(mission.part(0, "")), "sim mission1 --ticks 8", "budget of N steps")
        }
        "a path's curves" => {
            let mut mission = alone();
            for point in 1..=most + 1 {
                mission = mission.ship("Point", 0x3E4, 0xFF, [0.0, 0.0, 1000.0 * point as f64]).curve(point - 1, point);
            }
            case(cubes(mission.part(0, "g0 CreateFlightGroup")), "sim mission1 --ticks 8", "over N curves")
        }
        "a curve's marks" => {
            let mut mission = alone().ship("End", 0x3E4, 0xFF, [0.0, 0.0, 1000.0]).curve(0, 1);
            for _ in 0..=most {
                mission = mission.ship("Mark", 0x3E3, 0xFF, [0.0; 3]).with(0x44, &0.5_f32.to_le_bytes());
            }
            case(cubes(mission.part(0, "g0 CreateFlightGroup")), "sim mission1 --ticks 8", "over N marks")
        }
        "a model's faces, vertices and keys" => {
            let part = |_| Part { tracks: vec![("a".into(), vec![(1, [0.0; 6]); 50_000])], ..cube("a", [0.0; 3], 1.0) };
            let parts: Vec<Part> = (0..most / 50_000).map(part).collect();
            case(nothing().file("a.shp", write::shp(&parts, [0.0; 3], false)), "starlancer dump a.shp", "N records")
        }
        "a line of speech" => {
            let line = Record(media_files::speech(1)).words(8, &[2 * 22_050 * (most + 1)]).0;
            case(nothing().file("a.ut", line), "starlancer dump a.ut", "limit of N seconds")
        }
        "a face film's frames" => {
            let film = media_files::film(&vec![[0; 3]; most + 1]);
            case(nothing().file("a.fm8", film), "starlancer dump a.fm8", "limit of N frames")
        }
        "a face film's side" => {
            let film = media_files::film_chunk("fYEK", &Record::new(12).half(0, 4).half(2, most + 4).half(4, 1).0);
            case(nothing().file("a.fm8", film), "starlancer dump a.fm8", "up to N a side")
        }
        "the list of a disc's folder" => {
            let image = Record(media_files::iso("CD1.HOG", b"")).words(16 * 2048 + 166, &[(most << 20) + 1]).0;
            case(cubes(alone()).file("game/a.iso", image), "sim mission1 --ticks 1", "limit of N MB")
        }
        "the height of a set of sprites, laid out 1,024 wide" => {
            let tall = [Record::new(0x18).words(16, &[1000, 4095]).0, vec![0; 4096]].concat();
            let mut files = display_files::all();
            files[0].1 = display_files::set(&vec![tall; most / 4096]);
            let sim = media_files::with_members(cubes(alone()), "Resource.HOG", files).set("hud.style=starlancer");
            case(sim, "shot mission1 --tick 1 --size 64x64 --out a.png --profile low", "limit of 1024xN")
        }
        "a mission" => case(sparse(nothing(), "a.dte", b"", most), "starlancer dump a.dte", "N MB"),
        _ => return None,
    })
}

/// Runs the game with 3 GB of memory, and so many seconds of processor time.
pub fn capped(game: &Command, seconds: u32) -> Output {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("ulimit -v 3000000 && ulimit -t {seconds} && exec \"$@\""), "sh"])
        .arg(game.get_program())
        .args(game.get_args());
    shell.current_dir(game.get_current_dir().unwrap()).env("RAYON_NUM_THREADS", "2").env_remove("DISPLAY");
    finish(shell)
}

#[test]
fn past_each_limit_the_game_says_so_within_its_caps() {
    let mut faults = Vec::new();
    for limit in limits() {
        // Hours of the game take minutes to run.
        if limit.is_in_hours && quick_or_full(true, false) {
            continue;
        }
        let case = [files, missions, retail].into_iter().find_map(|make| make(&limit.what, limit.most));
        let Case { sim, arguments, says } = case.unwrap_or_else(|| panic!("nothing goes past {limit:?}"));
        let processor_seconds = if limit.is_in_hours { 900 } else { 30 };
        let output = capped(&sim.command(arguments.split(' ')), processor_seconds);
        let is_refused = limit.is_error || arguments.starts_with("check");
        let is_right_status = if is_refused { matches!(output.status, Some(1 | 2)) } else { output.status == Some(0) };
        if !is_right_status || !output.stderr.contains(&says.replace('N', &limit.most.to_string())) {
            faults.push(format!("{limit:?}: {:?} {:.400}", output.status, output.stderr));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
