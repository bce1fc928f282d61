//! Rounds in flight, and the ways in which plugins add to what they can do.

use super::{collision::Contact, hull::Blow, ship::Side};
use crate::{
    data::{Name, Node, Object},
    host::world::{View, World},
    space::{Pose, Quat, Vec3},
};
use abi_stable::std_types::{RArc, RSlice, RStr, RVec};

/// What a [`Trigger`] answers when it will not fire unless the round's motion changes.
pub const NEVER: u32 = u32::MAX;

crate::flags! {
    /// What sort of weapon a munition is.
    Nature {
        /// Its gun charges while it is held, and fires when it is let go.
        CHARGED = 1,
        /// Turrets fire it from further away.
        FLAK = 2,
        /// It cannot be launched without a lock.
        NEEDS_LOCK = 4,
        /// It can hurt the heaviest armour.
        TORPEDO = 8,
        /// The player's are given no target.
        UNGUIDED = 16,
        /// It is a [`Beam`], and makes no round. Its `lock_range` is how far it reaches.
        BEAM = 32,
    }
}

crate::flags! {
    /// What a round is doing.
    Conduct {
        /// Its motor is lit.
        THRUSTING = 1,
        /// It steers for its tracer.
        HOMING = 2,
        /// It follows a cloaked tracer too.
        SEES_CLOAKED = 4,
        /// It picks a tracer whenever it has none.
        SEEKS = 8,
        /// It is over when it loses its tracer.
        NEEDS_TRACER = 16,
        /// Its velocity changes whenever its owner's does.
        CARRIED = 32,
    }
}

crate::flags! {
    /// What an action does to the round's blocks.
    Deeds {
        /// The blocks that are welded to this one get an impulse.
        IMPULSE = 1,
        /// This block is destroyed.
        DESTROY = 2,
        /// Every block of the round is destroyed.
        SHATTER = 4,
        /// This block's welds are cut.
        UNWELD = 8,
        /// The round tries to draw off a missile that is homing on its owner.
        LURE = 16,
        /// The round's motion has changed.
        MOVED = 32,
    }
}

crate::codes! {
    /// What a hook makes of a contact.
    Verdict {
        /// Whatever would have happened.
        USUAL = 0,
        /// The round flies on as if nothing were there.
        PASS = 1,
        /// The round is gone, and does nothing.
        VANISH = 2,
        /// The round hits and stops, though it might have ripped or bounced.
        STOP = 3,
    }
}

crate::plain! {
    /// What a gun or rack needs to know of a munition.
    pub struct Stats {
        /// Its name.
        pub kind: Name,
        /// Units a step as it leaves.
        pub speed: f64,
        /// How far away a lock can be had.
        pub lock_range: f64,
        /// How many ticks it lasts.
        pub life: u32,
        /// The ticks between a gun's shots.
        pub interval: u32,
        /// What a shot takes from the guns' charge. With none it takes a round.
        pub energy: f32,
        /// How many a rack holds. A gun's shot has none.
        pub per_rack: u32,
        /// How many ticks a lock takes.
        pub lock_ticks: u32,
        /// The fuel that a rack of it adds.
        pub fuel: u32,
        /// What sort of weapon it is.
        pub nature: Nature,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }

    /// A request for a new round.
    pub struct Firing {
        /// A munition that has been loaded.
        pub kind: Name,
        /// Who gets the credit, and is never hit by it.
        pub owner: Object,
        /// What it is aimed at, or none.
        pub tracer: Object,
        /// Where it starts, pointing the way that it flies.
        pub pose: Pose,
        /// The velocity of what fires it, which some munitions take on.
        pub carried: Vec3,
        /// One more than the index of the tracer's part. Zero is the whole ship.
        pub tracer_part: u32,
        /// Its owner's side.
        pub side: Side,
        /// Multiplies its damage.
        pub strength: f32,
        /// What it adds to its chance of drawing off a missile, in percent.
        pub luck: u32,
    }

    /// A round in flight. At tick `t` it is at `position + velocity × (t − since) / 4`.
    pub struct Round {
        /// A number that no other round of the mission has.
        pub id: u64,
        /// Its munition.
        pub kind: Name,
        /// Who gets the credit, and is never hit by it.
        pub owner: Object,
        /// What it is aimed at, or none.
        pub tracer: Object,
        /// Where it was at `since`.
        pub position: Vec3,
        /// Units a step.
        pub velocity: Vec3,
        /// Which way it points.
        pub rotation: Quat,
        /// Where its tracer was when it was fired.
        pub mark: Vec3,
        /// A time in ticks.
        pub since: f64,
        /// How far it had flown by then.
        pub flown: f64,
        /// How far it has turned in all, in radians.
        pub turned: f32,
        /// Its pitch, yaw and roll, in radians a step.
        pub rates: [f32; 3],
        /// The speed that its motor tends to.
        pub top_speed: f32,
        /// Its fastest turn when homing, in radians a step.
        pub turn: f32,
        /// What its speed is multiplied by on each step, until that is past `limit`.
        pub growth: f32,
        /// See `growth`.
        pub limit: f32,
        /// Multiplies its damage.
        pub strength: f32,
        /// The tick on which it was fired.
        pub born: u32,
        /// One more than the index of the tracer's part. Zero is the whole ship.
        pub tracer_part: u32,
        /// Its owner's side.
        pub side: Side,
        /// What it is doing.
        pub conduct: Conduct,
        /// What it adds to its chance of drawing off a missile, in percent.
        pub luck: u32,
    }

    /// A request for a beam from a turret, which follows its tracer.
    pub struct BeamFiring {
        /// The munition, its owner, its tracer and its muzzle.
        pub firing: Firing,
        /// The index of the owner's part that it comes from. It goes out if that is shot off.
        pub emitter: u32,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }

    /// A beam that is charging or burning, as of the last step.
    pub struct Beam {
        /// A number that no other beam of the mission has.
        pub id: u64,
        /// Its munition, whose file has its `look`.
        pub kind: Name,
        /// The ship that fires it.
        pub owner: Object,
        /// What it is aimed at, or none.
        pub target: Object,
        /// What it is burning into, or none. While it charges that is none.
        pub touching: Object,
        /// Where it starts, in its owner's frame.
        pub muzzle: Vec3,
        /// Where it ends, in the world. While it charges, this is the point that it is aimed at.
        pub end: Vec3,
        /// Where it ends, in the frame of what it is touching.
        pub at: Vec3,
        /// Which way the surface faces there, in the world's frame.
        pub normal: Vec3,
        /// How thick it is.
        pub width: f64,
        /// The tick on which it began to charge.
        pub began_on: u32,
        /// The tick from which it burns.
        pub lit_on: u32,
        /// The tick on which it goes out, unless it is cut short.
        pub ends_on: u32,
        /// One more than the index of the owner's part that it comes from. Zero is a fixed gun.
        pub emitter: u32,
        /// The index of the part that it is touching.
        pub part: u32,
        /// Its owner's side.
        pub side: Side,
    }
}

impl Beam {
    /// Whether it has finished charging by a tick.
    pub fn is_lit(&self, tick: u32) -> bool {
        tick >= self.lit_on
    }

    /// Whether it charges for five seconds or more, so that its target should find cover and not try to dodge.
    pub fn is_slow(&self) -> bool {
        self.lit_on.saturating_sub(self.began_on) >= 5 * crate::space::TICKS_PER_SECOND
    }
}

crate::interface! {
    /// Every round in flight, provided as `munitions`.
    Munitions, MunitionsRef, munitions_table = "munitions" {
        /// Reads `munitions/NAME.toml` and all that it spawns, unless that has been done.
        fn load(view: &View, name: RStr<'_>) -> Stats;
        /// The file of a munition that has been loaded.
        fn file(kind: Name) -> RArc<Node>;
        /// Queues new rounds, which are flying by the end of the next collision phase.
        fn fire(world: &mut World, firings: RSlice<'_, Firing>) -> ();
        /// Sets off the rounds of an owner's that are waiting for a signal.
        fn signal(world: &mut World, owner: Object) -> ();
        /// The rounds within a distance of a point, or only those whose motors are lit.
        fn rounds(view: &View, centre: Vec3, radius: f64, only_lit: bool) -> RVec<Round>;
        /// How many are in flight.
        fn count() -> u32;
    }
}

crate::interface! {
    /// Every beam, provided as `beams`. They are apart from [`Munitions`] so that a plugin that wraps that, and
    /// knows nothing of beams, does not put them out.
    Beams, BeamsRef, beams_table = "beams" {
        /// Every beam that is charging or burning, the oldest first.
        fn beams(view: &View) -> RVec<Beam>;
        /// Starts turrets' beams charging. One that is given to `Munitions::fire` is fixed to its ship, and follows nothing.
        fn fire_beams(world: &mut World, firings: RSlice<'_, BeamFiring>) -> ();
    }
}

crate::interface! {
    /// A thing that a block can wait for, provided under the name that munition files give as `trigger`.
    Trigger, TriggerRef, trigger_table = "munition_trigger" {
        /// Reads its keys from one reaction of a file, and gives a number that stands for them.
        fn prepare(reaction: &Node) -> u32;
        /// Zero if it fires now. Otherwise the ticks before it is worth asking again, or [`NEVER`].
        /// It is also asked again whenever an action or a bounce changes the round's motion.
        fn wait(view: &View, prepared: u32, round: &Round) -> u32;
    }
}

crate::interface! {
    /// A thing that a block can do, provided under the name that munition files give as `action`.
    Action, ActionRef, action_table = "munition_action" {
        /// Reads its keys from one reaction of a file, and gives a number that stands for them.
        fn prepare(reaction: &Node) -> u32;
        /// Does it. It may change how the round moves, but not where it is.
        fn act(world: &mut World, prepared: u32, round: &mut Round) -> Deeds;
    }
}

crate::interface! {
    /// Has a say in what rounds do when they meet something. `munitions` calls each hook by rank.
    Hook, HookRef, hook_table = "munition_hook" {
        /// A round has reached a ship. The first verdict that is not the usual one stands.
        fn hit(world: &mut World, round: &Round, contact: &Contact) -> Verdict = Verdict::USUAL;
        /// A round is about to bounce. Likewise.
        fn bounce(world: &mut World, round: &Round, contact: &Contact) -> Verdict = Verdict::USUAL;
        /// A round's own impact is about to deal a blow, which the hook may change.
        fn damage(world: &mut World, round: &Round, blow: &mut Blow) -> () = ();
    }
}
