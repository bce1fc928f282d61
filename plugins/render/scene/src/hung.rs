//! Draws the missiles and pods that hang on a ship's hardpoints.

use sortie_sdk::{paint::MeshDraw, parts::place_in_model, prelude::*};
use std::{cell::RefCell, collections::HashMap};

const HARDPOINT: Name = Name::new("hardpoint");

sortie_sdk::settings! {
    pub struct MunitionKeys in "munition" {
        /// The model that shows a rack of it, on a ship whose model has a hardpoint for each rack.
        #[setting(names = "models")]
        hung_model: Option<Located<String>>,
    }
}

/// The model of each munition that has been asked for. One that cannot be read is none, and is warned of once.
#[derive(Default)]
pub struct HungModels(RefCell<HashMap<Name, Option<&'static Model>>>);

fn read_model(game: &Combat, view: &View, munition: Name) -> Result<Option<&'static Model>> {
    let Some(name) = MunitionKeys::read(&*game.munitions(view)?.file(munition)?)?.hung_model else { return Ok(None) };
    game.host.model(&name.value).map(Some).map_err(|problem| problem.at(name.span))
}

impl HungModels {
    fn get(&self, game: &Combat, view: &View, munition: Name) -> Option<&'static Model> {
        let read = || read_model(game, view, munition).inspect_err(|problem| game.host.warn(problem.clone())).ok()?;
        *self.0.borrow_mut().entry(munition).or_insert_with(read)
    }

    /// What hangs on a ship, given the meshes that its own parts are drawn with. Each is lit as its part is.
    pub fn meshes(&self, game: &Combat, view: &View, ship: Object, drawn: &[MeshDraw]) -> Vec<MeshDraw> {
        let mut meshes = Vec::new();
        let (Some(model), Some(arms)) = (view.model(ship), game.arms.get(view, ship)) else { return meshes };
        let hardpoints = model.attachments.iter().filter(|attachment| attachment.kind == HARDPOINT);
        for (hardpoint, rack) in hardpoints.zip(&arms.racks).filter(|(_, rack)| rack.count > 0) {
            let Some(holder) = drawn.iter().find(|mesh| mesh.part == hardpoint.part) else { continue };
            let Some(hung) = self.get(game, view, rack.munition) else { continue };
            let place = holder.pose.na() * hardpoint.pose.na() * Place::from(hung.centre.na());
            for (index, part) in hung.parts.iter().enumerate() {
                let Some(coarsest) = part.levels.len().checked_sub(1).filter(|_| !part.hidden) else { continue };
                meshes.push(MeshDraw {
                    pose: (place * place_in_model(hung, &[], index, When::Now)).abi(),
                    model: hung.name,
                    part: index as u32,
                    level: holder.level.min(coarsest as u32),
                    ..*holder
                });
            }
        }
        meshes
    }
}
