//! The commands that list ships: those of a group, those of a side, and those near a place.

use crate::{Ships, reading::SIDES};
use rstar::{RTree, primitives::GeomWithData};
use sortie_sdk::{
    command::{Command, Query, Sort, work},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

const NAMES: &str = "{ string }";
/// So many searches in a tick go through every ship. The rest share an index, which costs about as much to make.
const SEARCHES_WITHOUT_INDEX: u32 = 16;
/// The work of looking at one ship's place.
const WORK_A_SHIP: u64 = 20;
/// The flags of a ship that is in no list.
const UNLISTED: ShipFlags = ShipFlags(ShipFlags::VANISHED.0 | ShipFlags::EXPLODING.0);

type Index = RTree<GeomWithData<[f64; 3], Object>>;

pub fn all(ships: &Rc<Ships>) -> Vec<Command> {
    vec![
        ships
            .query(
                "members",
                "The name of each of the ships that is intact. members(\"players\") lists the players.",
                members,
            )
            .takes("who", Sort::SHIPS)
            .gives_typed(Sort::LIST, NAMES),
        ships
            .query("all_ships", "The name of every ship that is in space, or of those on one side.", all_ships)
            .may_take_one_of("side", &SIDES)
            .gives_typed(Sort::LIST, NAMES),
        ships
            .query("ships_near", "The other ships within a distance of a ship or place, the nearest first.", ships_near)
            .takes("what", Sort::PLACE)
            .takes("within", Sort::NUMBER)
            .may_take_one_of("side", &SIDES)
            .gives_typed(Sort::LIST, NAMES),
    ]
}

fn names(ships: impl IntoIterator<Item = Object>) -> Value {
    Value::List(ships.into_iter().map(Value::Object).collect())
}

/// Whether a ship belongs in a list that an argument limits to one side, or leaves open.
fn is_listed(query: Query, side_argument: usize) -> impl Fn(&Ship) -> bool {
    let wanted = SIDES.iter().position(|&word| word == query.text(side_argument));
    move |ship| {
        ship.kind != Name::NONE && !ship.flags.has(UNLISTED) && wanted.is_none_or(|side| side == ship.side.0 as usize)
    }
}

fn members(_: &Ships, query: Query) -> Result<Value> {
    Ok(names(query.ships(0)?))
}

fn all_ships(ships: &Ships, query: Query) -> Result<Value> {
    query.spend(work::GLANCE * query.view.slots() as u64)?;
    Ok(names(ships.game.ships.matching(query.view, is_listed(query, 0))))
}

fn ships_near(ships: &Ships, query: Query) -> Result<Value> {
    let centre = ships.sightings.position(query, 0)?;
    let itself = query.first(0)?;
    let within = query.number(1);
    let is_listed = is_listed(query, 2);
    let distance = |ship: Object| (query.view.position(ship) - centre).norm();

    let mut found = ships.finder.candidates(query, centre, within)?;
    query.spend(WORK_A_SHIP * found.len() as u64)?;
    found.retain(|&ship| {
        ship != itself && ships.game.ships.get(query.view, ship).is_some_and(&is_listed) && distance(ship) <= within
    });
    query.spend(work::LIGHT * found.len() as u64)?;
    found.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)).then(one.cmp(&other)));
    Ok(names(found))
}

/// Narrows a search down to the objects that may be near a place. It keeps nothing from one tick to the next.
#[derive(Default)]
pub struct Finder {
    searches: Cell<u32>,
    index: RefCell<Option<Index>>,
}

impl Finder {
    pub fn provide(host: &Host) -> Result<Rc<Self>> {
        let finder = Rc::<Self>::default();
        host.provide_ranked("finder", i32::MIN, SystemRef::of(finder.clone()))?;
        host.provide("finder", FitterRef::of(finder.clone()))?;
        Ok(finder)
    }

    /// Drops the index, as a ship has been made or moved.
    pub fn forget(&self) {
        self.searches.set(0);
        self.index.take();
    }

    fn candidates(&self, query: Query, centre: Vector, within: f64) -> Result<Vec<Object>> {
        let view = query.view;
        self.searches.update(|searches| searches.saturating_add(1));
        if self.searches.get() <= SEARCHES_WITHOUT_INDEX {
            return Ok(view.objects().collect());
        }
        let mut index = self.index.borrow_mut();
        let index = index.get_or_insert_with(|| {
            let placed =
                view.objects().map(|object| GeomWithData::new(<[f64; 3]>::from(view.position(object)), object));
            RTree::bulk_load(placed.filter(|placed| placed.geom().iter().all(|axis| axis.is_finite())).collect())
        });
        // A unit more, so that squaring does not round a ship at the very edge out.
        let reach = within + 1.0;
        Ok(index.locate_within_distance(centre.into(), reach * reach).map(|placed| placed.data).collect())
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
