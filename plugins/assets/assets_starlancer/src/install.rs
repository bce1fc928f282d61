//! A retail game's folder, which is only ever read.

use crate::{
    assembly::Assembly,
    formats::{
        Palette, fat,
        hog::{Archive, Member},
        stats::{self, Record},
        stream::Stream,
        strings,
        tcache::{self, Cache},
    },
};
pub use sortie_sdk::disk::find_ignoring_case as find;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

const RESOURCES: &str = "resource.hog";
const TEXTURES: &str = "tcachehw.dat";
/// A full install has copies of the discs' archives.
const DISCS: [&str; 2] = ["cd1.hog", "cd2.hog"];

/// What errors call a file, and its bytes.
pub struct File(pub String, pub Vec<u8>);

impl File {
    pub fn read(path: &Path) -> Result<Self> {
        let stream = Stream::open(path)?;
        Ok(Self(stream.name.clone(), stream.whole()?))
    }

    pub fn bytes(&self) -> Bytes<'_> {
        Bytes::new(&self.0, &self.1)
    }
}

pub struct Install {
    pub folder: PathBuf,
    pub archives: Vec<Archive>,
    pub cache: Cache,
    /// Why a disc's archive is left out.
    pub problems: Vec<Error>,
    banks: RefCell<BTreeMap<String, usize>>,
    palette: OnceCell<Result<Palette>>,
    strings: OnceCell<Result<Vec<String>>>,
}

fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()))
}

/// A path as people type or paste it: in quotes, from `~`, with either slash, or in another letter case.
pub fn typed(text: &str) -> PathBuf {
    if Path::new(text).exists() {
        return text.into();
    }
    let text = text.trim().trim_matches(['"', '\'']).replace('\\', "/");
    let from_home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    from_home.unwrap_or(text.into()).iter().fold(PathBuf::new(), |path, name| {
        let here = if path.as_os_str().is_empty() { Path::new(".") } else { &path };
        let other_case =
            || find(here, &name.to_string_lossy().to_lowercase()).ok()??.file_name().map(|name| path.join(name));
        Some(path.join(name)).filter(|exact| exact.exists()).or_else(other_case).unwrap_or(path.join(name))
    })
}

impl Install {
    pub fn open(folder: &Path) -> Result<Self> {
        let found = [find(folder, RESOURCES)?, find(folder, TEXTURES)?];
        let [Some(resources), Some(textures)] = &found else {
            let lacks: Vec<&str> = [RESOURCES, TEXTURES]
                .into_iter()
                .zip(&found)
                .filter(|(_, path)| path.is_none())
                .map(|(name, _)| name)
                .collect();
            let why = if folder.is_dir() {
                format!("it has no {}", lacks.join(" and no "))
            } else {
                "there is no such folder".into()
            };
            let help = format!(
                "give the folder that the game is installed in, which holds {RESOURCES} and {TEXTURES} in any letter case."
            );
            return Err(Error::new(format_args!("{} is not StarLancer's folder: {why}", folder.display())).help(help));
        };
        let (mut archives, mut problems) = (vec![Archive::open(Stream::open(resources)?)?], Vec::new());
        for disc in DISCS.into_iter().filter_map(|name| find(folder, name).transpose()) {
            disc.and_then(|path| Archive::open(Stream::open(&path)?))
                .map_or_else(|problem| problems.push(problem), |disc| archives.push(disc));
        }
        let cache = Cache::open(Stream::open(textures)?)?;
        let (banks, palette, strings) = Default::default();
        Ok(Self { folder: folder.into(), archives, cache, problems, banks, palette, strings })
    }

    fn locate(&self, name: &str) -> Option<(&Archive, &Member)> {
        self.archives.iter().find_map(|archive| Some((archive, archive.find(name)?)))
    }

    pub fn has(&self, member: &str) -> bool {
        self.locate(member).is_some()
    }

    pub fn member(&self, name: &str) -> Result<Option<File>> {
        self.locate(name).map(|(archive, member)| Ok(File(archive.title(member), archive.read(member)?))).transpose()
    }

    /// The names of the archives' members that have an ending, in lower case.
    pub fn members(&self, ending: &str) -> BTreeSet<String> {
        let names = self.archives.iter().flat_map(|archive| &archive.members).map(|member| member.name.to_lowercase());
        names.filter(|name| name.ends_with(ending) && !name.contains(['/', '\\'])).collect()
    }

    /// Likewise, of the files in one of its folders.
    pub fn loose(&self, folder: &str, ending: &str) -> BTreeSet<String> {
        let files = find(&self.folder, folder).into_iter().flatten().flat_map(|folder| entries(&folder));
        files
            .filter(|(name, path)| name.ends_with(ending) && !name.starts_with('.') && path.is_file())
            .map(|(name, _)| name)
            .collect()
    }

    /// A loose file, or else the member with its name.
    pub fn file(&self, path: &str) -> Result<File> {
        let missing =
            || Error::new(format_args!("{} has no {path}", self.folder.display())).help("install the game again.");
        match find(&self.folder, path)? {
            Some(real) => File::read(&real),
            None => self.member(path)?.ok_or_else(missing),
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
        let count = || fat::read(&self.member(&format!("{bank}.fat")).ok()??.bytes()).ok().map(|sounds| sounds.len());
        *self.banks.borrow_mut().entry(bank.into()).or_insert_with(|| count().unwrap_or(0))
    }

    pub fn palette(&self) -> Result<&Palette> {
        self.palette.get_or_init(|| tcache::palette(&self.file("palette.tga")?.bytes())).as_ref().map_err(Clone::clone)
    }

    pub fn strings(&self) -> Result<&[String]> {
        self.strings.get_or_init(|| strings::read(&self.file("language.dll")?.bytes())).as_deref().map_err(Clone::clone)
    }

    pub fn assemble(&self, stem: &str, file: &File) -> Result<Assembly> {
        let find = |stem: &str| Ok(self.member(&format!("{stem}.shp"))?.map(|File(title, bytes)| (title, bytes)));
        Assembly::read(stem, &file.bytes(), &find)
    }
}
