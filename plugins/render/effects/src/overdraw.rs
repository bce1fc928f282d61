//! Keeps smoke and fire from being painted over the picture more times than a slow machine has time for.

use sortie_sdk::{
    libm,
    paint::{Blend, Sprite},
};

/// A puff that covers less of the picture than this costs too little to be left out.
const LEAST_THINNED: f64 = 0.002;
/// Puffs fade out over this share of the lots that are kept, so that none vanishes at once.
const FADING_LOTS: f64 = 0.25;
/// Those that are kept stand in for at most this many.
const MOST_STOOD_FOR: f64 = 3.0;

/// One sprite of many that overlap to make a cloud.
pub struct Puff {
    pub sprite: Sprite,
    /// The share of the picture that it covers.
    pub cover: f64,
    /// From 0 to 1, and the same in each frame. The puffs with the highest lots are the first to go.
    pub lot: f64,
}

/// If the large puffs cover the picture more than `most` times over, leaves some out, and makes the rest denser.
pub fn thin(puffs: &[Puff], most: f64) -> Vec<Sprite> {
    let is_large = |puff: &&Puff| puff.cover >= LEAST_THINNED;
    let cover: f64 = puffs.iter().filter(is_large).map(|puff| puff.cover).sum();
    if cover <= most {
        return puffs.iter().map(|puff| puff.sprite).collect();
    }
    let kept = most / cover;
    let stands_for = kept.recip().min(MOST_STOOD_FOR) as f32;
    let mut sprites = Vec::new();
    for puff in puffs {
        let mut sprite = puff.sprite;
        if is_large(&puff) {
            if puff.lot >= kept {
                continue;
            }
            let opacity = sprite.colour[3].min(1.0);
            // So many layers add their light, or each lets through the same share of what is behind it.
            let denser = if sprite.blend == Blend::ADD {
                opacity * stands_for
            } else {
                1.0 - libm::powf(1.0 - opacity, stands_for)
            };
            let fade = ((kept - puff.lot) / (FADING_LOTS * kept.min(1.0 - kept))).min(1.0);
            sprite.colour[3] = denser.min(1.0) * fade as f32;
        }
        sprites.push(sprite);
    }
    sprites
}
