//! Takes the place of each named implementation in the game, and passes every call on to it.

use crate::used;
use sortie_sdk::{
    abi::{
        game::{
            camera::*, campaign::*, collision::*, command::*, console::*, hud::Theme, hull::*, launch::*, motion::*,
            munition::*, objective::*, order::*, pilot::*, radio::*, shipyard::*,
        },
        host::{readers::*, shell::*, tools::*},
        picture::painter::Frame,
        space::Vec3,
    },
    abi_stable::std_types::{ROption, RSliceMut},
    prelude::*,
};

struct Relay<I>(I);

macro_rules! relays {
    ($($trait:ident, $handle:ident { $(fn $function:ident($($argument:ident: $type:ty),*) -> $out:ty;)+ })+) => {
        $(impl $trait for Relay<$handle> {
            $(fn $function(&self, $($argument: $type),*) -> Result<$out> {
                used::<$handle>();
                self.0.$function($($argument),*)
            })+
        })+

        pub fn provide(host: &Host) -> Result {
            $(for below in host.find_all::<$handle>()? {
                // The first reader of missions by rank is the usual one.
                let rank = -i32::from(below.link().text() == "toml");
                host.provide_ranked(below.link().text(), rank, $handle::of(Relay(below)))?;
            })+
            Ok(())
        }
    };
}

relays! {
    Shipyard, ShipyardRef {
        fn mission() -> RArc<Node>;
        fn mission_path() -> RStr<'_>;
        fn ship_type(name: RStr<'_>) -> RArc<Node>;
        fn members(view: &View, name: RStr<'_>) -> RVec<Object>;
        fn is_group(name: Name) -> bool;
        fn destroy(world: &mut World, ship: Object, by: Object, throes: u32) -> ();
        fn make(world: &mut World, record: &Node) -> Object;
    }
    Order, OrderRef {
        fn update(world: &mut World, ships: RSlice<'_, Object>) -> ();
        fn traits() -> Traits;
        fn begin(world: &mut World, ship: Object) -> ();
        fn end(world: &mut World, ship: Object) -> ();
    }
    Orders, OrdersRef {
        fn push(world: &mut World, ship: Object, task: &Task) -> bool;
        fn pop(world: &mut World, ship: Object) -> ();
        fn clear(world: &mut World, ship: Object) -> ();
        fn signal(world: &mut World, ship: Object, order: Name) -> bool;
        fn stack(view: &View, ship: Object) -> RVec<Task>;
    }
    Radio, RadioRef {
        fn say(world: &mut World, lines: RStr<'_>, from: Object, urgency: Urgency) -> bool;
        fn speaker() -> ROption<Object>;
        fn title(view: &View, ship: Object) -> RString;
    }
    Space, SpaceRef {
        fn sweep(view: &View, sweeps: RSlice<'_, Sweep>) -> RVec<Contact>;
        fn within(view: &View, centre: Vec3, radius: f64) -> RVec<Contact>;
        fn nearest(view: &View, point: Vec3, side: Side, most: u32) -> RVec<Object>;
        fn altitude(view: &View, point: Vec3) -> f64;
    }
    Damage, DamageRef {
        fn strike(world: &mut World, blows: RSlice<'_, Blow>) -> ();
    }
    Munitions, MunitionsRef {
        fn load(view: &View, name: RStr<'_>) -> Stats;
        fn file(kind: Name) -> RArc<Node>;
        fn fire(world: &mut World, firings: RSlice<'_, Firing>) -> ();
        fn signal(world: &mut World, owner: Object) -> ();
        fn rounds(view: &View, centre: Vec3, radius: f64, only_lit: bool) -> RVec<Round>;
        fn count() -> u32;
    }
    Trigger, TriggerRef {
        fn prepare(reaction: &Node) -> u32;
        fn wait(view: &View, prepared: u32, round: &Round) -> u32;
    }
    Action, ActionRef {
        fn prepare(reaction: &Node) -> u32;
        fn act(world: &mut World, prepared: u32, round: &mut Round) -> Deeds;
    }
    Campaigns, CampaignsRef {
        fn careers() -> RVec<Career>;
        fn enlist(career: &Career) -> u32;
        fn file(campaign: RStr<'_>) -> Node;
        fn carried(number: u32, stage: u32) -> Fields;
        fn conclude(view: &View) -> ();
    }
    Objectives, ObjectivesRef {
        fn list() -> RVec<Objective>;
    }
    ConsoleCommand, ConsoleCommandRef {
        fn about() -> About;
        fn run(world: &mut World, ship: Object, words: RSlice<'_, RString>) -> Response;
        fn is_offered(view: &View, ship: Object) -> bool;
        fn choices(view: &View, ship: Object, words: RSlice<'_, RString>) -> RVec<RString>;
        fn draw(view: &View, ship: Object, words: RSlice<'_, RString>, theme: &Theme) -> ();
    }
    Crew, CrewRef {
        fn members(view: &View, ship: Object) -> RVec<Member>;
    }
    Pilot, PilotRef {
        fn fly(world: &mut World, duels: RSliceMut<'_, Duel>) -> ();
    }
    Motion, MotionRef {
        fn step(world: &mut World, ships: RSlice<'_, Object>) -> ();
        fn drifts() -> bool;
        fn least_throttle() -> f32;
    }
    Style, StyleRef {
        fn place(world: &mut World, ship: Object) -> ();
        fn update(world: &mut World, ships: RSlice<'_, Object>) -> ();
    }
    Command, CommandRef {
        fn signature() -> Signature;
        fn run(world: &mut World, arguments: RSlice<'_, Value>, waited: u32) -> Answer;
    }
    CameraView, CameraViewRef {
        fn shot(view: &View, frame: &Frame, seat: &Seat) -> Shot;
    }
    MissionReader, MissionReaderRef {
        fn load(world: &mut World, path: RStr<'_>) -> ();
        fn summary(view: &View) -> Fields;
        fn bearing(view: &View) -> u64;
        fn load_table(world: &mut World, path: RStr<'_>, mission: Node) -> bool;
    }
    ModelReader, ModelReaderRef {
        fn read(path: RStr<'_>) -> Model;
    }
    Scenario, ScenarioRef {
        fn plan(scale: f64) -> Plan;
        fn watch(view: &View, events: RSlice<'_, Event>, seconds: f64) -> ();
        fn figures() -> Fields;
    }
    Checkup, CheckupRef {
        fn examine() -> RString;
    }
    Subcommand, SubcommandRef {
        fn run(words: RSlice<'_, RString>) -> RString;
    }
    Checker, CheckerRef {
        fn check(world: &mut World, path: RStr<'_>) -> ();
    }
    Describer, DescriberRef {
        fn describe(name: RStr<'_>, bytes: RSlice<'_, u8>) -> Fields;
    }
    Front, FrontRef {
        fn frame(view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Wishes;
        fn keepsake() -> Value;
    }
}
