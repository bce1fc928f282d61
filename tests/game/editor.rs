//! The mission editor, in the real window, with the mouse and the keys.

use crate::{session::*, support::*};
use std::{
    fs,
    process::{Command, Stdio},
};

/// The window is half the size that the editor is laid out for. The view's places are given at the full size.
const SCALE: f64 = 0.5;
const PATROL: &str = "# Mine.\r\ntitle = 'Patrol'\r\n\r\n[[ship]]\r\nname = 'scout'  # first\r\ntype = 'petrel'\r\n\
    player = true\r\nposition = [0, 0, 0]\r\n";
const OWN: &str = "home/data/missions/patrol.toml";

fn game(sim: &Sim, words: &[&str]) -> Command {
    let settings = ["window.width=640", "window.height=360", "window.frame_cap=15", "editor.list_texts=true"];
    let mut game = sim.command(settings.into_iter().flat_map(|setting| ["--set", setting]));
    game.args(["--set", "window.pause_when_unfocused=false"]).args(words);
    game
}

struct Author(Session);

impl Author {
    fn edit(sim: Sim, mission: &str) -> Self {
        let mut author = Self(Session::with(sim, |sim| game(sim, &["edit", mission])));
        author.focus();
        author
    }

    fn focus(&mut self) {
        self.sees("Fly it");
        self.0.xdotool("search --sync --name ^Sortie$ windowfocus --sync");
    }

    /// The middle of the last text on the screen that starts so, at the full size.
    fn place_of(session: &Session, start: &str) -> Option<[f64; 2]> {
        let texts: Vec<Json> = serde_json::from_str(&session.read("home/editor/screen.json")).ok()?;
        let area = &texts.iter().rfind(|shown| shown["text"].as_str().unwrap().starts_with(start))?["area"];
        Some([0, 1].map(|axis| (area[axis].as_f64().unwrap() + area[axis + 2].as_f64().unwrap()) / 2.0 / SCALE))
    }

    #[track_caller]
    fn sees(&mut self, start: &str) -> [f64; 2] {
        let found = std::cell::Cell::new(None);
        self.0.until(|session| {
            found.set(Self::place_of(session, start));
            found.get().is_some()
        });
        found.get().unwrap()
    }

    fn mouse(&self, [x, y]: [f64; 2], then: &str) {
        let [x, y] = [x, y].map(|part| (part * SCALE).round());
        self.0.xdotool(&format!("search --name ^Sortie$ mousemove --window %1 {x} {y} {then}"));
    }

    /// Clicks a place, and waits for a text.
    #[track_caller]
    fn click_at(&mut self, place: [f64; 2], seen: &str) {
        self.mouse(place, "click 1");
        self.sees(seen);
    }

    #[track_caller]
    fn click(&mut self, text: &str, seen: &str) {
        let place = self.sees(text);
        self.click_at(place, seen);
    }

    #[track_caller]
    fn keys(&mut self, keys: &str, seen: &str) {
        self.0.xdotool(&format!("key {keys}"));
        self.sees(seen);
    }

    fn write(&mut self, word: &str) {
        self.0.xdotool(&format!("type {word}"));
        self.sees(word);
    }

    fn save(&mut self) {
        self.0.keys("ctrl+s", "Saved as");
    }
}

#[test]
#[ignore = "the slow check `editor` runs it"]
fn a_mission_is_built_flown_and_packed_by_hand_and_the_autopilot_wins_it_from_the_zip() {
    let sim = Sim::shipped("").file("home/data/missions/title.toml", "title = 'Empty'");
    let mut author = Author(Session::with(sim, |sim| game(sim, &[])));
    author.0.greet();
    author.0.xdotool("key Up Up Return");
    author.sees("New mission");
    author.write("Picket");
    author.keys("Return", "missions/picket.toml");

    let carrier = [560.0, 380.0];
    author.click("Big ships", "Meridian light carrier");
    author.click("Meridian light carrier", "Click to place it");
    author.click_at(carrier, "meridian");
    author.click("Fighters", "Petrel fighter");
    author.click("Petrel fighter", "Click to place it");
    author.click_at(carrier, "alpha1");
    // The second is put down in space, and then dragged to a gate.
    let beside = [760.0, 420.0];
    author.click("Petrel fighter", "Click to place it");
    author.click_at(beside, "alpha2");
    author.mouse(beside, "mousedown 1");
    author.mouse(carrier, "mousemove_relative 1 1");
    author.sees("Launch from gate");
    author.0.xdotool("mouseup 1");
    author.sees("Gate");

    author.click("Big ships", "Freighter");
    author.click("Freighter", "Click to place it");
    author.click_at([400.0, 330.0], "freighter");
    author.click("Waves and paths", "Route");
    author.click("Route", "Click for each point");
    author.click_at([420.0, 240.0], "route1_1");
    author.click_at([300.0, 170.0], "route1_2");
    author.keys("Return", "Drag to move");
    author.click("Send a ship along it", "Type to search");
    author.write("freig");
    author.keys("Return", "fly");

    author.click("Enemy wave", "Click to place it");
    author.click_at([720.0, 150.0], "2 × shrike");
    author.click("+ Objective", "Destroy the enemy");
    // A zone's ring starts 10,000 from its middle, which is 42 pixels here.
    author.click("Trigger zone", "Click to place it");
    author.click_at([800.0, 400.0], "Within");
    author.mouse([842.0, 400.0], "mousedown 1");
    author.mouse([906.0, 400.0], "mouseup 1");
    author.0.until(|session| session.read("home/editor/drafts/picket.json").contains("within = 2"));
    author.click("+ Radio line", "picket.line1");
    author.click("Come in, Alpha.", "Come in");
    author.0.xdotool("key ctrl+a");
    author.write("Raiders!");
    author.keys("Return", "No problems");

    // It is flown unsaved, and the editor comes back with its history.
    author.0.keys("F5", "missions/picket.toml after");
    fs::remove_file(author.0.sim.path("home/editor/screen.json")).unwrap();
    author.keys("Escape", "Raiders!");
    author.keys("ctrl+z", "Come in, Alpha.");
    author.keys("ctrl+y", "Raiders!");
    author.click("Share…", "Make the zip");
    author.click("Make the zip", "It is ready");

    let zip = fs::read(author.0.sim.path("home/shared/picket-1.0.0.zip")).unwrap();
    let player = Sim::shipped("picket").file("picket.zip", zip).flags("--mod picket.zip");
    let run = player.flight_flags("--autopilot").watch(&["freighter"]).run_to(60_000);
    assert_eq!(run.last["outcome"], "success");
    for ship in ["alpha1", "alpha2"] {
        assert_eq!(run.ship(ship).ticks_of("launched").len(), 1, "{ship}");
    }
    assert_eq!(run.all("next_wave").count(), 1);
    assert!(run.all("radio").any(|line| line["text"] == "Raiders!"));
    assert!(length(run.ship("freighter").at(1000).velocity) > 0.0, "the freighter never set out");
}

#[test]
fn unsaved_work_survives_a_kill_and_a_change_from_outside_is_never_overwritten_unasked() {
    let mut author = Author::edit(Sim::shipped("").file(OWN, PATROL), "patrol");
    author.keys("ctrl+a Right", "Unsaved");
    author.0.until(|session| session.read("home/editor/drafts/patrol.json").contains("[500, 0, 0]"));
    author.0.game.0.kill().unwrap();
    author.0.game.0.wait().unwrap();
    assert_eq!(author.0.read(OWN), PATROL);

    fs::remove_file(author.0.sim.path("home/editor/screen.json")).unwrap();
    author.0.game = Owned(game(&author.0.sim, &["edit", "patrol"]).stderr(Stdio::null()).spawn().unwrap());
    author.focus();
    author.0.hears("has been recovered");
    let theirs = PATROL.replace("Patrol", "Theirs");
    fs::write(author.0.sim.path(OWN), &theirs).unwrap();
    author.sees("A file has been changed outside");
    assert_eq!(author.0.read(OWN), theirs);

    author.click("Keep mine", "Saved as");
    assert_eq!(author.0.read(OWN), PATROL.replace("[0, 0, 0]", "[500, 0, 0]"));
    assert_eq!(author.0.read(&format!("{OWN}.1.bak")), theirs);
    author.0.until(|session| !session.sim.path("home/editor/drafts/patrol.json").exists());
}

#[test]
#[ignore = "the slow check `editor` runs it"]
fn a_shipped_mission_is_saved_as_a_copy_even_when_it_is_given_by_its_path() {
    let shipped = root().join("data/missions/demo-cutscene.toml");
    let text = fs::read_to_string(&shipped).unwrap();
    let mut author = Author::edit(Sim::shipped(""), shipped.to_str().unwrap());
    author.sees("No problems");
    author.save();
    assert_eq!(author.0.read("home/data/missions/my_demo_cutscene.toml"), text);
    assert!(!author.0.sim.path("home/data/missions/demo-cutscene.toml").exists());

    let mut author = Author::edit(Sim::shipped(""), "demo-cutscene");
    author.sees("No problems");
    author.keys("ctrl+a Right", "Unsaved");
    author.save();
    assert!(author.0.read("home/data/missions/my_demo_cutscene.toml").contains("script = \"my_demo_cutscene.luau\""));
    let script = fs::read_to_string(shipped.with_extension("luau")).unwrap();
    assert_eq!(author.0.read("home/data/missions/my_demo_cutscene.luau"), script);
}

#[test]
#[ignore = "the slow check `editor` runs it"]
fn a_file_is_edited_where_it_is_a_problem_leads_to_its_ship_and_a_saved_script_is_checked_again() {
    let faulty = format!("{PATROL}[[ship]]\nname = 'odd'\ntype = 'petrol'\n");
    // `touch` stands in for a text editor.
    let sim = Sim::shipped("").file("mine/patrol.toml", faulty).set("editor.text_editor=touch");
    let mut author = Author::edit(sim, "mine/patrol.toml");
    author.click("there is no ship type", "Duplicate");
    author.keys("Delete", "No problems");

    author.click("Edit the script", "patrol.luau");
    author.sees("No problems");
    fs::write(author.0.sim.path("mine/patrol.luau"), "create('nobody')\n").unwrap();
    author.sees("1 problem");
    author.save();
    assert_eq!(
        author.0.read("mine/patrol.toml"),
        PATROL.replace("'Patrol'\r\n", "'Patrol'\r\nscript = \"patrol.luau\"\r\n")
    );
}

#[test]
fn the_benchmark_times_a_drag_among_few_ships_and_among_many() {
    let figures = Sim::shipped("").run("bench editor --json").exits(0).json();
    for figure in ["drag_ns_of_20", "drag_ns_of_2000", "drop_ms_of_2000"] {
        assert!(figures["editor"][figure].is_number(), "{figure}");
    }
}
