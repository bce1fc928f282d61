//! Each command, order and condition has a test, which says so in a line of its comment that starts `Covers:`.

use super::{mission::COMMANDS, orders::NAMED};

const SOURCES: [&str; 10] = [
    include_str!("commands.rs"),
    include_str!("conditions.rs"),
    include_str!("display.rs"),
    include_str!("machine.rs"),
    include_str!("orders.rs"),
    include_str!("seats.rs"),
    include_str!("set_pieces.rs"),
    include_str!("stacks.rs"),
    include_str!("story.rs"),
    include_str!("warships.rs"),
];

#[test]
fn every_command_order_and_described_condition_has_a_test() {
    let mut covered: Vec<String> = NAMED.iter().map(|(number, _)| format!("order {number}")).collect();
    for source in SOURCES {
        for list in source.lines().filter_map(|line| line.strip_prefix("/// Covers: ")) {
            for name in list.split(", ") {
                let is_command = !name.contains(' ');
                assert!(!is_command || source.matches(name).count() > 1, "no script in its file calls {name}");
                covered.push(name.into());
            }
        }
    }
    let mut wanted: Vec<String> = COMMANDS.iter().map(|(_, name, _)| name.clone()).collect();
    wanted.extend((0..=45).chain(100..=122).map(|number| format!("order {number}")));
    wanted.extend((0..=0x11).chain(0x1C..=0x1F).map(|number| format!("condition {number:#04X}")));
    wanted.retain(|name| !covered.contains(name));
    assert_eq!(wanted, [""; 0]);
}
