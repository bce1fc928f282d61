//! The target scanner, which reads whatever the ship is aimed at.

use crate::{KILOMETRE, Systems, distance, keys::Upgrade, row::SystemKind, upkeep::STEP_SECONDS};
use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    events::Scanned,
    export::Provide,
    prelude::*,
    words::joined,
};
use std::rc::Rc;

const SCAN_RANGE: f64 = 160.0 * KILOMETRE;
/// How long a sound scanner takes to read a ship.
const SCAN_SECONDS: f32 = 3.0;
const FIGHTER: Name = Name::new("fighter");
/// The percentage of a ship's shields that each of its four quadrants holds.
const PERCENT_A_QUADRANT: f32 = 25.0;

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    Directive::new(systems, "scan", "science", "Reports the target's state and cargo.", Systems::report_scan)
        .when(|systems, view, ship| systems.has(view, ship, SystemKind::TargetScanner))
        .provide(host)
}

impl Systems {
    /// Why a ship cannot scan its target, if it cannot.
    fn scan_obstacle(&self, view: &View, ship: Object) -> Option<&'static str> {
        let target = self.game.aims.read(view, ship).target;
        if self.output(view, ship, SystemKind::TargetScanner) == 0.0 {
            Some(tr!("The target scanner is offline."))
        } else if !self.game.is_valid_target(view, target) {
            Some(tr!("We have no target."))
        } else if self.game.ships.read(view, target).class == FIGHTER {
            Some(tr!("It is too small to scan."))
        } else if distance(view, ship, target) > SCAN_RANGE {
            Some(tr!("It is too far off to scan."))
        } else {
            None
        }
    }

    /// Does a step's reading of the target. A new target starts it again.
    pub fn scan(&self, world: &mut World, ship: Object) {
        let row = self.rows.read(world, ship);
        let target = self.game.aims.read(world, ship).target;
        let before = if row.scan_target == target { row.scan_progress } else { 0.0 };
        let gain = self.output(world, ship, SystemKind::TargetScanner) as f32 * STEP_SECONDS / SCAN_SECONDS;
        let can_scan = row.has(SystemKind::TargetScanner) && self.scan_obstacle(world, ship).is_none();
        let progress = if can_scan { (before + gain).min(1.0) } else { 0.0 };
        self.rows.change(world, ship, |row| {
            row.scan_target = target;
            row.scan_progress = progress;
        });
        if before < 1.0 && progress == 1.0 {
            world.emit(Scanned { ship: target, by: ship });
        }
    }

    /// What a finished scan says of a ship.
    pub fn scan_findings(&self, view: &View, target: Object) -> String {
        let hull = self.game.hulls.read(view, target);
        let row = self.rows.read(view, target);
        let mut findings =
            vec![tr!("hull {percent}%", percent = format_args!("{:.0}", 100.0 * self.game.health(view, target)))];
        if hull.full_shield > 0.0 {
            let shields: f32 = hull.shields.iter().sum();
            let percent = PERCENT_A_QUADRANT * shields / hull.full_shield;
            findings.push(tr!("shields {percent}%", percent = format_args!("{percent:.0}")));
        }
        for system in row.systems() {
            if row.output(system, &self.settings) < 1.0 {
                let condition = row.condition(system).wording();
                findings.push(tr!(
                    "{system} {condition}",
                    system = system.wording().in_sentence,
                    condition = condition
                ));
            }
        }
        for upgrade in Upgrade::ALL {
            if row.has_upgrade(upgrade) {
                findings.push(tr!("holds {upgrade}", upgrade = upgrade.wording().in_sentence));
            }
        }
        if let Some(cargo) = self.game.cargo(view, target).filter(|cargo| !cargo.is_empty()) {
            findings.push(tr!("holds {cargo}", cargo = cargo));
        }
        tr!("{ship}: {findings}.", ship = self.game.title(view, target), findings = joined(findings))
    }

    fn report_scan(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        if let Some(obstacle) = self.scan_obstacle(world, ship) {
            return refuse(obstacle);
        }
        let row = self.rows.read(world, ship);
        if row.scan_progress < 1.0 {
            return aye(tr!(
                "The scan is {percent}% done.",
                percent = format_args!("{:.0}", 100.0 * row.scan_progress)
            ));
        }
        aye(self.scan_findings(world, row.scan_target))
    }
}
