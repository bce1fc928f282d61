//! What `sortie check` asks of the radio.

use crate::{keys::LinesFile, library::split_file_and_occasion, network::RadioNetwork, panels::film};
use sortie_sdk::{
    abi_stable::std_types::ROption,
    check::{self, Inspector, InspectorRef, NameChecker, NameCheckerRef},
    portrait::{self, Portrait},
    prelude::*,
    words,
};
use std::rc::Rc;

/// The kind of name that is `FILE.OCCASION`.
pub const LINES: &str = "lines";

pub fn provide(host: &Host, radio: &Rc<RadioNetwork>) -> Result {
    host.provide("radio", InspectorRef::of(LinesInspector { host: *host }))?;
    host.provide("portraits", InspectorRef::of(FilmInspector { host: *host }))?;
    host.provide(LINES, NameCheckerRef::of(LineNames { radio: radio.clone() }))?;
    host.provide("portraits", NameCheckerRef::of(PortraitNames { host: *host }))
}

struct LinesInspector {
    host: Host,
}

impl Inspector for LinesInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        if !path.to_lowercase().ends_with(".toml") {
            return Ok(false);
        }
        self.host.document::<LinesFile>(&path, "radio")?;
        Ok(true)
    }
}

struct FilmInspector {
    host: Host,
}

impl Inspector for FilmInspector {
    fn inspect(&self, view: &View, path: RStr<'_>) -> Result<bool> {
        let path = path.to_lowercase();
        let Some(stem) = path.strip_suffix(".toml") else { return Ok(false) };
        film::read(&self.host, &path)?;
        let name = stem.rsplit('/').next().unwrap_or_default();
        PortraitNames { host: self.host }.check_name(view, name.into())?;
        Ok(true)
    }
}

struct LineNames {
    radio: Rc<RadioNetwork>,
}

impl NameChecker for LineNames {
    fn check_name(&self, _: &View, name: RStr<'_>) -> Result {
        let (file, _) = split_file_and_occasion(&name);
        check::file_name(&self.radio.game.host.files, "radio", file)?;
        self.radio.library.check_occasion(&name)
    }

    fn names(&self, view: &View) -> Result<ROption<RVec<RString>>> {
        let mut names = RVec::new();
        for file_name in check::names(&self.radio.game.host, view, "radio")? {
            // A file that cannot be read has no line to offer.
            let Ok(file) = self.radio.library.file(&file_name) else { continue };
            for line in &file.lines {
                let dot = if line.on.is_empty() { "" } else { "." };
                names.push(format!("{file_name}{dot}{}", line.on).into());
            }
        }
        Ok(ROption::RSome(names))
    }
}

struct PortraitNames {
    host: Host,
}

impl NameChecker for PortraitNames {
    fn check_name(&self, _: &View, name: RStr<'_>) -> Result {
        if Portrait::find(&self.host.files, &name).is_some() {
            return Ok(());
        }
        check::file_name(&self.host.files, "portraits", &name)?;
        let error = Error::new(format_args!("the portrait {:?} is no kind of picture that the game reads", &*name));
        Err(error.help(format_args!("save it as {}.", words::one_of(portrait::ENDINGS))))
    }
}
