//! Reads a whole install, for the report that `sortie check --game-dir` prints.

use crate::{
    NOTICE, campaign, contents,
    formats::{
        film::Film,
        speech,
        stats::{GunStats, MissileStats, PilotStats, ShipStats},
        wave::Wave,
    },
    install::Install,
    media, model, nebula, ships,
};
use sortie_sdk::{
    abi::host::{files::Survey, tools::DescriberRef},
    prelude::*,
};
use std::collections::BTreeSet;

pub fn take(host: &Host, install: &Install) -> Result<Survey> {
    let mut report = Report { install, survey: Survey::default() };
    let version = env!("CARGO_PKG_VERSION");
    report.say(&format!("StarLancer in {}, read by Sortie {version}", install.folder.display()));
    report.say(NOTICE);
    report.survey.problems.extend(install.problems.iter().cloned());
    report.archives();
    report.tables();
    report.tally("textures", &install.cache.textures, |texture| install.cache.picture(texture, install.palette()?));
    report.models();
    report.tally("ship types", install.types(), |kind| ships::file(install, kind));
    report.holders("sets of sprites", "spr");
    report.holders("fonts", "fnt");
    report.holders("banks of sounds", "fat");
    report.tally("pieces of music", install.loose("music", ".wav"), |name| {
        let file = install.file(&format!("music/{name}"))?;
        Wave::read(&file.bytes())?.to_pcm()
    });
    report.media();
    report.campaign();
    report.missions(host)?;
    Ok(report.survey)
}

/// A survey that is being written.
struct Report<'a> {
    install: &'a Install,
    survey: Survey,
}

impl Report<'_> {
    fn say(&mut self, line: &str) {
        self.survey.text.push_str(line);
        self.survey.text.push('\n');
    }

    /// Tries each of some things, and says how many could be read.
    fn tally<T, U>(&mut self, what: &str, things: impl IntoIterator<Item = T>, mut read: impl FnMut(T) -> Result<U>) {
        let mut tried = 0;
        let mut succeeded = 0;
        for thing in things {
            tried += 1;
            match read(thing) {
                Ok(_) => succeeded += 1,
                Err(problem) if self.survey.problems.contains(&problem) => {}
                Err(problem) => self.survey.problems.push(problem),
            }
        }
        self.say(&format!("{what}: {succeeded} of {tried} read"));
    }

    fn archives(&mut self) {
        for archive in &self.install.archives {
            let members = archive.members.iter().filter(|member| !member.name.to_lowercase().ends_with(".bik"));
            self.tally(&archive.stream.name, members, |member| archive.read(member));
        }
    }

    fn tables(&mut self) {
        let install = self.install;
        let tables = [
            install.stats::<ShipStats>().map(drop),
            install.stats::<GunStats>().map(drop),
            install.stats::<MissileStats>().map(drop),
            install.stats::<PilotStats>().map(drop),
        ];
        self.tally("tables of stats", tables, |read| read);
        let mut libraries = vec![install.strings().map(drop)];
        if !install.loose("", campaign::TERMINAL_STRINGS).is_empty() {
            libraries.push(campaign::terminal_strings(install).map(drop));
        }
        self.tally("libraries of text", libraries, |read| read);
    }

    fn campaign(&mut self) {
        let whole = campaign::order::NUMBERS.len();
        let missing = campaign::order::Order::of(self.install).count_missing();
        self.say(&format!("the campaign: {} of its {whole} missions are here", whole - missing));
    }

    fn models(&mut self) {
        let install = self.install;
        let mut lacking = BTreeSet::new();
        self.tally("models", install.members(".shp"), |name| {
            let file = install.file(&name)?;
            let assembly = install.assemble(name.trim_end_matches(".shp"), &file)?;
            let levels = assembly.pieces.iter().flat_map(|piece| &piece.part().levels);
            for texture in levels.flat_map(|level| &level.materials) {
                let texture = texture.to_lowercase();
                if !texture.is_empty() && install.cache.find(&texture).is_none() {
                    lacking.insert(texture);
                }
            }
            model::build(&assembly, &|_| None).map_err(|cause| Error::new(format_args!("{}: {cause}", file.title)))
        });
        if !lacking.is_empty() {
            let names = Vec::from_iter(lacking).join(", ");
            self.say(&format!("textures that models name and the cache lacks: {names}"));
        }
    }

    /// Reads all that is in each member with an ending.
    fn holders(&mut self, what: &str, ending: &str) {
        let install = self.install;
        self.tally(what, install.members(&format!(".{ending}")), |name| {
            let file = install.file(&name)?;
            for item in contents::of_file(ending, &file.bytes())?.unwrap_or_default() {
                (item.read)()?;
            }
            Ok(())
        });
    }

    fn media(&mut self) {
        let install = self.install;
        self.tally("lines of speech", install.speech_names(), |name| {
            speech::decode(&install.speech_file(&name)?.bytes())
        });
        self.tally("face films", install.film_names(), |name| Film::read(&install.film_file(&name)?.bytes()));
        let nebulae = (0..nebula::NEBULAE.len()).filter(|&number| media::has_nebula(install, number));
        self.tally("nebulae", nebulae, |number| nebula::model(number, &install.file(nebula::COLOURS)?.bytes()));
        self.say(&format!("movies: {} found, which FFmpeg plays", install.movies().len()));
    }

    fn missions(&mut self, host: &Host) -> Result {
        let Some(describer) = host.find::<DescriberRef>("dte")? else {
            self.say("missions: not read, as the plugin script_dte is not running");
            return Ok(());
        };
        for name in self.install.missions() {
            let path = format!("missions/{name}");
            let file = self.install.file(&path);
            match file.and_then(|file| describer.describe(file.title.as_str().into(), file.contents.as_slice().into()))
            {
                Ok(about) => {
                    self.say(&format!("{name} lacks: {}", in_prose(about.get("lacks"))));
                    self.say(&format!("{name} has in part: {}", in_prose(about.get("has_in_part"))));
                    self.survey.files.push(path.into());
                }
                Err(problem) => self.survey.problems.push(problem),
            }
        }
        Ok(())
    }
}

fn in_prose(list: &Value) -> String {
    let names: Vec<&str> = list.items().iter().filter_map(Value::text).collect();
    if names.is_empty() { "nothing".into() } else { names.join(", ") }
}
