//! Has FFmpeg decode a file's pictures or its sound, a little ahead of their being wanted.
//!
//! FFmpeg only sees a copy with a plain name, in a folder of its own, so no name can be taken for an option or an
//! address. It may open nothing but files, and only of kinds that do not refer to others, as playlists do.

use sortie_sdk::{abi::game::movie::SOUNDTRACK_RATE, prelude::*, process};
use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::PathBuf,
    process::{Child, ChildStdout, Stdio},
    rc::Rc,
    sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError, sync_channel},
    time::Duration,
};
use tempfile::TempDir;

const COPY: &str = "input";
const CONTAINERS: &str = "bink,matroska,mov,ogg,wav,flac,mp3";
const MOST_PIXELS: usize = 8192 * 4096;
/// Every movie is brought to this rate, and to no more than this size.
pub const FRAMES_A_SECOND: u32 = 30;
const WIDEST: usize = 1920;
const TALLEST: usize = 1080;
/// How many pictures, or runs of sound, are decoded before they are wanted.
const AHEAD: usize = 8;
/// The frames in a run of sound.
const RUN: usize = 4800;
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub enum Failure {
    NotInstalled,
    Other(Error),
}

impl From<Error> for Failure {
    fn from(problem: Error) -> Self {
        Self::Other(problem)
    }
}

/// A copy of a file of the game's tree, which is deleted when nothing has it any more.
#[derive(Clone)]
pub struct Source {
    path: String,
    folder: Rc<TempDir>,
    /// What its width is multiplied by, beyond what FFmpeg knows of.
    stretch: f64,
}

/// A Bink movie's header may ask for it to be shown twice as wide or twice as high, which FFmpeg takes no notice of.
fn stretch_of(file: &[u8]) -> f64 {
    const SCALING_BYTE: usize = 0x27;
    match file.get(SCALING_BYTE).filter(|_| file.starts_with(b"BIK")).map(|flags| flags >> 4) {
        Some(1 | 2) => 0.5,
        Some(3) => 2.0,
        _ => 1.0,
    }
}

fn cannot_show(path: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("cannot show {path}: {cause}"))
}

impl Source {
    pub fn copy(host: &Host, path: &str) -> Result<Self> {
        let bytes = host.files.bytes(path.into())?;
        let failed = |cause: io::Error| cannot_show(path, cause).help("make room in the folder for temporary files.");
        let folder = tempfile::tempdir().map_err(failed)?;
        fs::write(folder.path().join(COPY), &bytes).map_err(failed)?;
        Ok(Self { path: path.into(), folder: Rc::new(folder), stretch: stretch_of(&bytes) })
    }
}

/// One running FFmpeg, and what a thread has read from it so far. It is stopped when this is dropped.
pub struct Decoder<T> {
    ffmpeg: Child,
    items: Receiver<T>,
    /// The file that FFmpeg writes its complaints in.
    log: PathBuf,
    source: Source,
}

/// What a decoder has for now.
pub enum Next<T> {
    Ready(T),
    NotYet,
    Ended,
}

impl<T: Send + 'static> Decoder<T> {
    /// `stream` is FFmpeg's letter for the kind of stream, and `output` says what to make of it.
    fn spawn(
        source: &Source,
        stream: char,
        output: &[&str],
        read: fn(&mut BufReader<ChildStdout>) -> Option<T>,
    ) -> std::result::Result<Self, Failure> {
        let folder = source.folder.path();
        let log = folder.join(format!("{stream}.log"));
        let mut command = process::unseen("ffmpeg");
        command
            .current_dir(folder)
            .args(["-nostdin", "-loglevel", "error", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS])
            .args(["-max_pixels", &MOST_PIXELS.to_string(), "-i", &format!("file:{COPY}")])
            .args(["-map", &format!("0:{stream}:0")])
            .args(output)
            .arg("pipe:1")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(File::create(&log).map_err(|cause| cannot_show(&source.path, cause))?);
        let mut ffmpeg = command.spawn().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Failure::NotInstalled,
            _ => cannot_show(&source.path, format_args!("FFmpeg does not start: {cause}")).into(),
        })?;

        let (sender, items) = sync_channel(AHEAD);
        if let Some(pipe) = ffmpeg.stdout.take() {
            std::thread::spawn(move || {
                let mut pipe = BufReader::new(pipe);
                while read(&mut pipe).is_some_and(|item| sender.send(item).is_ok()) {}
            });
        }
        Ok(Self { ffmpeg, items, log, source: source.clone() })
    }

    pub fn take(&mut self) -> Next<T> {
        match self.items.try_recv() {
            Ok(item) => Next::Ready(item),
            Err(TryRecvError::Empty) => Next::NotYet,
            Err(TryRecvError::Disconnected) => Next::Ended,
        }
    }

    pub fn wait_for_first(&mut self) -> Result<T> {
        self.items.recv_timeout(LONGEST_WAIT).map_err(|cause| match cause {
            RecvTimeoutError::Timeout => cannot_show(&self.source.path, "FFmpeg does not answer"),
            RecvTimeoutError::Disconnected => self.complaint(),
        })
    }

    /// Why it has ended with nothing to give.
    pub fn complaint(&self) -> Error {
        let log = fs::read(&self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let first_line = log.lines().next().unwrap_or("it has no pictures");
        // FFmpeg starts a line with the name and address of the piece of it that speaks, or with the copy's name.
        let cause = first_line.rsplit("] ").next().unwrap_or_default().trim_start_matches(&format!("file:{COPY}: "));
        let cause: String = cause.chars().filter(|letter| !letter.is_control()).collect();
        cannot_show(&self.source.path, format_args!("FFmpeg says {cause:?}"))
            .help("the file is damaged or of another kind. Copy it again, or save it as WebM or MP4.")
    }
}

impl<T> Drop for Decoder<T> {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}

pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

pub type Pictures = Decoder<Picture>;

/// Reads a PPM file as FFmpeg writes one: a line each for its kind, its size and its depth, and then its pixels.
fn read_picture(pipe: &mut impl BufRead) -> Option<Picture> {
    let header: Vec<String> = pipe.take(64).lines().take(3).collect::<io::Result<_>>().ok()?;
    let (width, height) = header.get(1)?.split_once(' ')?;
    let width = width.parse().ok().filter(|width| (1..=WIDEST).contains(width))?;
    let height: usize = height.parse().ok().filter(|height| (1..=TALLEST).contains(height))?;
    let mut colours = vec![[0; 3]; width * height];
    pipe.read_exact(colours.as_flattened_mut()).ok()?;
    let pixels = colours.into_iter().map(|[red, green, blue]| [red, green, blue, u8::MAX]).collect();
    Some(Picture { width, pixels })
}

impl Pictures {
    pub fn start(source: &Source) -> std::result::Result<Self, Failure> {
        // The pixels are made square, and then the picture is shrunk if it is too large.
        let width = format!("iw*sar*{}", source.stretch);
        let share = format!("min(1,min({WIDEST}/({width}),{TALLEST}/ih))");
        let filters = format!("fps={FRAMES_A_SECOND},scale=w='max(1,{width}*{share})':h='max(1,ih*{share})'");
        Self::spawn(
            source,
            'v',
            &["-vf", &filters, "-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe"],
            read_picture,
        )
    }
}

/// Runs of frames, each a left and a right sample. A file with no sound has none.
pub type Sounds = Decoder<Vec<[f32; 2]>>;

fn read_run(pipe: &mut impl BufRead) -> Option<Vec<[f32; 2]>> {
    let mut bytes = Vec::new();
    pipe.take((RUN * size_of::<[f32; 2]>()) as u64).read_to_end(&mut bytes).ok()?;
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect();
    if samples.is_empty() { None } else { Some(samples.as_chunks().0.to_vec()) }
}

impl Sounds {
    pub fn start(source: &Source) -> std::result::Result<Self, Failure> {
        Self::spawn(source, 'a', &["-ac", "2", "-ar", &SOUNDTRACK_RATE.to_string(), "-f", "f32le"], read_run)
    }
}
