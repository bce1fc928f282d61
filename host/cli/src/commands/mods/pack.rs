//! `mod pack`: makes a mod's zip.

use crate::commands::check;
use sortie_files::{file_name, report};
use sortie_host::{
    mods::{
        archive::{self, ModEntry},
        layout,
        manifest::Manifest,
    },
    session::Context,
};
use sortie_sdk::prelude::*;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The manifest of a mod's folder, which names the mod unless the manifest does.
pub fn manifest_of(folder: &Path) -> Result<Manifest> {
    Manifest::read(folder, &file_name(&folder.canonicalize().unwrap_or_default()))
}

/// The files that players get of a mod. Each library is in the folder of its platform.
pub fn distributed_files(folder: &Path) -> Result<Vec<ModEntry>> {
    let mut libraries = BTreeMap::new();
    for library in layout::libraries(folder, true) {
        libraries.insert(format!("plugins/{}/{}", library.platform, file_name(&library.path)), library.path);
    }
    if libraries.is_empty() && layout::crate_name(folder).is_some() {
        let error = Error::new(format_args!("the library of {} has not been built", folder.display()));
        return Err(error.help("run `cargo build --release` there."));
    }
    let mut files = layout::contents(folder)?;
    for (name, real) in libraries {
        files.push(ModEntry { name, real });
    }
    Ok(files)
}

/// Checks a mod before it is packed. One that cannot be loaded here, or that is not to be checked, is only looked at for
/// libraries that are older than their source.
fn check_before_packing(context: &Context, folder: &Path, is_unchecked: bool) -> Result {
    let libraries = layout::libraries(folder, true);
    let here = layout::own_platform();
    let runs_here = libraries.is_empty() || libraries.iter().any(|library| library.platform == here);
    if runs_here && !is_unchecked {
        let help = "it is not packed. Mend it, or add --unchecked to pack it as it is.";
        return check::check_mod(context, folder).map_err(|error| error.help(help));
    }
    if !is_unchecked {
        report::warning(&Error::new(format_args!("its files are not checked, as it has no library for {here}")));
    }
    for warning in check::stale_libraries(folder) {
        report::warning(&warning);
    }
    Ok(())
}

pub fn pack(context: &Context, folder: &Path, out: Option<PathBuf>, is_unchecked: bool) -> Result {
    report::print(write_zip(context, folder, out, is_unchecked)?.display());
    Ok(())
}

/// Returns the zip's absolute path.
pub fn write_zip(context: &Context, folder: &Path, out: Option<PathBuf>, is_unchecked: bool) -> Result<PathBuf> {
    let manifest = manifest_of(folder)?;
    let out = out.unwrap_or_else(|| folder.join("dist").join(format!("{}-{}.zip", manifest.id, manifest.version)));
    let mut files = distributed_files(folder)?;
    // An earlier zip may be among the mod's files.
    files.retain(|file| file.real.canonicalize().ok() != out.canonicalize().ok());
    archive::check_packable(folder, &files)?;
    check_before_packing(context, folder, is_unchecked)?;
    for file in &mut files {
        // The top folder names a mod that does not name itself.
        file.name = format!("{}/{}", manifest.id, file.name);
    }
    archive::write(&out, &files)?;
    Ok(std::path::absolute(&out).unwrap_or(out))
}
