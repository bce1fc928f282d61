//! Choosing a language, and what its files do to a text.

use super::*;
use crate::session::Session;

#[test]
fn a_translation_reorders_named_fields_and_translates_them() {
    let sim = showing("tr('{ship} holds {cargo}.', { ship = 'Mule 2', cargo = 'Ore' })")
        .data("text/xx.toml", "'{ship} holds {cargo}.' = '{cargo} in {ship}!'\nOre = 'Erz'\nMule = 'Esel'")
        .set("language=xx");
    assert_draws(&sim, "Erz in Esel 2!");
    assert_eq!(sim.run_to(5).texts("message", "text")[0].1, "Mule 2 holds Ore.");
}

#[test]
fn plurals_follow_unicodes_rules_for_the_language() {
    let waves = |count: u32| format!("tr_plural('{{count}} wave', '{{count}} waves', {{ count = {count} }})");
    let sim = showing(&[1, 3, 5, 11, 21].map(waves).join(" .. ' ' .. "));
    assert_draws(&sim, "1 wave 3 waves 5 waves 11 waves 21 waves");
    let forms = "'{count} waves' = { one = '{count}o', few = '{count}f', many = '{count}m', other = '{count}x' }";
    assert_draws(&sim.data("text/ru.toml", forms).set("language=ru"), "1o 3f 5m 11m 21o");
}

#[test]
fn a_file_of_the_first_release_still_translates_and_can_still_blank_a_text() {
    let sim = showing("'Hush'").data("text/xx.toml", "'Hull {}%' = 'Coque {} %'\nHush = ''").set("language=xx");
    let texts = drawn(&sim);
    assert!(texts.contains(&"Coque 100 %".into()) && !texts.contains(&"Hush".into()), "{texts:?}");
}

#[test]
fn every_mods_file_is_merged_and_the_later_entry_wins() {
    let sim = showing("tr('{a} {b} {c} {d}', { a = 'Up', b = 'UP', c = 'Go', d = 'Stop' })")
        .file("home/mods/a/mod.toml", "")
        .file("home/mods/a/data/text/xx.toml", "Up = 'a1'\nGo = 'a2'\nStop = 'a3'")
        .file("home/mods/b/mod.toml", "")
        .file("home/mods/b/data/text/xx.toml", "language_name = 'X'\nUP = 'b1'\nGo = 'b2'\nStop = ''");
    assert_draws(&sim.set("language=xx"), "a1 b1 b2 a3");
}

#[test]
fn a_finished_text_is_not_translated_again() {
    assert_draws(
        &showing("'Gift'").data("text/xx.toml", "Gift = 'Poison'\nPoison = 'Fish'").set("language=xx"),
        "Poison",
    );
}

#[test]
fn the_systems_language_is_used_until_the_player_chooses_one() {
    let on_system = |languages: &str| {
        showing("tr('{a} {b}', { a = 'Bus', b = 'Tea' })")
            .data("text/pt.toml", "Bus = 'autocarro'\nTea = 'chá'")
            .data("text/pt-br.toml", "Bus = 'ônibus'")
            .env("LANGUAGE", languages)
    };
    assert_draws(&on_system("pt_BR"), "ônibus chá");
    assert_draws(&on_system("zu:pt_PT"), "autocarro chá");
    assert_draws(&on_system("en_GB:pt"), "Bus Tea");
    let chosen = on_system("pt_BR").set("language=en");
    assert_draws(&chosen, "Bus Tea");
    assert_eq!(shoot(&chosen).stderr, "");
}

#[test]
fn the_settings_offer_a_language_by_its_own_name_and_it_applies_at_once() {
    let sim = Sim::shipped("").data("text/aa.toml", "language_name = 'Qafar'\nSearch = 'Gorris'");
    let mut session = Session::bare(sim.set("menus.screen=settings").set("render.log_text=true"));
    session.wait_for_screen("Settings");
    // From the system's language to English, and on to the first file.
    session.keys("Down Down Down Right", "text: English");
    session.keys("Right", "text: Gorris");
    session.until(|session| session.log().contains("text: Qafar"));
    assert!(session.read("home/config.toml").contains("language = \"aa\""));
}
