//! The binary contract between the Sortie host and its plugins: types and function tables.
//!
//! Plugin authors import `sortie-sdk`, which re-exports and wraps all of this.
//!
//! Invariants:
//! - A table only grows at its end. A struct never changes; one that may need more has `extras` or `reserved`.
//!   `docs/compatibility.md` says how to add to each.
//! - A set of codes that may grow is a number with named constants, and readers allow unknown ones.
//! - No table names another in a signature, so each is checked, and can grow, on its own.
//! - Every call is made on the thread that runs the mission, unless its entry says otherwise.
//! - Borrowed arguments last for the call. Returned values belong to the caller, and free themselves through
//!   the library that made them. A `&'static` lasts as long as the program. A link or a column means something for
//!   one mission. Kept for longer it is harmless: the link refuses each call, and the column's memory stays mapped.

#![warn(missing_docs)]

pub mod call;
pub mod data;
pub mod game;
pub mod host;
pub mod picture;
pub mod root;
pub mod space;

pub use {abi_stable, bytemuck};

use abi_stable::type_layout::TypeLayout;
use call::Interface;

/// The id and table layout of each interface that plugins may provide and this crate defines.
pub fn known_interfaces() -> Vec<(&'static str, &'static TypeLayout)> {
    macro_rules! layouts {
        ($($interface:ty),* $(,)?) => { vec![$((<$interface>::ID, <$interface>::LAYOUT)),*] };
    }
    layouts![
        host::systems::SystemRef,
        host::systems::ListenerRef,
        host::systems::HiddenStateRef,
        host::systems::ObserverRef,
        host::files::VolumeRef,
        host::readers::MissionReaderRef,
        host::readers::ModelReaderRef,
        host::tools::ScenarioRef,
        host::tools::CheckupRef,
        host::tools::CheckerRef,
        host::tools::InspectorRef,
        host::tools::NameCheckerRef,
        host::tools::SubcommandRef,
        host::tools::DescriberRef,
        host::tools::SeriesRef,
        picture::forecast::PredictorRef,
        picture::painter::PainterRef,
        picture::render_pass::RenderPassRef,
        game::shipyard::ShipyardRef,
        game::shipyard::FitterRef,
        game::command::CommandRef,
        game::order::OrderRef,
        game::order::OrdersRef,
        game::motion::MotionRef,
        game::launch::StyleRef,
        game::radio::RadioRef,
        game::camera::CameraViewRef,
        game::camera::CockpitRef,
        game::hud::HudElementRef,
        game::hud::SpectatingRef,
        game::collision::SpaceRef,
        game::hull::DamageRef,
        game::munition::MunitionsRef,
        game::munition::BeamsRef,
        game::munition::TriggerRef,
        game::munition::ActionRef,
        game::munition::HookRef,
        game::pilot::PilotRef,
        game::campaign::CampaignsRef,
        game::campaign::StoryRef,
        game::campaign::PartyRef,
        game::screen::ScreenRef,
        game::movie::MoviesRef,
        game::movie::SoundtrackRef,
        host::shell::FrontRef,
        host::playback::SurveyorRef,
        game::camera::FreeCameraRef,
        host::lobby::LobbyRef,
        host::lockstep::LockstepRef,
        game::objective::ObjectivesRef,
        game::console::ConsoleCommandRef,
        game::console::CrewRef,
        game::performance::PerformanceRef,
    ]
}

/// Declares a struct of plain data: copied freely, all zeros by default, and with no padding.
#[macro_export]
macro_rules! plain {
    ($($item:item)*) => {$(
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[derive($crate::bytemuck::Pod, $crate::bytemuck::Zeroable, $crate::abi_stable::StableAbi)]
        $item
    )*};
}

/// Declares a struct that owns its contents and may cross the boundary.
#[macro_export]
macro_rules! record {
    ($($item:item)*) => {$(
        #[repr(C)]
        #[derive(Clone, Debug, Default, PartialEq, $crate::abi_stable::StableAbi)]
        $item
    )*};
}

/// Declares an open set of codes: a number with named constants, to which later releases may add.
#[macro_export]
macro_rules! codes {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $code:ident = $value:expr,)* }) => {
        $crate::plain! {
            $(#[$meta])*
            #[derive(Eq, PartialOrd, Ord, Hash)]
            pub struct $name(pub u32);
        }
        impl $name {
            $($(#[$doc])* pub const $code: Self = Self($value);)*
        }
    };
}

/// Declares an open set of flags.
#[macro_export]
macro_rules! flags {
    ($(#[$meta:meta])* $name:ident { $($body:tt)* }) => {
        $crate::codes! { $(#[$meta])* $name { $($body)* } }
        impl $name {
            /// Whether `flag` is on.
            #[inline]
            pub fn has(self, flag: Self) -> bool {
                self.0 & flag.0 != 0
            }

            /// Turns `flag` on or off.
            pub fn set(&mut self, flag: Self, on: bool) {
                self.0 = if on { self.0 | flag.0 } else { self.0 & !flag.0 };
            }
        }
    };
}
