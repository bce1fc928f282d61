//! The commands that work in a ship's own frame: ahead of it, to its right, and above it.

use crate::Ships;
use sortie_sdk::{
    command::{Command, OBJECTS, Query, Sort},
    math::{self, angle_between, bearing, locate},
    prelude::*,
};
use std::rc::Rc;

const HOURS: f64 = 12.0;
/// How far off the nose a thing may be and still be ahead, unless the script says.
const ABEAM_DEGREES: f64 = 90.0;

pub fn all(ships: &Rc<Ships>) -> Vec<Command> {
    let from_one = |name, help, body| ships.query(name, help, body).takes("who", Sort::TEXT).naming(OBJECTS);
    vec![
        from_one("point_from", "The place that lies so far ahead of a ship, to its right, and above it.", point_from)
            .takes("ahead", Sort::NUMBER)
            .may_take("right", Sort::NUMBER)
            .may_take("above", Sort::NUMBER)
            .gives(Sort::VECTOR),
        from_one("seen_from", "How far something is ahead of a ship, to its right, above it, and in all.", seen_from)
            .takes("what", Sort::PLACE)
            .gives_typed(Sort::TABLE, "{ ahead: number, right: number, above: number, distance: number }"),
        from_one("is_ahead", "Whether something is within so many degrees of a ship's nose, or else 90.", is_ahead)
            .takes("what", Sort::PLACE)
            .may_take("degrees", Sort::NUMBER)
            .within(0.0..=180.0)
            .gives(Sort::BOOL),
        from_one("oclock", "Where something is by a pilot's clock: 12 is ahead, 3 to the right, and 6 behind.", oclock)
            .takes("what", Sort::PLACE)
            .gives(Sort::WHOLE),
        ships
            .query("facing", "The heading and pitch, in degrees, of a ship at one place that faces another.", facing)
            .takes("from", Sort::PLACE)
            .takes("to", Sort::PLACE)
            .gives_typed(Sort::TABLE, "{ heading: number, pitch: number }"),
    ]
}

/// The second argument in the frame of the first, where X is to the right, Y down, and Z ahead.
fn in_own_frame(ships: &Ships, query: Query) -> Result<Vector> {
    Ok(math::seen_from(&ships.sightings.of(query, 0)?.place, ships.sightings.position(query, 1)?))
}

fn point_from(ships: &Ships, query: Query) -> Result<Value> {
    let [ahead, right, above] = [1, 2, 3].map(|argument| query.number(argument));
    Ok(locate(&ships.sightings.of(query, 0)?.place, Vector::new(right, -above, ahead)).abi().into())
}

fn seen_from(ships: &Ships, query: Query) -> Result<Value> {
    let seen = in_own_frame(ships, query)?;
    // Subtracting gives 0 where negating would give -0, which a script would print.
    let fields = Fields::default().with("ahead", seen.z).with("right", seen.x).with("above", 0.0 - seen.y);
    Ok(fields.with("distance", seen.norm()).into())
}

fn is_ahead(ships: &Ships, query: Query) -> Result<Value> {
    let degrees = query.argument(2).number().unwrap_or(ABEAM_DEGREES);
    Ok((angle_between(&Vector::z(), &in_own_frame(ships, query)?).to_degrees() <= degrees).into())
}

fn oclock(ships: &Ships, query: Query) -> Result<Value> {
    let [_, yaw] = bearing(&in_own_frame(ships, query)?);
    let hour = (yaw.to_degrees() / 360.0 * HOURS).round();
    Ok(if hour <= 0.0 { hour + HOURS } else { hour }.into())
}

fn facing(ships: &Ships, query: Query) -> Result<Value> {
    let [pitch, heading] = bearing(&(ships.sightings.position(query, 1)? - ships.sightings.position(query, 0)?));
    Ok(Fields::default().with("heading", heading.to_degrees()).with("pitch", pitch.to_degrees()).into())
}
