//! The windows round the edge: where each is, and the pieces of its frame.

use super::brush::Brush;
use crate::context::Drawing;
use sortie_sdk::{paint::Point, prelude::*};

#[derive(Clone, Copy, PartialEq)]
enum Flip {
    None,
    Across,
    Down,
}

struct Piece {
    shape: u32,
    at: Point,
    flip: Flip,
}

const fn piece(shape: u32, x: f32, y: f32, flip: Flip) -> Piece {
    Piece { shape, at: [x, y], flip }
}

pub struct Window {
    /// What a script calls it.
    pub number: u32,
    /// Shares of the way across and down.
    place: Point,
    frame: &'static [Piece],
}

const RIGHT_WALL: &[Piece] = &[piece(0x7A, -32.0, -58.0, Flip::Across)];

pub const RADIO: Window = Window {
    number: 0,
    place: [0.0, 0.0],
    frame: &[piece(0x79, 0.0, 14.0, Flip::None), piece(0x78, 12.0, 1.0, Flip::None)],
};
pub const GUNS: Window = Window {
    number: 1,
    place: [0.0, 1.0],
    frame: &[piece(0x7B, 1.0, -147.0, Flip::None), piece(0x78, 13.0, -23.0, Flip::Down)],
};
pub const MISSILES: Window = Window {
    number: 2,
    place: [0.5, 0.0],
    frame: &[piece(0x7C, 0.0, 0.0, Flip::None), piece(0x7E, 1.0, 35.0, Flip::None)],
};
pub const SMALL_TARGET: Window = Window { number: 3, place: [0.7, 1.0], frame: &[] };
pub const DAMAGE: Window = Window {
    number: 4,
    place: [1.0, 0.0],
    frame: &[piece(0x78, -139.0, 1.0, Flip::Across), piece(0x79, -32.0, 14.0, Flip::Across)],
};
pub const POWER: Window = Window { number: 7, place: [0.0, 0.5], frame: &[piece(0x7A, 1.0, -58.0, Flip::None)] };
pub const LARGE_TARGET: Window = Window {
    number: 8,
    place: [1.0, 1.0],
    frame: &[piece(0x7D, -210.0, -24.0, Flip::None), piece(0x7B, -32.0, -146.0, Flip::Across)],
};
pub const OBJECTIVES: Window = Window { number: 10, place: [1.0, 0.5], frame: RIGHT_WALL };
pub const WING: Window = Window { number: 13, place: [1.0, 0.5], frame: RIGHT_WALL };

impl Window {
    /// Draws its frame, and gives a brush that measures from its place.
    pub fn framed<'a>(&self, brush: Brush<'a>) -> Result<Brush<'a>> {
        let [across, down] = self.place;
        let window = brush.placed(across, down);
        for piece in self.frame {
            window
                .mirrored(piece.flip == Flip::Across)
                .upturned(piece.flip == Flip::Down)
                .shape(piece.shape, piece.at)?;
        }
        Ok(window)
    }

    /// As [`Self::framed`], unless the mission's script has closed it.
    pub fn open<'a>(&self, drawing: &Drawing, brush: Brush<'a>) -> Result<Option<Brush<'a>>> {
        if drawing.context.retail.cues().closed.contains(&self.number) {
            return Ok(None);
        }
        self.framed(brush).map(Some)
    }
}
