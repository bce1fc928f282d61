//! What is said about events without any script asking: taunts, kills, losses and requests to land.
//!
//! Each remark goes only to the seats that it concerns. When that is several, they hear the same line.

use crate::{
    channel::{Manner, NEVER, Transmission},
    keys::MissionKeys,
    network::RadioNetwork,
    occasions::{carrier, controller, pilot, player},
    picking::Repeat,
};
use sortie_sdk::{
    abi::game::{
        objective::{ObjectivesRef, Progress},
        radio::Urgency,
    },
    class,
    column::SeatColumn,
    events::{Destroyed, Doomed, Ejected, Fate, FriendlyFire, Hit, LandingRequested, Recalled},
    prelude::*,
};
use std::rc::Rc;

/// How long a warning or a word of praise waits for the air.
pub const WARNING_LIFE: Ticks = Ticks(500);
/// How long a pilot's cry waits for the air.
const CRY_LIFE: Ticks = Ticks(200);
/// A pod is seen this long after it leaves.
const POD_SIGHTING_DELAY: Ticks = Ticks(1000);
/// A wingman who is hit calls for help below this share of their health.
pub const TROUBLE_BELOW: f64 = 0.5;
/// Under `rationed_remarks`, the least time from one taunt or word on a kill to the next.
const SMALL_TALK_REST: Ticks = Ticks(2000);

/// What a player hears of no more than once in a while. The numbers are places in [`ChatterRow::rests_until`].
#[derive(Clone, Copy)]
pub enum Topic {
    Kill = 0,
    Missile = 1,
    Taunt = 2,
    Landing = 3,
    Jump = 4,
    Wing = 5,
}

impl Topic {
    const COUNT: usize = 6;

    /// How long it is before it can come up again.
    fn rest(self, is_rationed: bool) -> Ticks {
        match self {
            Self::Taunt | Self::Wing | Self::Missile if is_rationed => Ticks(4000),
            Self::Kill => Ticks(600),
            Self::Missile => Ticks(1000),
            Self::Taunt | Self::Jump => Ticks(2000),
            Self::Landing => Ticks(4500),
            Self::Wing => Ticks(1500),
        }
    }
}

sortie_sdk::plain! {
    /// The seat column `chatter`. Recordings hash its bytes, so the order and the sizes of its fields are fixed.
    pub struct ChatterRow {
        /// The first tick on which each [`Topic`] can come up again.
        pub rests_until: [u32; Topic::COUNT],
        /// How many times the player has been called to the jump that is on offer.
        pub jump_calls: u32,
        /// The tick on which a wingman will see the pod.
        pub pod_seen_on: u32,
        /// The last pod to leave one of the player's wing.
        pub pod: Object,
    }
}

pub struct Chatter {
    pub radio: Rc<RadioNetwork>,
    pub rows: SeatColumn<ChatterRow>,
    /// Not zero for a ship that an ace flies.
    pub aces: Column<u32>,
}

impl Chatter {
    pub fn new(host: &Host, radio: Rc<RadioNetwork>) -> Result<Self> {
        Ok(Self { radio, rows: host.seat_column("chatter")?, aces: host.column("sortie.ace")? })
    }

    /// Whether a topic can come up for a seat. If so, it then rests.
    pub fn try_topic(&self, world: &mut World, seat: usize, topic: Topic) -> bool {
        let now = world.tick();
        if now < self.rows.read(world, seat).rests_until[topic as usize] {
            return false;
        }
        let rest = topic.rest(self.radio.settings.rationed_remarks);
        self.rows.change(world, seat, |row| row.rests_until[topic as usize] = now + rest.0);
        true
    }

    /// As [`Self::try_topic`], for what the player can do without. All such topics share one ration.
    fn try_small_talk(&self, world: &mut World, seat: usize, topic: Topic) -> bool {
        let now = world.tick();
        let is_too_soon = self.radio.settings.rationed_remarks && now < self.radio.channel(seat).memory.small_talk_from;
        if is_too_soon || !self.try_topic(world, seat, topic) {
            return false;
        }
        self.radio.channel_mut(world, seat).hush_until(now + SMALL_TALK_REST.0);
        true
    }

    pub fn is_silenced(&self) -> bool {
        self.radio.switches.remarks_silenced.get()
    }

    /// Whether a seat can hear a remark that needs a free channel.
    pub fn may_remark(&self, seat: usize) -> bool {
        self.radio.channel(seat).is_free() && !self.is_silenced()
    }

    /// The controller tells some seats something. With a `life`, the line is dropped if it has to wait longer.
    pub fn controller_says(&self, world: &mut World, seats: &[usize], occasion: &str, life: Option<Ticks>) -> Result {
        self.controller_speaks(world, seats, occasion, life, Repeat::IfNeedBe)
    }

    /// As [`Self::controller_says`], for what is better left unsaid than said twice.
    fn controller_remarks(&self, world: &mut World, seats: &[usize], occasion: &str, life: Option<Ticks>) -> Result {
        self.controller_speaks(world, seats, occasion, life, Repeat::Never)
    }

    fn controller_speaks(
        &self,
        world: &mut World,
        seats: &[usize],
        occasion: &str,
        life: Option<Ticks>,
        repeat: Repeat,
    ) -> Result {
        if seats.is_empty() {
            return Ok(());
        }
        let file = self.radio.game.mission::<MissionKeys>(world)?.controller;
        if let Some(remark) = self.radio.pick_remark(world, seats, &file, occasion, Object::NONE, repeat) {
            let expires = life.map_or(NEVER, |life| world.tick() + life.0);
            self.radio.send(world, seats, Transmission { expires, ..remark }, Urgency::QUEUE);
        }
        Ok(())
    }

    /// A ship's pilot tells some seats something. No words are put in a player's mouth.
    pub fn pilot_says(&self, world: &mut World, seats: &[usize], ship: Object, occasion: &str, manner: Manner) {
        if seats.is_empty() || self.radio.is_player(world, ship) {
            return;
        }
        if let Some(remark) = self.radio.pick_remark_of(world, seats, ship, occasion, Repeat::Never) {
            let expires = world.tick() + CRY_LIFE.0;
            self.radio.send(world, seats, Transmission { manner, expires, ..remark }, Urgency::QUEUE);
        }
    }

    /// The ship that a seat flies, or last flew.
    pub fn ship_of(&self, view: &View, seat: usize) -> Object {
        self.radio.game.seats.read(view, seat).ship
    }

    /// The seats that have been given a ship, and pass a test.
    pub fn seats_where(&self, view: &View, test: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..view.seat_count()).filter(|&seat| self.ship_of(view, seat) != Object::NONE && test(seat)).collect()
    }

    /// The seat that an event names, or else the one that flies its ship. An event that has neither is for everyone.
    fn seats_concerned(&self, view: &View, named: Option<usize>, ship: Object) -> Vec<usize> {
        let concerned = named.or_else(|| self.radio.game.seat_of(view, ship));
        self.seats_where(view, |seat| concerned.is_none_or(|concerned| seat == concerned))
    }

    /// Whether a ship is another of a seat's flight group.
    fn is_in_wing(&self, view: &View, seat: usize, ship: Object) -> bool {
        let ships = &self.radio.game.ships;
        let own = self.ship_of(view, seat);
        let group = ships.read(view, ship).group;
        ship != own && group != Name::NONE && group == ships.read(view, own).group
    }

    /// A wingman calls a kill, or for help, to those of some seats who fly with them and have not heard such lately.
    fn wingman_calls(&self, world: &mut World, seats: &[usize], ship: Object, occasion: &str) {
        if !self.radio.settings.wing_chatter || self.radio.is_player(world, ship) {
            return;
        }
        let try_topic = if occasion == pilot::TROUBLE { Self::try_topic } else { Self::try_small_talk };
        let mut listeners = Vec::new();
        for &seat in seats {
            if self.is_in_wing(world, seat, ship) && try_topic(self, world, seat, Topic::Wing) {
                listeners.push(seat);
            }
        }
        self.pilot_says(world, &listeners, ship, occasion, Manner::Usual);
    }

    fn hear_hit(&self, world: &mut World, hit: &Hit) {
        let game = &self.radio.game;
        if let Some(seat) = game.seat_of(world, hit.ship) {
            let can_taunt = game.are_enemies(world, hit.by, hit.ship)
                && !game.is(world, hit.by, ShipFlags::CAPITAL)
                && !self.radio.switches.taunts_silenced.get();
            if can_taunt && self.may_remark(seat) && self.try_small_talk(world, seat, Topic::Taunt) {
                self.pilot_says(world, &[seat], hit.by, pilot::TAUNT, Manner::Usual);
            }
            return;
        }
        let wing = self.seats_where(world, |seat| self.may_remark(seat) && self.is_in_wing(world, seat, hit.ship));
        if !wing.is_empty() && game.health(world, hit.ship) < TROUBLE_BELOW {
            self.wingman_calls(world, &wing, hit.ship, pilot::TROUBLE);
        }
    }

    fn hear_destroyed(&self, world: &mut World, &Destroyed { ship, by }: &Destroyed) -> Result {
        let game = &self.radio.game;
        let lost = game.ships.read(world, ship);
        let mut mourners = Vec::new();
        let mut pod_killer = None;
        let mut killer = None;
        let mut onlookers = Vec::new();
        for seat in self.seats_where(world, |seat| self.may_remark(seat)) {
            let is_own_kill = by == self.ship_of(world, seat) && game.are_enemies(world, by, ship);
            if self.is_in_wing(world, seat, ship) {
                // A wingman who is about to get out has other words.
                if !lost.flags.has(ShipFlags::BAILING) {
                    mourners.push(seat);
                }
            } else if is_own_kill && lost.flags.has(ShipFlags::EJECTED) {
                pod_killer = Some(seat);
            } else if is_own_kill
                && !lost.flags.has(ShipFlags::CAPITAL)
                && self.try_small_talk(world, seat, Topic::Kill)
            {
                killer = Some(seat);
            } else {
                onlookers.push(seat);
            }
        }

        // When remarks are rationed, a kill gets the victim's cry or the controller's praise, and not both.
        let is_rationed = self.radio.settings.rationed_remarks;
        let hears_cry = killer.filter(|_| !is_rationed || world.draw().is_multiple_of(2));
        let in_earshot = [mourners.as_slice(), hears_cry.as_slice()].concat();
        self.pilot_says(world, &in_earshot, ship, pilot::DYING, Manner::LastWords);
        self.controller_remarks(world, &mourners, controller::WINGMAN_LOST, None)?;
        self.controller_remarks(world, pod_killer.as_slice(), controller::POD_KILL, None)?;
        let praise = if lost.class == class::TORPEDO { controller::TORPEDO_KILL } else { controller::KILL };
        let hears_praise = killer.filter(|&seat| !is_rationed || self.radio.channel(seat).is_free());
        self.controller_remarks(world, hears_praise.as_slice(), praise, Some(WARNING_LIFE))?;
        self.wingman_calls(world, &onlookers, by, pilot::KILL);
        Ok(())
    }

    fn hear_ejected(&self, world: &mut World, ejected: &Ejected) {
        let wing = self.seats_where(world, |seat| self.is_in_wing(world, seat, ejected.ship));
        let listeners: Vec<usize> = wing.iter().copied().filter(|&seat| self.radio.channel(seat).is_free()).collect();
        self.pilot_says(world, &listeners, ejected.ship, pilot::EJECT, Manner::LastWords);
        let pod_seen_on = world.tick() + POD_SIGHTING_DELAY.0;
        for seat in wing {
            self.rows.change(world, seat, |row| {
                row.pod_seen_on = pod_seen_on;
                row.pod = ejected.pod;
            });
        }
    }

    /// The carrier's word for how the mission has gone.
    fn welcome(&self) -> Result<&'static str> {
        let objectives = self.radio.game.host.need::<ObjectivesRef>("objectives")?.list()?;
        let failed: Vec<_> = objectives.iter().filter(|objective| objective.progress == Progress::FAILED).collect();
        if failed.is_empty() {
            Ok(carrier::LANDING_GOOD)
        } else if failed.iter().all(|objective| objective.bonus) {
            Ok(carrier::LANDING_PARTIAL)
        } else {
            Ok(carrier::LANDING_POOR)
        }
    }

    fn hear_landing_request(&self, world: &mut World, request: &LandingRequested) -> Result {
        for seat in self.seats_concerned(world, request.seat, request.ship) {
            let answer = if request.cleared { self.welcome()? } else { carrier::LANDING_REFUSED };
            self.radio.say_own_words(world, seat, player::LAND);
            self.radio.reply_from_bridge(world, seat, request.carrier, answer);
        }
        Ok(())
    }

    /// The controller scolds a player who has hurt a friend.
    fn reprimand(&self, world: &mut World, seat: Option<usize>, culprit: Object, occasion: &str) -> Result {
        if self.is_silenced() {
            return Ok(());
        }
        let seats = self.seats_concerned(world, seat, culprit);
        self.controller_says(world, &seats, occasion, None)
    }

    fn hear_one(&self, world: &mut World, event: &Event) -> Result {
        if let Some(hit) = Hit::from_event(event) {
            self.hear_hit(world, &hit);
        } else if let Some(destroyed) = Destroyed::from_event(event) {
            self.hear_destroyed(world, &destroyed)?;
        } else if let Some(ejected) = Ejected::from_event(event) {
            self.hear_ejected(world, &ejected);
        } else if let Some(doomed) = Doomed::from_event(event) {
            let seats = self.seats_concerned(world, doomed.seat, doomed.ship);
            self.controller_says(world, &seats, controller::EJECT, Some(WARNING_LIFE))?;
        } else if let Some(fate) = Fate::from_event(event) {
            let seats = self.seats_concerned(world, fate.seat, fate.ship);
            self.controller_says(world, &seats, controller::for_fate(&fate), None)?;
        } else if let Some(friendly_fire) = FriendlyFire::from_event(event) {
            self.reprimand(world, friendly_fire.seat, friendly_fire.by, controller::FRIENDLY_FIRE)?;
        } else if let Some(recalled) = Recalled::from_event(event) {
            self.reprimand(world, recalled.seat, recalled.ship, controller::RECALLED)?;
        } else if let Some(request) = LandingRequested::from_event(event) {
            self.hear_landing_request(world, &request)?;
        }
        Ok(())
    }
}

impl Listener for Chatter {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        // A battle with no player has many events, and nobody to remark on them to.
        if self.seats_where(world, |_| true).is_empty() {
            return Ok(());
        }
        for event in events {
            // A battle call comes first, as it matters more than a remark on the same event.
            self.call_event(world, event)?;
            self.hear_one(world, event)?;
        }
        Ok(())
    }
}
