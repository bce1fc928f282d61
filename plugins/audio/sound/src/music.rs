//! Two pieces that play in step, one for calm and one for a fight. The mix goes from one to the other.

use crate::{
    FULL_VOLUME,
    clip::{Clip, EncodedClip, Playback},
    dsp::mixer::{Message, VoiceParams},
    moment::Moment,
    output::Output,
    pool,
};
use sortie_sdk::{abi::data::Span, prelude::*, read::Located};
use std::{sync::Arc, thread::JoinHandle};

/// The level that the original's scripts play music at.
const LEVEL: f64 = 80.0 / FULL_VOLUME;
/// There is a fight while an enemy is this near the camera.
const FIGHT_DISTANCE: f64 = 90_000.0;
/// How long the fight's piece takes to come in, and to go.
const FIGHT_RISE_TICKS: f64 = 200.0;
const FIGHT_FALL_TICKS: f64 = 600.0;
/// What is left of the music under speech, and how long it takes to drop there or come back.
const DUCKED_LEVEL: f64 = 0.35;
const DUCKING_TICKS: f64 = 30.0;
const MOST_PIECES: usize = 2;
/// The pan of a piece's left channel, and of its right.
const CHANNEL_PANS: [[f32; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// The names in music/ of the piece for calm and the piece for a fight. One serves for both, and none is silence.
        #[setting(default = vec![crate::built_in("calm"), crate::built_in("combat")], names = "music")]
        music: Vec<Located<String>>,
    }
}

#[derive(Default)]
enum Pieces {
    #[default]
    Unread,
    /// They are long, so they are decoded on a thread of their own.
    Decoding(JoinHandle<Result<Vec<Clip>>>),
    /// The calm piece and the fight's, or one for both, or none.
    Ready(Vec<Arc<Clip>>),
}

/// A piece that has been read, and where the mission names it.
struct NamedPiece {
    encoded: EncodedClip,
    named_at: Span,
}

impl NamedPiece {
    fn read(host: &Host, name: &Located<String>) -> Result<Self> {
        let encoded = EncodedClip::read(host, &format!("music/{}", name.value));
        Ok(Self { encoded: encoded.map_err(|problem| problem.at(name.span))?, named_at: name.span })
    }

    fn decode(self) -> Result<Clip> {
        self.encoded.decode(Playback::StereoLoop).map_err(|problem| problem.at(self.named_at))
    }
}

#[derive(Default)]
pub struct Music {
    pieces: Pieces,
    /// Earlier pieces, kept until the mixer has let go of them, so that the audio thread never frees one.
    retired: Vec<Arc<Clip>>,
    /// Whether the mixer has been given those pieces.
    has_started: bool,
    /// What a script has put in place of the mission's pieces.
    scripted_piece: Option<String>,
    is_enemy_near: bool,
    /// How far the mix has gone over to the fight's piece, from 0 to 1.
    fight_share: f64,
    /// How far it has dropped under speech, from 0 to 1.
    ducked_share: f64,
}

fn is_enemy_near(moment: &Moment) -> bool {
    moment.game.ships.iter(moment.view).any(|(object, ship)| {
        moment.is_enemy(ship.side) && ship.is_valid_target() && moment.distance_to(object) < FIGHT_DISTANCE
    })
}

impl Music {
    /// Plays one piece from now on, in calm and in a fight.
    pub fn change_to(&mut self, name: &str, output: &mut Output) {
        for voice in pool::MUSIC {
            output.send(Message::Stop { voice });
        }
        if let Pieces::Ready(pieces) = std::mem::take(&mut self.pieces) {
            self.retired.extend(pieces);
        }
        self.has_started = false;
        self.scripted_piece = Some(name.into());
    }

    pub fn update(&mut self, output: &mut Output, moment: &Moment, is_speaking: bool) {
        if moment.settings.music == 0 {
            return;
        }
        self.retired.retain(|piece| Arc::strong_count(piece) > 1);
        // After a failure there are no pieces, and the mission is played in silence.
        let so_far = std::mem::replace(&mut self.pieces, Pieces::Ready(Vec::new()));
        match self.continue_loading(so_far, output, moment) {
            Ok(pieces) => self.pieces = pieces,
            Err(problem) => moment.game.host.warn(problem),
        }
        self.follow_mood(moment, is_speaking);
        self.mix(output, moment);
    }

    fn continue_loading(&self, so_far: Pieces, output: &Output, moment: &Moment) -> Result<Pieces> {
        match so_far {
            Pieces::Unread => {
                let files = self.read_files(moment)?;
                let decode = || files.into_iter().map(NamedPiece::decode).collect();
                Ok(Pieces::Decoding(std::thread::spawn(decode)))
            }
            // A file must come out the same each time, so it waits.
            Pieces::Decoding(thread) if thread.is_finished() || !output.is_live() => {
                let clips = thread.join().unwrap_or(Ok(Vec::new()))?;
                Ok(Pieces::Ready(clips.into_iter().map(Arc::new).collect()))
            }
            Pieces::Decoding(_) | Pieces::Ready(_) => Ok(so_far),
        }
    }

    fn read_files(&self, moment: &Moment) -> Result<Vec<NamedPiece>> {
        let names = match &self.scripted_piece {
            Some(name) => vec![crate::built_in(name)],
            None => moment.game.mission::<MissionKeys>(moment.view)?.music,
        };
        names.iter().take(MOST_PIECES).map(|name| NamedPiece::read(&moment.game.host, name)).collect()
    }

    /// Moves the mix one tick's way toward the fight or the calm, and under speech or out from it.
    fn follow_mood(&mut self, moment: &Moment, is_speaking: bool) {
        if moment.view.is_step() {
            self.is_enemy_near = is_enemy_near(moment);
        }
        let fight_change = if self.is_enemy_near { 1.0 / FIGHT_RISE_TICKS } else { -1.0 / FIGHT_FALL_TICKS };
        self.fight_share = (self.fight_share + fight_change).clamp(0.0, 1.0);

        let ducks = is_speaking && moment.settings.music_ducking;
        let ducking_change = if ducks { 1.0 / DUCKING_TICKS } else { -1.0 / DUCKING_TICKS };
        self.ducked_share = (self.ducked_share + ducking_change).clamp(0.0, 1.0);
    }

    /// Tells the mixer how loud each channel of each piece is.
    fn mix(&mut self, output: &mut Output, moment: &Moment) {
        let Pieces::Ready(pieces) = &self.pieces else { return };
        let settings = moment.settings;
        let chosen_volume = f64::from(settings.music) / FULL_VOLUME * LEVEL * f64::from(settings.master) / FULL_VOLUME;
        let volume = chosen_volume * (1.0 - (1.0 - DUCKED_LEVEL) * self.ducked_share);
        // With square roots the two pieces add up to the same power throughout.
        let shares = match pieces.len() {
            1 => [1.0; MOST_PIECES],
            _ => [(1.0 - self.fight_share).sqrt(), self.fight_share.sqrt()],
        };

        let mut voice = pool::MUSIC.start;
        for (piece, share) in pieces.iter().zip(shares) {
            let gain = (volume * share * piece.file.volume) as f32;
            for (channel, pan) in CHANNEL_PANS.into_iter().enumerate() {
                let params = VoiceParams { gain, pan, pitch: 1.0, channel, ..VoiceParams::default() };
                if self.has_started {
                    output.send(Message::Change { voice, params });
                } else {
                    output.send(Message::Start { voice, clip: piece.clone(), looping: true, params });
                }
                voice += 1;
            }
        }
        self.has_started = true;
    }
}
