//! Reads a score: its pieces, their sections, and who plays what in each.

use super::{
    harmony::{self, Chord},
    orchestra::{self, Instrument},
    part::{Note, Section},
};
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;

/// Each dynamic, with its MIDI velocity.
const DYNAMICS: [(&str, f64); 6] = [("pp", 42.0), ("p", 55.0), ("mp", 68.0), ("mf", 82.0), ("f", 97.0), ("ff", 110.0)];

/// A note as it is played. Its start is counted from the start of the piece.
pub struct Played {
    pub instrument: &'static Instrument,
    pub note: Note,
    pub velocity: f64,
}

/// What goes into one file.
pub struct Layer {
    pub name: String,
    /// Its root mean square, in decibels.
    pub level: f32,
    pub notes: Vec<Played>,
}

#[derive(Default)]
pub struct Piece {
    /// Quarter notes in a minute.
    pub tempo: f64,
    eighths_a_bar: f64,
    pub eighths: f64,
    pub is_loop: bool,
    /// The piece itself, and then what may be laid over it.
    pub layers: Vec<Layer>,
}

#[derive(Default)]
struct Reader<'a> {
    pieces: Vec<Piece>,
    tunes: HashMap<&'a str, &'a str>,
    /// The lines of each group of parts that sections share.
    bands: HashMap<&'a str, Vec<&'a str>>,
    open_band: Option<&'a str>,
    section: Section,
}

/// Reads the pieces of a score, which may quote the themes. It adds what is wrong to `problems`.
pub fn read(themes: &str, text: &str, path: &str, problems: &mut Vec<String>) -> Vec<Piece> {
    let mut reader = Reader::default();
    for (path, text) in [(super::THEMES, themes), (path, text)] {
        for (index, line) in text.lines().enumerate() {
            if let Err(problem) = reader.line(line.trim()) {
                problems.push(format!("{path}:{}: {problem:#}", index + 1));
            }
        }
    }
    reader.pieces
}

fn velocity(dynamic: &str) -> Result<f64> {
    let known = DYNAMICS.iter().find(|(name, _)| *name == dynamic);
    Ok(known.with_context(|| format!("{dynamic:?} is no dynamic"))?.1)
}

/// Splits a word such as `horns-12` into a name and a number of semitones.
fn name_and_shift(word: &str) -> Result<(&str, i32)> {
    match word.find(['+', '-']) {
        Some(sign) => Ok((&word[..sign], word[sign..].parse()?)),
        None => Ok((word, 0)),
    }
}

impl<'a> Reader<'a> {
    fn piece(&mut self) -> Result<&mut Piece> {
        self.pieces.last_mut().context("no piece has begun")
    }

    fn line(&mut self, line: &'a str) -> Result<()> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        let (head, body) = line.split_once(": ").unwrap_or((line, ""));
        let words: Vec<&str> = head.split_whitespace().collect();
        match words[..] {
            [kind @ ("loop" | "cue"), tempo, metre] => {
                let (count, unit) = metre.split_once('/').context("a metre is written as 4/4")?;
                let eighths_a_bar = 8.0 * count.parse::<f64>()? / unit.parse::<f64>()?;
                let is_loop = kind == "loop";
                self.pieces.push(Piece { tempo: tempo.parse()?, eighths_a_bar, is_loop, ..Piece::default() });
            }
            ["layer", name, level] => {
                self.piece()?.layers.push(Layer { name: name.into(), level: level.parse()?, notes: Vec::new() });
            }
            ["tune", name] => ensure!(self.tunes.insert(name, body).is_none(), "there are two tunes {name:?}"),
            ["band", name] => self.open_band = Some(name),
            ["section", _] => self.begin_section(body)?,
            ["with", ref names @ ..] => {
                for name in names {
                    for line in self.bands.get(name).with_context(|| format!("there is no band {name:?}"))?.clone() {
                        self.part(line).with_context(|| format!("in {line:?}"))?;
                    }
                }
            }
            _ => match self.open_band {
                Some(band) => self.bands.entry(band).or_default().push(line),
                None => self.part(line)?,
            },
        }
        Ok(())
    }

    fn begin_section(&mut self, chords: &str) -> Result<()> {
        let mut bars = Vec::new();
        for bar in chords.split('|') {
            let chords: Vec<Chord> = bar.split_whitespace().map(Chord::read).collect::<Result<_>>()?;
            ensure!(!chords.is_empty(), "a bar has no chord");
            bars.push(chords);
        }
        self.open_band = None;
        self.section = Section { eighths_a_bar: self.piece()?.eighths_a_bar, bars };
        self.piece()?.eighths += self.section.length();
        Ok(())
    }

    /// The notes of what follows a part's colon.
    fn notes(&self, body: &str, instrument: &Instrument) -> Result<Vec<Note>> {
        let words: Vec<&str> = body.split_whitespace().collect();
        match words[..] {
            ["hold", middle] => Ok(self.section.held(harmony::pitch(middle)?)),
            ["figure", anchor, ref patterns @ ..] => self.section.figure(harmony::pitch(anchor)?, patterns, false),
            ["beat", ref patterns @ ..] => self.section.figure(*instrument.pitches.start(), patterns, true),
            ["quote", tune] => {
                let (name, shift) = name_and_shift(tune)?;
                self.section.tune(self.tunes.get(name).with_context(|| format!("there is no tune {name:?}"))?, shift)
            }
            _ => self.section.tune(body, 0),
        }
    }

    fn part(&mut self, line: &str) -> Result<()> {
        let (layer, line) = line.strip_prefix("+ ").map_or((0, line), |rest| (1, rest));
        let (head, body) = line.split_once(": ").context("a part is written as `INSTRUMENT DYNAMIC: NOTES`")?;
        let Some((players, dynamics)) = head.rsplit_once(' ') else { bail!("the part has no dynamic") };
        let (first, last) = dynamics.split_once(['<', '>']).unwrap_or((dynamics, dynamics));
        let (first, last) = (velocity(first)?, velocity(last)?);
        let length = self.section.length();

        for player in players.split_whitespace() {
            let (name, shift) = name_and_shift(player)?;
            let instrument = orchestra::instrument(name)?;
            let notes = self.notes(body, instrument)?;
            let piece = self.piece()?;
            let section_start = piece.eighths - length;
            let layer = piece.layers.get_mut(layer).context("the piece has no such layer")?;
            for note in notes {
                let pitch = note.pitch + shift;
                ensure!(instrument.pitches.contains(&pitch), "pitch {pitch} is out of range for the {name}");
                let velocity = first + (last - first) * note.start / length + note.stress;
                let note = Note { start: section_start + note.start, pitch, ..note };
                layer.notes.push(Played { instrument, note, velocity });
            }
        }
        Ok(())
    }
}
