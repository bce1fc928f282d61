//! Music with no score: two loops that play in step, one for calm and one for a fight, or one for both.

use super::{Fader, score, stream::Stream};
use crate::dsp::{BLOCK, music::Stereo};
use sortie_sdk::{prelude::*, read::Located};

/// How long the fight's loop takes to come in, and to go.
const RISE_SECONDS: f32 = 2.0;
const FALL_SECONDS: f32 = 6.0;
const MOST_LOOPS: usize = 2;

pub struct Loops {
    streams: Vec<Stream>,
    /// How far the mix has gone over to the fight's loop.
    fight_share: Fader,
}

impl Default for Loops {
    fn default() -> Self {
        Self { streams: Vec::new(), fight_share: Fader::at(0.0) }
    }
}

impl Loops {
    /// The name of a score stands for its calmest layer.
    pub fn open(host: &Host, names: &[Located<String>]) -> Result<Self> {
        let mut loops = Self::default();
        for name in names.iter().take(MOST_LOOPS) {
            let score = score::named(host, name)?;
            let file = score.as_ref().map_or(name, |score| &score.pieces[0].layers[0].file);
            loops.streams.push(Stream::open(host, file, true)?);
        }
        Ok(loops)
    }

    pub fn next_block(&mut self, is_enemy_near: bool) -> [Stereo; BLOCK] {
        let mut block = [[0.0; 2]; BLOCK];
        match &mut self.streams[..] {
            [] => {}
            [only] => only.read(&mut block),
            [calm, fight, ..] => {
                let mut fighting = block;
                calm.read(&mut block);
                fight.read(&mut fighting);
                if is_enemy_near {
                    self.fight_share.move_to(1.0, RISE_SECONDS);
                } else {
                    self.fight_share.move_to(0.0, FALL_SECONDS);
                }
                for (frame, fighting) in block.iter_mut().zip(fighting) {
                    // With square roots the two add up to the same power throughout.
                    let share = self.fight_share.advance();
                    *frame = [0, 1].map(|side| frame[side] * (1.0 - share).sqrt() + fighting[side] * share.sqrt());
                }
            }
        }
        block
    }
}
