//! What the host does for an editor, as a plugin that stands for one uses it in the real window.

use crate::{session::Session, support::*};
use std::{fs, os::unix::fs::PermissionsExt};

const SCRIPT: &str = "home/data/missions/draft.luau";
const DRAFT: &str = "title = 'Draft'\nscript = 'draft.luau'\nlinger = 10\n\
    [[ship]]\nname = 'me'\ntype = 'petrel'\nplayer = true\nthrottle = 0.5\n";

/// The main menu, with the tool over it and the draft as its unsaved text.
fn with_tool(draft: &str, script: &str) -> Session {
    let sim = Sim::shipped("").file("home/draft.toml", draft).file(SCRIPT, script);
    Session::menu(sim.plugin(&library("fixture_gadgets")).set("gadgets.tool=true"))
}

fn write(session: &Session, path: &str, text: &str) {
    fs::write(session.sim.path(path), text).unwrap();
}

#[test]
fn a_tool_gets_the_keys_and_names_of_data_files_and_works_with_the_players_files() {
    let mut session = with_tool(DRAFT, "");
    session.keys("k", "music:");
    let log = session.log();
    assert!(log.contains(r#"key guns of weapons names Some("munitions")"#), "{log}");
    assert!(log.contains("key launch of order_launch"), "{log}");
    let wanted = [("ships", "petrel"), ("orders", "fight"), ("pilots", "chaser"), ("events", "destroyed")];
    for (kind, name) in wanted.into_iter().chain([("motions", "plain"), ("systems", "shields")]) {
        let list = log.lines().find(|line| line.contains(&format!("tool: {kind}:"))).unwrap();
        assert!(list.contains(&format!(" {name} ")), "{list}");
    }
    assert!(log.lines().any(|line| line.contains("tool: lines:") && line.contains(" raider.")), "{log}");

    write(&session, "home/opener", "#!/bin/sh\necho \"$# $1\" > \"$0.said\"");
    fs::set_permissions(session.sim.path("home/opener"), fs::Permissions::from_mode(0o755)).unwrap();
    session.keys("b", "bytes [239, 187, 191, 111, 110, 101, 13, 10]");
    for line in ["stamps 0, changed true", "outside is refused: true", "folder is refused: true", "pasted Grüße"] {
        session.hears(line);
    }
    assert!(!session.sim.path("home/notes/a b.txt").exists());
    session.until(|session| session.read("home/opener.said").ends_with("/home/draft.toml\n"));
    assert!(session.read("home/opener.said").starts_with("1 /"));
}

#[test]
fn an_unsaved_mission_is_checked_with_its_lines_and_keys_and_only_packed_whole() {
    let faulty = format!("{DRAFT}[[ship]]\nname = 'foe'\ntype = 'petrol'\ncolour = 3\n");
    let mut session = with_tool(&faulty, "wait(1)");
    session.keys("c", "fault at missions/draft.toml:11:8 ship.1.type");
    session.hears("doubt at missions/draft.toml:12:1 ship.1.colour");
    session.hears("job done, 0 packed, failed false");

    // The script is in the author's own folder, and so would not be in the zip.
    write(&session, "home/draft.toml", DRAFT);
    session.keys("z", "fault at data/missions/draft.toml:2:10 script");
    session.hears("job done, 0 packed, failed true");
    assert!(!session.sim.path("home/shared/draft.zip").exists());

    write(&session, "home/draft.toml", &DRAFT.replace("script", "# script"));
    session.keys("z", "job done, 1 packed, failed false");
    assert_eq!(session.sim.run("sim draft --ticks 5 --mod home/shared/draft.zip").exits(0).json()["ships"], 1);
    assert_eq!(session.read("stderr").matches("petrol").count(), 0);
}

#[test]
fn a_trial_reloads_its_script_and_comes_back_to_its_tool_however_it_ends() {
    let mut session = with_tool(DRAFT, "log('first version')");
    session.keys("f", "first version");
    session.hears("missions/draft.toml after");
    write(&session, SCRIPT, "log('second version')");
    session.hears("second version");
    session.hears("showing Paused");
    session.xdotool("key Escape sleep 0.3");
    session.until(|session| {
        let is_back = session.log().contains(r#"tool has Some("kept"), problem false"#);
        if !is_back {
            session.xdotool("key Escape sleep 0.5");
        }
        is_back
    });
    assert!(!session.sim.path("home/replays").exists());

    write(&session, "home/draft.toml", "title = ");
    session.keys("f", r#"tool has Some("kept"), problem true"#);
}

#[test]
fn a_preview_counts_the_wins_of_ten_seeds_and_finds_the_lulls() {
    let script = "wait(100) fire('me', 'laser') wait(1600) end_mission(if math.random() + math.random() + math.random() < 1.5 then 'success' else 'failure')";
    let mut session = with_tool(DRAFT, script);
    write(&session, "home/data/missions/saved.toml", DRAFT);
    let is_won =
        |seed: &u32| session.sim.run(&format!("sim saved --autopilot --seed {seed}")).json()["outcome"] == "success";
    let wins = (1..=10).filter(is_won).count();
    assert!((1..10).contains(&wins), "the seeds must differ");

    session.keys("v", "surveyed: 0 marks, 1 paths, 1 lulls");
    session.hears(&format!("won {wins} of 10"));
    session.keys("End", "sought tick 17");
    session.keys("Home", "sought tick 0 ");
    session.keys("BackSpace", r#"tool has Some("kept")"#);
}
