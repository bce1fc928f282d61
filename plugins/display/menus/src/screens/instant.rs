//! Instant action: it writes a mission from a few choices.

use super::{
    loadout::{Hangar, Loadout},
    pilots::{DIFFICULTY, difficulty},
    workshop,
};
use crate::{
    app::{App, Screen},
    catalogue::Enemy,
    page::{AMBER, Page},
};
use sortie_sdk::{prelude::*, words::spoken};

/// Each size's name, and how many wingmen, other friends and enemies it has. The last has no end.
const SIZES: [(&str, [u32; 3]); 5] = [
    ("Duel", [0, 0, 1]),
    ("Skirmish", [2, 0, 5]),
    ("Battle", [3, 8, 16]),
    ("Fleet action", [3, 36, 48]),
    ("Endless waves", [2, 0, 8]),
];

#[derive(Default)]
pub struct Instant {
    loadout: Option<Loadout>,
    /// The carrier, the enemy, the size and the sky, each with its titles.
    choices: [(usize, Vec<String>); 4],
    skies: Vec<String>,
    /// The name and the title of each mission that is offered whole.
    missions: Vec<(String, String)>,
    skill: usize,
    difficulty: Option<&'static str>,
    /// What its racks start with, if not its ship's own.
    pub munition: Option<String>,
}

/// A name, as TOML.
pub fn quoted(name: &str) -> toml::Value {
    name.into()
}

impl Instant {
    fn mission(&self, carrier: &str, enemy: &Enemy) -> String {
        let (size, [mates, friends, foes]) = SIZES[self.choices[2].0];
        let (is_endless, sky) =
            (self.choices[2].0 + 1 == SIZES.len(), self.skies.get(self.choices[3].0).map_or("", String::as_str));
        let mut text = format!("format = 1\ntitle = '{size}'\nsky = {}\n", quoted(sky));
        let mut ship = |name: &str, kind: &str, keys: String| {
            text.push_str(&format!("[[ship]]\nname = '{name}'\ntype = {}\n{keys}\n", quoted(kind)))
        };
        ship("carrier", carrier, "throttle = 0.2\ninvulnerable = true".into());
        ship(
            "leader",
            "petrel",
            "player = true\ngroup = 'wing'\nlaunch = { from = 'carrier', gate = 2, start = 50 }".into(),
        );
        for gate in [0, 1, 3].into_iter().take(mates as usize) {
            ship(
                &format!("mate{gate}"),
                "petrel",
                format!(
                    "group = 'wing'\norder = 'escort'\ntarget = 'leader'\nlaunch = {{ from = 'carrier', gate = {gate}, start = 0 }}"
                ),
            );
        }
        let fighting = format!("order = 'fight'\nskill = {}\n", self.skill);
        (friends > 0).then(|| {
            ship(
                "ally",
                "petrel",
                format!("{fighting}count = {friends}\nposition = [0, -35000, -30000]\nscatter = [50000, 9000, 15000]"),
            )
        });
        let hostile =
            format!("{fighting}side = 'hostile'\nheading = 180\n{}", if self.skill == 0 { "racks = []\n" } else { "" });
        let racked = if is_endless { 0 } else { enemy.gates.min(foes) };
        if let Some(kind) = enemy.carrier.as_ref().filter(|_| !is_endless) {
            ship(
                "mothership",
                kind,
                "side = 'hostile'\nposition = [30000, 10000, 260000]\nheading = 150\nthrottle = 0.3".into(),
            );
            (0..racked).for_each(|gate| {
                ship(
                    &format!("red{gate}"),
                    &enemy.fighter,
                    format!(
                        "{hostile}group = 'enemy'\nlaunch = {{ from = 'mothership', gate = {gate}, start = 1300 }}"
                    ),
                )
            });
        }
        let arriving = format!(
            "{hostile}group = 'enemy'\ncount = {}\nposition = [0, 10000, 190000]\nscatter = [50000, 20000, 20000]\nreserve = true\njump_in = true",
            foes - racked
        );
        (foes > racked).then(|| ship("raider", &enemy.fighter, arriving));
        if is_endless {
            return format!(
                "script = '../missions/waves.luau'\n{text}[[objective]]\nname = 'last'\ntext = 'Last as long as you can'\n"
            );
        }
        let arrival =
            if foes > racked { "[[trigger]]\nwhen = 'timer'\nticks = 1300\ndo = [['create', 'raider']]\n" } else { "" };
        text + arrival
            + "[[objective]]\nname = 'win'\ntext = 'Destroy every enemy fighter'\ndone = { when = 'destroyed', who = 'enemy' }\n"
    }
}

impl Screen for Instant {
    fn title(&self) -> String {
        "Instant action".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        let catalogue = app.catalogue()?;
        if self.loadout.is_none() {
            let loadout = self.loadout.insert(Loadout::new(
                catalogue.ships.clone(),
                [catalogue.racks.clone(), workshop::designs(app)?].concat(),
            ));
            self.munition.iter().for_each(|munition| loadout.set_racks(vec![munition.clone(); 3]));
            self.missions =
                catalogue.missions.iter().map(|name| (name.clone(), app.title_of("mission", name))).collect();
            self.skies = app.stems("skies")?;
            self.choices = [
                (0, catalogue.carriers.iter().map(|carrier| spoken(carrier)).collect()),
                (0, catalogue.enemy.iter().map(|enemy| enemy.title.clone()).collect()),
                (1, SIZES.map(|(name, _)| name.into()).into()),
                (self.skies.len() / 2, self.skies.iter().map(|sky| spoken(sky)).collect()),
            ];
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let (app, catalogue, Some(loadout)) = (page.app, page.app.catalogue()?, self.loadout.clone()) else {
            return Ok(());
        };
        let word = self.difficulty.unwrap_or("medium");
        if let Some((carrier, enemy)) = catalogue
            .carriers
            .get(self.choices[0].0)
            .zip(catalogue.enemy.get(self.choices[1].0))
            .filter(|_| page.button("Launch"))
        {
            let carried = Fields::default()
                .with("player", loadout.keys())
                .with("settings", Fields::default().with(DIFFICULTY, word));
            app.shell.go(&Event::new("fly")
                .with("mission", "instant-action")
                .with("text", self.mission(carrier, enemy))
                .with("carried", carried))?;
        }
        page.entry("Ship and weapons", &spoken(&loadout.ship().unwrap_or_default()), AMBER)
            .then(|| app.open(Hangar::new(loadout)));
        for (label, (chosen, titles)) in ["Carrier", "Enemy", "Size", "Sky"].into_iter().zip(&mut self.choices) {
            page.choice(label, chosen, titles);
        }
        page.choice("Enemy skill", &mut self.skill, &["Green", "Regular", "Ace"]);
        self.difficulty = difficulty(page, word).or(self.difficulty);
        for (name, title) in &self.missions {
            if page.entry(title, &spoken(name), AMBER) {
                let carried = Fields::default().with("settings", Fields::default().with(DIFFICULTY, word));
                app.shell.go(&Event::new("fly").with("mission", name.clone()).with("carried", carried))?;
            }
        }
        Ok(())
    }
}
