//! What a Sortie plugin imports. Start from [`plugin!`] and the [`prelude`].
//!
//! `sortie mod new` writes a whole working plugin of each common kind.
//!
//! | To add | See |
//! |---|---|
//! | Something that happens on each tick | [`plugin!`] |
//! | A setting, or a key of ship and mission files | [`settings!`], [`choice!`] |
//! | An event, or an answer to one | [`events!`], [`mod@events`] |
//! | A launch style | [`launch::LaunchStyle`] |
//! | An order | [`order::SimpleOrder`], [`helm::Helm`] |
//! | A script command | [`command::Command`] |
//! | A console command | [`console::Directive`] |
//! | A munition's trigger or action | [`munition::Instruction`] |
//! | An instrument | [`paint::HudElement`], [`paint::Pen`] |
//! | Text that players can translate | [`tr!`], [`tr_plural!`] |
//! | A render pass | [`render::Pass`] |
//! | A kind of file, or an archive | [`abi::host::readers`], [`abi::host::files::Volume`], [`bytes::Bytes`] |
//! | What `sortie check` looks for | [`check`] |
//! | State for each ship | [`host::Host::column`] |
//! | Other state, which the state hash must cover | [`state::StateWriter`] |
//! | Other rules for power, speed and fuel | [`performance`] |
//! | An editor, or another tool in the game | [`abi::host::workbench`], [`events::jobs`], [`rig`] |
//! | An interface for other plugins | [`interface!`] |
//!
//! Invariants:
//! - A plugin that uses only this crate needs no `unsafe`.
//! - Nothing here keeps state in a `static`: each mission starts its plugins afresh.
//! - Arithmetic gives the same bits on every machine.

#![warn(missing_docs)]

pub mod axes;
pub mod bytes;
pub mod chat;
pub mod check;
pub mod class;
pub mod column;
pub mod combat;
pub mod command;
pub mod console;
pub mod curve;
mod danger;
pub mod declared;
pub mod disk;
pub mod events;
pub mod export;
pub mod forecast;
pub mod front;
pub mod game;
pub mod helm;
pub mod host;
pub mod kills;
pub mod launch;
pub mod math;
pub mod munition;
pub mod options;
pub mod order;
pub mod paint;
pub mod parts;
pub mod performance;
pub mod portrait;
pub mod process;
pub mod radio;
pub mod random;
pub mod read;
pub mod render;
pub mod rig;
mod ruler;
pub mod settings;
mod sheet;
pub mod state;
pub mod units;
pub mod words;
pub mod world;

pub use sortie_abi::{self as abi, abi_stable, bytemuck, codes, flags, interface, plain, record};
pub use {libm, nalgebra, tracing};

/// What nearly every plugin uses.
pub mod prelude {
    pub use crate::{
        column::Column,
        combat::Combat,
        export::action,
        game::Game,
        host::{ActionId, Host, Lookup},
        math::{Place, Rotation, ToAbi, ToNalgebra, Vector, about_x, about_y, about_z, look_at, place},
        parts::{PartsExt, Play, When},
        random::Random,
        read::{Located, Read},
        tr, tr_plural,
        world::{Ticks, ViewExt, WorldExt},
    };
    pub use sortie_abi::{
        abi_stable::std_types::{RArc, RSlice, RStr, RString, RVec},
        call::{Error, Interface, Result},
        data::{Event, Fields, Name, Node, Object, Value},
        game::{
            arms::{Aim, Arms, Gunnery, Triggers},
            devices::Device,
            hull::{Blow, Cause, Hull},
            motion::{self, Burn, Controls},
            order::{Order, OrderProperties, OrderRef, Task, Traits},
            seat::{Seat, SeatFlags},
            ship::{Ship, ShipFlags, Side},
            shipyard::{Fitter, FitterRef, NewShip},
        },
        host::{
            model::{Model, Repeat},
            systems::{Listener, ListenerRef, Observer, ObserverRef, Phase, System, SystemRef},
            world::{Outcome, PartFlags, View, World},
        },
    };
}
