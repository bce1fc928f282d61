//! Hands the host's mods to guests, a piece at a time.

use super::{PeerId, Server};
use crate::protocol::{
    Farewell, ToGuest,
    limits::{self, check_size},
};
use std::collections::HashMap;

/// A guest's request for a mod that has not been packed yet.
struct Wish {
    peer: PeerId,
    id: String,
    offset: u32,
}

#[derive(Default)]
pub struct Mods {
    packed: HashMap<String, Vec<u8>>,
    wishes: Vec<Wish>,
}

impl Mods {
    /// The id of a mod that is waited for.
    pub fn wanted(&self) -> Option<&str> {
        self.wishes.first().map(|wish| &*wish.id)
    }

    pub(super) fn forget_wish_of(&mut self, peer: PeerId) {
        self.wishes.retain(|wish| wish.peer != peer);
    }
}

impl Server {
    pub(super) fn fetch(&mut self, peer: PeerId, id: String, offset: u32) -> Result<(), Farewell> {
        check_size(id.len(), limits::LONGEST_LINE)?;
        let Some(packed) = self.mods.packed.get(&id) else {
            if self.mods.wishes.iter().any(|wish| wish.peer == peer) {
                return Err(Farewell::TooFast);
            }
            self.mods.wishes.push(Wish { peer, id, offset });
            return Ok(());
        };
        let rest = packed.get(offset as usize..).ok_or(Farewell::Nonsense)?;
        let bytes = rest[..rest.len().min(limits::PIECE)].to_vec();
        let total = packed.len();
        let Some(fetcher) = self.peers.get_mut(&peer) else { return Ok(()) };
        fetcher.fetched += bytes.len();
        check_size(fetcher.fetched.max(total), limits::LARGEST_FETCH)?;
        self.send(peer, &ToGuest::Piece { id, total: total as u32, bytes });
        Ok(())
    }

    /// Takes the mod that was [wanted](Mods::wanted), or with none the news that it is not to be had.
    pub fn supply(&mut self, id: &str, packed: Option<Vec<u8>>) {
        let is_supplied = packed.is_some();
        if let Some(packed) = packed {
            self.mods.packed.insert(id.into(), packed);
        }
        let wishes: Vec<Wish> = self.mods.wishes.extract_if(.., |wish| wish.id == id).collect();
        for Wish { peer, id, offset } in wishes {
            let outcome = if is_supplied { self.fetch(peer, id, offset) } else { Err(Farewell::Content) };
            if let Err(farewell) = outcome {
                self.drop_peer(peer, farewell);
            }
        }
    }
}
