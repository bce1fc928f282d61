//! RefPack, whose header holds at most 16 MB.

use refpack::{data::control::Command, format::SimEA};
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::io::Cursor;

const SIGNATURE: [u8; 2] = [0x10, 0xFB];
const HEADER_SIZE: usize = 5;

/// Unpacks bytes that are packed, and gives any others back as they are.
pub fn unpack(name: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !bytes.starts_with(&SIGNATURE) {
        return Ok(bytes);
    }
    unpack_checked(&Bytes::new(name, &bytes))
}

/// Unpacks a part of a file that has to be packed, and to give so many bytes.
pub fn unpack_exactly(packed: &Bytes, size: usize) -> Result<Vec<u8>> {
    if !packed.all.starts_with(&SIGNATURE) || promised_size(packed)? != size {
        return Err(packed.fault(0, format_args!("there should be {size} bytes here, packed")));
    }
    unpack_checked(packed)
}

fn unpack_checked(file: &Bytes) -> Result<Vec<u8>> {
    check(file)?;
    refpack::easy_decompress::<SimEA>(file.all).map_err(|cause| file.fault(HEADER_SIZE, cause))
}

fn promised_size(file: &Bytes) -> Result<usize> {
    let [_, _, high, middle, low] = file.part(0, HEADER_SIZE, "the packing's header")?.array(0);
    Ok(u32::from_be_bytes([0, high, middle, low]) as usize)
}

/// Walks the commands without running them. The crate would go on past the size that the header gives.
fn check(file: &Bytes) -> Result {
    let promised = promised_size(file)?;
    let mut made = 0;
    let mut at = HEADER_SIZE;
    loop {
        let mut rest = Cursor::new(&file.all[at..]);
        let command = Command::read(&mut rest).map_err(|_| file.fault(at, "the packed bytes are cut short"))?;
        let literals = usize::from(command.literal);
        let taken = file.part(at, rest.position() as usize + literals, "a packed run")?.all.len();
        let (distance, copied) = command.offset_copy().unwrap_or_default();
        if distance > made + literals {
            return Err(file.fault(at, "a packed run copies from before the start"));
        }
        made += literals + copied;
        if made > promised || (command.is_stop() && made < promised) {
            let cause = format_args!("it does not unpack to the {promised} bytes that its header gives");
            return Err(file.fault(at, cause));
        }
        if command.is_stop() {
            return Ok(());
        }
        at += taken;
    }
}

#[cfg(test)]
mod tests {
    use super::unpack;

    /// Two literal bytes, a copy of five from `distance` back, and the end.
    fn packed(promised: u8, distance: u8) -> Vec<u8> {
        vec![0x10, 0xFB, 0, 0, promised, (5 - 3) << 2 | 2, distance - 1, b'a', b'b', 0xFC]
    }

    #[test]
    fn a_copy_may_overlap_what_it_makes() {
        assert_eq!(unpack("a", packed(7, 2)).unwrap(), b"abababa");
    }

    #[test]
    fn a_wrong_size_or_a_copy_from_before_the_start_is_refused() {
        assert!(unpack("a", packed(6, 2)).is_err());
        assert!(unpack("a", packed(8, 2)).is_err());
        assert!(unpack("a", packed(7, 3)).is_err());
    }
}
