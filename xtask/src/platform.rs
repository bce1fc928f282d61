//! The system that the game is built for: this one, or Windows from Linux.

use crate::{
    Result, cargo, output, run,
    system::{self, Purpose},
    toolchain,
};
use std::{env::consts, path::PathBuf, process::Command};

/// The target of a build for Windows that is made on another system.
pub const MINGW: &str = "x86_64-pc-windows-gnu";

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Here,
    WindowsFromElsewhere,
}

impl Platform {
    pub fn windows() -> Self {
        if cfg!(windows) { Self::Here } else { Self::WindowsFromElsewhere }
    }

    pub fn is_windows(self) -> bool {
        self == Self::windows()
    }

    /// Its system and processor, as `linux-x86_64`.
    pub fn name(self) -> String {
        match self {
            Self::Here => format!("{}-{}", consts::OS, consts::ARCH),
            Self::WindowsFromElsewhere => "windows-x86_64".into(),
        }
    }

    /// The folder that cargo builds its programs and libraries in.
    pub fn output(self) -> Result<PathBuf> {
        match self {
            Self::Here => output(),
            Self::WindowsFromElsewhere => Ok(output()?.with_file_name(MINGW).join("release")),
        }
    }

    pub fn library_file(self, crate_name: &str) -> String {
        match self {
            Self::Here => format!("{}{crate_name}{}", consts::DLL_PREFIX, consts::DLL_SUFFIX),
            Self::WindowsFromElsewhere => format!("{crate_name}.dll"),
        }
    }

    /// The flags that tell cargo to build the game for it. Only Linux is taken to have an SDL2 of its own.
    pub fn flags(self) -> String {
        let windows = "--features sortie-host/bundled-sdl,sortie-cli/windows-program";
        match self {
            Self::WindowsFromElsewhere => format!("--target {MINGW} {windows}"),
            Self::Here if cfg!(windows) => windows.into(),
            Self::Here if cfg!(target_os = "macos") => "--features sortie-host/bundled-sdl".into(),
            Self::Here => String::new(),
        }
    }

    /// A command of cargo's that builds the game for it.
    pub fn cargo(self, verb: &str, arguments: &str) -> Result<Command> {
        let mut command = cargo(&format!("{verb} --release --locked {} {arguments}", self.flags()));
        match self {
            Self::WindowsFromElsewhere => {
                command.envs(toolchain::settings_for_mingw()?);
            }
            Self::Here if cfg!(windows) => {
                command.envs(toolchain::cmake_of_visual_studio().map(|cmake| ("CMAKE", cmake)));
            }
            Self::Here => {}
        }
        Ok(command)
    }

    /// Installs what is missing, and builds the workspace's default members, which are the host and the plugins.
    pub fn build_game(self) -> Result {
        system::provide(if self == Self::Here { Purpose::Playing } else { Purpose::BuildingForWindows })?;
        run(&mut self.cargo("build", "")?)
    }
}
