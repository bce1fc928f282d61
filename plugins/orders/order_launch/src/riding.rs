//! Puts each waiting ship back on its node, after everything else has moved.

use crate::{LONGEST_CHAIN, Settings};
use sortie_sdk::{
    abi::{
        game::launch::{LaunchFlags, LaunchState},
        space::Pose,
    },
    launch::node_place,
    prelude::*,
};

/// The column of each hangar's pose in its carrier's frame.
pub const HANGAR_MOUNTS: &str = "hangar_mount";

/// Where something that is ridden is on this tick, and where it will be on the coming step.
#[derive(Clone, Copy)]
struct Path {
    now: Place,
    next: Place,
}

impl Path {
    /// Keeps a rider at its mount. Its body is only written if that moves it.
    fn hold(&self, world: &mut World, rider: Object, mount: &Place) {
        let pose = (self.now * mount).abi();
        let next = (self.next * mount).abi();
        let is_in_place = world.body(rider).is_some_and(|body| body.pose == pose && body.next == next);
        if !is_in_place && let Some(body) = world.body_mut(rider) {
            body.pose = pose;
            body.next = next;
        }
    }
}

/// What a ship rides.
#[derive(Clone, Copy, PartialEq)]
struct Mounting {
    node: Object,
    part: i32,
    /// Whether the ship follows where the node was a tick ago.
    is_stale: bool,
}

impl Mounting {
    fn path(&self, view: &View, state: &LaunchState) -> Path {
        if self.is_stale {
            let before = node_place(view, state, When::Drawn(0.0));
            return Path { now: before, next: before };
        }
        Path { now: node_place(view, state, When::Now), next: node_place(view, state, When::Next) }
    }
}

pub struct Riding {
    game: Game,
    settings: Settings,
    hangar_mounts: Column<Pose>,
}

impl Riding {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, settings: host.settings()?, hangar_mounts: host.column(HANGAR_MOUNTS)? })
    }

    /// A ship's launch, if it is being held on a node.
    fn ride_of<'a>(&self, view: &'a View, ship: Object) -> Option<&'a LaunchState> {
        let state = self.game.launches.get(view, ship)?;
        let is_held = state.flags.has(LaunchFlags::RIDING)
            && view.is_alive(state.node)
            && self.game.is_intact(view, state.carrier);
        is_held.then_some(state)
    }

    /// How many ships in a row are riding, from this one through its carriers.
    fn chain_length(&self, view: &View, ship: Object) -> usize {
        let chain = std::iter::successors(self.ride_of(view, ship), |state| self.ride_of(view, state.carrier));
        chain.take(LONGEST_CHAIN + 1).count()
    }

    /// The riders, in the order in which they are placed. Without lag, each carrier comes before what it carries.
    fn riders(&self, view: &View) -> Vec<Object> {
        let mut riders: Vec<Object> = view.objects().filter(|&ship| self.ride_of(view, ship).is_some()).collect();
        if self.settings.ride_without_lag {
            riders.sort_by_cached_key(|&ship| self.chain_length(view, ship));
        }
        riders
    }

    /// The hangar of a ship's own player, or none.
    fn hangar_of(&self, view: &View, ship: Object) -> Object {
        self.game.seat_of(view, ship).map_or(Object::NONE, |seat| self.game.seats.read(view, seat).hangar)
    }

    /// A hangar keeps its place in the carrier for as long as its player's ship does.
    fn carry_hangar(&self, world: &mut World, hangar: Object, carrier: Object) {
        let mount = self.hangar_mounts.read(world, hangar).na();
        let path = Path { now: world.place_at(carrier, When::Now), next: world.place_at(carrier, When::Next) };
        path.hold(world, hangar, &mount);
    }
}

impl System for Riding {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::RIDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        // Neighbours mostly ride the same node, so the last one's path is kept.
        let mut last: Option<(Mounting, Path)> = None;
        for ship in self.riders(world) {
            let state = self.game.launches.read(world, ship);
            let hangar = self.hangar_of(world, ship);
            if hangar != Object::NONE {
                self.carry_hangar(world, hangar, state.carrier);
            }
            // The original places objects in slot order and the hangar last, so a later node is a tick stale.
            let is_placed_later = state.node.slot > ship.slot || state.node == hangar;
            let is_stale = is_placed_later && !self.settings.ride_without_lag;
            let mounting = Mounting { node: state.node, part: state.part, is_stale };
            let path = match last {
                Some((last_mounting, path)) if last_mounting == mounting => path,
                _ => mounting.path(world, &state),
            };
            last = Some((mounting, path));
            path.hold(world, ship, &state.mount.na());
        }
        Ok(())
    }
}
