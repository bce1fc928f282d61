//! Narrows a search down to the objects that may be near a place, so that many searches take no longer each than a few.

use sortie_sdk::{
    command::{Query, work},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, hash_map::Entry},
    rc::Rc,
};

/// So many searches in a tick go through every object. The rest share a grid, which costs about as much to make.
const SEARCHES_WITHOUT_GRID: u32 = 8;
/// The work of looking at one object's place.
const WORK_AN_OBJECT: u64 = 20;
/// No mission is wider than this.
const WIDEST_CUBE: f64 = 1e13;

/// The objects in each cube of space, with their places.
type Grid = HashMap<[i64; 3], Vec<(Object, Vector)>>;

/// It keeps nothing from one tick to the next.
#[derive(Default)]
pub struct Finder {
    searches: Cell<u32>,
    /// By the side of their cubes, which is a power of two.
    grids: RefCell<HashMap<u64, Grid>>,
}

fn cube_at(position: Vector, side: u64) -> [i64; 3] {
    <[f64; 3]>::from(position).map(|coordinate| (coordinate / side as f64).floor() as i64)
}

fn grid(view: &View, side: u64) -> Grid {
    let mut grid = Grid::with_capacity(view.slots());
    for object in view.objects() {
        let position = view.position(object);
        grid.entry(cube_at(position, side)).or_default().push((object, position));
    }
    grid
}

impl Finder {
    pub fn provide(host: &Host) -> Result<Rc<Self>> {
        let finder = Rc::<Self>::default();
        host.provide_ranked("finder", i32::MIN, SystemRef::of(finder.clone()))?;
        host.provide("finder", FitterRef::of(finder.clone()))?;
        Ok(finder)
    }

    /// Drops the grids, as a ship has been made or moved.
    pub fn forget(&self) {
        self.searches.set(0);
        self.grids.borrow_mut().clear();
    }

    /// Each object within a distance of a place, and perhaps others. The script pays for the search.
    pub fn candidates(&self, query: Query, centre: Vector, within: f64) -> Result<Vec<Object>> {
        let view = query.view;
        self.searches.update(|searches| searches.saturating_add(1));
        if self.searches.get() <= SEARCHES_WITHOUT_GRID || within.max(centre.amax()) > WIDEST_CUBE {
            query.spend(WORK_AN_OBJECT * view.slots() as u64)?;
            return Ok(view.objects().collect());
        }
        // A cube is as wide as the search, so that it touches two along each axis at the most.
        let side = ((2.0 * within).ceil() as u64).next_power_of_two();
        let mut grids = self.grids.borrow_mut();
        let grid = match grids.entry(side) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                query.spend(work::LIGHT * view.slots() as u64)?;
                new.insert(grid(view, side))
            }
        };
        let [low, high] = [-within, within].map(|reach| cube_at(centre.add_scalar(reach), side));
        let mut found = Vec::new();
        for x in low[0]..=high[0] {
            for y in low[1]..=high[1] {
                for z in low[2]..=high[2] {
                    let Some(objects) = grid.get(&[x, y, z]) else { continue };
                    query.spend(WORK_AN_OBJECT * objects.len() as u64)?;
                    let near = objects.iter().filter(|(_, position)| (position - centre).norm() <= within);
                    found.extend(near.map(|&(object, _)| object));
                }
            }
        }
        Ok(found)
    }
}

impl System for Finder {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, _: &mut World) -> Result {
        self.forget();
        Ok(())
    }
}

impl Fitter for Finder {
    fn fit(&self, _: &mut World, _: RSlice<'_, NewShip>) -> Result {
        self.forget();
        Ok(())
    }
}
