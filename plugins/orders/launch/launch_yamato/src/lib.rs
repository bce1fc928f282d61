//! The Yamato launch: the ship is shot sideways out of a bay in its carrier's flank. A player sees
//! it from a steaming hangar of their own, and then in one of three cutaways. Timings: `docs/launches.md`.

mod bay;
mod steam;
mod views;

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "launch_yamato",
    description: "Shoots fighters out of bays in a carrier's flanks.",
    needs: ["order_launch"],
    seats: true,
    settings: [Settings::KEYS, HangarKeys::KEYS],
    provides: [LaunchStyle::new("yamato", bay::place_ship, STEPS).each_update(attend_to_player)],
    start: views::provide,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// How brightly steam glows in the hangar before a launch.
        #[setting(flag = "launch-steam", presentation)]
        #[switch(improvement, original = steam::Steam::Original, improved = steam::Steam::Soft)]
        steam: steam::Steam,
        /// Whether a ship whose bay is missing leaves from where it is, and a missing door is skipped.
        #[switch(fix, original = false, improved = true)]
        tolerate_missing_yamato_parts: bool,
    }
}

type Yamato<'a> = Launch<'a, Settings>;

/// The index in a launch's memory of 1, if the view from beside is still to come. The steam has the next two.
const BESIDE_IS_DUE: usize = 0;
/// The step in which the hangar goes, and a cutaway is picked.
const LEAVE_HANGAR_STEP: u32 = 5;
/// The wait after that step.
const LEAVING_TIME: Ticks = Ticks(150);
/// The view from beside starts with less than this left of that wait.
const BESIDE_LEAD: Ticks = Ticks(50);
const OPEN: Play = Play::from_start("opendoor", 4.0);

const STEPS: &[Step<Settings>] = &[
    Step::first(2, let_go),
    Step::past_due(3, open_hangar),
    Step::past_due(4, shoot),
    Step::past_due(LEAVE_HANGAR_STEP, leave_hangar),
    Step::past_due(6, |_| Next::Wait(Ticks(300))),
    Step::past_due(7, finish),
];

fn let_go(launch: &mut Yamato) -> Next {
    launch.release();
    launch.ship().set_motion(motion::PLAIN);
    steam::open_door_vents(launch);
    launch.for_player(|seat| seat.shake(0.1));
    Next::Wait(Ticks(100))
}

/// Plays a sound at a door, which only the ship's own player hears.
fn sound_door(launch: &mut Yamato, name: &'static str, object: Object, door: Option<usize>) {
    if let Some(middle) = door.and_then(|door| launch.middle_of(object, door)) {
        launch.sound_for_player_at(name, middle);
    }
}

fn open_hangar(launch: &mut Yamato) -> Next {
    if let Some(hangar) = launch.hangar() {
        for door in bay::DOORS {
            launch.play(hangar, door, OPEN);
        }
        sound_door(launch, "door_open", hangar, launch.world.part(hangar, bay::SECOND_DOOR));
    }
    launch.for_player(|seat| seat.set_flag(SeatFlags::ENGINE, true).shake(0.2));
    Next::Wait(Ticks(300))
}

fn shoot(launch: &mut Yamato) -> Next {
    launch.ship().set_throttle(2.0);
    for door in bay::doors(launch) {
        OPEN.on(launch.world, launch.carrier, door);
    }
    // The original plays the sound of a door closing as these open.
    sound_door(launch, "door_close", launch.carrier, launch.gate_part(bay::FIRST_DOOR));
    launch.for_player(|seat| seat.shake(0.3));
    Next::Wait(Ticks(50))
}

fn leave_hangar(launch: &mut Yamato) -> Next {
    if launch.has_player() {
        launch.for_player(|seat| seat.start_date().remove_hangar());
        bay::place_camera_marker(launch);
        match launch.world.draw() % 3 {
            0 => launch.change(|state| state.memory[BESIDE_IS_DUE] = 1),
            1 => launch.for_player(|seat| seat.lock_view(views::AHEAD)),
            _ => launch.for_player(|seat| seat.lock_view(views::ASIDE)),
        }
    }
    Next::Wait(LEAVING_TIME)
}

fn attend_to_player(launch: &mut Yamato) {
    let state = launch.state();
    let is_time_for_beside = state.step == LEAVE_HANGAR_STEP + 1 && state.due < launch.now() + BESIDE_LEAD.0;
    if state.memory[BESIDE_IS_DUE] == 1 && is_time_for_beside {
        launch.change(|state| state.memory[BESIDE_IS_DUE] = 0);
        launch.for_player(|seat| seat.lock_view(views::BESIDE));
    }
    steam::run_hull_vents(launch);
}

fn finish(launch: &mut Yamato) -> Next {
    bay::set_in_use(launch, false);
    launch.hand_over()
}
