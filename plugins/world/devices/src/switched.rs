//! The devices that a pilot switches on and off: ECM, the cloak and spectral shields.

use sortie_sdk::{
    abi::game::devices::Devices,
    command::{Call, Command, Sort, done},
    events::{DeviceSwitched, Refused},
    prelude::*,
};

sortie_sdk::choice! {
    pub enum DeviceName {
        Ecm = "ecm",
        Cloak = "cloak",
        Spectral = "spectral",
    }
}

sortie_sdk::settings! {
    pub struct TypeKeys in "ship" {
        /// The devices that it has.
        devices: Vec<DeviceName>,
    }
}

/// One kind of device.
struct DeviceKind {
    /// Its name in events, and that of its action.
    name: &'static str,
    flag: Device,
    /// The charge that a player's holds. A computer pilot's never runs out.
    capacity: u32,
    /// What a tick's use takes. A tick's rest gives 1 back.
    cost: u32,
}

/// In the order of [`DeviceName`], which is that of [`Devices::charges`].
const KINDS: [DeviceKind; 3] = [
    DeviceKind { name: "ecm", flag: Device::ECM, capacity: 2000, cost: 1 },
    DeviceKind { name: "cloak", flag: Device::CLOAK, capacity: 10_000, cost: 1 },
    DeviceKind { name: "spectral", flag: Device::SPECTRAL, capacity: 6000, cost: 6 },
];
const FULL_CHARGES: [f32; 3] = [1.0; 3];
/// How long the cloak takes to close, or to open.
const CLOAKING_TIME: Ticks = Ticks(250);

impl DeviceName {
    fn flag(self) -> Device {
        KINDS[self as usize].flag
    }
}

sortie_sdk::plain! {
    /// The column `device_counts`.
    struct Counts {
        /// The charge that each device has spent.
        spent: [u32; 3],
        /// Ticks into the cloak's cycle. It runs up from 0 as the cloak closes, and on up as it opens.
        cloak_ticks: u32,
    }
}

impl Counts {
    /// Moves the cloak on by a tick. Neither closing nor opening can be cut short.
    fn advance_cloak(&mut self, is_wanted: bool) {
        let resting_at = if is_wanted { CLOAKING_TIME.0 } else { 0 };
        if self.cloak_ticks != resting_at {
            self.cloak_ticks = (self.cloak_ticks + 1) % (2 * CLOAKING_TIME.0);
        }
    }

    /// How far the cloak has closed, from 0 to 1.
    fn cloak(&self) -> f32 {
        1.0 - self.cloak_ticks.abs_diff(CLOAKING_TIME.0) as f32 / CLOAKING_TIME.0 as f32
    }
}

/// Whether any of a ship's devices is on, or still charging.
fn needs_update(devices: &Devices) -> bool {
    let none = Device::default();
    let is_charging = devices.fitted != none && devices.charges != FULL_CHARGES;
    devices.wanted != none || devices.working != none || is_charging
}

pub struct SwitchedDevices {
    game: Combat,
    counts: Column<Counts>,
    /// The key of each of [`KINDS`].
    keys: [ActionId; 3],
}

impl SwitchedDevices {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            counts: host.column("device_counts")?,
            keys: host.actions(KINDS.map(|kind| kind.name))?,
        })
    }

    pub fn read_keys(&self, world: &mut World, seat: usize, ship: Object) {
        for (kind, key) in KINDS.iter().zip(self.keys) {
            if !world.is_pressed(seat, key) {
                continue;
            }
            let Devices { wanted, fitted, .. } = self.game.devices.read(world, ship);
            self.game.devices.change(world, ship, |devices| devices.wanted.set(kind.flag, !wanted.has(kind.flag)));
            if !fitted.has(kind.flag) {
                world.announce(Refused { ship, seat: Some(seat) });
            }
        }
    }

    /// Runs every ship's devices for a tick.
    pub fn update(&self, world: &mut World) {
        for ship in self.game.devices.matching(world, needs_update) {
            self.update_ship(world, ship);
        }
    }

    fn update_ship(&self, world: &mut World, ship: Object) {
        let mut devices = self.game.devices.read(world, ship);
        let mut counts = self.counts.read(world, ship);
        let were_working = devices.working;
        let is_player = self.game.seat_of(world, ship).is_some();
        let has_power =
            !self.game.is(world, ship, ShipFlags::ADRIFT) && !self.game.is(world, ship, ShipFlags::EXPLODING);

        devices.wanted.0 &= if has_power { devices.fitted.0 } else { 0 };
        for (index, kind) in KINDS.iter().enumerate() {
            let spent = &mut counts.spent[index];
            let is_on = devices.wanted.has(kind.flag) && *spent + kind.cost <= kind.capacity;
            *spent = if is_on && is_player { *spent + kind.cost } else { spent.saturating_sub(1) };
            devices.wanted.set(kind.flag, is_on);
            devices.working.set(kind.flag, is_on);
            devices.charges[index] = 1.0 - *spent as f32 / kind.capacity as f32;
        }

        counts.advance_cloak(devices.wanted.has(Device::CLOAK));
        let is_cloaked = counts.cloak_ticks != 0;
        devices.cloak = counts.cloak();
        devices.working.set(Device::CLOAK, is_cloaked);

        self.game.ship(world, ship).set_flag(ShipFlags::CLOAKED, is_cloaked);
        self.game.devices.change(world, ship, |row| *row = devices);
        self.counts.change(world, ship, |row| *row = counts);
        for kind in &KINDS {
            let on = devices.working.has(kind.flag);
            if on != were_working.has(kind.flag) {
                world.emit(DeviceSwitched { ship, name: kind.name.into(), on });
            }
        }
    }
}

impl Fitter for SwitchedDevices {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            let mut fitted = Device::default();
            for name in TypeKeys::read(&ship.kind)?.devices {
                fitted.set(name.flag(), true);
            }
            self.game.devices.change(world, ship.object, |devices| {
                devices.fitted = fitted;
                devices.charges = FULL_CHARGES;
            });
        }
        Ok(())
    }
}

/// The command `set_device`.
pub fn set_device() -> Command {
    device_command("set_device", "Switches a device on or off, in the ships that have it.", |devices| {
        &mut devices.wanted
    })
}

/// The command `fit_device`.
pub fn fit_device() -> Command {
    device_command("fit_device", "Says whether the ships have a device.", |devices| &mut devices.fitted)
}

/// A command `name(who, device, on)` that changes one of the sets of devices in each ship's row.
fn device_command(name: &'static str, help: &'static str, set_in: fn(&mut Devices) -> &mut Device) -> Command {
    let run = move |call: &mut Call| {
        let device = DeviceName::read(&Node::from_value("", call.argument(1)))?.flag();
        let on = call.argument(2).is_true();
        let column = call.game.host.column::<Devices>("devices")?;
        for ship in call.ships(0)? {
            column.change(call.world, ship, |devices| set_in(devices).set(device, on));
        }
        done()
    };
    Command::new(name, help, run)
        .takes("who", Sort::SHIPS)
        .takes_one_of("device", &KINDS.map(|kind| kind.name))
        .takes("on", Sort::BOOL)
}
