//! The command `swing_camera`, whose view goes round a player's ship from its nose to its tail.

use sortie_sdk::{
    column::SeatColumn,
    command::{Call, Command, Sort, done},
    export::Provide,
    paint::{CameraView, CameraViewRef, Frame, Shot, ShotFlags},
    prelude::*,
};
use std::{f64::consts::PI, rc::Rc};

const VIEW: &str = "swing";
const LONGEST: f64 = 6000.0;
/// Where the camera ends, in the ship's frame and in its radii.
const END: Vector = Vector::new(0.0, -0.7, -2.6);
/// It starts this many radians round from there, and this many times as far off.
const SWEEP: f64 = 0.85 * PI;
const FIRST_STRETCH: f64 = 1.5;

struct Swings {
    game: Game,
    /// How many ticks each seat's swing takes.
    lengths: SeatColumn<u32>,
}

pub fn provide(host: &Host) -> Result {
    let lengths = host.seat_column("sortie.swing")?;
    let swings = Rc::new(Swings { game: Game::new(host)?, lengths });
    host.provide(VIEW, CameraViewRef::of(swings.clone()))?;
    host.provide(VIEW, SystemRef::of(swings))?;

    let swing_camera = move |call: &mut Call| {
        let ticks = call.number(1) as u32;
        for seat in call.seats(0)? {
            lengths.change(call.world, seat, |length| *length = ticks);
            call.game.seat(call.world, seat).lock_view(VIEW);
        }
        done()
    };
    let help = "Swings each of the players' cameras round their ship in so many ticks, and then gives it back.";
    Command::new("swing_camera", help, swing_camera)
        .takes("who", Sort::SHIPS)
        .takes("ticks", Sort::WHOLE)
        .within(1.0..=LONGEST)
        .provide(host)
}

impl CameraView for Swings {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        let length = self.lengths.read(view, view.local_seat()).max(1);
        let share = ((frame.time - f64::from(seat.view_since)) / f64::from(length)).clamp(0.0, 1.0);
        let left = 1.0 - share * share * (3.0 - 2.0 * share);
        let ship = view.place_at(seat.ship, When::Drawn(frame.blend));
        let reach = self.game.ships.read(view, seat.ship).radius.max(1.0) * (1.0 + (FIRST_STRETCH - 1.0) * left);
        let centre = ship.translation.vector;
        let eye = centre + ship.rotation * about_y(SWEEP * left) * END * reach;
        Ok(Shot { pose: look_at(eye, centre, ship.rotation).abi(), zoom: 0.0, flags: ShotFlags::default() })
    }
}

impl System for Swings {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for seat in 0..world.seat_count() {
            let Seat { view, view_since, .. } = self.game.seats.read(world, seat);
            if view == const { Name::new(VIEW) } && world.tick() - view_since >= self.lengths.read(world, seat) {
                self.game.seat(world, seat).end_cutaway();
            }
        }
        Ok(())
    }
}
