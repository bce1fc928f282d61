//! The virtual file tree: `data/`, then each volume, then each mod. Paths ignore letter case and take either slash.

use super::model::Model;
use crate::{
    call::Error,
    data::{Fields, Node},
};
use abi_stable::std_types::{RStr, RString, RVec};

crate::record! {
    /// A text file, decoded from whatever encoding it was saved in.
    pub struct Source {
        /// Its number, for a [`Span`](crate::data::Span).
        pub id: u32,
        /// Its text, with `\n` line ends.
        pub text: RString,
    }

    /// What a volume finds when it reads all that it holds.
    pub struct Survey {
        /// A report for the player. Empty if nothing is mounted.
        pub text: RString,
        /// What could not be read.
        pub problems: RVec<Error>,
        /// The paths of files that the host is to check as well, each as `sortie check` would.
        pub files: RVec<RString>,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// Reads content. A replay lists each file that the simulation read.
    Files, FilesRef, files_table = "files" {
        /// Whether there is such a file.
        fn exists(path: RStr<'_>) -> bool;
        /// The paths of the files in a folder, sorted and in lower case.
        fn list(folder: RStr<'_>) -> RVec<RString>;
        /// A file's bytes.
        fn bytes(path: RStr<'_>) -> RVec<u8>;
        /// A file's text.
        fn text(path: RStr<'_>) -> Source;
        /// A TOML file. It warns of each key that no plugin declares under `scope`.
        fn document(path: RStr<'_>, scope: RStr<'_>) -> Node;
        /// The model `models/NAME.*`, read once by the reader of its file type and then kept.
        fn model(name: RStr<'_>) -> &'static Model;
        /// A warning for each key that no plugin declares under `scope`, in a table that comes from no file.
        fn unknown_keys(table: &Node, scope: RStr<'_>) -> RVec<Error> = RVec::new();
        /// Whether two files of one folder both exist, and are both the game's or both one mod's. It is for presentation.
        fn have_one_source(one: RStr<'_>, other: RStr<'_>) -> bool = false;
    }
}

crate::interface! {
    /// Files that a plugin lays over `data/`, such as an archive's. Its paths are in lower case, with `/` between names.
    /// It may not read the file tree itself.
    Volume, VolumeRef, volume_table = "volume" {
        /// Called once, when every plugin has started. An error stops the game.
        fn mount() -> ();
        /// Whether it has such a file.
        fn exists(path: RStr<'_>) -> bool;
        /// The names of the files in a folder.
        fn list(folder: RStr<'_>) -> RVec<RString>;
        /// The bytes of a file that exists.
        fn read(path: RStr<'_>) -> RVec<u8>;
        /// Reads all of it, for `sortie check` with no path.
        fn survey() -> Survey = Survey::default();
    }
}
