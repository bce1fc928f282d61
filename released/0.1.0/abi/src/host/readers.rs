//! Readers of file types. Each is provided under the file ending that it reads, without the dot.

use super::{
    model::Model,
    world::{View, World},
};
use crate::data::{Fields, Node};
use abi_stable::std_types::RStr;

crate::interface! {
    /// Turns a mission file into a world.
    MissionReader, MissionReaderRef, mission_reader_table = "mission_reader" {
        /// The host calls it once, on an empty world, before tick 0. An error stops the game.
        fn load(world: &mut World, path: RStr<'_>) -> ();
        /// Figures for the last line of `sortie sim`, such as `ships`.
        fn summary(view: &View) -> Fields = Fields::default();
        /// Stands for what the player's actions depend on. Hot reload stops on the tick where it differs from before.
        fn bearing(view: &View) -> u64 = 0;
        /// As `load`, from a table that another reader has made of its own file. False if it takes no tables.
        fn load_table(world: &mut World, path: RStr<'_>, mission: Node) -> bool = false;
    }
}

crate::interface! {
    /// Turns a model file into a model.
    ModelReader, ModelReaderRef, model_reader_table = "model_reader" {
        /// The host calls it the first time that the file is asked for, and checks the result.
        fn read(path: RStr<'_>) -> Model;
    }
}
