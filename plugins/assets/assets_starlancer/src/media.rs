//! Where the retail speech, faces, movies, sprites and skies appear in the game's tree.

use crate::{
    catalogue::{PREFIX, is_schematic},
    contents::png,
    formats::{
        film::{self, Film},
        speech,
    },
    install::{DISPLAY, Install},
    nebula::{self, NEBULAE},
    radio::{self, Speaker},
    sheets::Sheet,
    tree::{Recipe, number_in, recipe, toml_file},
};
use serde_json::json;
use sortie_sdk::prelude::*;

/// How the name of a font's file in `sprites/` starts, after the prefix.
const FONT: &str = "font_";

pub fn has_nebula(install: &Install, number: usize) -> bool {
    number < NEBULAE.len() && install.has(nebula::COLOURS) && install.cache.find(&nebula::texture(number)).is_some()
}

/// How to make one of these files, if the install gives it.
pub fn find<'a>(install: &'a Install, folder: &str, stem: &'a str, ending: &'a str) -> Option<Recipe<'a>> {
    let name = stem.strip_prefix(PREFIX)?;
    match (folder, ending) {
        ("radio", "toml") => {
            let speaker = Speaker::named(install, name)?;
            recipe(move || toml_file(speaker.file(install)?))
        }
        ("voices", "wav") if install.has_speech(name) => {
            recipe(move || speech::to_pcm(&install.speech_file(name)?.bytes()))
        }
        ("portraits", "png" | "toml") if install.has_film(name) => recipe(move || portrait(install, name, ending)),
        ("movies", "bik") => {
            let path = install.movies().remove(&format!("{name}.bik"))?;
            recipe(move || Ok(install.file(&path)?.contents))
        }
        ("sprites", "png" | "toml") => {
            let member = name.strip_prefix(FONT).map_or(format!("{name}.spr"), |font| format!("{font}.fnt"));
            install.locate(&member)?;
            recipe(move || sprites(install, &member, ending))
        }
        ("skies", "toml") => {
            let number = number_in(stem, "nebula")?;
            let nebula = NEBULAE.get(number)?;
            let dome = if has_nebula(install, number) { stem } else { nebula.stand_in };
            recipe(move || toml_file(json!({ "dome": dome, "fill_colour": nebula.light })))
        }
        ("models", nebula::ENDING) if has_nebula(install, number_in(stem, "nebula")?) => {
            recipe(|| Ok(install.file(nebula::COLOURS)?.contents))
        }
        _ => None,
    }
}

/// A film's frames in one picture, or the file that says how they are laid out.
fn portrait(install: &Install, name: &str, ending: &str) -> Result<Vec<u8>> {
    let film = Film::read(&install.film_file(name)?.bytes())?;
    if ending == "png" {
        return png(&film.sheet());
    }
    let shape = film.size.width as f64 / film.size.height as f64;
    toml_file(
        json!({ "frames": film.frame_count(), "columns": film.columns(), "rate": film::FRAMES_A_SECOND, "shape": shape }),
    )
}

/// A set's sprites or a font's glyphs in one picture, or the file that says where each is.
fn sprites(install: &Install, member: &str, ending: &str) -> Result<Vec<u8>> {
    let file = install.file(member)?;
    let sheet = if member.ends_with(".fnt") {
        Sheet::of_font(&file.bytes(), install.display_palette()?)?
    } else {
        let is_on_display = member == DISPLAY || is_schematic(member.trim_end_matches(".spr"));
        Sheet::of_sprites(&file.bytes(), if is_on_display { install.display_palette()? } else { None })?
    };
    if ending == "png" {
        return png(&sheet.picture());
    }
    let [width, height] = sheet.size();
    let sprites = if member.ends_with(".fnt") { sheet.into_letters(is_russian(install)) } else { sheet.sprites };
    toml_file(json!({ "width": width, "height": height, "sprite": sprites }))
}

fn is_russian(install: &Install) -> bool {
    install
        .strings()
        .unwrap_or_default()
        .iter()
        .flat_map(|text| text.chars())
        .any(|letter| ('А'..='я').contains(&letter))
}

/// The names of those of these files that are in a folder.
pub fn list(install: &Install, folder: &str) -> Vec<String> {
    let stems_of = |ending: &str| -> Vec<String> {
        install.members(ending).iter().map(|member| member.trim_end_matches(ending).into()).collect()
    };
    let nebulae = 0..NEBULAE.len();
    let nebula_named = |number: usize| format!("nebula{number}");
    let (stems, endings): (Vec<String>, &[&str]) = match folder {
        "radio" => (radio::names(install), &["toml"]),
        "voices" => (install.speech_names(), &["wav"]),
        "portraits" => (install.film_names(), &["png", "toml"]),
        "movies" => return install.movies().keys().map(|name| format!("{PREFIX}{name}")).collect(),
        "sprites" => {
            let fonts = stems_of(".fnt").into_iter().map(|font| format!("{FONT}{font}"));
            (fonts.chain(stems_of(".spr")).collect(), &["png", "toml"])
        }
        "skies" => (nebulae.map(nebula_named).collect(), &["toml"]),
        "models" => {
            (nebulae.filter(|&number| has_nebula(install, number)).map(nebula_named).collect(), &[nebula::ENDING])
        }
        _ => return Vec::new(),
    };
    stems.iter().flat_map(|stem| endings.iter().map(move |ending| format!("{PREFIX}{stem}.{ending}"))).collect()
}
