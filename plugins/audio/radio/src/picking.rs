//! Picks one of a file's lines for an occasion.

use crate::{
    channel::{LineSet, Manner, NEVER, Transmission},
    network::RadioNetwork,
};
use sortie_sdk::prelude::*;

/// The lines that are not stale. If all of them are, they will all do.
fn fresh_lines(lines: &[usize], stale: &[usize]) -> Vec<usize> {
    let fresh: Vec<usize> = lines.iter().copied().filter(|line| !stale.contains(line)).collect();
    if fresh.is_empty() { lines.to_vec() } else { fresh }
}

impl RadioNetwork {
    /// Picks a line at random, if the file has any for the occasion. It avoids those with the indices in `stale`.
    pub fn pick(
        &self,
        world: &mut World,
        file_name: &str,
        occasion: &str,
        from: Object,
        stale: &[usize],
    ) -> Result<Option<Transmission>> {
        if file_name.is_empty() {
            return Ok(None);
        }
        let file = self.library.file(file_name)?;
        let index = match file.lines_on(occasion) {
            [] => return Ok(None),
            [only] => *only,
            several => {
                // A number is drawn even if one line is left, so that `fresh_lines` shifts nobody else's draws.
                let fresh = fresh_lines(several, stale);
                fresh[world.draw() as usize % fresh.len()]
            }
        };
        let line = file.lines[index].clone();
        let speaker = match &line.by {
            Some(by) => self.library.file(&by.value).map_err(|problem| problem.at(by.span))?,
            None => file,
        };
        Ok(Some(Transmission {
            source: Name::new(file_name),
            index,
            line,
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
    ) -> Option<Transmission> {
        let set = LineSet { file: Name::new(file), occasion: Name::new(occasion) };
        let mut stale = Vec::new();
        for &seat in seats {
            if let Some(&index) = self.channel(seat).last_picked.get(&set) {
                stale.push(index);
            }
        }
        let remark = match self.pick(world, file, occasion, from, &stale) {
            Ok(remark) => remark?,
            Err(problem) => {
                self.game.host.warn(problem);
                return None;
            }
        };
        if self.settings.fresh_lines {
            for &seat in seats {
                self.channel_mut(world, seat).last_picked.insert(set, remark.index);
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
    ) -> Option<Transmission> {
        self.pick_remark(world, seats, self.speaker_of(world, ship), occasion, ship)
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
