//! Each function reads any bytes as one format, and uses all that it finds. It may fail, but never panic or hang.
//! A plugin cannot be linked to, so the readers' sources are built again here.

#![allow(dead_code, unused_imports)]

#[path = "../../../plugins/assets/assets_starlancer/src/assembly.rs"]
mod assembly;
#[path = "../../../plugins/assets/assets_starlancer/src/catalogue.rs"]
mod catalogue;
#[path = "../../../plugins/missions/script_dte/src/commands.rs"]
mod commands;
#[path = "../../../plugins/assets/assets_starlancer/src/components.rs"]
mod components;
#[path = "../../../plugins/assets/assets_starlancer/src/contents.rs"]
mod contents;
#[path = "../../../plugins/missions/script_dte/src/describe.rs"]
mod describe;
#[path = "../../../plugins/missions/script_dte/src/file.rs"]
mod file;
#[path = "../../../plugins/assets/assets_starlancer/src/formats/mod.rs"]
mod formats;
#[path = "../../../plugins/missions/script_dte/src/instruction.rs"]
mod instruction;
#[path = "../../../plugins/missions/script_dte/src/machine/mod.rs"]
mod machine;
#[path = "../../../plugins/assets/assets_starlancer/src/model/mod.rs"]
mod model;
#[path = "../../../plugins/assets/assets_starlancer/src/nebula.rs"]
mod nebula;
#[path = "../../../plugins/missions/script_dte/src/order_numbers.rs"]
mod order_numbers;
#[path = "../../../plugins/missions/script_dte/src/reference.rs"]
mod reference;
#[path = "../../../plugins/assets/assets_starlancer/src/sheets.rs"]
mod sheets;
#[path = "../../../plugins/assets/assets_starlancer/src/turrets.rs"]
mod turrets;

use formats::{File, stream::Stream};
use machine::{Environment, Machine, Status, TriggerEvent};
use reference::Target;
use sortie_sdk::{bytes::Bytes, prelude::*};

const NAME: &str = "file";

const MOST_ITEMS_READ: usize = 4;

/// A file may list one large picture many times, which is slow and no fault.
fn read_some(items: &[contents::Item]) -> Result {
    for item in items.iter().take(MOST_ITEMS_READ) {
        (item.read)()?;
    }
    Ok(())
}

fn holder(ending: &str, bytes: &[u8]) -> Result {
    let items = contents::of_file(ending, &Bytes::new(NAME, bytes))?;
    read_some(&items.unwrap_or_default())
}

pub fn hog(bytes: &[u8]) -> Result {
    let archive = formats::hog::Archive::open(Stream::of(NAME, bytes.into()))?;
    read_some(&contents::of_archive(&archive))
}

pub fn packing(bytes: &[u8]) -> Result {
    let unpacked = formats::packing::unpack(NAME, bytes.into())?;
    if let [0x10, 0xFB, high, middle, low, ..] = *bytes {
        assert_eq!(unpacked.len(), u32::from_be_bytes([0, high, middle, low]) as usize);
    }
    Ok(())
}

/// The model is mounted on itself, wherever it has a gun or a pod.
pub fn shp(bytes: &[u8]) -> Result {
    let itself = |_: &str| Ok(Some(File { title: NAME.into(), contents: bytes.into() }));
    let assembly = assembly::Assembly::read("reliant", &Bytes::new(NAME, bytes), &itself)?;
    assembly.components();
    let model = model::build(&assembly, &|name| Some(name.into()))?;
    for surface in model.parts.iter().flat_map(|part| &part.levels).flat_map(|level| &level.surfaces) {
        assert!((surface.material as usize) < model.materials.len());
        assert!(surface.indices.iter().all(|&index| (index as usize) < surface.vertices.len()));
    }
    for track in model.parts.iter().flat_map(|part| &part.tracks) {
        assert!(track.keys.is_sorted_by(|one, next| one.time < next.time));
    }
    Ok(())
}

pub fn tcache(bytes: &[u8]) -> Result {
    let palette = formats::tcache::palette(&Bytes::new(NAME, bytes)).unwrap_or(formats::greys());
    let cache = formats::tcache::Cache::open(Stream::of(NAME, bytes.into()))?;
    read_some(&contents::of_cache(&cache, &palette))
}

pub fn stats(bytes: &[u8]) -> Result {
    formats::stats::read::<formats::stats::PilotStats>(&Bytes::new(NAME, bytes))?;
    formats::stats::read::<formats::stats::ShipStats>(&Bytes::new(NAME, bytes)).map(drop)
}

pub fn spr(bytes: &[u8]) -> Result {
    holder("spr", bytes)?;
    sheets::Sheet::of_sprites(&Bytes::new(NAME, bytes), Some(formats::greys()))?.picture();
    Ok(())
}

pub fn fnt(bytes: &[u8]) -> Result {
    holder("fnt", bytes)?;
    sheets::Sheet::of_font(&Bytes::new(NAME, bytes), Some(formats::greys()))?.picture();
    Ok(())
}

/// It gives as many samples as its header says.
pub fn speech(bytes: &[u8]) -> Result {
    let file = Bytes::new(NAME, bytes);
    assert_eq!(formats::speech::decode(&file)?.len(), formats::speech::Header::read(&file)?.samples);
    Ok(())
}

pub fn film(bytes: &[u8]) -> Result {
    formats::film::Film::read(&Bytes::new(NAME, bytes))?.sheet();
    Ok(())
}

pub fn nebula(bytes: &[u8]) -> Result {
    nebula::model(0, &Bytes::new(NAME, bytes)).map(drop)
}

/// The bytes are an image from its 16th block on, as those before that are blank.
pub fn disc(bytes: &[u8]) -> Result {
    let image = [&[0; 16 * 2048], bytes].concat();
    let disc = formats::disc::Disc::open(Stream::of(NAME, image))?;
    let Some(file) = disc.file("game/cd1.hog")? else { return Ok(()) };
    assert_eq!(file.whole()?.len(), file.length);
    Ok(())
}

pub fn fat(bytes: &[u8]) -> Result {
    holder("fat", bytes)
}

pub fn save(bytes: &[u8]) -> Result {
    let save = formats::save::read(&Bytes::new(NAME, bytes))?;
    assert!((1..=28).contains(&save.next_mission) && save.rank <= 8);
    Ok(())
}

pub fn strings(bytes: &[u8]) -> Result {
    formats::strings::read(&Bytes::new(NAME, bytes)).map(drop)
}

/// A world in which a third of the commands wait.
struct EmptyWorld {
    random: Random,
}

impl Environment for EmptyWorld {
    fn run(&mut self, _: &machine::Call, _: &mut usize) -> Result<Status> {
        Ok(if self.random.draw().is_multiple_of(3) { Status::Waiting } else { Status::Done })
    }

    fn draw_random(&mut self) -> u32 {
        self.random.draw()
    }

    fn damage(&self, _: Target) -> u32 {
        50
    }

    fn warn(&mut self, _: Error) {}
}

/// Runs the script too, with each condition in turn happening to its first ships.
pub fn dte(bytes: &[u8]) -> Result {
    let dte = std::rc::Rc::new(file::Dte::read(NAME, bytes.into())?);
    let mut world = EmptyWorld { random: Random(1) };
    let mut machine = Machine::start(&dte, 1, &mut world);
    for condition in 0..=machine::condition::READY_TO_WARP {
        let mut events = Vec::new();
        for ship in 0..dte.ships.len().min(3) {
            events.push(TriggerEvent::new(Target::whole(ship), condition, &[Some(0), Some(ship)]));
        }
        machine.advance(&events, true, &mut world);
    }
    describe::mission(&dte).map(drop)
}
