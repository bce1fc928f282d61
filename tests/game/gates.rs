//! Gates: how they open, close and collapse, and how ships go through them.

use crate::range::*;

/// Two points that can be gates, both facing +Z, and one that is far from both.
const POINTS: &str = "point = [{ name = 'here', position = [0, 0, 0] }, { name = 'there', position = [1e6, 0, 0] }, \
    { name = 'beyond', position = [0, 0, 3e6] }]";

fn among_points(ships: &[String], script: &str) -> Sim {
    range_with(POINTS, ships, script)
}

/// A ship that is out of the way until it is ordered through a gate.
fn waiting(name: &str, keys: &str) -> String {
    ship(name, "dummy", [5e5, 0.0, 5e5], keys)
}

/// A real gate at the origin, that faces -Z.
fn ring(keys: &str) -> String {
    ship("ring", "gate", [0.0; 3], &format!("heading = 180, side = 'neutral', gate = {{ {keys} }}"))
}

#[test]
fn a_tunnel_grows_at_any_object_or_shrinks_away_in_110_ticks() {
    let script = "log(gate_state('here'))\nopen_gate('here')\nwait(109)\nlog(gate_state('here'))\nwait(91)\n\
        log(gate_state('here'))\nclose_gate('here')\norder('hulk', 'gate_open')\nwait(109)\nlog(gate_state('here'))";
    let run = among_points(&[waiting("hulk", "")], script).run_to(400);
    assert_eq!(run.logged(), ["closed", "opening", "open", "closing"]);
    assert_eq!(run.texts("gate_opened", "ship"), [(110, "here"), (310, "hulk")]);
    assert_eq!(run.texts("gate_closed", "ship"), [(310, "here")]);
}

#[test]
fn a_ship_comes_from_26000_inside_to_53000_beyond_or_25000_for_an_enemy_in_500_ticks() {
    let passage = |keys: &str, start: [f64; 3], reach: f64| {
        let script = "open_gate('here')\nwait(200)\norder('one', 'gate_in', 'here')";
        let run = among_points(&[waiting("one", keys)], script).watch(&["one"]).run_to(704);
        let one = run.ship("one");
        assert_near(one.at(200).position, start, 1.0);
        assert_near([length(one.at(700).position)], [reach], 1000.0);
        assert!(!one.at(699).targetable && !one.at(699).collides);
        assert!(one.at(700).targetable && one.at(700).collides);
        assert_eq!(run.texts("emerged", "gate"), [(700, "here")]);
    };
    passage("", [0.0, 0.0, -26_000.0], 53_000.0);
    passage("side = 'hostile'", [0.0, 0.0, -26_000.0], 25_000.0);
    passage("player = true", [0.0, -2000.0, -18_000.0], 53_000.0);
}

#[test]
fn ships_come_out_one_at_a_time_each_when_the_last_is_half_way_and_fan_out_by_three_tenths_of_a_radian() {
    let script = "open_gate('here')\nwait(200)\norder('wing', 'gate_in', 'here')";
    let names = ["wing1", "wing2", "wing3", "wing4"];
    let run = among_points(&[waiting("wing", "count = 4, spacing = [3000, 0, 0]")], script).watch(&names).run_to(1460);
    assert_eq!(ticks(&run, "emerged"), [700, 950, 1200, 1450]);
    for ((name, tick), angle) in names.into_iter().zip([700, 950, 1200, 1450]).zip([-0.6, -0.3, 0.3, 0.6]) {
        let [x, _, z] = run.ship(name).at(tick).position;
        assert_near([x.atan2(z)], [angle], 0.02);
    }
}

#[test]
fn ships_leave_by_the_nearest_gate_one_at_a_time_and_come_out_of_their_targets_after_four_seconds() {
    let ships = [ship("wing", "dummy", [9000.0, 0.0, 40_000.0], "count = 2, spacing = [3000, 0, 0]")];
    let script = "open_gate({ 'there', 'here' })\nwait(200)\norder('wing', 'gate_out', 'there')";
    let run = among_points(&ships, script).watch(&["wing1"]).run_to(2000);
    assert_eq!(run.texts("gate_entered", "gate"), [(200, "here"), (500, "here")]);
    let first = run.ship("wing1");
    assert_near(first.at(499).position, [0.0, 0.0, -26_000.0], 1000.0);
    assert_eq!([899, 900].map(|tick| first.at(tick).order.as_deref()), [Some("gate_out"), Some("gate_in")]);
    assert!((200..1400).all(|tick| !first.at(tick).targetable && !first.at(tick).collides));
    assert_eq!(run.texts("emerged", "gate"), [(1401, "there"), (1701, "there")]);
}

#[test]
fn a_ship_that_goes_through_a_gate_to_nowhere_leaves_the_mission_and_one_that_is_called_back_is_where_it_began() {
    let ships = ["gone", "back"].map(|name| ship(name, "dummy", [0.0, 0.0, 40_000.0], ""));
    let script = "open_gate('here')\nwait(200)\norder({ 'gone', 'back' }, 'gate_out')\nwait(800)\nclear_orders('back')";
    let run = among_points(&ships, script).watch(&["back"]).run_to(1400);
    assert_eq!(run.texts("left", "ship"), [(900, "gone")]);
    assert!(distance(run.ship("back").at(1001).position, [0.0, 0.0, 40_000.0]) < 5000.0);
    assert!(run.ship("back").at(1001).targetable);
}

#[test]
fn an_order_that_finds_no_tunnel_warns_and_ends() {
    let script = "order('one', 'gate_in', 'here')\nwait(4)\norder('one', 'gate_out')\ncollapse_gate('there')";
    let run = among_points(&[waiting("one", "")], script).watch(&["one"]).run_to(10);
    for piece in ["its target has no tunnel", "no gate is open", "cannot collapse"] {
        run.assert_warned(piece);
    }
    assert_eq!(run.ship("one").at(10).order, None);
    assert_eq!(run.ship("one").at(10).position, [5e5, 0.0, 5e5]);
    among_points(&[ring("to = 'thre'")], "").try_to(1).exits(1).says(&["mission.toml:", "did you mean \"there\""]);
}

/// A cruiser comes slowly through the ring from tick 0, and the ring starts to collapse on a tick.
fn collapse_on_cruiser(tick: u32) -> Sim {
    let cruiser = ship("cruiser", "marauder", [5e5, 0.0, 0.0], "side = 'hostile'");
    let script = format!("order('cruiser', 'gate_in', 'ring', 3000)\nwait({tick})\ncollapse_gate('ring', 300)");
    among_points(&[ring(""), cruiser], &script).watch(&["cruiser"])
}

#[test]
fn a_collapse_that_starts_before_a_slow_ship_is_a_third_of_the_way_cuts_it_in_two_there() {
    let caught = collapse_on_cruiser(100).run_to(1300);
    assert_eq!(caught.texts("severed", "ship"), [(1000, "cruiser")]);
    assert_eq!(caught.ship("cruiser").all("destroyed").next().unwrap()["by"], "ring");
    assert_eq!(ticks(&caught, "gate_collapsed"), [1170], "the collapse waits for the ship, and then fades for 170");
    assert_near([caught.ship("cruiser").speed_at(1300)], [40.0], 0.1);

    let spared = collapse_on_cruiser(1001).run_to(3000);
    assert!(ticks(&spared, "severed").is_empty());
    assert_eq!(ticks(&spared, "gate_collapsed"), [1001 + 300 + 170]);
    assert_eq!(ticks(&spared, "emerged"), [3000]);
}

#[test]
fn a_collapse_sets_off_55_fireballs_in_ten_seconds_burns_for_twenty_more_and_destroys_the_gate() {
    let run = among_points(&[ring("")], "order('ring', 'gate_collapse')").run_to(3200);
    let fireballs =
        run.texts("particles", "name").into_iter().filter(|&(tick, name)| name == "gate_fire" && tick < 1000);
    assert_eq!(fireballs.count(), 55);
    assert_eq!(ticks(&run, "gate_collapsed"), [3170]);
    assert_eq!(run.ship("ring").ticks_of("destroyed"), [3170]);
}

/// A player flies straight at the ring's side of some X, at full throttle.
fn flying_at_ring(x: f64, gate_keys: &str, script: &str) -> Run {
    let player = ship("one", "petrel", [x, 0.0, -30_000.0], "player = true, throttle = 1");
    among_points(&[ring(gate_keys), player], script).watch(&["one"]).run_to(1700)
}

#[test]
fn a_player_who_flies_into_a_gate_goes_through_while_it_leads_somewhere_and_has_not_failed() {
    let goes_through = |run: Run| distance(run.ship("one").at(1700).position, [0.0, 0.0, 3e6]) < 200_000.0;
    assert!(goes_through(flying_at_ring(11_000.0, "to = 'beyond'", "")));
    assert!(goes_through(flying_at_ring(0.0, "", "link_gate('ring', 'beyond')")));
    assert!(goes_through(flying_at_ring(0.0, "to = 'beyond'", "collapse_gate('ring', 900)")));

    assert!(!goes_through(flying_at_ring(32_000.0, "to = 'beyond'", "")), "that is outside the ring");
    assert!(!goes_through(flying_at_ring(0.0, "", "")));
    assert!(!goes_through(flying_at_ring(0.0, "to = 'beyond', open = false", "")));
    assert!(!goes_through(flying_at_ring(0.0, "to = 'beyond'", "collapse_gate('ring', 200)")));
    assert_eq!(flying_at_ring(0.0, "to = 'ring'", "").texts("seat_left", "how")[0].1, "jumped");
}

#[test]
fn the_autopilot_and_computer_pilots_find_their_way_in_from_any_side_without_a_scrape() {
    let mut chance = chances(19);
    for _ in 0..quick_or_full(4, 40) {
        let mut somewhere = || {
            let way = [chance(), chance(), chance()];
            way.map(|along| along / length(way) * 70_000.0)
        };
        let ships = [
            ring("to = 'beyond'"),
            ship("one", "petrel", somewhere(), "player = true"),
            ship("chased", "shrike", somewhere(), "side = 'neutral', order = 'fly_through', target = 'ring'"),
        ];
        let keys = format!("{POINTS}\nobjective = [{{ name = 'go', text = 'Go', at = 'ring' }}]");
        let run = range_with(&keys, &ships, "").flight_flags("--autopilot").run_to(5500);
        assert_eq!(run.all("emerged").count(), 2, "{ships:?}");
        assert_eq!(run.all("collided").count(), 0, "{ships:?}");
    }
}

#[test]
fn each_player_rides_by_themselves_and_their_wingmen_follow() {
    let flying = |name: &str, x: f64, keys: &str| {
        ship(name, "petrel", [x, 0.0, -20_000.0], &format!("group = 'wing', throttle = 1{keys}"))
    };
    let ships = [
        ring("to = 'far'"),
        ship("far", "gate", [2e6, 0.0, 0.0], "gate = { sky = 'ember' }"),
        flying("one", -4000.0, ", player = true"),
        flying("two", 4000.0, ", player = true"),
        ship("wingman", "petrel", [0.0, 0.0, -60_000.0], "group = 'wing'"),
    ];
    let run = among_points(&ships, "").seats(2).watch(&["one", "two"]).run_to(3000);
    let emerged = run.texts("emerged", "ship");
    assert_eq!(emerged.iter().map(|(_, ship)| *ship).collect::<Vec<_>>(), ["one", "two", "wingman"]);
    let (tick, _) = emerged[0];
    assert!(distance(run.ship("one").at(tick).position, run.ship("two").at(tick).position) > 2500.0);
    for seat in [0, 1] {
        assert!(run.for_seat(seat, "view").any(|view| view["name"] == "tunnel_ride"));
        assert_eq!(run.for_seat(seat, "sky").count(), 1);
    }
}

#[test]
fn a_fine_tunnel_is_round_and_the_originals_has_sixteen_sides() {
    let picture = |script: &str, setting: &str| {
        let keys = format!("{POINTS}\nshot = [{{ on = 'here', from = [0, 0, 30000], bars = false }}]");
        frame(&range_with(&keys, &[], script).set(setting), 200)
    };
    let fine = picture("open_gate('here')", "order_tunnel.fine_gate_tunnels=true");
    let coarse = picture("open_gate('here')", "order_tunnel.fine_gate_tunnels=false");
    let none = picture("", "order_tunnel.fine_gate_tunnels=true");
    let middle = [0.4, 0.3, 0.6, 0.7];
    for tunnel in [&fine, &coarse] {
        let [red, _, blue] = mean(tunnel, middle);
        assert!(blue > red + 30.0 && blue > mean(&none, middle)[2] + 80.0);
    }
    assert!(changed(&fine, &coarse, WHOLE) > 2000);
    assert_eq!(changed(&fine, &none, [0.0, 0.0, 0.1, 1.0]), 0);
}

#[test]
fn what_of_a_ship_has_not_come_through_is_not_drawn() {
    // It is 20,000 long. Its middle is in the throat, 10,500 deep, when it has come 15,500 of its 51,000.
    let hull = [Block("hull", [0.0; 3], [-2000.0, -2000.0, -10_000.0], [2000.0, 2000.0, 10_000.0])];
    let picture = |script: &str| {
        let keys = format!(
            "{POINTS}\nshot = [{{ on = 'here', from = [40000, 0, -10500], aim = [0, 0, -10500], bars = false }}]"
        );
        let sim = range_with(&keys, &[ship("long", "long", [5e5, 0.0, 0.0], "side = 'hostile'")], script);
        let no_walls = "#include \"screen.glsl\"\n#ifdef FRAGMENT\nvoid main() { discard; }\n#endif";
        frame(&with_type(sim, "long", "", &hull, Vec::new()).data("shaders/tunnel.glsl", no_walls), 352)
    };
    let without = picture("open_gate('here')");
    let with = picture("open_gate('here')\nwait(200)\norder('long', 'gate_in', 'here')");
    let [left, right] = [[0.3, 0.4, 0.48, 0.6], [0.52, 0.4, 0.7, 0.6]].map(|part| changed(&with, &without, part));
    assert!(left.min(right) == 0 && left.max(right) > 400, "{left} {right}");
}

#[test]
fn the_autopilot_wins_each_demonstration_of_travel_without_a_warning() {
    for mission in ["demo-gate", "demo-warp-tunnel", "demo-warp-travel", "demo-terrain-grid"] {
        let run = Sim::shipped(mission).flight_flags("--autopilot").run_to(12_000);
        assert_eq!(run.last["outcome"], "success", "{mission}");
        assert_eq!(run.output.stderr, "", "{mission}");
    }
}
