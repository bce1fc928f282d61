//! Which file of lines each ship speaks from.

use crate::{
    keys::{RadioTable, ShipKeys},
    network::RadioNetwork,
};
use sortie_sdk::{prelude::*, read::table};

/// Who flies beside a player unless the mission says, in turn.
const WINGMEN: [&str; 6] = ["tinker", "wren", "bishop", "ledger", "mule", "sprat"];
/// How many of them there are without `many_speakers`.
const FEW_WINGMEN: usize = 3;
/// Who flies a small enemy ship unless the mission says.
const RAIDER: &str = "raider";
/// The name of the file of a ship that says nothing.
const SILENT: &str = "";

impl RadioNetwork {
    /// The name of the file that a ship speaks from, which is empty if it has none.
    pub fn speaker_of(&self, view: &View, ship: Object) -> &'static str {
        view.text_of(self.speakers.read(view, ship))
    }

    /// What a ship is called on the air.
    pub fn title_of(&self, view: &View, ship: Object) -> String {
        if let Some(title) = self.game.given_title(view, ship) {
            return title;
        }
        match self.speaker_of(view, ship) {
            SILENT => view.name_of(ship),
            file => self.library.title(file).unwrap_or_else(|| view.name_of(ship)),
        }
    }

    pub fn is_player(&self, view: &View, ship: Object) -> bool {
        self.game.seat_of(view, ship).is_some()
    }

    /// The others of a ship's flight group that no player flies, in slot order.
    pub fn wingmen_of(&self, view: &View, leader: Object) -> Vec<Object> {
        let mut wing = self.game.wing_of(view, leader);
        wing.retain(|&ship| !self.is_player(view, ship));
        wing
    }

    /// Whether a ship is some player's enemy, and does not fly with the `leader` of its own flight group.
    fn is_raider(&self, view: &View, ship: Object, leader: Option<Object>) -> bool {
        let game = &self.game;
        // Recordings of one seat depend on this: whatever side that player has, the raiders are the hostile side.
        if view.seat_count() == 1 && matches!(game.side_of_seat(view, 0), Side::HOSTILE | Side::NEUTRAL) {
            return game.side_of(view, ship) == Side::HOSTILE;
        }
        if leader.is_some_and(|leader| !game.are_enemies(view, ship, leader)) {
            return false;
        }
        game.players(view).any(|(_, player)| game.are_enemies(view, ship, player))
    }

    /// The file that a ship speaks from if neither the mission nor its type names one.
    fn default_speaker(&self, view: &View, ship: Object) -> &'static str {
        let game = &self.game;
        let row = game.ships.read(view, ship);
        let has_fighter_pilot = !row.flags.has(ShipFlags::CAPITAL) && !row.flags.has(ShipFlags::INERT);
        let has_audience = game.players(view).next().is_some();
        if !has_fighter_pilot || !has_audience || self.is_player(view, ship) {
            return SILENT;
        }
        let is_in_group =
            |&player: &Object| row.group != Name::NONE && game.ships.read(view, player).group == row.group;
        let leader = game.players(view).map(|(_, player)| player).find(is_in_group);
        if self.is_raider(view, ship, leader) {
            return RAIDER;
        }
        let Some(leader) = leader else { return SILENT };
        match self.wingmen_of(view, leader).iter().position(|&wingman| wingman == ship) {
            Some(place) if self.settings.many_speakers => WINGMEN[place % WINGMEN.len()],
            Some(place) => WINGMEN[place % FEW_WINGMEN],
            None => SILENT,
        }
    }

    /// The raider whose turn it is to fly a ship. It goes by the ship's slot, so that no number is drawn.
    fn raider_for(&self, ship: Object) -> String {
        // A file that cannot be read is warned of when a line is wanted from it.
        let Ok(file) = self.library.file(RAIDER) else { return RAIDER.into() };
        let turn = ship.slot as usize % (file.others.len() + 1);
        file.others.get(turn).cloned().unwrap_or(RAIDER.into())
    }

    fn choose_speaker(&self, view: &View, ship: &NewShip) -> Result<String> {
        let of_ship = ShipKeys::read(&ship.record)?.speaker;
        let of_type = table::<RadioTable>(&ship.kind, "radio")?.speaker;
        let Some(name) = of_ship.or(of_type) else {
            return Ok(match self.default_speaker(view, ship.object) {
                RAIDER if self.settings.many_speakers => self.raider_for(ship.object),
                file => file.into(),
            });
        };
        if name.value != SILENT {
            self.library.file(&name.value).map_err(|problem| problem.at(name.span))?;
        }
        Ok(name.value)
    }
}

impl Fitter for RadioNetwork {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            let file = self.choose_speaker(world, ship)?;
            let name = if file == SILENT { Name::NONE } else { world.intern(&file) };
            self.speakers.change(world, ship.object, |speaker| *speaker = name);
        }
        Ok(())
    }
}
