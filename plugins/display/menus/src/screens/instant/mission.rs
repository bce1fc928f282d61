//! Writes the mission that instant action flies.

use crate::catalogue::{Enemy, Location};
use sortie_sdk::{events::requests::Fly, tr};
use toml::{Table, Value, toml};

/// The script of a fight whose enemies come in waves without end.
pub const WAVES_SCRIPT: &str = "missions/waves.luau";
/// The player's gate, and then those of their wingmen.
const LEADERS_GATE: u32 = 2;
const WINGMENS_GATES: [u32; 3] = [0, 1, 3];
/// Players after the first take the wingmen's ships.
pub const MOST_PLAYERS: usize = 1 + WINGMENS_GATES.len();
/// The tick on which the enemy's fighters launch or jump in.
const ENEMY_ARRIVAL: u32 = 1300;
/// The skill of enemies who carry no missiles.
const GREEN: u32 = 0;

pub struct FightSize {
    pub title: &'static str,
    wingmen: usize,
    /// Friends who are not in the player's wing.
    allies: u32,
    enemies: u32,
    /// Whether the enemies come in waves without end.
    is_endless: bool,
}

pub const SIZES: [FightSize; 5] = [
    FightSize { title: tr!("Duel"), wingmen: 0, allies: 0, enemies: 1, is_endless: false },
    FightSize { title: tr!("Skirmish"), wingmen: 2, allies: 0, enemies: 5, is_endless: false },
    FightSize { title: tr!("Battle"), wingmen: 3, allies: 8, enemies: 16, is_endless: false },
    FightSize { title: tr!("Fleet action"), wingmen: 3, allies: 36, enemies: 48, is_endless: false },
    FightSize { title: tr!("Endless waves"), wingmen: 2, allies: 0, enemies: 8, is_endless: true },
];

/// The sizes that have an end.
pub fn finite_sizes() -> &'static [FightSize] {
    &SIZES[..SIZES.len() - 1]
}

/// What the player has chosen.
pub struct Fight<'a> {
    pub size: &'a FightSize,
    pub players: usize,
    /// The type of the player's carrier.
    pub carrier: &'a str,
    pub enemy: &'a Enemy,
    pub place: Option<&'a Location>,
    /// That of the enemies and the allies, from 0.
    pub skill: u32,
    pub sky: &'a str,
}

impl Fight<'_> {
    pub fn endless(self) -> Self {
        Self { size: &SIZES[SIZES.len() - 1], ..self }
    }

    pub fn for_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// The request that flies it, which carries nothing yet.
    pub fn request(&self) -> Fly {
        Fly { mission: "instant-action".into(), text: Some(self.to_table().to_string().into()), ..Fly::default() }
    }

    /// There is at least one for each player.
    fn enemies(&self) -> u32 {
        self.size.enemies.max(self.players as u32)
    }

    /// The mission's file.
    fn to_table(&self) -> Table {
        let mut mission = toml! {
            format = 1
            title = (self.size.title)
            sky = (self.sky)
        };
        let mut ships = self.friendly_ships();
        ships.extend(self.enemy_ships());
        mission.insert("ship".into(), ships.into());
        mission.extend(self.surroundings());
        mission.extend(self.plot());
        mission
    }

    /// The keys that make the place.
    fn surroundings(&self) -> Table {
        let mut keys = Table::new();
        let Some(place) = self.place else { return keys };
        if let Some(kind) = place.field.as_deref() {
            keys.extend(toml! {
                [[field]]
                kind = kind
                count = (place.count)
                position = [0, 8000, 125000]
                size = [110000, 32000, 70000]
                gap = 5000
                clearance = 12000
            });
        }
        if place.fog {
            keys.insert("fog".into(), toml! { radar = 150000 }.into());
        }
        keys
    }

    fn friendly_ships(&self) -> Vec<Table> {
        // It must not drift into a field.
        let throttle = if self.place.is_some_and(|place| place.field.is_some()) { 0.0 } else { 0.2 };
        let carrier = toml! {
            name = "carrier"
            type = (self.carrier)
            throttle = throttle
            invulnerable = true
        };
        let leader = toml! {
            name = "leader"
            type = "petrel"
            player = true
            group = "wing"
            launch = { from = "carrier", gate = LEADERS_GATE, start = 50 }
        };
        let mut ships = vec![carrier, leader];
        let guests = self.players.saturating_sub(1);
        for (index, gate) in WINGMENS_GATES.into_iter().take(self.size.wingmen.max(guests)).enumerate() {
            let mut mate = toml! {
                name = (format!("mate{gate}"))
                type = "petrel"
                group = "wing"
                order = "escort"
                target = "leader"
                launch = { from = "carrier", gate = gate, start = 0 }
            };
            if index < guests {
                mate.insert("player".into(), true.into());
            }
            ships.push(mate);
        }
        if self.size.allies > 0 {
            ships.push(toml! {
                name = "ally"
                type = "petrel"
                order = "fight"
                skill = (self.skill)
                count = (self.size.allies)
                position = [0, -35000, -30000]
                scatter = [50000, 9000, 15000]
            });
        }
        ships
    }

    /// The type of the ship that enemies launch from, if they have one. Waves have none.
    fn enemy_carrier(&self) -> Option<&str> {
        if self.size.is_endless { None } else { self.enemy.carrier.as_deref() }
    }

    /// How many enemies launch from their carrier.
    fn launched_enemies(&self) -> u32 {
        if self.enemy_carrier().is_some() { self.enemy.gates.min(self.enemies()) } else { 0 }
    }

    /// The names of the enemies that jump in.
    fn raider_names(&self) -> Vec<String> {
        (1..=self.enemies() - self.launched_enemies()).map(|number| format!("raider{number}")).collect()
    }

    /// An enemy fighter, with more keys that say how it arrives.
    fn enemy_fighter(&self, name: &str, arrival: Table) -> Table {
        let mut fighter = toml! {
            name = name
            type = (self.enemy.fighter.as_str())
            order = "fight"
            skill = (self.skill)
            side = "hostile"
            heading = 180
            group = "enemy"
        };
        if self.skill == GREEN {
            fighter.insert("racks".into(), Value::Array(Vec::new()));
        }
        fighter.extend(arrival);
        fighter
    }

    fn enemy_ships(&self) -> Vec<Table> {
        let mut ships = Vec::new();
        if let Some(carrier) = self.enemy_carrier() {
            ships.push(toml! {
                name = "mothership"
                type = carrier
                side = "hostile"
                position = [30000, 10000, 260000]
                heading = 150
                throttle = 0.3
            });
        }
        for gate in 0..self.launched_enemies() {
            let launch = toml! { launch = { from = "mothership", gate = gate, start = ENEMY_ARRIVAL } };
            ships.push(self.enemy_fighter(&format!("red{gate}"), launch));
        }
        let types = [&self.enemy.fighter].into_iter().chain(&self.enemy.with).cycle();
        for (name, ship_type) in self.raider_names().iter().zip(types) {
            let jump = toml! {
                type = (ship_type.as_str())
                position = [0, 10000, 150000]
                scatter = [40000, 16000, 16000]
                reserve = true
                jump_in = true
            };
            ships.push(self.enemy_fighter(name, jump));
        }
        ships
    }

    /// The keys that bring the enemies in, and say when the fight is won.
    fn plot(&self) -> Table {
        if self.size.is_endless {
            return toml! {
                script = (format!("../{WAVES_SCRIPT}"))
                objective = [{ name = "last", text = (tr!("Last as long as you can")) }]
            };
        }
        let mut plot = toml! {
            [[objective]]
            name = "win"
            text = (tr!("Destroy every enemy fighter"))
            done = { when = "destroyed", who = "enemy" }
        };
        let raiders = self.raider_names();
        if !raiders.is_empty() {
            plot.extend(toml! {
                [[trigger]]
                when = "timer"
                ticks = ENEMY_ARRIVAL
                do = [["create", raiders]]
            });
        }
        plot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enemy(carrier: Option<&str>, gates: u32) -> Enemy {
        Enemy {
            title: String::new(),
            fighter: "shrike".into(),
            with: vec!["wasp".into()],
            carrier: carrier.map(String::from),
            gates,
        }
    }

    /// The mission as the game reads it back from its text.
    fn written(size: &FightSize, carrier: &str, enemy: &Enemy) -> Table {
        Fight { size, players: 1, carrier, enemy, place: None, skill: 1, sky: "dawn" }
            .to_table()
            .to_string()
            .parse()
            .unwrap()
    }

    fn enemy_fighters(mission: &Table) -> i64 {
        let ships = mission["ship"].as_array().unwrap();
        let fighters = ships.iter().filter(|ship| ship.get("group") == Some(&"enemy".into()));
        fighters.map(|ship| ship.get("count").map_or(1, |count| count.as_integer().unwrap())).sum()
    }

    #[test]
    fn every_enemy_launches_or_jumps_in_however_many_gates_there_are() {
        for enemy in [enemy(None, 0), enemy(None, 4), enemy(Some("bastion"), 4), enemy(Some("bastion"), 99)] {
            let counts = SIZES.map(|size| enemy_fighters(&written(&size, "meridian", &enemy)));
            assert_eq!(counts, [1, 5, 16, 48, 8], "{enemy:?}");
        }
    }

    #[test]
    fn each_of_four_players_has_a_ship_and_an_enemy_in_a_fight_of_any_size() {
        let enemy = enemy(None, 0);
        for size in &SIZES {
            let fight = Fight { size, players: 4, carrier: "meridian", enemy: &enemy, place: None, skill: 1, sky: "" };
            let mission = fight.to_table();
            let seats = mission["ship"].as_array().unwrap().iter().filter(|ship| ship.get("player").is_some());
            assert_eq!(seats.count(), 4);
            assert!(enemy_fighters(&mission) >= 4);
        }
    }

    #[test]
    fn the_types_of_a_mixed_enemy_take_turns() {
        let mission = written(&SIZES[1], "meridian", &enemy(None, 0));
        let ships = mission["ship"].as_array().unwrap();
        let types: Vec<&str> = ships[ships.len() - 5..].iter().map(|ship| ship["type"].as_str().unwrap()).collect();
        assert_eq!(types, ["shrike", "wasp", "shrike", "wasp", "shrike"]);
    }

    #[test]
    fn a_type_with_quotes_and_lines_in_its_name_stays_one_name() {
        let awkward = "a'\"\n[[ship]]";
        let mission = written(&SIZES[0], awkward, &enemy(None, 0));
        assert_eq!(mission["ship"][0]["type"].as_str(), Some(awkward));
    }
}
