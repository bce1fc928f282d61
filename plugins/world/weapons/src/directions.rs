//! What a mission tells a ship's weapons: to keep one sort safe, or what a turret is to shoot at.

use sortie_sdk::{
    command::{Call, Command, OBJECTS, Sort, done},
    export::Provide,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// How many ticks a missile turret waits between tries.
        #[setting(default = 2000, range = 1..=1_000_000)]
        missile_turret_wait: u32,
    }
}

/// The bits of the column `sortie.safeties`. That of the guns rests the turrets too.
pub const GUNS: u32 = 1;
pub const MISSILES: u32 = 2;

/// One turret: its ship, and the index of its base among the model's parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TurretBase {
    ship: Object,
    part: usize,
}

pub struct Directions {
    safeties: Column<u32>,
    targets: RefCell<BTreeMap<TurretBase, Object>>,
}

impl Directions {
    pub fn provide(host: &Host) -> Result<Rc<Self>> {
        let directions = Rc::new(Self { safeties: host.column("sortie.safeties")?, targets: RefCell::default() });
        let safeties = directions.safeties;
        let holds = [
            ("hold_guns", "Says whether the ships keep their guns and turrets safe.", GUNS),
            ("hold_missiles", "Says whether the ships keep their missiles on their racks.", MISSILES),
        ];
        for (name, help, bit) in holds {
            let hold = move |call: &mut Call| {
                let is_on = call.argument(1).is_true();
                for ship in call.ships(0)? {
                    safeties.change(call.world, ship, |bits| *bits = if is_on { *bits | bit } else { *bits & !bit });
                }
                done()
            };
            Command::new(name, help, hold).takes("who", Sort::SHIPS).takes("on", Sort::BOOL).provide(host)?;
        }

        let shared = directions.clone();
        let aim = move |call: &mut Call| {
            shared.aim_turrets(call)?;
            done()
        };
        let help = "Has the turret whose base is this part keep to one ship, of any side, until that is gone.";
        Command::new("aim_turret", help, aim)
            .takes("who", Sort::SHIPS)
            .takes("part", Sort::TEXT)
            .may_take("target", Sort::TEXT)
            .naming(OBJECTS)
            .provide(host)?;

        let shared = directions.clone();
        provide_state(host, "sortie.turret_targets", move |state| {
            state.list(shared.targets.borrow().iter(), |state, (turret, target)| {
                state.plain(&turret.ship).count(turret.part).plain(target);
            });
        })?;
        Ok(directions)
    }

    fn aim_turrets(&self, call: &Call) -> Result {
        let target = call.first(2)?;
        let mut targets = self.targets.borrow_mut();
        targets.retain(|turret, _| call.world.is_alive(turret.ship));
        for ship in call.ships(0)? {
            let Some(part) = call.world.part(ship, call.text(1)) else {
                return Err(Error::new(format_args!("the model has no part {:?}", call.text(1))));
            };
            targets.insert(TurretBase { ship, part }, target);
        }
        Ok(())
    }

    pub fn is_safe(&self, view: &View, ship: Object, weapons: u32) -> bool {
        self.safeties.read(view, ship) & weapons != 0
    }

    /// What a turret has been told to shoot at, while that can be aimed at.
    pub fn target_of(&self, game: &Game, view: &View, ship: Object, part: usize) -> Option<Object> {
        let target = *self.targets.borrow().get(&TurretBase { ship, part })?;
        if game.is_valid_target(view, target) { Some(target) } else { None }
    }
}

/// How long a missile turret waits in this mission.
pub fn missile_turret_wait(game: &Game, view: &View) -> Result<u32> {
    Ok(game.mission::<MissionKeys>(view)?.missile_turret_wait)
}
