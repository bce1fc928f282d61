//! This machine's reckoning of the host's clock, from the times at which frames arrive. All is in ticks.

use sortie_sdk::abi::space::TICKS_PER_SECOND;
use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// It goes by this many arrivals, which is two seconds' worth.
const ARRIVALS_KEPT: usize = 50;
/// Ticks run late enough for this share of the frames to be there in time.
const SHARE_IN_TIME: f64 = 0.9;
/// They never run later than this after the quickest frame would have them, in seconds.
const LONGEST_WAIT: f64 = 0.06;
/// An action is sent this much earlier than the round trip calls for, in seconds.
const MARGIN: f64 = 0.015;
/// A reckoning that is wrong is mended by running this much faster or slower.
const SLEW: f64 = 0.05;
/// One that is wrong by more than this many seconds is set right at once.
const LARGEST_SLEWED: f64 = 0.3;

/// What is added to this machine's own time, as it moves towards what it should be.
#[derive(Clone, Copy, Default)]
struct Offset {
    value: f64,
    target: f64,
    as_of: f64,
}

impl Offset {
    fn at(self, time: f64) -> f64 {
        let most = (time - self.as_of).max(0.0) * SLEW;
        self.value + (self.target - self.value).clamp(-most, most)
    }

    fn aim(&mut self, target: f64, time: f64, largest_slewed: f64) {
        let value = self.at(time);
        let is_near = (target - value).abs() < largest_slewed;
        *self = Self { value: if is_near { value } else { target }, target, as_of: time };
    }
}

pub struct Reckoning {
    began: Instant,
    ticks_a_second: f64,
    /// For each of the latest frames, its tick less this machine's time when it came. The quickest has the highest.
    arrivals: VecDeque<f64>,
    due: Offset,
    arrival: Offset,
}

impl Reckoning {
    pub fn new(pace: u32, now: Instant) -> Self {
        let ticks_a_second = f64::from(TICKS_PER_SECOND * pace);
        let arrivals = VecDeque::new();
        Self { began: now, ticks_a_second, arrivals, due: Offset::default(), arrival: Offset::default() }
    }

    fn time(&self, now: Instant) -> f64 {
        now.saturating_duration_since(self.began).as_secs_f64() * self.ticks_a_second
    }

    /// Whether the host's clock has been seen to run.
    pub fn has_started(&self) -> bool {
        !self.arrivals.is_empty()
    }

    /// Notes that the frame of this tick has just come.
    pub fn hear(&mut self, tick: u32, round_trip: Duration, now: Instant) {
        let time = self.time(now);
        let largest_slewed = if self.has_started() { LARGEST_SLEWED * self.ticks_a_second } else { 0.0 };
        if self.arrivals.len() == ARRIVALS_KEPT {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back(f64::from(tick) - time);
        let mut quickest_first = Vec::from(self.arrivals.clone());
        quickest_first.sort_by(|one, other| other.total_cmp(one));
        let quickest = quickest_first[0];
        let usual = quickest_first[(quickest_first.len() as f64 * SHARE_IN_TIME) as usize];
        // That tick is itself to have run.
        let due = usual.max(quickest - LONGEST_WAIT * self.ticks_a_second) + 1.0;
        let arrival = quickest + (round_trip.as_secs_f64() + MARGIN) * self.ticks_a_second;
        self.due.aim(due, time, largest_slewed);
        self.arrival.aim(arrival, time, largest_slewed);
    }

    /// How many ticks should have run by now.
    pub fn due(&self, now: Instant) -> f64 {
        let time = self.time(now);
        time + self.due.at(time)
    }

    /// The tick that an action is in time for if it is sent now.
    pub fn arrival(&self, now: Instant) -> f64 {
        let time = self.time(now);
        time + self.arrival.at(time)
    }

    /// When [`Self::arrival`] is next a multiple of `period`, and at least half of that away.
    pub fn next_multiple(&self, period: u32, now: Instant) -> Instant {
        let period = f64::from(period);
        let arrival = self.arrival(now);
        let next = (arrival / period + 0.5).ceil() * period;
        now + Duration::from_secs_f64((next - arrival) / self.ticks_a_second)
    }
}
