//! Typed values from config and data files, with errors that point at the text.

use crate::{math::Vector, words};
use sortie_abi::{
    call::{Error, Result},
    data::{Name, Node, Span, Value},
    root::{Form, Setting},
};

/// A type that a key may have.
pub trait Read: Sized {
    /// Says what shape the value has.
    fn describe(setting: &mut Setting);
    /// Reads it from a node that [`check`] has passed.
    fn read(node: &Node) -> Result<Self>;
    /// The value as it would be written.
    fn value(&self) -> Value {
        Value::None
    }
    /// What a key with no default reads as when it is left out. `None` makes the key required.
    fn absent() -> Option<Self> {
        None
    }
}

/// A value and where it was written, for errors that are found later.
#[derive(Clone, Debug, Default)]
pub struct Located<T> {
    /// What was read.
    pub value: T,
    /// Where it was written.
    pub span: Span,
}

/// What a key allows, in words: `a number from 0 to 1`.
pub fn allowed(setting: &Setting) -> String {
    let has_min = setting.min > f64::MIN;
    let has_max = setting.max < f64::MAX;
    let range = if has_min && has_max {
        format!(" from {} to {}", setting.min, setting.max)
    } else if has_min {
        format!(" of at least {}", setting.min)
    } else {
        String::new()
    };
    let item = match setting.form {
        Form::BOOL => "true or false".into(),
        Form::INT => format!("a whole number{range}"),
        Form::NUMBER => format!("a number{range}"),
        Form::VECTOR => format!("three numbers{range}, as in [0, 0, 0]"),
        Form::TABLE => "a table".into(),
        Form::ANY => "a value".into(),
        _ if setting.choices.is_empty() => "text in quotes".into(),
        _ => words::one_of(setting.choices.iter().map(|choice| &**choice)),
    };
    if setting.list { format!("a list in square brackets, each item {item}") } else { item }
}

/// Checks a node against its key's declaration. `title` is what the message calls the key.
pub fn check(setting: &Setting, title: &str, node: &Node) -> Result {
    if !setting.list {
        return check_item(setting, title, node);
    }
    if !node.is_list() {
        return Err(wrong_shape(setting, title, node));
    }
    for item in &node.children {
        check_item(setting, title, item)?;
    }
    Ok(())
}

/// Checks a key's one value, or one item of its list.
fn check_item(setting: &Setting, title: &str, node: &Node) -> Result {
    match (setting.form, &node.value) {
        (Form::BOOL, Value::Bool(_)) | (Form::TABLE, Value::Table(_)) | (Form::ANY, _) => Ok(()),
        (Form::INT, Value::Int(_)) | (Form::NUMBER, _) => check_number(setting, title, node),
        (Form::VECTOR, Value::List(_)) if node.children.len() == 3 => {
            for coordinate in &node.children {
                check_number(setting, title, coordinate)?;
            }
            Ok(())
        }
        (Form::TEXT, Value::Text(word)) => check_choice(setting, title, word, node.span),
        _ => Err(wrong_shape(setting, title, node)),
    }
}

fn check_number(setting: &Setting, title: &str, node: &Node) -> Result {
    let Some(number) = node.value.number() else { return Err(wrong_shape(setting, title, node)) };
    if !number.is_finite() {
        return Err(refusal(setting, node, format!("{title} is not a finite number")));
    }
    if !(setting.min..=setting.max).contains(&number) {
        return Err(refusal(setting, node, format!("{number} is out of range for {title}")));
    }
    Ok(())
}

fn check_choice(setting: &Setting, title: &str, word: &str, span: Span) -> Result {
    let choices = || setting.choices.iter().map(|choice| &**choice);
    if setting.choices.is_empty() || choices().any(|choice| Name::new(choice) == Name::new(word)) {
        return Ok(());
    }
    let help = match words::nearest(word, choices()) {
        Some(near) => format!("{} It takes {}.", words::did_you_mean(near), allowed(setting)),
        None => format!("write {}.", allowed(setting)),
    };
    Err(Error::new(format_args!("{word:?} is not a choice for {title}")).help(help).at(span))
}

/// An error about a value of another shape than its key takes.
fn wrong_shape(setting: &Setting, title: &str, node: &Node) -> Error {
    refusal(setting, node, format!("{title} cannot be {}", describe_value(node)))
}

/// An error about a value, whose help says what the key allows.
fn refusal(setting: &Setting, node: &Node, cause: String) -> Error {
    Error::new(cause).help(format_args!("write {}.", allowed(setting))).at(node.span)
}

/// What a message calls a value.
fn describe_value(node: &Node) -> String {
    const MOST_LETTERS_QUOTED: usize = 40;
    match &node.value {
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Number(value) => format!("{value:?}"),
        Value::Text(text) => format!("the text {:?}", text.chars().take(MOST_LETTERS_QUOTED).collect::<String>()),
        Value::List(_) => format!("a list of {}", node.children.len()),
        Value::Table(_) => "a table".into(),
        _ => "that".into(),
    }
}

impl Read for bool {
    fn describe(setting: &mut Setting) {
        setting.form = Form::BOOL;
    }
    fn read(node: &Node) -> Result<Self> {
        Ok(node.value.is_true())
    }
    fn value(&self) -> Value {
        Value::Bool(*self)
    }
}

macro_rules! numbers {
    ($($type:ty: $form:ident from $min:expr, to $max:expr;)*) => {$(
        impl Read for $type {
            fn describe(setting: &mut Setting) {
                setting.form = Form::$form;
                setting.min = $min;
                setting.max = $max;
            }
            fn read(node: &Node) -> Result<Self> {
                Ok(node.value.number().unwrap_or_default() as Self)
            }
            fn value(&self) -> Value {
                Value::from(*self)
            }
        }
    )*};
}

numbers! {
    i32: INT from f64::from(i32::MIN), to f64::from(i32::MAX);
    u32: INT from 0.0, to f64::from(u32::MAX);
    f64: NUMBER from f64::MIN, to f64::MAX;
}

impl Read for String {
    fn describe(setting: &mut Setting) {
        setting.form = Form::TEXT;
    }
    fn read(node: &Node) -> Result<Self> {
        Ok(node.value.text().unwrap_or_default().into())
    }
    fn value(&self) -> Value {
        self.clone().into()
    }
}

impl Read for Vector {
    fn describe(setting: &mut Setting) {
        setting.form = Form::VECTOR;
    }
    fn read(node: &Node) -> Result<Self> {
        let coordinate = |axis: usize| node.children.get(axis)?.value.number();
        Ok(Self::from_fn(|axis, _| coordinate(axis).unwrap_or_default()))
    }
    fn value(&self) -> Value {
        self.iter().map(|&number| Value::from(number)).collect::<Vec<_>>().into()
    }
}

/// A value that its reader makes sense of later.
impl Read for Node {
    fn describe(setting: &mut Setting) {
        setting.form = Form::ANY;
    }
    fn read(node: &Node) -> Result<Self> {
        Ok(node.clone())
    }
}

impl Read for () {
    fn describe(setting: &mut Setting) {
        setting.form = Form::TABLE;
    }
    fn read(_: &Node) -> Result<Self> {
        Ok(())
    }
}

impl<T: Read> Read for Option<T> {
    fn describe(setting: &mut Setting) {
        T::describe(setting);
    }
    fn read(node: &Node) -> Result<Self> {
        T::read(node).map(Some)
    }
    fn value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::value)
    }
    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Read> Read for Vec<T> {
    fn describe(setting: &mut Setting) {
        T::describe(setting);
        setting.list = true;
    }
    fn read(node: &Node) -> Result<Self> {
        node.children.iter().map(T::read).collect()
    }
    fn value(&self) -> Value {
        self.iter().map(T::value).collect::<Vec<_>>().into()
    }
    fn absent() -> Option<Self> {
        Some(Vec::new())
    }
}

impl<T: Read> Read for Located<T> {
    fn describe(setting: &mut Setting) {
        T::describe(setting);
    }
    fn read(node: &Node) -> Result<Self> {
        Ok(Self { value: T::read(node)?, span: node.span })
    }
    fn value(&self) -> Value {
        self.value.value()
    }
}

/// Declares an enum whose values are words in config or data files.
///
/// ```
/// sortie_sdk::choice! {
///     pub enum Steam {
///         /// Full brightness.
///         Original = "original",
///         /// About a third as bright.
///         Soft = "soft",
///     }
/// }
/// ```
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$doc])* $variant,)+ }

        impl $crate::read::Read for $name {
            fn describe(setting: &mut $crate::abi::root::Setting) {
                setting.form = $crate::abi::root::Form::TEXT;
                setting.choices = [$($word),+].into_iter().map(Into::into).collect();
            }

            fn read(node: &$crate::abi::data::Node) -> $crate::abi::call::Result<Self> {
                let word = $crate::abi::data::Name::new(node.value.text().unwrap_or_default());
                $(if word == $crate::abi::data::Name::new($word) { return Ok(Self::$variant); })+
                Err($crate::abi::call::Error::new("this is not one of the choices").at(node.span))
            }

            fn value(&self) -> $crate::abi::data::Value {
                match self { $(Self::$variant => $word.into(),)+ }
            }
        }
    };
}

/// Reads one table of a file. A file without the table reads as an empty one.
pub fn table<T: Read>(file: &Node, key: &str) -> Result<T> {
    T::read(file.get(key).unwrap_or(&Node::default())).map_err(|error| error.at(file.span))
}

/// Whether a key of a ship type was written for the model that the type has. One that is inherited by
/// a type with a model of its own was not, and may name parts that are missing through nobody's fault.
pub fn is_for_this_model(kind: &Node, key: Span) -> bool {
    kind.get("model").is_none_or(|model| model.span.source == key.source)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setting_for<T: Read>() -> Setting {
        let mut setting = Setting::default();
        T::describe(&mut setting);
        setting
    }

    fn node(value: impl Into<Value>) -> Node {
        Node { value: value.into(), ..Node::default() }
    }

    fn list(items: &[Node]) -> Node {
        Node { children: items.to_vec().into(), ..node(Vec::<Value>::new()) }
    }

    #[test]
    fn a_number_must_be_finite_and_in_range() {
        let share = Setting { min: 0.0, max: 1.0, ..setting_for::<f64>() };
        assert!(check(&share, "volume", &node(1)).is_ok());
        assert_eq!(check(&share, "volume", &node(f64::NAN)).unwrap_err().message, "volume is not a finite number");
        let error = check(&share, "volume", &node(1.5)).unwrap_err();
        assert_eq!(error.message, "1.5 is out of range for volume");
        assert_eq!(error.help, "write a number from 0 to 1.");
    }

    #[test]
    fn a_whole_number_may_not_have_a_fraction() {
        assert_eq!(check(&setting_for::<u32>(), "gate", &node(2.5)).unwrap_err().message, "gate cannot be 2.5");
    }

    #[test]
    fn a_choice_matches_as_a_name_and_a_near_miss_is_suggested() {
        let steam = Setting { choices: vec!["original".into(), "very_soft".into()].into(), ..setting_for::<String>() };
        assert!(check(&steam, "steam", &node("Very-Soft")).is_ok());
        let error = check(&steam, "steam", &node("orignal")).unwrap_err();
        assert!(error.help.starts_with("did you mean \"original\"?"), "{}", error.help);
    }

    #[test]
    fn an_error_in_a_list_points_at_the_item() {
        let flags = setting_for::<Vec<bool>>();
        let span = Span { source: 1, start: 7, end: 8 };
        let items = list(&[node(true), Node { span, ..node(3) }]);
        assert_eq!(check(&flags, "flags", &items).unwrap_err().span, span);
        assert!(check(&flags, "flags", &node(true)).is_err());
    }

    #[test]
    fn a_vector_is_three_numbers() {
        let position = Setting { min: f64::MIN, max: f64::MAX, ..setting_for::<Vector>() };
        let three = list(&[node(1), node(2.5), node(-3)]);
        assert!(check(&position, "position", &three).is_ok());
        assert_eq!(Vector::read(&three).unwrap(), Vector::new(1.0, 2.5, -3.0));
        assert!(check(&position, "position", &list(&[node(1), node(2)])).is_err());
    }
}
