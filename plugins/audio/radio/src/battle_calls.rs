//! What the radio tells of the battle itself: who has come, what threatens, and which big ship has fallen.
//!
//! Each seat is told apart from the others, since what is an enemy and what is near differ from one to the next.

use crate::{
    channel::{LineSet, Manner, NEVER, Transmission},
    chatter::{Chatter, TROUBLE_BELOW},
    keys::MissionKeys,
    occasions::{controller, pilot},
    picking::Repeat,
};
use sortie_sdk::{
    abi::game::{munition::Nature, radio::Urgency},
    class,
    events::{BeamCharging, Burst, ComponentLost, Destroyed, Fired, Hit, Launched},
    prelude::*,
};

/// How often a player's surroundings are looked over, how far, and how many of the nearest enemies are looked at.
const SIGHTING_INTERVAL: Ticks = Ticks(50);
const SIGHTING_RANGE: f64 = 120_000.0;
const MOST_SIGHTED: u32 = 32;
/// A player is in flak when a shell bursts within this many of its blast's radii.
const FLAK_NEARNESS: f64 = 2.0;
/// No call joins this many waiting lines, so that the mission's own always find room.
const MOST_AHEAD: usize = 2;
/// The least time from one piece of advice to the next.
const ADVICE_REST: Ticks = Ticks(1500);
/// Nothing is sighted before this, so that the mission has the first word.
const FIRST_SIGHTING: Ticks = Ticks(300);
const GIANT: Name = Name::new("capital");

/// When a call may be made.
#[derive(Clone, Copy)]
struct Rule {
    /// How long it is before the same speaker can make it again.
    rest: Ticks,
    /// How long it waits for the air.
    life: Ticks,
    repeat: Repeat,
    /// Whether it needs a lull, and shares one ration with all other advice.
    is_advice: bool,
}

impl Rule {
    const NEWS: Self = Self { rest: Ticks(1500), life: Ticks(500), repeat: Repeat::Never, is_advice: false };
    const NEWS_ONCE: Self = Self { rest: Ticks(NEVER), ..Self::NEWS };
    const ADVICE: Self = Self { rest: Ticks(9000), is_advice: true, ..Self::NEWS };
    const ADVICE_ONCE: Self = Self { rest: Ticks(NEVER), ..Self::ADVICE };
    const ALARM: Self = Self { rest: Ticks(4500), repeat: Repeat::IfNeedBe, ..Self::NEWS };
}

impl Chatter {
    fn makes_calls(&self) -> bool {
        self.radio.settings.battle_calls && !self.is_silenced()
    }

    /// Has a ship, or with none the controller, make a call to a seat. It says whether they will.
    fn call(&self, world: &mut World, seat: usize, from: Object, occasion: &str, rule: Rule) -> Result<bool> {
        let radio = &self.radio;
        let now = world.tick();
        let is_lull = self.may_remark(seat) && now >= radio.channel(seat).memory.advice_from;
        if radio.channel(seat).waiting.len() >= MOST_AHEAD || (rule.is_advice && !is_lull) {
            return Ok(false);
        }
        let file = match from {
            Object::NONE => radio.game.mission::<MissionKeys>(world)?.controller,
            ship => radio.speaker_of(world, ship).into(),
        };
        let set = LineSet::new(&file, occasion);
        if radio.channel(seat).memory.calls_from.get(&set).is_some_and(|&tick| now < tick) {
            return Ok(false);
        }
        radio.channel_mut(world, seat).memory.calls_from.insert(set, now.saturating_add(rule.rest.0));
        let Some(line) = radio.pick_remark(world, &[seat], &file, occasion, from, rule.repeat) else {
            return Ok(false);
        };
        if rule.is_advice {
            radio.channel_mut(world, seat).withhold_advice_until(now + ADVICE_REST.0);
        }
        let manner = if occasion == pilot::DYING { Manner::LastWords } else { Manner::Usual };
        Ok(radio.send(world, &[seat], Transmission { manner, expires: now + rule.life.0, ..line }, Urgency::QUEUE))
    }

    fn controller_calls(&self, world: &mut World, seats: &[usize], occasion: &str, rule: Rule) -> Result {
        for &seat in seats {
            self.call(world, seat, Object::NONE, occasion, rule)?;
        }
        Ok(())
    }

    fn has_lines(&self, view: &View, ship: Object, occasion: &str) -> bool {
        let name = self.radio.speaker_of(view, ship);
        let can_speak = !name.is_empty() && !self.radio.is_player(view, ship);
        can_speak && self.radio.library.file(name).is_ok_and(|file| !file.lines_on(occasion).is_empty())
    }

    fn is_ace(&self, view: &View, ship: Object) -> bool {
        self.aces.read(view, ship) != 0 || self.has_lines(view, ship, pilot::ARRIVE)
    }

    /// The seats to which a ship is friendly, or hostile.
    fn seats_that_see(&self, view: &View, ship: Object, stance: Side) -> Vec<usize> {
        let game = &self.radio.game;
        self.seats_where(view, |seat| game.stance(view, seat, game.side_of(view, ship)) == stance)
    }

    /// Lets an ace who has come near speak, or else tells of a type of enemy that is new to this mission.
    pub fn call_sightings(&self, world: &mut World, seat: usize, own: Object) -> Result {
        let is_due = world.tick() >= FIRST_SIGHTING.0 && world.tick().is_multiple_of(SIGHTING_INTERVAL.0);
        if !self.makes_calls() || !is_due || !self.may_remark(seat) {
            return Ok(());
        }
        let game = &self.radio.game;
        let here = world.position(own);
        let mut near = game.nearest_enemies(world, here, game.side_of(world, own), MOST_SIGHTED)?;
        near.retain(|&ship| (world.position(ship) - here).norm() < SIGHTING_RANGE);
        for &ship in &near {
            if self.is_ace(world, ship) {
                self.call(world, seat, ship, pilot::ARRIVE, Rule::NEWS_ONCE)?;
                self.call(world, seat, Object::NONE, controller::ACE, Rule::ADVICE_ONCE)?;
                if !self.may_remark(seat) {
                    return Ok(());
                }
            }
        }
        for &ship in &near {
            let occasion = controller::met(world.text_of(game.ships.read(world, ship).kind));
            if self.call(world, seat, Object::NONE, &occasion, Rule::ADVICE_ONCE)? {
                break;
            }
        }
        Ok(())
    }

    fn call_hurt(&self, world: &mut World, ship: Object) -> Result {
        let game = &self.radio.game;
        if game.health(world, ship) < TROUBLE_BELOW && self.has_lines(world, ship, pilot::HURT) {
            for seat in self.seats_where(world, |seat| self.may_remark(seat)) {
                self.call(world, seat, ship, pilot::HURT, Rule::NEWS_ONCE)?;
            }
        }
        Ok(())
    }

    fn call_destroyed(&self, world: &mut World, ship: Object) -> Result {
        let is_giant = self.radio.game.ships.read(world, ship).class == GIANT;
        if !is_giant && !self.is_ace(world, ship) {
            return Ok(());
        }
        for seat in self.seats_that_see(world, ship, Side::HOSTILE) {
            self.call(world, seat, ship, pilot::DYING, Rule::NEWS)?;
            if !is_giant {
                self.call(world, seat, Object::NONE, controller::ACE_KILL, Rule::NEWS)?;
                continue;
            }
            // The controller and the wingmen are equally likely to have the word on it.
            let mut speakers = self.radio.wingmen_of(world, self.ship_of(world, seat));
            speakers.retain(|&wingman| self.radio.game.is_intact(world, wingman));
            let turn = world.draw() as usize % (speakers.len() + 1);
            let has_spoken = match speakers.get(turn) {
                Some(&wingman) => self.call(world, seat, wingman, pilot::GIANT_KILL, Rule::NEWS)?,
                None => false,
            };
            if !has_spoken {
                self.call(world, seat, Object::NONE, controller::GIANT_KILL, Rule::NEWS)?;
            }
        }
        if is_giant {
            let friends = self.seats_that_see(world, ship, Side::FRIENDLY);
            self.controller_calls(world, &friends, controller::GIANT_LOST, Rule::NEWS)?;
        }
        Ok(())
    }

    fn call_component(&self, world: &mut World, lost: &ComponentLost) -> Result {
        if self.radio.game.ships.read(world, lost.ship).class != GIANT {
            return Ok(());
        }
        let mut killers = self.seats_that_see(world, lost.ship, Side::HOSTILE);
        killers.retain(|&seat| self.ship_of(world, seat) == lost.by && self.may_remark(seat));
        self.controller_calls(world, &killers, controller::COMPONENT_KILL, Rule::NEWS)?;
        let friends = self.seats_that_see(world, lost.ship, Side::FRIENDLY);
        self.controller_calls(world, &friends, controller::COMPONENT_LOST, Rule::ADVICE)
    }

    fn is_of_nature(&self, view: &View, munition: &str, nature: Nature) -> Result<bool> {
        Ok(self.radio.game.munitions(view)?.load(view, munition.into())?.nature.has(nature))
    }

    fn call_flak(&self, world: &mut World, burst: &Burst) -> Result {
        let mut seats = self.seats_that_see(world, burst.by, Side::HOSTILE);
        seats.retain(|&seat| {
            let own = self.ship_of(world, seat);
            let is_near = || (world.position(own) - burst.at.na()).norm() < FLAK_NEARNESS * burst.radius;
            self.radio.game.is_intact(world, own) && is_near()
        });
        if !seats.is_empty() && self.is_of_nature(world, &burst.munition, Nature::FLAK)? {
            self.controller_calls(world, &seats, controller::FLAK, Rule::ADVICE)?;
        }
        Ok(())
    }

    fn call_beam(&self, world: &mut World, beam: &BeamCharging) -> Result {
        let is_at_giant = self.radio.game.ships.read(world, beam.target).class == GIANT;
        for seat in self.seats_that_see(world, beam.ship, Side::HOSTILE) {
            // It would come too late if it had to wait.
            if !self.may_remark(seat) {
                continue;
            }
            if beam.target == self.ship_of(world, seat) && !is_at_giant {
                self.call(world, seat, Object::NONE, controller::BEAM_ON_YOU, Rule::ALARM)?;
            } else if is_at_giant {
                self.call(world, seat, Object::NONE, controller::BEAM, Rule::ADVICE)?;
            }
        }
        Ok(())
    }

    fn call_torpedoes(&self, world: &mut World, of: Object) -> Result {
        let seats = self.seats_that_see(world, of, Side::HOSTILE);
        self.controller_calls(world, &seats, controller::TORPEDOES, Rule::ALARM)
    }

    pub fn call_event(&self, world: &mut World, event: &Event) -> Result {
        if !self.makes_calls() {
            return Ok(());
        }
        if let Some(hit) = Hit::from_event(event) {
            self.call_hurt(world, hit.ship)?;
        } else if let Some(destroyed) = Destroyed::from_event(event) {
            self.call_destroyed(world, destroyed.ship)?;
        } else if let Some(lost) = ComponentLost::from_event(event) {
            self.call_component(world, &lost)?;
        } else if let Some(beam) = BeamCharging::from_event(event) {
            self.call_beam(world, &beam)?;
        } else if let Some(burst) = Burst::from_event(event) {
            self.call_flak(world, &burst)?;
        } else if let Some(fired) = Fired::from_event(event) {
            // A heavy beam counts as a torpedo against armour, and has a call of its own.
            if fired.from.as_deref() != Some("gun")
                && self.is_of_nature(world, &fired.munition, Nature::TORPEDO)?
                && !self.is_of_nature(world, &fired.munition, Nature::BEAM)?
            {
                self.call_torpedoes(world, fired.ship)?;
            }
        } else if let Some(launched) = Launched::from_event(event)
            && self.radio.game.ships.read(world, launched.ship).class == class::TORPEDO
        {
            self.call_torpedoes(world, launched.ship)?;
        }
        Ok(())
    }
}
