//! Messages for the player: what is wrong, where, and what to do next.

use crate::sources::{self, Source};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use sortie_sdk::{abi::data::Span, prelude::*};
use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

static WARNINGS_TOLD: AtomicUsize = AtomicUsize::new(0);

/// Why stdout could not be written, the first time that it could not.
static PRINT_FAILURE: Mutex<Option<io::Error>> = Mutex::new(None);

/// Writes a line to stdout. A failure is kept for [`finish_printing`].
pub fn print(line: impl Display) {
    note_printing(writeln!(io::stdout(), "{line}"));
}

/// Takes the outcome of a write to stdout. A reader that has gone away is no failure.
pub fn note_printing(outcome: io::Result<()>) {
    if let Err(cause) = outcome
        && cause.kind() != io::ErrorKind::BrokenPipe
    {
        PRINT_FAILURE.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(cause);
    }
}

/// Fails if anything that was printed has been lost.
pub fn finish_printing() -> Result {
    note_printing(io::stdout().flush());
    match PRINT_FAILURE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some(cause) => {
            Err(cannot("write", Path::new("to stdout"))(cause).help("check where it goes, and that the disk has room."))
        }
        None => Ok(()),
    }
}

/// Writes a line to stderr, and to the log.
pub fn tell(line: impl Display) {
    tracing::info!("{line}");
    let _ = writeln!(io::stderr(), "{line}");
}

/// Tells of something that has stopped the game or a command.
pub fn error(error: &Error) {
    tell(render(Level::ERROR, "error", error));
}

/// Tells of something that the game goes on from.
pub fn warning(warning: &Error) {
    WARNINGS_TOLD.fetch_add(1, Ordering::Relaxed);
    tell(render(Level::WARNING, "warning", warning));
}

/// How many warnings have been told since the program started.
pub fn warnings_told() -> usize {
    WARNINGS_TOLD.load(Ordering::Relaxed)
}

/// An error's message, with its file and line in brackets if it has them.
pub fn with_location(error: &Error) -> String {
    match sources::location(error.span) {
        Some(location) => format!("{error} ({location})"),
        None => error.to_string(),
    }
}

/// An error and its help as one paragraph, for the screen.
pub fn in_full(error: &Error) -> String {
    format!("{}. {}", with_location(error), error.help).trim_end().into()
}

/// The same error, with `context` and a colon before its message.
pub fn in_context(context: impl Display, error: &Error) -> Error {
    Error { message: format!("{context}: {error}").into(), ..error.clone() }
}

/// Makes control characters visible, so that nobody's text can drive a terminal or forge a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// For `map_err`: says which file could not be read or written, and why.
pub fn cannot<E: Display>(verb: &'static str, path: &Path) -> impl Fn(E) -> Error + use<E> {
    let path = path.display().to_string();
    move |cause| {
        // The system's number for the error means nothing to a player.
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Error::new(format_args!("cannot {verb} {path}: {cause}")).help("check the path, and that you may use it.")
    }
}

fn render(level: Level<'_>, level_name: &str, error: &Error) -> String {
    let message = printable(&error.message);
    let mut text = match sources::find(error.span) {
        Some(source) => render_with_quote(level, &message, &source, error.span),
        None => format!("{level_name}: {message}"),
    };
    if !error.help.is_empty() {
        text += &format!("\nhelp: {}", printable(&error.help));
    }
    text
}

/// A message over the line that a span starts on, with the span underlined.
fn render_with_quote(level: Level<'_>, message: &str, source: &Source, span: Span) -> String {
    let line_index = source.line_of(span);
    let line_start = source.line_starts[line_index];
    let line = source.text[line_start..].lines().next().unwrap_or_default();
    let column = |offset: u32| line.floor_char_boundary((offset as usize).saturating_sub(line_start));
    let underline = AnnotationKind::Primary.span(column(span.start)..column(span.end.max(span.start)));
    let snippet = Snippet::source(line).line_start(line_index + 1).path(printable(&source.name)).annotation(underline);
    Renderer::plain().render(&[level.primary_title(message).element(snippet)])
}
