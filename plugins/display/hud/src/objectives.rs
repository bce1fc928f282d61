//! The panel of the objectives that are open, or have just closed. Its origin is its upper right corner.

use crate::{
    colours::ThemeColours,
    context::{Context, Drawing, is_toggled},
};
use sortie_sdk::{
    abi::game::objective::{Objective, ObjectivesRef, Progress},
    paint::{Align, Colour, Point, Theme, WHITE, faded},
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

pub const SHOW_OBJECTIVES: &str = "show_objectives";

const MOST_OBJECTIVES: usize = 12;
/// How long an objective stays after it is done or has failed.
const CLOSED_LIFE: Ticks = Ticks(1000);
/// With sparse marks, the panel folds away once it has been in sight for this long with no news.
const NEWS_LIFE: Ticks = Ticks(1000);
const FADE: Ticks = Ticks(60);
const WIDTH: f32 = 200.0;
const TEXT_SIZE: f32 = 11.5;
const LINE_HEIGHT: f32 = 13.0;
const ROW_GAP: f32 = 3.0;

/// The marks before objectives, each as one stroke.
const CHECK_MARK: &[Point] = &[[-4.0, 0.0], [-1.0, 3.0], [4.0, -4.0]];
const CROSS: &[Point] = &[[-3.0, -3.0], [3.0, 3.0], [0.0, 0.0], [3.0, -3.0], [-3.0, 3.0]];
const PLUS: &[Point] = &[[-3.0, 0.0], [3.0, 0.0], [0.0, 0.0], [0.0, -3.0], [0.0, 3.0]];
const EMPTY_BOX: &[Point] = &[[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0], [-3.0, -3.0]];

/// One objective, ready to draw.
struct Row {
    lines: Vec<String>,
    mark: &'static [Point],
    colour: Colour,
}

impl Row {
    fn new(objective: &Objective, lines: Vec<String>, theme: &Theme) -> Self {
        match objective.progress {
            Progress::DONE => Self { lines, mark: CHECK_MARK, colour: theme.friend() },
            Progress::FAILED => Self { lines, mark: CROSS, colour: theme.enemy() },
            _ if objective.bonus => Self { lines, mark: PLUS, colour: faded(WHITE, 0.72) },
            _ => Self { lines, mark: EMPTY_BOX, colour: WHITE },
        }
    }

    fn height(&self) -> f32 {
        LINE_HEIGHT * self.lines.len() as f32 + ROW_GAP
    }
}

pub struct ObjectivesPanel {
    objectives: Lookup<ObjectivesRef>,
    toggle: ActionId,
    /// Whether the player has asked for those that closed long ago too.
    shows_all: Cell<bool>,
    /// The last tick on which a launch or a cutscene had the camera.
    last_hidden: Cell<u32>,
    context: Rc<Context>,
}

impl ObjectivesPanel {
    pub fn new(host: &Host, context: Rc<Context>) -> Result<Self> {
        Ok(Self {
            objectives: host.lookup(),
            toggle: host.action(SHOW_OBJECTIVES)?,
            shows_all: Cell::new(false),
            last_hidden: Cell::new(0),
            context,
        })
    }

    fn opacity(&self, drawing: &Drawing, objectives: &[Objective]) -> f32 {
        if self.shows_all.get() || !self.context.settings.sparse_marks {
            return 1.0;
        }
        let last_news = objectives.iter().map(|objective| objective.since).fold(self.last_hidden.get(), u32::max);
        let ticks_left = f64::from(last_news + NEWS_LIFE.0) - drawing.frame.time;
        (ticks_left / f64::from(FADE.0)).clamp(0.0, 1.0) as f32
    }

    fn is_shown(&self, view: &View, objective: &Objective) -> bool {
        match objective.progress {
            Progress::HIDDEN => false,
            Progress::OPEN => true,
            _ => self.shows_all.get() || view.tick() < objective.since + CLOSED_LIFE.0,
        }
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let Drawing { view, theme, .. } = *drawing;
        let Some(source) = self.objectives.get(view, const { Name::new("objectives") }) else { return Ok(()) };
        let sheet = drawing.sheet.without_outlines().moved([-WIDTH, 0.0]);
        let objectives = source.list()?;
        let mut rows = Vec::new();
        for objective in objectives.iter().filter(|objective| self.is_shown(view, objective)).take(MOST_OBJECTIVES) {
            let lines = sheet.wrap(&objective.text, TEXT_SIZE, WIDTH - 30.0)?;
            rows.push(Row::new(objective, lines, theme));
        }
        if rows.is_empty() {
            return Ok(());
        }

        let opacity = self.opacity(drawing, &objectives);
        if opacity <= 0.0 {
            let reminder = self.context.with_keys(tr!("Objectives: [show_objectives]"))?;
            return drawing.sheet.heading(&reminder, [0.0, 10.0], Align::Right, faded(theme.colour, 0.8));
        }
        let rows_height: f32 = rows.iter().map(Row::height).sum();
        sheet.panel([0.0, 0.0, WIDTH, 25.0 + rows_height], faded(theme.colour, opacity))?;
        sheet.heading(tr!("Objectives"), [9.0, 16.0], Align::Left, faded(theme.colour, opacity))?;
        let mut baseline = 32.0;
        for row in rows {
            let colour = faded(row.colour, opacity);
            sheet.moved([13.0, baseline - 4.0]).path(row.mark, 1.2, colour)?;
            for line in &row.lines {
                sheet.text(line, [23.0, baseline], Align::Left, TEXT_SIZE, colour)?;
                baseline += LINE_HEIGHT;
            }
            baseline += ROW_GAP;
        }
        Ok(())
    }
}

impl Observer for ObjectivesPanel {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        if self.context.game.local_seat(view).view != Name::NONE {
            self.last_hidden.set(view.tick());
        }
        if is_toggled(view, self.toggle) {
            self.shows_all.set(!self.shows_all.get());
        }
        Ok(())
    }
}
