//! Flying from a retail folder.

use super::{install::*, mission::*, write};
use crate::{session::Session, support::*};
use std::fs;

const WING: [&str; 4] = ["alpha1", "alpha2", "alpha3", "alpha4"];

/// Its script sets up a wing's launch from the Reliant, starts it, waits for it, and then wins.
pub fn first_launch() -> Mission {
    let mission = WING.iter().fold(Mission::default().group("alpha").group("carriers"), |mission, name| {
        mission.ship(name, FIGHTER, 0, [0.0; 3])
    });
    let script = "g1 CreateFlightGroup g0 CreateFlightGroup g0 s4 2 SetupLaunch 'New_Launch.wav 1 PlayMusic 1 Wait g0 StartLaunch \
        g0 WaitForJumpOrLaunch 'out PrintDebugMessage 5 Wait $3f $0e 3 $16 $3f $09 1 $16";
    mission.ship("home", RELIANT, 1, [0.0; 3]).part(0, script)
}

fn launches(run: &Run) -> Vec<&Json> {
    run.events
        .iter()
        .filter(|event| {
            event["event"].as_str().is_some_and(|name| name.starts_with("launch") || ["view", "log"].contains(&name))
        })
        .collect()
}

/// It leaves its install in `target/retail`, to be looked at and for other tools to read.
#[test]
fn a_wing_leaves_the_reliant_on_the_same_ticks_as_in_toml_and_looks_alike() {
    let ships = WING
        .map(|name| format!("{{ name = '{name}', type = 'petrel', group = 'alpha', player = {} }},", name == WING[0]))
        .concat();
    let script =
        "setup_launch('alpha', 'home', 2) wait(200) start_launch('alpha') wait_for_jump_or_launch('alpha') log('out')";
    let free = Sim::scripted(&format!("ship = [{{ name = 'home', type = 'meridian' }}, {ships}]"), script).watch(&WING);
    let retail = handsome(first_launch()).watch(&WING).flight_flags("--record flight.replay");
    let kept = built().with_file_name("retail");
    for name in ["Resource.HOG", "TCacheHW.dat", "LANGUAGE.DLL"] {
        fs::create_dir_all(&kept).and_then(|()| fs::copy(retail.path("game").join(name), kept.join(name))).unwrap();
    }

    let [ours, theirs] = [&free, &retail].map(|sim| sim.run_to(2500));
    assert_eq!((launches(&theirs), &*theirs.output.stderr), (launches(&ours), ""));
    let player = theirs.ship("alpha1");
    // From the spec's timeline: the player is out 1,058 ticks after step 2, and waits where the free carrier's tube is.
    assert_eq!(
        player.ticks_of("launched"),
        [player.launch_steps().iter().find(|(step, _)| *step == 2).unwrap().1 + 1058]
    );
    for ship in WING {
        assert_near(theirs.ship(ship).at(50).position, ours.ship(ship).at(50).position, 0.1);
    }
    assert_eq!((theirs.logged(), &theirs.last["outcome"]), (vec!["out"], &"success".into()));
    assert_eq!(retail.run("replay flight.replay --verify").exits(0).json()["state_hash"], theirs.hash());

    // The hangar fills the view, as brightly as its original to within a half.
    let [ours, theirs] = [&free, &retail].map(|sim| mean(&frame(sim, 150), [0.3, 0.2, 0.7, 0.7]));
    for channel in 0..3 {
        assert_near([theirs[channel] / ours[channel]], [1.0], 0.5);
    }
}

#[test]
fn a_types_number_chooses_its_style_and_its_parts_numbers_its_doors() {
    let cases = [
        (0x0C, 0, 1, "reliant"),
        (0x0D, 0, 9, "yamato"),
        (0x37, 0, 0, "badanov"),
        (0x25, 0, 0, "stork"),
        (0xE2, 0, 0, "zakov"),
        (0xA5, 0, 5, "rogue_base"),
        (0xA5, 0, 6, "bay"),
        (0x38, 0, 2, "bay"),
        (0x36, 0, 1, "bay"),
        (0x16, 0x4A, 0, "torpedo"),
        (0x16, 0x4D, 0, "pod"),
        (0x16, 0x90, 0, "pod_other"),
    ];
    let pair = |(number, (carrier, craft, gate, _)): (usize, &(u32, u32, u32, &str))| {
        format!("{{ name = 'home{number}', type = 'sl_{carrier}', side = 'friendly', position = [{number}e6, 0, 0] }},
            {{ name = 'craft{number}', type = 'sl_{craft}', side = 'friendly', launch = {{ from = 'home{number}', gate = {gate}, start = 0 }} }},")
    };
    let run = cubes_for(&format!("ship = [{}]", cases.iter().enumerate().map(pair).collect::<String>()))
        .watch(&["craft0", "craft1", "craft2"])
        .run_to(1600);
    assert_eq!(run.output.stderr, "");
    assert_eq!(run.texts("launch_placed", "style"), cases.map(|(.., style)| (0, style)));
    assert_eq!(run.all("launched").count(), cases.len());
    // Part n is a cube of 800 at 3,000 n along Z: doors 1 and 7, bay 12, and bay 4.
    for (craft, place) in [
        ("craft0", [-400.0, 0.0, 12_000.0]),
        ("craft1", [1e6 + 400.0, 0.0, 36_000.0]),
        ("craft2", [2e6 + 400.0, 160.0, 11_680.0]),
    ] {
        assert_near(run.ship(craft).at(0).position, place, 0.01);
    }
    // The Pukov's gate 2 is heard at part 16. The Kiev's gate 1 has no first door, so it is silent.
    let opened = run.all("sound").filter(|sound| sound["name"] == "door_open" && sound["at"][0].as_f64() > Some(6.5e6));
    assert_eq!(opened.map(|sound| sound["at"].clone()).collect::<Json>(), serde_json::json!([[7e6, 0.0, 48_000.0]]));
}

#[test]
fn a_ship_has_its_stats_its_guns_its_missiles_and_its_side() {
    let mission = "ship = [{ name = 'me', type = 'sl_predator', player = true, throttle = 1 }, { name = 'it', type = 'sl_kestrel', position = [0, 9000, 4e5] },
        { name = 'foe', type = 'sl_sabre', position = [0, 0, 42e4] }]";
    let run = cubes_for(mission).inputs("1 fire_guns 1\n100 fire_guns 0").watch(&["me"]).run_to(900);
    let me = run.ship("me").at(900);
    assert_near([length(me.velocity)], [TOP_SPEED], 0.5);
    // Six times the whole part of 14.9 and of 15, less one. A pod of three, and one on a rail.
    assert_eq!((me.shields, me.armour, &me.racks[..], me.fuel), ([83.0; 4], [89.0; 4], &[3, 1][..], 9000));
    let fired = |ship: &str| {
        run.ship(ship).all("fired").map(|shot| shot["munition"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    // Two guns, every 12 ticks. The cruiser's mounted turret knows its enemy.
    assert_eq!((&fired("me")[0][..], &fired("it")[0][..]), ("sl_gun1", "sl_gun12"));
    let shots = run.ship("me").ticks_of("fired");
    assert_eq!(shots[..6].iter().map(|tick| tick - shots[0]).collect::<Vec<_>>(), [0, 0, 12, 12, 24, 24]);
    assert_eq!(run.output.stderr, "");
}

#[test]
fn a_loose_file_beats_the_archives_and_a_mod_beats_both() {
    let count = |ships: usize| {
        (1..ships).fold(alone(), |mission, _| mission.ship("", FIGHTER, 0, [1e5; 3])).part(0, "g0 CreateFlightGroup")
    };
    let sim = cubes(count(1)).watch(&["Player"]);
    assert_eq!(sim.run_to(0).last["ships"], 1);
    let sim = sim
        .file("game/MISSIONS/mission1.dte", count(2).bytes())
        .file("game/SHIPSTATS.BIN", write::stats(1, |_| vec![1.0; 15]));
    assert_eq!((&sim.run_to(0).last["ships"], sim.run_to(0).ship("Player").at(0).armour), (&2.into(), [5.0; 4]));
    let run = sim
        .data("missions/mission1.dte", count(3).bytes())
        .data("ships/sl_predator.patch.toml", "hull.armour_class = 2")
        .run_to(0);
    assert_eq!((&run.last["ships"], run.ship("Player").at(0).armour), (&3.into(), [11.0; 4]));
}

#[test]
fn the_folder_is_found_however_it_is_written_and_is_left_as_it_was() {
    let sim = unset(Sim::shipped("mission1"), alone().part(0, "g0 CreateFlightGroup"));
    fs::create_dir(sim.path("Mes jeux"))
        .and_then(|()| fs::rename(sim.path("game"), sim.path("Mes jeux/Étoile")))
        .unwrap();
    let listing = || {
        finish({
            let mut list = std::process::Command::new("ls");
            list.args(["-lR", "--full-time"]).arg(sim.path("Mes jeux"));
            list
        })
        .stdout
    };
    let before = listing();
    for folder in ["Mes jeux/Étoile/", "MES JEUX/étoile", "Mes jeux\\Étoile", "\"Mes jeux/Étoile\""] {
        assert_eq!(
            finish(sim.command(["sim", "mission1", "--ticks", "0", "--game-dir", folder])).exits(0).json()["ships"],
            1
        );
    }
    finish(sim.command(["check", "--game-dir", "Mes jeux/Étoile"])).exits(0);
    assert_eq!(listing(), before);
}

#[test]
fn a_wrong_folder_says_what_was_looked_for_and_only_stops_the_game_as_a_flag() {
    let sim = Sim::shipped("launch-pod")
        .file("half/resource.hog", "")
        .file("home/config.toml", "assets_starlancer.folder = 'gone'");
    sim.run("sim launch-pod --game-dir half")
        .exits(1)
        .says(&["half is not StarLancer's folder: it has no tcachehw.dat", "resource.hog"]);
    sim.run_to(1).assert_warned("there is no such folder");
    Sim::shipped("m.dte").file("m.dte", alone().bytes()).try_to(1).exits(1).says(&["--game-dir"]);
}

/// How much of a second of a recording is at one pitch, from 0 to 1.
fn share_at(sim: &Sim, hertz: f32) -> f32 {
    finish(sim.flight("sim", "--ticks 190 --wav out.wav")).exits(0);
    let file = hound::WavReader::open(sim.path("out.wav")).unwrap();
    let rate = file.spec().sample_rate as usize;
    let left: Vec<f32> =
        file.into_samples::<i16>().flatten().step_by(2).skip(rate * 13 / 10).take(rate / 2).map(f32::from).collect();
    let along = |wave: fn(f32) -> f32| {
        (0..)
            .zip(&left)
            .map(|(at, sample)| sample * wave(at as f32 * hertz / rate as f32 * std::f32::consts::TAU))
            .sum::<f32>()
    };
    2.0 * (along(f32::sin).powi(2) + along(f32::cos).powi(2))
        / left.len() as f32
        / left.iter().map(|sample| sample * sample).sum::<f32>().max(1.0)
}

#[test]
fn a_script_plays_the_retail_music_and_the_banks_stand_in_for_the_free_sounds_unless_told_not_to() {
    assert!(share_at(&cubes(Mission::default().part(0, "0 Wait 'New_Launch.wav 1 PlayMusic")), MUSIC) > 0.9);
    let door = |stand_ins: bool| {
        let sim =
            cubes_for("music = []\ntrigger = [{ when = 'timer', ticks = 100, do = [['play_sound', 'hangar_door']] }]");
        share_at(&sim.set(&format!("assets_starlancer.sounds={stand_ins}")), SOUND)
    };
    assert_eq!([door(true) > 0.9, door(false) < 0.1], [true; 2]);
}

#[test]
fn a_script_changes_the_sky() {
    let sim =
        cubes(alone().part(0, "g0 CreateFlightGroup 1 Wait 5 SetEnvironmentFXNebula 0 Wait UpdateEnvironmentFXState"));
    let [before, asked, after] = [190, 290, 310].map(|tick| frame(&sim, tick));
    let sky = [0.3, 0.3, 0.45, 0.45];
    assert!(changed(&before, &asked, sky) < 100 && changed(&asked, &after, sky) > 1000);
}

#[test]
fn the_settings_screen_takes_the_folder_and_the_main_menu_then_flies_its_missions() {
    let mut session = Session::menu(unset(Sim::shipped(""), alone().part(0, "g0 CreateFlightGroup")));
    session.keys("Up Up Up Up Up Return", "showing Settings");
    session.xdotool("key Return type installed");
    session.xdotool("key Return Down Return type game");
    session.keys("Return Escape", "showing Sortie");
    assert!(session.read("home/config.toml").contains("folder = \"game\""));
    session.keys("Down Down Down Return", "showing StarLancer");
    session.keys("Down Return", "mission1.dte after");
}
