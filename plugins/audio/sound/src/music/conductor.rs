//! Plays a score. Its pieces and layers change on the bar, and a cue breaks in at once.

use super::{
    Fader,
    mood::{Mood, Occasion},
    score::{Piece, Score},
    stream::Stream,
};
use crate::dsp::{BLOCK, RATE, music::Stereo};
use sortie_sdk::{prelude::*, read::Located};

/// How long a layer takes to come in on the bar, and to go.
const ENTRY_SECONDS: f32 = 0.02;
const EXIT_SECONDS: f32 = 1.0;
/// How long a piece takes to drop away under a cue, and to come back after it.
const YIELD_SECONDS: f32 = 0.3;
const RETURN_SECONDS: f32 = 0.6;

struct PlayingLayer {
    mood: Mood,
    stream: Stream,
    fader: Fader,
}

/// All of a piece's layers run in step, whether or not they are heard.
struct PlayingPiece {
    index: usize,
    layers: Vec<PlayingLayer>,
    bar_frames: f64,
    frames_to_bar: f64,
    fader: Fader,
}

impl PlayingPiece {
    fn start(host: &Host, index: usize, piece: &Piece) -> Self {
        let mut layers = Vec::new();
        for layer in &piece.layers {
            if let Some(stream) = crate::or_warn(host, Stream::open(host, &layer.file, true)) {
                layers.push(PlayingLayer { mood: layer.mood, stream, fader: Fader::at(0.0) });
            }
        }
        let bar_frames = piece.bar_seconds * f64::from(RATE);
        Self { index, layers, bar_frames, frames_to_bar: bar_frames, fader: Fader::at(1.0) }
    }

    fn choose_layers(&mut self, mood: Mood) {
        for layer in &mut self.layers {
            if layer.mood <= mood {
                layer.fader.move_to(1.0, ENTRY_SECONDS);
            } else {
                layer.fader.move_to(0.0, EXIT_SECONDS);
            }
        }
    }

    fn add(&mut self, sum: &mut [Stereo]) {
        let mut mix = [[0.0; 2]; BLOCK];
        let mut frames = [[0.0; 2]; BLOCK];
        for layer in &mut self.layers {
            layer.stream.read(&mut frames[..sum.len()]);
            layer.fader.add(&mut mix[..sum.len()], &frames);
        }
        self.fader.add(sum, &mix);
        self.frames_to_bar -= sum.len() as f64;
    }
}

struct PlayingCue {
    occasion: Occasion,
    stream: Stream,
}

pub struct Conductor {
    host: Host,
    score: Score,
    piece: Option<PlayingPiece>,
    leaving: Vec<PlayingPiece>,
    cue: Option<PlayingCue>,
    /// The cue that comes after that one.
    waiting: Option<Occasion>,
}

impl Conductor {
    pub fn new(host: &Host, score: Score) -> Self {
        let mut conductor = Self { host: *host, score, piece: None, leaving: Vec::new(), cue: None, waiting: None };
        conductor.cue(Occasion::Opening);
        conductor
    }

    fn file_for(&self, occasion: Occasion) -> Option<&Located<String>> {
        let file = &self.score.file;
        match occasion {
            Occasion::Opening => file.opening.as_ref(),
            Occasion::Friends => file.friends.as_ref(),
            Occasion::Enemies => file.enemies.as_ref(),
            Occasion::Ace => file.ace.as_ref(),
            Occasion::Victory => file.victory.as_ref(),
            Occasion::Loss => file.loss.as_ref(),
        }
    }

    /// Plays an occasion's cue. If another is playing, only a weightier one is played, and after it.
    pub fn cue(&mut self, occasion: Occasion) {
        if let Some(playing) = &self.cue {
            if occasion > playing.occasion {
                self.waiting = self.waiting.max(Some(occasion));
            }
            return;
        }
        let Some(file) = self.file_for(occasion) else { return };
        let Some(stream) = crate::or_warn(&self.host, Stream::open(&self.host, file, false)) else { return };
        self.cue = Some(PlayingCue { occasion, stream });
        if let Some(piece) = &mut self.piece {
            piece.fader.move_to(0.0, YIELD_SECONDS);
        }
    }

    /// Goes over to a mood. A piece that comes in starts from its top.
    fn follow(&mut self, mood: Mood) {
        let wanted = self.score.piece_for(mood);
        if let Some(mut old) = self.piece.take_if(|piece| Some(piece.index) != wanted) {
            old.fader.move_to(0.0, EXIT_SECONDS);
            self.leaving.push(old);
        }
        let Some(index) = wanted else { return };
        let piece = self.piece.get_or_insert_with(|| PlayingPiece::start(&self.host, index, &self.score.pieces[index]));
        piece.choose_layers(mood);
        piece.fader.move_to(1.0, RETURN_SECONDS);
    }

    /// Makes any change that is due now, and gives how many frames there are before the next could be.
    fn frames_until_change(&mut self, mood: Mood) -> usize {
        let has_cue_ended = self.cue.take_if(|cue| cue.stream.has_ended()).is_some();
        if has_cue_ended && let Some(next) = self.waiting.take() {
            self.cue(next);
        }
        let mut is_on_bar = true;
        if let Some(piece) = &mut self.piece {
            is_on_bar = piece.frames_to_bar <= 0.0;
            if is_on_bar {
                piece.frames_to_bar += piece.bar_frames;
            }
        }
        if self.cue.is_none() && (is_on_bar || has_cue_ended) {
            self.follow(mood);
        }
        self.piece.as_ref().map_or(BLOCK, |piece| piece.frames_to_bar.ceil() as usize)
    }

    pub fn next_block(&mut self, mood: Mood) -> [Stereo; BLOCK] {
        let mut block = [[0.0; 2]; BLOCK];
        let mut start = 0;
        while start < BLOCK {
            let end = BLOCK.min(start + self.frames_until_change(mood));
            let run = &mut block[start..end];
            if let Some(cue) = &mut self.cue {
                cue.stream.read(run);
            }
            for piece in self.piece.iter_mut().chain(&mut self.leaving) {
                piece.add(run);
            }
            start = end;
        }
        self.leaving.retain(|piece| !piece.fader.is_silent());
        block
    }
}
