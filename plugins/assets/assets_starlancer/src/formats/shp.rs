//! SHP models: a run of chunks, each a count of records whose size differs from file to file.

use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::collections::{HashMap, VecDeque};

pub const MOST_PARTS: usize = 1024;
/// The most faces, vertices, keys and attachments in a model, with all that is mounted on it.
pub const MOST_RECORDS: usize = 500_000;
const DEEPEST_PART: usize = 24;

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
    pub turret: u32,
    pub armour: u32,
    pub levels: Vec<Level>,
    pub attachments: Vec<Attachment>,
    pub tracks: Vec<Track>,
}

#[derive(Serialize)]
pub struct Level {
    pub distance: f64,
    /// Each a position and a normal.
    pub vertices: Vec<[[f64; 3]; 2]>,
    pub faces: Vec<Face>,
    pub materials: Vec<String>,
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
    pub size: [f64; 3],
    /// A light's time on, time off and phase.
    pub blink: [u32; 3],
    pub gun: usize,
    pub range: f64,
    pub brightness: f64,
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

/// The chunks that have not been passed, by tag. A request takes the next with its tag, or else nothing.
struct Chunks<'a> {
    /// Each one's records, and the size of one.
    waiting: HashMap<u16, VecDeque<(Bytes<'a>, usize)>>,
    cursor: usize,
}

impl<'a> Chunks<'a> {
    fn scan(file: &Bytes<'a>) -> Result<Self> {
        let (mut waiting, mut at) = (HashMap::<_, VecDeque<_>>::new(), 0);
        while file.part(at, 2, "a chunk")?.u16(0) != tag::END {
            let header = file.part(at, 6, "a chunk")?;
            let (size, count) = (usize::from(header.u16(2)), usize::from(header.u16(4)));
            if size < 4 && count > 0 {
                return Err(header.fault(2, format_args!("a chunk has records of {size} bytes")));
            }
            let records = file.part(at + 6, size * count, &format!("a chunk of {count} records"))?;
            waiting.entry(header.u16(0)).or_default().push_back((records, size));
            at += 6 + size * count;
        }
        Ok(Self { waiting, cursor: 0 })
    }

    fn take(&mut self, tag: u16) -> Vec<Bytes<'a>> {
        let queue = self.waiting.entry(tag).or_default();
        let Some((chunk, size)) = std::iter::from_fn(|| queue.pop_front()).find(|(chunk, _)| chunk.start > self.cursor)
        else {
            return Vec::new();
        };
        self.cursor = chunk.start;
        chunk.records(0, chunk.all.len() / size.max(1), size, "").into_iter().flatten().collect()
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
    let (header, records) = (chunks.take(tag::HEADER), chunks.take(tag::PART));
    let Some(header) = header.first().filter(|_| (1..=MOST_PARTS).contains(&records.len())) else {
        return Err(file.fault(0, format_args!("a model needs a header, and from 1 to {MOST_PARTS} parts")));
    };
    let parts = records.iter().map(|record| part(record, &mut chunks)).collect::<Result<Vec<_>>>()?;
    if parts.iter().map(Part::records).sum::<usize>() > MOST_RECORDS {
        return Err(file.fault(0, format_args!("it has over {MOST_RECORDS} records")));
    }
    for (part, record) in parts.iter().zip(&records) {
        if part.parent.is_some_and(|parent| parent >= parts.len()) {
            return Err(record.fault(0x94, format_args!("the part {:?} hangs from one that is not there", part.name)));
        }
        if std::iter::successors(part.parent, |&above| parts.get(above)?.parent).nth(DEEPEST_PART).is_some() {
            let cause = format_args!("the part {:?} hangs in a ring, or over {DEEPEST_PART} deep", part.name);
            return Err(record.fault(0x94, cause));
        }
    }
    let flags = header.u32(0x14);
    Ok(Shp { eye: floats(header, 8), has_components: flags & 1 != 0, can_cloak: flags & 2 != 0, parts })
}

impl Part {
    pub fn records(&self) -> usize {
        let meshes = self.levels.iter().map(|level| level.faces.len() + level.vertices.len());
        meshes.chain(self.tracks.iter().map(|track| track.keys.len() + 1)).sum::<usize>() + self.attachments.len()
    }
}

fn part(record: &Bytes, chunks: &mut Chunks) -> Result<Part> {
    let [levels, nodes, attachments, tracks, lists] =
        [tag::LEVEL, tag::NODE, tag::ATTACHMENT, tag::TRACK, tag::POINT_LIST].map(|tag| chunks.take(tag));
    let levels = levels.iter().map(|record| level(record, chunks)).collect::<Result<_>>()?;
    // Sortie makes its own collision trees, and has no use for points. Their chunks still move the cursor.
    nodes.iter().for_each(|_| drop(chunks.take(tag::NODE_FACES)));
    let tracks = tracks.iter().map(|record| track(record, chunks)).collect();
    lists.iter().for_each(|_| drop(chunks.take(tag::POINT)));
    let flags = record.u32(0xF0);
    Ok(Part {
        name: record.text(0, 64),
        class: record.u32(0x40),
        origin: floats(record, 0x44),
        moment: floats(record, 0x80),
        volume: record.float(0x8C),
        density: record.float(0x90),
        parent: usize::try_from(record.u32(0x94).cast_signed()).ok(),
        pivot: floats(record, 0x98),
        axes: floats(record, 0xA4),
        still: [0xC8, 0xCC, 0xD0].map(|at| record.u32(at) != 0),
        is_component: flags & 0x02 != 0,
        is_damaged: flags & 0x04 != 0,
        has_light_map: flags & 0x80 != 0,
        turret: record.u32(0xF4),
        armour: amount(record, 0x104),
        levels,
        attachments: attachments.iter().map(attachment).collect(),
        tracks,
    })
}

fn level(record: &Bytes, chunks: &mut Chunks) -> Result<Level> {
    const BACKWARDS: u32 = 3;
    let [vertices, faces, materials] = [tag::VERTEX, tag::FACE, tag::MATERIAL].map(|tag| chunks.take(tag));
    let face = |record: &Bytes| {
        let order = if record.u32(0x48) == BACKWARDS { [0, 2, 1] } else { [0, 1, 2] };
        let corners = order.map(|corner| record.size(0x0C + 4 * corner));
        if corners.iter().any(|&corner| corner >= vertices.len()) {
            return Err(record.fault(0x0C, format_args!("a face has a corner past the {} vertices", vertices.len())));
        }
        Ok(Face {
            material: record.size(0),
            mode: record.u8(4) & 0x0F,
            is_cap: record.u8(8) & 1 != 0,
            is_two_sided: record.u8(8) & 2 != 0,
            corners,
            uvs: order.map(|corner| [0x18, 0x24].map(|at| record.float(at + 4 * corner))),
        })
    };
    Ok(Level {
        distance: record.float(0),
        faces: faces.iter().map(face).collect::<Result<_>>()?,
        vertices: vertices.iter().map(|record| [floats(record, 0), floats(record, 0x0C)]).collect(),
        materials: materials.iter().map(|record| record.text(0, 64)).collect(),
    })
}

fn attachment(record: &Bytes) -> Attachment {
    Attachment {
        kind: record.u32(0),
        position: floats(record, 4),
        axes: floats(record, 0x10),
        id: record.size(0x34),
        size: floats(record, 0x48),
        blink: [0x54, 0x58, 0x5C].map(|at| amount(record, at)),
        gun: record.size(0x64),
        range: record.float(0x74),
        brightness: record.float(0x78),
    }
}

fn track(record: &Bytes, chunks: &mut Chunks) -> Track {
    let key = |record: &Bytes| Key { time: amount(record, 0), angles: floats(record, 4), offset: floats(record, 0x10) };
    let [keys, _] = [tag::KEY, tag::EVENT].map(|tag| chunks.take(tag));
    Track {
        name: record.text(6, 18),
        length: amount(record, 0),
        mode: record.u16(4),
        keys: keys.iter().map(key).collect(),
    }
}
