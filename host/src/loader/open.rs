//! Opens one library, and checks that it is a plugin that this host can talk to.

// Loading native code is unsafe by nature. Everything that can be checked first is.
#![allow(unsafe_code)]

use crate::log;
use object::{Architecture, Object as _, ObjectSection, ObjectSegment, ReadCache};
use sortie_config::HOST_SECTIONS;
use sortie_sdk::{
    abi::{
        host::registry::RegistryRef,
        root::{HANDED, Log, Manifest, RootRef},
    },
    abi_stable::{
        StableAbi,
        abi_stability::abi_checking::{CheckingGlobals, check_layout_compatibility_with_globals},
        library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME, RootModule},
        type_layout::TypeLayout,
    },
    prelude::*,
};
use std::{cell::RefCell, collections::HashMap, fs::File, path::Path};

/// An opened plugin. Its library is never unloaded.
pub struct Plugin {
    pub manifest: Manifest,
    root: RootRef,
}

impl Plugin {
    /// Has it register what it provides for one mission.
    pub fn start(&self, registry: RegistryRef) -> Result {
        // SAFETY: the link is to a registry, whose layout `open` checked against the plugin's.
        unsafe { self.root.start()(*registry.link()) }.into_result()
    }
}

/// Whether two layouts are the same but for what one has added at its end. The log says why not.
pub fn agree(one: &'static TypeLayout, other: &'static TypeLayout) -> bool {
    thread_local! {
        /// Checking is most of the work of starting a mission. An address stays true, as no library is unloaded.
        static CHECKED: RefCell<HashMap<[*const TypeLayout; 2], bool>> = RefCell::default();
    }
    let check = |older, newer| check_layout_compatibility_with_globals(older, newer, &CheckingGlobals::new());
    let both_ways = || {
        let checked = check(one, other).or_else(|_| check(other, one));
        checked.inspect_err(|details| tracing::warn!("layouts differ:\n{details}")).is_ok()
    };
    let pair = [one, other].map(std::ptr::from_ref);
    pair[0] == pair[1] || CHECKED.with_borrow_mut(|checked| *checked.entry(pair).or_insert_with(both_ways))
}

fn not_a_plugin() -> Error {
    Error::new("it is a library, but not a Sortie plugin").help("take it out of that folder.")
}

/// What a whole library for this machine is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plugin,
    Other,
}

/// Reads a library's headers. `dlopen` dies with a bus error on a file that is cut short, and runs
/// a library's own start-up code before anyone can ask whether it is a plugin.
pub fn inspect(path: &Path) -> Result<Kind> {
    let unreadable = |cause: std::io::Error| Error::new(format_args!("it cannot be read: {cause}"));
    let damaged = || Error::new("the file is cut short, damaged or no library").help("copy or download it again.");
    if !path.is_file() {
        return Err(damaged());
    }
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let data = ReadCache::new(file);
    let file = object::File::parse(&data).map_err(|_| damaged())?;
    let here = match std::env::consts::ARCH {
        "x86_64" => Architecture::X86_64,
        "aarch64" => Architecture::Aarch64,
        _ => file.architecture(),
    };
    if file.architecture() != here {
        let cause = format!("it was built for {:?} processors and this one is {here:?}", file.architecture());
        return Err(Error::new(cause).help("ask its author for a build for this machine."));
    }
    let ranges = file.segments().map(|segment| segment.file_range());
    let mut ranges = ranges.chain(file.sections().filter_map(|section| section.file_range()));
    if ranges.any(|(start, size)| start.saturating_add(size) > length) {
        return Err(damaged());
    }
    let is_header = |name: &[u8]| name.ends_with(ROOT_MODULE_LOADER_NAME.as_bytes());
    let mut exports = file.exports().map_err(|_| damaged())?.flatten();
    Ok(if exports.any(|export| export.name().name().is_some_and(is_header)) { Kind::Plugin } else { Kind::Other })
}

/// Has the system load a library that has passed [`inspect`], for as long as the program runs.
pub fn load(path: &Path) -> Result<&'static libloading::Library> {
    let library = load_from(&sortie_files::system_path(path)).map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        Error::new(format_args!("the system cannot load it: {cause}")).help("ask its author what it needs.")
    })?;
    Ok(Box::leak(Box::new(library)))
}

#[cfg(unix)]
fn load_from(whole_path: &Path) -> std::result::Result<libloading::Library, libloading::Error> {
    // SAFETY: native plugins run with the player's rights, as the manual says.
    unsafe { libloading::Library::new(whole_path) }
}

/// What it needs is looked for beside it, beside the game and in the system, and never in the current folder.
#[cfg(windows)]
fn load_from(whole_path: &Path) -> std::result::Result<libloading::Library, libloading::Error> {
    use libloading::os::windows::{LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR, Library};
    let search = LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS;
    // SAFETY: native plugins run with the player's rights, as the manual says.
    unsafe { Library::load_with_flags(whole_path, search) }.map(Into::into)
}

pub fn open(path: &Path) -> Result<Plugin> {
    if inspect(path)? != Kind::Plugin {
        return Err(not_a_plugin());
    }
    let library = load(path)?;
    // `RootModule::load_from_file` would give every library the first one's root, so ask each itself.
    // SAFETY: abi_stable exports a header under this name.
    let header = unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME) };
    let header = header.map_err(|_| not_a_plugin())?.upgrade().map_err(|_| {
        Error::new("it was built with an incompatible abi_stable").help("ask its author to rebuild it with 0.11.")
    })?;
    if header.root_mod_consts().name() != RootRef::NAME {
        return Err(not_a_plugin());
    }
    let incompatible = || {
        let theirs = header.version_strings();
        let ours = RootRef::VERSION_STRINGS;
        let cause = format!("it was built for an incompatible ABI ({theirs}), and this Sortie has ABI {ours}");
        Error::new(cause).help("update Sortie, or ask its author for a new build. Details: logs/sortie.log")
    };
    if !header.layout().is_some_and(|layout| agree(layout, RootRef::LAYOUT)) {
        return Err(incompatible());
    }
    // SAFETY: the layouts agree. The stock check would refuse a plugin that is older than the host.
    let root: RootRef = unsafe { header.unchecked_layout() }.map_err(|_| incompatible())?;
    if !root.handed().into_iter().zip(HANDED).all(|(theirs, ours)| agree(theirs, ours)) {
        return Err(incompatible());
    }
    let manifest = root.open()(Log(log::from_plugin)).into_result()?;
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    if manifest.id.is_empty() || !manifest.id.chars().all(is_plain) || HOST_SECTIONS.contains(&&*manifest.id) {
        let help = format!("use lower-case letters, digits and _, and none of: {}.", HOST_SECTIONS.join(", "));
        return Err(Error::new(format_args!("{:?} cannot be a plugin's id", manifest.id)).help(help));
    }
    Ok(Plugin { manifest, root })
}
