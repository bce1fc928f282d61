//! Which of a model's muzzles are a turret's, and which the pilot fires.

use crate::{
    assembly::{Assembly, Piece},
    formats::shp::{Attachment, class, turret},
};

/// A turret that aims by itself, as two indices of pieces. They may be the same.
#[derive(Clone, Copy)]
pub struct Turret {
    /// The piece that yaws.
    pub base: usize,
    /// The piece that pitches.
    pub barrels: usize,
    /// It has no muzzle, and fires missiles.
    pub is_launcher: bool,
}

impl Assembly {
    fn has_turret_class(&self, piece: usize) -> bool {
        class::TURRETS.contains(&self.part(piece).class)
    }

    /// The intact pieces that are linked to a piece, and that piece.
    fn intact_with(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.linked(piece).filter(|&other| !self.part(other).is_damaged)
    }

    /// The last of those that has a muzzle.
    fn armed_with(&self, piece: usize) -> Option<usize> {
        self.intact_with(piece).filter(|&other| self.pieces[other].muzzle().is_some()).last()
    }

    /// Whether a piece is of a turret's class or is linked to one that is, or is mounted on such a piece.
    pub fn is_of_turret(&self, piece: usize) -> bool {
        let holder = self.lineage(piece).find(|&above| self.pieces[above].is_own);
        [Some(piece), holder]
            .into_iter()
            .flatten()
            .flat_map(|one| self.linked(one))
            .any(|one| self.has_turret_class(one))
    }

    /// The intact pieces whose records say that they make a turret of some kind.
    fn turret_makers(&self) -> impl Iterator<Item = usize> {
        (0..self.pieces.len()).filter(|&piece| self.has_turret_class(piece) && !self.part(piece).is_damaged)
    }

    fn turret_made_by(&self, piece: usize) -> Option<Turret> {
        let in_slot = |slot: u32| self.intact_with(piece).find(|&other| self.part(other).turret_slot == slot);
        let base = in_slot(turret::BASE_SLOT).unwrap_or(piece);
        match self.part(piece).turret {
            turret::AIMED => Some(Turret { base, barrels: self.armed_with(piece)?, is_launcher: false }),
            turret::LAUNCHER => {
                Some(Turret { base, barrels: in_slot(turret::LAUNCHER_SLOT).unwrap_or(base), is_launcher: true })
            }
            _ => None,
        }
    }

    pub fn turrets(&self) -> Vec<Turret> {
        let mut turrets: Vec<Turret> = Vec::new();
        for turret in self.turret_makers().filter_map(|piece| self.turret_made_by(piece)) {
            if turrets.iter().all(|other| other.base != turret.base) {
                turrets.push(turret);
            }
        }
        turrets
    }

    /// Whether the pilot's trigger fires a piece's muzzles. A spinning gun is a turret only in its record.
    pub fn has_fixed_guns(&self, piece: usize) -> bool {
        let is_spinning = |other: usize| self.has_turret_class(other) && self.part(other).turret == turret::SPINNING;
        !self.is_of_turret(piece) || (self.linked(piece).any(is_spinning) && self.armed_with(piece) == Some(piece))
    }
}

impl Piece {
    pub fn muzzle(&self) -> Option<&Attachment> {
        self.attachments(Attachment::MUZZLE).next()
    }
}
