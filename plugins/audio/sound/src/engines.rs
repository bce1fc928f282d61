//! What the player hears of their own engine and afterburner.

use crate::{
    FULL_VOLUME,
    cue::{Cue, Source},
    moment::Moment,
    pool::{self, Class},
    voices::Voices,
};
use sortie_sdk::{prelude::*, read::Located};
use std::collections::HashMap;

/// The sound of a type that names none. Only its pilot hears it.
pub const USUAL_SOUND: &str = "engine";
/// Rates of playing are for a sample that was made at this one.
const RECORDED_RATE: f64 = 22_050.0;
/// How far behind its ship's middle an engine is heard.
const ENGINE_BEHIND: f64 = 200.0;
/// More throttle than this sounds no different.
const MOST_THROTTLE: f32 = 2.0;

/// The afterburner's volume, of 127: at first, at most, and what it climbs by on each tick.
const ROAR_FIRST_VOLUME: f64 = 5.0;
const ROAR_MOST_VOLUME: f64 = 70.0;
const ROAR_CLIMB: f64 = 0.8;
/// Its rate of playing, and what each step of volume adds to that.
const ROAR_RATE: f64 = 12_000.0;
const ROAR_RATE_PER_VOLUME: f64 = 90.0;
/// Reverse thrust is the same sound at this rate.
const REVERSE_RATE: f64 = 7000.0;
const ROAR_FADE_TICKS: f64 = 25.0;

sortie_sdk::settings! {
    pub struct EngineTable in "ship.engine" {
        /// The name of the loop in sounds/ that its pilot hears. Unless it is "engine", those that the ship passes hear it too.
        #[setting(default = crate::built_in(USUAL_SOUND), names = "sounds")]
        sound: Located<String>,
        /// Its rate of playing at no throttle, where 22050 is as recorded.
        #[setting(default = 15_000.0, range = 1000.0..=100_000.0)]
        rate: f64,
        /// What full throttle adds to that.
        #[setting(default = 15_000.0, range = 0.0..=100_000.0)]
        extra_rate: f64,
        /// Its volume at no throttle, of 127.
        #[setting(default = 30.0, range = 0.0..=127.0)]
        volume: f64,
        /// What full throttle adds to that.
        #[setting(default = 20.0, range = 0.0..=127.0)]
        extra_volume: f64,
    }
}

/// How the afterburner or the reverse thrust sounds.
#[derive(Default)]
struct Roar {
    /// Of 127.
    volume: f64,
    rate: f64,
    /// It is 1 during a burn, and then fades to 0.
    share_left: f64,
}

impl Roar {
    fn advance(&mut self, burn: Burn) {
        if burn == Burn::NONE {
            self.share_left = (self.share_left - 1.0 / ROAR_FADE_TICKS).max(0.0);
            return;
        }
        let was_burning = self.share_left == 1.0;
        self.volume = if was_burning { (self.volume + ROAR_CLIMB).min(ROAR_MOST_VOLUME) } else { ROAR_FIRST_VOLUME };
        self.rate = if burn == Burn::REVERSE { REVERSE_RATE } else { ROAR_RATE + ROAR_RATE_PER_VOLUME * self.volume };
        self.share_left = 1.0;
    }
}

#[derive(Default)]
pub struct EngineSounds {
    /// By ship type. One that could not be read is none, so that it is warned of only once.
    tables: HashMap<Name, Option<EngineTable>>,
    roar: Roar,
}

/// A sound at a ship's engine, with a volume of 127 and a rate of playing.
fn engine_cue(ship: Object, volume: f64, rate: f64) -> Cue {
    let source = Source::On { object: ship, ahead: -ENGINE_BEHIND };
    Cue { volume: volume / FULL_VOLUME, pitch: rate / RECORDED_RATE, ..Cue::new(source, Class::Other) }
}

impl EngineSounds {
    /// The keys of the player's engine, while it is running.
    fn running_engine(&mut self, moment: &Moment) -> Option<&EngineTable> {
        let Moment { game, view, seat, .. } = *moment;
        let is_running = seat.flags.has(SeatFlags::ENGINE)
            && game.is_intact(view, seat.ship)
            && !game.is(view, seat.ship, ShipFlags::ADRIFT);
        if !is_running {
            return None;
        }
        self.table_of(moment, seat.ship)
    }

    pub fn table_of(&mut self, moment: &Moment, ship: Object) -> Option<&EngineTable> {
        let Moment { game, view, .. } = *moment;
        let entry = self.tables.entry(game.ships.read(view, ship).kind);
        entry.or_insert_with(|| crate::or_warn(&game.host, game.type_table(view, ship, "engine"))).as_ref()
    }

    pub fn update(&mut self, voices: &mut Voices, moment: &Moment) {
        let Moment { game, view, seat, .. } = *moment;
        match self.running_engine(moment) {
            Some(engine) => {
                let throttle = f64::from(game.controls.read(view, seat.ship).throttle.abs().min(MOST_THROTTLE));
                let volume = engine.volume + throttle * engine.extra_volume;
                let rate = engine.rate + throttle * engine.extra_rate;
                let cue = Cue { named_at: engine.sound.span, ..engine_cue(seat.ship, volume, rate) };
                voices.keep_looping(moment, pool::ENGINE, &engine.sound.value, cue);
            }
            None => voices.stop(pool::ENGINE),
        }

        self.roar.advance(game.burn(view, seat.ship));
        if self.roar.share_left > 0.0 {
            let cue = engine_cue(seat.ship, self.roar.volume * self.roar.share_left, self.roar.rate);
            voices.keep_looping(moment, pool::AFTERBURNER, "afterburner", cue);
        } else {
            voices.stop(pool::AFTERBURNER);
        }
    }
}
