//! The text in a Windows library's resources.

use object::{LittleEndian, pe::RT_STRING, read::pe::PeFile32};
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::collections::BTreeMap;

pub const SIGNATURE: &[u8] = b"MZ";
const STRINGS_A_BLOCK: usize = 16;
/// The most that is kept, in bytes, as blocks could all share one run of the file.
const LARGEST: usize = 16 << 20;

/// Where a block of strings is, once the library is loaded.
struct Block {
    address: u32,
    size: u32,
}

/// Each block of strings in its first language, by its number.
fn find_blocks(library: &PeFile32) -> object::Result<BTreeMap<u16, Block>> {
    let mut blocks = BTreeMap::new();
    let sections = library.section_table();
    let Some(resources) = library.data_directories().resource_directory(library.data(), &sections)? else {
        return Ok(blocks);
    };
    let kinds = resources.root()?.entries;
    let Some(strings) = kinds.iter().find(|kind| kind.name_or_id().id() == Some(RT_STRING)) else { return Ok(blocks) };
    let Some(table) = strings.data(resources)?.table() else { return Ok(blocks) };
    for entry in table.entries {
        let Some(languages) = entry.data(resources)?.table() else { continue };
        let Some(language) = languages.entries.first() else { continue };
        let Some(data) = language.data(resources)?.data() else { continue };
        let Some(number) = entry.name_or_id().id() else { continue };
        blocks.insert(
            number,
            Block { address: data.offset_to_data.get(LittleEndian), size: data.size.get(LittleEndian) },
        );
    }
    Ok(blocks)
}

/// Each string at its id, from 1 to the first that is empty.
pub fn read(file: &Bytes) -> Result<Vec<String>> {
    let unusable = |cause: object::Error| file.fault(0, format_args!("it is not a usable 32-bit library: {cause}"));
    let library = PeFile32::parse(file.all).map_err(unusable)?;
    let blocks = find_blocks(&library).map_err(unusable)?;
    let mut strings = Vec::new();
    let mut total = 0;
    for number in 1..=u16::MAX {
        let Some(&Block { address, size }) = blocks.get(&number) else { break };
        let start = match library.section_table().pe_file_range_at(address) {
            Some((start, _)) => start as usize,
            None => file.all.len(),
        };
        let block = file.part(start, size as usize, "a block of strings")?;
        let mut at = 0;
        for _ in 0..STRINGS_A_BLOCK {
            let length = usize::from(block.part(at, 2, "a string")?.u16(0));
            if length == 0 && !strings.is_empty() {
                return Ok(strings);
            }
            let units: Vec<u16> = block.records(at + 2, length, 2, "a string")?.map(|unit| unit.u16(0)).collect();
            strings.push(String::from_utf16_lossy(&units));
            at += 2 + 2 * length;
            total += 2 * length;
        }
        if total > LARGEST {
            return Err(block.fault(0, format_args!("its text is over the limit of {} MB", LARGEST >> 20)));
        }
    }
    Ok(strings)
}
