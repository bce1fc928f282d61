//! `replay --video`: draws a recording frame by frame, and has ffmpeg join the frames and the sound.

use sortie_files::{folder_of, report::cannot};
use sortie_host::{
    journal::Recording,
    quit,
    screen::Screen,
    session::{Context, Run},
    window::Window,
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*};
use std::{
    io::Write,
    path::Path,
    process::{Child, Command, Stdio},
};

const TICKS_A_FRAME: u32 = 2;

fn ffmpeg(folder: &Path, arguments: &str) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    // It only ever sees plain names in a folder of its own, so the player's path cannot be taken for an option.
    command.current_dir(folder).args(["-loglevel", "error"]).args(arguments.split(' ')).stdin(Stdio::piped());
    command.spawn().map_err(|cause| {
        Error::new(format_args!("cannot run ffmpeg, which makes the video: {}", cause.kind()))
            .help("install ffmpeg, and put it on the PATH.")
    })
}

fn wait_for(mut ffmpeg: Child, out: &Path) -> Result {
    drop(ffmpeg.stdin.take());
    let failed = || {
        cannot("write", out)("ffmpeg failed").help("its reason is above. A name that ends in .mp4 or .mkv should work.")
    };
    ffmpeg.wait().is_ok_and(|status| status.success()).then_some(()).ok_or_else(failed)
}

pub fn film(context: &Context, file: &Path, out: &Path, size: [u32; 2]) -> Result {
    if file.canonicalize().is_ok_and(|file| out.canonicalize().is_ok_and(|out| out == file)) {
        return Err(Error::new(format_args!("{} would be read and then overwritten", file.display()))
            .help("write to another file."));
    }
    let recording = Recording::read(file, &context.setup.schema)?;
    let folder = std::fs::create_dir_all(folder_of(out))
        .and_then(|()| tempfile::tempdir_in(folder_of(out)))
        .map_err(cannot("write", out))?;
    let is_plain = |ending: &&str| !ending.is_empty() && ending.chars().all(|letter| letter.is_ascii_alphanumeric());
    let ending = out.extension().and_then(|ending| ending.to_str()).filter(is_plain).unwrap_or("mp4").to_lowercase();
    // Most codecs need even sides.
    let ([width, height], rate) = (size.map(|side| side.next_multiple_of(2)), TICKS_PER_SECOND / TICKS_A_FRAME);
    let frames =
        format!("-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i - -pix_fmt yuv420p picture.{ending}");
    let mut encoder = ffmpeg(folder.path(), &frames)?;

    let (mut start, wav) = (context.start(context.config()?), folder.path().join("sound.wav"));
    start.options = start.options.with("wav", wav.to_string_lossy().into_owned());
    let screen = Screen::new(Window::unseen()?);
    let last_tick = recording.last_tick();
    quit::listen();
    let mut run = Run::replay(context, recording, start, Some(&screen))?;
    while !run.is_done(last_tick) && !quit::is_asked() {
        run.rush((run.mission.ticks_run + TICKS_A_FRAME - 1).min(last_tick))?;
        run.mission.draw(&screen, [width, height], 1.0, &[], &[])?;
        if encoder.stdin.as_mut().is_none_or(|pipe| pipe.write_all(&screen.output.pixels().0).is_err()) {
            break;
        }
    }
    run.departure.take().inspect(|departure| context.setup.notices.warn(departure));
    wait_for(encoder, out).and(run.finish())?;
    let sound = if wav.exists() { " -i sound.wav" } else { "" };
    wait_for(ffmpeg(folder.path(), &format!("-i picture.{ending}{sound} -c:v copy film.{ending}"))?, out)?;
    std::fs::rename(folder.path().join(format!("film.{ending}")), out).map_err(cannot("write", out))
}
