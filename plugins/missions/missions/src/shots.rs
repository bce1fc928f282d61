//! The commands that take the camera from players for a while.

use sortie_sdk::{
    column::SeatColumn,
    command::{Answer, Call, Command, OBJECTS, Sort, done, wait_while},
    export::Provide,
    math::{between, nose},
    paint::{CameraView, CameraViewRef, Frame, Shot, ShotFlags},
    prelude::*,
    state::StateWriter,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

const VIEW: &str = "scripted";

#[derive(Default, Clone)]
struct CameraMove {
    /// The ships and points that the camera passes through.
    path: Vec<Object>,
    /// What it looks at. With none, it faces as they do.
    watched: Object,
}

pub struct ScriptedShots {
    game: Game,
    /// The tick on which each seat's shot ends.
    ends_on: SeatColumn<u32>,
    /// The last shot that each seat was shown.
    moves: RefCell<BTreeMap<usize, CameraMove>>,
}

impl ScriptedShots {
    pub fn provide(host: &Host) -> Result<Rc<Self>> {
        let game = Game::new(host)?;
        let shots = Rc::new(Self { game, ends_on: host.seat_column("shot_end")?, moves: RefCell::default() });
        host.provide(VIEW, CameraViewRef::of(shots.clone()))?;
        host.provide("shots", SystemRef::of(shots.clone()))?;

        let shared = shots.clone();
        let help = "Cuts to a camera that passes through some points in so many ticks, and looks at a ship or as they \
                    face. Every player sees it, or those whose ships are named.";
        Command::new("show_shot", help, move |call| shared.show_shot(call))
            .takes("path", Sort::SHIPS)
            .takes("ticks", Sort::WHOLE)
            .within(0.0..=f64::INFINITY)
            .may_take("watch", Sort::TEXT)
            .naming(OBJECTS)
            .may_take("who", Sort::SHIPS)
            .provide(host)?;
        let help = "Holds this thread while any player, or any of those named, is shown such a shot.";
        Command::new("wait_for_shot", help, wait_for_shot).may_take("who", Sort::SHIPS).provide(host)?;
        let help = "Gives the camera back to every player, or to those named.";
        Command::new("end_shot", help, end_shot).may_take("who", Sort::SHIPS).provide(host)?;
        Ok(shots)
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(self.moves.borrow().iter(), |state, (&seat, camera_move)| {
            state.count(seat).slice(&camera_move.path).plain(&camera_move.watched);
        });
    }

    fn show_shot(&self, call: &mut Call) -> Result<Answer> {
        let path = call.ships(0)?;
        if path.is_empty() {
            return done();
        }
        let ends_on = call.world.tick().saturating_add(call.number(1) as u32);
        for seat in call.seats(3)? {
            // A launch, a landing or a loss keeps its own view.
            let is_free = call.game.seats.all(call.world)[seat].view == Name::NONE;
            if is_free || is_showing(call.game, call.world, seat) {
                self.moves.borrow_mut().insert(seat, CameraMove { path: path.clone(), watched: call.first(2)? });
                self.ends_on.all_mut(call.world)[seat] = ends_on;
                call.game.seat(call.world, seat).lock_view(VIEW);
            }
        }
        done()
    }
}

fn is_showing(game: &Game, view: &View, seat: usize) -> bool {
    game.seats.all(view)[seat].view == Name::new(VIEW)
}

fn wait_for_shot(call: &mut Call) -> Result<Answer> {
    let seats = call.seats(0)?;
    wait_while(seats.into_iter().any(|seat| is_showing(call.game, call.world, seat)))
}

fn end_shot(call: &mut Call) -> Result<Answer> {
    for seat in call.seats(0)? {
        if is_showing(call.game, call.world, seat) {
            call.game.seat(call.world, seat).end_cutaway();
        }
    }
    done()
}

impl System for ScriptedShots {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for seat in 0..world.seat_count() {
            if is_showing(&self.game, world, seat) && world.tick() >= self.ends_on.all(world)[seat] {
                self.game.seat(world, seat).end_cutaway();
            }
        }
        Ok(())
    }
}

impl CameraView for ScriptedShots {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        let camera_move = self.moves.borrow().get(&view.local_seat()).cloned().unwrap_or_default();
        let drawn = |object: Object| view.is_alive(object).then(|| view.place_at(object, When::Drawn(frame.blend)));

        let ticks = self.ends_on.all(view)[view.local_seat()].saturating_sub(seat.view_since).max(1);
        let share = (frame.time - f64::from(seat.view_since)) / f64::from(ticks);
        let stops: Vec<Place> = camera_move.path.into_iter().filter_map(drawn).collect();
        let eye = along_path(&stops, share).unwrap_or(seat.anchor.na());

        let position = eye.translation.vector;
        let aim = match drawn(camera_move.watched) {
            Some(watched) => watched.translation.vector,
            None => position + nose(&eye),
        };
        Ok(Shot { pose: look_at(position, aim, eye.rotation).abi(), zoom: 1.0, flags: ShotFlags::BARS })
    }
}

/// The place that is some share of the way through the stops, with each leg taking as long as the next.
fn along_path(stops: &[Place], share: f64) -> Option<Place> {
    let legs = stops.len().checked_sub(1)?;
    let legs_covered = share.clamp(0.0, 1.0) * legs as f64;
    let leg = legs_covered as usize;
    let from = &stops[leg];
    let to = stops.get(leg + 1).unwrap_or(from);
    Some(between(from, to, legs_covered.fract()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_leg_of_a_path_takes_as_long_as_the_next() {
        let stops = [0.0, 100.0, 1100.0].map(|x| place(Vector::new(x, 0.0, 0.0), Rotation::identity()));
        let x_at = |share: f64| along_path(&stops, share).unwrap().translation.x;
        assert_eq!([-1.0, 0.25, 0.5, 0.75, 2.0].map(x_at), [0.0, 50.0, 100.0, 600.0, 1100.0]);
        assert!(along_path(&[], 0.5).is_none());
    }
}
