//! The commands that wait for any event.

use crate::check::EVENTS;
use sortie_sdk::{
    command::{Answer, Call, Command, Sort, give, wait_while},
    events::{self, Scope},
    export::Provide,
    prelude::*,
    state::StateWriter,
    words,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// The work of looking among the declared events for a name that is waited for for the first time.
const WORK_A_NEW_NAME: u64 = 500_000;

/// The last time that events of one name were heard.
#[derive(Default)]
struct Heard {
    /// One more than the tick, or zero for never.
    tick_after: u32,
    /// The fields of each, as a script is given them.
    events: Vec<Value>,
}

pub struct EventWaits {
    host: Host,
    /// It holds each name that has ever been waited for.
    heard: RefCell<BTreeMap<String, Heard>>,
}

/// How a wait stands.
enum Wait {
    Going,
    TimedOut,
    Heard,
}

impl EventWaits {
    pub fn provide(host: &Host) -> Result<Rc<Self>> {
        let waits = Rc::new(Self { host: *host, heard: RefCell::default() });
        host.provide("ears", ListenerRef::of(waits.clone()))?;

        let shared = waits.clone();
        let help =
            "Waits for an event of the simulation, such as \"backup\". It gives false if so many ticks pass first.";
        Command::new("wait_for_event", help, move |call| shared.wait_for_event(call))
            .takes("name", Sort::TEXT)
            .naming(EVENTS)
            .may_take("ticks", Sort::WHOLE)
            .gives(Sort::BOOL)
            .provide(host)?;

        let shared = waits.clone();
        let help = "Waits for a tick with events of one name, and gives the fields of each. It gives an empty list if \
                    so many ticks pass first.";
        Command::new("next_events", help, move |call| shared.next_events(call))
            .takes("name", Sort::TEXT)
            .naming(EVENTS)
            .may_take("ticks", Sort::WHOLE)
            .provide(host)?;
        Ok(waits)
    }

    /// The events' fields are left out, as a later release may add to them.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(self.heard.borrow().iter(), |state, (name, heard)| {
            state.text(name).plain(&heard.tick_after).count(heard.events.len());
        });
    }

    fn wait_for_event(&self, call: &mut Call) -> Result<Answer> {
        match self.wait(call)? {
            Wait::Going => wait_while(true),
            Wait::TimedOut => give(false),
            Wait::Heard => give(true),
        }
    }

    fn next_events(&self, call: &mut Call) -> Result<Answer> {
        match self.wait(call)? {
            Wait::Going => wait_while(true),
            Wait::TimedOut => give(Vec::<Value>::new()),
            Wait::Heard => give(self.heard.borrow()[call.text(0)].events.clone()),
        }
    }

    fn wait(&self, call: &Call) -> Result<Wait> {
        let name = call.text(0);
        let mut heard = self.heard.borrow_mut();
        if !heard.contains_key(name) {
            call.spend(WORK_A_NEW_NAME)?;
            // The wait goes on all the same, as a mod may raise an event that it has not declared.
            if let Err(undeclared) = check_declared(&self.host, name) {
                self.host.warn(undeclared);
            }
            heard.insert(name.into(), Heard::default());
        }
        let began_on = call.world.tick() - call.waited;
        let most_ticks = call.argument(1).number().unwrap_or(f64::INFINITY);
        if heard[name].tick_after > began_on {
            Ok(Wait::Heard)
        } else if f64::from(call.waited) >= most_ticks {
            Ok(Wait::TimedOut)
        } else {
            Ok(Wait::Going)
        }
    }
}

pub fn check_declared(host: &Host, name: &str) -> Result {
    let declared = events::declared(host);
    if declared.iter().any(|event| event.scope.is_traced() && *event.name == *name) {
        return Ok(());
    }
    let audible = declared.iter().filter(|event| event.scope == Scope::Simulation);
    let help = match words::nearest(name, audible.map(|event| &*event.name)) {
        Some(near) => words::did_you_mean(near),
        None => "`sortie luau-types` lists the events. A plugin declares its own with `events!`.".into(),
    };
    Err(Error::new(format_args!("the mission waits for the event {name:?}, which no plugin declares")).help(help))
}

impl Listener for EventWaits {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        let mut heard = self.heard.borrow_mut();
        let mut fresh: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
        for event in events.iter().filter(|event| heard.contains_key(&*event.name)) {
            fresh.entry(&event.name).or_default().push(fields_for_script(world, &event.fields));
        }
        for (name, events) in fresh {
            heard.insert(name.into(), Heard { tick_after: world.tick() + 1, events });
        }
        Ok(())
    }
}

fn fields_for_script(view: &View, fields: &Fields) -> Value {
    let mut converted = fields.clone();
    for field in &mut converted.0 {
        field.value = value_for_script(view, &field.value);
    }
    converted.into()
}

/// A script knows an object by its name, and a vector as a table of `x`, `y` and `z`.
fn value_for_script(view: &View, value: &Value) -> Value {
    match value {
        Value::Object(object) => view.name_of(*object).into(),
        Value::Vector(vector) => {
            let vector = vector.na();
            Fields::default().with("x", vector.x).with("y", vector.y).with("z", vector.z).into()
        }
        Value::List(items) => Value::List(items.iter().map(|item| value_for_script(view, item)).collect()),
        Value::Table(fields) => fields_for_script(view, fields),
        plain => plain.clone(),
    }
}
