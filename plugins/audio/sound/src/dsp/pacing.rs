//! Decides how many of the game's ticks the mixer takes for each block.
//!
//! The game runs its ticks in a bunch for each frame. Were they all heard at once, a gun would fire in the rhythm of
//! the frames. So the mixer takes one for each block, and more only where the sound would otherwise fall behind.

/// No more ticks than this are left waiting. That is enough for an even rhythm at 30 frames a second.
const MOST_LEFT_WAITING: usize = 4;
/// Ticks that have been to spare for this many blocks only make the sound late.
const BLOCKS_TO_WATCH: u32 = 25;

#[derive(Default)]
pub struct Pacing {
    /// For how many blocks on end a tick has been left waiting.
    blocks_behind: u32,
}

impl Pacing {
    /// How many of the ticks that are waiting belong to the next block.
    pub fn ticks_due(&mut self, waiting: usize) -> usize {
        if waiting <= 1 {
            self.blocks_behind = 0;
            return waiting;
        }
        if waiting > MOST_LEFT_WAITING + 1 {
            // The game has stumbled, and is catching up.
            self.blocks_behind = 0;
            return waiting - 1;
        }
        self.blocks_behind += 1;
        // From then on it gains a tick with each block, until it has none to spare.
        if self.blocks_behind > BLOCKS_TO_WATCH { 2 } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What became of a tick. Times are in microseconds.
    struct Heard {
        ran_at: u64,
        mixed_at: u64,
    }

    /// Runs a game for ten seconds, in which the frames of a span of time are never drawn.
    fn play(frames_a_second: u64, stall: std::ops::Range<u64>) -> Vec<Heard> {
        let frames = (0..).map(|frame| frame * 1_000_000 / frames_a_second).filter(|time| !stall.contains(time));
        let ran_at = |tick: u64| frames.clone().find(|&frame| frame >= tick * 10_000).unwrap();
        let ticks: Vec<u64> = (0..1000).map(ran_at).collect();

        let mut pacing = Pacing::default();
        let mut heard = Vec::new();
        for mixed_at in (3000..10_000_000).step_by(10_000) {
            let waiting = ticks.partition_point(|&ran_at| ran_at <= mixed_at) - heard.len();
            for _ in 0..pacing.ticks_due(waiting) {
                heard.push(Heard { ran_at: ticks[heard.len()], mixed_at });
            }
        }
        heard
    }

    fn assert_even_and_prompt(heard: &[Heard], frames_a_second: u64) {
        assert!(heard.windows(2).all(|pair| pair[1].mixed_at - pair[0].mixed_at == 10_000), "{frames_a_second}");
        let longest_wait = heard.iter().map(|tick| tick.mixed_at - tick.ran_at).max().unwrap();
        assert!(longest_wait <= 1_000_000 / frames_a_second + 10_000, "{longest_wait} at {frames_a_second}");
    }

    #[test]
    fn ticks_that_come_in_bunches_are_heard_10_ms_apart_and_wait_for_a_frame_and_a_block_at_most() {
        for frames_a_second in [30, 50, 60, 75, 144, 500] {
            assert_even_and_prompt(&play(frames_a_second, 0..0)[50..], frames_a_second);
        }
    }

    #[test]
    fn a_stall_leaves_no_lasting_delay() {
        for stall in [30_000, 50_000, 240_000] {
            assert_even_and_prompt(&play(60, 2_000_000..2_000_000 + stall)[300..], 60);
        }
    }
}
