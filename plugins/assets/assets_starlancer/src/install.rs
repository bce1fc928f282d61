//! A retail game's folder, which is only ever read.

use crate::{
    assembly::Assembly,
    catalogue::{PREFIX, TYPES, Type},
    discs::Discs,
    formats::{
        File, Palette, fat,
        hog::{Archive, Member},
        spr,
        stats::{self, Record},
        stream::Stream,
        strings,
        tcache::{self, Cache},
    },
};
use sortie_sdk::{
    disk::{self, find_ignoring_case},
    prelude::*,
};
use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, BTreeSet},
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

const RESOURCES: &str = "resource.hog";
const TEXTURES: &str = "tcachehw.dat";
const STRINGS: &str = "language.dll";
/// The Russian release has this beside the English library, or in its place.
const RUSSIAN_STRINGS: &str = "ranguage.dll";
const SPEECH: &str = "ms_speech/msspeech.hog";
const FILMS: &str = "pilots/pilots.hog";
/// The folders that have loose movies.
const MOVIE_FOLDERS: [&str; 3] = ["", "interface", "inter"];
/// The display's sprites, and the block of them that is the palette of all that the display draws.
pub const DISPLAY: &str = "hudhard.spr";
const DISPLAY_PALETTE: usize = 0x77;

pub struct Install {
    pub folder: PathBuf,
    pub archives: Vec<Archive>,
    pub speech: Option<Archive>,
    pub films: Option<Archive>,
    pub cache: Cache,
    /// Why an archive that the game can do without is left out.
    pub problems: Vec<Error>,
    /// How many sounds each bank that has been read has.
    bank_sizes: RefCell<BTreeMap<String, usize>>,
    palette: OnceCell<Result<Palette>>,
    strings: OnceCell<Result<Vec<String>>>,
}

/// A path as people type or paste it: in quotes, from `~`, with either slash, or in another letter case.
pub fn typed_path(text: &str) -> PathBuf {
    if Path::new(text).exists() {
        return text.into();
    }
    let text = text.trim().trim_matches(['"', '\'']).replace('\\', "/");
    let wanted = match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(&text),
    };
    let mut path = PathBuf::new();
    for name in &wanted {
        let on_disk = name_on_disk(&path, name);
        path.push(on_disk.as_deref().unwrap_or(name));
    }
    path
}

/// The name that a folder holds for one in another letter case, if it lacks the very name.
fn name_on_disk(folder: &Path, name: &OsStr) -> Option<OsString> {
    if folder.join(name).exists() {
        return None;
    }
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let found = find_ignoring_case(folder, &name.to_string_lossy().to_lowercase()).ok()??;
    Some(found.file_name()?.to_owned())
}

/// The error about a folder that lacks these files of an install.
fn not_an_install(folder: &Path, lacking: &[&str]) -> Error {
    let why = if folder.is_dir() {
        format!("it has no {}", lacking.join(" and no "))
    } else {
        "there is no such folder".into()
    };
    let help = format!(
        "give the folder that the game is installed in, which holds {RESOURCES} and {TEXTURES} in any letter case."
    );
    Error::new(format_args!("{} is not StarLancer's folder: {why}", folder.display())).help(help)
}

/// The archive at a path in a folder, if there is such a file.
fn open_archive(folder: &Path, path: &str) -> Result<Option<Archive>> {
    let Some(path) = find_ignoring_case(folder, path)? else { return Ok(None) };
    Ok(Some(Archive::open(Stream::open(&path)?)?))
}

/// Whether a folder has the files by which an install is known.
pub fn is_install(folder: &Path) -> bool {
    [RESOURCES, TEXTURES].iter().all(|name| matches!(find_ignoring_case(folder, name), Ok(Some(_))))
}

impl Install {
    /// `discs` are more places to look in for the discs' archives.
    pub fn open(folder: &Path, discs: &[PathBuf]) -> Result<Self> {
        let (resources, textures) =
            match (find_ignoring_case(folder, RESOURCES)?, find_ignoring_case(folder, TEXTURES)?) {
                (Some(resources), Some(textures)) => (resources, textures),
                (Some(_), None) => return Err(not_an_install(folder, &[TEXTURES])),
                (None, Some(_)) => return Err(not_an_install(folder, &[RESOURCES])),
                (None, None) => return Err(not_an_install(folder, &[RESOURCES, TEXTURES])),
            };
        let mut archives = vec![Archive::open(Stream::open(&resources)?)?];
        let Discs { archives: of_discs, mut problems } = Discs::find(folder, discs);
        archives.extend(of_discs);
        let [speech, films] = [SPEECH, FILMS].map(|path| open_archive(folder, path));
        problems.extend([&speech, &films].into_iter().filter_map(|opened| opened.as_ref().err().cloned()));
        Ok(Self {
            folder: folder.into(),
            archives,
            speech: speech.unwrap_or(None),
            films: films.unwrap_or(None),
            cache: Cache::open(Stream::open(&textures)?)?,
            problems,
            bank_sizes: RefCell::default(),
            palette: OnceCell::new(),
            strings: OnceCell::new(),
        })
    }

    pub fn locate(&self, name: &str) -> Option<(&Archive, &Member)> {
        self.archives.iter().find_map(|archive| Some((archive, archive.find(name)?)))
    }

    pub fn has(&self, member: &str) -> bool {
        self.locate(member).is_some()
    }

    /// The types of ship whose models it has.
    pub fn types(&self) -> impl Iterator<Item = &'static Type> {
        TYPES.iter().filter(|kind| self.has(&kind.model_file()))
    }

    /// The member with a name, from the first archive that has one.
    pub fn member(&self, name: &str) -> Result<Option<File>> {
        let Some((archive, member)) = self.locate(name) else { return Ok(None) };
        archive.file(member).map(Some)
    }

    /// The names of the archives' members that have an ending, in lower case.
    pub fn members(&self, ending: &str) -> BTreeSet<String> {
        let names = self.archives.iter().flat_map(|archive| &archive.members).map(|member| member.name.to_lowercase());
        names.filter(|name| name.ends_with(ending) && !name.contains(['/', '\\'])).collect()
    }

    /// The names of the files in one of its folders that have an ending, in lower case.
    pub fn loose(&self, folder: &str, ending: &str) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let Ok(Some(folder)) = find_ignoring_case(&self.folder, folder) else { return names };
        for path in disk::entries(&folder) {
            let name = disk::lower_name(&path);
            if name.ends_with(ending) && !name.starts_with('.') && path.is_file() {
                names.insert(name);
            }
        }
        names
    }

    /// The error about a file that it does not have.
    pub fn lacks(&self, path: &str) -> Error {
        Error::new(format_args!("{} has no {path}", self.folder.display())).help("install the game again.")
    }

    /// What the game calls a retail model, if the install has it.
    pub fn model_named(&self, stem: &str) -> Option<String> {
        if self.has(&format!("{stem}.shp")) { Some(format!("{PREFIX}{stem}")) } else { None }
    }

    /// The path of each movie, by the name of its file.
    pub fn movies(&self) -> BTreeMap<String, String> {
        let mut movies: BTreeMap<_, _> = self.members(".bik").into_iter().map(|name| (name.clone(), name)).collect();
        for folder in MOVIE_FOLDERS {
            movies
                .extend(self.loose(folder, ".bik").into_iter().map(|name| (name.clone(), format!("{folder}/{name}"))));
        }
        movies
    }

    pub fn display_palette(&self) -> Result<Option<Palette>> {
        let Some(file) = self.member(DISPLAY)? else { return Ok(None) };
        Ok(spr::Set::read(&file.bytes())?.palette_at(DISPLAY_PALETTE))
    }

    /// A loose file, or else the member with its name.
    pub fn file(&self, path: &str) -> Result<File> {
        match find_ignoring_case(&self.folder, path)? {
            Some(real) => File::read(&real),
            None => self.member(path)?.ok_or_else(|| self.lacks(path)),
        }
    }

    /// The names of the missions' files, as people would order them.
    pub fn missions(&self) -> Vec<String> {
        let mut names: Vec<String> = self.members(".dte").union(&self.loose("missions", ".dte")).cloned().collect();
        names.sort_by(|one, other| natord::compare(one, other));
        names
    }

    pub fn stats<T: Record>(&self) -> Result<Vec<T>> {
        stats::read(&self.file(T::FILE)?.bytes())
    }

    /// How many sounds a bank has. One that cannot be read has none.
    pub fn sounds_in(&self, bank: &str) -> usize {
        let count = || {
            let Ok(Some(file)) = self.member(&format!("{bank}.fat")) else { return 0 };
            fat::read(&file.bytes()).map_or(0, |sounds| sounds.len())
        };
        *self.bank_sizes.borrow_mut().entry(bank.into()).or_insert_with(count)
    }

    pub fn palette(&self) -> Result<&Palette> {
        let read = || tcache::palette(&self.file("palette.tga")?.bytes());
        self.palette.get_or_init(read).as_ref().map_err(Error::clone)
    }

    pub fn strings(&self) -> Result<&[String]> {
        let read = || strings::read(&self.file(RUSSIAN_STRINGS).or_else(|_| self.file(STRINGS))?.bytes());
        self.strings.get_or_init(read).as_deref().map_err(Error::clone)
    }

    /// A model, with the guns and pods that this install has for it.
    pub fn assemble(&self, stem: &str, file: &File) -> Result<Assembly> {
        Assembly::read(stem, &file.bytes(), &|mounted| self.member(&format!("{mounted}.shp")))
    }
}
