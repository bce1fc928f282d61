//! `doctor`: what this machine has, and what is wrong with it.

use sortie_files::report::{self, in_context, printable};
use sortie_host::{
    input::Sticks,
    loader::order::Status,
    mods::Mod,
    screen::Screen,
    session::Context,
    setup::Setup,
    window::{Window, WindowSettings},
};
use sortie_sdk::{abi::host::tools::CheckupRef, prelude::*};
use std::path::Path;

/// The side of the window that is opened to try the display, in pixels.
const TRIAL_WINDOW_SIDE: u32 = 64;

/// Prints findings, one a line.
#[derive(Default)]
struct Findings {
    /// Something is wrong that stops every command.
    has_failed: bool,
}

impl Findings {
    /// Tells of something that the game can do without.
    fn optional(&self, heading: &str, finding: Result<String>) {
        let text = finding.unwrap_or_else(|error| format!("PROBLEM: {error}. {}", error.help));
        report::print(printable(&format!("{heading:<13}{text}")));
    }

    /// Tells of something that fails the check if it is wrong.
    fn required(&mut self, heading: &str, finding: Result<String>) {
        self.has_failed |= finding.is_err();
        self.optional(heading, finding);
    }
}

pub fn examine(context: &Context) -> Result {
    let mut findings = Findings::default();
    examine_files(&context.setup, &mut findings);
    examine_devices(&mut findings)?;
    examine_plugins(context, &mut findings)?;
    if findings.has_failed {
        return Err(Error::new("something above needs mending"));
    }
    Ok(())
}

fn examine_files(setup: &Setup, findings: &mut Findings) {
    findings.optional("sortie", Ok(env!("CARGO_PKG_VERSION").into()));
    findings.optional("home", Ok(setup.home.display().to_string()));
    findings.required("data", game_folder(&setup.game.join("data")));
    findings.required("plugins in", game_folder(&setup.shipped_plugins));
    findings.optional("mods", Ok(list(setup.loaded_mods().map(Mod::id).map(String::from).collect())));
}

fn game_folder(path: &Path) -> Result<String> {
    if !path.is_dir() {
        return Err(Error::new(format_args!("{} is missing", path.display())).help("Install the game again."));
    }
    Ok(path.display().to_string())
}

fn list(names: Vec<String>) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

fn examine_devices(findings: &mut Findings) -> Result {
    let defaults = WindowSettings::read(&Node::default())?;
    let window = match Window::open(&WindowSettings { width: TRIAL_WINDOW_SIDE, height: TRIAL_WINDOW_SIDE, ..defaults })
    {
        Ok(window) => {
            findings.optional("display", Ok(window.video.current_video_driver().into()));
            Ok(window)
        }
        Err(no_display) => {
            findings.optional("display", Err(no_display));
            Window::unseen()
        }
    };
    match window.map(Screen::new) {
        Ok(screen) => {
            findings.required("OpenGL", Ok(screen.output.driver.clone()));
            findings.optional("controllers", Sticks::new(&screen.window.sdl).map(|sticks| list(sticks.names())));
        }
        Err(no_graphics) => {
            findings.required("OpenGL", Err(no_graphics.clone()));
            findings.optional("controllers", Err(no_graphics));
        }
    }
    Ok(())
}

fn examine_plugins(context: &Context, findings: &mut Findings) -> Result {
    let mission = context.idle()?;
    for checkup in mission.registry.all::<CheckupRef>() {
        findings.optional(checkup.link().text(), checkup.examine().map(Into::into));
    }
    let statuses = mission.registry.statuses.borrow();
    let loaded = statuses.iter().filter(|status| matches!(status, Status::Loaded)).count();
    findings.optional("plugins", Ok(format!("{loaded} loaded")));
    for (library, status) in context.setup.libraries.iter().zip(&*statuses) {
        if let Status::Failed(error) = status {
            findings.required("", Err(in_context(library.path.display(), error)));
        }
    }
    Ok(())
}
