//! Helps a front to hand each frame on to the fronts that are ranked below it.

use crate::{host::call, paint::Frame, prelude::*};
use sortie_abi::host::shell::{FrontRef, Wishes};
use std::cell::Cell;

/// Each call goes further down the ranks than the one that it is within, so a chain of fronts always ends.
pub struct FrontChain {
    own_name: Name,
    fronts: Lookup<FrontRef>,
    /// How many of its calls have not returned yet.
    depth: Cell<usize>,
}

impl FrontChain {
    /// The chain below the front that is provided under this name.
    pub fn new(host: &Host, own_name: &str) -> Self {
        Self { own_name: Name::new(own_name), fronts: host.lookup(), depth: Cell::new(0) }
    }

    /// Whether a front below this one is running. One that takes this one for the menus calls it back then.
    pub fn is_within_call(&self) -> bool {
        self.depth.get() > 0
    }

    /// Calls the nearest front below this one that is not running already. It is none if no front answers.
    pub fn call_next(&self, view: &View, frame: &Frame, inputs: &[Event]) -> Option<Wishes> {
        let fronts = self.fronts.all(view);
        let own_index = fronts.iter().position(|front| front.link().name() == self.own_name).unwrap_or(0);
        let depth = self.depth.get();
        let next = fronts[..own_index].iter().nth_back(depth)?;
        self.depth.set(depth + 1);
        let wishes = call(next, |next| next.frame(view, frame, inputs.into()));
        self.depth.set(depth);
        wishes
    }
}
