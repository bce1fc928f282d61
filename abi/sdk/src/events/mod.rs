//! Events as types. Each is a struct over the [`Event`] that crosses between libraries, which is a name and loose
//! fields, so a typed event and one that is built by hand are the same thing to whoever hears them.
//!
//! ```
//! use sortie_sdk::{events::{Destroyed, Message}, prelude::*};
//!
//! fn hear(world: &mut World, events: &[Event]) {
//!     for destroyed in Destroyed::all(events) {
//!         let text = format!("{} is gone", world.name_of(destroyed.ship));
//!         world.emit(Message { text: text.into(), ticks: Some(300), seat: None });
//!     }
//! }
//! ```
//!
//! An event with a `seat` concerns that player alone. The simulation and the trace hear it, and so does presentation
//! where that seat is the local one.
//!
//! [`events!`](crate::events!) declares a plugin's own. `docs/events.md` lists those that ship.

mod declaration;
mod fight;
mod flight;
pub mod front;
pub mod jobs;
mod mission;
mod presentation;
pub mod requests;
mod ship;
mod value;

pub use declaration::{Declaration, FieldDeclaration, Scope};
pub use fight::*;
pub use flight::*;
pub use mission::*;
pub use presentation::*;
pub use ship::*;
pub use value::{FieldType, FieldValue};

use crate::{host::Host, options};
use sortie_abi::data::Event;

/// The declaration of each event that the SDK has a type for.
pub fn shipped() -> Vec<Declaration> {
    let lists = [
        mission::MISSION_EVENTS,
        flight::FLIGHT_EVENTS,
        fight::FIGHT_EVENTS,
        ship::SHIP_EVENTS,
        presentation::PRESENTATION_EVENTS,
        front::INPUTS,
        requests::REQUESTS,
        jobs::JOBS,
    ];
    lists.into_iter().flatten().map(|declare| declare()).collect()
}

/// Every event that is declared in this game: the SDK's, and those of each plugin.
pub fn declared(host: &Host) -> Vec<Declaration> {
    let mut all = shipped();
    all.extend(host.get(options::EVENTS).iter().map(Declaration::from_value));
    all
}

/// The one seat that an event concerns, if it names one.
pub fn seat_of(event: &Event) -> Option<usize> {
    FieldValue::from_value(event.get("seat"))
}

/// Declares events. Each becomes a struct with public fields, which `world.emit` takes, and which `from_event` and
/// `all` read back. Doc comments are the reference page's text.
///
/// A field may have any [`FieldValue`] type. One that is `None` is left out of the event, and one that an event lacks
/// reads as its type's default. List each in [`plugin!`](crate::plugin), as `events: [Refuelled::DECLARATION]`.
///
/// ```
/// use sortie_sdk::prelude::*;
///
/// sortie_sdk::events! {
///     /// A ship has taken on fuel.
///     pub struct Refuelled = "refuelled" in Simulation {
///         /// The ship.
///         ship: Object,
///         /// How much it took.
///         amount: u32,
///     }
/// }
///
/// let event = Event::from(Refuelled { ship: Object::NONE, amount: 7 });
/// assert_eq!(event.get("amount"), &Value::Int(7));
/// assert_eq!(Refuelled::from_event(&event).map(|refuelled| refuelled.amount), Some(7));
/// assert!(Refuelled::from_event(&Event::new("docked")).is_none());
/// ```
#[macro_export]
macro_rules! events {
    (
        $list_vis:vis const $list:ident;
        $($(#[doc = $doc:literal])+ $vis:vis struct $name:ident = $text:literal in $scope:ident $fields:tt)*
    ) => {
        $list_vis const $list: &[fn() -> $crate::events::Declaration] = &[$($name::DECLARATION),*];
        $crate::events! { $($(#[doc = $doc])+ $vis struct $name = $text in $scope $fields)* }
    };
    ($(
        $(#[doc = $doc:literal])+
        $vis:vis struct $name:ident = $text:literal in $scope:ident {
            $($(#[doc = $field_doc:literal])+ $field:ident: $type:ty),* $(,)?
        }
    )*) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Debug, Default, PartialEq)]
        $vis struct $name { $($(#[doc = $field_doc])+ pub $field: $type,)* }

        #[allow(dead_code)]
        impl $name {
            /// The event's name.
            pub const NAME: &'static str = $text;

            /// Its declaration, for a plugin's manifest.
            pub const DECLARATION: fn() -> $crate::events::Declaration = || $crate::events::Declaration {
                name: $text.into(),
                help: concat!($($doc),+).trim().into(),
                scope: $crate::events::Scope::$scope,
                fields: vec![$(
                    $crate::events::FieldDeclaration::of::<$type>(stringify!($field), concat!($($field_doc),+))
                ),*],
            };

            /// The event's fields, if it is one of these.
            #[inline]
            pub fn from_event(event: &$crate::abi::data::Event) -> Option<Self> {
                if !event.is($text) {
                    return None;
                }
                Some(Self { $($field: $crate::events::FieldValue::from_value(event.get(stringify!($field))),)* })
            }

            /// Each of these among some events, in order.
            pub fn all(events: &[$crate::abi::data::Event]) -> impl Iterator<Item = Self> + '_ {
                events.iter().filter_map(Self::from_event)
            }
        }

        impl From<$name> for $crate::abi::data::Event {
            #[allow(unused_mut, unused_variables)]
            fn from(typed: $name) -> Self {
                const FIELDS: usize = <[&str]>::len(&[$(stringify!($field)),*]);
                let mut fields = $crate::abi::data::Fields($crate::abi_stable::std_types::RVec::with_capacity(FIELDS));
                $($crate::events::FieldValue::add_to(typed.$field, &mut fields, stringify!($field));)*
                Self { name: $text.into(), fields }
            }
        }
    )*};
}

#[cfg(test)]
mod tests {
    use super::*;
    use sortie_abi::data::{Object, Value};

    #[test]
    fn an_event_built_by_hand_reads_as_its_type() {
        let ship = Object { slot: 3, generation: 1 };
        let by_hand = Event::new("targeted").with("ship", ship).with("part", 2.0);
        let targeted = Targeted::from_event(&by_hand).unwrap();
        assert_eq!(targeted, Targeted { ship, target: Object::NONE, part: 2, seat: None });
    }

    #[test]
    fn a_field_that_is_none_is_left_out() {
        let event = Event::from(Sound { name: "thud".into(), seat: Some(5), ..Sound::default() });
        assert_eq!(event, Event::new("sound").with("name", "thud").with("seat", 5));
        assert_eq!(seat_of(&event), Some(5));
        assert_eq!(event.get("on"), &Value::None);
    }

    #[test]
    fn each_declaration_survives_a_manifest_and_has_a_name_of_its_own() {
        let mut seen = std::collections::BTreeSet::new();
        for declaration in shipped() {
            assert_eq!(Declaration::from_value(&declaration.to_value()), declaration);
            assert!(seen.insert((declaration.scope.is_traced(), declaration.name.to_string())), "{declaration:?}");
        }
    }
}
