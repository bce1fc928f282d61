//! The free ships, each made from the modelling kit.

mod civilians;
mod cockpit;
mod fighters;
mod ground;
mod hangars;
mod harbour;
mod longbow;
mod meridian;
mod payloads;
mod raiders;
mod rookery;
mod sovereign;
mod station;
mod warships;

use crate::{kit::Model, pictures::sky};

type Builder = fn() -> Model;

/// Each file of `models/`, with the function that builds it.
pub const ALL: &[(&str, Builder)] = &[
    ("halcyon.glb", || sky::dome(&sky::HALCYON)),
    ("cinder.glb", || sky::dome(&sky::CINDER)),
    ("verdigris.glb", || sky::dome(&sky::VERDIGRIS)),
    ("ember.glb", || sky::dome(&sky::EMBER)),
    ("petrel.glb", fighters::petrel),
    ("petrel_cockpit.glb", cockpit::petrel),
    ("meridian.glb", meridian::build),
    ("meridian_hangar.glb", hangars::meridian),
    ("sovereign.glb", sovereign::build),
    ("sovereign_hangar.glb", hangars::sovereign),
    ("harbour.glb", harbour::build),
    ("../../examples/rail_catapult/data/models/longbow.glb", longbow::build),
    ("anvil.glb", raiders::anvil),
    ("bastion.glb", raiders::bastion),
    ("rookery.glb", rookery::build),
    ("marauder.glb", warships::marauder),
    ("leviathan.glb", warships::leviathan),
    ("planet_buster.glb", warships::planet_buster),
    ("sentry.glb", || warships::sentry(false)),
    ("missile_sentry.glb", || warships::sentry(true)),
    ("station.glb", station::build),
    ("crate.glb", station::cargo),
    ("outpost.glb", ground::outpost),
    ("gun_tower.glb", ground::gun_tower),
    ("fuel_tank.glb", ground::fuel_tank),
    ("refinery.glb", ground::refinery),
    ("courier.glb", civilians::courier),
    ("liner.glb", civilians::liner),
    ("shrike.glb", fighters::shrike),
    ("heron.glb", fighters::heron),
    ("torpedo.glb", payloads::torpedo),
    ("missile.glb", payloads::missile),
    ("mine.glb", payloads::mine),
    ("debris.glb", payloads::debris),
    ("satellite.glb", payloads::satellite),
    ("escape_pod.glb", payloads::escape_pod),
    ("lifeboat.glb", payloads::lifeboat),
];
