//! Which seats are watching what: starting, skipping and ending.

use crate::{
    SKIP, VIEW,
    holding::Holder,
    keys::Library,
    showing::{Programme, Showing},
};
use sortie_sdk::{abi::game::seat::Presence, prelude::*, state::StateWriter};
use std::{
    cell::{OnceCell, Ref, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

sortie_sdk::events! {
    /// The last player who was watching a cutscene has stopped.
    pub struct CutsceneEnded = "cutscene_ended" in Simulation {
        /// The cutscene's name.
        cutscene: String,
        /// Whether they skipped it.
        skipped: bool,
    }
}

/// The views that a cutscene may cut into: the player's own, another cutscene, and that of the command `show_shot`.
const YIELDING_VIEWS: [Name; 3] = [Name::NONE, Name::new(VIEW), Name::new("scripted")];

pub struct Theatre {
    pub game: Combat,
    pub holder: Rc<Holder>,
    library: OnceCell<Result<Library>>,
    showings: RefCell<Vec<Showing>>,
    /// The ships that a script holds still.
    pinned: RefCell<BTreeSet<Object>>,
    skip: ActionId,
}

impl Theatre {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            holder: Rc::new(Holder::new(host)?),
            library: OnceCell::new(),
            showings: RefCell::default(),
            pinned: RefCell::default(),
            skip: host.action(SKIP)?,
        })
    }

    pub fn library(&self, view: &View) -> Result<&Library> {
        self.library.get_or_init(|| Library::read(&self.game, view)).as_ref().map_err(Error::clone)
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(self.showings.borrow().iter(), |state, showing| showing.write_state(state));
        for ship in self.pinned.borrow().iter() {
            state.plain(ship);
        }
    }

    /// Holds some ships still whatever is shown, or lets them go.
    pub fn pin(&self, world: &mut World, ships: Vec<Object>, is_pinned: bool) -> Result {
        let mut pinned = self.pinned.borrow_mut();
        pinned.retain(|ship| world.is_alive(*ship) && !ships.contains(ship));
        if is_pinned {
            pinned.extend(ships);
        }
        drop(pinned);
        self.settle(world)
    }

    pub fn showing_for(&self, seat: usize) -> Option<Ref<'_, Showing>> {
        Ref::filter_map(self.showings.borrow(), |all| all.iter().find(|showing| showing.seats.contains(&seat))).ok()
    }

    /// A launch, a jump or a landing keeps its own view, and so does a player who is lost or has to eject.
    fn is_free(&self, view: &View, seat: usize) -> bool {
        let row = self.game.seats.read(view, seat);
        let is_flying = self.game.standings.read(view, seat).presence == Presence::FLYING;
        is_flying && !row.flags.has(SeatFlags::DOOMED) && YIELDING_VIEWS.contains(&row.view)
    }

    /// Shows something to those of some seats that are free.
    pub fn begin(&self, world: &mut World, programme: Programme, length: Ticks, mut seats: Vec<usize>) -> Result {
        seats.sort_unstable();
        seats.dedup();
        seats.retain(|&seat| self.is_free(world, seat));
        for showing in self.showings.borrow_mut().iter_mut() {
            showing.seats.retain(|seat| !seats.contains(seat));
        }
        for &seat in &seats {
            // From one to the next, the bars stay.
            if !self.is_locked_in(world, seat) {
                self.game.seat(world, seat).lock_view(VIEW);
            }
        }
        let showing = Showing { programme, since: world.tick(), length, seats, is_skipped: false };
        self.showings.borrow_mut().push(showing);
        self.settle(world)
    }

    /// Gives some seats their cameras back.
    pub fn dismiss(&self, world: &mut World, seats: &[usize]) -> Result {
        for showing in self.showings.borrow_mut().iter_mut() {
            showing.seats.retain(|seat| !seats.contains(seat));
        }
        for &seat in seats {
            if self.is_locked_in(world, seat) {
                self.game.seat(world, seat).end_cutaway();
            }
        }
        self.settle(world)
    }

    fn is_locked_in(&self, view: &View, seat: usize) -> bool {
        self.game.seats.read(view, seat).view == const { Name::new(VIEW) }
    }

    /// Drops what nobody watches, and holds and shelters the ships of the rest.
    fn settle(&self, world: &mut World) -> Result {
        let mut showings = self.showings.borrow_mut();
        for over in showings.extract_if(.., |showing| showing.seats.is_empty()) {
            if let Some(cutscene) = over.cutscene() {
                world.emit(CutsceneEnded { cutscene: cutscene.name.value.clone(), skipped: over.is_skipped });
            }
        }
        let mut held: Vec<Object> = self.pinned.borrow().iter().copied().collect();
        let mut watchers = Vec::new();
        for showing in showings.iter_mut() {
            showing.follow_subjects(&self.game, world);
            held.extend(showing.held_ships(&self.game, world)?);
            watchers.extend_from_slice(&showing.seats);
        }
        self.holder.hold(world, held);
        self.holder.shelter(world, &watchers);
        Ok(())
    }

    /// The seats that stop watching on this tick.
    fn leavers(&self, view: &View) -> Vec<usize> {
        let mut leavers = Vec::new();
        for showing in self.showings.borrow_mut().iter_mut() {
            let is_over = view.tick() - showing.since >= showing.length.0;
            let can_be_skipped = showing.can_be_skipped(view);
            for &seat in &showing.seats {
                let skips = can_be_skipped && !is_over && view.is_pressed(seat, self.skip);
                if is_over || skips || !self.is_locked_in(view, seat) {
                    showing.is_skipped = skips;
                    leavers.push(seat);
                }
            }
        }
        leavers
    }
}

/// A bad cutscene stops the mission from loading.
impl Fitter for Theatre {
    fn fit(&self, world: &mut World, _: RSlice<'_, NewShip>) -> Result {
        self.library(world)?;
        Ok(())
    }
}

impl System for Theatre {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let leavers = self.leavers(world);
        self.dismiss(world, &leavers)
    }
}
