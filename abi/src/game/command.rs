//! Mission commands: what scripts can ask for. Any plugin may add some.

use crate::{
    data::{Fields, Text, Value},
    host::world::{View, World},
};
use abi_stable::std_types::{ROption, RSlice, RVec};

crate::codes! {
    /// What sort of value a command takes or gives.
    Sort {
        /// No value.
        NOTHING = 0,
        /// `true` or `false`.
        BOOL = 1,
        /// A whole number that fits 32 bits with a sign.
        WHOLE = 2,
        /// A finite number.
        NUMBER = 3,
        /// Text, or one of the parameter's choices if it has some.
        TEXT = 4,
        /// The name of a ship, flight group or squad, or a list of such names.
        SHIPS = 5,
        /// A [`Value::Vector`] of finite numbers.
        VECTOR = 6,
        /// The name of a ship or point, or a vector.
        PLACE = 7,
        /// A list of values such as TOML has. A vector within it is a list of three numbers.
        LIST = 8,
        /// A table of such values.
        TABLE = 9,
        /// A value of any of these sorts.
        ANY = 10,
    }
}

crate::record! {
    /// One argument of a command.
    pub struct Parameter {
        /// Its name, for messages and the manual.
        pub name: Text,
        /// What it takes.
        pub sort: Sort,
        /// Whether it may be left out, and so be [`Value::None`].
        pub optional: bool,
        /// The words allowed. Empty allows any text.
        pub choices: RVec<Text>,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// How a command is called. Scripts' type definitions are made from this.
    pub struct Signature {
        /// What it does, in a sentence or two.
        pub help: Text,
        /// Its arguments, in order.
        pub parameters: RVec<Parameter>,
        /// What it gives back.
        pub gives: Sort,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// What came of running a command.
    pub struct Answer {
        /// What it gives back.
        pub value: Value,
        /// The script's thread must wait, and the command be run again on the next tick.
        pub waiting: bool,
    }
}

crate::interface! {
    /// A command, provided under its snake_case name. Script runners call it.
    Command, CommandRef, command_table = "command" {
        /// How it is called.
        fn signature() -> Signature;
        /// Runs it with arguments that fit its signature, `waited` ticks after it was first run.
        /// An error is the script's fault, and is told with the script's file and line.
        fn run(world: &mut World, arguments: RSlice<'_, Value>, waited: u32) -> Answer;
        /// Runs a command that only looks at the world, for presentation. Any other command gives none.
        fn read(view: &View, arguments: RSlice<'_, Value>) -> ROption<Value> = ROption::RNone;
    }
}
