//! Draws a frame of a mission: the painters fill the scene and the canvas, and the render passes draw them.

use super::{Content, Mission, Registry, names};
use crate::screen::Screen;
use sortie_files::Tree;
use sortie_render::{Directory, Resources};
use sortie_sdk::{
    abi::{
        call::Implementation,
        host::{
            files::Files,
            shell::{FrontRef, Wishes},
        },
    },
    host, options,
    paint::{Frame, PainterRef},
    prelude::*,
};

impl Mission {
    /// Draws the moment that lies `blend` of the way from the tick before the last to the last.
    /// If there is a front it is given the inputs, and this returns its wishes.
    pub fn draw(
        &self,
        screen: &Screen,
        size: [u32; 2],
        blend: f64,
        banner: &[String],
        inputs: &[Event],
    ) -> Result<Option<Wishes>> {
        self.store.activity.long_work(|| self.present_ahead(|| self.draw_frame(screen, size, blend, banner, inputs)))
    }

    fn draw_frame(
        &self,
        screen: &Screen,
        size: [u32; 2],
        blend: f64,
        banner: &[String],
        inputs: &[Event],
    ) -> Result<Option<Wishes>> {
        let blend = if screen.smooth_motion.get() && !self.has_outrun_confirmed_ticks() { blend } else { 1.0 };
        let time = (f64::from(self.tick()) - 1.0 + blend).max(0.0);
        let [width, height] = size.map(|side| side as f32);
        let frame = Frame { time, blend, width, height, ..Frame::default() };
        self.store.activity.beat();
        self.draw_lists.clear();
        for painter in self.registry.all::<PainterRef>() {
            host::call(&painter, |painter| painter.paint(&self.world, &frame));
        }
        let front = self.registry.all::<FrontRef>().pop();
        let wishes =
            front.and_then(|front| host::call(&front, |front| front.frame(&self.world, &frame, inputs.into())));
        let menu_is_open = wishes.is_some_and(|wishes| wishes.takes_input != 0 && !wishes.is_display_kept());
        self.registry.set(options::MENU_IS_OPEN, menu_is_open);
        self.draw_lists.write_notices(&frame, if menu_is_open { &[] } else { banner });

        screen.output.set_size(size)?;
        let revision = self.world.revision();
        self.run_passes(screen, &frame)?;
        if self.world.revision() != revision {
            // A pass has failed, so the one that it replaced draws this frame too.
            self.run_passes(screen, &frame)?;
        }
        Ok(wishes)
    }

    fn run_passes(&self, screen: &Screen, frame: &Frame) -> Result {
        let Some(renderer) = &self.renderer else { return Ok(()) };
        self.draw_lists.with_scene(|scene| renderer.run(&self.registry.all(), &screen.output, frame, scene))
    }
}

impl Resources for Content {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn read_document(&self, path: &str, scope: &str) -> Result<Node> {
        self.document(path.into(), scope.into())
    }

    fn models(&self) -> Vec<&'static Model> {
        self.models.all()
    }

    fn intern(&self, text: &str) -> Name {
        names::intern(text)
    }

    fn text_of(&self, name: Name) -> &'static str {
        names::text_of(name)
    }

    fn warn(&self, problem: &Error) {
        self.setup.notices.warn(problem);
    }
}

impl Directory for Registry {
    fn offer<I: Interface>(&self, name: &str, rank: i32, implementation: Implementation<I>) -> Result {
        Registry::offer(self, name, rank, implementation)
    }

    fn all<I: Interface>(&self) -> Vec<I> {
        Registry::all(self)
    }
}
