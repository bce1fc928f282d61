//! `replay --video`, and the theatre's videos: draws a recording frame by frame, and has ffmpeg join the frames and the sound.
//!
//! ffmpeg only ever sees plain names in a folder of its own, so the player's path cannot be taken for an option.

use crate::arguments::flight::ReplayArguments;
use sortie_files::{folder_of, output, report::cannot};
use sortie_host::{
    journal::{LAST_TICK, Recording},
    quit,
    screen::Screen,
    session::{Context, Run, WatchedRun},
    shell::playback::{SPEEDS, Watched},
    window::{LONGEST_SIDE, Window},
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, events::jobs::Film, options, prelude::*};
use std::{
    io::Write,
    path::Path,
    process::{Child, Command, Stdio},
};

const TICKS_A_FRAME: u32 = 2;
const FRAMES_A_SECOND: u32 = TICKS_PER_SECOND / TICKS_A_FRAME;
const SOUND_FILE: &str = "sound.wav";

pub fn film(context: &Context, arguments: &ReplayArguments, out: &Path) -> Result {
    let [width, height] = arguments.size;
    let to = arguments.to.unwrap_or(LAST_TICK);
    let film = Film { from: arguments.from, to, seat: arguments.seat, speed: 1.0, width, height, ..Film::default() };
    shoot(context, &Watched { recording: arguments.file.clone(), ..Watched::default() }, film, out, |_| {})
}

fn check_possible(film: &Film) -> Result {
    let Film { from, to, speed, width, height, .. } = *film;
    if from > to {
        let error = Error::new(format_args!("the video would start at tick {from}, after its end at tick {to}"));
        return Err(error.help("start it earlier."));
    }
    if !SPEEDS.contains(&speed) || ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Err(Error::new(format_args!("a video cannot be {width}x{height}, at a speed of {speed}")));
    }
    Ok(())
}

/// Films a stretch of a flight. `tell` is given the share that is done.
pub fn shoot(context: &Context, watched: &Watched, mut film: Film, out: &Path, tell: impl FnMut(f64)) -> Result {
    output::check_distinct([&*watched.recording], [out])?;
    let recording = Recording::read(&watched.recording, &context.setup.schema)?;
    recording.header.seats().check(film.seat)?;
    if watched.preview_of.is_none() {
        film.to = film.to.min(recording.last_tick());
    }
    check_possible(&film)?;
    output::make_folder_of(out)?;
    let temporary = tempfile::tempdir_in(folder_of(out)).map_err(cannot("write", out))?;
    let folder = temporary.path();
    let ending = container_of(out);
    let picture_file = format!("picture.{ending}");
    let film_file = format!("film.{ending}");
    // Most codecs need even sides.
    film.width = film.width.next_multiple_of(2);
    film.height = film.height.next_multiple_of(2);
    let raw_frames = format!("-f rawvideo -pix_fmt rgb24 -s {}x{} -r {FRAMES_A_SECOND} -i -", film.width, film.height);
    let mut encoder = start_ffmpeg(folder, &format!("{raw_frames} -pix_fmt yuv420p {picture_file}"))?;

    let mut start = context.start(context.config()?);
    start.seats.local = film.seat;
    options::FILMING.write(&mut start.options, true);
    options::KEEPSAKE.write(&mut start.options, film.keepsake.clone());
    if film.speed == 1.0 {
        options::WAV.write(&mut start.options, Some(folder.join(SOUND_FILE).to_string_lossy().into_owned()));
    }
    let screen = Screen::new(Window::unseen()?);
    quit::listen();
    let mut run = WatchedRun::load(context, watched, recording, start, Some(&screen), film.from)?.run;
    draw_frames(&mut run, &film, &screen, &mut encoder, tell)?;
    if let Some(departure) = run.departure.take() {
        context.setup.notices.warn(&departure);
    }
    let finished = run.finish();
    wait_for(encoder, out)?;
    finished?;

    let sound = if folder.join(SOUND_FILE).exists() { format!("-i {SOUND_FILE}") } else { String::new() };
    wait_for(start_ffmpeg(folder, &format!("-i {picture_file} {sound} -c:v copy {film_file}"))?, out)?;
    output::rename(&folder.join(film_file), out).map_err(cannot("write", out))
}

/// Runs up to the film's start in silence, and then gives the encoder each frame.
fn draw_frames(run: &mut Run, film: &Film, screen: &Screen, encoder: &mut Child, mut tell: impl FnMut(f64)) -> Result {
    if film.from > 0 {
        run.set(options::HURRIED, true);
        run.rush(film.from - 1)?;
        run.set(options::HURRIED, false);
    }
    let size = [film.width, film.height];
    let [first, last] = [film.from, film.to].map(f64::from);
    for frame in 1_u32.. {
        let time = (first - 1.0 + f64::from(frame * TICKS_A_FRAME) * film.speed).clamp(first, last);
        run.rush(time.ceil() as u32)?;
        let blend = 1.0 - (time.ceil() - time);
        if frame == 1 {
            // What a front does to the view only shows in the frame after.
            run.mission.draw(screen, size, blend, &[], &[])?;
        }
        run.mission.draw(screen, size, blend, &[], &[])?;
        let picture = screen.output.picture();
        // If ffmpeg has stopped, it will say why.
        let is_written = encoder.stdin.as_mut().is_some_and(|pipe| pipe.write_all(picture.as_raw()).is_ok());
        if !is_written || time >= last || run.mission.is_over() || quit::is_asked() {
            break;
        }
        tell((time - first) / (last - first));
    }
    Ok(())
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
