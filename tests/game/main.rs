//! Sortie's tests. Each runs the real host with the real plugin libraries, so run them with
//! `cargo xtask test`, which builds those first.

// Some of what the tests share is only used by those that Windows leaves out.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod arenas;
mod autopilot;
mod avoidance;
mod awkward_launches;
mod beams;
mod branches;
mod bridge;
mod captains;
mod collisions;
mod curves;
mod cutscenes;
mod damage;
mod determinism;
mod devices;
mod display;
mod dogfights;
mod effects;
mod flight;
mod gates;
mod giants;
mod gltf;
mod hiding;
mod launch_order;
mod launch_styles;
mod launch_switches;
mod lifters;
mod loadouts;
mod manual;
mod missions;
mod models;
mod munition_files;
mod munition_rules;
mod munition_triggers;
mod music;
mod navigation;
mod old_flights;
mod pace;
mod picture;
mod pilots;
mod places;
mod plain_words;
mod player_launch;
mod plot;
mod portraits;
mod ports;
mod prompts;
mod properties;
mod radio;
mod range;
mod recording;
mod remarks;
mod render_switches;
mod scanning;
mod script_budget;
mod script_checks;
mod script_programs;
mod script_ships;
mod scripts;
mod set_pieces;
mod ships;
mod siege;
mod sound_battle;
mod sound_switches;
mod spectacle;
mod support;
mod systems;
mod terrain_grids;
mod triggers;
mod turrets;
mod warps;
mod waves;
mod weapons;

// These need an X server, a Unix shell or Linux's own files.
#[cfg(target_os = "linux")]
mod between_missions;
#[cfg(target_os = "linux")]
mod boundary;
#[cfg(target_os = "linux")]
mod campaign;
#[cfg(target_os = "linux")]
mod careers;
#[cfg(target_os = "linux")]
mod checks;
#[cfg(target_os = "linux")]
mod command_line;
#[cfg(target_os = "linux")]
mod config;
#[cfg(target_os = "linux")]
mod console;
#[cfg(target_os = "linux")]
mod controllers;
#[cfg(target_os = "linux")]
mod crashes;
#[cfg(target_os = "linux")]
mod crowds;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod failures;
#[cfg(target_os = "linux")]
mod fight_display;
#[cfg(target_os = "linux")]
mod folders;
#[cfg(target_os = "linux")]
mod hardiness;
#[cfg(target_os = "linux")]
mod host_crates;
#[cfg(target_os = "linux")]
mod journey;
#[cfg(target_os = "linux")]
mod keyboards;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod luau_extensions;
#[cfg(target_os = "linux")]
mod menu_files;
#[cfg(target_os = "linux")]
mod menus;
#[cfg(target_os = "linux")]
mod mod_sets;
#[cfg(target_os = "linux")]
mod mod_tools;
#[cfg(target_os = "linux")]
mod mods;
#[cfg(target_os = "linux")]
mod party;
#[cfg(target_os = "linux")]
mod passes;
#[cfg(target_os = "linux")]
mod project;
#[cfg(target_os = "linux")]
mod released;
#[cfg(target_os = "linux")]
mod reload;
#[cfg(target_os = "linux")]
mod replays;
#[cfg(target_os = "linux")]
mod retail;
#[cfg(target_os = "linux")]
mod seats;
#[cfg(target_os = "linux")]
mod session;
#[cfg(target_os = "linux")]
mod shaders;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(target_os = "linux")]
mod sound_devices;
#[cfg(target_os = "linux")]
mod sound_files;
#[cfg(target_os = "linux")]
mod switches;
#[cfg(target_os = "linux")]
mod terrain;
#[cfg(target_os = "linux")]
mod text;
#[cfg(target_os = "linux")]
mod theatre;
#[cfg(target_os = "linux")]
mod together;
#[cfg(target_os = "linux")]
mod total_conversion;
#[cfg(target_os = "linux")]
mod watching;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod wine;
#[cfg(target_os = "linux")]
mod workbench;
