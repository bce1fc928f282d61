//! The game's ship types and kinds of field, each read when it is first wanted.

use crate::{
    document::ItemExt,
    project,
    scene::{ShipType, layout::Types},
};
use sortie_sdk::{
    abi::game::shipyard::ShipyardRef, check, launch::LAUNCH_POINT, parts::place_in_model, prelude::*, words::spoken,
};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

/// A piece of a field counts at most this many times.
const MOST_WEIGHT: f64 = 100.0;

/// A type as the palette lists it. Its model is not loaded.
pub struct Listed {
    pub kind: ShipType,
    pub help: String,
    /// Whether it is another type with a few keys changed.
    pub is_variant: bool,
}

pub struct Catalogue {
    host: Host,
    shipyard: ShipyardRef,
    ships: RefCell<HashMap<Name, Rc<ShipType>>>,
    fields: RefCell<HashMap<Name, Rc<[Rc<ShipType>]>>>,
}

fn text_in<'a>(file: &'a Node, key: &str) -> Option<&'a str> {
    file.get(key)?.value.text()
}

fn describe(name: &str, file: &Node) -> ShipType {
    let speed = file.get("flight").and_then(|flight| flight.get("max_speed")?.value.number());
    ShipType {
        name: name.into(),
        title: text_in(file, "title").map_or_else(|| spoken(name), String::from),
        class: text_in(file, "class").unwrap_or("fighter").into(),
        side: text_in(file, "side").unwrap_or("friendly").into(),
        is_mobile: speed.is_some_and(|speed| speed > 0.0),
        ..ShipType::default()
    }
}

fn gates_of(model: &Model) -> Vec<Place> {
    let points = model.attachments.iter().filter(|point| point.kind == LAUNCH_POINT);
    points.map(|point| place_in_model(model, &[], point.part as usize, When::Now) * point.pose.na()).collect()
}

impl Catalogue {
    pub fn new(host: &Host, view: &View) -> Result<Self> {
        let shipyard = Game::new(host)?.shipyard(view)?;
        Ok(Self { host: *host, shipyard, ships: RefCell::default(), fields: RefCell::default() })
    }

    /// Every type that can be read, with the variants last.
    pub fn list(&self, view: &View) -> Result<Vec<Listed>> {
        let mut listed = Vec::new();
        for name in check::names(&self.host, view, "ships")? {
            if let Ok(file) = self.shipyard.ship_type(name.as_str().into()) {
                let help = text_in(&file, "library").unwrap_or_default().into();
                let is_variant = text_in(&file, "model").is_some_and(|model| Name::new(model) != Name::new(&name));
                listed.push(Listed { kind: describe(&name, &file), help, is_variant });
            }
        }
        listed.sort_by_key(|listed| listed.is_variant);
        Ok(listed)
    }

    fn load(&self, name: &str) -> Option<ShipType> {
        let file = self.shipyard.ship_type(name.into()).ok()?;
        let model = self.host.model(text_in(&file, "model").unwrap_or(name)).ok();
        let is_carrier = file.get("launch").is_some_and(|launch| launch.get("style").is_some());
        let gates = model.filter(|_| is_carrier).map(gates_of).unwrap_or_default();
        let ground =
            file.get("ground").filter(|ground| ground.get("stands").is_some_and(|stands| stands.value.is_true()));
        let sunk = ground.map(|ground| ground.get("sunk").and_then(|sunk| sunk.value.number()).unwrap_or_default());
        let standing_altitude = model.zip(sunk).map(|(model, sunk)| model.bounds.max.y - sunk);
        Some(ShipType { model, gates, standing_altitude, ..describe(name, &file) })
    }

    fn load_pieces(&self, kind: &str) -> Option<Rc<[Rc<ShipType>]>> {
        let path = format!("fields/{kind}.toml");
        let file = project::parse(&path, &self.host.files.bytes(path.as_str().into()).ok()?).ok()?;
        let mut pieces = Vec::new();
        for piece in file.root().list("piece") {
            let weight = piece.number("weight").unwrap_or(1.0).clamp(1.0, MOST_WEIGHT);
            pieces.extend(std::iter::repeat_n(self.ship(piece.text("type")?), weight as usize));
        }
        Some(pieces.into())
    }
}

impl Types for Catalogue {
    fn ship(&self, name: &str) -> Rc<ShipType> {
        let load = || Rc::new(self.load(name).unwrap_or_else(|| describe(name, &Node::default())));
        self.ships.borrow_mut().entry(Name::new(name)).or_insert_with(load).clone()
    }

    fn pieces(&self, kind: &str) -> Rc<[Rc<ShipType>]> {
        let load = || self.load_pieces(kind).unwrap_or_default();
        self.fields.borrow_mut().entry(Name::new(kind)).or_insert_with(load).clone()
    }
}
