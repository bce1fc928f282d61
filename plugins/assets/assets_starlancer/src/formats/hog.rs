//! HOG archives. Opening one reads its directory and nothing else.

use super::{File, check_signature, packing::unpack, speech, stream::Stream};
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::collections::HashMap;

pub const SIGNATURE: &[u8] = b"BIGF";
const HEADER_SIZE: usize = 16;
/// An entry is an offset and a size, and then a name that ends at a zero.
const NAME_IN_ENTRY: usize = 8;
const LARGEST_DIRECTORY: usize = 16 << 20;
const LONGEST_NAME: usize = 255;
/// What two retail archives have in place of their last entry.
const FILLER: [u8; 4] = [0xCD; 4];

#[derive(Serialize)]
pub struct Member {
    pub name: String,
    pub offset: usize,
    /// As it is stored.
    pub size: usize,
    /// Where the directory lists it.
    #[serde(skip)]
    pub listed_at: usize,
}

pub struct Archive {
    pub stream: Stream,
    pub members: Vec<Member>,
    /// The first member with each name, in lower case.
    index: HashMap<String, usize>,
}

fn big_endian(bytes: &Bytes, at: usize) -> usize {
    u32::from_be_bytes(bytes.array(at)) as usize
}

/// The `count` members that the directory lists, but for a last entry that is filler or is missing.
fn read_members(stream: &Stream, directory: &Bytes, count: usize) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    let mut at = HEADER_SIZE;
    for number in 0..count {
        let is_last_and_missing = number + 1 == count && at + NAME_IN_ENTRY >= directory.all.len();
        if is_last_and_missing || directory.array(at) == FILLER {
            break;
        }
        let name = directory.text(at + NAME_IN_ENTRY, LONGEST_NAME + 1);
        let letters = name.chars().count();
        let entry = directory.part(at, NAME_IN_ENTRY + letters + 1, &format!("entry {number} of {count}"))?;
        if !(1..=LONGEST_NAME).contains(&letters) {
            return Err(entry.fault(NAME_IN_ENTRY, format_args!("a name must have from 1 to {LONGEST_NAME} letters")));
        }
        let offset = big_endian(&entry, 0);
        let size = big_endian(&entry, 4);
        stream.check(at, offset, size, &format!("the member {name:?}"))?;
        members.push(Member { name, offset, size, listed_at: at });
        at += entry.all.len();
    }
    Ok(members)
}

impl Archive {
    pub fn open(stream: Stream) -> Result<Self> {
        let header = stream.read(0, HEADER_SIZE, "the header")?;
        let header = Bytes::new(&stream.name, &header);
        check_signature(&header, &[SIGNATURE], "a HOG archive")?;
        let count = big_endian(&header, 8);
        let directory_end = big_endian(&header, 12);
        if directory_end > LARGEST_DIRECTORY {
            let megabytes = LARGEST_DIRECTORY >> 20;
            return Err(header.fault(12, format_args!("the directory is over the limit of {megabytes} MB")));
        }
        let directory = stream.read(0, directory_end, "the directory")?;
        let members = read_members(&stream, &Bytes::new(&stream.name, &directory), count)?;
        let mut index = HashMap::new();
        for (place, member) in members.iter().enumerate() {
            index.entry(member.name.to_lowercase()).or_insert(place);
        }
        Ok(Self { stream, members, index })
    }

    /// The member with a name. A request's folders are dropped, and so is the ending `.ut`.
    pub fn find(&self, request: &str) -> Option<&Member> {
        let name = request.rsplit(['\\', '/']).next().unwrap_or_default().to_lowercase();
        let place = self.index.get(&name).or_else(|| self.index.get(name.strip_suffix(".ut")?))?;
        Some(&self.members[*place])
    }

    /// What errors call a member.
    pub fn title(&self, member: &Member) -> String {
        format!("{}/{}", self.stream.name, member.name)
    }

    /// A member's bytes, unpacked.
    pub fn read(&self, member: &Member) -> Result<Vec<u8>> {
        let stored = self.stream.read(member.offset, member.size, &member.name)?;
        // Speech starts with its length, which may look like the mark of packing.
        if speech::has_tag(&stored) { Ok(stored) } else { unpack(&self.title(member), stored) }
    }

    pub fn file(&self, member: &Member) -> Result<File> {
        Ok(File { title: self.title(member), contents: self.read(member)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An archive that claims `count` entries, and has one: `A.txt`, whose `size` bytes start at 30.
    fn open(count: u32, size: u32) -> Result<Archive> {
        let numbers = [32, count, 30, 30, size].map(u32::to_be_bytes);
        let file = [SIGNATURE, numbers.as_flattened(), b"A.txt\0", b"hi"].concat();
        Archive::open(Stream::of("a.hog", file))
    }

    #[test]
    fn a_member_is_found_in_any_letter_case_and_folder() {
        let archive = open(1, 2).unwrap();
        let member = archive.find("Some\\Folder\\a.TXT").unwrap();
        assert_eq!(archive.read(member).unwrap(), b"hi");
    }

    #[test]
    fn one_entry_too_many_is_forgiven_but_not_two() {
        assert_eq!(open(2, 2).unwrap().members.len(), 1);
        assert!(open(3, 2).is_err());
    }

    #[test]
    fn filler_of_any_length_may_stand_for_the_last_entry() {
        for length in 0..16 {
            let numbers = [32 + length, 2, 30 + length, 30 + length, 2].map(u32::to_be_bytes);
            let file = [SIGNATURE, numbers.as_flattened(), b"A.txt\0", &vec![0xCD; length as usize], b"hi"].concat();
            assert_eq!(Archive::open(Stream::of("a.hog", file)).unwrap().members.len(), 1, "{length}");
        }
    }

    #[test]
    fn a_member_may_not_run_past_the_end() {
        assert!(open(1, 3).is_err());
    }
}
