//! SHP models: a run of chunks, each a count of records whose size differs from file to file.

use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::collections::{HashMap, VecDeque};

pub const MOST_PARTS: usize = 1024;
/// The most faces, vertices, keys and attachments in a model, with all that is mounted on it.
pub const MOST_RECORDS: usize = 500_000;
const DEEPEST_PART: usize = 24;
const NAME_SIZE: usize = 64;
/// A chunk starts with its tag, the size of a record and the count of records.
const CHUNK_HEADER_SIZE: usize = 6;
const SMALLEST_RECORD: usize = 4;
/// Where a part's record has the index of its parent.
const PARENT_IN_PART: usize = 0x94;
/// The polygon code of a face whose corners wind clockwise.
const WINDS_BACKWARDS: u32 = 3;

/// What [`Part::class`] says that a part is.
pub mod class {
    pub const HULL: u32 = 1;
    pub const ENGINE: u32 = 5;
    pub const GENERATOR: u32 = 6;
    pub const TURRETS: [u32; 4] = [3, 9, 10, 18];
}

/// The kinds of [`Part::turret`], and the places of [`Part::turret_slot`].
pub mod turret {
    pub const AIMED: u32 = 1;
    pub const SPINNING: u32 = 2;
    pub const LAUNCHER: u32 = 3;
    pub const BASE_SLOT: u32 = 0;
    pub const LAUNCHER_SLOT: u32 = 1;
}

/// The bits of the flags of a model, of a part and of a face.
mod flag {
    pub const MODEL_HAS_COMPONENTS: u32 = 0x01;
    pub const MODEL_CAN_CLOAK: u32 = 0x02;
    pub const PART_IS_COMPONENT: u32 = 0x02;
    pub const PART_IS_DAMAGED: u32 = 0x04;
    pub const PART_HAS_LIGHT_MAP: u32 = 0x80;
    pub const PART_IS_EXPOSED: u32 = 0x200;
    pub const PART_IS_TARGETABLE: u32 = 0x1000;
    pub const FACE_IS_CAP: u8 = 0x01;
    pub const FACE_IS_TWO_SIDED: u8 = 0x02;
}

/// What the records of a chunk are.
mod tag {
    pub const HEADER: u16 = 0x00;
    pub const PART: u16 = 0x01;
    pub const LEVEL: u16 = 0x02;
    pub const FACE: u16 = 0x03;
    pub const VERTEX: u16 = 0x04;
    pub const MATERIAL: u16 = 0x06;
    pub const NODE: u16 = 0x07;
    pub const NODE_FACES: u16 = 0x08;
    pub const ATTACHMENT: u16 = 0x09;
    pub const TRACK: u16 = 0x0A;
    pub const KEY: u16 = 0x0B;
    pub const EVENT: u16 = 0x0C;
    pub const POINT_LIST: u16 = 0x0D;
    pub const POINT: u16 = 0x0E;
    pub const THRESHOLD: u16 = 0x0F;
    pub const END: u16 = 0xFFFF;
}

#[derive(Serialize)]
pub struct Shp {
    pub eye: [f64; 3],
    pub has_components: bool,
    pub can_cloak: bool,
    pub parts: Vec<Part>,
}

#[derive(Serialize)]
pub struct Part {
    pub name: String,
    pub class: u32,
    /// In the model's frame, whatever its parent.
    pub origin: [f64; 3],
    /// The integrals of x, y and z over its volume.
    pub moment: [f64; 3],
    pub volume: f64,
    pub density: f64,
    pub parent: Option<usize>,
    /// Tracks turn it about this point, in these axes, but for those that are still.
    pub pivot: [f64; 3],
    pub axes: [f64; 9],
    pub still: [bool; 3],
    pub is_component: bool,
    pub is_damaged: bool,
    pub has_light_map: bool,
    /// A missile can hurt it, however heavy its armour.
    pub is_exposed: bool,
    pub is_targetable: bool,
    pub turret: u32,
    pub turret_slot: u32,
    /// With 0, no hit counts on it.
    pub armour: u32,
    /// Parts with the same link, unless that is 0, are hurt and lost together.
    pub link: u32,
    /// A hit on any part of a group, unless that is 0, is reported as one on the component among them.
    pub group: u32,
    pub levels: Vec<Level>,
    pub attachments: Vec<Attachment>,
    pub tracks: Vec<Track>,
    /// The corners of each polygon that tells a mission when a player flies through it.
    #[serde(skip)]
    pub thresholds: Vec<Vec<[f64; 3]>>,
}

#[derive(Serialize)]
pub struct Level {
    pub distance: f64,
    pub vertices: Vec<Vertex>,
    pub faces: Vec<Face>,
    pub materials: Vec<String>,
}

/// A dump shows it as a list of its two fields.
#[derive(Clone, Copy, Serialize)]
#[serde(into = "[[f64; 3]; 2]")]
pub struct Vertex {
    pub position: [f64; 3],
    pub normal: [f64; 3],
}

impl From<Vertex> for [[f64; 3]; 2] {
    fn from(vertex: Vertex) -> Self {
        [vertex.position, vertex.normal]
    }
}

#[derive(Serialize)]
pub struct Face {
    pub material: usize,
    pub mode: u8,
    pub is_cap: bool,
    pub is_two_sided: bool,
    /// Anticlockwise, seen from the front.
    pub corners: [usize; 3],
    pub uvs: [[f64; 2]; 3],
}

#[derive(Serialize)]
pub struct Attachment {
    pub kind: u32,
    pub position: [f64; 3],
    pub axes: [f64; 9],
    pub id: usize,
    /// For a missile's hardpoint, the id in each tier of the campaign after the first.
    pub later_ids: [u16; 4],
    pub size: [f64; 3],
    pub blink: Blink,
    pub gun: usize,
    pub range: f64,
    pub brightness: f64,
}

/// How a light blinks, in thousandths of a second. A dump shows it as a list of its three fields.
#[derive(Clone, Copy, Serialize)]
#[serde(into = "[u32; 3]")]
pub struct Blink {
    pub on: u32,
    pub off: u32,
    pub phase: u32,
}

impl From<Blink> for [u32; 3] {
    fn from(blink: Blink) -> Self {
        [blink.on, blink.off, blink.phase]
    }
}

#[derive(Serialize)]
pub struct Track {
    pub name: String,
    pub length: u32,
    pub mode: u16,
    pub keys: Vec<Key>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Key {
    pub time: u32,
    pub angles: [f64; 3],
    pub offset: [f64; 3],
}

impl Attachment {
    pub const MISSILE: u32 = 0;
    pub const GUN: u32 = 1;
    pub const ENGINE: u32 = 2;
    pub const MUZZLE: u32 = 3;
    pub const LIGHT: u32 = 4;
    pub const POD: u32 = 5;
    pub const LAUNCH: u32 = 8;
    pub const DOCK: u32 = 9;
}

/// Records of one kind and one size, back to back.
struct Chunk<'a> {
    records: Bytes<'a>,
    record_size: usize,
}

/// A file's chunks, which are taken in the order in which they are stored.
struct Chunks<'a> {
    /// Those that have not been taken, by tag.
    waiting: HashMap<u16, VecDeque<Chunk<'a>>>,
    /// Where the last that was taken starts.
    cursor: usize,
}

impl<'a> Chunks<'a> {
    fn scan(file: &Bytes<'a>) -> Result<Self> {
        let mut waiting: HashMap<u16, VecDeque<Chunk>> = HashMap::new();
        let mut at = 0;
        while file.part(at, 2, "a chunk")?.u16(0) != tag::END {
            let header = file.part(at, CHUNK_HEADER_SIZE, "a chunk")?;
            let tag = header.u16(0);
            let record_size = usize::from(header.u16(2));
            let count = usize::from(header.u16(4));
            if record_size < SMALLEST_RECORD && count > 0 {
                return Err(header.fault(2, format_args!("a chunk has records of {record_size} bytes")));
            }
            at += CHUNK_HEADER_SIZE;
            let records = file.part(at, record_size * count, &format!("a chunk of {count} records"))?;
            at += records.all.len();
            waiting.entry(tag).or_default().push_back(Chunk { records, record_size });
        }
        Ok(Self { waiting, cursor: 0 })
    }

    /// The records of the next chunk that has a tag. With no such chunk there are none, and the cursor stays.
    fn take(&mut self, tag: u16) -> Vec<Bytes<'a>> {
        let queue = self.waiting.entry(tag).or_default();
        while let Some(Chunk { records, record_size }) = queue.pop_front() {
            if records.start > self.cursor {
                self.cursor = records.start;
                let count = records.all.len() / record_size.max(1);
                return records.records(0, count, record_size, "a chunk").map(Vec::from_iter).unwrap_or_default();
            }
        }
        Vec::new()
    }

    /// Moves the cursor past chunks that Sortie has no use for.
    fn skip(&mut self, tag: u16, count: usize) {
        for _ in 0..count {
            self.take(tag);
        }
    }
}

fn floats<const N: usize>(record: &Bytes, at: usize) -> [f64; N] {
    std::array::from_fn(|index| record.float(at + 4 * index))
}

/// A signed field for which less than nothing means nothing.
fn amount(record: &Bytes, at: usize) -> u32 {
    record.u32(at).cast_signed().max(0).cast_unsigned()
}

pub fn read(file: &Bytes) -> Result<Shp> {
    let mut chunks = Chunks::scan(file)?;
    let headers = chunks.take(tag::HEADER);
    let records = chunks.take(tag::PART);
    let Some(header) = headers.first().filter(|_| (1..=MOST_PARTS).contains(&records.len())) else {
        return Err(file.fault(0, format_args!("a model needs a header, and from 1 to {MOST_PARTS} parts")));
    };
    let parts = records.iter().map(|record| part(record, &mut chunks)).collect::<Result<Vec<_>>>()?;
    if parts.iter().map(Part::records).sum::<usize>() > MOST_RECORDS {
        return Err(file.fault(0, format_args!("it has over {MOST_RECORDS} records")));
    }
    for (part, record) in parts.iter().zip(&records) {
        check_parent(part, record, &parts)?;
    }
    let flags = header.u32(0x14);
    Ok(Shp {
        eye: floats(header, 8),
        has_components: flags & flag::MODEL_HAS_COMPONENTS != 0,
        can_cloak: flags & flag::MODEL_CAN_CLOAK != 0,
        parts,
    })
}

fn check_parent(part: &Part, record: &Bytes, parts: &[Part]) -> Result {
    let name = &part.name;
    if part.parent.is_some_and(|parent| parent >= parts.len()) {
        return Err(record.fault(PARENT_IN_PART, format_args!("the part {name:?} hangs from one that is not there")));
    }
    let mut ancestors = std::iter::successors(part.parent, |&above| parts.get(above)?.parent);
    if ancestors.nth(DEEPEST_PART).is_some() {
        let cause = format_args!("the part {name:?} hangs in a ring, or over {DEEPEST_PART} deep");
        return Err(record.fault(PARENT_IN_PART, cause));
    }
    Ok(())
}

impl Part {
    /// How many records it counts toward [`MOST_RECORDS`].
    pub fn records(&self) -> usize {
        let in_meshes: usize = self.levels.iter().map(|level| level.faces.len() + level.vertices.len()).sum();
        let in_tracks: usize = self.tracks.iter().map(|track| track.keys.len() + 1).sum();
        in_meshes + in_tracks + self.attachments.len() + self.thresholds.len()
    }
}

fn part(record: &Bytes, chunks: &mut Chunks) -> Result<Part> {
    let levels = chunks.take(tag::LEVEL);
    let collision_nodes = chunks.take(tag::NODE);
    let attachments = chunks.take(tag::ATTACHMENT);
    let tracks = chunks.take(tag::TRACK);
    let point_lists = chunks.take(tag::POINT_LIST);
    let thresholds = chunks.take(tag::THRESHOLD);

    let levels: Vec<Level> = levels.iter().map(|record| level(record, chunks)).collect::<Result<_>>()?;
    chunks.skip(tag::NODE_FACES, collision_nodes.len());
    let tracks = tracks.iter().map(|record| track(record, chunks)).collect();
    chunks.skip(tag::POINT, point_lists.len());

    let flags = record.u32(0xF0);
    Ok(Part {
        name: record.text(0, NAME_SIZE),
        class: record.u32(0x40),
        origin: floats(record, 0x44),
        moment: floats(record, 0x80),
        volume: record.float(0x8C),
        density: record.float(0x90),
        parent: usize::try_from(record.u32(PARENT_IN_PART).cast_signed()).ok(),
        pivot: floats(record, 0x98),
        axes: floats(record, 0xA4),
        still: [0xC8, 0xCC, 0xD0].map(|at| record.u32(at) != 0),
        is_component: flags & flag::PART_IS_COMPONENT != 0,
        is_damaged: flags & flag::PART_IS_DAMAGED != 0,
        has_light_map: flags & flag::PART_HAS_LIGHT_MAP != 0,
        is_exposed: flags & flag::PART_IS_EXPOSED != 0,
        is_targetable: flags & flag::PART_IS_TARGETABLE != 0,
        link: record.u32(0xD4),
        group: record.u32(0x108),
        turret: record.u32(0xF4),
        turret_slot: record.u32(0xF8),
        armour: amount(record, 0x104),
        thresholds: thresholds.iter().map(|record| threshold(record, &levels)).collect(),
        levels,
        attachments: attachments.iter().map(attachment).collect(),
        tracks,
    })
}

/// Its record names four vertices of the finest level. A triangle's last is -1.
fn threshold(record: &Bytes, levels: &[Level]) -> Vec<[f64; 3]> {
    let corner = |at: usize| Some(levels.first()?.vertices.get(record.size(at))?.position);
    [0, 4, 8, 12].into_iter().map_while(corner).collect()
}

fn level(record: &Bytes, chunks: &mut Chunks) -> Result<Level> {
    let vertices = chunks.take(tag::VERTEX);
    let faces = chunks.take(tag::FACE);
    let materials = chunks.take(tag::MATERIAL);
    Ok(Level {
        distance: record.float(0),
        faces: faces.iter().map(|record| face(record, vertices.len())).collect::<Result<_>>()?,
        vertices: vertices.iter().map(vertex).collect(),
        materials: materials.iter().map(|record| record.text(0, NAME_SIZE)).collect(),
    })
}

fn vertex(record: &Bytes) -> Vertex {
    Vertex { position: floats(record, 0), normal: floats(record, 0x0C) }
}

fn face(record: &Bytes, vertex_count: usize) -> Result<Face> {
    let order = if record.u32(0x48) == WINDS_BACKWARDS { [0, 2, 1] } else { [0, 1, 2] };
    let corners = order.map(|corner| record.size(0x0C + 4 * corner));
    if corners.iter().any(|&corner| corner >= vertex_count) {
        return Err(record.fault(0x0C, format_args!("a face has a corner past the {vertex_count} vertices")));
    }
    let flags = record.u8(8);
    Ok(Face {
        material: record.size(0),
        mode: record.u8(4) & 0x0F,
        is_cap: flags & flag::FACE_IS_CAP != 0,
        is_two_sided: flags & flag::FACE_IS_TWO_SIDED != 0,
        corners,
        uvs: order.map(|corner| [record.float(0x18 + 4 * corner), record.float(0x24 + 4 * corner)]),
    })
}

fn attachment(record: &Bytes) -> Attachment {
    Attachment {
        kind: record.u32(0),
        position: floats(record, 4),
        axes: floats(record, 0x10),
        id: record.size(0x34),
        later_ids: [0x38, 0x3C, 0x40, 0x44].map(|at| record.u16(at)),
        size: floats(record, 0x48),
        blink: Blink { on: amount(record, 0x54), off: amount(record, 0x58), phase: amount(record, 0x5C) },
        gun: record.size(0x64),
        range: record.float(0x74),
        brightness: record.float(0x78),
    }
}

fn track(record: &Bytes, chunks: &mut Chunks) -> Track {
    let key = |record: &Bytes| Key { time: amount(record, 0), angles: floats(record, 4), offset: floats(record, 0x10) };
    let keys = chunks.take(tag::KEY);
    chunks.skip(tag::EVENT, 1);
    Track {
        name: record.text(6, 18),
        length: amount(record, 0),
        mode: record.u16(4),
        keys: keys.iter().map(key).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file of chunks, each with one record that holds its own place in the file.
    fn chunks_tagged(tags: &[u16]) -> Vec<u8> {
        let mut words = Vec::new();
        for (place, &tag) in tags.iter().enumerate() {
            words.extend([tag, 4, 1, place as u16, 0]);
        }
        words.push(tag::END);
        words.into_iter().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn a_search_only_goes_forward_and_a_miss_leaves_the_cursor_alone() {
        let file = chunks_tagged(&[tag::FACE, tag::VERTEX, tag::FACE]);
        let mut chunks = Chunks::scan(&Bytes::new("a.shp", &file)).unwrap();
        assert_eq!(chunks.take(tag::VERTEX)[0].u32(0), 1);
        assert!(chunks.take(tag::MATERIAL).is_empty());
        assert_eq!(chunks.take(tag::FACE)[0].u32(0), 2);
        assert!(chunks.take(tag::FACE).is_empty());
    }

    #[test]
    fn a_part_that_is_its_own_parent_is_refused() {
        // The part's short record is filled with zeros, so it hangs from part 0.
        let file = chunks_tagged(&[tag::HEADER, tag::PART]);
        let error = read(&Bytes::new("a.shp", &file)).err().unwrap();
        assert!(error.message.contains("hangs in a ring"), "{error}");
    }

    #[test]
    fn a_face_with_polygon_code_3_is_wound_the_other_way() {
        let mut record = [0; 0x4C];
        record[0x10] = 1;
        record[0x14] = 2;
        assert_eq!(face(&Bytes::new("a.shp", &record), 3).unwrap().corners, [0, 1, 2]);
        record[0x48] = 3;
        assert_eq!(face(&Bytes::new("a.shp", &record), 3).unwrap().corners, [0, 2, 1]);
        assert!(face(&Bytes::new("a.shp", &record), 2).is_err());
    }
}
