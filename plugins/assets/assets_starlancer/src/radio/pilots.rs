//! What the original keeps in its program about each pilot: their name, their films and their voice.

use std::sync::LazyLock;

/// The film that every pilot has, and those of a pilot who has none of their own.
pub const SHARED_FILM: &str = "45tigers_plt";
const USUAL_LAUGHING: &str = "45tigers_plt_l";
const USUAL_DYING: &str = "45tigers_plt_d";
/// How the names of the films that change with the squadron's name start, before the change and after it.
const RENAMED: [[&str; 2]; 2] = [["45volntrs_plt", "45tigers_plt"], ["45volntrs_moose", "45tigers_moose"]];

/// One row of `pilots.csv`. Films are named in lower case, without their ending.
pub struct Pilot {
    pub number: usize,
    /// The id of the string that names them.
    pub name: usize,
    pub talking: &'static str,
    pub laughing: &'static str,
    pub dying: &'static str,
    /// How the names of their lines start, as a friend and as an enemy.
    pub voice: Option<&'static str>,
    pub enemy_voice: Option<&'static str>,
    /// They have more answers than the rest.
    pub is_talkative: bool,
}

impl Pilot {
    /// None for the line of headings.
    fn parse(line: &'static str) -> Option<Self> {
        let columns: Vec<Option<&str>> =
            line.split(',').map(|text| Some(text).filter(|text| !text.is_empty())).collect();
        let [number, name, talking, laughing, dying, voice, enemy_voice, talkative] = columns[..] else { return None };
        Some(Self {
            number: number?.parse().ok()?,
            name: name?.parse().ok()?,
            talking: talking.unwrap_or(SHARED_FILM),
            laughing: laughing.unwrap_or(USUAL_LAUGHING),
            dying: dying.unwrap_or(USUAL_DYING),
            voice,
            enemy_voice,
            is_talkative: talkative.is_some(),
        })
    }
}

/// By their numbers.
pub static PILOTS: LazyLock<Vec<Pilot>> =
    LazyLock::new(|| include_str!("pilots.csv").lines().filter_map(Pilot::parse).collect());

/// The film that is played for one that is asked for, before the squadron changes its name or after.
pub fn film_of_the_time(film: &str, is_early: bool) -> String {
    for [early, late] in RENAMED {
        let [wrong, right] = if is_early { [late, early] } else { [early, late] };
        if let Some(rest) = film.strip_prefix(wrong) {
            return format!("{right}{rest}");
        }
    }
    film.into()
}
