//! Help with messages for players.

use sortie_abi::call::Error;

/// A name from a file, as a player would write it: `turret_bolt2` is "Turret bolt 2".
pub fn spoken(name: &str) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let mut letters = stem.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let words: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    format!("{} {}", words.trim_end(), &name[stem.len()..]).trim().into()
}

/// A control's name in bindings, as a player would say it: `mouse_left` is "Left click".
pub fn spoken_control(control: &str) -> String {
    let name = control.split(" dead=").next().and_then(|name| name.split(" curve=").next()).unwrap_or(control);
    match (
        name.strip_prefix('-').filter(|rest| !rest.is_empty()).unwrap_or(name),
        name.rsplit_once('/').filter(|(_, piece)| !piece.is_empty()),
    ) {
        ("mouse_x" | "mouse_y", _) => "Mouse".into(),
        ("`", _) => "Backquote".into(),
        (_, Some((device, piece))) => {
            let pad = [
                ("leftx", "left stick"),
                ("lefty", "left stick"),
                ("rightx", "right stick"),
                ("righty", "right stick"),
                ("stick", " stick click"),
                ("trigger", " trigger"),
                ("shoulder", " bumper"),
                ("dp", ""),
            ];
            let word = pad.iter().find(|(code, _)| piece.contains(code)).map(|(code, word)| piece.replace(code, word));
            format!("{} {}", spoken(device.trim_start_matches('-')), word.unwrap_or_else(|| spoken(piece)))
        }
        (name, _) if name.contains('_') => {
            spoken(&name.strip_prefix("mouse_").map_or_else(|| name.into(), |button| format!("{button} click")))
        }
        (name, _) => name.into(),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 200;
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let distance = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    let best = candidates.into_iter().min_by_key(|candidate| distance(candidate))?;
    (distance(best) <= 1 + word.chars().count() / 3).then_some(best)
}

/// The words in quotes, as a list in prose: `"a", "b" or "c"`. A long list is cut short.
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 16;
    let mut words: Vec<String> = words.into_iter().take(MOST + 1).map(|word| format!("{word:?}")).collect();
    if let Some(extra) = words.get_mut(MOST) {
        *extra = "another".into();
    }
    match words.split_last() {
        None => "nothing".into(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    }
}

/// An error about a word that is none of the `known` ones, with the nearest as its help.
pub fn unknown<S: AsRef<str>>(message: impl std::fmt::Display, word: &str, known: &[S]) -> Error {
    let known = || known.iter().map(AsRef::as_ref);
    Error::new(message).help(match nearest(word, known()) {
        Some(near) => format!("did you mean {near:?}?"),
        None if known().next().is_none() => "there are none to choose from.".into(),
        None => format!("write {}.", one_of(known())),
    })
}

/// The word that an error's help offers in place of the one at fault.
pub fn suggestion(error: &Error) -> Option<String> {
    Some(error.help.strip_prefix("did you mean \"")?.split_once('"')?.0.into())
}

/// Where an action goes in a list of controls: flying first, then fighting, then the rest.
pub fn rank_of_action(name: &str) -> usize {
    let starts = [
        "yaw",
        "pitch",
        "roll",
        "throttle",
        "afterburner",
        "reverse",
        "strafe",
        "fire",
        "launch_missile",
        "countermeasure",
        "next_guns",
        "next_missile",
        "target",
        "comms",
        "wing",
    ];
    starts.iter().position(|start| name.starts_with(start)).unwrap_or(starts.len())
}
