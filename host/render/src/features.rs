//! What a surface needs of its shader. There is a program for each set of these features.

use crate::meshes::Surface;
use sortie_sdk::{abi::host::model::Finish, prelude::*};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    pub has_picture: bool,
    pub has_light_map: bool,
    pub has_normal_map: bool,
    pub has_finish_map: bool,
    /// Its other maps do not lie as its picture does.
    pub has_own_texels: bool,
    pub is_emissive: bool,
    pub is_masked: bool,
    pub is_lit: bool,
    pub is_clipped: bool,
}

impl Features {
    /// Those of a surface that is drawn whole.
    pub fn of(surface: &Surface) -> Self {
        Self {
            has_picture: surface.maps.picture != Name::NONE,
            has_light_map: surface.maps.light != Name::NONE,
            has_normal_map: surface.maps.normal != Name::NONE,
            has_finish_map: surface.maps.finish != Name::NONE,
            has_own_texels: surface.extras.vertex_copies() > 1,
            is_emissive: surface.extras.emission.is_some(),
            is_masked: surface.extras.cutoff.is_some(),
            is_lit: !surface.material.finish.has(Finish::UNLIT),
            is_clipped: false,
        }
    }

    /// Those of a plain glow and of ordinary materials, which a model that is loaded in flight is likely to have.
    pub fn usual() -> [Self; 6] {
        let plain = Self::default();
        let pictured = Self { has_picture: true, ..plain };
        let bumpy = Self { has_normal_map: true, is_lit: true, ..pictured };
        [
            plain,
            pictured,
            Self { is_lit: true, ..plain },
            Self { is_lit: true, ..pictured },
            bumpy,
            Self { has_finish_map: true, ..bumpy },
        ]
    }

    /// Only those that change its outline, as for a shadow.
    pub fn for_shape(self) -> Self {
        Self {
            has_picture: self.has_picture && self.is_masked,
            is_masked: self.is_masked,
            is_clipped: self.is_clipped,
            ..Self::default()
        }
    }

    pub fn defines(self) -> Vec<&'static str> {
        let all = [
            ("PICTURE", self.has_picture),
            ("LIGHT_MAP", self.has_light_map),
            ("NORMAL_MAP", self.has_normal_map),
            ("FINISH_MAP", self.has_finish_map),
            ("OWN_TEXELS", self.has_own_texels),
            ("EMISSIVE", self.is_emissive),
            ("MASKED", self.is_masked),
            ("LIT", self.is_lit),
            ("CLIPPED", self.is_clipped),
        ];
        all.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| name).collect()
    }
}
