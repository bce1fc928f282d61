//! `bench`: runs the scenarios that plugins provide, and times them.

use serde_json::{Map, Value as Json, json};
use sortie_config::plain_json;
use sortie_files::report;
use sortie_host::{
    mission::Mission,
    quit,
    screen::Screen,
    session::{Context, Run},
    window::{Window, WindowSettings},
};
use sortie_sdk::{
    abi::{
        host::tools::{Plan, ScenarioRef},
        space::TICKS_PER_SECOND,
    },
    prelude::*,
    words,
};
use std::{hint::black_box, time::Instant};

/// Frames are this many ticks apart, which is about 30 a second.
const TICKS_A_FRAME: u32 = 3;
/// The last frame is drawn this many times more, to time each pass.
const PASS_FRAMES: u32 = 5;
/// This many calls are made to time one.
const CALLS: u32 = 1_000_000;

pub fn run(context: &Context, wanted: Option<&str>, scale: f64, as_json: bool) -> Result {
    let idle = context.idle()?;
    let (all, plugins_ms) = (idle.registry.all::<ScenarioRef>(), milliseconds(context.started));
    let chosen = all.iter().filter(|scenario| wanted.is_none_or(|wanted| scenario.link().name() == Name::new(wanted)));
    let mut results = Map::new();
    for scenario in chosen {
        let mut figures = measure(context, scenario.link().text(), &scenario.plan(scale)?)?;
        figures["plugins_ms"] = json!(plugins_ms);
        results.insert(scenario.link().text().into(), figures);
    }
    if let Some(wanted) = wanted.filter(|_| results.is_empty()) {
        let names: Vec<&str> = all.iter().map(|scenario| scenario.link().text()).collect();
        return Err(words::unknown(format_args!("there is no scenario {wanted:?}"), wanted, &names));
    }
    if as_json {
        report::print(Json::from(results));
        return Ok(());
    }
    for (scenario, figures) in &results {
        for (figure, number) in figures.as_object().into_iter().flatten() {
            report::print(format_args!("{scenario:<10} {figure:<24} {:>12.3}", number.as_f64().unwrap_or_default()));
        }
    }
    Ok(())
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

fn measure(context: &Context, name: &str, plan: &Plan) -> Result<Json> {
    let (began, mut start) = (Instant::now(), context.start(context.config()?));
    let files = plan.files.0.iter().filter_map(|file| Some((file.key.to_lowercase(), file.value.text()?.into())));
    start.tree.embedded.extend(files);
    start.options.0.extend(plan.options.0.iter().cloned());
    let settings = WindowSettings { vsync: false, ..start.config.read("window")? };
    let open = || Window::open(&settings).map(|window| (window, true)).or_else(|_| Ok((Window::unseen()?, false)));
    let screen = plan.drawn.then(open).transpose()?.map(|(window, shown)| (Screen::new(window), shown));
    let mission = Mission::start(&context.setup, start.clone(), screen.as_ref().map(|(screen, _)| screen))?;
    let mut run = Run::load(mission, format!("missions/{}", plan.mission), start, Vec::new())?;

    let mut figures = json!({ "load_seconds": began.elapsed().as_secs_f64() });
    if plan.timed_from > 0 {
        run.rush(plan.timed_from - 1)?;
    }
    let own = match &screen {
        Some((screen, shown)) => time_frames(&mut run, plan, screen, *shown, [settings.width, settings.height])?,
        None => time_ticks(&mut run, plan, name)?,
    };
    let last = Fields::default().with("ticks", run.mission.tick()).with("peak_megabytes", megabytes("VmHWM:"));
    for field in [own, run.mission.summary(), last].into_iter().flat_map(|fields| fields.0) {
        figures[&*field.key] = plain_json(&field.value);
    }
    run.finish().map(|()| figures)
}

fn time_frames(run: &mut Run, plan: &Plan, screen: &Screen, is_shown: bool, size: [u32; 2]) -> Result<Fields> {
    let mut times = Vec::new();
    while times.is_empty() || !run.is_done(plan.ticks) {
        let began = Instant::now();
        run.rush(run.mission.ticks_run + TICKS_A_FRAME - 1)?;
        run.mission.draw(screen, size, 1.0, &[], &[])?;
        is_shown.then(|| screen.present());
        screen.output.finish();
        times.push(milliseconds(began));
    }
    times[1..].sort_by(f64::total_cmp);
    let mut figures = Fields::default()
        .with("first_frame_ms", times[0])
        .with("median_frame_ms", times[times.len() / 2])
        .with("p95_frame_ms", times[times.len() * 95 / 100])
        .with("in_window", u32::from(is_shown));
    let Some(renderer) = &run.mission.renderer else { return Ok(figures) };
    renderer.times_passes.set(true);
    for _ in 0..PASS_FRAMES {
        run.mission.draw(screen, size, 1.0, &[], &[])?;
        for (pass, seconds) in &renderer.tally.borrow().passes {
            let key = format!("{pass}_ms");
            let sum = figures.get(&key).number().unwrap_or_default() + seconds * 1000.0 / f64::from(PASS_FRAMES);
            figures.0.retain(|field| *field.key != *key);
            figures = figures.with(key, sum);
        }
    }
    let tally = renderer.tally.borrow();
    Ok(figures.with("draw_calls", tally.draw_calls as u32).with("triangles", tally.triangles as u32))
}

fn time_ticks(run: &mut Run, plan: &Plan, name: &str) -> Result<Fields> {
    let scenario = run.mission.registry.named::<ScenarioRef>(name);
    // It is filled now, so that it does not pass for the game's own growth.
    let mut times = vec![f32::MAX; (plan.ticks.saturating_sub(plan.timed_from) + 1) as usize];
    let (tenth, mut count, mut crossings, mut early) = (times.len() / 10, 0, 0.0, 0.0);
    while count == 0 || !(run.is_done(plan.ticks) || quit::is_asked()) {
        let before = run.mission.registry.crossings();
        let seconds = run.rush(run.mission.ticks_run)?;
        crossings += f64::from(run.mission.registry.crossings().wrapping_sub(before));
        (times[count], count) = (seconds as f32, count + 1);
        early = if count == tenth { megabytes("VmRSS:") } else { early };
        let Mission { world, events, .. } = &run.mission;
        scenario.iter().try_for_each(|scenario| scenario.watch(world, events.as_slice().into(), seconds))?;
    }
    times.truncate(count);
    times.sort_unstable_by(f32::total_cmp);
    let (seconds, call) = (times.iter().copied().map(f64::from).sum::<f64>(), call_seconds(&run.mission));
    let own = scenario.map(|scenario| scenario.figures()).transpose()?.unwrap_or_default();
    Ok(own
        .with("seconds", seconds)
        .with("times_real_time", count as f64 / f64::from(TICKS_PER_SECOND) / seconds)
        .with("p999_tick_ms", f64::from(times[count * 999 / 1000]) * 1000.0)
        .with("crossings_a_tick", crossings / count as f64)
        .with("call_ns", call * 1e9)
        .with("boundary_percent", 100.0 * crossings * call / seconds)
        .with("early_megabytes", early)
        .with("late_megabytes", megabytes("VmRSS:")))
}

/// What one guarded call into another library takes, when it does nothing there.
fn call_seconds(mission: &Mission) -> f64 {
    let (system, began) = (mission.registry.all::<SystemRef>().pop(), Instant::now());
    system.iter().for_each(|system| (0..CALLS).for_each(|_| drop(black_box(black_box(system).phase()))));
    began.elapsed().as_secs_f64() / f64::from(CALLS)
}

/// A figure of the program's memory, or 0 where the system does not say.
fn megabytes(figure: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(figure)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(0.0) / 1024.0
}
