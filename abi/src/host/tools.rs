//! What plugins add to the command line's tools.

use super::world::{Outcome, View, World};
use crate::data::{Event, Fields, Value};
use abi_stable::std_types::{ROption, RSlice, RStr, RString, RVec};

crate::record! {
    /// What a benchmark runs.
    pub struct Plan {
        /// The name of a file in `missions/`.
        pub mission: RString,
        /// The text of each file that the scenario writes for itself, by its path in the file tree.
        pub files: Fields,
        /// The first tick that is timed.
        pub timed_from: u32,
        /// The last tick.
        pub ticks: u32,
        /// Whether frames are drawn and timed.
        pub drawn: bool,
        /// Options that the game is started with, such as `autopilot`.
        pub options: Fields,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// A scenario of `sortie bench`, provided under its name.
    Scenario, ScenarioRef, scenario_table = "scenario" {
        /// What to run. `scale` multiplies the size of the job, and is usually 1.
        fn plan(scale: f64) -> Plan;
        /// Called after each timed tick, with its events and the time that it took. It is not timed itself.
        fn watch(view: &View, events: RSlice<'_, Event>, seconds: f64) -> () = ();
        /// Its own figures, once the run is over.
        fn figures() -> Fields = Fields::default();
    }
}

crate::interface! {
    /// A line of `sortie doctor`, provided under its heading.
    Checkup, CheckupRef, checkup_table = "checkup" {
        /// What it finds, or what is wrong.
        fn examine() -> RString;
    }
}

crate::interface! {
    /// A subcommand of `sortie`, provided under the name that its plugin's manifest lists.
    Subcommand, SubcommandRef, subcommand_table = "subcommand" {
        /// Runs it on the words that follow its name, and returns what to print. An error exits with status 1.
        fn run(words: RSlice<'_, RString>) -> RString;
    }
}

crate::interface! {
    /// What `sortie check` does with one kind of file, provided under its ending, or for TOML the scope of its keys.
    Checker, CheckerRef, checker_table = "checker" {
        /// Reads the file as the game would, on an empty world. An error or a warning fails the check.
        /// The option `checking` is true meanwhile.
        fn check(world: &mut World, path: RStr<'_>) -> ();
    }
}

crate::interface! {
    /// Looks over the files of one folder of the tree for `sortie check`, and cannot change the world. It is provided
    /// under the folder's name, or as `FOLDER/WORD` where several look at one folder.
    Inspector, InspectorRef, inspector_table = "inspector" {
        /// Reads a file as the game would, after any [`Checker`] has. An error or a warning fails the check.
        /// Returns false if the game would never read such a file, as for one with another ending.
        fn inspect(view: &View, path: RStr<'_>) -> bool;
    }
}

crate::interface! {
    /// Knows the names of one kind of thing for `sortie check`, and is provided under that kind, such as `lines`.
    /// A kind that has none is a folder of the tree, and its names are those of the files there, less their endings.
    NameChecker, NameCheckerRef, name_checker_table = "name_checker" {
        /// Gives an error, with the nearest name as its help, if nothing has this name. The caller says where it is.
        fn check_name(view: &View, name: RStr<'_>) -> ();
        /// The names that there are, for an editor's lists. With none, they are those of the files in the kind's folder.
        fn names(view: &View) -> ROption<RVec<RString>> = ROption::RNone;
    }
}

crate::interface! {
    /// Says what a kind of binary file holds, for tools to print. It is provided under the file's ending.
    Describer, DescriberRef, describer_table = "describer" {
        /// The contents of a file, which errors call by `name`.
        fn describe(name: RStr<'_>, bytes: RSlice<'_, u8>) -> Fields;
    }
}

crate::record! {
    /// Where a [`Series`] has got to.
    pub struct Leg {
        /// What the series calls its next flight. It is empty once the series is over.
        pub id: RString,
        /// The name of that flight's file in `missions/`.
        pub mission: RString,
        /// What that flight carries in.
        pub carried: Fields,
        /// Whether the flight before has moved the series on. If not, this is that one again.
        pub has_moved_on: bool,
        /// What to print of the flight before.
        pub report: Fields,
        /// What to print if the series stops here.
        pub summary: Fields,
        /// What the provider needs back, as it is started afresh for each flight.
        pub state: Value,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// Missions that follow from one another, which `sortie campaign` flies. It is provided as `campaign`.
    Series, SeriesRef, series_table = "series" {
        /// Where it starts. `wishes` has its `name`, `facts` to set, any `pilot` to save for, and the `ids` of the
        /// flights that the command line names, each of which must exist.
        fn begin(wishes: &Fields) -> Leg;
        /// Where it goes after the flight of `leg`, which is taken to have ended with `outcome`.
        fn conclude(view: &View, leg: &Leg, outcome: Outcome) -> Leg;
    }
}
