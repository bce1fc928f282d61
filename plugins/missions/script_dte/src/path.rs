//! A path: one of a file's curves, and each that goes on from where the last ended.

use crate::{
    file::{self, Dte},
    reference::Reference,
    table::FARTHEST,
};
use sortie_sdk::{
    curve::{Curve, CurveRecord},
    prelude::*,
};
use std::collections::BTreeMap;

/// A script names a curve by one byte.
const MOST_PATHS: usize = 256;
/// The most curves that one path goes through.
const LONGEST_PATH: usize = 64;
/// The most points that can mark places on one curve.
const MOST_MARKS: usize = 64;
/// The original weighs each tangent this many times over.
const TANGENT_WEIGHT: f64 = 10.0;

/// A place on a path that raises an event as it is passed.
#[derive(Clone, Copy)]
pub struct Stop {
    /// The share of the path's time after which it is reached.
    pub share: f64,
    /// The record that the event happens to.
    pub record: usize,
}

/// One curve of a path.
pub struct Leg {
    /// The records at its ends.
    pub start: Option<usize>,
    pub end: Option<usize>,
    /// The share of the path's time after which it is over.
    pub over_at: f64,
}

pub struct Path {
    pub curve: Curve,
    /// It has at least one.
    pub legs: Vec<Leg>,
    /// The marks and the curves' ends, in the order in which they are passed.
    pub stops: Vec<Stop>,
}

/// The path that starts along each curve.
pub fn all(host: &Host, dte: &Dte) -> Result<Vec<Path>> {
    let mut marks: BTreeMap<usize, Vec<Stop>> = BTreeMap::new();
    for (record, ship) in dte.ships.iter().enumerate() {
        if let Some(mark) = ship.mark.filter(|mark| mark.share > 0.0 && mark.share <= 1.0) {
            marks.entry(mark.curve).or_default().push(Stop { share: mark.share, record });
        }
    }
    let name = &dte.name;
    if marks.values().any(|marks| marks.len() > MOST_MARKS) {
        host.warn(Error::new(format_args!("a curve of {name} has over {MOST_MARKS} marks, and the rest are left out")));
    }
    let mut starting_at = BTreeMap::new();
    for (index, curve) in dte.curves.iter().enumerate() {
        if let Some(start) = curve.start {
            starting_at.entry(start).or_insert(index);
        }
    }
    let mut paths = Vec::new();
    for first in 0..dte.curves.len().min(MOST_PATHS) {
        let mut chain = chain(dte, &starting_at, first);
        if chain.len() > LONGEST_PATH {
            host.warn(Error::new(format_args!("a path of {name} has over {LONGEST_PATH} curves, and ends early")));
            chain.truncate(LONGEST_PATH);
        }
        paths.push(Path::new(dte, &chain, &marks)?);
    }
    Ok(paths)
}

/// The indices of a path's curves. A ring of them is gone round once. It stops one past the limit.
fn chain(dte: &Dte, starting_at: &BTreeMap<Reference, usize>, first: usize) -> Vec<usize> {
    let mut chain = vec![first];
    let mut last = first;
    while let Some(&next) = dte.curves[last].end.and_then(|end| starting_at.get(&end))
        && !chain.contains(&next)
        && chain.len() <= LONGEST_PATH
    {
        chain.push(next);
        last = next;
    }
    chain
}

fn bounded(vector: Vector) -> Vector {
    vector.map(|along| along.clamp(-FARTHEST, FARTHEST))
}

/// The mission's name for the path that starts along a curve.
pub fn name(first: usize) -> String {
    format!("curve {first}")
}

impl Path {
    /// `marks` has those of each curve, by their shares of that curve.
    fn new(dte: &Dte, chain: &[usize], marks: &BTreeMap<usize, Vec<Stop>>) -> Result<Self> {
        let curves: Vec<&file::Curve> = chain.iter().map(|&index| &dte.curves[index]).collect();
        let mut points = vec![bounded(curves[0].from)];
        points.extend(curves.iter().map(|curve| bounded(curve.to)));
        let curve = Curve::new(CurveRecord {
            name: Located { value: name(chain[0]), ..Located::default() },
            points,
            closed: false,
            on: None,
            turns: false,
            leaving: curves.iter().map(|curve| bounded(curve.leaving * TANGENT_WEIGHT)).collect(),
            // The original's formula has this one the other way round.
            arriving: curves.iter().map(|curve| bounded(curve.arriving * -TANGENT_WEIGHT)).collect(),
            even: false,
        })?;

        let record_of = |end: Option<Reference>| end?.ship().filter(|&record| record < dte.ships.len());
        let mut legs = Vec::new();
        let mut stops = Vec::new();
        let mut begins_at = 0.0;
        for (number, index) in chain.iter().enumerate() {
            let over_at = if curve.length() > 0.0 { curve.distance_of(number + 1) / curve.length() } else { 1.0 };
            for mark in marks.get(index).into_iter().flatten().take(MOST_MARKS) {
                stops.push(Stop { share: begins_at + (over_at - begins_at) * mark.share, ..*mark });
            }
            let end = record_of(curves[number].end);
            if let Some(record) = end {
                stops.push(Stop { share: over_at, record });
            }
            legs.push(Leg { start: record_of(curves[number].start), end, over_at });
            begins_at = over_at;
        }
        stops.sort_by(|one, other| one.share.total_cmp(&other.share));
        Ok(Self { curve, legs, stops })
    }

    /// Where it is after a share of its time.
    pub fn point(&self, share: f64) -> Vector {
        self.curve.point(share * self.curve.length())
    }

    /// The records of the stops that are reached on the last of so many ticks, out of all that it takes.
    pub fn reached_on(&self, ticks: u32, whole_ticks: u32) -> impl Iterator<Item = usize> {
        let is_now = move |stop: &&Stop| ((stop.share * f64::from(whole_ticks)).round() as u32).max(1) == ticks;
        self.stops.iter().filter(is_now).map(|stop| stop.record)
    }

    /// As a mission's `[[curve]]`.
    pub fn table(&self) -> Value {
        let record = &self.curve.record;
        let list = |vectors: &[Vector]| -> Vec<Value> {
            vectors
                .iter()
                .map(|vector| vector.iter().map(|&along| Value::from(along)).collect::<Vec<_>>().into())
                .collect()
        };
        Fields::default()
            .with("name", record.name.value.clone())
            .with("points", list(&record.points))
            .with("leaving", list(&record.leaving))
            .with("arriving", list(&record.arriving))
            .with("turns", record.turns)
            .with("even", record.even)
            .into()
    }
}
