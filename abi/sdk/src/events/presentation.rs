//! Events that ask for something to be shown or heard, and those that only the trace is meant for.

use sortie_abi::{
    data::{Object, Text, Value},
    space::Vec3,
};

crate::events! {
    pub(super) const PRESENTATION_EVENTS;

    /// A line of text is to be shown.
    pub struct Message = "message" in Presentation {
        /// The text.
        text: Text,
        /// How long it stays. Without it, three seconds.
        ticks: Option<u32>,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// A sound is to be played. With neither `on` nor `at`, it plays in the cockpit.
    pub struct Sound = "sound" in Presentation {
        /// Its name in `sounds/`.
        name: Text,
        /// The object that it follows.
        on: Option<Object>,
        /// Where it is, in the world.
        at: Option<Vec3>,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// A voice is to speak, in place of any that is speaking.
    pub struct Speech = "speech" in Presentation {
        /// The name of its recording. Without one, the voice stops.
        name: Option<Text>,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// The music is to change.
    pub struct Music = "music" in Presentation {
        /// The piece.
        name: Text,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// The sky is to change.
    pub struct Sky = "sky" in Presentation {
        /// Its name in `skies/`.
        name: Text,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// The sun or the nebula is to move, in this sky and in any that follows. What it leaves out stays as it is.
    pub struct SkyAimed = "sky_aimed" in Presentation {
        /// The direction of the sun.
        sun: Option<Vec3>,
        /// The direction of the nebula, which the fill light comes from.
        nebula: Option<Vec3>,
        /// The way that the nebula's own +Y points.
        nebula_down: Option<Vec3>,
    }

    /// A movie is to be shown.
    pub struct Movie = "movie" in Presentation {
        /// Its name in `movies/`.
        name: Text,
        /// The name in `sounds/` of what is heard in place of its own sound.
        sound: Option<Text>,
    }

    /// A jet of particles is to blow from a part of an object.
    pub struct Particles = "particles" in Presentation {
        /// The effect.
        name: Text,
        /// The object.
        on: Object,
        /// The index of the part, from 0. Without it, the jet is in the object's own frame.
        part: Option<u32>,
        /// Where it starts, in the part's frame.
        at: Vec3,
        /// Which way it blows, in the part's frame.
        direction: Vec3,
        /// How far that direction may stray along each axis.
        spread: Vec3,
        /// How long it blows. Without it, one tick.
        ticks: Option<u32>,
        /// How brightly it glows, where 1 is full. Without it, 1.
        brightness: Option<f64>,
        /// The one seat that it is for. Without it, it is for all.
        seat: Option<usize>,
    }

    /// The camera has cut to another view.
    pub struct ViewChanged = "view" in Presentation {
        /// The view.
        name: Text,
        /// The one seat that it is for.
        seat: Option<usize>,
    }

    /// A launch has chosen a point for its cutaway to watch from.
    pub struct CameraMarker = "camera_marker" in Presentation {
        /// The point, in the world.
        at: Vec3,
        /// The one seat that it is for.
        seat: Option<usize>,
    }

    /// A player has asked for something that cannot be done.
    pub struct Refused = "refused" in Presentation {
        /// The player's ship.
        ship: Object,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// A player has shared out the ship's power afresh.
    pub struct PowerShifted = "power" in Presentation {
        /// The player's ship.
        ship: Object,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// A player has chosen another gun or missile.
    pub struct WeaponChosen = "weapon_chosen" in Presentation {
        /// The player's ship.
        ship: Object,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// The mouse's steering is to go back to the middle.
    pub struct CentreMouse = "centre_mouse" in Presentation {
        /// The one seat that it is for.
        seat: Option<usize>,
    }

    /// The gamepad is to shake.
    pub struct Rumble = "rumble" in Presentation {
        /// How hard, from 0 to 1.
        strength: f64,
        /// For how long.
        ticks: u32,
        /// The one seat that it is for.
        seat: Option<usize>,
    }

    /// A layer of input has opened, and takes its keys from the layers below, or has closed.
    pub struct InputLayer = "input_layer" in Presentation {
        /// The layer: 1 for a menu, and 2 for a console.
        layer: u32,
        /// Whether it is open now.
        open: bool,
        /// The action under which typing arrives, as the event `typed`, while it is open.
        text: Option<Text>,
        /// The one seat that it is for.
        seat: Option<usize>,
    }

    /// What has come of a line that was typed at the Luau prompt.
    pub struct PromptAnswer = "prompt_answer" in Presentation {
        /// The line's values, or its error.
        text: Text,
        /// Whether it is an error.
        failed: bool,
        /// The seat that typed it.
        seat: Option<usize>,
    }

    /// With `--watch @camera`, where the camera is on this tick.
    pub struct CameraState = "camera" in Presentation {
        /// Its position.
        position: Vec3,
        /// Which way it looks.
        forward: Vec3,
    }

    /// With `--watch @rounds`, where a round is on this tick.
    pub struct RoundState = "round" in Presentation {
        /// A number that is this round's alone.
        id: i64,
        /// The name of the munition.
        munition: Text,
        /// The ship that fired it.
        by: Object,
        /// Its position.
        position: Vec3,
        /// Its velocity, in units a step.
        velocity: Vec3,
        /// Which way it points.
        forward: Vec3,
        /// What it is aimed at, or none.
        tracer: Object,
    }

    /// With `--watch`, how a ship stands on this tick.
    pub struct ShipState = "state" in Presentation {
        /// The ship.
        ship: Object,
        /// Its position.
        position: Vec3,
        /// Its velocity, in units a step.
        velocity: Vec3,
        /// Which way its nose points.
        forward: Vec3,
        /// Which way its belly faces.
        down: Vec3,
        /// The share of full thrust that its pilot asks for.
        throttle: f64,
        /// Its pilot's pitch, yaw and roll, from -1 to 1.
        steering: Vec3,
        /// The name of the way in which it moves.
        motion: Value,
        /// The name of its top order.
        order: Value,
        /// Whether it can be targeted.
        targetable: bool,
        /// Whether it is solid.
        collides: bool,
        /// The objects that it does not collide with.
        passes_through: Vec<Object>,
        /// What each quadrant's shield has left.
        shields: Vec<f32>,
        /// What has been shifted to its shields beyond that.
        reserves: Vec<f32>,
        /// What each quadrant's armour has left.
        armour: Vec<f32>,
        /// The guns' energy.
        charge: f32,
        /// The afterburner's fuel.
        fuel: u32,
        /// How many missiles each rack has left.
        racks: Vec<u32>,
        /// How far its missile has locked on, from 0 to 1.
        lock: f32,
        /// How far its cloak has closed, from 0 to 1.
        cloak: f32,
        /// What it is aiming at, or none.
        target: Object,
    }
}
