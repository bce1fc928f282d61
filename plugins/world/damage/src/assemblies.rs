//! Models whose parts say what a hit on each counts on, and which are lost together, as the original's do.
//! The keys of their `extras`: `docs/starlancer.md`.

use sortie_sdk::{abi::game::hull::Component, prelude::*};

pub fn has_assemblies(model: &Model) -> bool {
    model.extras.get("has_assemblies").is_true()
}

/// The index of the component that a blow counts on. A collision counts on none, nor does a hit on a part with no armour.
pub fn component_struck(components: &[Component], model: &Model, blow: &Blow) -> Option<usize> {
    if blow.cause == Cause::COLLISION {
        return None;
    }
    let worn = model.parts.get(blow.part as usize)?.extras.get("counts_on").number()?;
    components.iter().position(|component| f64::from(component.part) == worn)
}

/// The indices of parts that are lost together, and of those that then take their place.
pub struct Assembly {
    pub intact: Vec<usize>,
    pub wreckage: Vec<usize>,
}

impl Assembly {
    /// Whether another part is lost with the one that was hit.
    pub fn goes_with(&self, hit: usize, other: usize) -> bool {
        other != hit && self.intact.contains(&other)
    }
}

/// A part that is in no assembly is one by itself.
pub fn assembly_of(model: &Model, part: usize) -> Assembly {
    let number_of = |part: usize| model.parts[part].extras.get("assembly").number();
    let Some(number) = number_of(part) else { return Assembly { intact: vec![part], wreckage: Vec::new() } };
    let members = (0..model.parts.len()).filter(|&other| number_of(other) == Some(number));
    let (wreckage, intact) = members.partition(|&other| model.parts[other].extras.get("is_wreckage").is_true());
    Assembly { intact, wreckage }
}
