//! Starting other programs, such as FFmpeg.

use std::{ffi::OsStr, process::Command};

/// A program that works unseen. Windows would open a console for it, as the game has none.
/// Take its output through pipes, as it cannot print on the game's terminal there.
pub fn unseen(program: impl AsRef<OsStr>) -> Command {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new(program);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}
