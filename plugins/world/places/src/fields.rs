//! Fills a mission's fields with pieces as it loads. Each piece is an ordinary ship, of a type that is scenery.

use crate::{
    arrivals::Arrival,
    keys::{Field, FieldFile, MOST_PIECES, MissionKeys},
    scatter::{Ball, Occupied, find_place},
};
use sortie_sdk::{
    abi::host::tools::{Checker, CheckerRef},
    libm,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

/// The other fitters go first, as they may move a ship, to its carrier's gate for one.
const RANK: i32 = 1000;
/// About the size of the largest pieces.
const CUBE_SIDE: f64 = 30_000.0;
/// A field that has no room for more than this share of its pieces gets a warning.
const MOST_LEFT_OUT: f64 = 0.1;

struct FieldMaker {
    game: Game,
    /// Whether the fields have been made. That happens once, as the mission loads.
    has_made: Cell<bool>,
}

/// One sort of piece.
struct Sort {
    ship_type: Located<String>,
    weight: f64,
    radius: f64,
}

pub fn provide(host: &Host) -> Result {
    let maker = Rc::new(FieldMaker { game: Game::new(host)?, has_made: Cell::new(false) });
    host.provide_ranked("fields", RANK, FitterRef::of(maker.clone()))?;
    host.provide("field", CheckerRef::of(maker))
}

impl Fitter for FieldMaker {
    fn fit(&self, world: &mut World, _: RSlice<'_, NewShip>) -> Result {
        if self.has_made.replace(true) {
            return Ok(());
        }
        let fields = self.game.mission::<MissionKeys>(world)?.field;
        check_total(&fields)?;
        if fields.is_empty() {
            return Ok(());
        }
        let in_use = self.places_in_use(world)?;
        let mut pieces = Occupied::new(CUBE_SIDE);
        for (number, field) in (1..).zip(&fields) {
            let made = self.fill(world, number, &field.value, &in_use, &mut pieces)?;
            let count = field.value.count;
            if f64::from(count - made) > MOST_LEFT_OUT * f64::from(count) {
                let warning = Error::new(format_args!("this field has room for only {made} of its {count} pieces"));
                self.game.host.warn(warning.help("make its size larger, or its count or gap smaller.").at(field.span));
            }
        }
        Ok(())
    }
}

impl Checker for FieldMaker {
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        self.read_sorts(world, &path)?;
        Ok(())
    }
}

fn check_total(fields: &[Located<Field>]) -> Result {
    let mut total = 0;
    for field in fields {
        total += field.value.count;
        if total > MOST_PIECES {
            let error = Error::new(format_args!("a mission's fields may have {MOST_PIECES} pieces between them"));
            return Err(error.help("use fewer.").at(field.span));
        }
    }
    Ok(())
}

impl FieldMaker {
    /// Where the mission's ships and points are, and where those in reserve will come.
    fn places_in_use(&self, view: &View) -> Result<Occupied> {
        let mut in_use = Occupied::new(CUBE_SIDE);
        for object in view.objects() {
            in_use.add(Ball { centre: view.position(object), radius: self.game.ships.read(view, object).radius });
        }
        let mission = self.game.shipyard(view)?.mission()?;
        for record in mission.get("ship").iter().flat_map(|ships| &ships.children) {
            for ball in Arrival::read(record)?.room_needed() {
                in_use.add(ball);
            }
        }
        Ok(in_use)
    }

    fn read_sorts(&self, view: &View, path: &str) -> Result<Vec<Sort>> {
        let file: FieldFile = self.game.host.document(path, "field")?;
        if file.piece.is_empty() {
            return Err(Error::new(format_args!("{path} has no pieces")).help("add a [[piece]] with a `type`."));
        }
        let mut sorts = Vec::new();
        for piece in file.piece {
            let radius = self.radius_of(view, &piece.r#type.value).map_err(|error| error.at(piece.r#type.span))?;
            sorts.push(Sort { ship_type: piece.r#type, weight: piece.weight, radius });
        }
        Ok(sorts)
    }

    fn radius_of(&self, view: &View, ship_type: &str) -> Result<f64> {
        let file = self.game.shipyard(view)?.ship_type(ship_type.into())?;
        let model = file.get("model").and_then(|model| model.value.text()).unwrap_or(ship_type);
        Ok(self.game.host.model(model)?.radius)
    }

    /// Makes one field's pieces, and returns how many there was room for.
    fn fill(
        &self,
        world: &mut World,
        number: u32,
        field: &Field,
        in_use: &Occupied,
        pieces: &mut Occupied,
    ) -> Result<u32> {
        let path = format!("fields/{}.toml", field.kind.value);
        let sorts = self.read_sorts(world, &path).map_err(|error| error.at(field.kind.span))?;
        // Small seeds give the generator first draws that are nearly alike, so each is spread over all its bits.
        let mut random = Random(field.seed.wrapping_mul(0x9e37_79b9) ^ number);
        let mut chosen: Vec<&Sort> = (0..field.count).map(|_| choose(&sorts, &mut random)).collect();
        // The large ones go first, while there is room.
        chosen.sort_by(|one, other| other.radius.total_cmp(&one.radius));

        let mut made = 0;
        for sort in chosen {
            let fits = |ball: &Ball| {
                pieces.has_room_for(ball, field.gap)
                    && in_use.has_room_for(ball, field.clearance)
                    && field.lane.windows(2).all(|leg| ball.gap_to_line(leg[0], leg[1]) >= field.clearance)
            };
            let Some(ball) = find_place(&mut random, field.position, field.size, sort.radius, fits) else { continue };
            pieces.add(ball);
            made += 1;
            let record = record_of(format!("field{number}_{made}"), sort, &ball, &mut random);
            self.game.shipyard(world)?.make(world, &record).map_err(|error| error.at(field.kind.span))?;
        }
        Ok(made)
    }
}

fn choose<'a>(sorts: &'a [Sort], random: &mut Random) -> &'a Sort {
    let mut left = random.share() * sorts.iter().map(|sort| sort.weight).sum::<f64>();
    for sort in sorts {
        left -= sort.weight;
        if left < 0.0 {
            return sort;
        }
    }
    &sorts[sorts.len() - 1]
}

/// A table like a mission's `[[ship]]`, in which any attitude is as likely as any other.
fn record_of(name: String, sort: &Sort, ball: &Ball, random: &mut Random) -> Node {
    let position: Vec<Value> = ball.centre.iter().map(|&coordinate| coordinate.into()).collect();
    let record = Fields::default()
        .with("name", name)
        .with("type", sort.ship_type.value.clone())
        .with("position", position)
        .with("heading", 180.0 * random.signed())
        .with("pitch", libm::asin(random.signed()).to_degrees())
        .with("roll", 180.0 * random.signed());
    Node::from_value("", &record.into())
}
