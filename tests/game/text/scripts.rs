//! Fonts, shaping and line breaks. `blocks.py` says which letters the test's font has.

use super::*;

const FONT: &[u8] = include_bytes!("blocks.ttf");

fn with_font(text: &str) -> Sim {
    showing(&format!("'{text}'")).data("fonts/blocks.ttf", FONT).set("render.system_fonts=false")
}

fn picture(sim: &Sim) -> Vec<u8> {
    assert_eq!(shoot(sim).stderr, "");
    fs::read(sim.path("a.png")).unwrap()
}

#[test]
fn arabic_is_joined_and_runs_from_right_to_left_with_its_full_stop() {
    // Beh and then alef, which join. From the left that is the stop, the final alef and the initial beh.
    let shaped = picture(&with_font("با."));
    assert!(shaped == picture(&with_font(".\u{e007}\u{e005}")));
    assert!(shaped != picture(&with_font(".\u{e006}\u{e004}")), "letters that do not join look different");
}

#[test]
fn japanese_breaks_between_letters_but_never_before_its_full_stop() {
    let text = "あ。".repeat(60);
    let mut lines = drawn(&with_font(&format!("い{text}")));
    lines.retain(|line| line.contains('あ'));
    assert!(lines.len() > 1 && lines.iter().all(|line| line.ends_with('。')), "{lines:?}");
}

#[test]
fn a_font_needs_no_names_and_a_damaged_one_does_not_stop_the_game() {
    let table = FONT.windows(4).position(|tag| tag == b"name").unwrap();
    let mut nameless = FONT.to_vec();
    nameless[table + 3] = b'f';
    assert!(picture(&with_font("あ").data("fonts/blocks.ttf", nameless)) == picture(&with_font("あ")));

    let mut sim = with_font("あبا");
    let mut draws = draws(7);
    for index in 0..40 {
        let mut damaged = FONT.to_vec();
        for _ in 0..12 {
            let [place, byte] = [(); 2].map(|()| draws.next().unwrap());
            damaged[place as usize % FONT.len()] = byte as u8;
        }
        sim = sim.data(&format!("fonts/a{index}.ttf"), damaged);
    }
    shoot(&sim);
}

#[cfg(target_os = "linux")]
#[test]
fn the_systems_fonts_are_only_listed_for_a_letter_that_the_game_lacks() {
    let on_system = |text: &str| {
        let sim = showing(&format!("'{text}'")).file("fonts/blocks.ttf", FONT);
        let config = format!("<fontconfig><dir>{}</dir></fontconfig>", sim.path("fonts").display());
        let config_path = sim.path("fonts.conf");
        sim.file("fonts.conf", config).env("FONTCONFIG_FILE", config_path.to_str().unwrap())
    };
    let has_listed =
        |sim: &Sim| fs::read_to_string(sim.path("home/logs/sortie.log")).unwrap().contains("system's fonts");
    let japanese = on_system("あい");
    assert!(picture(&japanese) == picture(&with_font("あい")));
    assert!(has_listed(&japanese));

    let european = on_system("Größe, сбит");
    picture(&european);
    assert!(!has_listed(&european));
    shoot(&on_system("あう")).says(&["う", "U+3046", "data/fonts/"]);
}

#[test]
fn no_mixture_of_directions_marks_and_separators_stops_the_game() {
    let letters: Vec<char> =
        "aب 1あ(\u{301}\u{200d}\u{202e}\u{2067}\u{2029}\u{85}\u{fff9}\u{fffa}\u{fffb}={}".chars().collect();
    let mut draws = draws(19);
    let mut mission = PLAYER.to_owned();
    for index in 0..6 {
        let text: String = draws.by_ref().take(60).map(|draw| letters[draw as usize % letters.len()]).collect();
        mission += &format!("\n[[objective]]\nname = 'o{index}'\ntext = {}", Json::from(text));
    }
    let sim = Sim::mission(mission).data("fonts/blocks.ttf", FONT).data("text/ar.toml", "").set("language=ar");
    assert!(drawn(&sim.set("render.system_fonts=false")).iter().any(|text| text.contains('ب')));
}
