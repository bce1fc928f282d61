//! The pilot's head: free look, and padlock, which keeps the target in sight.

use sortie_sdk::{
    abi::root::Action,
    events::{CentreMouse, InputLayer},
    math::{bearing, seen_from},
    prelude::*,
};
use std::cell::Cell;

const FREE_LOOK: &str = "free_look";
/// It is open while `free_look` is held, and then takes the mouse and the right stick from the steering.
const INPUT_LAYER: u32 = 3;

/// How far the head turns to each side, up and down, in radians.
const MOST_YAW: f64 = 150.0_f64.to_radians();
const MOST_PITCH_UP: f64 = 80.0_f64.to_radians();
const MOST_PITCH_DOWN: f64 = 30.0_f64.to_radians();
/// Radians that a key or a hat turns it on each tick.
const KEY_SPEED: f64 = 0.025;
/// The share of the way to its goal that it closes on each tick.
const EASE: f64 = 0.14;
/// Within this many radians of straight ahead, it has come to rest.
const AT_REST: f64 = 0.002;
/// Padlock leaves the head still while the target is within this many radians of the nose, so that one can aim.
const AIMING_CONE: f64 = 0.25;

pub fn actions() -> [Action; 9] {
    let while_looking = |name, help, keys: &[&'static str]| Action { layer: INPUT_LAYER, ..action(name, help, keys) };
    [
        action(FREE_LOOK, "Look round (hold)", &["Left Alt", "mouse_back", "pad/back"]),
        action("padlock", "Keep the target in sight", &["CapsLock", "Keypad 5", "mouse_forward"]),
        action("look_left", "Turn your head left", &["Keypad 4", "joy/hat0left"]),
        action("look_right", "Turn your head right", &["Keypad 6", "joy/hat0right"]),
        action("look_up", "Turn your head up", &["Keypad 8", "joy/hat0up"]),
        action("look_down", "Turn your head down", &["Keypad 2", "joy/hat0down"]),
        while_looking("look_across", "While looking round: to the side", &["mouse_x", "pad/rightx"]),
        while_looking("look_along", "While looking round: up and down", &["mouse_y", "-pad/righty"]),
        while_looking("look_padlock", "While looking round: keep the target in sight", &["pad/a"]),
    ]
}

/// Which way the head faces, in radians up from the nose and to the right of it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gaze {
    pitch: f64,
    yaw: f64,
}

impl Gaze {
    fn limited(self) -> Self {
        Self { pitch: self.pitch.clamp(-MOST_PITCH_DOWN, MOST_PITCH_UP), yaw: self.yaw.clamp(-MOST_YAW, MOST_YAW) }
    }

    fn toward(self, other: Self, share: f64) -> Self {
        Self { pitch: self.pitch + (other.pitch - self.pitch) * share, yaw: self.yaw + (other.yaw - self.yaw) * share }
    }

    fn angle(self) -> f64 {
        sortie_sdk::libm::hypot(self.pitch, self.yaw)
    }
}

struct Keys {
    free_look: ActionId,
    padlock: [ActionId; 2],
    left_and_right: [ActionId; 2],
    down_and_up: [ActionId; 2],
    across: ActionId,
    along: ActionId,
}

pub struct Head {
    game: Combat,
    keys: Keys,
    is_free: Cell<bool>,
    is_padlocked: Cell<bool>,
    /// How far the keys have turned it since they were last all let go.
    keyed: Cell<Gaze>,
    on_last_tick: Cell<Gaze>,
    on_this_tick: Cell<Gaze>,
}

impl Head {
    pub fn new(host: &Host) -> Result<Self> {
        let keys = Keys {
            free_look: host.action(FREE_LOOK)?,
            padlock: host.actions(["padlock", "look_padlock"])?,
            left_and_right: host.actions(["look_left", "look_right"])?,
            down_and_up: host.actions(["look_down", "look_up"])?,
            across: host.action("look_across")?,
            along: host.action("look_along")?,
        };
        Ok(Self {
            game: Combat::new(host)?,
            keys,
            is_free: Cell::default(),
            is_padlocked: Cell::default(),
            keyed: Cell::default(),
            on_last_tick: Cell::default(),
            on_this_tick: Cell::default(),
        })
    }

    /// Whether the key for looking round is held.
    pub fn is_free(&self) -> bool {
        self.is_free.get()
    }

    /// Runs a tick. While the view is not from the player's seat or from behind their ship, the head faces ahead.
    pub fn update(&self, view: &View, ship: Object, can_turn: bool) {
        let seat = view.local_seat();
        self.set_free(view, view.is_held(seat, self.keys.free_look));
        if self.keys.padlock.iter().any(|&key| view.is_pressed(seat, key)) {
            self.is_padlocked.set(!self.is_padlocked.get());
        }

        let before = self.on_this_tick.get();
        let goal = if can_turn { self.goal(view, ship).limited() } else { Gaze::default() };
        let eased = before.toward(goal, EASE);
        let has_come_to_rest = goal == Gaze::default() && eased.angle() < AT_REST;
        self.on_last_tick.set(before);
        self.on_this_tick.set(if has_come_to_rest { goal } else { eased });
    }

    /// Hands the mouse and the right stick to the head, or back to the steering. Either way the mouse starts centred.
    fn set_free(&self, view: &View, is_free: bool) {
        if self.is_free.replace(is_free) != is_free {
            let seat = Some(view.local_seat());
            view.announce(InputLayer { layer: INPUT_LAYER, open: is_free, text: None, seat });
            view.announce(CentreMouse { seat });
        }
    }

    /// The keys come first, then the mouse or stick, and then padlock.
    fn goal(&self, view: &View, ship: Object) -> Gaze {
        let value = |action: ActionId| f64::from(view.action(view.local_seat(), action).value);
        let push = |[less, more]: [ActionId; 2]| value(more) - value(less);
        let [pitch_push, yaw_push] = [self.keys.down_and_up, self.keys.left_and_right].map(push);
        if pitch_push != 0.0 || yaw_push != 0.0 {
            let Gaze { pitch, yaw } = self.keyed.get();
            self.keyed.set(Gaze { pitch: pitch + KEY_SPEED * pitch_push, yaw: yaw + KEY_SPEED * yaw_push }.limited());
            return self.keyed.get();
        }
        self.keyed.set(Gaze::default());
        if self.is_free.get() {
            return Gaze { pitch: MOST_PITCH_UP * value(self.keys.along), yaw: MOST_YAW * value(self.keys.across) };
        }
        if self.is_padlocked.get() { self.toward_target(view, ship) } else { Gaze::default() }
    }

    /// It turns only so far as brings the target within the aiming cone of the middle of the picture.
    fn toward_target(&self, view: &View, ship: Object) -> Gaze {
        let aim = self.game.aims.read(view, ship);
        if !self.game.is_intact(view, aim.target) {
            return Gaze::default();
        }
        let target = self.game.mark(view, aim.target, aim.part, When::Now).position;
        let [pitch, yaw] = bearing(&seen_from(&view.place(ship), target));
        let straight_at_it = Gaze { pitch, yaw };
        Gaze::default().toward(straight_at_it, (1.0 - AIMING_CONE / straight_at_it.angle()).max(0.0))
    }

    /// How it is turned from the ship's nose, a share of the way from the last tick to this one, if it is at all.
    pub fn turn(&self, blend: f64) -> Option<Rotation> {
        let gaze = self.on_last_tick.get().toward(self.on_this_tick.get(), blend);
        (gaze != Gaze::default()).then(|| about_y(gaze.yaw) * about_x(gaze.pitch))
    }
}
