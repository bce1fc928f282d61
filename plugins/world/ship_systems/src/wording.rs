//! What players call systems, their conditions and upgrades.

use crate::{
    keys::Upgrade,
    row::{Condition, SystemKind},
};
use sortie_sdk::tr;

pub struct Wording {
    pub title: &'static str,
    pub in_sentence: &'static str,
}

impl SystemKind {
    pub fn wording(self) -> Wording {
        match self {
            Self::LongRangeScanner => {
                Wording { title: tr!("Long range scanner"), in_sentence: tr!("long range scanner") }
            }
            Self::SectorScanner => Wording { title: tr!("Sector scanner"), in_sentence: tr!("sector scanner") },
            Self::Viewscreen => Wording { title: tr!("Viewscreen"), in_sentence: tr!("viewscreen") },
            Self::LifeSupport => Wording { title: tr!("Life support"), in_sentence: tr!("life support") },
            Self::Navigation => Wording { title: tr!("Navigation"), in_sentence: tr!("navigation") },
            Self::Engines => Wording { title: tr!("Engines"), in_sentence: tr!("engines") },
            Self::Lasers => Wording { title: tr!("Lasers"), in_sentence: tr!("lasers") },
            Self::TorpedoHold => Wording { title: tr!("Torpedo hold"), in_sentence: tr!("torpedo hold") },
            Self::Launchers => Wording { title: tr!("Launchers"), in_sentence: tr!("launchers") },
            Self::Shields => Wording { title: tr!("Shields"), in_sentence: tr!("shields") },
            Self::Computer => Wording { title: tr!("Computer"), in_sentence: tr!("computer") },
            Self::WarpDrive => Wording { title: tr!("Warp drive"), in_sentence: tr!("warp drive") },
            Self::TargetScanner => Wording { title: tr!("Target scanner"), in_sentence: tr!("target scanner") },
            Self::TractorBeam => Wording { title: tr!("Tractor beam"), in_sentence: tr!("tractor beam") },
            Self::Cloak => Wording { title: tr!("Cloak"), in_sentence: tr!("cloak") },
        }
    }
}

impl Upgrade {
    pub fn wording(self) -> Wording {
        match self {
            Self::JumpDrive => Wording { title: tr!("Jump drive"), in_sentence: tr!("jump drive") },
            Self::LaserCouplings => Wording { title: tr!("Laser couplings"), in_sentence: tr!("laser couplings") },
            Self::PhasedLasers => Wording { title: tr!("Phased lasers"), in_sentence: tr!("phased lasers") },
            Self::LayeredShields => Wording { title: tr!("Layered shields"), in_sentence: tr!("layered shields") },
            Self::AntimatterTorpedoes => {
                Wording { title: tr!("Antimatter torpedoes"), in_sentence: tr!("antimatter torpedoes") }
            }
        }
    }
}

impl Condition {
    pub fn wording(self) -> &'static str {
        match self {
            Self::Working => tr!("working"),
            Self::Damaged => tr!("damaged"),
            Self::Offline => tr!("offline"),
        }
    }
}
