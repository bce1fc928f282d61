//! Picks one of a file's lines for an occasion.

use crate::{
    channel::{LineSet, Look, Manner, NEVER, Transmission},
    network::RadioNetwork,
};
use sortie_sdk::prelude::*;
use std::collections::BTreeSet;

/// What happens under `rationed_remarks` once all of an occasion's lines have been heard.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    /// Nothing is said. It is for remarks.
    Never,
    /// One is said again. It is for what the player must know.
    IfNeedBe,
}

/// The lines that are not stale. If all of them are, they will all do.
fn fresh_lines(lines: &[usize], stale: &[usize]) -> Vec<usize> {
    let fresh: Vec<usize> = lines.iter().copied().filter(|line| !stale.contains(line)).collect();
    if fresh.is_empty() { lines.to_vec() } else { fresh }
}

impl RadioNetwork {
    /// The lines of a set that any of some seats has had in this mission.
    fn lines_had(&self, seats: &[usize], set: LineSet) -> BTreeSet<usize> {
        let mut had = BTreeSet::new();
        for &seat in seats {
            had.extend(self.channel(seat).memory.picked.get(&set).into_iter().flatten());
        }
        had
    }

    /// The line of a set that chatter last picked for each of some seats.
    fn lines_last_had(&self, seats: &[usize], set: LineSet) -> Vec<usize> {
        seats.iter().filter_map(|&seat| self.channel(seat).last_picked.get(&set).copied()).collect()
    }

    /// Picks a line at random, if the file has any for the occasion. It prefers those that the seats have not had.
    pub fn pick(
        &self,
        world: &mut World,
        seats: &[usize],
        file_name: &str,
        occasion: &str,
        from: Object,
        repeat: Repeat,
    ) -> Result<Option<Transmission>> {
        if file_name.is_empty() {
            return Ok(None);
        }
        let file = self.library.file(file_name)?;
        let set = LineSet::new(file_name, occasion);
        let lines = file.lines_on(occasion);
        let had = self.lines_had(seats, set);
        let is_used_up = had.len() == lines.len();
        if is_used_up && repeat == Repeat::Never {
            return Ok(None);
        }
        let stale = if had.is_empty() || is_used_up { self.lines_last_had(seats, set) } else { Vec::from_iter(had) };
        let index = match lines {
            [] => return Ok(None),
            [only] => *only,
            several => {
                // A number is drawn even if one line is left, so that `fresh_lines` shifts nobody else's draws.
                let fresh = fresh_lines(several, &stale);
                fresh[world.draw() as usize % fresh.len()]
            }
        };
        if self.settings.rationed_remarks {
            for &seat in seats {
                self.channel_mut(world, seat).memory.picked.entry(set).or_default().insert(index);
            }
        }
        let line = file.lines[index].clone();
        let speaker = match &line.by {
            Some(by) => self.library.file(&by.value).map_err(|problem| problem.at(by.span))?,
            None => file,
        };
        Ok(Some(Transmission {
            source: Name::new(file_name),
            index,
            line,
            look: Look { portrait: speaker.portrait_on(occasion), ..Look::default() },
            speaker,
            from,
            manner: Manner::Usual,
            expires: NEVER,
            is_broadcast: false,
        }))
    }

    /// Picks a line of chatter for some seats. The game can do without it, so a problem is only a warning.
    pub fn pick_remark(
        &self,
        world: &mut World,
        seats: &[usize],
        file: &str,
        occasion: &str,
        from: Object,
        repeat: Repeat,
    ) -> Option<Transmission> {
        let remark = match self.pick(world, seats, file, occasion, from, repeat) {
            Ok(remark) => remark?,
            Err(problem) => {
                self.game.host.warn(problem);
                return None;
            }
        };
        if self.settings.fresh_lines {
            for &seat in seats {
                self.channel_mut(world, seat).last_picked.insert(LineSet::new(file, occasion), remark.index);
            }
        }
        Some(remark)
    }

    /// Picks a line of chatter from a ship's own file.
    pub fn pick_remark_of(
        &self,
        world: &mut World,
        seats: &[usize],
        ship: Object,
        occasion: &str,
        repeat: Repeat,
    ) -> Option<Transmission> {
        self.pick_remark(world, seats, self.speaker_of(world, ship), occasion, ship, repeat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stale_lines_are_left_out_unless_that_leaves_none() {
        assert_eq!(fresh_lines(&[3, 5, 8], &[]), [3, 5, 8]);
        assert_eq!(fresh_lines(&[3, 5, 8], &[5]), [3, 8]);
        assert_eq!(fresh_lines(&[3, 5, 8], &[8, 3]), [5]);
        assert_eq!(fresh_lines(&[3, 5], &[5, 3]), [3, 5]);
    }
}
