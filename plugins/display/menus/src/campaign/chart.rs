//! What a briefing's map shows in each of its stages.

use super::file::{MapMark, Shape, Stage};
use egui::{Pos2, Rect, Vec2, pos2, vec2};
use sortie_sdk::{prelude::*, words};

/// A view of one mark alone is this share of the whole map's size.
const CLOSEST_VIEW: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allegiance {
    Friendly,
    Hostile,
    Neutral,
}

impl Allegiance {
    fn of_side(side: &str) -> Self {
        match side {
            "hostile" => Self::Hostile,
            "neutral" => Self::Neutral,
            _ => Self::Friendly,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mark {
    /// It stays the same from stage to stage.
    pub id: usize,
    pub label: String,
    pub at: Pos2,
    pub to: Option<Pos2>,
    pub allegiance: Allegiance,
    pub shape: Option<Shape>,
    pub radius: f32,
}

impl Mark {
    /// What has to be in view to show it, without its arrow.
    fn extent(&self) -> Rect {
        Rect::from_center_size(self.at, Vec2::splat(2.0 * self.radius))
    }
}

/// What the view takes in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// All of this, with room round it for labels.
    Around(Rect),
    Exactly {
        centre: Pos2,
        width: f32,
    },
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub marks: Vec<Mark>,
    pub framing: Framing,
    next_id: usize,
}

/// A pair of numbers from a campaign's file, with ahead as up.
pub fn to_point(pair: &[f64]) -> Option<Pos2> {
    match pair {
        [right, ahead, ..] => Some(pos2(*right as f32, -*ahead as f32)),
        _ => None,
    }
}

impl Chart {
    pub fn new(marks: &[MapMark]) -> Self {
        let mut chart = Self { marks: Vec::new(), framing: Framing::Around(Rect::ZERO), next_id: 0 };
        for mark in marks {
            chart.add(mark);
        }
        chart.framing = Framing::Around(chart.whole());
        chart
    }

    /// The chart as a stage leaves it.
    pub fn after(&self, stage: &Stage) -> Self {
        let is_among = |labels: &[Located<String>], mark: &Mark| labels.iter().any(|label| label.value == mark.label);
        let mut chart = self.clone();
        chart.marks.retain(|mark| !is_among(&stage.hide, mark));
        for written in &stage.map {
            let is_same =
                |mark: &&mut Mark| mark.id < self.next_id && !mark.label.is_empty() && mark.label == written.label;
            match chart.marks.iter_mut().find(is_same) {
                Some(mark) => change(mark, written),
                None => chart.add(written),
            }
        }

        let whole = chart.whole();
        let focused = chart.marks.iter().filter(|mark| is_among(&stage.focus, mark)).map(Mark::extent);
        chart.framing = match (stage.view, focused.reduce(Rect::union)) {
            (Some(view), _) => Framing::Exactly { centre: pos2(view.x as f32, -view.y as f32), width: view.z as f32 },
            (None, Some(extent)) => {
                let least = Vec2::splat(CLOSEST_VIEW * whole.size().max_elem());
                Framing::Around(Rect::from_center_size(extent.center(), extent.size().max(least)))
            }
            (None, None) => Framing::Around(whole),
        };
        chart
    }

    pub fn find(&self, id: usize) -> Option<&Mark> {
        // The marks are in the order of their ids.
        Some(&self.marks[self.marks.binary_search_by_key(&id, |mark| mark.id).ok()?])
    }

    fn add(&mut self, written: &MapMark) {
        let Some(at) = to_point(&written.at) else { return };
        let label = written.label.clone();
        let mut mark =
            Mark { id: self.next_id, label, at, to: None, allegiance: Allegiance::Friendly, shape: None, radius: 0.0 };
        change(&mut mark, written);
        self.marks.push(mark);
        self.next_id += 1;
    }

    /// The extent of all its marks and arrows. With none, or with one point, it is a unit square.
    fn whole(&self) -> Rect {
        let mut whole = Rect::NOTHING;
        for mark in &self.marks {
            whole = whole.union(mark.extent());
            whole.extend_with(mark.to.unwrap_or(mark.at));
        }
        match self.marks.first() {
            Some(_) if whole.size().max_elem() > 0.0 => whole,
            first => Rect::from_center_size(first.map_or(Pos2::ZERO, |mark| mark.at), vec2(1.0, 1.0)),
        }
    }
}

/// Gives a mark the keys that are written for it. Its arrow goes unless one is.
fn change(mark: &mut Mark, written: &MapMark) {
    mark.at = to_point(&written.at).unwrap_or(mark.at);
    mark.to = to_point(&written.to);
    mark.allegiance = written.side.as_deref().map_or(mark.allegiance, Allegiance::of_side);
    mark.shape = written.shape.or(mark.shape);
    mark.radius = written.radius.map_or(mark.radius, |radius| radius as f32);
}

/// An error for each label in a stage's `hide` or `focus` that no mark has had by then.
pub fn unknown_labels(first_marks: &[MapMark], stages: &[Stage]) -> Vec<Error> {
    let mut known: Vec<&String> = first_marks.iter().map(|mark| &mark.label).collect();
    let mut problems = Vec::new();
    for stage in stages {
        known.extend(stage.map.iter().map(|mark| &mark.label));
        for label in stage.hide.iter().chain(&stage.focus) {
            if !known.contains(&&label.value) {
                let message = format!("the map has no mark with the label {:?} by this stage", label.value);
                problems.push(words::unknown(message, &label.value, &known).at(label.span));
            }
        }
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(pair: [f64; 2]) -> Vec<Value> {
        pair.map(Value::from).into()
    }

    fn mark(label: &'static str, at: [f64; 2]) -> Fields {
        Fields::default().with("label", label).with("at", numbers(at))
    }

    fn read<T: Read>(table: Fields) -> T {
        T::read(&Node::from_value("", &table.into())).unwrap()
    }

    fn stage(key: &'static str, item: impl Into<Value>) -> Stage {
        read(Fields::default().with(key, vec![item.into()]))
    }

    fn two_marks() -> Chart {
        Chart::new(&[read(mark("Home", [0.0, 0.0])), read(mark("Foe", [40.0, 80.0]).with("side", "hostile"))])
    }

    #[test]
    fn a_mark_with_an_earlier_label_moves_that_one_which_keeps_its_side() {
        let moved = two_marks().after(&stage("map", mark("Foe", [10.0, 20.0])));
        let foe = moved.find(1).unwrap();
        assert_eq!((moved.marks.len(), foe.at, foe.allegiance), (2, pos2(10.0, -20.0), Allegiance::Hostile));
    }

    #[test]
    fn a_hidden_mark_comes_back_as_a_new_one() {
        let hidden = two_marks().after(&stage("hide", "Home"));
        assert!(hidden.find(0).is_none());
        assert_eq!(hidden.after(&stage("map", mark("Home", [1.0, 1.0]))).find(2).unwrap().label, "Home");
    }

    #[test]
    fn a_focus_lasts_for_its_own_stage() {
        let close = two_marks().after(&stage("focus", "Foe"));
        assert_eq!(close.framing, Framing::Around(Rect::from_center_size(pos2(40.0, -80.0), vec2(20.0, 20.0))));
        let wide = close.after(&read(Fields::default()));
        assert_eq!(wide.framing, Framing::Around(Rect::from_two_pos(Pos2::ZERO, pos2(40.0, -80.0))));
    }
}
