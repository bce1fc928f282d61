//! The drive that goes between sectors. The jump itself is the order `jump_out`, and travel is `warp_travel`.

use crate::{
    Systems,
    keys::Upgrade,
    row::SystemKind,
    sectors::{Sector, sector_at},
    warp_travel::{self, FACTORS, TRAVEL},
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
/// The word that ends travel at warp.
const STOP: &str = "stop";
const JUMP_OUT: Name = Name::new("jump_out");

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let help = "Jumps to a sector, or in an emergency to a quiet one. With a factor first, travels there.";
    Directive::new(systems, "warp", "helm", help, Systems::order_warp)
        .when(|systems, view, ship| systems.has(view, ship, SystemKind::WarpDrive) && !systems.sectors(view).is_empty())
        .takes(Systems::warp_choices)
        .provide(host)
}

impl Systems {
    fn warp_choices(&self, view: &View, ship: Object, words: &[RString]) -> Vec<String> {
        let mut choices: Vec<String> = self.sectors(view).into_iter().map(|sector| sector.name).collect();
        match words {
            [] if self.is_travelling(view, ship) => return vec![STOP.into()],
            [] => choices.push(EMERGENCY.into()),
            [first] if self.factor_in(view, first).is_some() => return choices,
            _ => return Vec::new(),
        }
        for word in FACTORS.map(|factor| factor.to_string()) {
            if self.factor_in(view, &word).is_some() {
                choices.push(word);
            }
        }
        choices
    }

    /// The factor of warp that a word is, unless a sector has it for a name.
    fn factor_in(&self, view: &View, word: &str) -> Option<i32> {
        let factor = word.parse().ok().filter(|_| self.settings.warp_factors)?;
        if self.sectors(view).iter().any(|sector| sector.name == word) { None } else { Some(factor) }
    }

    fn order_warp(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        if self.is_travelling(world, ship) {
            self.stop_travelling(world, ship)?;
            return aye(tr!("All stop."));
        }
        let first = words.first().map_or("", RString::as_str);
        match (self.factor_in(world, first), words.get(1)) {
            (Some(factor), Some(sector)) => self.order_travel(world, ship, sector, factor),
            _ => self.warp(world, ship, first),
        }
    }

    pub fn is_travelling(&self, view: &View, ship: Object) -> bool {
        self.game.tasks.read(view, ship).order == TRAVEL
    }

    pub fn stop_travelling(&self, world: &mut World, ship: Object) -> Result {
        self.game.orders(world)?.signal(world, ship, TRAVEL)?;
        Ok(())
    }

    /// The energy that a ship needs to jump a distance. It is not finite while the drive is offline.
    pub fn energy_to_go(&self, view: &View, ship: Object, distance: f64) -> f64 {
        let share = if self.rows.read(view, ship).has_upgrade(Upgrade::JumpDrive) { JUMP_DRIVE_SHARE } else { 1.0 };
        distance * ENERGY_A_UNIT * share / self.output(view, ship, SystemKind::WarpDrive)
    }

    /// The energy that a ship needs to jump to a sector.
    pub fn warp_cost(&self, view: &View, ship: Object, to: &Sector) -> f64 {
        self.energy_to_go(view, ship, (to.position - view.position(ship)).norm())
    }

    /// Sets out for a sector at a factor of warp, even if the capacitor will not last the way.
    fn order_travel(&self, world: &mut World, ship: Object, destination: &str, factor: i32) -> Result<Response> {
        let game = &self.game;
        let sectors = self.sectors(world);
        let Some(sector) = sectors.iter().find(|sector| sector.name == destination) else {
            return refuse(tr!("There is nowhere to go."));
        };
        if self.output(world, ship, SystemKind::WarpDrive) == 0.0 {
            return refuse(tr!("The warp drive is offline."));
        }
        if self.rows.read(world, ship).is_flat != 0 {
            return refuse(tr!("The capacitor is flat."));
        }
        if self.followers(world, ship)?.into_iter().any(|other| game.is_on_deck(world, other, ship)) {
            return refuse(tr!("Fighters are still launching or landing."));
        }
        let is_free = game.order_has(world, ship, OrderProperties::PILOTED);
        if !is_free || !game.orders(world)?.push(world, ship, &warp_travel::task(sector.point, factor))? {
            return refuse(tr!("We cannot warp just now."));
        }
        aye(tr!(
            "Warp {factor} for {sector}. It will take {energy} energy.",
            factor = factor,
            sector = spoken(&sector.name),
            energy = (self.warp_cost(world, ship, sector) * warp_travel::cost_at(factor)).round()
        ))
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
    pub fn followers(&self, view: &View, ship: Object) -> Result<Vec<Object>> {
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
            return refuse(tr!("There is nowhere to go."));
        };
        let sector = &sectors[index];
        let sector_name = spoken(&sector.name);
        if self.output(world, ship, SystemKind::WarpDrive) == 0.0 {
            return refuse(tr!("The warp drive is offline."));
        }
        if sector_at(&sectors, world.position(ship)) == Some(index) {
            return refuse(tr!("We are at {sector} already.", sector = sector_name));
        }
        let row = self.rows.read(world, ship);
        let cost = self.warp_cost(world, ship, sector) as f32;
        if !is_emergency && row.has_capacitor() && row.charge < cost {
            return refuse(tr!(
                "{sector} takes {cost} energy, and we have {charge}.",
                sector = sector_name,
                cost = format_args!("{cost:.0}"),
                charge = row.charge.floor()
            ));
        }
        let (on_deck, flying): (Vec<Object>, Vec<Object>) =
            self.followers(world, ship)?.into_iter().partition(|&other| game.is_on_deck(world, other, ship));
        if !is_emergency && !on_deck.is_empty() {
            return refuse(tr!("Fighters are still launching or landing."));
        }

        let jump = |number| Task { order: JUMP_OUT, target: sector.point, number, ..Task::default() };
        if game.is(world, ship, ShipFlags::JUMPING) || !game.orders(world)?.push(world, ship, &jump(0))? {
            return refuse(tr!("We cannot warp just now."));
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
            aye(tr!("Emergency warp to {sector}!", sector = sector_name))
        } else {
            aye(tr!("Warping to {sector}.", sector = sector_name))
        }
    }
}
