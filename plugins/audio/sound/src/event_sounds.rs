//! Decides what each event sounds like.
//!
//! The host keeps back the events that name another seat. Those that name only a ship reach every seat, so a sound of
//! the cockpit is played for them only if that ship is the local player's.

use crate::{
    cue::{Cue, Source},
    deaths::Deaths,
    moment::Moment,
    pool::{self, Class},
    voices::Voices,
};
use sortie_sdk::{
    events::{
        Burst, Collided, ComponentLost, Destroyed, DeviceSwitched, Docked, Ejected, Exploded, Fired, Hit, Impact,
        InputLayer, JumpCharging, JumpedIn, JumpedOut, Landed, Objective, PowerShifted, RadioClosed, RadioLine,
        Refused, Sound, Speech, Supplied, Targeted, Wave, WeaponChosen,
    },
    math::locate,
    munition::Round,
    prelude::*,
    read::Located,
};
use std::collections::HashMap;

/// A hit on the player is heard at most once in this long.
const BETWEEN_OWN_HITS: Ticks = Ticks(30);
/// The player's own guns are heard from this far ahead of their ship's middle.
const OWN_GUNS_AHEAD: f64 = 300.0;
const SCENERY: Name = Name::new("scenery");

sortie_sdk::settings! {
    pub struct MunitionKeys in "munition" {
        /// The name of the sound in sounds/ that it is fired with. For a beam it is a loop, which is heard while it burns.
        #[setting(names = "sounds")]
        sound: Option<Located<String>>,
        /// The name of the sound in sounds/ that it bursts with. Without this it is "burst".
        #[setting(names = "sounds")]
        burst_sound: Option<Located<String>>,
    }
}

#[derive(Default)]
pub struct EventSounds {
    /// By munition. Keys that could not be read are none, so that they are warned of only once.
    munitions: HashMap<Name, Option<MunitionKeys>>,
    /// The first tick on which a hit on the player can be heard again.
    next_own_hit: u32,
    deaths: Deaths,
}

impl EventSounds {
    pub fn play(&mut self, voices: &mut Voices, moment: &Moment, event: &Event) {
        if let Some(fired) = Fired::from_event(event) {
            self.play_shot(voices, moment, &fired);
        } else if let Some(hit) = Hit::from_event(event) {
            self.play_hit(voices, moment, &hit);
        } else if let Some(Exploded { ship }) = Exploded::from_event(event) {
            let (name, class) = self.deaths.sound_of(moment, ship);
            voices.play(moment, name, Cue::new(Source::At(moment.view.position(ship)), class));
        } else if let Some(burst) = Burst::from_event(event) {
            let named = self.keys_of(moment, &burst.munition).and_then(|keys| keys.burst_sound.clone());
            let name = named.unwrap_or_else(|| crate::built_in("burst"));
            let cue = Cue { named_at: name.span, ..Cue::new(Source::At(burst.at.na()), Class::Explosion) };
            voices.play(moment, &name.value, cue);
        } else if let Some(sound) = Sound::from_event(event) {
            play_requested(voices, moment, &sound);
        } else if let Some((name, cue)) = world_sound(moment, event) {
            voices.play(moment, name, cue);
        } else if let Some(name) = display_sound(moment, event) {
            voices.play(moment, name, Cue::display());
        } else {
            play_radio(voices, moment, event);
        }
    }

    pub fn keys_of(&mut self, moment: &Moment, munition: &str) -> Option<&MunitionKeys> {
        let munition = Name::new(munition);
        let entry = self.munitions.entry(munition);
        entry.or_insert_with(|| crate::or_warn(&moment.game.host, read_keys(moment, munition))).as_ref()
    }

    fn play_shot(&mut self, voices: &mut Voices, moment: &Moment, fired: &Fired) {
        let Moment { view, settings, .. } = *moment;
        let munition = Name::new(&fired.munition);
        // A beam's sounds follow its life.
        if moment.beams.iter().any(|beam| beam.kind == munition) {
            return;
        }
        let Some(name) = self.keys_of(moment, &fired.munition).and_then(|keys| keys.sound.as_ref()) else { return };

        let is_own = moment.is_own(fired.ship);
        let is_own_gun = is_own && fired.from.as_deref() == Some("gun");
        let is_this_shot =
            |round: &&Round| round.owner == fired.ship && round.kind == munition && round.born == view.tick();
        let source = if settings.missile_sound_follows
            && let Some(missile) = moment.missiles.iter().find(is_this_shot)
        {
            Source::Missile(missile.id)
        } else if is_own_gun && settings.moving_listener {
            // Left behind, the player's own guns would be heard as if from astern.
            Source::On { object: fired.ship, ahead: OWN_GUNS_AHEAD }
        } else {
            Source::At(fired.at.map_or(view.position(fired.ship), |at| at.na()))
        };
        let class = if is_own_gun {
            Class::PlayersGuns
        } else if is_own {
            Class::Guaranteed
        } else {
            Class::Other
        };
        voices.play(moment, &name.value, Cue { named_at: name.span, ..Cue::new(source, class) });
    }

    fn play_hit(&mut self, voices: &mut Voices, moment: &Moment, hit: &Hit) {
        // A collision has a sound of its own, and so has a shot that strikes a rock.
        if &*hit.cause == "collision" || is_rock(moment, hit.ship) {
            return;
        }
        let view = moment.view;
        let is_shielded = hit.shielded && hit.armour == 0.0;
        let place = Source::At(locate(&view.place(hit.ship), hit.at.na()));

        if &*hit.cause == "beam" {
            voices.play(moment, "beam_hit", Cue::new(place, Class::Other));
        }
        if moment.is_own(hit.ship) {
            if view.tick() >= self.next_own_hit {
                self.next_own_hit = view.tick() + BETWEEN_OWN_HITS.0;
                let name = if is_shielded { "own_shield_hit" } else { "own_armour_hit" };
                voices.play(moment, name, Cue::new(place, Class::PlayersEffects));
            }
        } else if is_shielded {
            voices.play(moment, "shield_hit", Cue::new(place, Class::Other));
        } else {
            // The original takes the point in the ship's frame for a point in the world.
            let source = if moment.settings.hit_sound_place { place } else { Source::At(hit.at.na()) };
            voices.play(moment, "armour_hit", Cue::new(source, Class::Other));
        }
    }
}

fn read_keys(moment: &Moment, munition: Name) -> Result<MunitionKeys> {
    MunitionKeys::read(&*moment.game.munitions(moment.view)?.file(munition)?)
}

/// Plays a sound that a plugin or a script has asked for by name.
fn play_requested(voices: &mut Voices, moment: &Moment, sound: &Sound) {
    let source = match (sound.on, sound.at) {
        (Some(object), _) if moment.is_others_hangar(object) => return,
        (Some(object), _) => Source::on(object),
        (None, Some(position)) => Source::At(position.na()),
        (None, None) => Source::AllRound,
    };
    voices.play(moment, &sound.name, Cue::new(source, Class::Other));
}

fn play_radio(voices: &mut Voices, moment: &Moment, event: &Event) {
    if let Some(Speech { name, .. }) = Speech::from_event(event) {
        match name.as_deref() {
            None | Some("") => voices.stop(pool::SPEECH),
            Some(name) => voices.speak(moment, format!("voices/{name}")),
        }
    } else if event.is(RadioLine::NAME) {
        voices.speak(moment, "sounds/radio_open".into());
    } else if event.is(RadioClosed::NAME) {
        voices.play(moment, "radio_close", Cue::new(Source::Radio, Class::Cockpit { priority: 0 }));
    }
}

/// The name and the cue of the sound that an event makes in the world, if it makes one.
fn world_sound(moment: &Moment, event: &Event) -> Option<(&'static str, Cue)> {
    let Moment { view, settings, .. } = *moment;
    let at = |position: Vector, class: Class| Cue::new(Source::At(position), class);
    let at_ship = |ship: Object, class: Class| at(view.position(ship), class);
    let following = |ship: Object| Cue::new(Source::on(ship), Class::Other);

    match &*event.name {
        ComponentLost::NAME => Some(("explosion", at_ship(ComponentLost::from_event(event)?.ship, Class::Explosion))),
        Destroyed::NAME => Some(("burst", at_ship(Destroyed::from_event(event)?.ship, Class::Explosion))),
        Impact::NAME => {
            let impact = Impact::from_event(event)?;
            if is_carried_in_racks(moment, &impact.munition) {
                return Some(("burst", at(impact.at.na(), Class::Explosion)));
            }
            is_rock(moment, impact.ship).then(|| ("rock_hit", at(impact.at.na(), Class::Other)))
        }
        Wave::NAME => Some(("wave", at(Wave::from_event(event)?.at.na(), Class::Explosion))),
        Collided::NAME => {
            let collided = Collided::from_event(event)?;
            let is_on_rock = is_rock(moment, collided.ship) || is_rock(moment, collided.with);
            Some((if is_on_rock { "rock_collision" } else { "collision" }, at(collided.at.na(), Class::Other)))
        }
        Ejected::NAME => Some(("pod_away", at_ship(Ejected::from_event(event)?.ship, Class::Guaranteed))),
        Docked::NAME => Some(("dock", at_ship(Docked::from_event(event)?.ship, Class::Guaranteed))),
        Landed::NAME => Some(("dock", at_ship(Landed::from_event(event)?.ship, Class::Guaranteed))),
        JumpCharging::NAME => Some(("jump_charge", following(JumpCharging::from_event(event)?.ship))),
        JumpedOut::NAME => Some(("jump", at_ship(JumpedOut::from_event(event)?.ship, Class::Guaranteed))),
        JumpedIn::NAME => {
            let ship = JumpedIn::from_event(event)?.ship;
            let is_audible = settings.audible_jump_in || !moment.is_own(ship);
            is_audible.then(|| ("jump", at_ship(ship, Class::Guaranteed)))
        }
        DeviceSwitched::NAME => {
            let device = DeviceSwitched::from_event(event)?;
            (&*device.name == "cloak").then(|| ("cloak", following(device.ship)))
        }
        _ => None,
    }
}

fn is_rock(moment: &Moment, object: Object) -> bool {
    object != Object::NONE && moment.game.ships.read(moment.view, object).class == SCENERY
}

/// Whether a munition is a missile or the like, which bursts where it strikes.
fn is_carried_in_racks(moment: &Moment, munition: &str) -> bool {
    let stats = moment.game.munitions(moment.view).and_then(|all| all.load(moment.view, munition.into()));
    stats.is_ok_and(|stats| stats.per_rack > 0)
}

/// The name of the sound that the local player's display makes for an event, if it makes one.
fn display_sound(moment: &Moment, event: &Event) -> Option<&'static str> {
    if !moment.has_display {
        return None;
    }
    let if_own = |ship: Object, name: &'static str| moment.is_own(ship).then_some(name);
    match &*event.name {
        DeviceSwitched::NAME => {
            let device = DeviceSwitched::from_event(event)?;
            if_own(device.ship, if device.on { "device_on" } else { "device_off" })
        }
        Targeted::NAME => if_own(Targeted::from_event(event)?.ship, "key"),
        WeaponChosen::NAME => if_own(WeaponChosen::from_event(event)?.ship, "key"),
        PowerShifted::NAME => if_own(PowerShifted::from_event(event)?.ship, "key"),
        Refused::NAME => if_own(Refused::from_event(event)?.ship, "refusal"),
        InputLayer::NAME => Some(if InputLayer::from_event(event)?.open { "window_open" } else { "window_close" }),
        Objective::NAME => Some("objective"),
        Supplied::NAME => {
            let ship = Supplied::from_event(event)?.ship;
            (!moment.is_another_players(ship)).then_some("objective")
        }
        _ => None,
    }
}
