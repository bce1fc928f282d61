//! Declares commands of the console, which a commander gives to the crew.

use crate::{
    export::Provide,
    paint::{Pen, Sheet, Theme},
    prelude::*,
};
use sortie_abi::game::console::{About, ConsoleCommand};
pub use sortie_abi::game::console::{ConsoleCommandRef, Crew, CrewRef, Member, Response};
use std::rc::Rc;

/// The width and the height of a page.
pub const PAGE: [f32; 2] = [420.0, 270.0];

/// The response of a command that was carried out.
pub fn aye(text: impl Into<RString>) -> Result<Response> {
    Ok(Response { text: text.into(), ..Response::default() })
}

/// The response of a command that was not.
pub fn refuse(text: impl Into<RString>) -> Result<Response> {
    Ok(Response { is_refused: true, ..aye(text)? })
}

/// The event by which whoever stands at a post tells a ship's commander something.
pub fn report(ship: Object, post: &'static str, text: impl Into<Value>) -> Event {
    Event::new("report").with("ship", ship).with("post", post).with("text", text)
}

type Run<T> = fn(&T, &mut World, Object, &[RString]) -> Result<Response>;
type Choices<T> = fn(&T, &View, Object, &[RString]) -> Vec<String>;
type Page<T> = fn(&T, &View, Object, &[RString], &Sheet, &Theme) -> Result;

/// A console command whose functions are given some state of the plugin's.
///
/// ```
/// use sortie_sdk::{console::{Directive, aye}, export::Provide, prelude::*};
///
/// fn start(host: &Host) -> Result {
///     let game = std::rc::Rc::new(Game::new(host)?);
///     let halt = Directive::new(&game, "halt", "helm", "Closes the throttle.", |game, world, ship, _| {
///         game.ship(world, ship).set_throttle(0.0);
///         aye("All stop.")
///     });
///     halt.provide(host)
/// }
/// ```
pub struct Directive<T> {
    state: Rc<T>,
    name: &'static str,
    about: About,
    run: Run<T>,
    is_offered: fn(&T, &View, Object) -> bool,
    choices: Choices<T>,
    page: Option<Page<T>>,
}

impl<T> Directive<T> {
    /// A command of one word, which whoever stands at a post carries out.
    pub fn new(state: &Rc<T>, name: &'static str, post: &'static str, help: &'static str, run: Run<T>) -> Self {
        let about = About { help: help.into(), post: post.into(), ..About::default() };
        Self {
            state: state.clone(),
            name,
            about,
            run,
            is_offered: |_, _, _| true,
            choices: |_, _, _, _| Vec::new(),
            page: None,
        }
    }

    /// It is only offered on a ship that passes a test.
    pub fn when(self, is_offered: fn(&T, &View, Object) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    /// More words follow it, for as long as `choices` gives any for those so far.
    pub fn takes(self, choices: Choices<T>) -> Self {
        Self { choices, ..self }
    }

    /// It opens a page, unless it is refused.
    pub fn shows(self, page: Page<T>) -> Self {
        Self { page: Some(page), ..self }
    }
}

impl<T: 'static> Provide for Directive<T> {
    fn provide(self, host: &Host) -> Result {
        host.provide(self.name, ConsoleCommandRef::of(Provided(self, Pen::new(host)?)))
    }
}

struct Provided<T>(Directive<T>, Pen);

impl<T: 'static> ConsoleCommand for Provided<T> {
    fn about(&self) -> Result<About> {
        Ok(self.0.about.clone())
    }

    fn run(&self, world: &mut World, ship: Object, words: RSlice<'_, RString>) -> Result<Response> {
        let response = (self.0.run)(&self.0.state, world, ship, &words)?;
        Ok(Response { shows_page: self.0.page.is_some() && !response.is_refused, ..response })
    }

    fn is_offered(&self, view: &View, ship: Object) -> Result<bool> {
        Ok((self.0.is_offered)(&self.0.state, view, ship))
    }

    fn choices(&self, view: &View, ship: Object, words: RSlice<'_, RString>) -> Result<RVec<RString>> {
        Ok((self.0.choices)(&self.0.state, view, ship, &words).into_iter().map(Into::into).collect())
    }

    fn draw(&self, view: &View, ship: Object, words: RSlice<'_, RString>, theme: &Theme) -> Result {
        self.0
            .page
            .map_or(Ok(()), |page| page(&self.0.state, view, ship, &words, &self.1.sheet(theme).hanging(), theme))
    }
}
