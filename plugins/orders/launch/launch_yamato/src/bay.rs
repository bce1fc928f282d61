//! Stands a ship at the back of its bay, and lays its player's hangar over that.

use crate::{Yamato, steam};
use sortie_sdk::{events::CameraMarker, launch::prelude::*, math::Extent};

pub const FIRST_DOOR: &str = "door1";
pub const SECOND_DOOR: &str = "door2";
/// The roles of a bay's doors, and of a hangar's.
pub const DOORS: [&str; 2] = [FIRST_DOOR, SECOND_DOOR];
/// The gates below this one leave toward the bay's +X, and the rest toward its -X.
const GATES_A_SIDE: i32 = 8;
/// How far outside and above the bay the camera's marker is put.
const MARKER_GAP: f64 = 1000.0;

/// The carrier's bay for one gate.
struct Bay {
    frame: Place,
    /// The box round it, in that frame.
    bounds: Extent,
    faces_plus_x: bool,
}

impl Bay {
    fn find(launch: &Yamato) -> Option<Self> {
        let (frame, bounds) = launch.carrier_part(launch.gate_part("bay")?)?;
        Some(Self { frame, bounds, faces_plus_x: launch.gate < GATES_A_SIDE })
    }

    /// The point of the world that is on its middle line, at some X of its own.
    fn on_axis(&self, x: f64) -> Vector {
        let middle = self.bounds.centre();
        locate(&self.frame, Vector::new(x, middle.y, middle.z))
    }

    /// At its back wall, and facing out.
    fn waiting_place(&self) -> Place {
        let back = if self.faces_plus_x { self.bounds.min.x } else { self.bounds.max.x };
        let turn = if self.faces_plus_x { QUARTER_TURN } else { -QUARTER_TURN };
        // The original turns about the world's Y, which is the bay's own only while the carrier is level.
        place(self.on_axis(back), about_y(turn) * self.frame.rotation)
    }

    fn hangar_place(&self, hangar: &Model) -> Place {
        let heading = self.waiting_place().rotation;
        let room = hangar.bounds.na();
        let mouth = Vector::new(room.centre().x, room.centre().y, room.max.z);
        // The original puts the hangar's mouth at the bay's +X end whichever side the gate is on.
        place(self.on_axis(self.bounds.max.x) - heading * mouth, heading)
    }
}

/// Those of the gate's doors that the carrier has.
pub fn doors(launch: &Yamato) -> Vec<usize> {
    DOORS.iter().filter_map(|door| launch.gate_part(door)).collect()
}

/// A bay is only drawn while a ship is using it, and for that long its doors are cut off at their frame.
pub fn set_in_use(launch: &mut Yamato, in_use: bool) {
    if let Some(bay) = launch.gate_part("bay") {
        launch.set_part(bay, PartFlags::HIDDEN, !in_use);
    }
    for door in doors(launch) {
        launch.set_part(door, PartFlags::CLIPPED, in_use);
    }
}

pub fn place_ship(launch: &mut Yamato) -> Result {
    let tolerated = launch.settings.tolerate_missing_yamato_parts;
    launch.make_home();
    launch.ride(launch.carrier, None);
    launch.ship().zero_controls();
    let Some(bay) = Bay::find(launch) else {
        launch.lacks("bay", tolerated, "it leaves from where it is");
        return Ok(());
    };
    if doors(launch).len() < DOORS.len() {
        launch.lacks("door", tolerated, "that door is skipped");
    }
    launch.world.put(launch.ship, &bay.waiting_place());
    set_in_use(launch, true);

    if let Some(model) = launch.hangar_model() {
        launch.enter_hangar(model, &bay.hangar_place(model))?;
        steam::prime_hull_vents(launch);
    }
    Ok(())
}

/// The original moves its camera's marker here, though none of its three views reads it. A mod's view may.
pub fn place_camera_marker(launch: &mut Yamato) {
    let Some(bay) = Bay::find(launch) else { return };
    let Extent { min, max } = bay.bounds;
    let x = if bay.faces_plus_x { max.x + MARKER_GAP } else { min.x - MARKER_GAP };
    let at = locate(&bay.frame, Vector::new(x, min.y - MARKER_GAP, min.z));
    let seat = launch.seat_number();
    launch.world.emit(CameraMarker { at: at.abi(), seat });
}
