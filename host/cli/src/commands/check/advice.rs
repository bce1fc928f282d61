//! Warns of what the game would load without a word, but which cannot be what its author meant.

use super::{checker::Checker, reader::TEXT};
use crate::commands::text;
use full_moon::{
    LuaVersion,
    tokenizer::{Lexer, LexerResult, TokenType},
};
use sortie_config::Config;
use sortie_files::report::with_location;
use sortie_host::{input::find_clashes, mission::Mission, mods::Mod};
use sortie_sdk::{
    abi::{data::Span, host::files::Files},
    check::InspectorRef,
    prelude::*,
    words,
};
use std::collections::HashSet;

/// An inspector that is provided as `advice/KIND` is shown each file of that kind, and its warnings fail no check.
pub const ADVICE: &str = "advice";

/// It gives none after an error, as what is at fault may be just what seems to be missing.
pub fn give(checker: &Checker) -> Result {
    let problems = &checker.problems;
    if !problems.errors().is_empty() || checker.checked.borrow().is_empty() {
        return Ok(());
    }
    let idle = checker.idle()?;
    let mut texts = problems.texts();
    // To read a file again is to hear of its unknown keys again.
    let mut told: HashSet<String> = problems.warnings().iter().map(with_location).collect();
    for subject in checker.checked.borrow().iter() {
        if let Some(adviser) = idle.registry.named::<InspectorRef>(&format!("{ADVICE}/{}", subject.kind)) {
            let advise = || adviser.inspect(&idle.world, subject.path.as_str().into());
            let (result, warnings) = checker.context.setup.notices.capture(advise);
            for warning in warnings.into_iter().chain(result.err()) {
                if told.insert(with_location(&warning)) {
                    problems.add_warning(warning);
                }
            }
        }
        if subject.kind == "luau" {
            texts.extend(strings_of(idle, &subject.path));
        }
    }
    on_actions_in_brackets(checker, &texts);
    Ok(())
}

/// Each string of a script, as it is written.
fn strings_of(mission: &Mission, path: &str) -> Vec<Located<String>> {
    let Ok(source) = mission.content.text(path.into()) else { return Vec::new() };
    let LexerResult::Ok(tokens) = Lexer::new(&source.text, LuaVersion::luau()).collect() else { return Vec::new() };
    let mut strings = Vec::new();
    for token in tokens {
        if let TokenType::StringLiteral { literal, .. } | TokenType::InterpolatedString { literal, .. } =
            token.token_type()
        {
            let [start, end] = [token.start_position(), token.end_position()].map(|at| at.bytes() as u32);
            strings.push(Located { value: literal.to_string(), span: Span { source: source.id, start, end } });
        }
    }
    strings
}

/// Prose has square brackets too, as in `[static]`. So only a word with `_` that is nearly an action's name is told of.
fn on_actions_in_brackets(checker: &Checker, texts: &[Located<String>]) {
    let actions: Vec<&str> = checker.context.setup.schema.actions.iter().map(|action| &*action.name).collect();
    let is_in_a_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    for text in texts {
        for (word, _) in text.value.split('[').skip(1).filter_map(|piece| piece.split_once(']')) {
            if word.contains('_')
                && word.chars().all(is_in_a_name)
                && !actions.contains(&word)
                && let Some(near) = words::nearest(word, actions.iter().copied())
            {
                let warning = Error::new(format_args!("there is no action {word:?}, so no key is put in its place"));
                checker.problems.add_warning(warning.help(words::did_you_mean(near)).at(text.span));
            }
        }
    }
}

/// Warns of each key that a mod declares and another action has, as the game would warn each of its players.
pub fn on_keys(checker: &Checker, config: &Config) {
    for clash in find_clashes(&checker.context.setup.config_layers(), config) {
        if checker.checked.borrow().iter().any(|subject| subject.path == clash.place) {
            checker.problems.add_warning(clash.warning);
        }
    }
}

/// Warns of a language's file that is not named by a code, and of each translation that would never be used.
pub fn on_translations(checker: &Checker, found: &Mod) -> Result {
    let mut languages = Vec::new();
    for subject in checker.checked.borrow().iter().filter(|subject| subject.folder == TEXT) {
        let Some(language) = subject.path[TEXT.len() + 1..].strip_suffix(".toml") else { continue };
        let code = language.split(['-', '_']).next().unwrap_or_default();
        if !(2..=3).contains(&code.len()) || !code.chars().all(|letter| letter.is_ascii_alphabetic()) {
            let warning = Error::new(format_args!("{} is not named by a language's code", subject.path));
            let help = "name it as de.toml or pt-br.toml are, so that it joins the game's own words in that language.";
            checker.problems.add_warning(warning.help(help));
        }
        languages.push(language.to_owned());
    }
    if !languages.is_empty() && checker.problems.errors().is_empty() {
        for warning in text::stale_in_mod(checker.context, found, &languages)? {
            checker.problems.add_warning(warning);
        }
    }
    Ok(())
}
