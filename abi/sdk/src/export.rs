//! Turns a crate into a plugin: the [`plugin!`](crate::plugin) macro and what it expands to.

// The host hands `start` an untyped link, which it has checked against the root's layout.
#![allow(unsafe_code)]

use crate::{events::Declaration, host::Host, options::OptionDeclaration, settings::Keys};
use sortie_abi::{
    call::{Error, Interface, Link, Reply, Result, catch},
    data::Value,
    host::registry::RegistryRef,
    root::{Action, Log, Manifest, Verb},
};
use std::fmt::Write;
use tracing::{Event, Level, Metadata, Subscriber, field::Field, span};

/// Something that a plugin can list under `provides`.
pub trait Provide: 'static {
    /// Registers it for one mission.
    fn provide(self, host: &Host) -> Result;
}

type Starter = Box<dyn FnOnce(&Host) -> Result>;

/// A plugin's description. Its methods are the keys of [`plugin!`](crate::plugin).
#[derive(Default)]
pub struct Plugin {
    manifest: Manifest,
    starters: Vec<Starter>,
}

impl Plugin {
    /// Lower-case letters, digits and `_`. It is also the plugin's section in config.
    pub fn id(mut self, id: &'static str) -> Self {
        self.manifest.id = id.into();
        self
    }

    /// The plugin's version. It is the crate's unless given.
    pub fn version(mut self, version: &'static str) -> Self {
        self.manifest.version = version.into();
        self
    }

    /// One sentence.
    pub fn description(mut self, description: &'static str) -> Self {
        self.manifest.description = description.into();
        self
    }

    /// The plugins that must start first, and without which this one is switched off.
    pub fn needs<const N: usize>(mut self, ids: [&'static str; N]) -> Self {
        self.manifest.needs = ids.into_iter().map(Into::into).collect();
        self
    }

    /// Whether it only shows the game. If so, it cannot change the simulation.
    pub fn presentation(mut self, presentation: bool) -> Self {
        self.manifest.presentation = presentation;
        self
    }

    /// Whether a mission cannot go on if it fails.
    pub fn essential(mut self, essential: bool) -> Self {
        self.manifest.essential = essential;
        self
    }

    /// Whether it serves every seat: it loops over them, or is given one, and never assumes seat 0.
    /// A game of several seats warns of a simulation plugin that does not say so.
    pub fn seats(mut self, serves_every_seat: bool) -> Self {
        self.manifest.extras.set("seats", serves_every_seat);
        self
    }

    /// The events of its own that it raises, each as `Name::DECLARATION`. See [`events!`](crate::events!).
    pub fn events<const N: usize>(mut self, events: [fn() -> Declaration; N]) -> Self {
        let declarations: Vec<Value> = events.iter().map(|declare| declare().to_value()).collect();
        self.manifest.extras.set("events", declarations);
        self
    }

    /// The options of its own that it reads, each as `NAME.declaration()`. See [`options!`](crate::options!).
    pub fn options(mut self, options: impl IntoIterator<Item = OptionDeclaration>) -> Self {
        let declarations: Vec<Value> = options.into_iter().map(|option| option.to_value()).collect();
        self.manifest.extras.set("options", declarations);
        self
    }

    /// The keys that it reads, in config and in data files.
    pub fn settings<const N: usize>(mut self, keys: [Keys; N]) -> Self {
        self.manifest.settings.extend(keys.into_iter().flat_map(|keys| keys()));
        self
    }

    /// The actions that it reads.
    pub fn actions(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.manifest.actions.extend(actions);
        self
    }

    /// The name and the help of each subcommand that it provides.
    pub fn subcommands<const N: usize>(mut self, verbs: [(&'static str, &'static str); N]) -> Self {
        for (name, help) in verbs {
            self.manifest.subcommands.push(Verb { name: name.into(), help: help.into(), ..Verb::default() });
        }
        self
    }

    /// Ready-made things that it provides, such as a launch style.
    pub fn provides(mut self, things: impl IntoIterator<Item = impl Provide>) -> Self {
        for thing in things {
            self.starters.push(Box::new(|host| thing.provide(host)));
        }
        self
    }

    /// A function that registers what it provides. It runs at the start of each mission.
    pub fn start(mut self, start: fn(&Host) -> Result) -> Self {
        self.starters.push(Box::new(start));
        self
    }
}

/// Declares an action, with the keys that it has when the bindings in use do not mention it.
pub fn action(name: &'static str, help: &'static str, keys: &[&'static str]) -> Action {
    Action {
        name: name.into(),
        help: help.into(),
        keys: keys.iter().map(|&key| key.into()).collect(),
        ..Action::default()
    }
}

#[doc(hidden)]
pub fn open(plugin: fn() -> Plugin, log: Log) -> Reply<Manifest> {
    // Each library has its own panic hook and its own `tracing`.
    std::panic::set_hook(Box::new(move |panic| {
        let backtrace = std::backtrace::Backtrace::capture();
        (log.0)(1, "panic".into(), format!("{panic}\n{backtrace}").as_str().into());
    }));
    // It is already set if the library has been opened before.
    let _ = tracing::subscriber::set_global_default(Forward(log));
    catch(|| plugin().manifest).map_err(Error::new).into()
}

/// # Safety
/// `registry` must be a link to the host's registry.
#[doc(hidden)]
pub unsafe fn start(plugin: fn() -> Plugin, registry: Link) -> Reply<()> {
    // SAFETY: promised by the caller.
    let registry = unsafe { RegistryRef::from_link(registry) };
    let start = || {
        let host = Host::new(registry)?;
        for starter in plugin().starters {
            starter(&host)?;
        }
        Ok(())
    };
    catch(start).unwrap_or_else(|message| Err(Error::new(message))).into()
}

/// Sends this library's `tracing` events to the host's log.
struct Forward(Log);

impl Subscriber for Forward {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && *metadata.level() <= Level::DEBUG
    }

    fn event(&self, event: &Event<'_>) {
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn std::fmt::Debug| {
            let _ =
                if field.name() == "message" { write!(text, "{value:?}") } else { write!(text, " {field}={value:?}") };
        });
        let metadata = event.metadata();
        let level = match *metadata.level() {
            Level::ERROR => 1,
            Level::WARN => 2,
            Level::INFO => 3,
            _ => 4,
        };
        (self.0.0)(level, metadata.target().into(), text.as_str().into());
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

/// Makes this crate a plugin. The keys are the methods of [`Plugin`].
///
/// ```
/// use sortie_sdk::{events::Message, prelude::*};
///
/// struct Hello;
///
/// impl System for Hello {
///     fn phase(&self) -> Result<Phase> {
///         Ok(Phase::MISSION)
///     }
///
///     fn run(&self, world: &mut World) -> Result {
///         if world.tick() == 100 {
///             world.emit(Message { text: "Hello".into(), ticks: Some(300), seat: None });
///         }
///         Ok(())
///     }
/// }
///
/// sortie_sdk::plugin! {
///     id: "hello",
///     description: "Says hello.",
///     seats: true,
///     start: |host| host.provide("hello", SystemRef::of(Hello)),
/// }
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! plugin {
    ($($key:ident: $value:expr),+ $(,)?) => {
        #[allow(unsafe_code)]
        const _: () = {
            use $crate::{abi, abi_stable};

            fn describe_plugin() -> $crate::export::Plugin {
                $crate::export::Plugin::default().version(env!("CARGO_PKG_VERSION"))$(.$key($value))+
            }

            extern "C" fn open_plugin(log: abi::root::Log) -> abi::call::Reply<abi::root::Manifest> {
                $crate::export::open(describe_plugin, log)
            }

            unsafe extern "C" fn start_plugin(registry: abi::call::Link) -> abi::call::Reply<()> {
                // SAFETY: the host passes its registry, checked against the layout below.
                unsafe { $crate::export::start(describe_plugin, registry) }
            }

            extern "C" fn load_root() -> abi_stable::library::RootModuleResult {
                abi_stable::library::__call_root_module_loader(|| {
                    let root = abi::root::Root { handed: abi::root::HANDED, open: open_plugin, start: start_plugin };
                    abi_stable::prefix_type::PrefixTypeTrait::leak_into_prefix(root)
                })
            }

            // The name and the value are those that abi_stable's `export_root_module` would give.
            #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
            // SAFETY: `load_root` returns a `RootRef`.
            static HEADER: abi_stable::library::LibHeader = unsafe {
                abi_stable::library::LibHeader::from_constructor::<abi::root::RootRef>(
                    load_root,
                    abi_stable::library::CheckTypeLayout::Yes,
                )
            };
        };
    };
}
