//! The free ships, each made from the modelling kit.

mod bridge;
mod civilians;
mod cockpit;
mod fighters;
mod freight;
mod gate;
mod ground;
mod hangars;
mod harbour;
mod longbow;
mod meridian;
mod payloads;
mod raider_fighters;
mod raider_heavies;
mod raiders;
mod rocks;
mod rookery;
mod siege;
mod sovereign;
mod station;
mod warships;
mod wrecks;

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
    ("gate.glb", gate::build),
    ("outpost.glb", ground::outpost),
    ("gun_tower.glb", ground::gun_tower),
    ("fuel_tank.glb", ground::fuel_tank),
    ("refinery.glb", ground::refinery),
    ("courier.glb", civilians::courier),
    ("liner.glb", civilians::liner),
    ("tern.glb", fighters::tern),
    ("skua.glb", fighters::skua),
    ("fulmar.glb", fighters::fulmar),
    ("shrike.glb", raider_fighters::shrike),
    ("wasp.glb", raider_fighters::wasp),
    ("wraith.glb", raider_fighters::wraith),
    ("gnat.glb", raider_fighters::gnat),
    ("magpie.glb", raider_fighters::magpie),
    ("brute.glb", raider_heavies::brute),
    ("vulture.glb", raider_heavies::vulture),
    ("harrier.glb", raider_heavies::harrier),
    ("shepherd.glb", raider_heavies::shepherd),
    ("jackal.glb", raider_heavies::jackal),
    ("light_cockpit.glb", cockpit::light),
    ("heavy_cockpit.glb", cockpit::heavy),
    ("bomber_cockpit.glb", cockpit::bomber),
    ("meridian_bridge.glb", bridge::build),
    ("asteroid_1.glb", || rocks::asteroid(0)),
    ("asteroid_2.glb", || rocks::asteroid(1)),
    ("asteroid_3.glb", || rocks::asteroid(2)),
    ("asteroid_4.glb", || rocks::asteroid(3)),
    ("asteroid_5.glb", || rocks::asteroid(4)),
    ("asteroid_6.glb", rocks::arch),
    ("ice_1.glb", || rocks::ice(0)),
    ("ice_2.glb", || rocks::ice(1)),
    ("ice_3.glb", || rocks::ice(2)),
    ("ice_4.glb", || rocks::ice(3)),
    ("wreck_1.glb", wrecks::drive),
    ("wreck_2.glb", wrecks::wheel),
    ("wreck_3.glb", wrecks::bow),
    ("wreck_4.glb", wrecks::hull),
    ("heron.glb", fighters::heron),
    ("torpedo.glb", payloads::torpedo),
    ("missile.glb", payloads::missile),
    ("mine.glb", payloads::mine),
    ("debris.glb", payloads::debris),
    ("satellite.glb", payloads::satellite),
    ("escape_pod.glb", payloads::escape_pod),
    ("lifeboat.glb", payloads::lifeboat),
    ("cargo_pod.glb", freight::cargo_pod),
    ("lifter.glb", freight::lifter),
    ("hauler.glb", freight::hauler),
    ("limpet.glb", siege::limpet),
    ("limpet_pod.glb", siege::limpet_pod),
    ("siege_gun.glb", siege::siege_gun),
];
