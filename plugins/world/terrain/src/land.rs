//! A mission's land, as its files give it.

use crate::{Settings, file::TerrainFile, fit::MissionKeys, grid::TileGrid, height_field::HeightField, images, perlin};
use image::RgbImage;
use sortie_sdk::prelude::*;
use std::cell::OnceCell;

pub struct Land {
    pub file: TerrainFile,
    pub field: HeightField,
    /// With none, height and slope give the colours, or else a grid's tiles do.
    pub colours: Option<RgbImage>,
    /// What shots and ships are said to have hit. It is none until the land is laid.
    pub object: Object,
}

impl Land {
    /// Reads a terrain's file, and the images that it names.
    pub fn load(host: &Host, path: &str) -> Result<Self> {
        let file: TerrainFile = host.document(path, "terrain")?;
        file.check()?;
        if let (Some(keys), Some(heights)) = (&file.grid, &file.heights) {
            let grid = TileGrid::open(host, &file, &keys.value, heights, host.settings::<Settings>()?.tile_memory)?;
            return Ok(Self { field: HeightField::tiled(&file, grid), file, colours: None, object: Object::NONE });
        }
        let field = match &file.heights {
            Some(path) => images::read_heights(host, &file, path)?,
            None => perlin::generate(host, &file)?,
        };
        let colours = match &file.colours {
            Some(path) => Some(images::read_colours(host, &file, path, &field)?),
            None => None,
        };
        Ok(Self { file, field, colours, object: Object::NONE })
    }
}

/// The mission's land, if it has any. It is laid as the first ships are made.
#[derive(Default)]
pub struct LandCell(OnceCell<Option<Land>>);

impl LandCell {
    pub fn get(&self) -> Option<&Land> {
        self.0.get()?.as_ref()
    }

    pub fn lay_once(&self, game: &Game, world: &mut World) -> Result {
        if self.0.get().is_none() {
            let land = lay(game, world)?;
            self.0.get_or_init(|| land);
        }
        Ok(())
    }
}

/// Loads the terrain that the mission names, and makes the object that stands for it.
fn lay(game: &Game, world: &mut World) -> Result<Option<Land>> {
    let Some(name) = game.mission::<MissionKeys>(world)?.terrain else { return Ok(None) };
    let path = format!("terrains/{}.toml", name.value);
    let mut land = Land::load(&game.host, &path).map_err(|error| error.at(name.span))?;
    land.object = world.spawn("", None, &Place::identity())?;
    if let Some(ship) = game.ships.get_mut(world, land.object) {
        ship.side = Side::NEUTRAL;
        ship.flags = ShipFlags(ShipFlags::SCENERY.0 | ShipFlags::CAPITAL.0 | ShipFlags::INTANGIBLE.0);
    }
    Ok(Some(land))
}
