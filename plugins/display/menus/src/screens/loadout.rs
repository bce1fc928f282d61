//! The choice of a ship, of its guns, and of what is in its racks.

use super::{Screen, ship_preview};
use crate::{
    app::{App, Titled, text_at, text_list},
    campaign::file::Ration,
    page::{DIM, Page},
    records::field,
    words::is_same_name,
};
use sortie_sdk::{prelude::*, words::spoken};
use std::{cell::RefCell, rc::Rc};

/// A bar that shows one figure of a ship type's file.
struct Gauge {
    label: &'static str,
    table: &'static str,
    /// Of a list, the first item is shown.
    key: &'static str,
    /// The figure that fills the bar.
    full: f64,
}

const GAUGES: [Gauge; 5] = [
    Gauge { label: tr!("Speed"), table: "flight", key: "max_speed", full: 400.0 },
    Gauge { label: tr!("Turning"), table: "flight", key: "max_rates", full: 0.09 },
    Gauge { label: tr!("Shields"), table: "hull", key: "shield_power", full: 28.0 },
    Gauge { label: tr!("Armour"), table: "hull", key: "armour_class", full: 34.0 },
    Gauge { label: tr!("Gun energy"), table: "weapons", key: "capacity", full: 210.0 },
];
/// The room that the gauges' panel takes under the picture of the ship.
const PANEL_HEIGHT: f32 = 245.0;

#[derive(Clone, Default)]
struct Choices {
    ships: Vec<String>,
    munitions: Vec<String>,
    /// What its guns may be given.
    gun_munitions: Vec<String>,
    rations: Vec<Ration>,
    /// An index of `ships`.
    ship: usize,
    /// With none, the ship carries its type's own.
    racks: Option<Vec<String>>,
    /// The munition of each gun. With none, they fire their type's own.
    guns: Option<Vec<String>>,
    /// Whether the ship is flown with its racks empty.
    has_no_racks: bool,
}

impl Choices {
    /// Whether these racks, and one more with a munition, are within its ration.
    fn has_room(&self, racks: &[String], munition: &str) -> bool {
        let count = racks.iter().filter(|rack| is_same_name(rack, munition)).count();
        self.rations.iter().all(|ration| !is_same_name(&ration.munition, munition) || count < ration.racks as usize)
    }

    fn is_within_rations(&self, racks: &[String]) -> bool {
        (0..racks.len()).all(|index| self.has_room(&racks[..index], &racks[index]))
    }
}

/// The munition in each rack of a ship type's file.
fn own_racks(type_file: &Node) -> Vec<String> {
    let racks = type_file.get("weapons").and_then(|weapons| weapons.get("racks"));
    racks.and_then(|racks| Vec::read(racks).ok()).unwrap_or_default()
}

fn gun_tables(type_file: &Node) -> &[Node] {
    type_file.get("weapons").and_then(|weapons| weapons.get("guns")).map_or(&[], |guns| &guns.children)
}

/// The munition of each gun of a ship type's file.
fn own_guns(type_file: &Node) -> Vec<String> {
    gun_tables(type_file).iter().map(|gun| text_at(gun, "munition").unwrap_or_default().into()).collect()
}

/// Whether a munition is wanted for each of a ship's mounts, and each is that mount's own or is offered.
fn is_allowed(wanted: &[String], own: &[String], offered: &[String]) -> bool {
    wanted.len() == own.len() && wanted.iter().zip(own).all(|(wanted, own)| wanted == own || offered.contains(wanted))
}

/// It is shared between the screen that changes it and the one that flies it.
#[derive(Clone, Default)]
pub struct Loadout(Rc<RefCell<Choices>>);

impl Loadout {
    /// The first of these ships, with its own racks.
    pub fn new(ships: Vec<String>, munitions: Vec<String>) -> Self {
        Self(Rc::new(RefCell::new(Choices { ships, munitions, ..Choices::default() })))
    }

    /// Lets the player choose what the guns fire, among these.
    pub fn with_guns(self, munitions: Vec<String>) -> Self {
        self.0.borrow_mut().gun_munitions = munitions;
        self
    }

    pub fn with_rations(self, rations: Vec<Ration>) -> Self {
        self.0.borrow_mut().rations = rations;
        self
    }

    /// Offers these ships, in place of its own.
    pub fn with_ships(self, ships: Vec<String>) -> Self {
        self.0.borrow_mut().ships = ships;
        self
    }

    pub fn without_racks(self) -> Self {
        self.0.borrow_mut().has_no_racks = true;
        self
    }

    /// One that offers the same, and is shared with nothing.
    pub fn afresh(&self) -> Self {
        Self(Rc::new(RefCell::new(self.0.borrow().clone())))
    }

    /// Chooses what some [`ship_keys`](Self::ship_keys) ask for, as far as that is offered.
    pub fn adopt(&self, app: &App, view: &View, keys: &Fields) -> Result {
        let choices = &mut *self.0.borrow_mut();
        let wanted_type: String = field(keys, "type");
        let Some(ship) = choices.ships.iter().position(|name| *name == wanted_type) else { return Ok(()) };
        let shipyard = app.game.shipyard(view)?;
        // What any of the ships carries can be chosen too.
        let mut munitions = choices.munitions.clone();
        for name in &choices.ships {
            munitions.extend(own_racks(&*shipyard.ship_type(name.as_str().into())?));
        }
        let type_file = shipyard.ship_type(wanted_type.as_str().into())?;
        let racks = field::<Option<Vec<String>>>(keys, "racks").filter(|_| !choices.has_no_racks);
        let racks = racks.filter(|racks| choices.is_within_rations(racks));
        let guns = field::<Option<Vec<String>>>(keys, "guns");
        choices.ship = ship;
        choices.racks = racks.filter(|racks| is_allowed(racks, &own_racks(&type_file), &munitions));
        choices.guns = guns.filter(|guns| is_allowed(guns, &own_guns(&type_file), &choices.gun_munitions));
        Ok(())
    }

    /// The name of the chosen type, if there is any to choose.
    pub fn ship(&self) -> Option<String> {
        let choices = self.0.borrow();
        choices.ships.get(choices.ship).cloned()
    }

    pub fn set_racks(&self, racks: Vec<String>) {
        self.0.borrow_mut().racks = Some(racks);
    }

    /// The keys that it gives the player's ship.
    pub fn ship_keys(&self) -> Fields {
        let mut keys = Fields::default();
        if let Some(ship) = self.ship() {
            keys.set("type", ship);
        }
        if let Some(racks) = &self.0.borrow().racks {
            keys.set("racks", text_list(racks.clone()));
        }
        if let Some(guns) = &self.0.borrow().guns {
            keys.set("guns", text_list(guns.clone()));
        }
        keys
    }
}

pub struct LoadoutScreen {
    loadout: Loadout,
    /// The file of the chosen type.
    type_file: RArc<Node>,
    ships: Vec<Titled>,
    munitions: Vec<Titled>,
    gun_munitions: Vec<Titled>,
}

impl LoadoutScreen {
    pub fn new(loadout: Loadout) -> Self {
        Self {
            loadout,
            type_file: RArc::default(),
            ships: Vec::new(),
            munitions: Vec::new(),
            gun_munitions: Vec::new(),
        }
    }

    fn type_key(&self, table: &str, key: &str) -> Option<&Node> {
        self.type_file.get(table)?.get(key)
    }

    /// The munition in each rack.
    fn racks(&self) -> Vec<String> {
        if let Some(chosen) = &self.loadout.0.borrow().racks {
            return chosen.clone();
        }
        if self.loadout.0.borrow().has_no_racks { Vec::new() } else { own_racks(&self.type_file) }
    }

    /// The munition of each gun.
    fn guns(&self) -> Vec<String> {
        if let Some(chosen) = &self.loadout.0.borrow().guns {
            return chosen.clone();
        }
        own_guns(&self.type_file)
    }

    /// Makes a row for each gun, or pair of guns that mirror each other. Returns the current row's munition, as for racks.
    fn gun_rows(&self, page: &mut Page) -> Option<String> {
        let distance_aside = |gun: &Node| Some(gun.get("at")?.children.first()?.value.number()?.abs());
        let mounts = gun_tables(&self.type_file).chunk_by(|one, other| distance_aside(one) == distance_aside(other));
        let mut guns = self.guns();
        let mut current = None;
        let mut first = 0;
        for (number, mount) in (1..).zip(mounts) {
            // A gun that is not on offer is part of the ship.
            if let Some(mut chosen) = self.gun_munitions.iter().position(|munition| munition.name == guns[first]) {
                if page.choice(&tr!("Guns {number}", number = number), &mut chosen, &self.gun_munitions) {
                    guns[first..first + mount.len()].fill(self.gun_munitions[chosen].name.clone());
                    self.loadout.0.borrow_mut().guns = Some(guns.clone());
                }
                if page.is_current() {
                    current = Some(guns[first].clone());
                }
            }
            first += mount.len();
        }
        current
    }

    /// Makes a row for each rack. Returns the munition of the current row, if that is one of them.
    fn rack_rows(&self, page: &mut Page) -> Option<String> {
        let mut racks = self.racks();
        let mut current = None;
        for index in 0..racks.len() {
            let is_offered = |name: &str| name == racks[index] || self.loadout.0.borrow().has_room(&racks, name);
            let offered: Vec<&Titled> = self.munitions.iter().filter(|munition| is_offered(&munition.name)).collect();
            let mut chosen = offered.iter().position(|munition| munition.name == racks[index]).unwrap_or(0);
            if page.choice(&tr!("Rack {number}", number = index + 1), &mut chosen, &offered) {
                racks[index] = offered[chosen].name.clone();
                self.loadout.set_racks(racks.clone());
            }
            if page.is_current() {
                current = Some(racks[index].clone());
            }
        }
        current
    }

    fn gauge_share(&self, gauge: &Gauge) -> f64 {
        let Some(node) = self.type_key(gauge.table, gauge.key) else { return 0.0 };
        let figure = node.children.first().unwrap_or(node).value.number();
        figure.unwrap_or_default() / gauge.full
    }

    fn device_names(&self, app: &App) -> Vec<String> {
        let Some(devices) = self.type_file.get("devices") else { return Vec::new() };
        let names = devices.children.iter().filter_map(|device| device.value.text());
        names.map(|name| app.translate(&spoken(name)).to_uppercase()).collect()
    }
}

impl Screen for LoadoutScreen {
    fn title(&self) -> String {
        tr!("Ship and weapons").into()
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        let type_name = self.loadout.ship().unwrap_or_default();
        self.type_file = app.game.shipyard(view)?.ship_type(type_name.as_str().into())?;
        let racks = self.racks();
        let mut choices = self.loadout.0.borrow_mut();
        // What a ship carries can always be chosen again.
        for munition in racks {
            if !choices.munitions.contains(&munition) {
                choices.munitions.push(munition);
            }
        }
        self.ships = app.titled("ship", &choices.ships);
        self.munitions = app.titled("munition", &choices.munitions);
        self.gun_munitions = app.titled("munition", &choices.gun_munitions);
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let has_new_ship = page.choice(tr!("Ship"), &mut self.loadout.0.borrow_mut().ship, &self.ships);
        if has_new_ship {
            self.loadout.0.borrow_mut().racks = None;
            self.loadout.0.borrow_mut().guns = None;
            page.app.refresh();
            return Ok(());
        }
        let current_gun = self.gun_rows(page);
        let current_munition = self.rack_rows(page).or(current_gun);
        if page.button(tr!("Done")) {
            page.app.back();
        }
        if let Some(name) = current_munition {
            page.blank_line();
            page.paragraph(&page.app.opening_comment("munitions", &name), DIM);
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let (_, picture_area) = page.ui.allocate_space(page.ui.available_size() - egui::vec2(0.0, PANEL_HEIGHT));
        page.panel(|page| {
            page.heading(text_at(&self.type_file, "title").unwrap_or_default());
            for gauge in &GAUGES {
                page.gauge(gauge.label, self.gauge_share(gauge));
            }
            page.paragraph(text_at(&self.type_file, "library").unwrap_or_default(), DIM);
            page.paragraph(&self.device_names(page.app).join("   "), DIM);
        });
        let model = page.app.host.model(text_at(&self.type_file, "model").unwrap_or_default())?;
        ship_preview::draw(page, model, picture_area)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ration_limits_its_own_munition_and_no_other() {
        let choices = Choices { rations: vec![Ration { munition: "a".into(), racks: 2 }], ..Choices::default() };
        let allows = |racks: &str| choices.is_within_rations(&racks.chars().map(String::from).collect::<Vec<_>>());
        assert_eq!(["abab", "bbbb", "aaba"].map(allows), [true, true, false]);
    }

    #[test]
    fn only_what_is_offered_or_a_mounts_own_is_allowed_and_never_more_mounts() {
        let list = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let allows = |wanted: &str| is_allowed(&list(wanted), &list("laser lance"), &list("pulse"));
        assert_eq!(["pulse lance", "pulse pulse"].map(allows), [true; 2]);
        assert_eq!(["lance lance", "pulse", "pulse pulse pulse", "torpedo lance"].map(allows), [false; 4]);
    }
}
