//! The drive that goes between sectors. The jump itself is the order `jump_out`.

use crate::{
    Systems,
    keys::Upgrade,
    row::SystemKind,
    sectors::{Sector, sector_at},
};
use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    events::Warp,
    export::Provide,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

/// The energy that a warp takes for each unit of distance.
const ENERGY_A_UNIT: f64 = 150.0 / 1e6;
/// The share of that which it takes with a jump drive.
const JUMP_DRIVE_SHARE: f64 = 1.0 / 3.0;
/// The share of its health that an emergency warp takes from the drive.
const EMERGENCY_DAMAGE: f32 = 0.4;
/// The word for an emergency warp, in place of a sector's name.
pub const EMERGENCY: &str = "emergency";
const JUMP_OUT: Name = Name::new("jump_out");

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let help = "Goes to a sector, or in an emergency to a quiet one.";
    Directive::new(systems, "warp", "helm", help, Systems::order_warp)
        .when(|systems, view, ship| systems.has(view, ship, SystemKind::WarpDrive) && !systems.sectors(view).is_empty())
        .takes(Systems::warp_choices)
        .provide(host)
}

impl Systems {
    fn warp_choices(&self, view: &View, _: Object, words: &[RString]) -> Vec<String> {
        if !words.is_empty() {
            return Vec::new();
        }
        let mut choices: Vec<String> = self.sectors(view).into_iter().map(|sector| sector.name).collect();
        choices.push(EMERGENCY.into());
        choices
    }

    fn order_warp(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        self.warp(world, ship, words.first().map_or("", RString::as_str))
    }

    /// The energy that a ship needs to reach a sector. It is not finite while the drive is offline.
    pub fn warp_cost(&self, view: &View, ship: Object, to: &Sector) -> f64 {
        let share = if self.rows.read(view, ship).has_upgrade(Upgrade::JumpDrive) { JUMP_DRIVE_SHARE } else { 1.0 };
        let distance = (to.position - view.position(ship)).norm();
        distance * ENERGY_A_UNIT * share / self.output(view, ship, SystemKind::WarpDrive)
    }

    /// The nearest other sector of those with the fewest enemies.
    fn safest_sector(&self, view: &View, ship: Object, sectors: &[Sector]) -> Option<usize> {
        let here = sector_at(sectors, view.position(ship));
        let counts = self.count_ships(view, ship, sectors);
        let gap = |index: usize| (sectors[index].position - view.position(ship)).norm() as u64;
        let others = (0..sectors.len()).filter(|&index| Some(index) != here);
        others.min_by_key(|&index| (counts[index].enemies, gap(index)))
    }

    /// The ships that go along on a warp: those of the flight group that no other player flies or leads.
    fn followers(&self, view: &View, ship: Object) -> Result<Vec<Object>> {
        let game = &self.game;
        let is_other_player = |other| other != ship && game.seat_of(view, other).is_some();
        let mut followers = Vec::new();
        for wingman in game.wing_of(view, ship) {
            let stack = game.orders(view)?.stack(view, wingman)?;
            let leader = stack.first().map_or(Object::NONE, |standing_order| standing_order.target);
            let is_led_by_another = is_other_player(leader) && !game.are_enemies(view, wingman, leader);
            if !is_other_player(wingman) && !is_led_by_another {
                followers.push(wingman);
            }
        }
        Ok(followers)
    }

    /// Warps to the sector with this name. Any other word makes it an emergency warp.
    pub fn warp(&self, world: &mut World, ship: Object, destination: &str) -> Result<Response> {
        let game = &self.game;
        let sectors = self.sectors(world);
        let named = sectors.iter().position(|sector| sector.name == destination);
        let is_emergency = named.is_none();
        let Some(index) = named.or_else(|| self.safest_sector(world, ship, &sectors)) else {
            return refuse("There is nowhere to go.");
        };
        let sector = &sectors[index];
        let sector_name = spoken(&sector.name);
        if self.output(world, ship, SystemKind::WarpDrive) == 0.0 {
            return refuse("The warp drive is offline.");
        }
        if sector_at(&sectors, world.position(ship)) == Some(index) {
            return refuse(format!("We are at {sector_name} already."));
        }
        let row = self.rows.read(world, ship);
        let cost = self.warp_cost(world, ship, sector) as f32;
        if !is_emergency && row.has_capacitor() && row.charge < cost {
            return refuse(format!("{sector_name} takes {cost:.0} energy, and we have {:.0}.", row.charge.floor()));
        }
        let (on_deck, flying): (Vec<Object>, Vec<Object>) =
            self.followers(world, ship)?.into_iter().partition(|&other| game.is_on_deck(world, other, ship));
        if !is_emergency && !on_deck.is_empty() {
            return refuse("Fighters are still launching or landing.");
        }

        let jump = |number| Task { order: JUMP_OUT, target: sector.point, number, ..Task::default() };
        if game.is(world, ship, ShipFlags::JUMPING) || !game.orders(world)?.push(world, ship, &jump(0))? {
            return refuse("We cannot warp just now.");
        }
        for (number, follower) in (1..).zip(flying) {
            game.orders(world)?.push(world, follower, &jump(number))?;
        }
        self.update(world, ship, |row| {
            row.towed = Object::NONE;
            if is_emergency {
                row.charge = 0.0;
                row.is_flat = row.has_capacitor().into();
                row.add_damage(SystemKind::WarpDrive, EMERGENCY_DAMAGE);
            } else {
                row.charge = (row.charge - cost).max(0.0);
            }
        });
        world.emit(Warp { ship, to: sector.name.clone().into(), emergency: is_emergency });
        if is_emergency {
            aye(format!("Emergency warp to {sector_name}!"))
        } else {
            aye(format!("Warping to {sector_name}."))
        }
    }
}
