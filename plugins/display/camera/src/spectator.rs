//! What a player sees who is out of the mission while others fly on: one of their ships, from behind.

use crate::{
    chase::ChaseCamera,
    player_views::{CameraTable, NEXT_VIEW},
    selector::{ActiveView, SPECTATOR},
};
use sortie_sdk::{
    abi::{
        game::{hud::Spectating, radio::RadioRef, seat::Presence},
        host::registry::Binding,
    },
    abi_stable::std_types::ROption,
    events::{SeatLeft, SeatLost, ViewChanged},
    host::call,
    paint::{Align, Frame, HudElement, Pen, Shot, ShotFlags, Theme, WHITE},
    prelude::*,
    words::{spoken, verbatim},
};
use std::cell::{Cell, RefCell};

/// How long the player's own last view stays once they are out.
const DELAY: Ticks = Ticks(100);
const REASON_SIZE: f32 = 15.0;
const DETAIL_SIZE: f32 = 12.5;

/// The ship that is being watched.
struct Watched {
    seat: usize,
    ship: Object,
    table: CameraTable,
    chase: ChaseCamera,
    /// The tick of the cut to it.
    since: u32,
}

pub struct Spectator {
    game: Game,
    pen: Pen,
    radios: Lookup<RadioRef>,
    bindings: Vec<Binding>,
    next_player: ActionId,
    /// The tick since which the player has been out of the mission.
    out_since: Cell<Option<u32>>,
    /// Why they are, as they are told it.
    reason: Cell<&'static str>,
    watched: RefCell<Option<Watched>>,
    /// Where the view last was, which is where it stays when the last ship is gone.
    last_shot: Cell<Option<Shot>>,
}

impl Spectator {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            pen: Pen::new(host)?,
            radios: host.lookup(),
            bindings: host.bindings()?,
            next_player: host.action(NEXT_VIEW)?,
            out_since: Cell::default(),
            reason: Cell::new(tr!("You are out of the mission.")),
            watched: RefCell::default(),
            last_shot: Cell::default(),
        })
    }

    fn is_in_mission(&self, view: &View, seat: usize) -> bool {
        self.game.standings.read(view, seat).presence == Presence::FLYING
    }

    /// The seats that may be watched, in order. While a player of the same side is flying, no other may be.
    fn candidates(&self, view: &View) -> Vec<usize> {
        let game = &self.game;
        let mut flying = Vec::new();
        for (seat, ship) in game.players(view) {
            if self.is_in_mission(view, seat) && !game.is(view, ship, ShipFlags::EJECTED) {
                flying.push(seat);
            }
        }
        let own_side = game.side_of_seat(view, view.local_seat());
        let is_friend = |seat: &usize| game.side_of_seat(view, *seat) == own_side;
        if flying.iter().any(is_friend) {
            flying.retain(is_friend);
        }
        flying
    }

    fn note_reason(&self, events: &[Event]) {
        for lost in SeatLost::all(events) {
            self.reason.set(if &*lost.cause == "recalled" {
                tr!("You have been sent home.")
            } else {
                tr!("Your ship is lost.")
            });
        }
        for left in SeatLeft::all(events) {
            self.reason.set(if &*left.how == "landed" {
                tr!("You have landed.")
            } else {
                tr!("You have left the mission.")
            });
        }
    }

    /// Goes on to the next player when the key is pressed, or when the one who is being watched is out too.
    fn choose(&self, view: &View) {
        let candidates = self.candidates(view);
        let mut watched = self.watched.borrow_mut();
        let current = watched.as_ref().filter(|watched| candidates.contains(&watched.seat));
        if let Some(current) = current
            && current.ship == self.game.seats.read(view, current.seat).ship
            && !(view.is_pressed(view.local_seat(), self.next_player) && candidates.len() > 1)
        {
            return;
        }

        let before = watched.as_ref().map_or(view.local_seat(), |watched| watched.seat);
        let Some(seat) = next_after(before, &candidates) else { return };
        let ship = self.game.seats.read(view, seat).ship;
        let Some(table) = CameraTable::of(&self.game, view, ship) else { return };
        *watched = Some(Watched { seat, ship, table, chase: ChaseCamera::default(), since: view.tick() });
        view.announce(ViewChanged { name: "spectator".into(), seat: Some(view.local_seat()) });
    }

    /// The view of the ship that is being watched, if one is.
    pub fn active_view(&self, view: &View, frame: &Frame) -> Option<ActiveView> {
        let watched = self.watched.borrow();
        let watched = watched.as_ref()?;
        if view.is_alive(watched.ship) {
            let ship_place = view.place_at(watched.ship, When::Drawn(frame.blend));
            let pose = watched.chase.place(&ship_place, &watched.table, frame.blend);
            self.last_shot.set(Some(Shot { pose: pose.abi(), zoom: 0.0, flags: ShotFlags::default() }));
        }
        Some(ActiveView::new(self.last_shot.get()?, SPECTATOR, watched.since))
    }

    /// What a ship's pilot is called on the air.
    fn title(&self, view: &View, ship: Object) -> String {
        if let Some(title) = self.game.given_title(view, ship) {
            return title;
        }
        let radio = self.radios.get(view, const { Name::new("radio") });
        match radio.and_then(|radio| call(&radio, |radio| radio.title(view, ship))) {
            Some(call_sign) => spoken(&call_sign),
            None => spoken(&view.name_of(ship)),
        }
    }
}

/// The first of some seats that comes after this one, going round.
fn next_after(seat: usize, seats: &[usize]) -> Option<usize> {
    seats.iter().find(|&&other| other > seat).or(seats.first()).copied()
}

impl Observer for Spectator {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        if self.is_in_mission(view, view.local_seat()) {
            self.out_since.set(None);
            self.watched.replace(None);
            return Ok(());
        }
        self.note_reason(&events);
        let out_since = self.out_since.get().unwrap_or(view.tick());
        self.out_since.set(Some(out_since));
        if view.tick() >= out_since + DELAY.0 {
            self.choose(view);
        }
        if let Some(watched) = &*self.watched.borrow() {
            watched.chase.follow(&self.game, view, watched.ship);
        }
        Ok(())
    }
}

impl Spectating for Spectator {
    fn watched_seat(&self) -> Result<ROption<u32>> {
        Ok(self.watched.borrow().as_ref().map(|watched| watched.seat as u32).into())
    }
}

/// Says why the player has no ship, and whose they are watching.
impl HudElement for Spectator {
    fn draw(&self, view: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let watched = self.watched.borrow();
        let Some(watched) = watched.as_ref().filter(|watched| view.is_alive(watched.ship)) else { return Ok(()) };
        let ship = self.title(view, watched.ship);
        let mut detail = match self.game.occupants.read(view, watched.seat).name() {
            "" => tr!("Watching P{seat} {ship}", seat = watched.seat + 1, ship = ship),
            name => tr!("Watching {name} in {ship}", name = verbatim(name), ship = ship),
        };
        if self.candidates(view).len() > 1 {
            let hint = self.pen.with_keys(tr!("[next_view]: next player"), &self.bindings)?;
            detail = format!("{detail}      {hint}");
        }

        let sheet = self.pen.sheet(theme);
        let reason = self.reason.get();
        let half_width = sheet.measure(reason, REASON_SIZE)?.max(sheet.measure(&detail, DETAIL_SIZE)?) / 2.0 + 14.0;
        sheet.panel([-half_width, -22.0, half_width, 29.0], theme.colour)?;
        sheet.text(reason, [0.0, 0.0], Align::Centre, REASON_SIZE, WHITE)?;
        sheet.text(&detail, [0.0, 19.0], Align::Centre, DETAIL_SIZE, theme.colour)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_seat_goes_round() {
        assert_eq!([0, 2, 5, 7].map(|seat| next_after(seat, &[2, 5])), [Some(2), Some(5), Some(2), Some(2)]);
        assert_eq!(next_after(3, &[]), None);
    }
}
