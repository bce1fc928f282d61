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
#[allow(missing_docs)]
pub struct Located<T> {
    pub value: T,
    pub span: Span,
}

/// What a key allows, in words: `a number from 0 to 1`.
pub fn allowed(setting: &Setting) -> String {
    let range = match (setting.min > f64::MIN, setting.max < f64::MAX) {
        (true, true) => format!(" from {} to {}", setting.min, setting.max),
        (true, false) => format!(" of at least {}", setting.min),
        _ => String::new(),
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
    let refuse = |node: &Node, cause: String| {
        Err(Error::new(cause).help(format_args!("write {}.", allowed(setting))).at(node.span))
    };
    let check_number = |node: &Node| match node.value.number() {
        Some(number) if !number.is_finite() => refuse(node, format!("{title} is not a finite number")),
        Some(number) if !(setting.min..=setting.max).contains(&number) => {
            refuse(node, format!("{number} is out of range for {title}"))
        }
        Some(_) => Ok(()),
        None => refuse(node, format!("{title} cannot be {}", sort_of(node))),
    };
    let check_item = |node: &Node| match (setting.form, &node.value) {
        (Form::BOOL, Value::Bool(_)) | (Form::TABLE, Value::Table(_)) => Ok(()),
        (Form::ANY, _) => Ok(()),
        (Form::INT, Value::Int(_)) | (Form::NUMBER, _) => check_number(node),
        (Form::VECTOR, Value::List(_)) if node.children.len() == 3 => node.children.iter().try_for_each(check_number),
        (Form::TEXT, Value::Text(word)) => {
            let choices = || setting.choices.iter().map(|choice| &**choice);
            if setting.choices.is_empty() || choices().any(|choice| Name::new(choice) == Name::new(word)) {
                return Ok(());
            }
            let near = words::nearest(word, choices()).map(|near| format!("did you mean {near:?}? It takes "));
            let help = format!("{}{}.", near.as_deref().unwrap_or("write "), allowed(setting));
            Err(Error::new(format_args!("{:?} is not a choice for {title}", &**word)).help(help).at(node.span))
        }
        _ => refuse(node, format!("{title} cannot be {}", sort_of(node))),
    };
    match (setting.list, node.is_list()) {
        (false, _) => check_item(node),
        (true, true) => node.children.iter().try_for_each(check_item),
        (true, false) => refuse(node, format!("{title} cannot be {}", sort_of(node))),
    }
}

fn sort_of(node: &Node) -> String {
    match &node.value {
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Number(value) => format!("{value:?}"),
        Value::Text(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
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
                (setting.form, setting.min, setting.max) = (Form::$form, $min, $max);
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
        Ok(Self::from_fn(|axis, _| node.children.get(axis).and_then(|item| item.value.number()).unwrap_or_default()))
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
