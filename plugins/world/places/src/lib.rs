//! Places to fight in: fields of solid things, and fog. The manual: `docs/places.md`.

mod arrivals;
mod fields;
mod fog;
mod keys;
mod scatter;

use sortie_sdk::prelude::*;

sortie_sdk::plugin! {
    id: "places",
    description: "Fields of asteroids, ice and wrecks, and fog that shortens the radar.",
    needs: ["missions"],
    seats: true,
    settings: [keys::MissionKeys::KEYS, keys::Field::KEYS, keys::Fog::KEYS, keys::FieldFile::KEYS, keys::Piece::KEYS],
    start: start,
}

fn start(host: &Host) -> Result {
    fields::provide(host)?;
    fog::provide(host)
}
