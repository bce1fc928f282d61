//! What a commander can tell the crew, and who the crew are.

use super::hud::Theme;
use crate::{
    data::{Fields, Object, Text},
    host::world::{View, World},
};
use abi_stable::std_types::{RSlice, RString, RVec};

crate::record! {
    /// What a console command is for.
    pub struct About {
        /// What it does, in a sentence.
        pub help: Text,
        /// The post of whoever carries it out, such as `helm` or `computer`. With none, it needs nobody.
        pub post: Text,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// What came of a console command.
    pub struct Response {
        /// What the commander is told.
        pub text: RString,
        /// It was not carried out.
        pub is_refused: bool,
        /// Its page is opened.
        pub shows_page: bool,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// One of a ship's crew.
    pub struct Member {
        /// What they are called.
        pub name: RString,
        /// The post that they stand at. May be empty.
        pub post: Text,
        /// They cannot answer.
        pub is_down: bool,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// A command of the console, provided under its first word. `console` calls it.
    ConsoleCommand, ConsoleCommandRef, console_command_table = "console_command" {
        /// What it is for.
        fn about() -> About;
        /// Carries it out, with words that were each among its choices.
        fn run(world: &mut World, ship: Object, words: RSlice<'_, RString>) -> Response;
        /// Whether a ship can be given it at all.
        fn is_offered(view: &View, ship: Object) -> bool = true;
        /// The words that may follow these, in snake_case. With none, the command is whole.
        fn choices(view: &View, ship: Object, words: RSlice<'_, RString>) -> RVec<RString> = RVec::new();
        /// Draws its page on the canvas on each frame that it is open: 420 units by 270, from the theme's origin.
        fn draw(view: &View, ship: Object, words: RSlice<'_, RString>, theme: &Theme) -> () = ();
    }
}

crate::interface! {
    /// Ships' crews, provided as `crew`.
    Crew, CrewRef, crew_table = "crew" {
        /// Who is aboard. A ship's computer is listed too, at the post `computer`.
        fn members(view: &View, ship: Object) -> RVec<Member>;
    }
}
