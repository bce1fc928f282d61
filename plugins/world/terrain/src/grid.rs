//! Heights that come from a grid of images, each of which is read when it is needed.
//!
//! Invariant: a sample's value depends only on the files. Which tiles are in memory, and who asked for them, cannot be
//! told from outside.

use crate::{
    file::{COLUMN_MARK, GridKeys, ROW_MARK, TerrainFile},
    images,
    shaping::{self, Patch},
};
use image::DynamicImage;
use sortie_sdk::prelude::*;
use std::cell::RefCell;

/// In pixels.
const LONGEST_SIDE: u32 = 2049;
/// The most cells that a grid's `visibility` may reach across, as all that is in sight is in memory at once.
const MOST_CELLS_IN_SIGHT: f64 = 3000.0;
/// However little memory is allowed, this many tiles are kept, which is enough for the corner where they meet.
const FEWEST_KEPT: usize = 4;
const MEGABYTE: usize = 1 << 20;

/// How the samples along X, or along Z, are shared out among tiles.
#[derive(Clone, Copy)]
pub struct Axis {
    tiles: usize,
    /// The samples in each.
    pixels: usize,
    /// How many samples after the first of one tile the first of the next is.
    stride: usize,
}

impl Axis {
    fn new(tiles: u32, pixels: u32, has_shared_edges: bool) -> Self {
        let pixels = pixels as usize;
        Self { tiles: tiles as usize, pixels, stride: pixels - usize::from(has_shared_edges) }
    }

    pub fn samples(self) -> usize {
        (self.tiles - 1) * self.stride + self.pixels
    }

    /// The one tile that a sample is taken from, so that there is no seam even where two disagree about their edge.
    pub fn tile_of(self, sample: usize) -> usize {
        (sample / self.stride).min(self.tiles - 1)
    }

    /// A sample's place in that tile.
    pub fn pixel_of(self, sample: usize) -> usize {
        sample - self.tile_of(sample) * self.stride
    }
}

/// One of the grid's images, counted from the least X and the least Z.
#[derive(Clone, Copy)]
pub struct Tile {
    pub column: usize,
    pub row: usize,
}

#[derive(Clone, Default)]
struct Slot {
    /// Rows along X, from the least Z. It is empty while the tile is not in memory.
    samples: Vec<u16>,
    /// The cache's clock when it was last read.
    last_used: u64,
}

struct Cache {
    /// One for each tile.
    slots: Vec<Slot>,
    /// The indices of the slots that are full.
    kept: Vec<usize>,
    most_kept: usize,
    clock: u64,
}

impl Cache {
    /// Keeps a tile, in place of the one that has gone longest unread if there is no room.
    fn keep(&mut self, index: usize, samples: Vec<u16>) {
        if self.kept.len() >= self.most_kept
            && let Some(stalest) = (0..self.kept.len()).min_by_key(|&at| self.slots[self.kept[at]].last_used)
        {
            let dropped = self.kept.swap_remove(stalest);
            self.slots[dropped] = Slot::default();
        }
        self.slots[index].samples = samples;
        self.kept.push(index);
    }
}

pub struct TileGrid {
    host: Host,
    file: TerrainFile,
    heights: Located<String>,
    pub across: Axis,
    pub along: Axis,
    cache: RefCell<Cache>,
}

/// The path of the image in a column and a row, where rows count from the top as in the files' names.
fn path_of(pattern: &Located<String>, column: usize, row_from_top: usize) -> Located<String> {
    let value = pattern.value.replace(COLUMN_MARK, &column.to_string()).replace(ROW_MARK, &row_from_top.to_string());
    Located { value, span: pattern.span }
}

impl TileGrid {
    /// Makes sure that every tile exists, and reads only the first, for its size. `memory` is in megabytes.
    pub fn open(
        host: &Host,
        file: &TerrainFile,
        keys: &GridKeys,
        heights: &Located<String>,
        memory: u32,
    ) -> Result<Self> {
        for pattern in [Some(heights), file.colours.as_ref()].into_iter().flatten() {
            check_all_exist(host, keys, pattern)?;
        }
        let first_path = path_of(heights, 0, 0);
        let first = images::read(host, &first_path)?;
        if first.width().max(first.height()) > LONGEST_SIDE {
            let error =
                Error::new(format_args!("{} is {} by {} pixels", first_path.value, first.width(), first.height()));
            let help = format!("a tile's sides can be {LONGEST_SIDE} pixels long. Cut the ground into more tiles.");
            return Err(error.help(help).at(heights.span));
        }
        let across = Axis::new(keys.columns, first.width(), keys.shared_edges);
        let along = Axis::new(keys.rows, first.height(), keys.shared_edges);

        let cell = file.width / (across.samples() - 1) as f64;
        if file.visibility / cell > MOST_CELLS_IN_SIGHT
            && across.samples().max(along.samples()) as f64 > 2.0 * MOST_CELLS_IN_SIGHT
        {
            let error = Error::new(format_args!("a large grid can be seen across {MOST_CELLS_IN_SIGHT} of its cells"));
            let help = format!(
                "give a `visibility` of at most {}, or a greater `width`.",
                (MOST_CELLS_IN_SIGHT * cell).floor()
            );
            return Err(error.help(help).at(heights.span));
        }
        let tile_bytes = across.pixels * along.pixels * size_of::<u16>();
        let cache = Cache {
            slots: vec![Slot::default(); across.tiles * along.tiles],
            kept: Vec::new(),
            most_kept: ((memory as usize).saturating_mul(MEGABYTE) / tile_bytes).max(FEWEST_KEPT),
            clock: 0,
        };
        Ok(Self {
            host: *host,
            file: file.clone(),
            heights: heights.clone(),
            across,
            along,
            cache: RefCell::new(cache),
        })
    }

    /// Reads every image, and gives the first problem.
    pub fn check_every_tile(&self) -> Result {
        for pattern in [Some(&self.heights), self.file.colours.as_ref()].into_iter().flatten() {
            for row in (0..self.along.tiles).rev() {
                for column in 0..self.across.tiles {
                    self.read_image(pattern, Tile { column, row })?;
                }
            }
        }
        Ok(())
    }

    /// From now on, keeps enough tiles to cover a square of so many cells a side.
    pub fn make_room_for(&self, cells: usize) {
        let tiles = |axis: Axis| (cells / axis.stride + 2).min(axis.tiles);
        let cache = &mut *self.cache.borrow_mut();
        cache.most_kept = cache.most_kept.max(tiles(self.across) * tiles(self.along));
    }

    pub fn sample(&self, column: usize, row: usize) -> u16 {
        let tile = Tile { column: self.across.tile_of(column), row: self.along.tile_of(row) };
        let index = tile.row * self.across.tiles + tile.column;
        let cache = &mut *self.cache.borrow_mut();
        if cache.slots[index].samples.is_empty() {
            cache.keep(index, self.load(tile));
        }
        cache.clock += 1;
        let slot = &mut cache.slots[index];
        slot.last_used = cache.clock;
        slot.samples[self.along.pixel_of(row) * self.across.pixels + self.across.pixel_of(column)]
    }

    /// A flight goes on over a tile that cannot be used, as it would have if nobody had looked that way.
    fn load(&self, tile: Tile) -> Vec<u16> {
        self.read_samples(tile).unwrap_or_else(|problem| {
            self.host.warn(Error { message: format!("{problem}, so the ground is level there").into(), ..problem });
            vec![0; self.across.pixels * self.along.pixels]
        })
    }

    fn read_samples(&self, tile: Tile) -> Result<Vec<u16>> {
        let image = self.read_image(&self.heights, tile)?.into_luma16();
        let patch = Patch {
            whole: [self.across.samples(), self.along.samples()],
            first: [tile.column * self.across.stride, tile.row * self.along.stride],
            size: [self.across.pixels, self.along.pixels],
        };
        shaping::make_samples(&self.host, &self.file, patch, |row| images::shares_of_row(&image, row))
    }

    /// One tile's heights or colours, which must be of the first tile's size.
    pub fn read_image(&self, pattern: &Located<String>, tile: Tile) -> Result<DynamicImage> {
        let path = path_of(pattern, tile.column, self.along.tiles - 1 - tile.row);
        let image = images::read(&self.host, &path)?;
        if image.width() as usize != self.across.pixels || image.height() as usize != self.along.pixels {
            let error = Error::new(format_args!(
                "{} is {} by {} pixels, but {} is {} by {}",
                path.value,
                image.width(),
                image.height(),
                path_of(&self.heights, 0, 0).value,
                self.across.pixels,
                self.along.pixels
            ));
            return Err(error.help("save every tile at one size.").at(path.span));
        }
        Ok(image)
    }
}

fn check_all_exist(host: &Host, keys: &GridKeys, pattern: &Located<String>) -> Result {
    for row in 0..keys.rows as usize {
        for column in 0..keys.columns as usize {
            let path = path_of(pattern, column, row).value;
            if !host.files.exists(path.as_str().into())? {
                let error = Error::new(format_args!("the tile in column {column} and row {row} is missing: {path}"));
                let help = "add that file, or give the grid fewer columns or rows. Both count from 0.";
                return Err(error.help(help).at(pattern.span));
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sample_is_in_one_tile_whether_or_not_edges_are_shared() {
        for (tiles, pixels, is_shared) in [(1, 2, true), (3, 2, true), (3, 5, true), (1, 2, false), (4, 3, false)] {
            let axis = Axis::new(tiles, pixels, is_shared);
            let wanted = if is_shared { tiles * (pixels - 1) + 1 } else { tiles * pixels };
            assert_eq!(axis.samples(), wanted as usize);
            for sample in 0..axis.samples() {
                assert!(axis.tile_of(sample) < axis.tiles && axis.pixel_of(sample) < axis.pixels);
            }
        }
    }

    #[test]
    fn a_full_cache_drops_the_tile_that_has_gone_longest_unread() {
        let mut cache = Cache { slots: vec![Slot::default(); 3], kept: Vec::new(), most_kept: 2, clock: 0 };
        for (index, last_used) in [(0, 9), (1, 4), (2, 10)] {
            cache.keep(index, vec![1]);
            cache.slots[index].last_used = last_used;
        }
        let is_kept: Vec<bool> = cache.slots.iter().map(|slot| !slot.samples.is_empty()).collect();
        assert_eq!(is_kept, [true, false, true]);
    }
}
