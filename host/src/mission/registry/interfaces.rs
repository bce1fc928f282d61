//! Which interfaces belong to the simulation, and which only show it.

use sortie_sdk::{
    abi::{
        game::{collision::SpaceRef, console::CrewRef, munition::TriggerRef, screen::ScreenRef},
        host::{shell::FrontRef, systems::HiddenStateRef},
    },
    abi_stable::{StableAbi, type_layout::TypeLayout},
    forecast::PredictorRef,
    paint::{CameraViewRef, HudElementRef, PainterRef},
    performance::PerformanceRef,
    prelude::*,
    render::RenderPassRef,
};

/// These stop when a plugin fails while it is showing the game, and all else that it provides goes on.
const PRESENTATION: [&str; 8] = [
    PredictorRef::ID,
    PainterRef::ID,
    RenderPassRef::ID,
    HudElementRef::ID,
    CameraViewRef::ID,
    ObserverRef::ID,
    ScreenRef::ID,
    FrontRef::ID,
];

/// These cannot write the world, but the simulation goes by their answers.
const DECIDING: [&str; 5] = [HiddenStateRef::ID, SpaceRef::ID, TriggerRef::ID, CrewRef::ID, PerformanceRef::ID];

pub fn is_presentation(interface: &str) -> bool {
    PRESENTATION.contains(&interface)
}

/// Whether a provider of this interface could change what happens.
pub fn is_simulation(interface: &str, layout: &'static TypeLayout) -> bool {
    DECIDING.contains(&interface) || mentions_world(layout, &mut Vec::new())
}

/// Whether any function of a table takes the [`World`]. Going by the layout covers the interfaces that mods declare.
fn mentions_world(layout: &'static TypeLayout, seen: &mut Vec<*const TypeLayout>) -> bool {
    if layout.name() == World::LAYOUT.name() && layout.package() == World::LAYOUT.package() {
        return true;
    }
    if seen.contains(&std::ptr::from_ref(layout)) {
        return false;
    }
    seen.push(layout);
    // What a reference or a pointer leads to is one of these fields.
    let mut mentioned = Vec::new();
    for field in layout.get_fields().into_iter().flatten().chain(layout.phantom_fields()) {
        mentioned.push(field.layout());
        for function in field.function_range() {
            mentioned.extend(function.param_type_layouts.iter().map(|get_layout| get_layout()));
        }
    }
    mentioned.into_iter().any(|inner| mentions_world(inner, seen))
}

#[cfg(test)]
mod tests {
    use super::*;
    use sortie_sdk::abi::{game, host};

    #[test]
    fn the_interfaces_that_take_the_world_are_found_by_their_layouts() {
        let known = sortie_sdk::abi::known_interfaces();
        let writers = known.iter().filter(|(_, layout)| mentions_world(layout, &mut Vec::new()));
        let writers: Vec<&str> = writers.map(|(id, _)| *id).collect();
        let expected = [
            SystemRef::ID,
            ListenerRef::ID,
            host::readers::MissionReaderRef::ID,
            host::tools::CheckerRef::ID,
            game::shipyard::ShipyardRef::ID,
            FitterRef::ID,
            game::command::CommandRef::ID,
            OrderRef::ID,
            game::order::OrdersRef::ID,
            game::motion::MotionRef::ID,
            game::launch::StyleRef::ID,
            game::radio::RadioRef::ID,
            game::hull::DamageRef::ID,
            game::munition::MunitionsRef::ID,
            game::munition::BeamsRef::ID,
            game::munition::ActionRef::ID,
            game::munition::HookRef::ID,
            game::pilot::PilotRef::ID,
            game::console::ConsoleCommandRef::ID,
        ];
        assert_eq!(writers, expected);
        assert!(!writers.iter().any(|id| is_presentation(id) || DECIDING.contains(id)), "{writers:?}");
    }
}
