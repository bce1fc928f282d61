//! Writes the manual's generated pages, and takes its pictures.

use crate::{Result, as_shipped, output, root, run, sortie};
use std::fs;

/// Each generated page, what it starts with, and the arguments that print the rest.
const PAGES: [(&str, &str, &str); 6] = [
    (
        "settings.md",
        "# Settings\n\nEvery key of [config](config.md), as `sortie reference settings` prints it. Each plugin's section\n\
         also takes `enabled`, `behaviour` and `fixes`.\n",
        "reference settings",
    ),
    ("commands.md", "# Commands\n\nEvery command, as `sortie reference commands` prints it.\n", "reference commands"),
    (
        "formats.md",
        "# Formats\n\nEvery key of each kind of TOML file, as `sortie reference formats` prints it. `sortie schema KIND` prints\n\
         the same as a JSON schema.\n",
        "reference formats",
    ),
    (
        "events.md",
        "# Events and options\n\nEvery event and option, as `sortie reference events` prints it. [Plugins](plugins.md#events) says how to raise,\n\
         hear and declare them.\n",
        "reference events",
    ),
    (
        "systems.md",
        "# The order in which things run\n\nTo act before or after a part of the game, find it here, and give your own system the same phase and a lower or\n\
         higher rank. [Plugins](plugins.md#when-your-code-runs) shows how. Those of one rank run in the order of their plugins'\n\
         ids. `sortie reference systems` prints this page, with what your mods add.\n",
        "reference systems",
    ),
    ("sortie.d.luau", "", "luau-types"),
];

/// Each picture's name, and the arguments of `sortie shot` that take it.
const PICTURES: &[(&str, &str)] = &[
    ("menu", "title --tick 900 --set menus.screen=main --size 1280x720"),
    ("briefing", "title --tick 3000 --set menus.screen=briefing --size 1280x720"),
    ("dev", "launch-bay --tick 500 --set dev.always=true --size 1280x720"),
    ("beams", "beam-duel --seed 1 --tick 340 --size 1280x720"),
    ("asteroids", "asteroid-ambush --seed 1 --tick 1400 --autopilot --size 1280x720"),
    ("combat", "skirmish --seed 1 --tick 2872 --autopilot --set camera.cockpit_mode=chase --size 1280x720"),
    ("display", "bomber-raid --seed 1 --tick 6362 --autopilot --size 1280x720"),
    ("look_original", "launch-badanov --tick 530 --original --set camera.widescreen=true --size 1280x720"),
    ("look_improved", "launch-badanov --tick 530 --size 1280x720"),
    ("launch", "launch-reliant --seed 1 --tick 838 --size 1280x720"),
    ("flight", "launch-reliant --seed 1 --tick 2100 --autopilot"),
    ("reliant", "launch-reliant --seed 2 --tick 835"),
    ("yamato", "launch-yamato --seed 2 --tick 770"),
    ("bay", "launch-bay --tick 474"),
    ("badanov", "launch-badanov --tick 530"),
    ("zakov", "launch-zakov --tick 450"),
    ("rogue_base", "launch-rogue-base --tick 490"),
    ("stork", "launch-stork --tick 950"),
    ("torpedo", "launch-torpedo --tick 460"),
    ("pod", "launch-pod --tick 470"),
    ("pod_other", "launch-pod-other --tick 520"),
    ("steam_original", "launch-yamato --tick 440 --original"),
    ("steam_improved", "launch-yamato --tick 440"),
    ("hangar", "launch-reliant --tick 230"),
    ("surface", "surface --seed 1 --tick 1750 --autopilot --set camera.cockpit_mode=chase --size 1280x720"),
    ("command", "command --seed 1 --tick 5150 --autopilot --inputs docs/pictures/command.txt --size 1280x720"),
];

pub fn write() -> Result {
    let docs = root().join("docs");
    for (page, head, arguments) in PAGES {
        let printed = as_shipped(sortie()?, arguments)?.output()?;
        if !printed.status.success() {
            return Err(String::from_utf8_lossy(&printed.stderr).into());
        }
        fs::write(docs.join(page), [head.as_bytes(), &printed.stdout].concat())?;
    }
    // The pictures of the menus need a pilot.
    let saves = output()?.join("check-home/saves");
    fs::create_dir_all(&saves)?;
    fs::write(
        saves.join("pilot-1.json"),
        r#"{"sortie_save":1,"name":"Kestrel","campaign":"halcyon","stage":2,"kills":19}"#,
    )?;
    for (name, arguments) in PICTURES {
        let mut shot = as_shipped(sortie()?, &format!("shot --size 800x450 --set hud.hints=false {arguments}"))?;
        run(shot.arg("--out").arg(docs.join(format!("pictures/{name}.jpg"))))?;
    }
    Ok(())
}
