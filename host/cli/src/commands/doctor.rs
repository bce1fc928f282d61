//! `doctor`: what this machine has, and what is wrong with it.

use sortie_files::report::{self, printable};
use sortie_host::{
    input::Sticks,
    loader::order::Status,
    screen::Screen,
    session::Context,
    window::{Window, WindowSettings},
};
use sortie_sdk::{abi::host::tools::CheckupRef, prelude::*};

/// Prints one finding, and returns whether it is a good one.
fn say(heading: &str, finding: Result<String>) -> bool {
    let text = finding.as_ref().map_or_else(|error| format!("PROBLEM: {error}. {}", error.help), Clone::clone);
    report::print(printable(&format!("{heading:<13}{text}")));
    finding.is_ok()
}

fn controllers(window: &Window) -> Result<String> {
    let names = Sticks::new(&window.sdl)?.names();
    Ok(if names.is_empty() { "none".into() } else { names.join(", ") })
}

/// A missing display or sound device is told, but only what stops every command fails the check.
pub fn examine(context: &Context) -> Result {
    let setup = &context.setup;
    say("sortie", Ok(env!("CARGO_PKG_VERSION").into()));
    say("home", Ok(setup.home.display().to_string()));
    let folder = |path: std::path::PathBuf| match path.is_dir() {
        true => Ok(path.display().to_string()),
        false => Err(Error::new(format_args!("{} is missing", path.display())).help("Install the game again.")),
    };
    let mut healthy =
        say("data", folder(setup.game.join("data"))) & say("plugins in", folder(setup.shipped_plugins.clone()));
    say(
        "mods",
        Ok(if setup.loaded_mods().next().is_none() {
            "none".into()
        } else {
            setup.loaded_mods().map(|found| found.id()).collect::<Vec<_>>().join(", ")
        }),
    );

    let window = Window::open(&WindowSettings { width: 64, height: 64, ..WindowSettings::read(&Node::default())? });
    say("display", window.as_ref().map(|window| window.video.current_video_driver().into()).map_err(Clone::clone));
    let screen = window.or_else(|_| Window::unseen()).map(Screen::new);
    healthy &= say("OpenGL", screen.as_ref().map(|screen| screen.output.driver.clone()).map_err(Clone::clone));
    say("controllers", screen.and_then(|screen| controllers(&screen.window)));

    let mission = context.idle()?;
    for checkup in mission.registry.all::<CheckupRef>() {
        say(checkup.link().text(), checkup.examine().map(Into::into));
    }
    let statuses = mission.registry.statuses.borrow();
    say("plugins", Ok(format!("{} loaded", statuses.iter().filter(|status| matches!(status, Status::Loaded)).count())));
    for (library, status) in setup.libraries.iter().zip(&*statuses) {
        if let Status::Failed(error) = status {
            healthy &=
                say("", Err(Error { message: format!("{}: {error}", library.path.display()).into(), ..error.clone() }));
        }
    }
    healthy.then_some(()).ok_or_else(|| Error::new("something above needs mending"))
}
