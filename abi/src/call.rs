//! How a call crosses between libraries: errors, the panic guard, and the [`interface!`] macro.
//!
//! [`interface!`]: crate::interface

// A table is a list of functions over an erased `this`; putting the type back needs `unsafe`.
#![allow(unsafe_code)]

use crate::data::{Name, Span};
use abi_stable::{
    StableAbi,
    std_types::{RResult, RStr, RString},
    type_layout::TypeLayout,
};
use std::{
    any::Any,
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

crate::record! {
    /// What went wrong, where, and what to do next, in the player's words.
    pub struct Error {
        /// The cause, as one sentence with no full stop.
        pub message: RString,
        /// What to do about it. May be empty.
        pub help: RString,
        /// The text at fault, if there is one.
        pub span: Span,
        /// The plugin that was called is switched off. The player has been told already.
        pub switched_off: bool,
    }
}

impl Error {
    /// An error with this cause.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string().into(), ..Self::default() }
    }

    /// Says what to do about it.
    pub fn help(self, help: impl fmt::Display) -> Self {
        Self { help: help.to_string().into(), ..self }
    }

    /// Points at the text at fault, unless the error already has a place.
    pub fn at(self, span: Span) -> Self {
        if self.span.is_known() { self } else { Self { span, ..self } }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The result of anything that can fail.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A [`Result`] on its way across the boundary.
pub type Reply<T> = RResult<T, Error>;

/// Runs `body`, and returns a panic's message in place of unwinding.
pub fn catch<T>(body: impl FnOnce() -> T) -> std::result::Result<T, String> {
    fn message(payload: &(dyn Any + Send)) -> &str {
        if let Some(formatted) = payload.downcast_ref::<String>() {
            return formatted;
        }
        payload.downcast_ref::<&str>().copied().unwrap_or("no message")
    }
    catch_unwind(AssertUnwindSafe(body)).map_err(|payload| format!("it panicked: {}", message(&*payload)))
}

/// Every call into a plugin passes its guard, which catches panics and refuses calls once the plugin is switched off.
///
/// The host makes guards for each mission, and never frees one, so a link that outlives its mission is still safe to call.
#[repr(C)]
#[derive(StableAbi)]
pub struct Guard {
    /// The plugin's id.
    pub id: RStr<'static>,
    /// The plugin's number in this mission, or 0 for the host's own tables.
    pub plugin: u32,
    /// The number of the plugin whose code is running, shared by all of a mission's guards.
    running: *const AtomicU32,
    /// How many calls have entered. It wraps round.
    pub calls: AtomicU32,
    /// Set when the plugin fails or the mission is over. No call enters afterwards.
    off: AtomicBool,
    /// The first argument of `fail`.
    context: *const (),
    /// Switches the plugin off and tells the player why.
    fail: extern "C" fn(context: *const (), plugin: u32, error: &Error),
    /// Spare. It is zero until a later release gives it a use.
    pub reserved: [usize; 4],
}

impl Guard {
    /// A guard that is on. Only the host makes them.
    ///
    /// # Safety
    /// `running` must be valid until the guard is switched off, and `fail` must be sound to call with `context` for as
    /// long as the guard lasts.
    pub unsafe fn new(
        id: &'static str,
        plugin: u32,
        running: *const AtomicU32,
        context: *const (),
        fail: extern "C" fn(context: *const (), plugin: u32, error: &Error),
    ) -> Self {
        let off = AtomicBool::new(false);
        Self { id: id.into(), plugin, running, calls: AtomicU32::new(0), off, context, fail, reserved: [0; 4] }
    }

    /// Whether it refuses calls.
    #[inline]
    pub fn is_off(&self) -> bool {
        self.off.load(Relaxed)
    }

    /// Refuses every later call. Nothing switches a guard on again.
    pub fn switch_off(&self) {
        self.off.store(true, Relaxed);
    }

    /// Runs `body` as this plugin's code. A panic switches the plugin off and becomes an error.
    #[inline]
    pub fn enter<T>(&self, body: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_off() {
            return Err(self.switched_off());
        }
        // SAFETY: promised to `new`, and the guard is still on.
        let running = unsafe { &*self.running };
        self.calls.store(self.calls.load(Relaxed).wrapping_add(1), Relaxed);
        let caller = running.load(Relaxed);
        // The host's tables act on their caller's behalf, so they leave the mark where it is.
        if self.plugin != 0 {
            running.store(self.plugin, Relaxed);
        }
        let outcome = catch(body);
        running.store(caller, Relaxed);
        outcome.unwrap_or_else(|message| Err(self.panicked(message)))
    }

    #[cold]
    fn panicked(&self, message: String) -> Error {
        if self.plugin == 0 {
            return Error::new(format_args!("Sortie could not finish a call: {message}"));
        }
        (self.fail)(self.context, self.plugin, &Error::new(message));
        self.switched_off()
    }

    #[cold]
    fn switched_off(&self) -> Error {
        Error { switched_off: true, ..Error::new(format_args!("the plugin {} is switched off", self.id)) }
    }
}

/// An implementation that a plugin gives to the host, which drops it when the mission ends.
#[repr(C)]
#[derive(StableAbi)]
pub struct Offer {
    value: *mut (),
    table: *const (),
    layout: &'static TypeLayout,
    drop: unsafe extern "C" fn(*mut ()),
}

impl Offer {
    /// Boxes `value` with its table.
    ///
    /// # Safety
    /// `table` must be a static prefix table with this `layout` whose functions take a `T`.
    #[doc(hidden)]
    pub unsafe fn new<T: 'static>(value: T, table: *const (), layout: &'static TypeLayout) -> Self {
        unsafe extern "C" fn drop_box<T>(value: *mut ()) {
            // SAFETY: `value` is the box made below, and `Offer::drop` runs once.
            // The panic hook has logged any panic, and nobody is left to tell.
            let _ = catch(|| drop(unsafe { Box::from_raw(value.cast::<T>()) }));
        }
        Self { value: Box::into_raw(Box::new(value)).cast(), table, layout, drop: drop_box::<T> }
    }

    /// The layout of the table, as its plugin was built.
    pub fn layout(&self) -> &'static TypeLayout {
        self.layout
    }

    /// Makes the handle that callers use.
    ///
    /// # Safety
    /// `guard` must outlive every use of the link, and be off before this offer is dropped.
    pub unsafe fn link(&self, name: RStr<'static>, guard: *const Guard) -> Link {
        Link { value: self.value, table: self.table, guard, name: Name::new(name.as_str()), text: name }
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        // SAFETY: `drop` was made for this value's type, in the library that allocated it.
        unsafe { (self.drop)(self.value) }
    }
}

/// A handle to one named implementation. Once its mission has ended, each call through it is an error.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Link {
    value: *const (),
    table: *const (),
    guard: *const Guard,
    name: Name,
    text: RStr<'static>,
}

impl Link {
    /// The name that it is provided under.
    pub fn name(&self) -> Name {
        self.name
    }

    /// That name's text.
    pub fn text(&self) -> &'static str {
        self.text.as_str()
    }

    /// The guard of the plugin that provides it.
    pub fn guard(&self) -> &Guard {
        // SAFETY: promised to `Offer::link`.
        unsafe { &*self.guard }
    }

    /// Switches the provider off for an error that one of its functions returned. An error that
    /// only says that some plugin is already off is nobody's new fault, and is ignored.
    pub fn blame(&self, error: &Error) {
        let guard = self.guard();
        if !error.switched_off {
            (guard.fail)(guard.context, guard.plugin, error);
        }
    }

    #[doc(hidden)]
    pub fn table(&self) -> *const () {
        self.table
    }

    /// Runs `body` on the implementation, under its guard.
    ///
    /// # Safety
    /// The implementation must be a `T`.
    #[doc(hidden)]
    #[inline]
    pub unsafe fn enter<'a, T: 'a, R>(&'a self, body: impl FnOnce(&'a T) -> Result<R>) -> Reply<R> {
        // SAFETY: the caller names the type, and the guard only lets us in while the value lives.
        self.guard().enter(|| body(unsafe { &*self.value.cast::<T>() })).into()
    }
}

/// The caller's side of an interface. [`interface!`](crate::interface) implements it.
pub trait Interface: Copy + 'static {
    /// The id that implementations are filed under. A mod's own starts with the mod's id.
    const ID: &'static str;
    /// The table's layout, as this library was built.
    const LAYOUT: &'static TypeLayout;

    /// Gives a link its type.
    ///
    /// # Safety
    /// The link's table must have been checked against [`Self::LAYOUT`].
    unsafe fn from_link(link: Link) -> Self;

    /// The untyped handle, which knows its name and its provider.
    fn link(&self) -> &Link;
}

/// An [`Offer`] of the interface `I`.
pub struct Implementation<I>(Offer, std::marker::PhantomData<I>);

impl<I> Implementation<I> {
    /// # Safety
    /// The offer's table must be `I`'s.
    #[doc(hidden)]
    pub unsafe fn new(offer: Offer) -> Self {
        Self(offer, std::marker::PhantomData)
    }

    /// Forgets the type.
    pub fn into_offer(self) -> Offer {
        self.0
    }
}

/// Declares an interface: a trait for providers, its function table, and a handle for callers.
///
/// Each function takes `&self`, may be re-entered, and returns a [`Result`] of the written type.
/// One written with `= value` is optional: that value is what a provider gives by leaving it out,
/// and what a caller gets from a table built before the function existed. So a function added
/// after a release goes last, and has a value. The calling crate needs `abi_stable` 0.11.
///
/// ```
/// use sortie_abi::{data::Object, interface};
///
/// interface! {
///     /// Says how far a ship may go.
///     Tank, TankRef, tank_table = "my_mod.tank" {
///         /// Called by the HUD each frame.
///         fn range(ship: Object) -> f64;
///         fn reserve(ship: Object) -> f64 = 0.0;
///     }
/// }
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! interface {
    (@provide $doc:tt $function:ident ($($arg:ident: $type:ty),*) $out:ty) => {
        $crate::interface!(@documented $doc fn $function(&self, $($arg: $type),*) -> $crate::call::Result<$out>;);
    };
    (@provide $doc:tt $function:ident ($($arg:ident: $type:ty),*) $out:ty, $default:expr) => {
        $crate::interface!(@documented $doc
            #[allow(unused_variables)]
            fn $function(&self, $($arg: $type),*) -> $crate::call::Result<$out> { Ok($default) }
        );
    };
    (@documented [$(#[$doc:meta])*] $($item:tt)*) => { $(#[$doc])* $($item)* };
    (@missing $id:literal $function:ident) => {
        Err($crate::call::Error::new(concat!("an older ", $id, " table has no function ", stringify!($function))))
    };
    (@missing $id:literal $function:ident $default:expr) => { Ok($default) };
    (
        $(#[$meta:meta])*
        $trait:ident, $handle:ident, $module:ident = $id:literal {
            $($(#[$doc:meta])* fn $function:ident($($arg:ident: $type:ty),* $(,)?) -> $out:ty $(= $default:expr)?;)+
        }
    ) => {
        $(#[$meta])*
        pub trait $trait: 'static {
            $($crate::interface!(@provide [$(#[$doc])*] $function ($($arg: $type),*) $out $(, $default)?);)+
        }

        impl<T: $trait> $trait for ::std::rc::Rc<T> {
            $(fn $function(&self, $($arg: $type),*) -> $crate::call::Result<$out> {
                T::$function(self, $($arg),*)
            })+
        }

        #[doc = concat!("A handle to some plugin's [`", stringify!($trait), "`].")]
        #[derive(Clone, Copy)]
        pub struct $handle($crate::call::Link);

        #[allow(missing_docs, non_camel_case_types, unreachable_pub, dead_code, unsafe_code)]
        mod $module {
            #[allow(unused_imports)]
            use super::*;
            use $crate::abi_stable::{StableAbi, prefix_type::{PrefixRef, WithMetadata}};
            use $crate::call::{Implementation, Interface, Link, Offer, Reply};

            #[repr(C)]
            #[derive(StableAbi)]
            #[sabi(kind(Prefix(prefix_ref = TableRef, prefix_fields = TablePrefix)))]
            #[sabi(missing_field(option))]
            pub struct Table {
                $(pub $function: unsafe extern "C" fn(&Link, $($type),*) -> Reply<$out>,)+
            }

            struct Entries<T>(T);

            impl<T: $trait> Entries<T> {
                const TABLE: &'static WithMetadata<Table> =
                    &WithMetadata::new(Table { $($function: Self::$function,)+ });

                $(unsafe extern "C" fn $function(this: &Link, $($arg: $type),*) -> Reply<$out> {
                    // SAFETY: this table is only ever paired with a `T`, in `of`.
                    unsafe { this.enter(|this: &T| this.$function($($arg),*)) }
                })+
            }

            impl $handle {
                /// Wraps a value so that it can be provided.
                pub fn of<T: $trait>(value: T) -> Implementation<Self> {
                    let table = ::std::ptr::from_ref(Entries::<T>::TABLE).cast();
                    // SAFETY: the table is this interface's, and was made for `T`.
                    unsafe { Implementation::new(Offer::new(value, table, <Self as Interface>::LAYOUT)) }
                }

                $($(#[$doc])*
                #[inline]
                pub fn $function(&self, $($arg: $type),*) -> $crate::call::Result<$out> {
                    let table = self.0.table().cast::<WithMetadata<Table>>();
                    // SAFETY: `from_link` was promised a compatible table, and tables are static.
                    match TableRef(unsafe { PrefixRef::from_raw(table) }).$function() {
                        // SAFETY: the function comes from this link's own table.
                        Some(function) => unsafe { function(&self.0, $($arg),*) }.into_result(),
                        None => $crate::interface!(@missing $id $function $($default)?),
                    }
                })+
            }

            impl Interface for $handle {
                const ID: &'static str = $id;
                const LAYOUT: &'static $crate::abi_stable::type_layout::TypeLayout = TableRef::LAYOUT;

                unsafe fn from_link(link: Link) -> Self {
                    Self(link)
                }

                fn link(&self) -> &Link {
                    &self.0
                }
            }
        }
    };
}
