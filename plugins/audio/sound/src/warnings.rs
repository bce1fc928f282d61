//! The cockpit's tones and alarms: locks, missiles, and the call to eject.

use crate::{cue::Cue, moment::Moment, pool, voices::Voices};
use sortie_sdk::prelude::*;

/// How often each alarm sounds while its cause lasts.
const SEEKING_PERIOD: Ticks = Ticks(20);
const MISSILE_ALARM_PERIOD: Ticks = Ticks(32);
const EJECT_ALARM_PERIOD: Ticks = Ticks(70);
const POWER_ACTIONS: [&str; 3] = ["power_engines", "power_guns", "power_shields"];

pub struct Warnings {
    /// How far the player's own lock had got on the last tick, from 0 to 1.
    last_lock: f32,
    /// Those of the power keys' actions that some plugin has declared.
    power_actions: Vec<ActionId>,
}

impl Warnings {
    pub fn new(host: &Host) -> Self {
        let power_actions = POWER_ACTIONS.into_iter().filter_map(|name| host.action(name).ok()).collect();
        Self { last_lock: 0.0, power_actions }
    }

    pub fn update(&mut self, voices: &mut Voices, moment: &Moment) {
        let Moment { game, view, settings, seat, .. } = *moment;
        update_enemy_lock_tone(voices, moment);

        let lock = game.arms.get(view, seat.ship).map_or(0.0, |arms| arms.lock);
        let has_just_locked = self.last_lock < 1.0 && lock >= 1.0;
        self.last_lock = lock;
        if has_just_locked && !settings.lock_sound {
            voices.stop_one_display_sound();
        }
        if !moment.has_display {
            return;
        }

        let is_due = |period: Ticks| view.tick().is_multiple_of(period.0);
        if has_just_locked {
            voices.play(moment, "locked", Cue::display());
        }
        if lock > 0.0 && lock < 1.0 && is_due(SEEKING_PERIOD) {
            voices.play(moment, "seeking", Cue::display());
        }
        if is_due(MISSILE_ALARM_PERIOD) && game.is_chased(view, seat.ship) {
            voices.play(moment, "missile_alarm", Cue::display());
        }
        if is_due(EJECT_ALARM_PERIOD) && seat.flags.has(SeatFlags::DOOMED) {
            voices.play(moment, "eject_alarm", Cue::display());
        }
        if !settings.power_key_beep && self.is_power_key_held(view) {
            voices.play(moment, "key", Cue::display());
        }
    }

    fn is_power_key_held(&self, view: &View) -> bool {
        self.power_actions.iter().any(|&action| view.is_held(view.local_seat(), action))
    }
}

fn update_enemy_lock_tone(voices: &mut Voices, moment: &Moment) {
    if !moment.has_display {
        // In the original nothing stops the tone once the display is out of sight.
        if moment.settings.lock_tone {
            voices.stop(pool::LOCK_TONE);
        }
    } else if moment.game.is_locked_on(moment.view, moment.seat.ship) {
        voices.keep_looping(moment, pool::LOCK_TONE, "enemy_lock", Cue::display());
    } else {
        voices.stop(pool::LOCK_TONE);
    }
}
