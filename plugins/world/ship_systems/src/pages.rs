//! The computer's sector map, cargo list and damage report.

use crate::{
    Systems,
    display::colour_of,
    keys::{Upgrade, word},
    plant::{State, Unit},
    warp::{Sector, holding},
};
use sortie_sdk::{
    console::{Directive, PAGE, Response, aye},
    export::Provide,
    paint::{Align, Sheet, Theme, WHITE, faded},
    prelude::*,
    words::spoken,
};
use std::{f32::consts::TAU, rc::Rc};

/// How far a sound long-range scanner sees ships.
const LONG_RANGE: f64 = 6_000_000.0;
const LINE: f32 = 16.0;

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let has_systems = |systems: &Systems, view: &View, ship| systems.plants.read(view, ship).fitted != 0;
    let map = Directive::new(systems, "map", "computer", "Shows the sectors, and who is in them.", Systems::survey);
    map.when(|systems, view, _| !systems.sectors(view).is_empty()).shows(Systems::draw_map).provide(host)?;
    let damage = Directive::new(systems, "damage", "computer", "Shows each system, and the crew.", Systems::sum_up);
    damage.when(has_systems).shows(Systems::draw_damage).provide(host)?;
    let cargo =
        Directive::new(systems, "cargo", "computer", "Shows the stores and upgrades.", |systems, world, ship, _| {
            let plant = systems.plants.read(world, ship);
            aye(format!("Torpedoes in the hold: {}. Upgrades: {}.", plant.hold, plant.upgrades.count_ones()))
        });
    cargo.when(has_systems).shows(Systems::draw_cargo).provide(host)
}

impl Systems {
    /// The enemies and friends in each sector that the long-range scanner reaches.
    fn sightings(&self, view: &View, ship: Object, sectors: &[Sector]) -> Vec<Option<[u32; 2]>> {
        let reach = LONG_RANGE * self.output(view, ship, Unit::LongRangeScanner);
        let is_seen = |sector: &Sector| (sector.position - view.position(ship)).norm() < reach;
        self.census(view, ship, sectors)
            .into_iter()
            .zip(sectors)
            .map(|(counts, sector)| is_seen(sector).then_some(counts))
            .collect()
    }

    fn survey(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        let sightings = self.sightings(world, ship, &self.sectors(world));
        let (seen, enemies) =
            (sightings.iter().flatten().count(), sightings.iter().flatten().map(|counts| counts[0]).sum::<u32>());
        aye(format!("Sectors in range: {seen} of {}. Enemies seen: {enemies}.", sightings.len()))
    }

    fn draw_map(&self, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
        let (sectors, own) = (self.sectors(view), view.position(ship));
        let [low, high] =
            [Vector::inf, Vector::sup].map(|pick| sectors.iter().fold(own, |end, sector| pick(&end, &sector.position)));
        let scale =
            (f64::from(PAGE[0] - 120.0) / (high.x - low.x)).min(f64::from(PAGE[1] - 90.0) / (high.z - low.z)).min(1e-3);
        let spot = |place: Vector| {
            let offset = (place - (low + high) / 2.0) * scale;
            [PAGE[0] / 2.0 + offset.x as f32, PAGE[1] / 2.0 - 16.0 - offset.z as f32]
        };
        for line in (0..=PAGE[0] as u32).step_by(30).map(|line| line as f32) {
            sheet.rectangle([line, 0.0, line + 0.7, PAGE[1]], faded(theme.colour, 0.1))?;
            sheet.rectangle([0.0, line.min(PAGE[1]), PAGE[0], line.min(PAGE[1]) + 0.7], faded(theme.colour, 0.1))?;
        }
        let goal = Some(self.game.local_seat(view).goal).filter(|&goal| view.is_alive(goal));
        let (here, goal) = (holding(&sectors, own), goal.and_then(|goal| holding(&sectors, view.position(goal))));
        if let Some(goal) = goal {
            sheet.path(&[spot(own), spot(sectors[goal].position)], 1.0, faded(theme.colour, 0.6))?;
        }
        for (index, (sector, seen)) in sectors.iter().zip(self.sightings(view, ship, &sectors)).enumerate() {
            let ([x, y], fare) = (spot(sector.position), self.fare(view, ship, sector));
            let (colour, news) = match seen {
                None => (faded(WHITE, 0.45), "Out of range".into()),
                Some([0, 0]) => (faded(WHITE, 0.8), "Empty".into()),
                Some([0, friends]) => (theme.sides[0], sheet.pen.fill("{} friendly", &[&friends])?),
                Some([enemies, _]) => (theme.sides[1], sheet.pen.fill("{} hostile", &[&enemies])?),
            };
            sheet.arc([x, y], 10.0, [0.0, TAU], if goal == Some(index) { 2.6 } else { 1.2 }, colour)?;
            sheet.text(&spoken(&sector.name), [x, y + 12.0], Align::Centre, 13.0, WHITE)?;
            sheet.text(&news, [x, y + 27.0], Align::Centre, 10.0, colour)?;
            if here != Some(index) && fare.is_finite() {
                sheet.text(
                    &sheet.pen.fill("{} energy", &[&fare.round()])?,
                    [x, y + 38.0],
                    Align::Centre,
                    10.0,
                    theme.colour,
                )?;
            }
        }
        let [x, y] = spot(own);
        sheet.path(&[[x, y - 5.0], [x + 4.0, y + 4.0], [x - 4.0, y + 4.0], [x, y - 5.0]], 2.0, theme.colour)
    }

    fn sum_up(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        let plant = self.plants.read(world, ship);
        let [damaged, offline] = [State::Damaged, State::Offline]
            .map(|state| plant.units().filter(|&unit| plant.state(unit) == state).count());
        let hull = 100.0 * self.game.health(world, ship);
        aye(format!("Hull {hull:.0}%. Damaged: {damaged}. Offline: {offline}. Crew down: {}.", plant.down.count_ones()))
    }

    fn draw_damage(&self, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
        let (plant, top) = (self.plants.read(view, ship), |row: usize| LINE * (row + 1) as f32 + 2.0);
        sheet.heading("Systems", [0.0, 0.0], Align::Left, theme.colour)?;
        for (row, unit) in plant.units().enumerate() {
            let (y, colour) = (top(row), colour_of(plant.state(unit), theme));
            sheet.text(&spoken(&word(&unit)), [0.0, y], Align::Left, 12.0, WHITE)?;
            sheet.bar([136.0, y + 5.0, 184.0, y + 10.0], plant.health(unit), colour)?;
            sheet.text(&word(&plant.state(unit)), [190.0, y + 1.0], Align::Left, 10.0, colour)?;
        }
        sheet.heading("Crew", [258.0, 0.0], Align::Left, theme.colour)?;
        for (row, member) in self.hands(view, ship).iter().enumerate() {
            let (duty, colour) = match usize::from(plant.jobs[row]).checked_sub(1).and_then(|job| Unit::ALL.get(job)) {
                _ if member.is_down => ("down".into(), theme.sides[1]),
                Some(unit) => (word(unit), theme.colour),
                None => (member.post.to_string(), faded(WHITE, 0.6)),
            };
            sheet.text(&member.name, [258.0, top(row)], Align::Left, 12.0, WHITE)?;
            sheet.text(&spoken(&duty), [PAGE[0], top(row) + 1.0], Align::Right, 10.0, colour)?;
        }
        Ok(())
    }

    fn draw_cargo(&self, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
        let (plant, arms) = (self.plants.read(view, ship), self.game.arms.read(view, ship));
        sheet.heading("Stores", [0.0, 0.0], Align::Left, theme.colour)?;
        let stores = [
            ("Energy", plant.charge as u32),
            ("Torpedoes in the hold", plant.hold),
            ("Countermeasures", arms.countermeasures),
        ];
        for ((name, count), y) in stores.into_iter().zip([18.0, 36.0, 54.0]) {
            sheet.text(name, [0.0, y], Align::Left, 13.0, WHITE)?;
            sheet.text(&count.to_string(), [PAGE[0], y], Align::Right, 13.0, theme.colour)?;
        }
        sheet.heading("Upgrades", [0.0, 88.0], Align::Left, theme.colour)?;
        for (row, upgrade) in Upgrade::ALL.into_iter().enumerate() {
            let (y, is_held) = (106.0 + 32.0 * row as f32, plant.holds(upgrade));
            let (news, colour) = if is_held { ("Fitted", theme.sides[0]) } else { ("Not found", faded(WHITE, 0.45)) };
            let effect = match upgrade {
                Upgrade::JumpDrive => "A warp takes a third of the energy.",
                Upgrade::LaserCouplings => "The guns recharge half as fast again.",
                Upgrade::PhasedLasers => "Every shot deals half as much again.",
                Upgrade::LayeredShields => "The shields hold half as much again.",
                Upgrade::AntimatterTorpedoes => "The last rack is loaded. Stand well back.",
            };
            sheet.text(&spoken(&word(&upgrade)), [0.0, y], Align::Left, 13.0, if is_held { WHITE } else { colour })?;
            sheet.text(effect, [0.0, y + 15.0], Align::Left, 10.0, faded(WHITE, 0.55))?;
            sheet.text(news, [PAGE[0], y], Align::Right, 12.0, colour)?;
        }
        Ok(())
    }
}
