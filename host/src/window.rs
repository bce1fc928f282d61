//! The window and its OpenGL context, or a context with no window.

use sdl2::{
    EventPump, Sdl, VideoSubsystem, hint,
    video::{FullscreenType, GLContext, GLProfile, SwapInterval},
};
use sortie_sdk::prelude::*;

/// The longest side that a picture may have.
pub const LONGEST_SIDE: u32 = 8192;

sortie_sdk::settings! {
    pub struct WindowSettings {
        /// The window's width.
        #[setting(default = 1280, range = 1..=LONGEST_SIDE)]
        width: u32,
        /// The window's height.
        #[setting(default = 720, range = 1..=LONGEST_SIDE)]
        height: u32,
        /// Whether the game fills the screen.
        #[setting(default = false)]
        fullscreen: bool,
        /// Whether each frame waits for the display.
        #[setting(default = true)]
        vsync: bool,
        /// The most frames in a second.
        #[setting(default = 500, range = 5..=1000)]
        frame_cap: u32,
        /// Whether the mission pauses when another window takes the keyboard.
        #[switch(improvement, original = false, improved = true)]
        pause_when_unfocused: bool,
    }
}

pub struct Window {
    _context: GLContext,
    window: sdl2::video::Window,
    pub video: VideoSubsystem,
    pub sdl: Sdl,
}

fn no_graphics(cause: impl std::fmt::Display) -> Error {
    let help = "install a driver for OpenGL 3.3. On Debian, libgl1-mesa-dri and libegl1 give one that needs no GPU.";
    Error::new(format_args!("cannot start OpenGL: {cause}")).help(help)
}

impl Window {
    /// Opens a window on the player's display.
    pub fn open(settings: &WindowSettings) -> Result<Self> {
        let no_display = || {
            let help = "run it in a desktop session. `sortie sim` and `sortie shot` need no display.";
            Error::new("there is no display to open a window on").help(help)
        };
        // Trying Wayland outside a session only prints an error of its own.
        let is_set = |name: &str| std::env::var_os(name).is_some();
        let skips_wayland =
            cfg!(target_os = "linux") && !["XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"].into_iter().any(is_set);
        let (sdl, video) =
            start((skips_wayland && !is_set("DISPLAY")).then_some("KMSDRM")).map_err(|_| no_display())?;
        // With no display, SDL quietly picks a driver that shows nothing.
        if matches!(video.current_video_driver(), "offscreen" | "dummy") {
            return Err(no_display());
        }
        let mut builder = video.window("Sortie", settings.width, settings.height);
        builder.resizable().allow_highdpi().position_centered();
        if settings.fullscreen {
            builder.fullscreen_desktop();
        }
        let window = Self::build(sdl, video, &mut builder)?;
        window.reconfigure(settings, settings);
        window.take_text(false);
        Ok(window)
    }

    /// Makes a context that draws unseen, with or without a display.
    pub fn unseen() -> Result<Self> {
        let with = |driver: Option<&str>| {
            let (sdl, video) = start(driver).map_err(no_graphics)?;
            let mut builder = video.window("Sortie", 16, 16);
            Self::build(sdl, video, builder.hidden())
        };
        with(Some("offscreen")).or_else(|error| with(Some("")).map_err(|_| error))
    }

    fn build(sdl: Sdl, video: VideoSubsystem, builder: &mut sdl2::video::WindowBuilder) -> Result<Self> {
        let attributes = video.gl_attr();
        attributes.set_context_profile(GLProfile::Core);
        attributes.set_context_version(3, 3);
        // The picture is drawn in a framebuffer of its own, and copied to the window.
        attributes.set_depth_size(0);
        let window = builder.opengl().build().map_err(no_graphics)?;
        let context = window.gl_create_context().map_err(no_graphics)?;
        // A driver may give the address of a function that it does not support.
        let optional = [("glClipControl", "GL_ARB_clip_control"), ("glGetDebugMessageLog", "GL_KHR_debug")];
        let is_missing = |name: &str| {
            optional
                .iter()
                .any(|(start, extension)| name.starts_with(start) && !video.gl_extension_supported(extension))
        };
        gl::load_with(|name| if is_missing(name) { std::ptr::null() } else { video.gl_get_proc_address(name).cast() });
        Ok(Self { _context: context, window, video, sdl })
    }

    pub fn events(&self) -> Result<EventPump> {
        self.sdl.event_pump().map_err(Error::new)
    }

    /// Its size in pixels.
    pub fn size(&self) -> [u32; 2] {
        <[u32; 2]>::from(self.window.drawable_size()).map(|side| side.clamp(1, LONGEST_SIDE))
    }

    pub fn toggle_fullscreen(&self) {
        let wanted = if self.window.fullscreen_state() == FullscreenType::Off {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        };
        // A clone is another handle to the same window.
        let _ = self.window.clone().set_fullscreen(wanted).inspect_err(|cause| tracing::warn!("fullscreen: {cause}"));
    }

    /// Takes whichever settings have changed.
    pub fn reconfigure(&self, before: &WindowSettings, now: &WindowSettings) {
        if [before.width, before.height] != [now.width, now.height] {
            let _ = self.window.clone().set_size(now.width, now.height);
        }
        if before.fullscreen != now.fullscreen
            && now.fullscreen == (self.window.fullscreen_state() == FullscreenType::Off)
        {
            self.toggle_fullscreen();
        }
        // A driver that cannot wait for the display just does not.
        let _ = self.video.gl_set_swap_interval(if now.vsync { SwapInterval::VSync } else { SwapInterval::Immediate });
    }

    /// Pixels for each of the units that the pointer's place is given in.
    pub fn density(&self) -> f64 {
        f64::from(self.window.drawable_size().1) / f64::from(self.window.size().1.max(1))
    }

    pub fn take_text(&self, on: bool) {
        if on { self.video.text_input().start() } else { self.video.text_input().stop() }
    }

    pub fn swap(&self) {
        self.window.gl_swap_window();
    }

    pub fn capture_mouse(&self, captured: bool) {
        self.sdl.mouse().set_relative_mouse_mode(captured);
    }
}

/// Shows an error to a player who has no terminal to read it in, and returns whether they chose to start on default settings.
pub fn offer_defaults(error: &Error) -> bool {
    use sdl2::messagebox::{ButtonData, ClickedButton, MessageBoxButtonFlag as Flag, MessageBoxFlag, show_message_box};
    // A pipe is a program that is waiting for the game to end.
    #[cfg(unix)]
    let is_piped =
        std::fs::metadata("/dev/stderr").is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_fifo(&file.file_type()));
    #[cfg(not(unix))]
    let is_piped = false;
    if is_piped || std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        return false;
    }
    let place = sortie_files::sources::location(error.span).unwrap_or_default();
    let lines = [
        &*error.message,
        &place,
        &error.help,
        "",
        "Sortie can start without your settings and mods. Your files are left as they are.",
    ];
    let text = lines.map(sortie_files::report::printable).join("\n");
    let buttons = [(Flag::ESCAPEKEY_DEFAULT, 0, "Quit"), (Flag::RETURNKEY_DEFAULT, 1, "Start on default settings")]
        .map(|(flags, button_id, text)| ButtonData { flags, button_id, text });
    let _quits = crate::quit::AbortOnSignal::begin();
    let clicked = show_message_box(MessageBoxFlag::ERROR, &buttons, "Sortie cannot start", &text, None, None);
    match clicked {
        Ok(clicked) => matches!(clicked, ClickedButton::CustomButton(button) if button.button_id == 1),
        // Some desktops cannot show a box. There the menu tells of the error.
        Err(_) => ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(|name| std::env::var_os(name).is_some()),
    }
}

fn start(driver: Option<&str>) -> std::result::Result<(Sdl, VideoSubsystem), String> {
    hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    if let Some(driver) = driver {
        hint::set_with_priority("SDL_VIDEODRIVER", driver, &hint::Hint::Override);
    }
    let sdl = sdl2::init()?;
    let video = sdl.video()?;
    Ok((sdl, video))
}
