//! What the palette puts in the author's hand, and what a click in the view then makes.

use super::Editor;
use crate::scene::{layout::Types, making::Spot, naming::Namer};
use sortie_sdk::prelude::*;

/// What an enemy wave flies, if the game has it. Otherwise it is the first fighter.
const WAVE_TYPE: &str = "shrike";

#[derive(Clone, PartialEq)]
pub enum Tool {
    Ship(String),
    Field(String),
    Wave,
    Point,
    Zone,
    /// The name of the route that is being drawn, once it has a point.
    Route(Option<String>),
    /// The index of the curve that is being drawn, once it has a point.
    Curve(Option<usize>),
}

impl Tool {
    pub fn hint(&self) -> &'static str {
        match self {
            Self::Route(_) | Self::Curve(_) => tr!("Click for each point in turn. Enter or a right click finishes."),
            Self::Ship(_) => tr!(
                "Click to place it, or hold Shift to place several. A fighter that is put on a gate is launched from it."
            ),
            _ => tr!("Click to place it, or hold Shift to place several."),
        }
    }

    /// Whether it stays in the hand after a click.
    pub fn draws_a_path(&self) -> bool {
        matches!(self, Self::Route(_) | Self::Curve(_))
    }
}

impl Editor {
    pub(super) fn use_tool(&mut self, tool: &mut Tool, spot: Spot, position: Vector) -> Result {
        let catalogue = &self.app.catalogue;
        self.work.project.end_step();
        let made = match tool {
            Tool::Ship(name) => self.work.maker().ship(&catalogue.ship(name), self.palette.side, spot)?,
            Tool::Wave => self.work.maker().wave(&catalogue.ship(self.palette.fighter_like(WAVE_TYPE)), position)?,
            Tool::Field(kind) => self.work.maker().field(kind, position)?,
            Tool::Point => self.work.maker().point(position, None)?,
            Tool::Zone => self.work.maker().zone(position)?,
            Tool::Route(name) => {
                let name = name.get_or_insert_with(|| Namer::new(self.work.mission()).numbered("route"));
                self.work.maker().point(position, Some(name))?
            }
            Tool::Curve(index) => {
                let curve = self.work.maker().corner(position, *index)?;
                *index = Some(curve.index);
                curve
            }
        };
        self.work.project.end_step();
        self.work.select(made);
        Ok(())
    }
}
