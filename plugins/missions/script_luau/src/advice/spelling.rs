//! Misspelt words that no command is there to refuse.

use super::survey::Survey;
use crate::{display, lint::Unit};
use sortie_sdk::{options, prelude::*, words};
use std::collections::BTreeMap;

/// The parameter that is taken to be a canvas, in the files of these folders.
const CANVAS: &str = "canvas";
const DRAWING_FOLDERS: [&str; 2] = ["hud/", "pages/"];

pub fn problems(survey: &Survey, path: &str) -> Vec<Error> {
    let Some(unit) = survey.read(path).pop() else { return Vec::new() };
    let mut problems = in_comparisons(survey, &unit);
    problems.extend(in_published_names(survey, &unit));
    if DRAWING_FOLDERS.iter().any(|folder| path.starts_with(folder)) {
        problems.extend(in_drawing(survey, &unit));
    }
    problems
}

/// All that a field of an event can be, if that is known.
fn choices(host: &Host, event: &str, field: &str) -> Option<Vec<String>> {
    match (event, field) {
        ("action_pressed", "action") => Some(host.get(options::DECLARED_ACTIONS)),
        ("fired", "from") => Some(["gun", "turret", "rack"].map(String::from).into()),
        _ => None,
    }
}

fn in_comparisons(survey: &Survey, unit: &Unit) -> Vec<Error> {
    let outline = &unit.outline;
    // The event that each handler's parameter holds.
    let mut events = BTreeMap::new();
    for call in &outline.calls {
        if matches!(call.name.text.as_str(), "on" | "on_ship")
            && !outline.assigned.contains(&call.name.text)
            && let [.., event, handler] = &call.arguments[..]
            && let Some(parameter) = handler.parameter.filter(|local| outline.parameters.contains_key(local))
            && let Some(event) = survey.text_given(Some(event))
        {
            events.insert(parameter, event);
        }
    }
    let mut problems = Vec::new();
    for comparison in &outline.comparisons {
        let field = &comparison.field.text;
        if let Some(event) = events.get(&comparison.variable)
            && let Some(choices) = choices(&survey.host, event, field)
            && let Some(word) = survey.text(&comparison.string).filter(|word| !choices.contains(word))
        {
            let message = format!("in the event {event}, {field} is never {word:?}");
            problems.push(words::unknown(message, &word, &choices).at(unit.span(&comparison.string)));
        }
    }
    problems
}

/// A name that is like no other may be one that some other mod publishes, or one that a script puts together.
fn in_published_names(survey: &Survey, unit: &Unit) -> Vec<Error> {
    let calls = unit.outline.calls.iter().filter(|call| call.name.text == "published");
    let read: Vec<_> = calls.filter_map(|call| call.arguments.first()?.literal.as_ref()).collect();
    if read.is_empty() {
        return Vec::new();
    }
    let mut published = survey.given(survey.all().chain([unit]), "publish");
    // The game's own scripts put some names together, which must not hide every mod's misspellings.
    published.is_open = false;
    let mut problems = Vec::new();
    for string in read {
        if let Some(name) = survey.text(string)
            && !published.may_include(&name)
            && !survey.quoted_in_missions.contains(&name)
            && let Some(near) = words::nearest(&name, published.names.iter().map(String::as_str))
        {
            let problem = Error::new(format_args!("no script publishes {name:?}"));
            problems.push(problem.help(words::did_you_mean(near)).at(unit.span(string)));
        }
    }
    problems
}

fn in_drawing(survey: &Survey, unit: &Unit) -> Vec<Error> {
    let mut problems = Vec::new();
    for call in &unit.outline.field_calls {
        if unit.outline.parameters.get(&call.variable).is_none_or(|name| name != CANVAS) {
            continue;
        }
        let parameters = match display::check_method(&call.name.text) {
            Ok(parameters) => parameters,
            Err(problem) => {
                problems.push(problem.at(unit.span(&call.name)));
                continue;
            }
        };
        let style = parameters.iter().zip(&call.arguments).find(|(parameter, _)| **parameter == "style");
        for entry in style.iter().flat_map(|(_, style)| &style.entries) {
            let values: Vec<String> = entry.strings.iter().filter_map(|string| survey.text(string)).collect();
            if let Err(problem) = display::check_style_entry(&entry.key.text, &values) {
                problems.push(problem.at(unit.span(&entry.key)));
            }
        }
    }
    problems
}
