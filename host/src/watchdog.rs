//! Names a plugin that does not return, and lets the player quit all the same.

use crate::{activity::Activity, quit};
use sortie_files::report;
use std::{
    sync::{Arc, Weak},
    thread,
    time::Duration,
};

const PATIENCE_SECONDS: u32 = 5;
const POLLS_A_SECOND: u32 = 10;
/// Time is counted in polls, so that a machine that was asleep blames nobody.
const PATIENCE_POLLS: u32 = PATIENCE_SECONDS * POLLS_A_SECOND;

/// Watches a mission from another thread, until its activity is dropped. `ids` has each library's id.
pub fn watch(activity: &Arc<Activity>, ids: Vec<String>) {
    let activity = Arc::downgrade(activity);
    thread::spawn(move || poll(&activity, &ids));
}

fn poll(activity: &Weak<Activity>, ids: &[String]) {
    let mut last_heartbeats = 0;
    let mut stuck_polls = 0;
    while let Some(activity) = activity.upgrade() {
        let heartbeats = activity.heartbeats();
        match activity.running_library().and_then(|index| ids.get(index)) {
            Some(id) if heartbeats == last_heartbeats => {
                stuck_polls += 1;
                if stuck_polls == PATIENCE_POLLS {
                    tell_of_stuck_plugin(id);
                }
            }
            _ => stuck_polls = 0,
        }
        if stuck_polls >= PATIENCE_POLLS && quit::is_asked() {
            quit::abort();
        }
        last_heartbeats = heartbeats;
        // The crash handler takes a mission to be running for as long as its activity is held.
        drop(activity);
        thread::sleep(Duration::from_secs(1) / POLLS_A_SECOND);
    }
}

fn tell_of_stuck_plugin(id: &str) {
    report::tell(format_args!(
        "warning: the plugin {id} has not returned in {PATIENCE_SECONDS} s\n\
         help: press Ctrl-C to quit, and play without it: --set {id}.enabled=false"
    ));
}
