//! Installs the system's packages that building, playing and testing need, or says how to.

use crate::{Result, run};
use std::{env, process::Command};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Playing,
    Testing,
    SlowChecks,
    BuildingForWindows,
    RunningWine,
}

impl Purpose {
    /// Whether it takes all that another does.
    fn includes(self, other: Self) -> bool {
        match self {
            _ if self == other => true,
            Self::Playing | Self::BuildingForWindows => false,
            Self::Testing => other == Self::Playing,
            Self::SlowChecks | Self::RunningWine => Self::Testing.includes(other),
        }
    }
}

/// The package managers that `Need::packages` are for, with the words that install a package.
const MANAGERS: [(&str, &str); 4] = [
    ("apt-get", "sudo apt-get install"),
    ("dnf", "sudo dnf install"),
    ("pacman", "sudo pacman -S --needed"),
    ("brew", "brew install"),
];

struct Need {
    purpose: Purpose,
    /// A program that is on the path if it is there, or a command that then succeeds. With neither, only dpkg can tell.
    probe: &'static str,
    /// Its packages for each of the managers.
    packages: [&'static str; 4],
}

const fn need(purpose: Purpose, probe: &'static str, packages: [&'static str; 4]) -> Need {
    Need { purpose, probe, packages }
}

/// Luau needs the MinGW whose C++ has threads.
const MINGW_PACKAGES: [&str; 4] =
    ["g++-mingw-w64-x86-64-posix", "mingw64-gcc-c++ mingw64-winpthreads-static", "mingw-w64-gcc", "mingw-w64"];

const NEEDS: &[Need] = &[
    need(Purpose::Playing, "c++", ["g++", "gcc-c++", "gcc", "llvm"]),
    need(Purpose::Playing, "pkg-config", ["pkg-config", "pkgconf-pkg-config", "pkgconf", ""]),
    need(Purpose::Playing, "pkg-config --exists sdl2", ["libsdl2-dev", "SDL2-devel", "sdl2-compat", ""]),
    // There SDL2 is built from its source.
    need(Purpose::Playing, "cmake", ["", "", "", "cmake"]),
    need(Purpose::Playing, "pkg-config --exists alsa", ["libasound2-dev", "alsa-lib-devel", "alsa-lib", ""]),
    need(Purpose::Playing, "", ["libgl1 libegl1 libgl1-mesa-dri", "", "", ""]),
    need(Purpose::Testing, "Xvfb", ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb", ""]),
    need(Purpose::Testing, "", ["xfonts-base", "", "", ""]),
    need(Purpose::Testing, "xdotool", ["xdotool", "xdotool", "xdotool", ""]),
    need(Purpose::Testing, "setxkbmap", ["x11-xkb-utils", "setxkbmap", "xorg-setxkbmap", ""]),
    need(Purpose::Testing, "xclip", ["xclip", "xclip", "xclip", ""]),
    need(Purpose::Testing, "ffprobe", ["ffmpeg", "ffmpeg-free", "ffmpeg", "ffmpeg"]),
    need(Purpose::Testing, "mypy", ["mypy", "python3-mypy", "mypy", "mypy"]),
    need(Purpose::SlowChecks, "valgrind", ["valgrind", "valgrind", "valgrind", ""]),
    need(Purpose::SlowChecks, "", ["libopenal1", "", "", ""]),
    need(Purpose::BuildingForWindows, "cc", ["gcc", "gcc", "gcc", "llvm"]),
    need(Purpose::BuildingForWindows, "x86_64-w64-mingw32-g++", MINGW_PACKAGES),
    need(Purpose::BuildingForWindows, "cmake", ["cmake"; 4]),
    need(Purpose::BuildingForWindows, "make", ["make"; 4]),
    need(Purpose::BuildingForWindows, "zip", ["zip"; 4]),
    need(Purpose::RunningWine, "wine", ["wine wine64", "wine", "wine", ""]),
    need(Purpose::RunningWine, "unzip", ["unzip"; 4]),
];

fn succeeds(line: &str) -> bool {
    let words: Vec<&str> = line.split(' ').collect();
    Command::new(words[0]).args(&words[1..]).output().is_ok_and(|output| output.status.success())
}

fn stdout(program: &str, arguments: &[&str]) -> String {
    Command::new(program)
        .args(arguments)
        .output()
        .map(|output| String::from_utf8_lossy(&output.stdout).trim().into())
        .unwrap_or_default()
}

fn is_on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}

pub fn provide(purpose: Purpose) -> Result {
    if purpose.includes(Purpose::Testing) && !(succeeds("cargo fmt --version") && succeeds("cargo clippy --version")) {
        eprintln!("Installing rustfmt and clippy.");
        run(Command::new("rustup").args(["component", "add", "rustfmt", "clippy"]))?;
    }
    if cfg!(windows) {
        // The C++ build tools that Rust itself needs are enough.
        return Ok(());
    }
    let manager = MANAGERS.iter().position(|(program, _)| is_on_path(program));
    let is_met = |need: &&Need| match need.probe {
        "" => {
            manager != Some(0)
                || need.packages[0]
                    .split(' ')
                    .all(|package| stdout("dpkg-query", &["-Wf", "${Status}", package]).contains("ok installed"))
        }
        command if command.contains(' ') => succeeds(command),
        program => is_on_path(program),
    };
    let missing: Vec<&Need> = NEEDS.iter().filter(|need| purpose.includes(need.purpose) && !is_met(need)).collect();
    let packages =
        |manager: usize| missing.iter().flat_map(|need| need.packages[manager].split_whitespace()).collect::<Vec<_>>();
    let line = |manager: usize| format!("\n    {} {}", MANAGERS[manager].1, packages(manager).join(" "));
    match manager {
        Some(manager) if packages(manager).is_empty() => Ok(()),
        Some(0) => install_with_apt(&packages(0))
            .map_err(|cause| format!("{cause}. Install them as an administrator:{}", line(0)).into()),
        Some(manager) => {
            Err(format!("some system packages are missing. Install them, and run this again:{}", line(manager)).into())
        }
        None if missing.is_empty() => Ok(()),
        None => Err(format!(
            "some system packages are missing. One of these installs them:{}",
            (0..4).map(line).collect::<String>()
        )
        .into()),
    }
}

fn install_with_apt(packages: &[&str]) -> Result {
    let is_root = stdout("id", &["-u"]) == "0";
    eprintln!("Installing with apt{}: {}", if is_root { "" } else { ", through sudo" }, packages.join(" "));
    let apt = |words: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        if !is_root {
            command.arg("env");
        }
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]);
        // The game's own output may be on its way to a program.
        run(command.args(words).stdout(std::io::stderr()))
    };
    // One broken source should not stop packages that come from another.
    apt(&["update"]).unwrap_or_else(|cause| eprintln!("warning: {cause}"));
    apt(&[&["install", "-y", "--no-install-recommends"], packages].concat())
}
