//! The tables of ships, guns, missiles and pilots.

use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};

const RECORD_SIZE: usize = 352;
const NAME_SIZE: usize = 64;
const MOST_RECORDS: usize = 1024;

/// One row of a table.
pub trait Record: Sized {
    /// The name of the file that has the table.
    const FILE: &str;

    fn read(record: &Bytes) -> Self;
}

/// Declares a record whose fields follow its name, four bytes each.
macro_rules! record {
    ($name:ident in $file:literal, $type:ty = $read:ident: $($field:ident),*) => {
        #[derive(Clone, Default, Serialize)]
        pub struct $name {
            pub name: String,
            $(pub $field: $type,)*
        }

        impl Record for $name {
            const FILE: &str = $file;

            fn read(record: &Bytes) -> Self {
                let [$($field),*] = std::array::from_fn(|index| record.$read(NAME_SIZE + 4 * index));
                Self { name: record.text(0, NAME_SIZE), $($field),* }
            }
        }
    };
}

record!(ShipStats in "shipstats.bin", f64 = float:
    max_speed, inertia, yaw_rate, yaw_inertia, pitch_rate, pitch_inertia, roll_rate, roll_inertia,
    shield_power, armour_class, afterburner_seconds, shield_recharge, gun_energy, gun_recharge, rounds);
record!(GunStats in "gunstats.bin", f64 = float: life, speed, shield_damage, hull_damage, fire_rate, energy);
record!(MissileStats in "missilestats.bin", f64 = float:
    speed, turn_rate, seconds, shield_damage, hull_damage, lock_ticks, decoy, lock_range, component_damage);
record!(PilotStats in "pilotstats.bin", u32 = u32: tier_a, tier_b, tier_c, skill);

pub fn read<T: Record>(file: &Bytes) -> Result<Vec<T>> {
    let count = file.all.len().div_ceil(RECORD_SIZE);
    if !(1..=MOST_RECORDS).contains(&count) {
        return Err(file.fault(0, format_args!("a table has from 1 to {MOST_RECORDS} records, not {count}")));
    }
    let mut records = Vec::new();
    for index in 0..count {
        let record = file.part(index * RECORD_SIZE, RECORD_SIZE, "a record")?;
        records.push(T::read(&record));
    }
    Ok(records)
}
