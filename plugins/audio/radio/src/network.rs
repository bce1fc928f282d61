//! Every seat's channel, and how lines get on to them and off again.

use crate::{
    channel::{Channel, Manner, Reply, Transmission},
    keys::{MissionKeys, RadioTable, Settings},
    library::{Library, split_file_and_occasion},
    picking::Repeat,
};
use sortie_sdk::{
    abi::{
        abi_stable::std_types::ROption,
        game::radio::{Radio, Urgency},
        host::world::SEATS,
    },
    events::{RadioClosed, RadioLine, Speech},
    prelude::*,
};
use std::cell::{Cell, Ref, RefCell, RefMut};

/// How long an answer usually takes.
pub const REPLY_DELAY: Ticks = Ticks(300);
/// There is no advice, nor any small talk that is rationed, for this long after any line.
const PAUSE_AFTER_LINE: Ticks = Ticks(500);

/// What a mission's script has switched, for every seat.
#[derive(Default)]
pub struct MissionSwitches {
    /// No remark is made that the script does not ask for.
    pub remarks_silenced: Cell<bool>,
    pub taunts_silenced: Cell<bool>,
    /// The next call for backup is granted.
    pub backup_offered: Cell<bool>,
}

pub struct RadioNetwork {
    pub game: Combat,
    pub settings: Settings,
    pub library: Library,
    /// The interned name of the file that each ship speaks from.
    pub speakers: Column<Name>,
    pub switches: MissionSwitches,
    /// The file that each seat's own words come from.
    own_voices: Vec<String>,
    channels: [RefCell<Channel>; SEATS as usize],
}

impl RadioNetwork {
    pub fn new(host: &Host) -> Result<Self> {
        let seat_settings: Vec<Settings> = host.seat_settings()?;
        Ok(Self {
            game: Combat::new(host)?,
            settings: host.settings()?,
            library: Library::new(host),
            speakers: host.column("speaker")?,
            switches: MissionSwitches::default(),
            own_voices: seat_settings.into_iter().map(|settings| settings.own_voice).collect(),
            channels: Default::default(),
        })
    }

    pub fn channel(&self, seat: usize) -> Ref<'_, Channel> {
        self.channels[seat].borrow()
    }

    /// A channel, to change. Only the simulation may, so it takes the world's token as proof.
    pub fn channel_mut(&self, _: &mut World, seat: usize) -> RefMut<'_, Channel> {
        self.channels[seat].borrow_mut()
    }

    /// Whether a script that waits for the radio may go on: everyone has heard the mission's lines, and some seat's
    /// channel is free. So one player's own talk does not hold the mission up for the rest.
    pub fn is_idle(&self, view: &View) -> bool {
        let mut seats = 0..view.seat_count();
        seats.clone().all(|seat| !self.channel(seat).has_broadcast()) && seats.any(|seat| self.channel(seat).is_free())
    }

    /// Whether any of some seats has room for a line.
    fn has_room(&self, seats: &[usize], urgency: Urgency) -> bool {
        if urgency == Urgency::IF_FREE && self.switches.remarks_silenced.get() {
            return false;
        }
        seats.iter().any(|&seat| self.channel(seat).has_room(urgency))
    }

    fn can_be_said(&self, view: &View, transmission: &Transmission) -> bool {
        let from = transmission.from;
        let needs_pilot = from != Object::NONE && transmission.manner != Manner::LastWords;
        let has_pilot = self.game.is_intact(view, from) && !self.game.is(view, from, ShipFlags::INERT);
        view.tick() <= transmission.expires && (has_pilot || !needs_pilot)
    }

    /// Gives a line to some seats, if any of them has room: they all hear it, or none does. It says whether they will.
    pub fn send(&self, world: &mut World, seats: &[usize], transmission: Transmission, urgency: Urgency) -> bool {
        if !self.has_room(seats, urgency) || !self.can_be_said(world, &transmission) {
            return false;
        }
        for &seat in seats {
            // Only the mission speaks over a cutscene.
            let own_ship = self.game.seats.read(world, seat).ship;
            if !transmission.is_broadcast && self.game.is(world, own_ship, ShipFlags::SHELTERED) {
                continue;
            }
            if urgency == Urgency::NOW {
                self.put_on_air(world, seat, transmission.clone());
            } else {
                self.channel_mut(world, seat).waiting.push_back(transmission.clone());
            }
        }
        true
    }

    /// A player speaks, over whoever was on their channel.
    pub fn say_own_words(&self, world: &mut World, seat: usize, occasion: &str) {
        let file = self.own_voice(world, seat);
        if let Some(words) = self.pick_remark(world, &[seat], &file, occasion, Object::NONE, Repeat::IfNeedBe) {
            self.put_on_air(world, seat, Transmission { manner: Manner::Own, ..words });
        }
    }

    /// The file that a seat's own words come from in this mission.
    fn own_voice(&self, view: &View, seat: usize) -> String {
        let own = &self.own_voices[seat];
        let prefix = self.game.mission::<MissionKeys>(view).ok().and_then(|keys| keys.own_voice_prefix);
        let of_mission = prefix.map(|prefix| format!("{prefix}{own}"));
        of_mission.filter(|file| self.library.file(file).is_ok()).unwrap_or_else(|| own.clone())
    }

    /// A carrier's bridge answers one player, after the usual delay.
    pub fn reply_from_bridge(&self, world: &mut World, seat: usize, carrier: Object, occasion: &str) {
        let mut bridge = None;
        if self.game.is_intact(world, carrier) {
            bridge = self.game.type_table::<RadioTable>(world, carrier, "radio").ok().and_then(|table| table.bridge);
        }
        let file = bridge.as_deref().unwrap_or(self.speaker_of(world, carrier));
        self.reply_from_file(world, seat, carrier, file, occasion, REPLY_DELAY);
    }

    /// A ship answers one player, after a delay.
    pub fn reply(&self, world: &mut World, seat: usize, ship: Object, occasion: &str, delay: Ticks) {
        self.reply_from_file(world, seat, ship, self.speaker_of(world, ship), occasion, delay);
    }

    fn reply_from_file(&self, world: &mut World, seat: usize, ship: Object, file: &str, occasion: &str, delay: Ticks) {
        if !self.channel(seat).has_room_for_reply() {
            return;
        }
        if let Some(transmission) = self.pick_remark(world, &[seat], file, occasion, ship, Repeat::IfNeedBe) {
            let delayed_until = world.tick() + delay.0;
            self.channel_mut(world, seat).replies.push(Reply { transmission, delayed_until });
        }
    }

    fn put_on_air(&self, world: &mut World, seat: usize, transmission: Transmission) {
        world.emit(RadioLine {
            speaker: transmission.title().to_owned().into(),
            text: transmission.line.text.clone().into(),
            ship: transmission.from,
            on: transmission.line.on.clone().into(),
            seat: Some(seat),
        });
        let now = world.tick();
        self.channel_mut(world, seat).put_on_air(transmission, now);
    }

    /// Picks a line that another plugin or a script has asked for, if it could be sent.
    fn pick_requested(
        &self,
        world: &mut World,
        seats: &[usize],
        lines: &str,
        from: Object,
        urgency: Urgency,
    ) -> Result<Option<Transmission>> {
        let is_speaker_lost = from != Object::NONE && !self.game.is_intact(world, from);
        if is_speaker_lost || !self.has_room(seats, urgency) {
            return Ok(None);
        }
        let (file, occasion) = split_file_and_occasion(lines);
        self.pick(world, seats, file, occasion, from, Repeat::IfNeedBe)
    }

    /// Moves one seat's channel on by a tick.
    fn advance(&self, world: &mut World, seat: usize) {
        let now = world.tick();
        let due_replies = self.channel_mut(world, seat).take_due_replies(now);
        for reply in due_replies {
            self.send(world, &[seat], reply, Urgency::QUEUE);
        }

        let ended = self.channel_mut(world, seat).on_air.take_if(|on_air| now >= on_air.ends());
        if ended.is_some() {
            world.emit(RadioClosed { seat: Some(seat) });
            let mut channel = self.channel_mut(world, seat);
            channel.hush_until(now + PAUSE_AFTER_LINE.0);
            channel.withhold_advice_until(now + PAUSE_AFTER_LINE.0);
        }

        if let Some(on_air) = &self.channel(seat).on_air {
            if now == on_air.speech_starts
                && let Some(voice) = &on_air.transmission.line.voice
            {
                world.emit(Speech { name: Some(voice.clone().into()), seat: Some(seat) });
            }
            return;
        }

        let next = self.channel_mut(world, seat).waiting.pop_front();
        if let Some(next) = next
            && self.can_be_said(world, &next)
        {
            self.put_on_air(world, seat, next);
        }
    }
}

impl System for RadioNetwork {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        for seat in 0..world.seat_count() {
            self.advance(world, seat);
        }
        Ok(())
    }
}

impl Radio for RadioNetwork {
    fn say(&self, world: &mut World, lines: RStr<'_>, from: Object, urgency: Urgency) -> Result<bool> {
        let everyone: Vec<usize> = (0..world.seat_count()).collect();
        let Some(picked) = self.pick_requested(world, &everyone, &lines, from, urgency)? else { return Ok(false) };
        Ok(self.send(world, &everyone, Transmission { is_broadcast: true, ..picked }, urgency))
    }

    fn say_to(&self, world: &mut World, seat: u32, lines: RStr<'_>, from: Object, urgency: Urgency) -> Result<bool> {
        let seat = seat as usize;
        if seat >= world.seat_count() {
            return Ok(false);
        }
        let Some(picked) = self.pick_requested(world, &[seat], &lines, from, urgency)? else { return Ok(false) };
        Ok(self.send(world, &[seat], picked, urgency))
    }

    /// It is the first seat's, on every machine, so that the simulation may ask too.
    fn speaker(&self) -> Result<ROption<Object>> {
        self.speaker_for(0)
    }

    fn speaker_for(&self, seat: u32) -> Result<ROption<Object>> {
        let Some(channel) = self.channels.get(seat as usize) else { return Ok(ROption::RNone) };
        Ok(match &channel.borrow().on_air {
            Some(on_air) if on_air.transmission.manner.has_face() => ROption::RSome(on_air.transmission.from),
            _ => ROption::RNone,
        })
    }

    fn title(&self, view: &View, ship: Object) -> Result<RString> {
        Ok(self.title_of(view, ship).into())
    }

    fn has_channels(&self) -> Result<bool> {
        Ok(true)
    }
}
