//! A modder's whole way, with a packed game and no checkout.

use crate::{session::Session, support::*};
use std::{fs, process::Command};

/// Unpacks the game. Its `play` quits by itself.
const START: &str = r#"set -eux
mkdir 'Mes jeux' && tar -xzf "$DIST"/sortie-*.tar.gz -C 'Mes jeux'
game="$PWD/Mes jeux" top="$PWD"
export XDG_DATA_HOME="$top/modder" CARGO_TARGET_DIR="$DIST/../outside" CARGO_PROFILE_RELEASE_OPT_LEVEL=0
sortie() {
    if [ "$1" = play ]; then set -- "$@" --ticks 100 --size 160x90; fi
    "$game/sortie/start.sh" "$@"
}
touch started
"#;

/// Nothing is written in the game's folder.
const END: &str = r#"test -z "$(find "$game" -newer "$top/started")""#;

fn follow(steps: &str) -> Session {
    let mut session = Session::with(Sim::shipped("").file("steps.sh", [START, steps, END].join("\n")), |sim| {
        let game = sim.command([""; 0]);
        let mut shell = Command::new("sh");
        shell.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.arg("steps.sh").current_dir(sim.path("")).env("DIST", built().with_file_name("dist"));
        shell.stdout(fs::File::create(sim.path("stdout")).unwrap());
        shell
    });
    assert!(session.game.0.wait().unwrap().success(), "{}\n{}", session.read("stdout"), session.read("stderr"));
    session
}

#[test]
fn the_tutorial_works_and_its_zip_runs_in_another_players_folder() {
    let page = fs::read_to_string(root().join("docs/modding.md")).unwrap();
    let steps: String = page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let (making, installing) = steps.split_at(steps.find("sortie mod install").unwrap());
    let elsewhere = "export XDG_DATA_HOME=\"$top/player\" && rm -r src data";
    let session =
        follow(&[making, elsewhere, installing, "sortie sim slingshot --ticks 900 --trace \"$top/trace\""].join("\n"));
    assert!(session.read("trace").contains("\"style\":\"slingshot\",\"step\":4"));
    assert!(session.sim.path("player/sortie/mods/slingshot/mod.toml").exists());
}

#[test]
fn a_new_mod_of_each_kind_builds_passes_its_check_and_runs() {
    let session = follow(
        r#"set +x
        for kind in order hud munition render-pass ship mission; do
            sortie mod new "Ma $kind" --kind $kind && cd "Ma $kind" && id="ma_$(echo $kind | tr - _)"
            cargo build --release
            sortie check . 2>> ../said
            sortie shot $id --mod . --tick 50 --size 64x36 --out ../$id.png 2>> ../said
            grep -q "sortie_$id.dll" .github/workflows/pack.yml
            cd ..
        done"#,
    );
    assert_eq!(session.read("said"), "");
    let sim = Sim::shipped("").file("taken/notes.txt", "mine");
    sim.run("mod new taken --kind hud").exits(1).says(&["already in use"]);
    sim.run("mod new free --kind hood").exits(1).says(&["did you mean \"hud\"?"]);
}
