//! Names a plugin that does not return.

use crate::{activity::Activity, loader::Library};
use sortie_files::report;
use std::{
    sync::{Arc, Weak},
    thread,
    time::Duration,
};

/// How long a plugin may run for in one tick.
const PATIENCE_SECONDS: u32 = 5;
/// How long it may run for in loading or in one frame, which are slow on a slow machine through no fault of its own.
const LONG_PATIENCE_SECONDS: u32 = 60;
/// Time is counted in polls, so that a machine that was asleep blames nobody.
const POLLS_A_SECOND: u32 = 10;

/// What the watchdog knows of a library.
struct Watched {
    id: String,
    /// Whether a mission can be played without it.
    is_optional: bool,
}

/// Watches a mission from another thread, until its activity is dropped.
pub fn watch(activity: &Arc<Activity>, libraries: &[Library]) {
    let activity = Arc::downgrade(activity);
    let watched = |library: &Library| Watched { id: library.id.clone(), is_optional: !library.is_essential() };
    let libraries: Vec<Watched> = libraries.iter().map(watched).collect();
    thread::spawn(move || poll(&activity, &libraries));
}

fn poll(activity: &Weak<Activity>, libraries: &[Watched]) {
    let mut tally = Tally::new(libraries.len());
    while let Some(activity) = activity.upgrade() {
        if let Some(Stuck { library, seconds }) = tally.poll(&activity) {
            tell_of_stuck_plugin(&libraries[library], seconds);
        }
        // The crash handler takes a mission to be running for as long as its activity is held.
        drop(activity);
        thread::sleep(Duration::from_secs(1) / POLLS_A_SECOND);
    }
}

/// A library that has run for too long.
#[derive(Debug, PartialEq)]
struct Stuck {
    /// Its index.
    library: usize,
    seconds: u32,
}

struct Tally {
    heartbeats: u32,
    /// How many polls have found each library running since the host last had control back.
    polls: Vec<u32>,
}

impl Tally {
    fn new(library_count: usize) -> Self {
        Self { heartbeats: 0, polls: vec![0; library_count] }
    }

    /// Counts one poll, and gives the library that it takes past its time.
    fn poll(&mut self, activity: &Activity) -> Option<Stuck> {
        if activity.heartbeats() != self.heartbeats {
            self.heartbeats = activity.heartbeats();
            self.polls.fill(0);
        }
        let library = activity.running_library()?;
        let polls = self.polls.get_mut(library)?;
        *polls += 1;
        let seconds = if activity.is_in_long_work() { LONG_PATIENCE_SECONDS } else { PATIENCE_SECONDS };
        if *polls == seconds * POLLS_A_SECOND { Some(Stuck { library, seconds }) } else { None }
    }
}

fn tell_of_stuck_plugin(Watched { id, is_optional }: &Watched, seconds: u32) {
    let remedy = if *is_optional {
        format!("play without it: --set {id}.enabled=false")
    } else {
        "try without your mods and settings: --safe".into()
    };
    report::tell(format_args!(
        "warning: the plugin {id} has not returned in {seconds} s\n\
         help: wait, or press Ctrl-C to quit and {remedy}"
    ));
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::Ordering::Relaxed;

    /// What is found while one library runs for some seconds.
    fn run(tally: &mut Tally, activity: &Activity, library: u32, seconds: u32) -> Vec<Stuck> {
        activity.running.store(library + 1, Relaxed);
        (0..seconds * POLLS_A_SECOND).filter_map(|_| tally.poll(activity)).collect()
    }

    #[test]
    fn a_plugin_is_not_blamed_for_the_time_of_those_before_it() {
        let activity = Activity::default();
        let mut tally = Tally::new(2);
        assert_eq!(run(&mut tally, &activity, 0, 4), []);
        assert_eq!(run(&mut tally, &activity, 1, 4), []);
        assert_eq!(run(&mut tally, &activity, 1, 9), [Stuck { library: 1, seconds: 5 }]);
    }

    #[test]
    fn a_frame_or_a_load_may_take_a_minute() {
        let activity = Activity::default();
        let mut tally = Tally::new(1);
        activity.long_work(|| {
            assert_eq!(run(&mut tally, &activity, 0, 59), []);
            assert_eq!(run(&mut tally, &activity, 0, 1), [Stuck { library: 0, seconds: 60 }]);
        });
    }
}
