//! How a limpet car docks: it slides on to a hull, leaves its pod there or takes it back, and backs away.
//! The pod has the order `cling`, which keeps it on the hull.

use crate::{
    dock::{APPROACHING, JOINING_DISTANCE, SLIDE_LENGTH, SLIDE_TIME, SLIDING_IN, Undocked},
    glide::{self, Glide},
    port::{Choice, PortTable, Ports, berth_at},
};
use sortie_sdk::{
    abi::{game::collision::Sweep, space::Pose},
    events::Docked,
    math::{locate, seen_from},
    order::{Flying, Then},
    parts::place_in_model,
    prelude::*,
};

pub const CLING: &str = "cling";

/// The stages that follow the slide.
const CLAMPING: u32 = 2;
/// It holds on with no pod to leave, as when its crew goes aboard.
const HOLDING: u32 = 3;
const BACKING_AWAY: u32 = 4;
const RESETTING: u32 = 5;

/// Clamping, backing away and resetting the clamps each take this long.
const STAGE_TIME: Ticks = Ticks(400);
/// How far it backs away.
const BACKING_DISTANCE: f64 = 6000.0;

sortie_sdk::settings! {
    pub struct LimpetTable in "ship.limpet" {
        /// The type of the pod that it leaves on a hull. With none, it holds on until it is told to undock.
        #[setting(names = "ships")]
        pod: Option<Located<String>>,
        /// The part of its model that stands for the pod while that is aboard.
        #[setting(default = "pod".into())]
        part: String,
        /// The track that works its clamps.
        #[setting(default = "clamp".into())]
        clamps: String,
    }
}

sortie_sdk::events! {
    /// A limpet car has fixed its pod to a hull.
    pub struct LimpetPlanted = "limpet_planted" in Simulation {
        /// The car.
        ship: Object,
        /// The pod.
        pod: Object,
        /// The ship that it is on.
        on: Object,
    }
}

sortie_sdk::plain! {
    /// The column `sortie.limpet`, of a car or of a pod.
    struct Limpet {
        /// Where it rests, in the frame of its order's target.
        berth: Pose,
        /// The pod that a car has left, or none.
        pod: Object,
    }
}

pub struct Limpets {
    rows: Column<Limpet>,
    ports: Ports,
}

/// A car's pod, as its model has it.
struct PodPart {
    index: usize,
    /// Its place in the car's frame.
    rest: Place,
    is_aboard: bool,
}

impl PodPart {
    fn of(view: &View, car: Object, keys: &LimpetTable) -> Option<Self> {
        let index = view.part(car, &keys.part)?;
        let rest = place_in_model(view.model(car)?, &[], index, When::Now);
        Some(Self { index, rest, is_aboard: !view.parts(car)[index].flags.has(PartFlags::HIDDEN) })
    }
}

/// The spot of the target's hull that faces the ship, with its nose into the hull, in the target's frame.
fn spot_on_hull(flying: &Flying) -> Result<Option<Place>> {
    let view = &*flying.world;
    let target = flying.task.target;
    let from = view.position(flying.ship);
    let frame = view.place(target);
    let space = flying.combat.space(view)?;
    let to = frame.translation.vector;
    let times = [view.tick().into(); 2];
    let line = Sweep { from: from.abi(), to: to.abi(), times, ignores: [flying.ship; 2], ..Sweep::default() };
    let mut contacts = space.sweep(view, [line].as_slice().into())?;
    if contacts.iter().all(|contact| contact.object != target) {
        let reach = (to - from).norm() + flying.combat.ships.read(view, target).radius;
        contacts = space.within(view, from.abi(), reach)?;
    }
    let Some(contact) = contacts.iter().find(|contact| contact.object == target) else { return Ok(None) };
    let inward = seen_from(&frame, locate(&frame, contact.at.na()) - contact.normal.na());
    Ok(Some(look_at(contact.at.na(), inward, Rotation::identity())))
}

impl Limpets {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { rows: host.column("sortie.limpet")?, ports: Ports::new(host)? })
    }

    /// The pod that a car has left on its order's target, if it is still there.
    fn pod_on_target(&self, flying: &Flying) -> Option<Object> {
        let pod = self.rows.read(flying.world, flying.ship).pod;
        let task = flying.combat.tasks.read(flying.world, pod);
        (task.order == Name::new(CLING) && task.target == flying.task.target).then_some(pod)
    }

    /// Where a car rests: over its own pod, or else at a port, or if the target has none on the bare hull.
    fn choose_berth(&self, flying: &mut Flying, keys: &LimpetTable, table: &PortTable) -> Result<Choice> {
        if let Some(pod) = self.pod_on_target(flying)
            && let Some(part) = PodPart::of(flying.world, flying.ship, keys)
        {
            return Ok(Choice::Port(self.rows.read(flying.world, pod).berth.na() * part.rest.inverse()));
        }
        let mut choice = self.ports.claim(flying, table);
        let has_no_port_for_it = flying.task.has_index == 0 && matches!(choice, Choice::Missing);
        if has_no_port_for_it || table.is_shared() {
            choice = spot_on_hull(flying)?.map_or(Choice::Wait, Choice::Port);
        }
        let Choice::Port(port) = choice else { return Ok(choice) };
        let own: PortTable = flying.combat.type_table(flying.world, flying.ship, "port")?;
        let nose_tip = Vector::z() * flying.world.model(flying.ship).map_or(0.0, |model| model.bounds.max.z);
        Ok(Choice::Port(berth_at(&port, own.own.unwrap_or(nose_tip))))
    }

    /// One step of a car's docking. There is no answer if the port that it was sent to is missing.
    pub fn dock(&self, flying: &mut Flying, keys: &LimpetTable) -> Result<Option<Then>> {
        let Flying { ship, task: Task { target, .. }, .. } = *flying;
        if !flying.combat.is_intact(flying.world, target) {
            if matches!(flying.memory.stage, SLIDING_IN | CLAMPING | HOLDING) {
                flying.combat.shipyard(flying.world)?.destroy(flying.world, ship, Object::NONE, 0)?;
            }
            return Ok(Some(Then::Done));
        }
        let table: PortTable = flying.combat.type_table(flying.world, target, "port")?;
        // The order's memory holds the target once the berth is chosen.
        if flying.memory.object != target {
            match self.choose_berth(flying, keys, &table)? {
                Choice::Port(berth) => self.rows.change(flying.world, ship, |row| row.berth = berth.abi()),
                Choice::Wait if flying.task.signalled != 0 => return Ok(Some(Then::Done)),
                Choice::Wait => return Ok(Some(Then::Steer(Controls::default()))),
                Choice::Missing => return Ok(None),
            }
            flying.memory.object = target;
        }
        self.advance(flying, keys, &table).map(Some)
    }

    fn advance(&self, flying: &mut Flying, keys: &LimpetTable, table: &PortTable) -> Result<Then> {
        let Flying { ship, task: Task { target, signalled, .. }, .. } = *flying;
        let berth = self.rows.read(flying.world, ship).berth.na();
        let behind = |distance: f64| place(locate(&berth, Vector::z() * -distance), berth.rotation);
        let is_stage_over = flying.age() >= STAGE_TIME.0;
        match flying.memory.stage {
            APPROACHING if signalled != 0 => return Ok(Then::Done),
            APPROACHING => {
                let start = (flying.world.place(target) * behind(SLIDE_LENGTH)).translation.vector;
                if !flying.has_reached(start, JOINING_DISTANCE) {
                    return Ok(Then::Steer(flying.toward(start, 1.0)));
                }
                glide::begin(flying, target, SLIDING_IN);
                glide::expose(flying, target);
            }
            SLIDING_IN if flying.age() >= SLIDE_TIME.0 => self.latch(flying, keys, table)?,
            CLAMPING if is_stage_over => back_away(flying),
            HOLDING if signalled != 0 || table.stay.is_some_and(|stay| flying.age() >= stay) => back_away(flying),
            BACKING_AWAY if is_stage_over => {
                Play::onward(&keys.clamps, -1.0).on_all(flying.world, ship, STAGE_TIME);
                flying.ship().set_throttle(0.0);
                flying.enter(RESETTING);
            }
            RESETTING if is_stage_over => {
                if self.pod_on_target(flying).is_some() {
                    flying.world.emit(Docked { ship, with: target });
                } else {
                    flying.world.emit(Undocked { ship, from: target });
                }
                return Ok(Then::Done);
            }
            _ => {}
        }

        let corner = behind(SLIDE_LENGTH / 2.0).translation.vector;
        match flying.memory.stage {
            SLIDING_IN => Glide { corner, end: berth, length: SLIDE_TIME }.advance(flying, target),
            BACKING_AWAY => {
                let corner = behind(BACKING_DISTANCE / 4.0).translation.vector;
                Glide { corner, end: behind(BACKING_DISTANCE), length: STAGE_TIME }.advance(flying, target);
            }
            RESETTING => glide::hold(flying, target, &behind(BACKING_DISTANCE)),
            _ => glide::hold(flying, target, &berth),
        }
        Ok(Then::Hold)
    }

    /// The car has reached the hull. It leaves its pod, takes it back, or just holds on.
    fn latch(&self, flying: &mut Flying, keys: &LimpetTable, table: &PortTable) -> Result {
        let ship = flying.ship;
        Play::onward(&keys.clamps, 1.0).on_all(flying.world, ship, STAGE_TIME);
        flying.ship().set_throttle(0.0).play_sound("limpet_cut");
        let pod_type = keys.pod.as_ref().filter(|_| table.stay.is_none());
        let Some((pod_type, part)) = pod_type.zip(PodPart::of(flying.world, ship, keys)) else {
            flying.world.emit(Docked { ship, with: flying.task.target });
            flying.enter(HOLDING);
            return Ok(());
        };
        if part.is_aboard {
            self.leave_pod(flying, pod_type, &part)?;
            flying.world.parts_mut(ship)[part.index].flags.set(PartFlags::HIDDEN, true);
        } else if let Some(pod) = self.pod_on_target(flying) {
            flying.combat.orders(flying.world)?.clear(flying.world, pod)?;
            flying.world.remove(pod);
            flying.world.parts_mut(ship)[part.index].flags.set(PartFlags::HIDDEN, false);
        }
        flying.enter(CLAMPING);
        Ok(())
    }

    fn leave_pod(&self, flying: &mut Flying, pod_type: &Located<String>, part: &PodPart) -> Result {
        let Flying { ship, combat: game, task: Task { target, .. }, .. } = *flying;
        let world = &mut *flying.world;
        let name = format!("{}_pod", world.name_of(ship));
        let record = Fields::default().with("name", name).with("type", pod_type.value.clone());
        let pod = match game.shipyard(world)?.make(world, &Node::from_value("", &record.into())) {
            Ok(pod) => pod,
            Err(problem) => {
                game.host.warn(problem.at(pod_type.span));
                return Ok(());
            }
        };
        let berth = (self.rows.read(world, ship).berth.na() * part.rest).abi();
        let start = world.place(ship) * part.rest;
        let side = game.side_of(world, ship);
        world.put(pod, &start);
        self.rows.change(world, pod, |row| row.berth = berth);
        self.rows.change(world, ship, |row| row.pod = pod);
        game.ships.change(world, pod, |row| row.side = side);
        let velocity = world.velocity(ship);
        game.ship(world, pod).pass_through(ship).set_motion(motion::COAST).set_velocity(velocity);
        glide::pass_through(game, world, pod, target);
        game.order(world, pod, Name::new(CLING), target)?;
        world.emit(LimpetPlanted { ship, pod, on: target });
        Ok(())
    }

    /// Keeps a pod on a hull, and destroys it with that. Any other ship that has the order clings where it is.
    pub fn cling(&self, flying: &mut Flying) -> Result<Then> {
        let Flying { ship, task: Task { target, .. }, .. } = *flying;
        if target == Object::NONE {
            return Ok(Then::Done);
        }
        if !flying.world.is_alive(target) {
            flying.world.remove(ship);
            return Ok(Then::Done);
        }
        if !flying.combat.is_intact(flying.world, target) {
            flying.combat.shipyard(flying.world)?.destroy(flying.world, ship, Object::NONE, 0)?;
            return Ok(Then::Done);
        }
        if flying.memory.stage != HOLDING {
            glide::begin(flying, target, HOLDING);
            glide::expose(flying, target);
            flying.ship().set_throttle(0.0);
            let berth = self.rows.read(flying.world, ship).berth;
            if berth != Pose::default() {
                flying.memory.pose = berth;
            }
        }
        // It goes through a jump with the hull.
        for flag in [ShipFlags::VANISHED, ShipFlags::INTANGIBLE] {
            let is_on = flying.combat.is(flying.world, target, flag);
            flying.ship().set_flag(flag, is_on);
        }
        glide::hold(flying, target, &flying.memory.pose.na());
        Ok(Then::Hold)
    }
}

fn back_away(flying: &mut Flying) {
    let target = flying.task.target;
    glide::begin(flying, target, BACKING_AWAY);
    glide::expose(flying, target);
}
