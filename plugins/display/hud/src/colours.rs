//! The display's colours.

use sortie_sdk::paint::{Colour, Theme, faded};

/// The colour of shields, and of anything else that is charged with energy.
pub const SHIELD: Colour = [0.45, 0.78, 1.0, 1.0];
/// The colour of the marks on torpedoes, which is no side's.
pub const TORPEDO: Colour = [1.0, 0.95, 0.3, 1.0];
/// The colour of a hit on the player's shields, and of the mark on whoever dealt it.
pub const FLARE: Colour = [1.0, 0.5, 0.12, 1.0];
/// Below this share, armour is shown in the enemy's colour.
const LOW_ARMOUR: f32 = 0.35;

sortie_sdk::choice! {
    pub enum Palette {
        /// Amber, with green friends and red enemies.
        Amber = "amber",
        /// White, with blue friends and orange enemies, for eyes that confuse red and green.
        ColourBlind = "colour_blind",
    }
}

/// The colours of one palette.
pub struct PaletteColours {
    pub lines: Colour,
    pub friend: Colour,
    pub enemy: Colour,
    pub neutral: Colour,
}

impl Palette {
    pub fn colours(self) -> PaletteColours {
        match self {
            Self::Amber => PaletteColours {
                lines: [1.0, 0.77, 0.36, 1.0],
                friend: [0.42, 1.0, 0.6, 1.0],
                enemy: [1.0, 0.37, 0.3, 1.0],
                neutral: [0.8, 0.82, 0.88, 1.0],
            },
            Self::ColourBlind => PaletteColours {
                lines: [0.9, 0.92, 0.95, 1.0],
                friend: [0.3, 0.68, 1.0, 1.0],
                enemy: [1.0, 0.62, 0.0, 1.0],
                neutral: [0.7, 0.7, 0.7, 1.0],
            },
        }
    }
}

/// The dark colour behind text and instruments.
pub fn backing(opacity: f32) -> Colour {
    faded([0.015, 0.025, 0.04, 1.0], opacity)
}

/// Names for the entries of [`Theme::sides`].
pub trait ThemeColours {
    /// The colour of the player's side, and of good news.
    fn friend(&self) -> Colour;
    /// The colour of the player's enemies, and of danger.
    fn enemy(&self) -> Colour;
    /// The colour of anyone else.
    fn neutral(&self) -> Colour;

    /// The colour of armour that has this share left: the `usual` one, until it is low.
    fn armour(&self, share: f32, usual: Colour) -> Colour {
        if share < LOW_ARMOUR { self.enemy() } else { usual }
    }
}

impl ThemeColours for Theme {
    fn friend(&self) -> Colour {
        self.sides[0]
    }

    fn enemy(&self) -> Colour {
        self.sides[1]
    }

    fn neutral(&self) -> Colour {
        self.sides[2]
    }
}
