//! What the watcher can ask for, and the keys and buttons that ask.

use sortie_sdk::{events::front::Press, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Play,
    Back,
    Forward,
    StepBack,
    StepForward,
    PreviousMark,
    NextMark,
    Start,
    End,
    Slower,
    Faster,
    Seat,
    NextShip,
    PreviousShip,
    Inside,
    Free,
    Paths,
    Photo,
    Picture,
    FilmFrom,
    FilmTo,
    Film,
    TakeControls,
    Leave,
}

sortie_sdk::settings! {
    pub struct Keys {
        /// The key that plays and pauses.
        #[setting(default = "Space".into(), hidden)]
        play_key: String,
        /// The key that goes back ten seconds.
        #[setting(default = "J".into(), hidden)]
        back_key: String,
        /// The key that goes on ten seconds.
        #[setting(default = "L".into(), hidden)]
        forward_key: String,
        /// The key that goes back one step.
        #[setting(default = ",".into(), hidden)]
        step_back_key: String,
        /// The key that goes on one step.
        #[setting(default = ".".into(), hidden)]
        step_forward_key: String,
        /// The key that goes to the kill or objective before.
        #[setting(default = "PageUp".into(), hidden)]
        previous_mark_key: String,
        /// The key that goes to the next kill or objective.
        #[setting(default = "PageDown".into(), hidden)]
        next_mark_key: String,
        /// The key that goes to the start.
        #[setting(default = "Home".into(), hidden)]
        start_key: String,
        /// The key that goes to the end.
        #[setting(default = "End".into(), hidden)]
        end_key: String,
        /// The key that plays more slowly.
        #[setting(default = "[".into(), hidden)]
        slower_key: String,
        /// The key that plays faster.
        #[setting(default = "]".into(), hidden)]
        faster_key: String,
        /// The key that shows the player's own view, and then the next player's.
        #[setting(default = "Tab".into(), hidden)]
        seat_key: String,
        /// The key that follows the next ship.
        #[setting(default = "N".into(), hidden)]
        next_ship_key: String,
        /// The key that follows the ship before.
        #[setting(default = "B".into(), hidden)]
        previous_ship_key: String,
        /// The key that looks out from the ship that is followed, or at it again.
        #[setting(default = "H".into(), hidden)]
        inside_key: String,
        /// The key that frees the camera.
        #[setting(default = "G".into(), hidden)]
        free_key: String,
        /// The key that shows and hides the ships' paths.
        #[setting(default = "U".into(), hidden)]
        paths_key: String,
        /// The key that begins and ends the photo mode.
        #[setting(default = "P".into(), hidden)]
        photo_key: String,
        /// The key that takes a picture.
        #[setting(default = "Return".into(), hidden)]
        picture_key: String,
        /// The key that marks where a video starts.
        #[setting(default = "I".into(), hidden)]
        film_from_key: String,
        /// The key that marks where a video ends.
        #[setting(default = "O".into(), hidden)]
        film_to_key: String,
        /// The key that makes the video.
        #[setting(default = "M".into(), hidden)]
        film_key: String,
        /// The key that takes the controls.
        #[setting(default = "T".into(), hidden)]
        take_controls_key: String,
        /// The key that leaves the theatre.
        #[setting(default = "Backspace".into(), hidden)]
        leave_key: String,
    }
}

/// A gamepad reaches the other commands through the buttons on the screen.
const PAD_BUTTONS: [(Command, &str); 5] = [
    (Command::Play, "pad/x"),
    (Command::Back, "pad/leftshoulder"),
    (Command::Forward, "pad/rightshoulder"),
    (Command::NextShip, "pad/y"),
    (Command::Photo, "pad/b"),
];

impl Command {
    /// Whether holding its key does it again and again.
    fn repeats(self) -> bool {
        matches!(self, Self::Back | Self::Forward | Self::StepForward)
    }

    pub fn pad_button(self) -> Option<&'static str> {
        PAD_BUTTONS.into_iter().find(|(command, _)| *command == self).map(|(_, button)| button)
    }
}

impl Keys {
    fn all(&self) -> [(Command, &str); 24] {
        [
            (Command::Play, &self.play_key),
            (Command::Back, &self.back_key),
            (Command::Forward, &self.forward_key),
            (Command::StepBack, &self.step_back_key),
            (Command::StepForward, &self.step_forward_key),
            (Command::PreviousMark, &self.previous_mark_key),
            (Command::NextMark, &self.next_mark_key),
            (Command::Start, &self.start_key),
            (Command::End, &self.end_key),
            (Command::Slower, &self.slower_key),
            (Command::Faster, &self.faster_key),
            (Command::Seat, &self.seat_key),
            (Command::NextShip, &self.next_ship_key),
            (Command::PreviousShip, &self.previous_ship_key),
            (Command::Inside, &self.inside_key),
            (Command::Free, &self.free_key),
            (Command::Paths, &self.paths_key),
            (Command::Photo, &self.photo_key),
            (Command::Picture, &self.picture_key),
            (Command::FilmFrom, &self.film_from_key),
            (Command::FilmTo, &self.film_to_key),
            (Command::Film, &self.film_key),
            (Command::TakeControls, &self.take_controls_key),
            (Command::Leave, &self.leave_key),
        ]
    }

    pub fn key_of(&self, wanted: Command) -> &str {
        self.all().into_iter().find(|(command, _)| *command == wanted).map_or("", |(_, key)| key)
    }

    /// What a press asks for. The arrows seek too, unless the free camera has them.
    pub fn command_of(&self, press: &Press, has_arrows: bool) -> Option<Command> {
        let pressed = Name::new(&format!("{}{}", press.modifier.as_deref().unwrap_or_default(), press.control));
        let mut controls = self.all().to_vec();
        controls.extend(PAD_BUTTONS);
        if has_arrows {
            controls.extend([(Command::Back, "Left"), (Command::Forward, "Right")]);
        }
        let (command, _) = controls.into_iter().find(|(_, control)| Name::new(control) == pressed)?;
        if press.repeat == Some(true) && !command.repeats() { None } else { Some(command) }
    }
}
