//! The speech, faces, display, nebula and movie of the tests' install, and writers for more of each.
//!
//! `samples/` has three lines of the free campaign's as `utkencode` codes them, each with what `utkdecode` makes of it,
//! and a film of one of its portraits, with the frames that FFmpeg's TGV decoder makes of that.

use super::{
    bink, display_files,
    write::{self, Record},
};
use crate::support::*;
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use std::{fs, io::Cursor};

pub type Members = Vec<(String, Vec<u8>)>;

pub const HELLO: &[u8] = include_bytes!("samples/hello.utk");
pub const FACE: &[u8] = include_bytes!("samples/face.fm8");
/// The colours of the frames of the film `flash`, of the sky's dome, of its nebula, and of the movie `foster`.
pub const FLASH: [[u8; 3]; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
pub const DOME: [u8; 3] = [10, 10, 60];
pub const NEBULA: [u8; 3] = [200, 60, 0];
pub const MOVIE: [u8; 3] = [40, 160, 90];

pub fn members<const N: usize>(files: [(&str, Vec<u8>); N]) -> Members {
    files.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect()
}

fn scrambled(bytes: &[u8], key: [u8; 4]) -> Vec<u8> {
    let mask = |at: usize| if at + 8 < bytes.len() { key[at % 4] } else { 0 };
    bytes.iter().enumerate().map(|(at, byte)| byte ^ mask(at)).collect()
}

fn speech_file(samples: usize, stream: &[u8]) -> Vec<u8> {
    let header = Record::new(12).words(0, &[stream.len() + 8]).at(4, "CB00").words(8, &[2 * samples]);
    [header.0, scrambled(stream, [0xAB, 0x2D, 0x9A, 0xAA])].concat()
}

/// What `utkencode` has written, as a retail file.
pub fn speech_of(utk: &[u8]) -> Vec<u8> {
    speech_file(u32::from_le_bytes(utk[4..8].try_into().unwrap()) as usize / 2, &utk[32..])
}

/// A line that lasts so long: a voice for up to 60 ticks, and then silence.
pub fn speech(ticks: usize) -> Vec<u8> {
    speech_file(ticks * 22_050 / 100, &[&HELLO[32..], &vec![0; 40 * ticks]].concat())
}

pub fn film_chunk(tag: &str, data: &[u8]) -> Vec<u8> {
    [Record::new(8).at(0, tag).words(4, &[data.len() + 8]).0, scrambled(data, [0xA3, 0x27, 0xB7, 0xDD])].concat()
}

/// A film of 120 by 100, in which each frame is of one colour.
pub fn film(colours: &[[u8; 3]]) -> Vec<u8> {
    let pixels = write::packed(&[0; 120 * 100]);
    let mut file = Vec::new();
    for colour in colours {
        let header = Record::new(12).half(0, 100).half(2, 120).half(4, 1);
        file.extend(film_chunk("fYEK", &[&header.0[..], colour, &pixels].concat()));
    }
    [file, film_chunk("fDNE", &[])].concat()
}

/// A movie of so many frames at 15 a second, with a tone: one of the free portraits, on a ground of one colour.
pub fn movie(frames: usize, ground: [u8; 3]) -> Vec<u8> {
    let faces = image::load_from_memory(include_bytes!("samples/face.png")).unwrap().into_rgb8();
    let picture = |frame: usize| {
        let top = 100 * (frame % 6) as u32;
        let is_face = |x: u32, y: u32| (48..112).contains(&x) && (28..92).contains(&y);
        RgbImage::from_fn(160, 120, |x, y| if is_face(x, y) { faces[(x - 20, top + y - 8)] } else { Rgb(ground) })
    };
    bink::write(&(0..frames).map(picture).collect::<Vec<_>>())
}

/// The image of a disc whose folder `GAME` has one file.
pub fn iso(name: &str, file: &[u8]) -> Vec<u8> {
    let record = |name: &str, block: usize, length: usize, flags: u8| {
        let size = (33 + name.len()).next_multiple_of(2);
        let record = Record::new(size).at(0, [size as u8]).words(2, &[block]).words(10, &[length]).at(25, [flags]);
        let record = record.at(6, (block as u32).to_be_bytes()).at(14, (length as u32).to_be_bytes());
        record.at(32, [name.len() as u8]).at(33, name).0
    };
    let folder = |block: usize, entry: Vec<u8>| {
        Record::new(2048).at(0, [record("\0", block, 2048, 2), record("\x01", 18, 2048, 2), entry].concat()).0
    };
    let mut image = [
        vec![0; 16 * 2048],
        Record::new(2048).at(0, "\x01CD001\x01").half(128, 2048).at(156, record("\0", 18, 2048, 2)).0,
        Record::new(2048).at(0, b"\xFFCD001\x01").0,
        folder(18, record("GAME", 19, 2048, 2)),
        folder(19, record(&format!("{name};1"), 20, file.len(), 0)),
        file.into(),
    ]
    .concat();
    image.resize(image.len().next_multiple_of(2048), 0);
    image
}

/// The same image in whole sectors of mode 1, as a `.bin` file has it.
pub fn in_sectors(iso: &[u8]) -> Vec<u8> {
    iso.chunks(2048).flat_map(|block| Record::new(2352).at(1, [0xFF; 10]).at(15, [1]).at(16, block).0).collect()
}

/// The picture that the dome takes its colours from.
pub fn dome_colours(side: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_pixel(side, side, Rgb(DOME)).write_to(&mut file, ImageFormat::Tga).unwrap();
    file.into_inner()
}

/// A round cloud.
fn nebula() -> RgbaImage {
    RgbaImage::from_fn(64, 64, |x, y| {
        let share = (1.3 - (x as f32 - 31.5).hypot(y as f32 - 31.5) / 24.0).clamp(0.0, 1.0);
        let [red, green, blue] = NEBULA.map(|level| (f32::from(level) * share) as u8);
        Rgba([red, green, blue, 255])
    })
}

/// Puts members into an archive of the install, ahead of any that it has. It need not be there yet.
pub fn with_members(sim: Sim, archive: &str, mut members: Members) -> Sim {
    let path = format!("game/{archive}");
    let old = fs::read(sim.path(&path)).unwrap_or(write::hog(&[]));
    let number = |at: usize| u32::from_be_bytes(old[at..at + 4].try_into().unwrap()) as usize;
    let mut at = 16;
    for _ in 0..number(8) {
        let name = old[at + 8..].split(|&byte| byte == 0).next().unwrap();
        members.push((String::from_utf8(name.into()).unwrap(), old[number(at)..][..number(at + 4)].into()));
        at += 9 + name.len();
    }
    sim.file(&path, write::hog(&members))
}

pub fn with_speech(sim: Sim, lines: Members) -> Sim {
    with_members(sim, "MS_SPEECH/MSSpeech.hog", lines)
}

pub fn with_films(sim: Sim, films: Members) -> Sim {
    with_members(sim, "Pilots/Pilots.hog", films)
}

/// Puts movies, named with their ending, on an image of the second disc in the install's folder.
pub fn with_movies(sim: Sim, movies: Members) -> Sim {
    sim.file("game/Disc 2.ISO", iso("CD2.HOG", &write::hog(&movies)))
}

fn with_texture(sim: Sim, name: &str, picture: RgbaImage) -> Sim {
    let old = fs::read(sim.path("game/TCacheHW.dat")).unwrap();
    let alone = write::tcache(&[(name.into(), picture)]);
    let (count, length) = (usize::from(old[4]), old.len());
    let entry = Record(alone[12..252].into()).words(0xE0, &[length]).0;
    let pixels = &alone[240_012..];
    let cache = Record(old).words(4, &[count + 1, length + pixels.len()]).at(12 + 240 * count, entry);
    sim.file("game/TCacheHW.dat", [&cache.0, pixels].concat())
}

/// Gives an install the speech `hello` of 60 ticks and `long` of 300, the films of the squadron's pilots and `flash`,
/// the display, the first nebula, and the movie `foster` of two seconds.
pub fn with_media(sim: Sim) -> Sim {
    let sim = with_speech(sim, members([("HELLO", speech_of(HELLO)), ("Long", speech(300))]));
    let mut films = members([("Flash.fm8", film(&FLASH)), ("45Tigers_Plt_D.fm8", film(&FLASH[..1]))]);
    for name in ["45Tigers_Plt", "45Volntrs_Plt", "45Tigers_Moose", "45Volntrs_Moose", "Rel_Brdge_Off"] {
        films.push((format!("{name}.fm8"), FACE.into()));
    }
    let sim = with_members(with_films(sim, films), "Resource.HOG", display_files::all());
    let sim = with_members(sim, "Resource.HOG", members([("StarRef12.tga", dome_colours(256))]));
    with_texture(sim, "neb01", nebula()).file("game/Foster.bik", movie(30, MOVIE))
}
