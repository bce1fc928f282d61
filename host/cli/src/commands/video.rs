//! `replay --video`: draws a recording frame by frame, and has ffmpeg join the frames and the sound.
//!
//! ffmpeg only ever sees plain names in a folder of its own, so the player's path cannot be taken for an option.

use crate::arguments::flight::ReplayArguments;
use sortie_files::{folder_of, output, report::cannot};
use sortie_host::{
    journal::Recording,
    quit,
    screen::Screen,
    session::{Context, Run},
    window::Window,
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, options, prelude::*};
use std::{
    io::Write,
    path::Path,
    process::{Child, Command, Stdio},
};

const TICKS_A_FRAME: u32 = 2;
const FRAMES_A_SECOND: u32 = TICKS_PER_SECOND / TICKS_A_FRAME;
const SOUND_FILE: &str = "sound.wav";

pub fn film(context: &Context, arguments: &ReplayArguments, out: &Path) -> Result {
    let file = &arguments.file;
    output::check_distinct([&**file], [out])?;
    let recording = Recording::read(file, &context.setup.schema)?;
    recording.header.seats().check(arguments.seat)?;
    output::make_folder_of(out)?;
    let temporary = tempfile::tempdir_in(folder_of(out)).map_err(cannot("write", out))?;
    let folder = temporary.path();
    let ending = container_of(out);
    let picture_file = format!("picture.{ending}");
    let film_file = format!("film.{ending}");
    // Most codecs need even sides.
    let [width, height] = arguments.size.map(|side| side.next_multiple_of(2));
    let raw_frames = format!("-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {FRAMES_A_SECOND} -i -");
    let mut encoder = start_ffmpeg(folder, &format!("{raw_frames} -pix_fmt yuv420p {picture_file}"))?;

    let mut start = context.start(context.config()?);
    start.seats.local = arguments.seat;
    options::WAV.write(&mut start.options, Some(folder.join(SOUND_FILE).to_string_lossy().into_owned()));
    let screen = Screen::new(Window::unseen()?);
    let last_tick = recording.last_tick();
    quit::listen();
    let mut run = Run::replay(context, recording, start, Some(&screen))?;
    while !run.is_done(last_tick) && !quit::is_asked() {
        run.rush((run.mission.ticks_run + TICKS_A_FRAME - 1).min(last_tick))?;
        run.mission.draw(&screen, [width, height], 1.0, &[], &[])?;
        let picture = screen.output.picture();
        if encoder.stdin.as_mut().is_none_or(|pipe| pipe.write_all(picture.as_raw()).is_err()) {
            // ffmpeg has stopped, and will say why.
            break;
        }
    }
    if let Some(departure) = run.departure.take() {
        context.setup.notices.warn(&departure);
    }
    let finished = run.finish();
    wait_for(encoder, out)?;
    finished?;

    let sound = if folder.join(SOUND_FILE).exists() { format!("-i {SOUND_FILE}") } else { String::new() };
    wait_for(start_ffmpeg(folder, &format!("-i {picture_file} {sound} -c:v copy {film_file}"))?, out)?;
    std::fs::rename(folder.join(film_file), out).map_err(cannot("write", out))
}

/// The ending of the film's name, which tells ffmpeg what kind of file to make.
fn container_of(out: &Path) -> String {
    match out.extension().and_then(|ending| ending.to_str()) {
        Some(ending) if !ending.is_empty() && ending.chars().all(|letter| letter.is_ascii_alphanumeric()) => {
            ending.to_lowercase()
        }
        _ => "mp4".into(),
    }
}

fn start_ffmpeg(folder: &Path, arguments: &str) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    command.current_dir(folder).args(["-loglevel", "error"]).args(arguments.split_whitespace()).stdin(Stdio::piped());
    command.spawn().map_err(|cause| {
        let error = Error::new(format_args!("cannot run ffmpeg, which makes the video: {}", cause.kind()));
        error.help("install ffmpeg, and put it on the PATH.")
    })
}

/// Ends ffmpeg's input, and waits for it to finish.
fn wait_for(mut ffmpeg: Child, out: &Path) -> Result {
    drop(ffmpeg.stdin.take());
    if quit::patiently(|| ffmpeg.wait()).is_ok_and(|status| status.success()) {
        return Ok(());
    }
    Err(cannot("write", out)("ffmpeg failed")
        .help("its reason is above. A name that ends in .mp4 or .mkv should work."))
}
