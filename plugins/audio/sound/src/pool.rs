//! Which voice a new sound gets, if any.

use crate::dsp::mixer::VOICES;
use std::ops::Range;

/// The voices that are kept for one sound each.
pub const SPEECH: usize = 0;
pub const ENGINE: usize = 1;
pub const AFTERBURNER: usize = 2;
pub const HANGAR: usize = 3;
pub const LOCK_TONE: usize = 4;
/// The engines of other ships.
pub const PASSERS: Range<usize> = 5..9;

/// The voices of the large pool. The original's are the first of them.
const SHARED: Range<usize> = VOICES - 160..VOICES;
/// The original has 64 voices for the world, which count its engine and its afterburner.
const WORLD: Range<usize> = SHARED.start..SHARED.start + 62;
/// It has 10 for the cockpit, of which the first is never given out.
const COCKPIT: Range<usize> = WORLD.end..WORLD.end + 9;

/// Which of the original's voices a sound may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    PlayersGuns,
    PlayersEffects,
    Explosion,
    /// Its voices are never lent to another class.
    Guaranteed,
    Flyby,
    Other,
    Cockpit {
        priority: u32,
    },
}

/// How many of the world's voices are set aside for each class, from the first on. The rest are for `Other`.
const RESERVED: [(Class, usize); 5] = [
    (Class::PlayersGuns, 6),
    (Class::PlayersEffects, 2),
    (Class::Explosion, 8),
    (Class::Guaranteed, 5),
    (Class::Flyby, 1),
];

fn reserved_for(wanted: Class) -> Range<usize> {
    let mut first = WORLD.start;
    for (class, count) in RESERVED {
        if class == wanted {
            return first..first + count;
        }
        first += count;
    }
    first..WORLD.end
}

/// The original's rules. `playing` gives the class of whatever a voice is playing.
pub fn by_class(class: Class, playing: impl Fn(usize) -> Option<Class>) -> Option<usize> {
    match class {
        Class::Cockpit { priority } => in_cockpit(priority, playing),
        _ => in_world(class, playing),
    }
}

/// A free voice, or else that of the sound with the lowest priority if that is lower than this one.
fn in_cockpit(priority: u32, playing: impl Fn(usize) -> Option<Class>) -> Option<usize> {
    if let Some(free) = COCKPIT.into_iter().find(|&voice| playing(voice).is_none()) {
        return Some(free);
    }
    let priority_of = |voice: usize| match playing(voice) {
        Some(Class::Cockpit { priority }) => priority,
        _ => 0,
    };
    let lowest = COCKPIT.min_by_key(|&voice| priority_of(voice))?;
    (priority_of(lowest) < priority).then_some(lowest)
}

/// A class uses its own free voices, then takes back those that it has lent, and then borrows.
fn in_world(class: Class, playing: impl Fn(usize) -> Option<Class>) -> Option<usize> {
    let is_free = |&voice: &usize| playing(voice).is_none();
    if let Some(own) = reserved_for(class).find(is_free) {
        return Some(own);
    }
    if class != Class::Other
        && let Some(lent) = reserved_for(class).find(|&voice| playing(voice) != Some(class))
    {
        return Some(lent);
    }
    if let Some(unreserved) = reserved_for(Class::Other).find(is_free) {
        return Some(unreserved);
    }
    let never_lent = reserved_for(Class::Guaranteed);
    WORLD.filter(|voice| !never_lent.contains(voice)).find(is_free)
}

/// The large pool's rule: a free voice, or else that of the quietest sound if that is quieter than this one.
/// `playing` gives the loudness of whatever a voice is playing.
pub fn by_loudness(loudness: f32, playing: impl Fn(usize) -> Option<f32>) -> Option<usize> {
    let loudness_of = |voice: usize| playing(voice).unwrap_or(f32::NEG_INFINITY);
    let quietest = SHARED.min_by(|&one, &other| loudness_of(one).total_cmp(&loudness_of(other)))?;
    (loudness_of(quietest) < loudness).then_some(quietest)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Starts sounds of a class until one gets no voice, and counts them.
    fn fill(voices: &mut [Option<Class>; VOICES], class: Class) -> usize {
        let mut count = 0;
        while let Some(voice) = by_class(class, |voice| voices[voice]) {
            voices[voice] = Some(class);
            count += 1;
        }
        count
    }

    #[test]
    fn other_sounds_borrow_all_but_the_guaranteed_voices_and_a_class_takes_its_own_back() {
        let mut voices = [None; VOICES];
        assert_eq!(fill(&mut voices, Class::Other), 64 - 2 - 5);
        assert_eq!(fill(&mut voices, Class::Explosion), 8);
        assert_eq!(fill(&mut voices, Class::Guaranteed), 5);
        assert_eq!(fill(&mut voices, Class::Other), 0);
    }

    #[test]
    fn a_full_cockpit_gives_way_only_to_a_higher_priority() {
        let mut voices = [None; VOICES];
        assert_eq!(fill(&mut voices, Class::Cockpit { priority: 3 }), 9);
        assert_eq!(fill(&mut voices, Class::Cockpit { priority: 2 }), 0);
        assert_eq!(fill(&mut voices, Class::Cockpit { priority: 4 }), 9);
    }

    #[test]
    fn in_a_full_large_pool_the_quietest_gives_way_to_a_louder_sound() {
        let playing = |voice: usize| Some(if voice == 100 { 0.2 } else { 0.5 });
        assert_eq!(by_loudness(0.3, playing), Some(100));
        assert_eq!(by_loudness(0.1, playing), None);
    }
}
