//! Writes the mix to a WAV file of 16-bit stereo.

use crate::dsp::{Block, RATE};
use hound::{SampleFormat, WavSpec, WavWriter};
use sortie_sdk::prelude::*;
use std::{
    fs::File,
    io::BufWriter,
    path::{Path, PathBuf},
};
use tempfile::TempPath;

const SPEC: WavSpec = WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
/// Six hours. A WAV file counts its bytes in 32 bits, which is a little more than that.
const MOST_SAMPLES: u32 = 6 * 3600 * 2 * RATE;

/// A file that takes its name only when it is complete. A failure is kept, and reported at the end.
pub struct WavFile {
    path: PathBuf,
    draft: hound::Result<Draft>,
}

struct Draft {
    writer: WavWriter<BufWriter<File>>,
    /// Where it is being written, unless that is the final path itself.
    temporary_path: Option<TempPath>,
}

impl Draft {
    fn create(path: &Path) -> hound::Result<Self> {
        // A pipe or a device cannot be replaced, so it is written as it is.
        if path.exists() && !path.is_file() {
            let writer = WavWriter::new(BufWriter::new(File::create(path)?), SPEC)?;
            return Ok(Self { writer, temporary_path: None });
        }
        let folder = match path.parent() {
            Some(folder) if folder != Path::new("") => folder,
            _ => Path::new("."),
        };
        std::fs::create_dir_all(folder)?;
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, temporary_path) = temporary.into_parts();
        Ok(Self { writer: WavWriter::new(BufWriter::new(file), SPEC)?, temporary_path: Some(temporary_path) })
    }

    fn write(&mut self, block: &Block) -> hound::Result<()> {
        if self.writer.len() >= MOST_SAMPLES {
            return Err(std::io::Error::other("a WAV file holds six hours at most").into());
        }
        for sample in block.iter().flat_map(|frame| &frame[..usize::from(SPEC.channels)]) {
            self.writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        Ok(())
    }

    fn finish(self, path: &Path) -> hound::Result<()> {
        self.writer.finalize()?;
        if let Some(temporary_path) = self.temporary_path {
            temporary_path.persist(path).map_err(|failure| failure.error)?;
        }
        Ok(())
    }
}

impl WavFile {
    pub fn create(path: PathBuf) -> Self {
        Self { draft: Draft::create(&path), path }
    }

    pub fn has_failed(&self) -> bool {
        self.draft.is_err()
    }

    pub fn write(&mut self, block: &Block) {
        if let Ok(draft) = &mut self.draft
            && let Err(failure) = draft.write(block)
        {
            self.draft = Err(failure);
        }
    }

    pub fn finish(self) -> Result {
        let Self { path, draft } = self;
        draft.and_then(|draft| draft.finish(&path)).map_err(|cause| {
            Error::new(format_args!("cannot write {}: {cause}", path.display()))
                .help("check the path, and that you may use it.")
        })
    }
}
