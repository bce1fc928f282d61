//! The keys of a file in `terrains/`.

use sortie_sdk::prelude::*;

const MOST_CUTS: usize = 64;
const MOST_POINTS: usize = 64;
/// What stands for a tile's column and row in the paths of a grid.
pub const COLUMN_MARK: &str = "{column}";
pub const ROW_MARK: &str = "{row}";

sortie_sdk::settings! {
    pub struct TerrainFile in "terrain" {
        /// How wide it is along X. Its middle is at the origin.
        #[setting(default = 800_000.0, range = 1e3..=1e8)]
        width: f64,
        /// How far its highest possible ground is above its lowest, which is where Y is 0.
        #[setting(default = 30_000.0, range = 1.0..=1e6)]
        height: f64,
        /// The path of a grey image of its heights: PNG of 8 or 16 bits, TGA or .tga.gz. With none, noise makes them.
        heights: Option<Located<String>>,
        /// The path of an image of its colours, of the same size. With none, height and slope give them.
        colours: Option<Located<String>>,
        /// Makes the ground a grid of images. `{column}` and `{row}` in those two paths then stand for each one's numbers.
        grid: Option<Located<GridKeys>>,
        /// The noise's seed.
        #[setting(default = 1)]
        seed: u32,
        /// How many cells of noise there are along each side. It is rounded up to a power of two.
        #[setting(default = 1024, range = 16..=8192)]
        cells: u32,
        /// How far apart its biggest hills are.
        #[setting(default = 160_000.0, range = 1.0..=1e9)]
        hills: f64,
        /// How high each finer layer of noise is, beside the last.
        #[setting(default = 0.48, range = 0.0..=1.0)]
        roughness: f64,
        /// From 0 for rounded hills to 1 for sharp ridges.
        #[setting(default = 0.5, range = 0.0..=1.0)]
        ridges: f64,
        /// The height of each step, if its slopes are worn into steps.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        terraces: f64,
        /// The height up to which it is flooded.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        sea: f64,
        /// Canyons and level ground. A later one cuts through an earlier.
        cut: Vec<Located<Cut>>,
        /// Its gravity, where 1 is the Earth's.
        #[setting(default = 1.0, range = 0.0..=10.0)]
        gravity: f64,
        /// The distance at which haze hides nineteen parts in twenty. No ground is drawn much further off.
        #[setting(default = 450_000.0, range = 1e3..=1e8)]
        visibility: f64,
        /// The colour of the haze, and of the sky at the horizon.
        #[setting(default = Vector::new(0.74, 0.8, 0.86), range = 0.0..=1.0)]
        haze_colour: Vector,
        /// The colour of the sky overhead.
        #[setting(default = Vector::new(0.2, 0.4, 0.74), range = 0.0..=1.0)]
        sky_colour: Vector,
        /// The share of the sky that is cloud.
        #[setting(default = 0.4, range = 0.0..=1.0)]
        clouds: f64,
        /// The colour of low, level ground.
        #[setting(default = Vector::new(0.36, 0.44, 0.24), range = 0.0..=1.0)]
        low_colour: Vector,
        /// The colour of high, level ground.
        #[setting(default = Vector::new(0.66, 0.62, 0.52), range = 0.0..=1.0)]
        high_colour: Vector,
        /// The colour of steep ground.
        #[setting(default = Vector::new(0.48, 0.44, 0.42), range = 0.0..=1.0)]
        cliff_colour: Vector,
        /// The colour of deep water.
        #[setting(default = Vector::new(0.08, 0.27, 0.34), range = 0.0..=1.0)]
        sea_colour: Vector,
    }

    pub struct GridKeys in "terrain.grid" {
        /// How many tiles there are along X. They count from 0, from the left.
        #[setting(range = 1..=128)]
        columns: u32,
        /// How many there are along Z. They count from 0, from the top, which is toward +Z.
        #[setting(range = 1..=128)]
        rows: u32,
        /// Whether the last pixels of each tile are the first of the next again, as in tiles of 257 or 1,025 pixels.
        #[setting(default = true)]
        shared_edges: bool,
    }

    pub struct Cut in "terrain.cut" {
        /// Points on its floor, through which it curves. One point makes a round clearing.
        #[setting(range = -1e12..=1e12)]
        path: Vec<Vector>,
        /// How wide its floor is.
        #[setting(range = 0.0..=1e7)]
        width: f64,
        /// How far out each wall leans.
        #[setting(default = 4000.0, range = 1.0..=1e7)]
        wall: f64,
        /// The least height of its walls. Lower ground beside it is raised.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        rim: f64,
        /// How far its walls wander outward.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        ragged: f64,
    }
}

impl TerrainFile {
    /// Checks what the keys' own ranges cannot.
    pub fn check(&self) -> Result {
        if let Some(extra) = self.cut.get(MOST_CUTS) {
            let error = Error::new(format_args!("a terrain can have {MOST_CUTS} cuts"));
            return Err(error.help("paint them into an image of its heights.").at(extra.span));
        }
        for cut in &self.cut {
            if !(1..=MOST_POINTS).contains(&cut.value.path.len()) {
                let error = Error::new(format_args!("a cut's path has from 1 to {MOST_POINTS} points"));
                return Err(error.help("write it as `path = [[x, y, z], [x, y, z]]`.").at(cut.span));
            }
        }
        self.check_grid()
    }

    fn check_grid(&self) -> Result {
        let Some(grid) = &self.grid else { return Ok(()) };
        if self.heights.is_none() {
            let error = Error::new("a grid needs the paths of its tiles");
            return Err(error
                .help("above [grid], write `heights = \"terrains/NAME/{column}_{row}.png\"`.")
                .at(grid.span));
        }
        for path in [&self.heights, &self.colours].into_iter().flatten() {
            for (mark, count) in [(COLUMN_MARK, grid.value.columns), (ROW_MARK, grid.value.rows)] {
                if count > 1 && !path.value.contains(mark) {
                    let error = Error::new(format_args!("the path of a grid's tiles has no {mark} in it"));
                    return Err(error.help("write it as \"terrains/NAME/{column}_{row}.png\".").at(path.span));
                }
            }
        }
        Ok(())
    }
}
