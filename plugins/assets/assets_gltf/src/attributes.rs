//! The attributes of a primitive's vertices, with its morph targets at their default weights.

use crate::source::{Source, broken, index, items};
use serde_json::Value as Json;
use sortie_sdk::prelude::*;

pub struct Attributes<'a> {
    pub source: &'a Source,
    pub primitive: &'a Json,
    /// One for each morph target.
    weights: &'a [Json],
    /// How many vertices there are.
    pub count: usize,
}

impl<'a> Attributes<'a> {
    /// There are none for a primitive that has no positions.
    pub fn new(source: &'a Source, primitive: &'a Json, weights: &'a [Json]) -> Option<Self> {
        let positions = source.document.accessors().nth(index(&primitive["attributes"]["POSITION"])?)?;
        Some(Self { source, primitive, weights, count: positions.count() })
    }

    /// The attribute of this name, if the primitive has it.
    pub fn read<const N: usize>(&self, name: &str) -> Result<Option<Vec<[f32; N]>>> {
        let Some(accessor) = index(&self.primitive["attributes"][name]) else { return Ok(None) };
        let mut values = self.read_whole::<N>(accessor, name)?;
        for (target, weight) in items(&self.primitive["targets"]).iter().zip(self.weights) {
            let weight = weight.as_f64().unwrap_or_default() as f32;
            if let Some(accessor) = index(&target[name])
                && weight != 0.0
            {
                // A change of colour may have no alpha.
                let width = if self.source.json["accessors"][accessor]["type"] == "VEC3" { 3 } else { N };
                for (value, change) in values.iter_mut().zip(self.read_whole::<N>(accessor, name)?) {
                    for (number, change) in value.iter_mut().zip(change).take(width) {
                        *number += weight * change;
                    }
                }
            }
        }
        Ok(Some(values))
    }

    fn read_whole<const N: usize>(&self, accessor: usize, name: &str) -> Result<Vec<[f32; N]>> {
        let values = self.source.read(accessor)?;
        if values.len() < self.count {
            return Err(broken(format_args!("a mesh in it has a {name} for only some of its vertices")));
        }
        Ok(values)
    }
}
