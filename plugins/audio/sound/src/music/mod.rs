//! The music. `mood` reads the fight, and a `Conductor` follows it through a `Score`, or `Loops` go from calm to a fight.
//!
//! It is decoded and mixed on the game's thread, a little ahead of the mixer, so no piece is ever whole in memory.

mod conductor;
mod loops;
pub mod mood;
pub mod score;
mod stream;

use crate::{
    FULL_VOLUME,
    dsp::{BLOCK, RATE, mixer::Message, music::Stereo},
    moment::Moment,
    output::Output,
};
use conductor::Conductor;
use loops::Loops;
use mood::Listener;
use sortie_sdk::{prelude::*, read::Located};

/// The level that the original's scripts play music at.
const LEVEL: f64 = 80.0 / FULL_VOLUME;
/// What is left of the music under speech, and how long it takes to drop there or come back.
const DUCKED_LEVEL: f64 = 0.35;
const DUCKING_TICKS: f64 = 30.0;
/// How long music takes to fade when other music takes its place.
const LEAVING_SECONDS: f32 = 0.5;

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// The name of a score in scores/, or the names in music/ of a loop for calm and a loop for a fight. One loop serves for both, and none is silence. Without this, the game picks a score.
        #[setting(names = "music")]
        music: Option<Vec<Located<String>>>,
    }
}

/// A gain that moves evenly toward another.
#[derive(Clone, Copy)]
struct Fader {
    gain: f32,
    target: f32,
    step: f32,
}

impl Fader {
    fn at(gain: f32) -> Self {
        Self { gain, target: gain, step: 0.0 }
    }

    /// `seconds` is the time for the whole way between 0 and 1.
    fn move_to(&mut self, target: f32, seconds: f32) {
        self.target = target;
        self.step = 1.0 / (seconds * RATE as f32);
    }

    /// The gain for the next frame.
    fn advance(&mut self) -> f32 {
        self.gain += (self.target - self.gain).clamp(-self.step, self.step);
        self.gain
    }

    fn is_silent(&self) -> bool {
        self.gain == 0.0 && self.target == 0.0
    }

    fn add(&mut self, sum: &mut [Stereo], frames: &[Stereo]) {
        for (sum, frame) in sum.iter_mut().zip(frames) {
            let gain = self.advance();
            *sum = [sum[0] + gain * frame[0], sum[1] + gain * frame[1]];
        }
    }
}

enum Performer {
    Score(Box<Conductor>),
    Loops(Loops),
}

struct Performance {
    names: Vec<String>,
    performer: Performer,
    fader: Fader,
}

impl Performance {
    /// Music that cannot be read is silent, with a warning.
    fn new(host: &Host, names: &[Located<String>]) -> Self {
        let performer = crate::or_warn(host, performer(host, names)).unwrap_or(Performer::Loops(Loops::default()));
        Self { names: names.iter().map(|name| name.value.clone()).collect(), performer, fader: Fader::at(1.0) }
    }

    fn add_block(&mut self, sum: &mut [Stereo; BLOCK], listener: &Listener) {
        let block = match &mut self.performer {
            Performer::Score(conductor) => conductor.next_block(listener.mood()),
            Performer::Loops(loops) => loops.next_block(listener.is_enemy_near()),
        };
        self.fader.add(sum, &block);
    }
}

fn performer(host: &Host, names: &[Located<String>]) -> Result<Performer> {
    if let [name] = names
        && let Some(score) = score::named(host, name)?
    {
        return Ok(Performer::Score(Box::new(Conductor::new(host, score))));
    }
    Ok(Performer::Loops(Loops::open(host, names)?))
}

fn missions_music(moment: &Moment) -> Result<Vec<Located<String>>> {
    let mission = moment.game.shipyard(moment.view)?.mission()?;
    match MissionKeys::read(&mission)?.music {
        Some(names) => Ok(names),
        None => {
            let title = mission.get("title").and_then(|title| title.value.text());
            score::pick(&moment.game.host, title.unwrap_or_default())
        }
    }
}

pub struct Music {
    listener: Listener,
    playing: Option<Performance>,
    leaving: Option<Performance>,
    /// What a script or a menu has asked for, until it starts.
    requested: Option<String>,
    /// How far it has dropped under speech, from 0 to 1.
    ducked_share: f64,
}

impl Music {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { listener: Listener::new(host)?, playing: None, leaving: None, requested: None, ducked_share: 0.0 })
    }

    /// Plays a score or a loop from now on. If that is playing already, it goes on.
    pub fn change_to(&mut self, name: &str) {
        let is_playing = self.playing.as_ref().is_some_and(|playing| playing.names == [name]);
        self.requested = if is_playing { None } else { Some(name.into()) };
    }

    pub fn update(&mut self, output: &mut Output, moment: &Moment, events: &[Event], is_speaking: bool) {
        if moment.settings.music == 0 {
            return;
        }
        let host = &moment.game.host;
        if let Some(name) = self.requested.take() {
            self.leaving = self.playing.replace(Performance::new(host, &[crate::built_in(&name)]));
            if let Some(leaving) = &mut self.leaving {
                leaving.fader.move_to(0.0, LEAVING_SECONDS);
            }
        }
        let playing = self.playing.get_or_insert_with(|| {
            Performance::new(host, &crate::or_warn(host, missions_music(moment)).unwrap_or_default())
        });
        if let Some(occasion) = self.listener.follow(moment, events)
            && let Performer::Score(conductor) = &mut playing.performer
        {
            conductor.cue(occasion);
        }

        while output.wants_music() {
            let mut block = [[0.0; 2]; BLOCK];
            playing.add_block(&mut block, &self.listener);
            if let Some(leaving) = &mut self.leaving {
                leaving.add_block(&mut block, &self.listener);
            }
            self.leaving.take_if(|leaving| leaving.fader.is_silent());
            output.send_music(block);
        }
        let gain = self.volume(moment, is_speaking) as f32;
        output.send(Message::MusicGain(gain));
    }

    /// Moves the music one tick's way under speech or out from it, and gives its volume.
    fn volume(&mut self, moment: &Moment, is_speaking: bool) -> f64 {
        let settings = moment.settings;
        let ducks = is_speaking && settings.music_ducking;
        let ducking_change = if ducks { 1.0 / DUCKING_TICKS } else { -1.0 / DUCKING_TICKS };
        self.ducked_share = (self.ducked_share + ducking_change).clamp(0.0, 1.0);
        let chosen_volume = f64::from(settings.music) / FULL_VOLUME * LEVEL * f64::from(settings.master) / FULL_VOLUME;
        chosen_volume * (1.0 - (1.0 - DUCKED_LEVEL) * self.ducked_share)
    }
}
