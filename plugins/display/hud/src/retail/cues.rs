//! What the display remembers of the mission's events: its script's icons and windows, hits, and the radio's line.

use crate::objectives::SHOW_OBJECTIVES;
use sortie_sdk::{
    abi::data::Text,
    combat::quadrant,
    events::{Hit, RadioClosed, RadioLine},
    prelude::*,
};
use std::collections::{HashMap, HashSet};

/// How long a quadrant of a schematic is lit by a hit.
const FLASH: Ticks = Ticks(8);
/// How long the objectives' window stays, unless it is held.
pub const OBJECTIVES_STAY: Ticks = Ticks(1000);

// The plugin `script_dte` declares these.
sortie_sdk::events! {
    /// A script has opened or closed a window.
    pub struct Instrument = "instrument" in Presentation {
        /// The window's number.
        number: u32,
        /// Whether it is open now.
        open: bool,
    }

    /// A script has changed an icon.
    pub struct HudIcon = "hud_icon" in Presentation {
        /// The icon's number.
        icon: u32,
        /// 0 for off, 1 for on and 2 for flashing.
        state: u32,
    }

    /// A script has made an objective the current one.
    pub struct CurrentObjective = "current_objective" in Presentation {
        /// The objective's name.
        name: Text,
    }
}

/// The icons that a script can light, by its numbers.
#[derive(Clone, Copy)]
pub enum Icon {
    EnemyLock = 0,
    Missile = 1,
    Ecm = 2,
    Countermeasures = 3,
    SmartTargeting = 4,
    Eject = 5,
}

#[derive(Clone, Copy, PartialEq)]
pub enum IconState {
    Off,
    On,
    Flashing,
}

/// A line on the radio that has a speaker and no subtitle, as each of StarLancer's has.
pub struct Call {
    pub speaker: String,
    pub ship: Object,
    /// The tick on which the window opened.
    pub opened: u32,
}

struct Flash {
    ship: Object,
    quadrant: usize,
    until: u32,
}

#[derive(Default)]
pub struct ObjectivePages {
    /// The one that the script has made current.
    pub current: Option<String>,
    /// How many pages the player has turned from the current one.
    pub turned: usize,
    /// The player's key keeps the window open until this tick.
    pub open_until: u32,
}

pub struct Cues {
    show_objectives: ActionId,
    icons: HashMap<u32, IconState>,
    flashes: Vec<Flash>,
    /// The numbers of the windows that the script holds open, and of those that it has closed.
    pub held: HashSet<u32>,
    pub closed: HashSet<u32>,
    pub objectives: ObjectivePages,
    pub call: Option<Call>,
}

impl Cues {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            show_objectives: host.action(SHOW_OBJECTIVES)?,
            icons: HashMap::new(),
            flashes: Vec::new(),
            held: HashSet::new(),
            closed: HashSet::new(),
            objectives: ObjectivePages::default(),
            call: None,
        })
    }

    pub fn icon(&self, icon: Icon) -> IconState {
        self.icons.get(&(icon as u32)).copied().unwrap_or(IconState::Off)
    }

    pub fn is_flashing(&self, ship: Object, quadrant: usize) -> bool {
        self.flashes.iter().any(|flash| flash.ship == ship && flash.quadrant == quadrant)
    }

    fn follow_script(&mut self, event: &Event) {
        if let Some(HudIcon { icon, state }) = HudIcon::from_event(event) {
            let state = match state {
                0 => IconState::Off,
                2 => IconState::Flashing,
                _ => IconState::On,
            };
            self.icons.insert(icon, state);
        } else if let Some(Instrument { number, open }) = Instrument::from_event(event) {
            let [to, from] = if open { [&mut self.held, &mut self.closed] } else { [&mut self.closed, &mut self.held] };
            from.remove(&number);
            to.insert(number);
        } else if let Some(CurrentObjective { name }) = CurrentObjective::from_event(event) {
            self.objectives.current = Some(name.to_string());
            self.objectives.turned = 0;
        }
    }

    fn follow_radio(&mut self, view: &View, event: &Event) {
        let is_heard = |seat: Option<usize>| seat.is_none_or(|seat| seat == view.local_seat());
        if let Some(line) = RadioLine::from_event(event).filter(|line| is_heard(line.seat)) {
            // A line that cuts in finds the window open.
            let opened = self.call.take().map_or(view.tick(), |call| call.opened);
            if line.text.is_empty() && !line.speaker.is_empty() {
                self.call = Some(Call { speaker: line.speaker.to_string(), ship: line.ship, opened });
            }
        } else if RadioClosed::from_event(event).is_some_and(|closed| is_heard(closed.seat)) {
            self.call = None;
        }
    }

    /// The first press opens the objectives' window, and each further one turns a page.
    fn follow_key(&mut self, view: &View, is_open: bool) {
        let presses = view.action(view.local_seat(), self.show_objectives).presses as usize;
        if presses > 0 {
            let pages = &mut self.objectives;
            pages.turned = if is_open { pages.turned + presses } else { presses - 1 };
            pages.open_until = view.tick() + OBJECTIVES_STAY.0;
        }
    }

    /// Follows one tick.
    pub fn follow(&mut self, view: &View, events: &[Event], are_objectives_open: bool) {
        self.flashes.retain(|flash| view.tick() < flash.until);
        self.follow_key(view, are_objectives_open);
        for event in events {
            self.follow_script(event);
            self.follow_radio(view, event);
            if let Some(hit) = Hit::from_event(event).filter(|hit| hit.armour > 0.0) {
                let until = view.tick() + FLASH.0;
                self.flashes.push(Flash { ship: hit.ship, quadrant: quadrant(&hit.at.na()), until });
            }
        }
    }
}
