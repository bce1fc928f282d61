//! The order `scoop`: a ship picks up the pod that the order is aimed at, or else each in turn.

use crate::{ORDER_MEMORY, Settings};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    events::Scooped,
    order::{Flying, Memory, Then},
    prelude::*,
};

pub const NAME: &str = "scoop";

/// The order's stages. In any other it looks for a pod. Its memory holds the pod that it has picked.
const APPROACHING: u32 = 1;
const PULLING_IN: u32 = 2;
const POD_ABOARD: u32 = 3;

/// A pod is pulled in from this near to touching.
const REACH: f64 = 4000.0;
const PULLING_TIME: Ticks = Ticks(200);

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Whether the order `scoop` takes whatever ship it is aimed at, and not only an escape pod, as in StarLancer.
        #[setting(default = false)]
        scoops_anything: bool,
    }
}

pub struct ScoopOrder {
    settings: Settings,
    memories: Column<Memory>,
}

/// Steers for the pod, unless it is within reach.
fn approach(flying: &Flying, pod: Object) -> Option<Controls> {
    let helm = flying.helm();
    let mark = flying.combat.mark(flying.world, pod, 0, When::Now);
    if flying.has_reached(mark.position, helm.radius + mark.radius + REACH) {
        return None;
    }
    let way = helm.clear_way(flying.combat, flying.world, mark.position, pod);
    Some(helm.fly(way, helm.throttle_to_reach(way)))
}

/// Sends the pod at the speed that brings it aboard as the time runs out.
fn pull_in(flying: &mut Flying, pod: Object) {
    let steps_left = f64::from(PULLING_TIME.0 - flying.age()) / f64::from(TICKS_PER_STEP);
    let pull = (flying.world.position(flying.ship) - flying.world.position(pod)) / steps_left.max(1.0);
    let velocity = flying.world.velocity(flying.ship) + pull;
    let pod = flying.combat.ship(flying.world, pod);
    pod.set_motion(motion::COAST).set_velocity(velocity).set_flag(ShipFlags::INTANGIBLE, true);
}

impl ScoopOrder {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { settings: host.settings()?, memories: host.column(ORDER_MEMORY)? })
    }

    pub fn update(&self, flying: &mut Flying) -> Result<Then> {
        let pod = flying.memory.object;
        match flying.memory.stage {
            APPROACHING if flying.combat.is_intact(flying.world, pod) => match approach(flying, pod) {
                Some(controls) => return Ok(Then::Steer(controls)),
                None => flying.enter(PULLING_IN),
            },
            PULLING_IN if flying.age() < PULLING_TIME.0 => pull_in(flying, pod),
            PULLING_IN => {
                flying.world.emit(Scooped { ship: flying.ship, pod });
                flying.world.remove(pod);
                flying.enter(POD_ABOARD);
            }
            _ => {
                let Some(next) = self.nearest_pod(flying) else { return Ok(Then::Done) };
                flying.memory.object = next;
                flying.enter(APPROACHING);
            }
        }
        Ok(Then::Steer(Controls::default()))
    }

    /// The pods that other ships are picking up, if those are left alone.
    fn claimed_pods(&self, flying: &Flying) -> Vec<Object> {
        if !self.settings.scoop_claim {
            return Vec::new();
        }
        let mut others = flying.combat.tasks.matching(flying.world, |task| task.order == Name::new(NAME));
        others.retain(|&other| other != flying.ship);
        others.into_iter().map(|other| self.memories.read(flying.world, other).object).collect()
    }

    /// The nearest pod that the order is aimed at, and that is out in the open and unclaimed.
    fn nearest_pod(&self, flying: &Flying) -> Option<Object> {
        let game = flying.combat;
        let view = &*flying.world;
        let Task { target, group, .. } = flying.task;
        let claimed = self.claimed_pods(flying);

        let mut pods = game.ships.matching(view, |ship| ship.class == Name::new("pod"));
        if game.mission::<MissionKeys>(view).is_ok_and(|keys| keys.scoops_anything) && target != flying.ship {
            pods.push(target);
        }
        pods.retain(|&pod| {
            let is_in_group = group != Name::NONE && game.ships.read(view, pod).group == group;
            let is_wanted = target == Object::NONE || pod == target || is_in_group;
            let is_launching = game.launches.read(view, pod).style != Name::NONE;
            is_wanted && game.is_intact(view, pod) && !is_launching && !claimed.contains(&pod)
        });
        let distance = |pod: Object| (view.position(pod) - view.position(flying.ship)).norm();
        pods.into_iter().min_by(|&one, &other| distance(one).total_cmp(&distance(other)))
    }
}
