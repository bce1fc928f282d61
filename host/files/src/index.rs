//! What some folders hold when they are laid over each other. Each is listed once, when it is first asked about, so a
//! look-up costs the same however many files and folders there are.

use crate::{Stamp, stamp};
use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
    fs::DirEntry,
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

/// The coarsest clock of a usual file system, which is FAT's. A folder can change twice in this time with one stamp.
const STAMP_STEP: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// A pipe, a device or a broken link.
    Other,
}

/// One real file or folder at a path of the index.
#[derive(Clone)]
pub struct Place {
    /// Which of the roots it is under, from 0 for the lowest.
    pub root: usize,
    pub real: PathBuf,
    pub kind: Kind,
}

/// What one folder holds, by each name in lower case. The places of a name are the lowest first.
type Listing = BTreeMap<String, Vec<Place>>;

/// A real folder that has been listed.
struct Listed {
    real: PathBuf,
    /// None if it was not there.
    stamp: Option<Stamp>,
    /// It had only just changed, so its stamp may not show the next change.
    was_fresh: bool,
}

#[derive(Default)]
pub struct Index {
    /// The lowest first.
    roots: Vec<PathBuf>,
    /// By each folder's path, in lower case.
    listings: RefCell<HashMap<String, Rc<Listing>>>,
    listed: RefCell<Vec<Listed>>,
}

impl Index {
    /// `roots` are the folders, the lowest first. They need not exist.
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots, ..Self::default() }
    }

    /// The number of the root that is this folder, from 0 for the lowest.
    pub fn number_of(&self, folder: &Path) -> Option<usize> {
        self.roots.iter().position(|root| root == folder)
    }

    /// Has each folder listed again when it is next asked about.
    pub fn forget(&self) {
        self.listings.take();
        self.listed.take();
    }

    /// Forgets all that it knows if any folder may have gained or lost a file.
    pub fn refresh(&self) {
        let is_stale =
            self.listed.borrow().iter().any(|folder| folder.was_fresh || stamp(&folder.real) != folder.stamp);
        if is_stale {
            self.forget();
        }
    }

    /// All but the folders at a tidy path in any letter case, the lowest first.
    pub(crate) fn files_at(&self, path: &str) -> Vec<Place> {
        let path = path.to_lowercase();
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let listing = self.listing(folder);
        listing.get(name).into_iter().flatten().filter(|place| place.kind != Kind::Folder).cloned().collect()
    }

    /// The names of the files in a folder, in lower case. Its path is tidy and in lower case.
    pub(crate) fn file_names(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for (name, places) in &*self.listing(folder) {
            if places.iter().any(|place| place.kind == Kind::File) {
                names.push(name.clone());
            }
        }
        names
    }

    fn listing(&self, folder: &str) -> Rc<Listing> {
        if let Some(listing) = self.listings.borrow().get(folder) {
            return listing.clone();
        }
        let mut listing = self.listing_of("", self.roots.iter().map(PathBuf::as_path).enumerate());
        let mut path = String::new();
        for name in folder.split('/').filter(|name| !name.is_empty()) {
            let Some(places) = listing.get(name) else { return Rc::default() };
            if !path.is_empty() {
                path.push('/');
            }
            path.push_str(name);
            let folders = places.iter().filter(|place| place.kind == Kind::Folder);
            listing = self.listing_of(&path, folders.map(|place| (place.root, &*place.real)));
        }
        listing
    }

    /// The listing of a path, which is read from its real folders unless it is known. Each comes with its root.
    fn listing_of<'a>(&self, path: &str, real_folders: impl Iterator<Item = (usize, &'a Path)>) -> Rc<Listing> {
        if let Some(listing) = self.listings.borrow().get(path) {
            return listing.clone();
        }
        let mut listing = Listing::new();
        for (root, real) in real_folders {
            let stamp = stamp(real);
            let was_fresh = stamp.is_some_and(|stamp| stamp.modified.elapsed().is_ok_and(|age| age < STAMP_STEP));
            self.listed.borrow_mut().push(Listed { real: real.into(), stamp, was_fresh });

            let mut entries: Vec<DirEntry> = real.read_dir().into_iter().flatten().flatten().collect();
            entries.sort_by_cached_key(DirEntry::file_name);
            for entry in entries {
                let name = entry.file_name().to_string_lossy().to_lowercase();
                listing.entry(name).or_default().push(Place { root, real: entry.path(), kind: kind_of(&entry) });
            }
        }
        let listing = Rc::new(listing);
        self.listings.borrow_mut().insert(path.into(), listing.clone());
        listing
    }
}

/// A link counts as what it leads to.
fn kind_of(entry: &DirEntry) -> Kind {
    let file_type = match entry.file_type() {
        Ok(file_type) if !file_type.is_symlink() => Ok(file_type),
        _ => entry.path().metadata().map(|metadata| metadata.file_type()),
    };
    match file_type {
        Ok(file_type) if file_type.is_file() => Kind::File,
        Ok(file_type) if file_type.is_dir() => Kind::Folder,
        _ => Kind::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn each_folder_is_listed_once_however_many_files_are_looked_up() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("Things")).unwrap();
        for number in 0..50 {
            fs::write(root.path().join(format!("Things/{number}.TXT")), "").unwrap();
        }
        let index = Index::new(vec![root.path().into()]);
        for number in 0..100 {
            assert_eq!(index.files_at(&format!("things/{number}.txt")).len(), usize::from(number < 50));
            assert!(index.files_at(&format!("absent/{number}.txt")).is_empty());
        }
        assert_eq!(index.listed.borrow().len(), 2);
    }

    #[test]
    fn a_refresh_finds_a_root_and_a_file_that_have_since_been_made() {
        let parent = tempfile::tempdir().unwrap();
        let root = parent.path().join("root");
        let index = Index::new(vec![root.clone()]);
        assert!(index.file_names("").is_empty());
        fs::create_dir(&root).unwrap();
        for (count, name) in [(1, "a"), (2, "b")] {
            fs::write(root.join(name), "").unwrap();
            index.refresh();
            assert_eq!(index.file_names("").len(), count);
        }
    }
}
