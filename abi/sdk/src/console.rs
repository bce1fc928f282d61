//! Declares commands of the console, which a commander gives to the crew.

use crate::{
    events::{FieldValue, Report},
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
    Ok(Response { text: text.into(), is_refused: true, ..Response::default() })
}

/// The event by which whoever stands at a post tells a ship's commander something.
pub fn report(ship: Object, post: &'static str, text: impl Into<Value>) -> Event {
    let text = FieldValue::from_value(&text.into());
    Report { ship, post: post.into(), text }.into()
}

/// Carries a command out on a ship, given the words that followed its name.
type Run<T> = fn(&T, &mut World, Object, &[RString]) -> Result<Response>;
/// The words that may come next, given those so far.
type Choices<T> = fn(&T, &View, Object, &[RString]) -> Vec<String>;
/// Draws the page that a command opened.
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
        let name = self.name;
        let provided = ProvidedDirective { directive: self, pen: Pen::new(host)? };
        host.provide(name, ConsoleCommandRef::of(provided))
    }
}

/// A [`Directive`] behind the ABI's interface.
struct ProvidedDirective<T> {
    directive: Directive<T>,
    pen: Pen,
}

impl<T: 'static> ConsoleCommand for ProvidedDirective<T> {
    fn about(&self) -> Result<About> {
        Ok(self.directive.about.clone())
    }

    fn run(&self, world: &mut World, ship: Object, words: RSlice<'_, RString>) -> Result<Response> {
        let mut response = (self.directive.run)(&self.directive.state, world, ship, &words)?;
        response.shows_page = self.directive.page.is_some() && !response.is_refused;
        Ok(response)
    }

    fn is_offered(&self, view: &View, ship: Object) -> Result<bool> {
        Ok((self.directive.is_offered)(&self.directive.state, view, ship))
    }

    fn choices(&self, view: &View, ship: Object, words: RSlice<'_, RString>) -> Result<RVec<RString>> {
        let choices = (self.directive.choices)(&self.directive.state, view, ship, &words);
        Ok(choices.into_iter().map(RString::from).collect())
    }

    fn draw(&self, view: &View, ship: Object, words: RSlice<'_, RString>, theme: &Theme) -> Result {
        let Some(page) = self.directive.page else { return Ok(()) };
        let sheet = self.pen.sheet(theme).hanging();
        page(&self.directive.state, view, ship, &words, &sheet, theme)
    }
}
