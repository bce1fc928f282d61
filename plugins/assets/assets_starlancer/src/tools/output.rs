//! Writes files, whole or not at all, and never over another.

use crate::contents::Item;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::{
    collections::HashMap,
    fs,
    io::{self, Write},
    path::Path,
};

/// Windows takes these for devices, whatever their ending.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// A file that has these bytes already is left as it is.
pub fn write(path: &Path, bytes: &[u8]) -> Result {
    if let Ok(there) = path.symlink_metadata() {
        let is_same =
            there.is_file() && there.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes);
        if is_same {
            return Ok(());
        }
        let error = Error::new(format_args!("{} is there already, and differs", path.display()));
        return Err(error.help("move it, or write elsewhere."));
    }
    if let Err(cause) = write_new(path, bytes) {
        return Err(Error::new(format_args!("cannot write {}: {cause}", path.display())).help("choose another place."));
    }
    Ok(())
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // A temporary file of the usual kind could be read by nobody else.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist_noclobber(path)?;
    Ok(())
}

/// Whether a name is that of an ordinary file, in the folder that it is joined to.
fn is_plain(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = cfg!(windows) && DEVICES.contains(&&*stem);
    let has_separator = name.contains(|letter: char| letter.is_control() || "/\\:".contains(letter));
    let is_only_dots = name.trim_matches(['.', ' ']).is_empty();
    !has_separator && !is_only_dots && !is_device
}

/// Gives out names of files. One that repeats, in any letter case, gets `~2` and so on.
struct UniqueNames {
    /// How often each name that may be asked for has been, in lower case.
    uses: HashMap<String, usize>,
}

impl UniqueNames {
    fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self { uses: names.map(|name| (name.to_lowercase(), 0)).collect() }
    }

    fn next(&mut self, name: &str) -> String {
        let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        loop {
            let count = self.uses.entry(name.to_lowercase()).or_default();
            *count += 1;
            if *count == 1 {
                return name.into();
            }
            let numbered = format!("{stem}~{count}{ending}");
            if !self.uses.contains_key(&numbered.to_lowercase()) {
                return numbered;
            }
        }
    }
}

/// Writes each of the files that `title` holds. One that cannot be read does not stop the rest.
pub fn extract(title: &str, items: &[Item], folder: &Path) -> Result<String> {
    if let Some(item) = items.iter().find(|item| !is_plain(&item.name)) {
        let cause = format_args!("the name {:?} would leave the folder", item.name);
        return Err(Bytes::new(title, &[]).fault(item.listed_at, cause));
    }
    let mut names = UniqueNames::new(items.iter().map(|item| item.name.as_str()));
    let mut problems = Vec::new();
    for item in items {
        let name = names.next(&item.name);
        match (item.read)() {
            Ok(bytes) => write(&folder.join(name), &bytes)?,
            Err(problem) => problems.push(problem),
        }
    }
    let written = format!("{} of {} files are in {}", items.len() - problems.len(), items.len(), folder.display());
    match problems.first() {
        Some(first) => Err(Error::new(format_args!("{first}. {written}")).help(&first.help)),
        None => Ok(written),
    }
}

#[cfg(test)]
mod tests {
    use super::UniqueNames;

    #[test]
    fn a_repeated_name_gets_a_number_that_no_other_file_has() {
        let asked = ["a.shp", "A.SHP", "a~2.shp"];
        let mut names = UniqueNames::new(asked.into_iter());
        assert_eq!(asked.map(|name| names.next(name)), ["a.shp", "A~3.SHP", "a~2.shp"]);
    }
}
