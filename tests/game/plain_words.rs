//! What a newcomer types at the console, and the orders that the crew go on carrying out.

use crate::bridge::*;

/// The Meridian, with a station beside her, a cruiser astern, and a bomber that is nearer than either.
const MISSION: &str = "sector = [{ name = 'home' }, { name = 'cinder' }]\n\
    point = [{ name = 'home', position = [0, 0, 0] }, { name = 'cinder', position = [0, 0, 2e6] }]\n\
    ship = [{ name = 'flag', type = 'meridian_command', player = true },\n\
    { name = 'tollgate', type = 'station', position = [-150000, 0, 0] },\n\
    { name = 'bailiff', type = 'marauder', side = 'hostile', position = [20000, 0, -100000] },\n\
    { name = 'gull', type = 'vulture', position = [80000, 0, 0] }]";

fn ordered(run: &Run) -> Vec<&str> {
    run.texts("ordered", "text").into_iter().map(|(_, text)| text).collect()
}

fn after(lines: &[&str], ticks: u32) -> Run {
    Sim::mission(MISSION).watch(&["flag"]).inputs(&orders(10, lines)).run_to(ticks)
}

/// How many of a munition the Meridian has fired.
fn fired(run: &Run, munition: &str) -> usize {
    run.ship("flag").all("fired").filter(|shot| shot["munition"] == munition).count()
}

#[test]
fn plain_words_are_taken_for_the_orders_that_they_mean() {
    let cases: &[(&str, &[&str])] = &[
        ("fire", &["fire all"]),
        ("Open fire!", &["fire all"]),
        ("fire torpedoes", &["fire torpedo"]),
        ("launch a torpedo at the cruiser", &["target bailiff", "fire torpedo"]),
        ("hold your fire", &["fire cease"]),
        ("shields", &["shields up"]),
        ("raise shields", &["shields up"]),
        ("full power to the engines", &["power engines"]),
        ("attack the cruiser", &["target bailiff", "steer target", "fire all", "attack"]),
        ("attack the crusier", &["target bailiff", "steer target", "fire all", "attack"]),
        ("launch fighters", &["launch wing"]),
        ("send the fighters at the bombers", &["target gull", "attack"]),
        ("bring the fighters home", &["recall"]),
        ("full speed ahead", &["speed full"]),
        ("Helm, half speed", &["Okoro, speed half"]),
        ("all stop", &["speed stop"]),
        ("status", &["damage"]),
        ("fix the engines", &["repair engines everyone"]),
        ("fix the tubes", &["repair launchers everyone"]),
        ("Ilse, repair the warp drive", &["Ilse, repair warp drive ilse"]),
        ("dock", &["hail repairs", "hail supplies"]),
        ("go to the station", &["target tollgate", "steer target", "speed full"]),
        ("raise shields and full speed", &["shields up", "speed full"]),
        ("go to cinder", &["warp cinder"]),
    ];
    let lines: Vec<&str> = cases.iter().map(|(line, _)| *line).collect();
    let wanted: Vec<&str> = cases.iter().flat_map(|(_, orders)| orders.iter().copied()).collect();
    assert_eq!(ordered(&after(&lines, 500)), wanted);
}

#[test]
fn a_denial_or_a_line_that_is_half_nonsense_gives_no_order() {
    let run = after(&["do not fire", "never launch the fighters", "raise shields and xyzzy", "go to xyzzy"], 100);
    assert_eq!(ordered(&run), [""; 0]);
}

#[test]
fn without_the_setting_plain_words_and_the_newer_orders_mean_nothing() {
    let inputs = orders(10, &["fire all", "raise shields", "all stop", "speed stop"]);
    let run = Sim::mission(MISSION).set("console.plain_words=false").inputs(&inputs).run_to(100);
    assert_eq!(ordered(&run), ["speed stop"]);
}

#[test]
fn the_crew_fire_only_at_what_is_ahead_and_the_helm_brings_it_there() {
    let astern = after(&["fire at the cruiser"], 3000);
    assert_answered(&astern, "Bailiff is not ahead of us. We will fire when it is.");
    assert_eq!(fired(&astern, "heavy_torpedo"), 0);
    assert!(fired(&after(&["attack the cruiser"], 3000), "heavy_torpedo") > 1);
}

#[test]
fn one_torpedo_goes_for_one_order_and_none_after_cease_fire() {
    assert_eq!(fired(&after(&["turn to the cruiser", "fire a torpedo"], 3000), "heavy_torpedo"), 1);
    assert_eq!(fired(&after(&["attack the cruiser", "cease fire"], 3000), "heavy_torpedo"), 0);
}

#[test]
fn the_stick_takes_the_helm_back() {
    let inputs = orders(10, &["attack the cruiser"]) + "40 yaw 1\n44 yaw 0\n";
    let run = Sim::mission(MISSION).inputs(&inputs).run_to(3000);
    assert_eq!(fired(&run, "heavy_torpedo"), 0);
}

#[test]
fn raised_shields_fill_faster() {
    let shields_after = |lines: &[&str]| {
        let sim = bridge("", &[], "set_shields('flag', 0)\nwait(400)\nlog(tostring(shields_of('flag')))");
        let run = sim.inputs(&orders(2, lines)).run_to(410);
        run.texts("log", "text")[0].1.parse::<f64>().unwrap()
    };
    // Two thirds of the power multiply the recharge by four thirds.
    assert_near([shields_after(&["raise shields"]) / shields_after(&[])], [4.0 / 3.0], 0.03);
}
