//! The window and its OpenGL context, or a context with no window.

use sdl2::{
    EventPump, Sdl, VideoSubsystem, hint,
    video::{FullscreenType, GLContext, GLProfile, SwapInterval, WindowBuilder},
};
use sortie_sdk::prelude::*;

/// The longest side that a picture may have, in pixels.
pub const LONGEST_SIDE: u32 = 8192;
/// The side of a window that is only there to have a context, in pixels.
const HIDDEN_SIDE: u32 = 16;
const TITLE: &str = "Sortie";

sortie_sdk::settings! {
    pub struct WindowSettings {
        /// The game's title, on its window and its main menu.
        #[setting(default = TITLE.into(), hidden)]
        title: String,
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

/// Which of SDL's video drivers to start.
#[derive(Clone, Copy)]
enum Driver {
    /// The one that the environment names, or else the first that works.
    Usual,
    /// The first that works, whatever has been named before.
    Any,
    Named(&'static str),
}

pub struct Window {
    _context: GLContext,
    window: sdl2::video::Window,
    pub video: VideoSubsystem,
    pub sdl: Sdl,
}

impl Window {
    /// Opens a window on the player's display.
    pub fn open(settings: &WindowSettings) -> Result<Self> {
        let (sdl, video) = start_video(display_driver()).map_err(|_| no_display())?;
        // With no display, SDL quietly picks a driver that shows nothing.
        if matches!(video.current_video_driver(), "offscreen" | "dummy") {
            return Err(no_display());
        }
        let mut builder = video.window(&settings.title, settings.width, settings.height);
        builder.resizable().allow_highdpi().position_centered();
        if settings.fullscreen {
            builder.fullscreen_desktop();
        }
        let window = Self::build(sdl, video, &mut builder)?;
        window.set_vsync(settings.vsync);
        window.take_text(false);
        Ok(window)
    }

    /// Makes a context that draws unseen, with or without a display.
    pub fn unseen() -> Result<Self> {
        match Self::hidden(Driver::Named("offscreen")) {
            Ok(window) => Ok(window),
            Err(first_error) => Self::hidden(Driver::Any).map_err(|_| first_error),
        }
    }

    fn hidden(driver: Driver) -> Result<Self> {
        let (sdl, video) = start_video(driver).map_err(no_graphics)?;
        let mut builder = video.window(TITLE, HIDDEN_SIDE, HIDDEN_SIDE);
        Self::build(sdl, video, builder.hidden())
    }

    fn build(sdl: Sdl, video: VideoSubsystem, builder: &mut WindowBuilder) -> Result<Self> {
        let attributes = video.gl_attr();
        attributes.set_context_profile(GLProfile::Core);
        attributes.set_context_version(3, 3);
        if cfg!(target_os = "macos") {
            // It has no other sort of core context.
            attributes.set_context_flags().forward_compatible().set();
        }
        // The picture is drawn in a framebuffer of its own, and copied to the window.
        attributes.set_depth_size(0);
        let window = builder.opengl().build().map_err(no_graphics)?;
        let context = window.gl_create_context().map_err(no_graphics)?;
        gl::load_with(|name| match extension_for(name) {
            // A driver may give the address of a function that it does not support.
            Some(extension) if !video.gl_extension_supported(extension) => std::ptr::null(),
            _ => video.gl_get_proc_address(name).cast(),
        });
        Ok(Self { _context: context, window, video, sdl })
    }

    pub fn events(&self) -> Result<EventPump> {
        self.sdl.event_pump().map_err(Error::new)
    }

    /// Its size in pixels.
    pub fn size(&self) -> [u32; 2] {
        let (width, height) = self.window.drawable_size();
        [width.clamp(1, LONGEST_SIDE), height.clamp(1, LONGEST_SIDE)]
    }

    /// Pixels for each of the units that the pointer's place is given in.
    pub fn density(&self) -> f64 {
        let (_, pixels) = self.window.drawable_size();
        let (_, units) = self.window.size();
        f64::from(pixels) / f64::from(units.max(1))
    }

    /// Takes whichever settings have changed.
    pub fn reconfigure(&self, before: &WindowSettings, now: &WindowSettings) {
        if before.width != now.width || before.height != now.height {
            let _ = self.handle().set_size(now.width, now.height);
        }
        if before.fullscreen != now.fullscreen && now.fullscreen != self.is_fullscreen() {
            self.toggle_fullscreen();
        }
        self.set_vsync(now.vsync);
    }

    pub fn toggle_fullscreen(&self) {
        let wanted = if self.is_fullscreen() { FullscreenType::Off } else { FullscreenType::Desktop };
        if let Err(cause) = self.handle().set_fullscreen(wanted) {
            tracing::warn!("fullscreen: {cause}");
        }
    }

    /// Says whether what is typed arrives as text.
    pub fn take_text(&self, is_on: bool) {
        if is_on == self.is_taking_text() {
            return;
        }
        tracing::debug!("text input is {}", if is_on { "on" } else { "off" });
        if is_on {
            self.video.text_input().start();
        } else {
            self.video.text_input().stop();
        }
    }

    pub fn is_taking_text(&self) -> bool {
        self.video.text_input().is_active()
    }

    /// The clipboard's text, which is empty if it has none.
    pub fn clipboard(&self) -> String {
        self.video.clipboard().clipboard_text().unwrap_or_default()
    }

    /// Says whether the mouse is hidden and held in the window, to steer with.
    pub fn capture_mouse(&self, is_captured: bool) {
        self.sdl.mouse().set_relative_mouse_mode(is_captured);
    }

    /// Shows what has been drawn.
    pub fn swap(&self) {
        self.window.gl_swap_window();
    }

    fn is_fullscreen(&self) -> bool {
        self.window.fullscreen_state() != FullscreenType::Off
    }

    /// A driver that cannot wait for the display just does not.
    fn set_vsync(&self, is_on: bool) {
        let _ = self.video.gl_set_swap_interval(if is_on { SwapInterval::VSync } else { SwapInterval::Immediate });
    }

    /// Another handle to the same window, through which it can be changed.
    fn handle(&self) -> sdl2::video::Window {
        self.window.clone()
    }
}

/// The extension that a function comes from, if it is not in OpenGL 3.3.
fn extension_for(function: &str) -> Option<&'static str> {
    if function.starts_with("glClipControl") {
        Some("GL_ARB_clip_control")
    } else if function.starts_with("glGetDebugMessageLog") {
        Some("GL_KHR_debug")
    } else {
        None
    }
}

/// On Linux with no desktop session, trying Wayland only prints an error of its own, so the console's driver is named.
fn display_driver() -> Driver {
    let is_set = |name: &str| std::env::var_os(name).is_some();
    let has_choice = is_set("XDG_RUNTIME_DIR") || is_set("DISPLAY") || is_set("SDL_VIDEODRIVER");
    if cfg!(target_os = "linux") && !has_choice { Driver::Named("KMSDRM") } else { Driver::Usual }
}

fn start_video(driver: Driver) -> std::result::Result<(Sdl, VideoSubsystem), String> {
    hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    // Without it, Windows stretches a small picture on a scaled display.
    hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    let name = match driver {
        Driver::Usual => None,
        Driver::Any => Some(""),
        Driver::Named(name) => Some(name),
    };
    if let Some(name) = name {
        hint::set_with_priority("SDL_VIDEODRIVER", name, &hint::Hint::Override);
    }
    let sdl = sdl2::init()?;
    let video = sdl.video()?;
    Ok((sdl, video))
}

fn no_display() -> Error {
    let help = "run it in a desktop session. `sortie sim` and `sortie shot` need no display.";
    Error::new("there is no display to open a window on").help(help)
}

fn no_graphics(cause: impl std::fmt::Display) -> Error {
    let help = if cfg!(target_os = "linux") {
        "install a driver for OpenGL 3.3. On Debian, libgl1-mesa-dri and libegl1 give one that needs no GPU."
    } else {
        "install the driver from the maker of your graphics card. The game needs OpenGL 3.3."
    };
    Error::new(format_args!("cannot start OpenGL: {cause}")).help(help)
}
