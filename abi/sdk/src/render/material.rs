//! What a material's `extras` hold: its glow, its mask, and how each of its pictures is laid on.

use crate::prelude::*;

/// What a picture shows past its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The picture again.
    #[default]
    Repeat,
    /// The pixel at the edge.
    Clamp,
    /// The picture again, turned over each time.
    Mirror,
}

impl Wrap {
    fn word(self) -> &'static str {
        match self {
            Self::Repeat => "repeat",
            Self::Clamp => "clamp",
            Self::Mirror => "mirror",
        }
    }

    fn read(value: &Value) -> Self {
        [Self::Clamp, Self::Mirror].into_iter().find(|wrap| value.text() == Some(wrap.word())).unwrap_or_default()
    }
}

/// How a picture's pixels are read. By default it repeats, is smooth, and has mip levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Past its left and right edges.
    pub wrap_across: Wrap,
    /// Past its top and bottom edges.
    pub wrap_down: Wrap,
    /// Where it is enlarged, the nearest pixel is taken.
    pub is_blocky_near: bool,
    /// Where it is shrunk, the nearest pixel is taken.
    pub is_blocky_far: bool,
    /// It is read at its full size, however far away it is.
    pub skips_mip_levels: bool,
}

/// How one of a material's pictures is laid on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mapping {
    /// How its pixels are read.
    pub sampling: Sampling,
    /// Which copy of the surface's vertices has its `uv`, from 0. See [`MaterialExtras::vertex_copies`].
    pub vertex_copy: u32,
}

impl Mapping {
    fn read(value: &Value) -> Self {
        let Value::Table(fields) = value else { return Self::default() };
        let sampling = Sampling {
            wrap_across: Wrap::read(fields.get("wrap_across")),
            wrap_down: Wrap::read(fields.get("wrap_down")),
            is_blocky_near: fields.get("blocky_near").is_true(),
            is_blocky_far: fields.get("blocky_far").is_true(),
            skips_mip_levels: fields.get("skips_mip_levels").is_true(),
        };
        let vertex_copy = fields.get("vertex_copy").number().unwrap_or_default() as u32;
        Self { sampling, vertex_copy: vertex_copy.min(MAPPING_KEYS.len() as u32 - 1) }
    }

    fn to_fields(self) -> Fields {
        Fields::default()
            .with("wrap_across", self.sampling.wrap_across.word())
            .with("wrap_down", self.sampling.wrap_down.word())
            .with("blocky_near", self.sampling.is_blocky_near)
            .with("blocky_far", self.sampling.is_blocky_far)
            .with("skips_mip_levels", self.sampling.skips_mip_levels)
            .with("vertex_copy", self.vertex_copy)
    }
}

const MAPPING_KEYS: [&str; 4] = ["texture", "light_map", "normal_map", "finish_map"];

/// The keys of a material's `extras`. The default is a material that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MaterialExtras {
    /// The linear light that it gives off, which its light map multiplies. Without this, a light map is added as it is.
    pub emission: Option<[f32; 3]>,
    /// It has a hole wherever its opacity is less than this, and is solid elsewhere.
    pub cutoff: Option<f32>,
    /// Multiplies the slopes of its normal map.
    pub bump_scale: Option<f32>,
    /// Those of its texture, light map, normal map and finish map.
    pub mappings: [Mapping; 4],
}

impl MaterialExtras {
    /// Reads a material's `extras`.
    pub fn read(extras: &Fields) -> Self {
        let number = |value: &Value| value.number().map(|number| number as f32);
        let emission = match extras.get("emission").items() {
            [red, green, blue] => Some([red, green, blue].map(|channel| number(channel).unwrap_or_default())),
            _ => None,
        };
        Self {
            emission,
            cutoff: number(extras.get("cutoff")),
            bump_scale: number(extras.get("bump_scale")),
            mappings: MAPPING_KEYS.map(|key| Mapping::read(extras.get(key))),
        }
    }

    /// What to put in a material's `extras`.
    pub fn to_fields(&self) -> Fields {
        let mut fields = Fields::default();
        if let Some(emission) = self.emission {
            fields.set("emission", emission.map(Value::from).to_vec());
        }
        if let Some(cutoff) = self.cutoff {
            fields.set("cutoff", cutoff);
        }
        if let Some(bump_scale) = self.bump_scale {
            fields.set("bump_scale", bump_scale);
        }
        for (key, mapping) in MAPPING_KEYS.into_iter().zip(self.mappings) {
            if mapping != Mapping::default() {
                fields.set(key, mapping.to_fields());
            }
        }
        fields
    }

    /// How many times a surface of this material lists its vertices, one whole copy after another.
    ///
    /// A vertex has one `uv`, so pictures that lie differently each need a copy. The indices only name the first.
    pub fn vertex_copies(&self) -> usize {
        self.mappings.iter().map(|mapping| mapping.vertex_copy as usize + 1).max().unwrap_or(1)
    }
}
