//! Sounds by name, each decoded the first time that it is played.

use crate::clip::{Clip, EncodedClip, Playback};
use sortie_sdk::{abi::data::Span, prelude::*};
use std::{collections::HashMap, sync::Arc};

#[derive(PartialEq, Eq, Hash)]
struct ClipKey {
    stem: String,
    playback: Playback,
}

pub struct Bank {
    host: Host,
    /// One that could not be read is none, so that it is warned of only once.
    clips: HashMap<ClipKey, Option<Arc<Clip>>>,
}

fn load(host: &Host, key: &ClipKey) -> Result<Arc<Clip>> {
    let clip = EncodedClip::read(host, &key.stem)?.decode(key.playback)?;
    Ok(Arc::new(clip))
}

impl Bank {
    pub fn new(host: &Host) -> Self {
        Self { host: *host, clips: HashMap::new() }
    }

    /// The sound at a path that has no ending yet. One that cannot be read is silent, with a warning that
    /// points at where it is named.
    pub fn get(&mut self, stem: String, playback: Playback, named_at: Span) -> Option<Arc<Clip>> {
        let entry = self.clips.entry(ClipKey { stem, playback });
        let load_or_warn = |key: &ClipKey| {
            let clip = load(&self.host, key).map_err(|problem| problem.at(named_at));
            crate::or_warn(&self.host, clip)
        };
        entry.or_insert_with_key(load_or_warn).clone()
    }
}
