//! Measures how long each plugin runs for, for the overlay of `--dev`.
//!
//! It samples who is running, from another thread. That costs a call nothing, and sees one plugin within another.

use crate::activity::Activity;
use std::{
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

/// A sample stands for one millisecond.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(1);
const SAMPLES_A_SECOND: u32 = 1000;

pub struct Profiler {
    /// The last whole second's samples, for each library.
    last_second: Arc<Mutex<Vec<f64>>>,
}

impl Profiler {
    /// Samples a mission that has so many libraries, until this or the mission is dropped.
    pub fn start(activity: &Arc<Activity>, libraries: usize) -> Self {
        let last_second = Arc::new(Mutex::new(vec![0.0; libraries]));
        let published = Arc::downgrade(&last_second);
        let activity = Arc::downgrade(activity);
        thread::spawn(move || {
            loop {
                let mut samples = vec![0.0; libraries];
                for _ in 0..SAMPLES_A_SECOND {
                    let Some(running) = activity.upgrade().map(|activity| activity.running_library()) else { return };
                    if let Some(count) = running.and_then(|index| samples.get_mut(index)) {
                        *count += 1.0;
                    }
                    thread::sleep(SAMPLE_INTERVAL);
                }
                let Some(published) = published.upgrade() else { return };
                *published.lock().unwrap_or_else(PoisonError::into_inner) = samples;
            }
        });
        Self { last_second }
    }

    /// The milliseconds that each library ran for in the last second.
    pub fn milliseconds(&self) -> Vec<f64> {
        self.last_second.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
