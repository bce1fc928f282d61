//! The scenario `editor` of `sortie bench`, which times the dragging and the dropping of one ship among few and many.

use crate::{
    document::Document,
    scene::{
        ShipType,
        drag::Drag,
        layout::{Layout, Types},
    },
};
use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    prelude::*,
};
use std::{hint::black_box, rc::Rc, time::Instant};

const STEPS: u32 = 100_000;

pub struct NoTypes;

impl Types for NoTypes {
    fn ship(&self, _: &str) -> Rc<ShipType> {
        Rc::default()
    }

    fn pieces(&self, _: &str) -> Rc<[Rc<ShipType>]> {
        Rc::new([])
    }
}

/// A mission of so many ships, each in a table of its own.
pub fn fleet(count: usize) -> String {
    let table = |number: usize| {
        let position = [number % 50 * 3000, 0, number / 50 * 3000];
        format!("[[ship]]\nname = \"ship{number}\"\ntype = \"petrel\"\nposition = {position:?}\n\n")
    };
    (0..count).map(table).collect()
}

pub struct Dragging;

impl Scenario for Dragging {
    fn plan(&self, _: f64) -> Result<Plan> {
        let files = Fields::default().with("missions/bench-editor.toml", "title = 'Editor'");
        Ok(Plan { mission: "bench-editor.toml".into(), files, timed_from: 1, ticks: 2, ..Plan::default() })
    }

    fn figures(&self) -> Result<Fields> {
        let mut figures = Fields::default();
        for count in [20, 2000] {
            let mission = Document::parse(&fleet(count))?;
            let mut layout = Layout::of(&mission, &NoTypes);

            let began = Instant::now();
            let mut drag = Drag::new(&layout, &[count / 2]);
            for step in 0..STEPS {
                black_box(drag.shift(black_box(&mut layout), Vector::x() * f64::from(step)));
            }
            figures.set(format!("drag_ns_of_{count}"), began.elapsed().as_secs_f64() * 1e9 / f64::from(STEPS));

            let began = Instant::now();
            black_box(Layout::of(&mission.changed(&drag.changes(&layout, &mission))?, &NoTypes));
            figures.set(format!("drop_ms_of_{count}"), began.elapsed().as_secs_f64() * 1e3);
        }
        Ok(figures)
    }
}
