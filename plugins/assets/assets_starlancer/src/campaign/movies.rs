//! Which movies come before and after each mission, and at the end.

use super::{
    IS_BACK, IS_LAST_RESCUE, IS_TOTAL_FAILURE, Sources,
    awards::CHAPTER_ENDS,
    is_career_over,
    order::{LAST_FROM_RELIANT, Mission, NUMBERS, Part},
    variable,
};
use crate::{catalogue::PREFIX, sounds::Entry};
use serde_json::{Value as Json, json};

// The variables that are 1 for as long as something survives.
const RELIANT_SURVIVES: usize = 32;
const YAMATO_SURVIVES: usize = 36;
/// The missions in which the Yamato can be lost.
const YAMATO_AT_STAKE: [usize; 2] = [25, 27];
/// After this mission the pilot always lands on the Yamato, and after the next if the Reliant is lost.
const YAMATO_VISIT: usize = 7;

/// It comes before each report of the news.
const NEWS_TITLES: &str = "acntran";

/// A report that follows a chapter's movie, unless a variable is still 1.
struct Report {
    mission: usize,
    movie: &'static str,
    variable: usize,
}

const REPORTS: [Report; 4] = [
    Report { mission: 7, movie: "new_chapter1_thread1", variable: 18 },
    Report { mission: 11, movie: "new_chapter2_thread1", variable: 29 },
    Report { mission: 11, movie: "new_chapter2_thread2", variable: 17 },
    Report { mission: 11, movie: "new_chapter2_thread3", variable: 6 },
];

/// The movies of a carrier.
struct Carrier {
    /// How the names of the hangar's three movies start.
    hangar: &'static str,
    funeral: &'static str,
    execution: &'static str,
    landing: &'static str,
    /// What follows the landing, for each rating from 0.
    welcomes: [&'static str; 5],
    /// How the names of the banks that are heard over those two start.
    bank: &'static str,
    /// What leads into a chapter's movie.
    zoom: &'static str,
}

const RELIANT: Carrier = Carrier {
    hangar: "r_h_t",
    funeral: "new_funeral",
    execution: "new_rel_exec",
    landing: "r_h_land",
    welcomes: ["rthread_d", "rthread_d", "rthread_c", "rthread_b", "rthread_a"],
    bank: "rland",
    zoom: "thread_zoom",
};

const YAMATO: Carrier = Carrier {
    hangar: "y_h_t",
    funeral: "new_funeral2",
    execution: "new_y_exec",
    landing: "yamland_generic",
    welcomes: ["thread04", "thread04", "thread03", "thread02", "thread01"],
    bank: "yland",
    zoom: "rthread_zoom",
};

/// How the names of the hangar's movies end, in turn, and those of the banks, for each rating from 0.
const HANGAR_TURNS: [char; 3] = ['b', 'c', 'a'];
const BANK_LETTERS: [char; 5] = ['e', 'd', 'c', 'b', 'a'];

fn is_set(number: usize) -> String {
    format!("fact.{} == 1", variable(number))
}

fn is_clear(number: usize) -> String {
    format!("fact.{} == 0", variable(number))
}

fn not(condition: &str) -> String {
    format!("not ({condition})")
}

/// A list of movies that is being made.
struct Programme<'a> {
    sources: &'a Sources<'a>,
    /// The occasion of those that are added next. An ending's have none.
    occasion: Option<&'static str>,
    movies: Vec<Json>,
}

impl Programme<'_> {
    /// Adds a movie that is shown if all the conditions hold.
    fn add(&mut self, name: &str, conditions: &[&str]) {
        self.add_with_sound(name, None, conditions);
    }

    fn add_with_sound(&mut self, name: &str, sound: Option<String>, conditions: &[&str]) {
        let Some(name) = self.sources.movie_name(name) else { return };
        let condition = Some(conditions.join(" and ")).filter(|condition| !condition.is_empty());
        self.movies.push(json!({ "on": self.occasion, "name": name, "sound": sound, "if": condition }));
    }

    fn add_report(&mut self, name: &str, conditions: &[&str]) {
        if self.sources.movie_name(name).is_some() {
            self.add(NEWS_TITLES, conditions);
            self.add(name, conditions);
        }
    }

    fn add_landing(&mut self, carrier: &Carrier, rating: usize, conditions: &[&str]) {
        let bank = format!("{}{}", carrier.bank, BANK_LETTERS[rating]);
        let sound = Entry { bank: &bank, index: 0 }.name_if_in(self.sources.install);
        for name in [carrier.landing, carrier.welcomes[rating]] {
            self.add_with_sound(name, sound.clone(), conditions);
        }
    }

    /// Adds the landing after a mission, for a rating from 0.
    fn add_return(&mut self, number: usize, rating: usize, conditions: &[&str]) {
        let mut add = |carrier: &Carrier, rating: usize, more: &[&str]| {
            self.add_landing(carrier, rating, &[conditions, more].concat());
        };
        if number == YAMATO_VISIT {
            add(&YAMATO, 0, &[]);
        } else if number == YAMATO_VISIT + 1 {
            add(&YAMATO, 0, &[&is_clear(RELIANT_SURVIVES)]);
            add(&RELIANT, rating, &[&not(&is_clear(RELIANT_SURVIVES))]);
        } else if YAMATO_AT_STAKE.contains(&number) {
            add(&YAMATO, rating, &[&not(&is_clear(YAMATO_SURVIVES))]);
        } else {
            add(landed_on(number), rating, &[]);
        }
    }

    fn add_departure(&mut self, mission: &Mission) {
        if mission.number == NUMBERS[0] {
            self.occasion = Some("opening");
            self.add("new_intro", &[]);
        }
        self.occasion = Some("briefing");
        self.add(&format!("new_m{:02}", mission.number), &[]);
        self.occasion = Some("launch");
        let place = NUMBERS.iter().position(|&number| number == mission.number).unwrap_or(0);
        self.add(&format!("{}{}", flown_from(mission).hangar, HANGAR_TURNS[place % HANGAR_TURNS.len()]), &[]);
    }

    fn add_win(&mut self, number: usize) {
        self.occasion = Some("won");
        let Some(chapter) = CHAPTER_ENDS.iter().position(|&end| end == number) else {
            for rating in 0..BANK_LETTERS.len() {
                self.add_return(number, rating, &[&format!("fact.sl_rating == {rating}")]);
            }
            return;
        };
        let has_carrier = not(&is_clear(YAMATO_SURVIVES));
        let conditions: &[&str] = if YAMATO_AT_STAKE.contains(&number) { &[&has_carrier] } else { &[] };
        self.add(landed_on(number).zoom, conditions);
        self.add(&format!("new_chapter{}", chapter + 1), conditions);
        for report in REPORTS.iter().filter(|report| report.mission == number) {
            self.add_report(report.movie, &[&not(&is_set(report.variable))]);
        }
    }

    fn add_defeat(&mut self, mission: &Mission) {
        self.occasion = Some("lost");
        let carrier = flown_from(mission);
        self.add(carrier.funeral, &["(fact.sl_ending == 'killed' or fact.sl_ending == 'terminated')"]);
        self.add("int", &["fact.sl_ending == 'captured'"]);
        self.add(carrier.execution, &["fact.sl_ending == 'recalled'"]);
        if mission.part != Part::First {
            self.add_return(mission.number, 0, &[IS_BACK, IS_TOTAL_FAILURE]);
        }

        const FROM_YAMATO: &str = "new_a y trans";
        let is_over = is_career_over();
        // Only a total failure asks what has become of the carrier.
        let failed_without = |carrier: usize| format!("{} and not {IS_LAST_RESCUE}", is_clear(carrier));
        let mut add_either = |is_first: &str, first: &str, second: &str| {
            self.add(first, &[&is_over, is_first]);
            self.add(second, &[&is_over, &not(is_first)]);
        };
        if mission.is_from_reliant() {
            add_either(&failed_without(RELIANT_SURVIVES), FROM_YAMATO, "new_reliant_transfer");
        } else if YAMATO_AT_STAKE.contains(&mission.number) {
            add_either(&failed_without(YAMATO_SURVIVES), "fortbearshuttle_", FROM_YAMATO);
        } else {
            self.add(FROM_YAMATO, &[&is_over]);
        }
    }
}

fn flown_from(mission: &Mission) -> &'static Carrier {
    if mission.is_from_reliant() { &RELIANT } else { &YAMATO }
}

fn landed_on(number: usize) -> &'static Carrier {
    if number < LAST_FROM_RELIANT { &RELIANT } else { &YAMATO }
}

impl Sources<'_> {
    /// What the game calls a movie, if the install has it.
    pub(super) fn movie_name(&self, name: &str) -> Option<String> {
        if self.movies.contains_key(&format!("{name}.bik")) { Some(format!("{PREFIX}{name}")) } else { None }
    }

    pub(super) fn mission_movies(&self, mission: &Mission) -> Vec<Json> {
        let mut programme = Programme { sources: self, occasion: None, movies: Vec::new() };
        if mission.part != Part::Second {
            programme.add_departure(mission);
        }
        if mission.part != Part::First {
            programme.add_win(mission.number);
        }
        programme.add_defeat(mission);
        programme.movies
    }

    /// Three variables say who has lived to see the end.
    pub(super) fn ending_movies(&self) -> Vec<Json> {
        let mut programme = Programme { sources: self, occasion: None, movies: Vec::new() };
        programme.add("new_chapter6_thread1", &[]);
        programme.add_report("new_chapter6_thread2", &[&not(&is_set(8))]);
        programme.add_report("new_chapter6_thread3", &[&not(&is_set(7))]);
        programme.add_report("new_chapter6_thread5", &[&is_set(13)]);
        programme.add_report("new_chapter6_thread4", &[&not(&is_set(13))]);
        programme.add_report("new_chapter6", &[]);
        programme.movies
    }
}
