//! `bench`: runs the scenarios that plugins provide, and times them. `docs/performance.md` explains each figure.

mod link;
mod loopback;
mod prediction;
mod processes;

use serde_json::{Map, Value as Json, json};
use sortie_config::plain_json;
use sortie_files::{
    Tree, output,
    report::{self, cannot},
};
use sortie_host::{
    memory_use::MemoryUse,
    mission::{Mission, Start},
    quit,
    screen::Screen,
    session::{Context, Run},
    startup::StartupOptions,
    window::{Window, WindowSettings},
};
use sortie_sdk::{
    abi::{
        host::tools::{Plan, ScenarioRef},
        space::TICKS_PER_SECOND,
    },
    options,
    prelude::*,
    words,
};
use std::{hint::black_box, rc::Rc, time::Instant};
use tempfile::TempDir;

/// A plan's files under this folder are mods. They are written to disk, so that finding them is timed too.
const MODS: &str = "mods/";
/// Frames are this many ticks apart, which is about 30 a second.
const TICKS_A_FRAME: u32 = 3;
/// The last frame is drawn this many times more, to time each pass.
const PASS_FRAMES: u32 = 5;
/// This many calls are made to time one.
const CALLS: u32 = 1_000_000;

/// Numbers by their names, in the order in which they are printed.
#[derive(Default)]
struct Figures(Map<String, Json>);

impl Figures {
    fn set(&mut self, name: &str, number: impl Into<Json>) {
        self.0.insert(name.into(), number.into());
    }

    /// Takes those that a plugin gives.
    fn set_all(&mut self, fields: &Fields) {
        for field in &fields.0 {
            self.set(&field.key, plain_json(&field.value));
        }
    }

    fn get(&self, name: &str) -> f64 {
        self.0.get(name).and_then(Json::as_f64).unwrap_or_default()
    }

    fn add(&mut self, name: &str, amount: f64) {
        self.set(name, self.get(name) + amount);
    }
}

pub fn run(context: &Context, wanted: Option<&str>, scale: f64, as_json: bool) -> Result {
    let idle = context.idle()?;
    let plugins_ms = milliseconds_since(context.started);
    let mut scenarios = idle.registry.all::<ScenarioRef>();
    if let Some(wanted) = wanted {
        let names: Vec<&str> = scenarios.iter().map(|scenario| scenario.link().text()).collect();
        let unknown = words::unknown(format_args!("there is no scenario {wanted:?}"), wanted, &names);
        scenarios = vec![idle.registry.named(wanted).ok_or(unknown)?];
    }
    let mut results = Map::new();
    for scenario in scenarios {
        let name = scenario.link().text();
        let plan = scenario.plan(scale)?;
        let has_bot = plan.extras.get("has_bot").is_true();
        let mut figures = if has_bot { measure_network(context, name, &plan)? } else { measure(context, name, &plan)? };
        if quit::is_asked() {
            return Err(Error::new(format_args!("the scenario {name} was stopped before its end")));
        }
        figures.set("plugins_ms", plugins_ms);
        results.insert(name.into(), json!(figures.0));
    }
    if as_json {
        report::print(Json::from(results));
        return Ok(());
    }
    for (scenario, figures) in &results {
        for (figure, number) in figures.as_object().into_iter().flatten() {
            report::print(format_args!("{scenario:<10} {figure:<28} {:>12.3}", number.as_f64().unwrap_or_default()));
        }
    }
    Ok(())
}

/// Where a scenario's frames are drawn.
struct Display {
    screen: Rc<Screen>,
    /// Whether that is a window, as it is wherever one can open.
    is_shown: bool,
    size: [u32; 2],
}

impl Display {
    fn open(settings: WindowSettings) -> Result<Self> {
        let size = [settings.width, settings.height];
        match Window::open(&WindowSettings { vsync: false, ..settings }) {
            Ok(window) => Ok(Self { screen: Screen::new(window), is_shown: true, size }),
            Err(_) => Ok(Self { screen: Screen::new(Window::unseen()?), is_shown: false, size }),
        }
    }

    fn draw(&self, mission: &Mission) -> Result {
        mission.draw(&self.screen, self.size, 1.0, &[], &[])?;
        Ok(())
    }
}

/// A player's folder with the mods that a plan has among its files, if it has any.
fn install_mods(plan: &Plan) -> Result<Option<TempDir>> {
    let mut files = plan.files.0.iter().filter(|file| file.key.starts_with(MODS)).peekable();
    if files.peek().is_none() {
        return Ok(None);
    }
    let home = tempfile::tempdir().map_err(cannot("write", &std::env::temp_dir()))?;
    for file in files {
        let path = home.path().join(Tree::tidy(&file.key)?);
        output::make_folder_of(&path)?;
        std::fs::write(&path, file.value.text().unwrap_or_default()).map_err(cannot("write", &path))?;
    }
    Ok(Some(home))
}

/// Loads a plan's mission, with its files and options.
fn load(context: &Context, plan: &Plan, mut start: Start, screen: Option<&Rc<Screen>>) -> Result<Run> {
    for file in plan.files.0.iter().filter(|file| !file.key.starts_with(MODS)) {
        if let Some(text) = file.value.text() {
            start.tree.embedded.insert(file.key.to_lowercase(), text.into());
        }
    }
    start.options.0.extend(plan.options.0.iter().cloned());
    let mission = Mission::start(&context.setup, start.clone(), screen)?;
    Run::load(mission, format!("missions/{}", plan.mission), start, Vec::new())
}

fn measure_network(context: &Context, name: &str, plan: &Plan) -> Result<Figures> {
    quit::listen();
    let mut figures = Figures::default();
    prediction::measure(context, name, plan, &mut figures)?;
    if let Some(loopback) = loopback::Loopback::of(plan) {
        loopback.measure(context, name, &mut figures)?;
    }
    Ok(figures)
}

fn measure(context: &Context, name: &str, plan: &Plan) -> Result<Figures> {
    let home = install_mods(plan)?;
    let began = Instant::now();
    let context = &match &home {
        Some(home) => {
            let home = Some(home.path().into());
            context.with(&StartupOptions { home, safe: false, mods: Vec::new(), ..context.setup.startup.clone() })
        }
        None => context.clone(),
    };
    let start = context.start(context.config()?);
    let display = if plan.drawn { Some(Display::open(start.config.read("window")?)?) } else { None };
    let mut run = load(context, plan, start, display.as_ref().map(|display| &display.screen))?;

    let mut figures = Figures::default();
    figures.set("load_seconds", began.elapsed().as_secs_f64());
    if plan.timed_from > 0 {
        run.rush(plan.timed_from - 1)?;
    }
    match &display {
        // A game that is hurried, as for a seek, keeps its effects up to date and draws next to nothing.
        Some(display) if !run.get(options::HURRIED) => {
            time_frames(&mut run, plan, display, &mut figures)?;
            time_passes(&run.mission, display, &mut figures)?;
        }
        _ => time_ticks(&mut run, plan, name, &mut figures)?,
    }
    figures.set_all(&run.mission.summary());
    figures.set("ticks", run.mission.tick());
    figures.set("peak_megabytes", megabytes(MemoryUse::measure().peak));
    run.finish()?;
    Ok(figures)
}

fn time_frames(run: &mut Run, plan: &Plan, display: &Display, figures: &mut Figures) -> Result {
    let mut times = Vec::new();
    while times.is_empty() || !(run.is_done(plan.ticks) || quit::is_asked()) {
        let began = Instant::now();
        run.rush(run.mission.ticks_run + TICKS_A_FRAME - 1)?;
        display.draw(&run.mission)?;
        if display.is_shown {
            display.screen.present();
        }
        display.screen.output.finish();
        times.push(milliseconds_since(began));
    }
    // The first frame, which uploads everything, stays out of the order.
    times[1..].sort_by(f64::total_cmp);
    figures.set("first_frame_ms", times[0]);
    figures.set("median_frame_ms", times[times.len() / 2]);
    figures.set("p95_frame_ms", times[times.len() * 95 / 100]);
    figures.set("in_window", u32::from(display.is_shown));
    Ok(())
}

fn time_passes(mission: &Mission, display: &Display, figures: &mut Figures) -> Result {
    let Some(renderer) = &mission.renderer else { return Ok(()) };
    renderer.times_passes.set(true);
    for _ in 0..PASS_FRAMES {
        if quit::is_asked() {
            break;
        }
        display.draw(mission)?;
        for pass in &renderer.stats.borrow().passes {
            figures.add(&format!("{}_ms", pass.name), pass.seconds * 1000.0 / f64::from(PASS_FRAMES));
        }
    }
    let stats = renderer.stats.borrow();
    figures.set("draw_calls", stats.draw_calls);
    figures.set("triangles", stats.triangles);
    Ok(())
}

fn time_ticks(run: &mut Run, plan: &Plan, name: &str, figures: &mut Figures) -> Result {
    let scenario = run.mission.registry.named::<ScenarioRef>(name);
    let most_ticks = plan.ticks.saturating_sub(plan.timed_from) as usize + 1;
    // It is filled now, so that it does not pass for the game's own growth.
    let mut tick_seconds = vec![f32::MAX; most_ticks];
    let mut ticks = 0;
    let mut crossings = 0.0;
    let mut early_megabytes = 0.0;
    while ticks == 0 || !(run.is_done(plan.ticks) || quit::is_asked()) {
        let crossings_before = run.mission.registry.crossings();
        let seconds = run.rush(run.mission.ticks_run)?;
        crossings += f64::from(run.mission.registry.crossings().wrapping_sub(crossings_before));
        tick_seconds[ticks] = seconds as f32;
        ticks += 1;
        if ticks == most_ticks / 10 {
            early_megabytes = megabytes(MemoryUse::measure().now);
        }
        if let Some(scenario) = &scenario {
            scenario.watch(&run.mission.world, run.mission.events.as_slice().into(), seconds)?;
        }
    }
    tick_seconds.truncate(ticks);
    tick_seconds.sort_unstable_by(f32::total_cmp);
    let seconds: f64 = tick_seconds.iter().copied().map(f64::from).sum();
    let call_seconds = time_one_call(&run.mission);
    if let Some(scenario) = &scenario {
        figures.set_all(&scenario.figures()?);
    }
    figures.set("seconds", seconds);
    figures.set("times_real_time", ticks as f64 / f64::from(TICKS_PER_SECOND) / seconds);
    figures.set("p999_tick_ms", f64::from(tick_seconds[ticks * 999 / 1000]) * 1000.0);
    figures.set("crossings_a_tick", crossings / ticks as f64);
    figures.set("call_ns", call_seconds * 1e9);
    figures.set("boundary_percent", 100.0 * crossings * call_seconds / seconds);
    figures.set("early_megabytes", early_megabytes);
    figures.set("late_megabytes", megabytes(MemoryUse::measure().now));
    Ok(())
}

/// The seconds that one guarded call into another library takes, when it does nothing there.
fn time_one_call(mission: &Mission) -> f64 {
    let Some(system) = mission.registry.all::<SystemRef>().pop() else { return 0.0 };
    let began = Instant::now();
    for _ in 0..CALLS {
        let _ = black_box(black_box(&system).phase());
    }
    began.elapsed().as_secs_f64() / f64::from(CALLS)
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / sortie_files::MEGABYTE as f64
}
