//! Who is not let in, and what they are told.

use super::*;

const HEAVY_PETREL: (&str, &str) = ("ships/petrel.patch.toml", "title = 'Heavy petrel'");

#[track_caller]
fn refused(sim: Sim, invite: &str, flags: &str) -> Output {
    Process::join(sim, invite, flags).finish().exits(1)
}

#[test]
fn without_the_secret_a_stranger_learns_nothing_and_takes_no_seat_and_nor_does_one_too_many() {
    let mut server = serve("--seats 1");
    // The secret is the last 16 bytes before the address.
    let (keys, address) = server.invite.split_once('@').unwrap();
    let (start, end) = keys.split_at(keys.len() - 10);
    let other_letter = if end.starts_with('a') { 'b' } else { 'a' };
    let forged = format!("{start}{other_letter}{}@{address}", &end[1..]);
    let stranger = refused(guest(1).flags("--original"), &forged, "").says(&["The invite or the code is wrong"]);
    assert!(stranger.stdout.is_empty() && !stranger.stderr.contains("there."), "{stranger:?}");
    assert_eq!(server.process.read("stderr"), "");

    let friend = server.admit(guest(0), "Ada", "");
    server.wait_for_ticks(100);
    refused(guest(2), &server.invite, "").says(&["The game is full"]);
    server.stop();
    assert_one_ending(&mut server, &mut [friend]);
}

#[test]
fn an_invite_that_is_cut_short_or_needs_a_relay_is_refused_before_anyone_is_contacted() {
    let server = serve("--seats 1");
    let (keys, _) = server.invite.split_once('@').unwrap();
    for piece in [keys, ""] {
        refused(guest(0), piece, "").says(&["This is not a whole invite", "Copy all of it"]);
    }
    refused(guest(1), &format!("{keys}@http://127.0.0.1:9/"), "")
        .says(&["add --internet to contact http://127.0.0.1:9/"]);
    refused(guest(1), &server.invite, "--listen here").says(&["here is not an address of this machine"]);
}

#[test]
fn other_settings_and_plugins_are_refused_by_name_and_a_guest_may_agree_to_the_settings() {
    let mut server = serve("--seats 1 --ticks 60");
    let hard = |sim: Sim| sim.set("damage.difficulty=hard").set("render.smooth_motion=false");
    let output = refused(hard(guest(0)), &server.invite, "");
    assert!(
        !output.says(&[r#"damage.difficulty is "hard" here, and "medium" there"#]).stderr.contains("smooth_motion")
    );
    refused(with_misfit(guest(1), "none"), &server.invite, "--agree").says(&["The host lacks the plugin misfit"]);

    let friend = server.admit(hard(guest(0)), "Ada", "--agree");
    assert_eq!(assert_one_ending(&mut server, &mut [friend])["ticks"], 60);
}

#[test]
fn a_file_that_differs_is_refused_by_name_and_the_clock_waits_for_another_guest() {
    let mut server = serve("--seats 1 --ticks 60");
    let (path, text) = HEAVY_PETREL;
    let output = refused(guest(0).file(&format!("home/data/{path}"), text), &server.invite, "");
    assert!(!output.says(&["The file ships/petrel.toml differs"]).stderr.contains("recording"));
    assert!(server.tick() < 4);
    let friend = server.admit(guest(0), "Ada", "");
    assert_one_ending(&mut server, &mut [friend]);
}

#[test]
fn a_mod_of_data_is_fetched_only_with_consent_for_that_game_only_and_without_its_config() {
    let (path, text) = HEAVY_PETREL;
    let sim = Sim::mission(open_space()).data(path, text).file("home/mods/test/config.toml", "language = 'de'");
    let mut server = Server::start(sim, "mission.toml --seats 2 --ticks 60");
    let mut asker = Process::join(guest(0), &server.invite, "");
    asker.finish().exits(1).says(&["You lack the mod test 0.0.0", "--agree"]);
    assert!(!asker.sim.path("home/cache/fetched").exists());

    // This one has the mod already, as Windows saves it, and a mod of pictures besides.
    let same = guest(1).data(path, format!("\u{feff}{text}")).file("home/mods/paint/mod.toml", "");
    let same = same.file("home/mods/paint/data/textures/mine.png", "");
    let other =
        guest(0).file("home/mods/own/mod.toml", "").file(&format!("home/mods/own/data/{path}"), "title = 'Mine'");
    let mut guests = [server.admit(other, "Ada", "--agree"), server.admit(same, "Bo", "")];
    assert_one_ending(&mut server, &mut guests);

    let fetched = std::fs::read_dir(guests[0].sim.path("home/cache/fetched")).unwrap().next().unwrap().unwrap().path();
    assert!(fetched.join("test/data").join(path).exists() && !fetched.join("test/config.toml").exists());
    let installed = guests[0].sim.run("mod list --json").exits(0).json();
    assert_eq!(installed.as_array().unwrap().iter().map(|found| &found["id"]).collect::<Vec<_>>(), ["own"]);
}

#[test]
fn a_mod_with_a_library_is_never_fetched() {
    let library = library("fixture_misfit");
    let sim = Sim::mission(open_space()).file("native/mod.toml", "").flags("--mod native");
    let sim = sim.file(&format!("native/{}", library.file_name().unwrap().display()), std::fs::read(&library).unwrap());
    let server = Server::start(sim, "mission.toml --seats 1");
    let mut guest = Process::join(guest(0), &server.invite, "--agree");
    guest.finish().exits(1).says(&["You lack the mod native", "A mod with a native library is never fetched"]);
    assert!(!guest.sim.path("home/cache/fetched").exists());
}

#[test]
fn a_fetched_mod_leaves_its_tools_behind_and_may_be_no_larger_than_was_agreed() {
    let (path, text) = HEAVY_PETREL;
    let sim = || Sim::mission(open_space()).data(path, text).file("home/mods/test/tools/bake.exe", "MZ");
    let server = Server::start(sim(), "mission.toml --seats 1");
    std::fs::write(server.process.sim.path("home/mods/test/notes.txt"), [0; 100_000]).unwrap();
    refused(guest(0), &server.invite, "--agree").says(&["is larger than the host said"]);

    let mut server = Server::start(sim(), "mission.toml --seats 1 --ticks 20");
    let friend = Process::join(guest(0), &server.invite, "--agree");
    wait_until(|| server.process.read("stderr").contains("has joined"), || friend.read("stderr"));
    assert_one_ending(&mut server, &mut [friend]);
}
