//! What becomes of pods.

use sortie_sdk::{abi::data::Text, prelude::*};

sortie_sdk::events! {
    /// A lifter's beams have taken hold of a pod.
    pub struct PodGrabbed = "pod_grabbed" in Simulation {
        /// The lifter.
        ship: Object,
        /// The pod.
        pod: Object,
        /// The ship that it is taken from, or none.
        from: Object,
    }

    /// A lifter has a pod in its claws, and is free to fly off.
    pub struct PodLifted = "pod_lifted" in Simulation {
        /// The lifter.
        ship: Object,
        /// The pod.
        pod: Object,
    }

    /// A pod has been let go, and floats free.
    pub struct PodDropped = "pod_dropped" in Simulation {
        /// The lifter or the ship that had it.
        ship: Object,
        /// The pod.
        pod: Object,
        /// `ordered`, `destroyed` if that ship was, or `interrupted` if its order ended with the pod in its beams.
        cause: Text,
    }

    /// A lifter has fitted its pod to a place on another ship.
    pub struct PodFitted = "pod_fitted" in Simulation {
        /// The lifter.
        ship: Object,
        /// The pod.
        pod: Object,
        /// The ship that now has it.
        on: Object,
        /// The place's number, from 0.
        place: u32,
    }

    /// The pod that a lifter had, or was on its way to, has been destroyed.
    pub struct PodLost = "pod_lost" in Simulation {
        /// The lifter.
        ship: Object,
        /// The pod.
        pod: Object,
    }

    /// A ship has left the mission, and has taken a pod with it.
    pub struct PodTaken = "pod_taken" in Simulation {
        /// The ship.
        ship: Object,
        /// The pod.
        pod: Object,
    }
}
