//! Writers of the retail formats, which share no code with the readers.

use refpack::{data::compression::CompressionOptions, format::SimEA};

/// A record that is zero but for its fields.
pub struct Record(pub Vec<u8>);

impl Record {
    pub fn new(size: usize) -> Self {
        Self(vec![0; size])
    }

    pub fn at(mut self, at: usize, bytes: impl AsRef<[u8]>) -> Self {
        self.0[at..at + bytes.as_ref().len()].copy_from_slice(bytes.as_ref());
        self
    }

    pub fn half(self, at: usize, number: usize) -> Self {
        self.at(at, (number as u16).to_le_bytes())
    }

    pub fn words(self, at: usize, numbers: &[usize]) -> Self {
        self.at(at, numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect::<Vec<_>>())
    }

    pub fn floats(self, at: usize, numbers: &[f64]) -> Self {
        self.at(at, numbers.iter().flat_map(|&number| (number as f32).to_le_bytes()).collect::<Vec<_>>())
    }
}

pub fn packed(bytes: &[u8]) -> Vec<u8> {
    refpack::easy_compress::<SimEA>(bytes, CompressionOptions::Fastest).unwrap()
}

pub fn hog(members: &[(String, Vec<u8>)]) -> Vec<u8> {
    let big = |number: usize| (number as u32).to_be_bytes();
    let first = 16 + members.iter().map(|(name, _)| 9 + name.len()).sum::<usize>();
    let mut directory = Vec::new();
    let mut data = Vec::new();
    for (name, bytes) in members {
        directory.extend([&big(first + data.len())[..], &big(bytes.len()), name.as_bytes(), &[0]].concat());
        data.extend(bytes);
    }
    [&b"BIGF"[..], &big(first + data.len()), &big(members.len()), &big(first), &directory, &data].concat()
}

pub const LEVEL: [f64; 9] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];

pub struct Triangle {
    pub texture: String,
    pub mode: usize,
    /// Each a position, a normal and a place in the texture.
    pub corners: [[f64; 8]; 3],
}

/// A name, and each key's time, angles and offset.
pub type Track = (String, Vec<(usize, [f64; 6])>);

#[derive(Default)]
pub struct Part {
    pub name: String,
    pub origin: [f64; 3],
    pub parent: Option<usize>,
    pub class: usize,
    /// With any, it is a component.
    pub armour: usize,
    /// They are turned on or off, on top of that.
    pub flags: usize,
    pub link: usize,
    /// Its kind of turret, and its place in that. Without it, a part of class 3 is an aimed turret's base.
    pub turret: Option<[usize; 2]>,
    pub triangles: Vec<Triangle>,
    pub attachments: Vec<Record>,
    pub tracks: Vec<Track>,
    /// Each is four indices of vertices, which are numbered as its triangles first use them.
    pub thresholds: Vec<[usize; 4]>,
}

pub fn attachment(kind: usize, id: usize, at: [f64; 3]) -> Record {
    Record::new(124).words(0, &[kind]).floats(4, &at).floats(0x10, &LEVEL).words(0x34, &[id])
}

pub fn muzzle(gun: usize, at: [f64; 3]) -> Record {
    attachment(3, 0, at).words(0x64, &[gun])
}

/// A cube round its origin, with a door's track.
pub fn cube(name: &str, origin: [f64; 3], half: f64) -> Part {
    let corner = |at: usize| {
        let [x, y, z] = [0, 1, 2].map(|axis| if at >> axis & 1 == 1 { 1.0 } else { -1.0 });
        [x * half, y * half, z * half, x, y, z, 0.0, 0.0]
    };
    let corners =
        [0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5];
    let triangles = corners.as_chunks::<3>().0.iter().map(|corners| Triangle {
        texture: String::new(),
        mode: 0,
        corners: corners.map(corner),
    });
    let tracks = vec![("OpenDoor".into(), vec![(50, [0.0, 0.0, 0.0, 2.0 * half, 0.0, 0.0])])];
    Part { name: name.into(), origin, triangles: triangles.collect(), tracks, ..Part::default() }
}

fn chunk<'a>(tag: usize, records: impl IntoIterator<Item = &'a Record>) -> Vec<u8> {
    let records: Vec<&[u8]> = records.into_iter().map(|record| &*record.0).collect();
    let header =
        Record::new(6).half(0, tag).half(2, records.first().map_or(4, |first| first.len())).half(4, records.len());
    [header.0, records.concat()].concat()
}

fn mesh(triangles: &[Triangle]) -> Vec<u8> {
    let mut vertices = Vec::new();
    let mut faces = Vec::new();
    let mut textures: Vec<&str> = Vec::new();
    let mut known = std::collections::HashMap::new();
    for Triangle { texture, mode, corners } in triangles {
        if !textures.contains(&texture.as_str()) {
            textures.push(texture);
        }
        let indices = corners.map(|corner| {
            let vertex = Record::new(32).floats(0, &corner[..6]).words(0x1C, &[usize::MAX]);
            *known.entry(vertex.0.clone()).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() - 1
            })
        });
        let face = Record::new(80)
            .words(0, &[textures.iter().position(|name| name == texture).unwrap(), *mode])
            .words(0x0C, &indices);
        faces.push(face.floats(0x18, &corners.map(|corner| corner[6])).floats(0x24, &corners.map(|corner| corner[7])));
    }
    assert!(vertices.len().max(faces.len()) <= 0xFFFF);
    let materials: Vec<Record> = textures.iter().map(|name| Record::new(64).at(0, name)).collect();
    [chunk(4, &vertices), chunk(3, &faces), chunk(6, &materials)].concat()
}

pub fn shp(parts: &[Part], eye: [f64; 3], can_cloak: bool) -> Vec<u8> {
    let flags = usize::from(parts.iter().any(|part| part.armour > 0)) + 2 * usize::from(can_cloak);
    let record = |part: &Part| {
        let record = Record::new(312)
            .at(0, &part.name)
            .words(0x40, &[part.class])
            .floats(0x44, &part.origin)
            .floats(0xA4, &LEVEL);
        record
            .words(0x94, &[part.parent.unwrap_or(usize::MAX)])
            .words(0xF0, &[part.flags ^ if part.armour > 0 { 0x1002 } else { 0 }])
            .words(0xD4, &[part.link])
            .words(0xF4, &part.turret.unwrap_or([usize::from(part.class == 3), 0]))
            .words(0x104, &[part.armour])
    };
    let header = Record::new(88).words(0, &[107]).floats(8, &eye).words(0x14, &[flags]);
    let mut file = [chunk(0, [&header]), chunk(1, &parts.iter().map(record).collect::<Vec<_>>())].concat();
    for part in parts {
        let track = |(name, keys): &Track| Record::new(24).words(0, &[keys.last().unwrap().0]).half(4, 1).at(6, name);
        file.extend([chunk(2, [&Record::new(4)]), chunk(7, []), chunk(9, &part.attachments)].concat());
        file.extend(
            [
                chunk(0x0A, &part.tracks.iter().map(track).collect::<Vec<_>>()),
                chunk(0x0D, []),
                chunk(
                    0x0F,
                    &part.thresholds.iter().map(|corners| Record::new(16).words(0, corners)).collect::<Vec<_>>(),
                ),
                mesh(&part.triangles),
            ]
            .concat(),
        );
        for (_, keys) in &part.tracks {
            let keys: Vec<Record> =
                keys.iter().map(|(time, pose)| Record::new(28).words(0, &[*time]).floats(4, pose)).collect();
            file.extend([chunk(0x0B, &keys), chunk(0x0C, [])].concat());
        }
    }
    [file, vec![0xFF, 0xFF, 0, 0, 0, 0]].concat()
}

/// The palette has six levels of each colour.
fn index_of([red, green, blue, _]: [u8; 4]) -> u8 {
    [red, green, blue].into_iter().fold(0, |index, channel| index * 6 + (f32::from(channel) / 51.0).round() as u8)
}

pub fn palette() -> Vec<u8> {
    let colours = (0..256).flat_map(|index| [index % 6, index / 6 % 6, index / 36 % 6].map(|level| level as u8 * 51));
    Record::new(18).at(1, [1, 1]).half(5, 256).at(7, [24]).0.into_iter().chain(colours).collect()
}

/// A picture that has any alpha is indexed, and the rest are RGB565.
pub fn tcache(pictures: &[(String, image::RgbaImage)]) -> Vec<u8> {
    let mut directory = Vec::new();
    let mut pixels = Vec::new();
    for (name, picture) in pictures {
        let has_alpha = picture.pixels().any(|pixel| pixel[3] < 255);
        let masks = if has_alpha { [0xFF, 0, 0, 0, 0xFF00] } else { [0, 0xF800, 0x07E0, 0x1F, 0] };
        let entry = Record::new(240)
            .words(0, &[2])
            .words(0x40, &[picture.width() as usize, picture.height() as usize])
            .at(0x48, name);
        let entry = (0..5).fold(entry, |entry, channel| entry.words(4 + 12 * channel, &[masks[channel]]));
        directory.extend(entry.words(0xE0, &[240_012 + pixels.len()]).0);
        for &image::Rgba(colour) in picture.pixels() {
            let [red, green, blue, _] = colour.map(u16::from);
            pixels.extend(if has_alpha {
                [index_of(colour), colour[3]]
            } else {
                (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_le_bytes()
            });
        }
    }
    [Record::new(240_012).words(0, &[102, pictures.len(), 240_012 + pixels.len()]).at(12, directory).0, pixels].concat()
}

pub fn stats(count: usize, fields: impl Fn(usize) -> Vec<f64>) -> Vec<u8> {
    (0..count)
        .flat_map(|index| Record::new(352).at(0, format!("Record {index}")).floats(0x40, &fields(index)).0)
        .collect()
}

/// A second of a tone, in PCM.
pub fn tone(hertz: f32) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    for at in 0..22_050 {
        let angle = at as f32 * hertz / 22_050.0 * std::f32::consts::TAU;
        writer.write_sample((angle.sin() * 16_000.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// Each of its sounds is the same file.
pub fn fat(count: usize, sound: &[u8]) -> Vec<u8> {
    let entry = Record::new(12).words(0, &[8 + 12 * count, sound.len(), 5]).0;
    [&Record::new(8).at(0, "2.00").words(4, &[count]).0, &entry.repeat(count), sound].concat()
}

/// A library whose strings from 1 are "Text 1" and so on.
pub fn dll(blocks: usize) -> Vec<u8> {
    const SUBFOLDER: usize = 1 << 31;
    let table = |entries: usize| Record::new(16).half(14, entries).0;
    let [languages, leaves, text] = [8, 32, 48].map(|each| 40 + each * blocks);
    let mut block_table = table(blocks);
    let mut language_tables = Vec::new();
    let mut leaf_records = Vec::new();
    let mut strings = Vec::new();
    for block in 0..blocks {
        let start = strings.len();
        for id in 16 * block..16 * (block + 1) {
            let string = if id == 0 { String::new() } else { format!("Text {id}") };
            strings.extend([string.len() as u16].into_iter().chain(string.encode_utf16()).flat_map(u16::to_le_bytes));
        }
        block_table.extend(Record::new(8).words(0, &[block + 1, SUBFOLDER + languages + 24 * block]).0);
        language_tables.extend([table(1), Record::new(8).words(0, &[0x409, leaves + 16 * block]).0].concat());
        leaf_records.extend(Record::new(16).words(0, &[0x1000 + text + start, strings.len() - start]).0);
    }
    let section = [
        table(1),
        Record::new(8).words(0, &[6, SUBFOLDER + 24]).0,
        block_table,
        language_tables,
        leaf_records,
        strings,
    ]
    .concat();
    let header = Record::new(0x200)
        .at(0, "MZ")
        .words(0x3C, &[0x40])
        .at(0x40, "PE")
        .half(0x44, 0x14C)
        .half(0x46, 1)
        .half(0x54, 224);
    let header = header.half(0x58, 0x10B).words(0xB4, &[16]).words(0xC8, &[0x1000, section.len()]);
    [header.at(0x138, ".rsrc").words(0x140, &[section.len(), 0x1000, section.len(), 0x200]).0, section].concat()
}
