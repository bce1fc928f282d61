//! Draws a frame: the painters fill the stage, and the passes draw it into an image.

use super::{
    images::Target,
    opengl::{self, call},
};
use crate::{mission::Mission, window::Window};
use sortie_sdk::{
    abi::host::shell::{FrontRef, Wishes},
    host,
    paint::{Frame, PainterRef},
    prelude::*,
    render::Image,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

pub struct Screen {
    frame: RefCell<Option<Rc<Target>>>,
    pub smooth_motion: Cell<bool>,
    /// The driver's name and version.
    pub driver: String,
    /// Last, so that its context outlives the rest.
    pub window: Window,
}

impl Screen {
    pub fn new(window: Window) -> Rc<Self> {
        let driver = format!("{} on {}", opengl::string(gl::VERSION), opengl::string(gl::RENDERER));
        tracing::info!("OpenGL {driver}");
        Rc::new(Self { frame: RefCell::default(), smooth_motion: Cell::new(true), driver, window })
    }

    pub fn is_software(&self) -> bool {
        ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"]
            .iter()
            .any(|name| self.driver.contains(name))
    }

    pub fn supports(&self, extension: &str) -> bool {
        self.window.video.gl_extension_supported(extension)
    }

    pub fn proc_address(&self, name: &str) -> *const () {
        if name.contains('\0') { std::ptr::null() } else { self.window.video.gl_get_proc_address(name) }
    }

    pub fn has_drawn(&self) -> bool {
        self.frame.borrow().is_some()
    }

    /// Draws the moment that lies `blend` of the way from the tick before the last to the last.
    /// If there is a front it is given the inputs, and this returns its wishes.
    pub fn draw(
        &self,
        mission: &Mission,
        size: [u32; 2],
        blend: f64,
        banner: &[String],
        inputs: &[Event],
    ) -> Result<Option<Wishes>> {
        let blend = if self.smooth_motion.get() { blend } else { 1.0 };
        let time = (f64::from(mission.tick()) - 1.0 + blend).max(0.0);
        let frame = Frame { time, blend, width: size[0] as f32, height: size[1] as f32, ..Frame::default() };
        mission.store.pulse.beat();
        mission.stage.clear();
        for painter in mission.registry.all::<PainterRef>() {
            host::call(&painter, |painter| painter.paint(&mission.world, &frame));
        }
        let wishes = mission
            .registry
            .all::<FrontRef>()
            .pop()
            .and_then(|front| host::call(&front, |front| front.frame(&mission.world, &frame, inputs.into())));
        let is_open = wishes.is_some_and(|wishes| wishes.takes_input != 0);
        mission.registry.set_option("menu_is_open", is_open);
        mission.stage.write_notices(&frame, if is_open { &[] } else { banner });

        let image = Image { size, has_depth: 1, ..Image::default() };
        let target = self
            .frame
            .take()
            .filter(|kept| kept.image == image)
            .map_or_else(|| Target::new(&image).map(Rc::new), Ok)?;
        self.frame.replace(Some(target.clone()));
        let Some(renderer) = &mission.renderer else { return Ok(wishes) };
        let (revision, run) = (mission.world.revision(), || {
            mission.stage.with_scene(|scene| renderer.run(&mission.registry.all(), &target, &frame, scene))
        });
        // If a pass fails, the one that it replaced draws this frame too.
        run().and_then(|()| if mission.world.revision() == revision { Ok(()) } else { run() }).map(|()| wishes)
    }

    /// Shows the last frame in the window.
    pub fn present(&self) {
        self.frame.borrow().iter().for_each(|target| target.copy_to(None));
        call!(BindFramebuffer(gl::FRAMEBUFFER, 0));
        self.window.swap();
    }

    /// Waits until all that has been asked for is drawn.
    pub fn finish(&self) {
        call!(Finish());
    }

    /// The last frame's red, green and blue, from the top row down, and its size.
    pub fn pixels(&self) -> (Vec<u8>, [u32; 2]) {
        let frame = self.frame.borrow();
        let Some(Target { framebuffer, image: Image { size: [width, height], .. }, .. }) = frame.as_deref() else {
            return Default::default();
        };
        let row = *width as usize * 3;
        let mut pixels = vec![0_u8; row * *height as usize];
        call! {
            BindFramebuffer(gl::READ_FRAMEBUFFER, framebuffer.0);
            PixelStorei(gl::PACK_ALIGNMENT, 1);
            ReadPixels(0, 0, *width as i32, *height as i32, gl::RGB, gl::UNSIGNED_BYTE, pixels.as_mut_ptr().cast());
        }
        (pixels.rchunks(row).collect::<Vec<_>>().concat(), [*width, *height])
    }
}
