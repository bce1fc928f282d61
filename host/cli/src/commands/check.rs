//! `check`: has each file read as the game would read it, and tells all that is wrong.

use sortie_files::{OUTSIDE, PATCH, folder_of, read_text, report, toml};
use sortie_host::{
    loader::order::Status,
    mission::Mission,
    mods::{self, Mod, State, archive, layout, trust::Trust},
    problems::{MOST_PROBLEMS, Problems},
    session::Context,
    startup::StartupOptions,
};
use sortie_sdk::{
    abi::host::{files::Files, readers::ModelReaderRef, tools::CheckerRef},
    prelude::*,
    words,
};
use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
    rc::Rc,
};

struct Check {
    idle: OnceCell<Result<Mission>>,
    context: Context,
    inquest: Rc<Problems>,
    /// The folder of the file that was named.
    outside: Option<PathBuf>,
}

fn ending_of(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Check {
    fn new(context: Context, outside: Option<PathBuf>) -> Self {
        Self { idle: OnceCell::new(), context, inquest: Rc::default(), outside }
    }

    /// The plugins on an empty world. What goes wrong in starting them is not the file's fault.
    fn mission(&self) -> Result<Mission> {
        let start = || {
            let mut start = self.context.start(self.context.config()?);
            (start.tree.outside, start.options) = (self.outside.clone(), start.options.with("checking", true));
            Mission::start(&self.context.setup, start, None)
        };
        self.context.setup.notices.capture(start).0
    }

    /// A mission that reads nothing, and only says what is provided.
    fn idle(&self) -> Result<&Mission> {
        self.idle.get_or_init(|| self.mission()).as_ref().map_err(Error::clone)
    }

    /// Reads something until nothing more can be found wrong with it.
    fn pursue(&self, read: impl Fn(&mut Mission) -> Result) -> Result {
        for _ in 0..3 * MOST_PROBLEMS {
            let mut mission = self.mission()?;
            mission.content.problems.replace(Some(self.inquest.clone()));
            let (result, warnings) = self.context.setup.notices.capture(|| read(&mut mission));
            warnings.into_iter().for_each(|warning| self.inquest.note(warning));
            if !result.err().is_some_and(|problem| self.inquest.get_past(problem)) {
                break;
            }
        }
        Ok(())
    }

    /// A file of the tree, by the scope of its keys or by its ending. Returns false if nothing reads such files.
    fn file(&self, path: &str, kind: &str) -> Result<bool> {
        let (idle, is_declared) = (self.idle()?, self.context.setup.schema.data_keys.has_scope(kind));
        let checker = |mission: &Mission| mission.registry.named::<CheckerRef>(kind);
        match () {
            () if checker(idle).is_some() => self.pursue(|mission| {
                checker(mission).map_or(Ok(()), |checker| checker.check(&mut mission.world, path.into()))
            }),
            () if is_declared => self.pursue(|mission| mission.content.document(path.into(), kind.into()).map(drop)),
            () if idle.registry.named::<ModelReaderRef>(kind).is_some() => {
                self.pursue(|mission| self.model(mission, path, kind))
            }
            () if ["png", "jpg", "jpeg"].contains(&kind) => {
                self.pursue(|mission| sortie_render::decode(path, &mission.content.bytes(path.into())?).map(drop))
            }
            () => return Ok(false),
        }
        .map(|()| true)
    }

    fn model(&self, mission: &Mission, path: &str, ending: &str) -> Result {
        let Some(reader) = mission.registry.named::<ModelReaderRef>(ending) else { return Ok(()) };
        let model = mission.content.read_model(path, path, reader)?;
        let maps = model
            .materials
            .iter()
            .flat_map(|each| [&each.texture, &each.light_map, &each.normal_map, &each.finish_map]);
        for name in maps.filter(|name| !name.is_empty()).collect::<std::collections::BTreeSet<_>>() {
            let embedded = model.images.iter().find(|image| image.name == *name).map(|image| Ok(image.bytes.clone()));
            let decoded = embedded
                .unwrap_or_else(|| mission.content.bytes(name.as_rstr()))
                .and_then(|bytes| sortie_render::decode(name, &bytes));
            decoded
                .err()
                .into_iter()
                .for_each(|cause| self.inquest.note(Error { message: format!("{path}: {cause}").into(), ..cause }));
        }
        Ok(())
    }

    fn libraries(&self, paths: &[&Path]) -> Result {
        let mission = self.mission()?;
        let statuses = self.context.setup.libraries.iter().zip(mission.registry.statuses.borrow().clone());
        for (library, status) in statuses.filter(|(library, _)| paths.contains(&&*library.path)) {
            if let Status::Failed(cause) = status {
                self.inquest.note(Error { message: format!("{}: {cause}", library.path.display()).into(), ..cause });
            }
        }
        Ok(())
    }

    fn whole_mod(&self, found: &Mod) -> Result {
        let (schema, inquest) = (&self.context.setup.schema.data_keys, &self.inquest);
        let manifest = sortie_files::within(&found.folder, "mod.toml");
        sortie_files::read_toml(&manifest).into_iter().for_each(|mut file| inquest.examine(schema, "mod", &mut file));
        if let State::Broken(problem) = &found.state {
            inquest.note(problem.clone());
            return Ok(());
        }
        let (config, doubts) = self.context.setup.notices.capture(|| self.context.config());
        inquest.doubts.borrow_mut().extend(doubts);
        if let Err(problem) = config {
            inquest.note(problem);
            return Ok(());
        }
        self.libraries(&found.libraries.iter().map(|seal| &*seal.library).collect::<Vec<_>>())?;
        for (name, _) in layout::contents(&found.folder)? {
            let name = name.to_lowercase();
            let name = name.strip_prefix("data/").unwrap_or(&name);
            let path = name.strip_suffix(PATCH).map_or(name.into(), |stem| format!("{stem}.toml"));
            let Some((folder, _)) = path.split_once('/') else { continue };
            let kind =
                if path.ends_with(".toml") { schema.kind_in(folder).map(Into::into) } else { Some(ending_of(&path)) };
            kind.map(|kind| self.file(&path, &kind)).transpose()?;
        }
        Ok(())
    }

    /// A file in `ships/` is a ship. Any other is of the kind that has most of its keys.
    fn kind_of(&self, path: &Path) -> Result<String> {
        let (schema, document) =
            (&self.context.setup.schema.data_keys, toml::parse(&path.display().to_string(), &read_text(path)?)?);
        let folder = folder_of(path).canonicalize().unwrap_or_default();
        let (by_folder, idle) =
            (schema.kind_in(&folder.file_name().unwrap_or_default().to_string_lossy()), self.idle()?);
        let fit = |kind: &str| {
            let known = document
                .children
                .iter()
                .filter(|child| schema.declarations(kind).any(|key| Name::new(&key.key) == Name::new(&child.key)));
            (Some(kind) == by_folder, known.count(), idle.registry.named::<CheckerRef>(kind).is_some())
        };
        let best = schema.kinds().map(fit).max().filter(|&(is_in_folder, known, _)| is_in_folder || known > 0);
        match schema.kinds().filter(|kind| Some(fit(kind)) == best).collect::<Vec<_>>()[..] {
            [kind] => Ok(kind.into()),
            _ => {
                let folders: Vec<String> =
                    schema.kinds().filter(|kind| fit(kind).2).map(|kind| format!("{kind}s")).collect();
                let error =
                    Error::new(format_args!("the keys of {} do not say what kind of file it is", path.display()));
                Err(error.help(format_args!(
                    "put it in a folder named {}.",
                    words::one_of(folders.iter().map(|name| &**name))
                )))
            }
        }
    }

    fn verdict(&self, path: &Path, kind: &str) -> Result {
        let [mut problems, doubts] = [&self.inquest.problems, &self.inquest.doubts].map(std::cell::RefCell::take);
        problems.sort_by_key(|problem| (problem.span.source, problem.span.start));
        doubts.iter().for_each(report::warning);
        problems.iter().for_each(report::error);
        match problems.len() {
            0 => {
                report::print(report::printable(&format!("{} is a usable {kind}", path.display())));
                Ok(())
            }
            1 => Err(Error::new(format_args!("{} has a problem", path.display()))),
            MOST_PROBLEMS => Err(Error::new(format_args!("{} has {MOST_PROBLEMS} problems or more", path.display()))),
            count => Err(Error::new(format_args!("{} has {count} problems", path.display()))),
        }
    }
}

/// The mod that a file is in, if that can be loaded without running anything new.
fn mod_around(context: &Context, file: &Path) -> Option<PathBuf> {
    let real = file.canonicalize().ok()?;
    let folder = real.ancestors().skip(1).take(4).find(|folder| sortie_files::within(folder, "mod.toml").is_file())?;
    let is_given = |given: &PathBuf| given.canonicalize().is_ok_and(|given| given == folder);
    let found = Mod::read(&context.setup.home, folder, false);
    let is_usable = found.is_loaded() && found.libraries.iter().all(|seal| seal.trust() == Trust::Approved);
    if !is_usable && !context.setup.startup.mods.iter().any(is_given) {
        report::tell(format_args!("note: it is checked without its mod. To load that, add --mod {}", folder.display()));
    }
    is_usable.then(|| folder.into())
}

pub fn path(context: &Context, path: &Path) -> Result {
    let with_slashes = path.to_string_lossy().replace('\\', "/");
    let path = if path.exists() { path } else { Path::new(&with_slashes) };
    path.metadata().map_err(report::cannot("read", path))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let check = |mods: Option<PathBuf>, plugin: Option<PathBuf>| {
        let mut early = StartupOptions { plugin, ..context.setup.startup.clone() };
        early.mods.extend(mods);
        Check::new(context.with(&early), Some(folder_of(path).into()))
    };

    if path.is_dir() || archive::is_zip(path) || name.eq_ignore_ascii_case("mod.toml") {
        let source = if name.eq_ignore_ascii_case("mod.toml") { folder_of(path) } else { path };
        let check = check(Some(source.into()), None);
        check
            .context
            .setup
            .mods
            .iter()
            .filter(|found| found.source == source)
            .try_for_each(|found| check.whole_mod(found))?;
        return check.verdict(source, "mod");
    }
    if ["so", "dll", "dylib"].contains(&&*ending_of(&name)) {
        let check = check(None, Some(path.into()));
        mods::trust::TrustRecord::of(&context.setup.home, path)
            .allow(true)
            .unwrap_or_else(|cause| tracing::warn!("{cause}"));
        return check.libraries(&[path]).and_then(|()| check.verdict(path, "plugin"));
    }
    let (check, inside, ending) =
        (check(mod_around(context, path), None), format!("{OUTSIDE}{name}"), ending_of(&name));
    if let Some(stem) = name.to_lowercase().strip_suffix(PATCH) {
        let folder = folder_of(path).canonicalize().unwrap_or_default();
        let target = format!("{}/{stem}.toml", folder.file_name().unwrap_or_default().display());
        check.file(&target, &check.kind_of(path)?)?;
        return check.verdict(path, "patch");
    }
    if !check.context.setup.schema.data_keys.has_scope(&ending) && check.file(&inside, &ending)? {
        return check.verdict(path, &format!("{ending} file"));
    }
    let kind = check.kind_of(path)?;
    check.file(&inside, &kind).and_then(|_| check.verdict(path, &kind))
}

/// Has each volume read all that it holds, and prints one report.
pub fn volumes(context: &Context) -> Result {
    let idle = context.idle()?;
    let surveys = idle.content.tree.volumes().iter().map(|volume| volume.survey()).collect::<Result<Vec<_>>>()?;
    if surveys.iter().all(|survey| survey.text.is_empty()) {
        return Err(Error::new("there is nothing to check").help("name a file or a mod's folder, or give --game-dir."));
    }
    let mut failures = 0;
    let mut tell = |problem: &Error| {
        failures += 1;
        report::print(report::printable(&format!("failed: {problem}")));
    };
    for survey in &surveys {
        survey.text.lines().for_each(|line| report::print(report::printable(line)));
        survey.problems.iter().for_each(&mut tell);
        for path in &survey.files {
            let check = Check::new(context.clone(), None);
            check.file(path, &ending_of(path))?;
            let problems = check.inquest.problems.take();
            if problems.is_empty() {
                report::print(report::printable(&format!("loads: {path}")));
            }
            problems.iter().for_each(|problem| tell(&Error::new(format_args!("{path}: {problem}"))));
        }
    }
    if failures == 0 {
        Ok(())
    } else {
        Err(Error::new(format_args!("the report has {failures} lines that say failed")))
    }
}
