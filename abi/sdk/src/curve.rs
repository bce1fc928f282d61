//! A mission's `[[curve]]` tables: smooth paths that ships and cameras travel along. The manual: `docs/cutscenes.md`.

use crate::{math::locate, prelude::*, words};

/// The kind of name that a curve has.
pub const CURVES: &str = "curves";
/// The most points that a curve may have.
pub const MOST_POINTS: usize = 1000;
/// A leg's length is measured in this many straight pieces, as the original measures it.
const CHORDS: usize = 32;
/// A length below this counts as none.
const TINY: f64 = 1e-9;

crate::settings! {
    /// The keys at the top of a mission.
    pub struct MissionKeys in "mission" {
        /// Smooth paths, for ships and cameras to follow.
        curve: Vec<Located<CurveRecord>>,
    }

    /// One `[[curve]]`.
    pub struct CurveRecord in "mission.curve" {
        /// What ships, shots and scripts call it.
        name: Located<String>,
        /// The places that it passes through, in order. It needs two or more.
        #[setting(range = -1e12..=1e12)]
        points: Vec<Vector>,
        /// Whether it goes on from its last point back to its first. A ship then follows it for ever.
        #[setting(default = false)]
        closed: bool,
        /// The ship or point that it travels with. Its points are then measured from that.
        #[setting(names = "objects")]
        on: Option<Located<String>>,
        /// Whether it also turns as that ship does.
        #[setting(default = true)]
        turns: bool,
        /// For each leg between two points, the tangent that it starts with. Without them, the curve is smooth.
        #[setting(range = -1e12..=1e12)]
        leaving: Vec<Vector>,
        /// For each leg, the tangent that it ends with.
        #[setting(range = -1e12..=1e12)]
        arriving: Vec<Vector>,
        /// Whether it is travelled at an even speed. Otherwise the tangents set the speed within each leg.
        #[setting(default = true)]
        even: bool,
    }
}

/// The cubic Hermite spline between two points.
#[derive(Clone, Debug)]
struct Leg {
    from: Vector,
    to: Vector,
    leaving: Vector,
    arriving: Vector,
    /// How far along the whole curve each end of each of its chords is.
    distances: [f64; CHORDS + 1],
}

impl Leg {
    fn point(&self, t: f64) -> Vector {
        let square = t * t;
        let cube = square * t;
        self.from
            + (self.to - self.from) * (3.0 * square - 2.0 * cube)
            + self.leaving * (cube - 2.0 * square + t)
            + self.arriving * (cube - square)
    }

    fn measure_from(&mut self, start: f64) {
        self.distances[0] = start;
        for chord in 0..CHORDS {
            let [from, to] = [chord, chord + 1].map(|end| self.point(end as f64 / CHORDS as f64));
            self.distances[chord + 1] = self.distances[chord] + (to - from).norm();
        }
    }

    fn end(&self) -> f64 {
        self.distances[CHORDS]
    }

    /// The parameter at which a distance along the whole curve is reached.
    fn parameter_at(&self, distance: f64) -> f64 {
        let chord = self.distances[1..CHORDS].partition_point(|&end| end < distance);
        (chord as f64 + share_between(self.distances[chord], self.distances[chord + 1], distance)) / CHORDS as f64
    }
}

fn share_between(from: f64, to: f64, value: f64) -> f64 {
    ((value - from) / (to - from).max(TINY)).clamp(0.0, 1.0)
}

/// A path through some points.
#[derive(Clone, Debug)]
pub struct Curve {
    /// Its table in the mission.
    pub record: CurveRecord,
    /// It has at least one.
    legs: Vec<Leg>,
}

impl Curve {
    /// Checks a table, and measures its curve.
    pub fn new(record: CurveRecord) -> Result<Self> {
        let points = &record.points;
        if !(2..=MOST_POINTS).contains(&points.len()) {
            let error = Error::new(format_args!("a curve may have from 2 to {MOST_POINTS} points"));
            return Err(error.help("write them as points = [[0, 0, 0], [0, 0, 50000]]."));
        }
        let leg_count = if record.closed { points.len() } else { points.len() - 1 };
        for (key, tangents) in [("leaving", &record.leaving), ("arriving", &record.arriving)] {
            if !tangents.is_empty() && tangents.len() != leg_count {
                let message = format!("this curve has {leg_count} legs, and `{key}` has {} tangents", tangents.len());
                return Err(Error::new(message).help("give one for each leg, or leave the key out."));
            }
        }
        let mut legs: Vec<Leg> = Vec::new();
        for index in 0..leg_count {
            let next = (index + 1) % points.len();
            let chord = (points[next] - points[index]).norm();
            let smooth = |point: usize| smooth_direction(points, point, record.closed) * chord;
            let mut leg = Leg {
                from: points[index],
                to: points[next],
                leaving: record.leaving.get(index).copied().unwrap_or_else(|| smooth(index)),
                arriving: record.arriving.get(index).copied().unwrap_or_else(|| smooth(next)),
                distances: [0.0; CHORDS + 1],
            };
            leg.measure_from(legs.last().map_or(0.0, Leg::end));
            legs.push(leg);
        }
        Ok(Self { record, legs })
    }

    /// How long it is, in units.
    pub fn length(&self) -> f64 {
        self.legs.last().map_or(0.0, Leg::end)
    }

    /// How far along it one of its points is. The first is point 0.
    pub fn distance_of(&self, point: usize) -> f64 {
        self.legs.get(point).map_or(self.length(), |leg| leg.distances[0])
    }

    /// The place that is a distance along it, in its own frame. An open curve stops at its ends, and a closed one goes
    /// round again.
    pub fn point(&self, mut distance: f64) -> Vector {
        if self.record.closed {
            distance = distance.rem_euclid(self.length().max(TINY));
        }
        let index = self.legs.partition_point(|leg| leg.end() < distance).min(self.legs.len() - 1);
        let leg = &self.legs[index];
        if self.record.even {
            leg.point(leg.parameter_at(distance))
        } else {
            leg.point(share_between(leg.distances[0], leg.end(), distance))
        }
    }

    /// The way that it runs at a distance along it, in its own frame. One of no length runs along +Z.
    pub fn direction(&self, distance: f64) -> Vector {
        let reach = self.length() / (self.legs.len() * CHORDS * 4) as f64;
        (self.point(distance + reach) - self.point(distance - reach)).try_normalize(TINY).unwrap_or(Vector::z())
    }

    /// Its own frame, given the place of whatever it travels with.
    pub fn frame(&self, carrier: &Place) -> Place {
        if self.record.turns { *carrier } else { place(carrier.translation.vector, Rotation::identity()) }
    }

    /// As [`point`](Self::point), in the world.
    pub fn position(&self, carrier: &Place, distance: f64) -> Vector {
        locate(&self.frame(carrier), self.point(distance))
    }
}

/// The direction in which a smooth curve passes through a point. The shorter of the two legs there has more say.
fn smooth_direction(points: &[Vector], index: usize, is_closed: bool) -> Vector {
    let count = points.len();
    let before = points[index] - points[(index + count - 1) % count];
    let after = points[(index + 1) % count] - points[index];
    let unit = |way: Vector| way.try_normalize(TINY).unwrap_or_default();
    if !is_closed && index == 0 {
        return unit(after);
    }
    if !is_closed && index == count - 1 {
        return unit(before);
    }
    (unit(before) * after.norm() + unit(after) * before.norm()) / (before.norm() + after.norm()).max(TINY)
}

/// All of a mission's curves.
#[derive(Default)]
pub struct Curves(std::collections::BTreeMap<Name, Curve>);

impl Curves {
    /// Reads those of the mission that is being flown.
    pub fn read(game: &Game, view: &View) -> Result<Self> {
        let mut curves = Self::default();
        for Located { value: record, span } in game.mission::<MissionKeys>(view)?.curve {
            let name = record.name.clone();
            let curve = Curve::new(record).map_err(|error| error.at(span))?;
            if curves.0.insert(Name::new(&name.value), curve).is_some() {
                let error = Error::new(format_args!("there is already a curve named {:?}", name.value));
                return Err(error.help("give each its own name.").at(name.span));
            }
        }
        Ok(curves)
    }

    /// The curve with this name.
    pub fn get(&self, name: Name) -> Option<&Curve> {
        self.0.get(&name)
    }

    /// As [`get`](Self::get), for a name that an author has written.
    pub fn named(&self, name: &str) -> Result<&Curve> {
        self.get(Name::new(name)).ok_or_else(|| {
            let mut known: Vec<&str> = self.0.values().map(|curve| curve.record.name.value.as_str()).collect();
            known.sort_unstable();
            words::unknown(format_args!("no curve is named {name:?}"), name, &known)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(points: Vec<Vector>, closed: bool) -> CurveRecord {
        let name = Located::default();
        CurveRecord { name, points, closed, on: None, turns: true, leaving: vec![], arriving: vec![], even: true }
    }

    #[test]
    fn the_middle_of_a_leg_is_moved_by_an_eighth_of_the_difference_of_its_tangents() {
        let record = CurveRecord {
            leaving: vec![Vector::x() * 800.0],
            arriving: vec![Vector::y() * 160.0],
            even: false,
            ..through(vec![Vector::zeros(), Vector::z() * 1000.0], false)
        };
        let curve = Curve::new(record).unwrap();
        assert_eq!(curve.point(curve.length() / 2.0), Vector::new(100.0, -20.0, 500.0));
    }

    #[test]
    fn any_curve_passes_through_its_points_and_never_leaps() {
        let mut random = Random(7);
        for case in 0..200 {
            let mut points: Vec<Vector> =
                (0..2 + case % 6).map(|_| Vector::from_fn(|_, _| 1e5 * random.signed())).collect();
            if case % 5 == 0 {
                points[1] = points[0];
            }
            let curve = Curve::new(through(points.clone(), case % 4 == 0)).unwrap();
            for (index, point) in points.iter().enumerate() {
                assert!((curve.point(curve.distance_of(index)) - point).norm() < 1e-3, "{case}");
            }
            let stride = curve.length() / 100.0;
            for distance in (-5..105).map(|step| f64::from(step) * stride) {
                assert!((curve.point(distance + stride) - curve.point(distance)).norm() <= 1.2 * stride, "{case}");
                assert!((curve.direction(distance).norm() - 1.0).abs() < 1e-9, "{case}");
            }
        }
    }
}
