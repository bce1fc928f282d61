//! The `Workbench` interface: what an editor needs of the host, beyond the `Shell`.

use super::{
    Shell,
    jobs::{Brief, FORMAT, PlainEvent, ViewChange},
};
use crate::screen::Screen;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use sdl2::mouse::{Cursor, SystemCursor};
use sortie_files::{LARGEST_FILE, report::cannot};
use sortie_sdk::{
    abi::host::workbench::{self, DataKey, Progress},
    abi_stable::std_types::ROption,
    prelude::*,
    words,
};
use std::{
    cell::RefCell,
    fs,
    path::Path,
    process::{Command, Stdio},
    rc::Rc,
    time::SystemTime,
};

const CURSORS: [(&str, SystemCursor); 7] = [
    ("arrow", SystemCursor::Arrow),
    ("hand", SystemCursor::Hand),
    ("text", SystemCursor::IBeam),
    ("move", SystemCursor::SizeAll),
    ("crosshair", SystemCursor::Crosshair),
    ("resize_h", SystemCursor::SizeWE),
    ("resize_v", SystemCursor::SizeNS),
];
/// The bytes of a path that a `file:` address must escape.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

pub struct Workbench {
    shell: Rc<Shell>,
    /// The pointer's shape, which lasts for as long as this is kept. It must go before the window does.
    cursor: RefCell<Option<(SystemCursor, Cursor)>>,
    screen: Option<Rc<Screen>>,
}

impl Workbench {
    pub fn new(shell: &Rc<Shell>, screen: Option<&Rc<Screen>>) -> Self {
        Self { shell: shell.clone(), cursor: RefCell::default(), screen: screen.cloned() }
    }

    /// `sortie job`, with all that this game was started with.
    fn job_command(&self) -> Result<Command> {
        let setup = &self.shell.setup;
        let mut command = Command::new(std::env::current_exe().map_err(cannot("find", Path::new("the game")))?);
        command.arg("job").arg("--home").arg(&setup.home);
        if setup.safe {
            command.arg("--safe");
        }
        for path in &setup.startup.mods {
            command.arg("--mod").arg(path);
        }
        let flags = self.shell.flags.borrow();
        for assignment in &flags.assignments {
            command.arg("--set").arg(format!("{}={}", assignment.path, assignment.text));
        }
        if let Some(folder) = &*self.shell.given_folder.borrow() {
            command.arg("--given").arg(folder);
        }
        if let Some(watched) = &*self.shell.playback.watched.borrow() {
            command.arg("--recording").arg(&watched.recording);
        }
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
        );
        Ok(command)
    }

    fn brief(&self, job: &Event) -> Brief {
        let watched = self.shell.playback.watched.borrow().clone().unwrap_or_default();
        let mut view_changes = Vec::new();
        for change in watched.view_changes {
            let action = self.shell.setup.schema.actions[change.action].name.to_string();
            view_changes.push(ViewChange { action, value: change.value });
        }
        let preview_of = watched.preview_of.map(PlainEvent::of);
        Brief { format: FORMAT, job: PlainEvent::of(job.clone()), preview_of, view_changes }
    }
}

/// The `file:` address of an absolute path.
fn address_of(path: &Path) -> String {
    let path = if cfg!(windows) { path.to_string_lossy().replace('\\', "/").into() } else { path.to_owned() };
    let escaped = percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED).to_string();
    format!("file:///{}", escaped.trim_start_matches('/'))
}

impl workbench::Workbench for Workbench {
    fn data_keys(&self) -> Result<RVec<DataKey>> {
        let setup = &self.shell.setup;
        let manifests: Vec<_> = setup.libraries.iter().filter_map(|library| library.manifest()).collect();
        let mut keys = RVec::new();
        for scope in setup.schema.data_keys.scopes() {
            for setting in setup.schema.data_keys.declarations(scope) {
                let owner = manifests.iter().find(|manifest| manifest.settings.contains(setting));
                let plugin = owner.map(|manifest| manifest.id.clone()).unwrap_or_default();
                let key = DataKey { plugin, setting: setting.clone(), ..DataKey::default() };
                // A table is implied once by each key within it.
                if !keys.contains(&key) {
                    keys.push(key);
                }
            }
        }
        Ok(keys)
    }

    fn load_bytes(&self, path: RStr<'_>) -> Result<ROption<RVec<u8>>> {
        let real = self.shell.real_path(&path)?;
        if !real.exists() {
            return Ok(ROption::RNone);
        }
        Ok(ROption::RSome(sortie_files::read(&real, LARGEST_FILE)?.into()))
    }

    fn stamp(&self, path: RStr<'_>) -> Result<u64> {
        let Some(stamp) = sortie_files::stamp(&self.shell.real_path(&path)?) else { return Ok(0) };
        let modified = stamp.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Ok(xxhash_rust::xxh3::xxh3_64_with_seed(&modified.as_nanos().to_le_bytes(), stamp.length).max(1))
    }

    fn remove(&self, path: RStr<'_>) -> Result {
        let real = self.shell.real_path(&path)?;
        let Ok(metadata) = real.symlink_metadata() else { return Ok(()) };
        self.shell.setup.index.forget();
        let removed = if metadata.is_dir() { fs::remove_dir(&real) } else { fs::remove_file(&real) };
        removed.map_err(cannot("remove", &real))
    }

    fn locate(&self, path: RStr<'_>) -> Result<RString> {
        let real = self.shell.real_path(&path)?;
        Ok(std::path::absolute(&real).unwrap_or(real).display().to_string().into())
    }

    fn open(&self, path: RStr<'_>, program: RStr<'_>) -> Result {
        let real = self.shell.real_path(&path)?;
        real.metadata().map_err(cannot("open", &real))?;
        // No program takes an absolute path for an option.
        let real = std::path::absolute(&real).map_err(cannot("open", &real))?;
        if program.is_empty() {
            return sdl2::url::open_url(&address_of(&real)).map_err(cannot("open", &real));
        }
        let spawned = Command::new(&*program).arg(&real).stdin(Stdio::null()).spawn();
        let mut child = spawned.map_err(cannot("run", Path::new(&*program)))?;
        std::thread::spawn(move || child.wait());
        Ok(())
    }

    fn copy(&self, text: RStr<'_>) -> Result {
        let screen = self.screen.as_ref().ok_or_else(|| Error::new("there is no clipboard without a window"))?;
        screen.window.video.clipboard().set_clipboard_text(&text.replace('\0', "")).map_err(Error::new)
    }

    fn paste(&self) -> Result<RString> {
        Ok(self.screen.as_ref().map(|screen| screen.window.clipboard()).unwrap_or_default().into())
    }

    fn set_cursor(&self, shape: RStr<'_>) -> Result {
        let Some((_, shape)) = CURSORS.into_iter().find(|(name, _)| *name == &*shape) else {
            let known = CURSORS.map(|(name, _)| name);
            return Err(words::unknown(format_args!("there is no pointer {:?}", &*shape), &shape, &known));
        };
        let is_set = self.cursor.borrow().as_ref().is_some_and(|(current, _)| *current == shape);
        // A system that lacks the shape keeps the one that it has.
        if self.screen.is_some()
            && !is_set
            && let Ok(cursor) = Cursor::from_system(shape)
        {
            cursor.set();
            self.cursor.replace(Some((shape, cursor)));
        }
        Ok(())
    }

    fn start(&self, job: &Event) -> Result<u32> {
        self.shell.jobs.start(self.job_command()?, &self.brief(job))
    }

    fn progress(&self, job: u32, from: u32) -> Result<Progress> {
        self.shell.jobs.progress(job, from as usize)
    }

    fn forget(&self, job: u32) -> Result {
        self.shell.jobs.forget(job);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_escapes_what_a_browser_or_a_shell_would_read() {
        assert_eq!(address_of(Path::new("/a b/$x#é.luau")), "file:///a%20b/%24x%23%C3%A9.luau");
    }
}
