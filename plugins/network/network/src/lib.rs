//! Games of several players, in lockstep over iroh.

sortie_sdk::plugin! {
    id: "network",
    description: "Carries the players' actions between machines.",
}
