//! The messages of a game of several. A plugin cannot be linked to, so its sources are built again here.

#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../../plugins/network/network/src/tests/any_bytes.rs"]
mod any_bytes;
#[path = "../../../plugins/network/network/src/client/mod.rs"]
mod client;
#[path = "../../../plugins/network/network/src/party.rs"]
mod party;
#[path = "../../../plugins/network/network/src/protocol/mod.rs"]
mod protocol;
#[path = "../../../plugins/network/network/src/server/mod.rs"]
mod server;
#[path = "../../../plugins/network/network/src/tests/trial.rs"]
mod trial;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| any_bytes::feed(bytes));
