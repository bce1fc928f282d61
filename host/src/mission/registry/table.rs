//! The registry as plugins call it.

use super::{Registry, interfaces};
use rayon::prelude::*;
use sortie_sdk::{
    abi::{
        call::{Link, Offer},
        host::registry::{self, Binding, Job, Rows},
    },
    abi_stable::{std_types::ROption, type_layout::TypeLayout},
    prelude::*,
};

impl registry::Registry for Registry {
    fn provide(&self, interface: RStr<'_>, name: RStr<'_>, rank: i32, offer: Offer) -> Result {
        let Some(index) = self.starting.get() else {
            return Err(Error::new("a plugin may only provide things while it starts"));
        };
        if self.setup.libraries[index].is_presentation() && interfaces::is_simulation(&interface, offer.layout()) {
            let error = Error::new(format_args!("it says that it is only presentation, but provides a {interface}"));
            return Err(
                error.help("its author should take out `presentation: true`, or make that a plugin of its own.")
            );
        }
        let guards = self.guards.plugins[index];
        let guard = if interfaces::is_presentation(&interface) { guards.presentation } else { guards.main };
        self.list(guard, &interface, &name, rank, offer)
    }

    fn find(&self, interface: RStr<'_>, layout: &'static TypeLayout, name: RStr<'_>) -> Result<ROption<Link>> {
        let name = Name::new(&name);
        let Some(entry) = self.in_force(&interface).into_iter().find(|entry| entry.link.name() == name) else {
            return Ok(ROption::RNone);
        };
        super::check_layouts(&interface, layout, entry.layout)?;
        Ok(ROption::RSome(entry.link))
    }

    fn find_all(&self, interface: RStr<'_>, layout: &'static TypeLayout) -> Result<RVec<Link>> {
        let mut links = RVec::new();
        for entry in self.in_force(&interface) {
            if let Err(error) = super::check_layouts(&interface, layout, entry.layout) {
                // Each provider was checked as it arrived, so the odd one out is the caller.
                match self.store.activity.running_library() {
                    Some(caller) => self.switch_off(caller, &error),
                    None => self.setup.notices.warn(&error),
                }
                return Err(error);
            }
            links.push(entry.link);
        }
        Ok(links)
    }

    fn column(&self, name: RStr<'_>, layout: &'static TypeLayout, rows: Rows) -> Result<*mut ()> {
        self.store.columns.borrow_mut().find(&name, layout, rows)
    }

    fn settings(&self) -> Result<Node> {
        Ok(self.caller().map(|library| self.config.borrow().section(&library.id)).unwrap_or_default())
    }

    fn seat_settings(&self, seat: u32) -> Result<ROption<Node>> {
        let (Some(library), Some(own)) = (self.caller(), self.seats.settings.get(&(seat as usize))) else {
            return Ok(ROption::RNone);
        };
        let config = self.config.borrow().clone().replaying(&self.setup.schema, own);
        Ok(ROption::RSome(config.section(&library.id)))
    }

    fn option(&self, name: RStr<'_>) -> Result<Value> {
        Ok(self.options.borrow().get(&name).clone())
    }

    fn action(&self, name: RStr<'_>) -> Result<u32> {
        match self.setup.schema.action(&name) {
            Some(number) => Ok(number as u32),
            None => Err(Error::new(format_args!("no plugin declares the action {:?}", &*name))),
        }
    }

    fn bindings(&self) -> Result<RVec<Binding>> {
        let section = self.config.borrow().section("bindings");
        let mut bindings = RVec::new();
        for action in &self.setup.schema.actions {
            let keys = match section.get(&action.name) {
                Some(node) => Vec::<String>::read(node)?,
                None => Vec::new(),
            };
            bindings.push(Binding {
                action: action.name.clone(),
                help: action.help.clone(),
                keys: keys.into_iter().map(Into::into).collect(),
                ..Binding::default()
            });
        }
        Ok(bindings)
    }

    fn warn(&self, warning: &Error) -> Result {
        self.setup.notices.warn(warning);
        Ok(())
    }

    fn parallel_for(&self, count: u32, job: Job) -> Result {
        let context = job.context.expose_provenance();
        let run = job.run;
        let all_done = (0..count).into_par_iter().all(|index| run(std::ptr::with_exposed_provenance(context), index));
        if all_done { Ok(()) } else { Err(Error::new("its parallel work panicked")) }
    }

    fn get_proc_address(&self, name: RStr<'_>) -> Result<*const ()> {
        Ok(self.screen.as_ref().map_or(std::ptr::null(), |screen| screen.proc_address(&name)))
    }
}
