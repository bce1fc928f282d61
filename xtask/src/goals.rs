//! `cargo xtask bench`: measures each goal of `docs/performance.md` in one run, beside what it is compared with.

use crate::{
    Result, as_shipped, cargo, sortie,
    system::{self, Purpose},
};
use std::{collections::BTreeMap, process::Command};

/// What one run of `sortie bench` prints.
pub struct Figures(BTreeMap<String, f64>);

impl Figures {
    /// One that is missing is not a number, and so meets no goal.
    pub fn get(&self, name: &str) -> f64 {
        self.0.get(name).copied().unwrap_or(f64::NAN)
    }
}

/// What a command prints on stdout and stderr.
fn printed(command: &mut Command) -> Result<[String; 2]> {
    let output = command.output()?;
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if output.status.success() { Ok(texts) } else { Err(format!("{command:?} failed:\n{}", texts[1]).into()) }
}

pub fn bench(arguments: &str) -> Result<Figures> {
    let [lines, _] = printed(&mut as_shipped(sortie()?, &format!("bench {arguments}"))?)?;
    let figure = |line: &str| {
        let mut words = line.split_whitespace().skip(1);
        Some((words.next()?.into(), words.next()?.parse().ok()?))
    };
    Ok(Figures(lines.lines().filter_map(figure).collect()))
}

#[derive(Clone, Copy)]
enum Goal {
    Most(f64),
    Least(f64),
    None,
}

/// Prints each figure as it is measured, and remembers those that miss their goals.
#[derive(Default)]
struct Table {
    missed: Vec<String>,
}

impl Table {
    fn row(&mut self, what: &str, figure: f64, goal: Goal) {
        let (wanted, is_met) = match goal {
            Goal::Most(bound) => (format!("at most  {bound:<8.2}"), figure <= bound),
            Goal::Least(bound) => (format!("at least {bound:<8.2}"), figure >= bound),
            Goal::None => return println!("{what:<56} {figure:>10.2}"),
        };
        println!("{what:<56} {figure:>10.2}   {wanted} {}", if is_met { "met" } else { "MISSED" });
        if !is_met {
            self.missed.push(what.into());
        }
    }

    fn verdict(self) -> Result {
        if self.missed.is_empty() {
            return Ok(());
        }
        Err(format!("these goals are missed: {}", self.missed.join("; ")).into())
    }
}

pub fn measure() -> Result {
    system::provide(Purpose::SlowChecks)?;
    let mut table = Table::default();
    let battle = bench("battle")?;
    table.row("battle: ships", battle.get("mean_ships"), Goal::None);
    table.row("battle: shots", battle.get("mean_shots"), Goal::Least(20_000.0));
    table.row("battle: times real time", battle.get("times_real_time"), Goal::Least(2.0));
    largest_battle(&mut table, battle.get("times_real_time"))?;
    for scenario in ["battle", "launch", "shots", "threads", "scripted", "length"] {
        // The machine's speed drifts, so each pair is run together.
        let small = bench(scenario)?;
        let large = bench(&format!("{scenario} --scale 10"))?;
        for (what, name) in [("time", "seconds"), ("memory", "peak_megabytes")] {
            table.row(
                &format!("{scenario} ten times over: {what}"),
                large.get(name) / small.get(name),
                Goal::Most(12.0),
            );
        }
    }
    table.row("boundary: crossings a tick", battle.get("crossings_a_tick"), Goal::None);
    table.row("boundary: ns a call", battle.get("call_ns"), Goal::None);
    table.row("boundary: percent of a tick", battle.get("boundary_percent"), Goal::Most(5.0));
    table.row("order: Luau's time over native", bench("order")?.get("luau_over_native"), Goal::None);
    table.row(
        "mixer: voices a core, beside OpenAL Soft's",
        bench("mixer")?.get("voices_a_core"),
        Goal::Least(openal()?),
    );
    let frames = bench("frames --original")?;
    let first_frame = frames.get("plugins_ms") + 1000.0 * frames.get("load_seconds") + frames.get("first_frame_ms");
    table.row("start: ms to load all plugins", frames.get("plugins_ms"), Goal::Most(100.0));
    table.row("start: ms to the first frame", first_frame, Goal::Most(1000.0));
    table.row("pacing: ms of the slowest tick in a thousand", bench("pacing")?.get("p999_tick_ms"), Goal::Most(2.0));
    let each_tick = (allocations(140)? - allocations(40)?) / 100.0;
    table.row(
        "pacing: allocations a tick, for each ship in battle",
        each_tick / battle.get("mean_ships"),
        Goal::Most(1.0),
    );
    table.row(
        "terrain: frames a second",
        1000.0 / bench("terrain --profile low")?.get("median_frame_ms"),
        Goal::Least(20.0),
    );
    table.row("seek: seconds through the costliest flight", bench("seek")?.get("seconds"), Goal::Most(5.0));
    network(&mut table)?;
    table.verdict()
}

/// The goals of `docs/prediction.md`.
fn network(table: &mut Table) -> Result {
    let figures = bench("network")?;
    let rows = [
        ("frames until the ship answers", "answer_frames", Goal::Most(figures.get("local_answer_frames"))),
        ("the same with no network", "local_answer_frames", Goal::None),
        ("the same with no prediction", "unpredicted_answer_frames", Goal::None),
        ("percent of frames within half a length", "near_percent", Goal::Least(99.0)),
        ("the same with a real server", "live_near_percent", Goal::Least(99.0)),
        ("percent of its hit rate that a bot keeps", "kept_percent", Goal::Least(85.0)),
        ("the same with no prediction", "unpredicted_kept_percent", Goal::None),
        ("longest wait for a tick, ms", "longest_wait_ms", Goal::None),
        // Two steps more would be seen.
        (
            "the same beside a bad connection",
            "longest_wait_beside_bad_ms",
            Goal::Most(figures.get("longest_wait_ms") + 80.0),
        ),
        ("kB/s for each of eight, small battle", "small_kb_a_second", Goal::Most(20.0)),
        ("kB/s for each of eight, huge battle", "huge_kb_a_second", Goal::Most(20.0)),
        ("seconds to join ten minutes in", "campaign_join_seconds", Goal::Most(15.0)),
        ("the same in the costliest mission", "costliest_join_seconds", Goal::Most(15.0)),
    ];
    for (what, name, goal) in rows {
        table.row(&format!("network: {what}"), figures.get(name), goal);
    }
    Ok(())
}

/// Starts from the size that would just hold real time if time grew evenly, and comes down until one does.
fn largest_battle(table: &mut Table, times_real_time: f64) -> Result {
    let mut scale = times_real_time;
    loop {
        let battle = bench(&format!("battle --scale {scale}"))?;
        if battle.get("times_real_time") >= 1.0 || scale < 0.1 {
            table.row("largest battle in real time: ships", battle.get("mean_ships"), Goal::None);
            table.row("largest battle in real time: shots", battle.get("mean_shots"), Goal::None);
            return Ok(());
        }
        scale *= battle.get("times_real_time").min(0.95);
    }
}

/// The voices that a core holds with OpenAL Soft's last resampler, which is its sinc of 24 points.
fn openal() -> Result<f64> {
    let [lines, _] = printed(&mut cargo("run --release --locked --package openal-bench"))?;
    let percent = lines.trim_end().strip_suffix("% of a core").and_then(|start| start.rsplit(' ').next());
    Ok(6400.0 / percent.ok_or("openal-bench printed no figure")?.parse::<f64>()?)
}

/// How often the game allocates from its start to this tick of the battle, as valgrind counts.
fn allocations(ticks: u32) -> Result<f64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.arg("--undef-value-errors=no").arg(sortie()?.get_program());
    let [_, report] = printed(&mut as_shipped(valgrind, &format!("sim battle --ticks {ticks}"))?)?;
    let count = report.split("total heap usage: ").nth(1).and_then(|rest| rest.split(' ').next());
    Ok(count.ok_or("valgrind printed no count")?.replace(',', "").parse()?)
}

#[test]
fn a_figure_that_misses_its_goal_or_is_missing_fails_the_run() {
    let verdict = |figure: f64, goal: Goal| {
        let mut table = Table::default();
        table.row("speed", figure, goal);
        table.verdict().is_ok()
    };
    assert!(verdict(2.0, Goal::Most(2.0)) && verdict(2.0, Goal::Least(2.0)) && verdict(f64::NAN, Goal::None));
    assert!(!verdict(2.1, Goal::Most(2.0)) && !verdict(1.9, Goal::Least(2.0)) && !verdict(f64::NAN, Goal::Most(2.0)));
}
