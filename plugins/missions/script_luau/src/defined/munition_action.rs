//! The munition actions that files in `munition_actions/` define.

use super::{
    file::{self, Definition},
    table::KnownTable,
};
use crate::{
    script::{Access, Script},
    scripts::Scripts,
    values,
};
use mlua::{Function, Value as Luau};
use sortie_sdk::{
    command::{Sort, read_argument},
    export::Provide,
    math::nose,
    munition::{Deeds, Instruction, Round, position_at},
    prelude::*,
};
use std::rc::Rc;

const FOLDER: &str = "munition_actions";
const RESULT_KEYS: [&str; 5] = ["velocity", "target", "impulse", "destroy", "shatter"];
/// In units a step. It is the limit of the action `set_speed` too.
const TOP_SPEED: f64 = 1e9;

sortie_sdk::settings! {
    pub struct ReactionKeys in "munition.block.on" {
        /// For an action that a Luau file defines: a table of any keys, which that action is given.
        parameters: Option<Node>,
    }
}

struct Act {
    script: Rc<Script>,
    function: Function,
}

pub fn provide(host: &Host, scripts: &Rc<Scripts>) -> Result {
    for definition in Definition::all_in(host, host.files, FOLDER)? {
        let name = definition.name.clone().leak();
        let scripts = scripts.clone();
        let action = Instruction::action(name, move |keys: &ReactionKeys, game, world, round| {
            let act = definition.get(|path| Act::load(&scripts, world, path));
            Ok(act.and_then(|act| definition.or_warn(act.run(keys, game, world, round))).unwrap_or_default())
        });
        action.provide(host)?;
    }
    file::provide_check(host, scripts, FOLDER, |scripts, view, path| Act::load(scripts, view, path).map(drop))
}

impl Act {
    fn load(scripts: &Scripts, view: &View, path: &str) -> Result<Option<Self>> {
        let script = scripts.empty(view)?;
        let Some(table) = file::run(&script, Some(view), path, &["act"])? else { return Ok(None) };
        let function = table.function("act")?.ok_or_else(|| table.lacks("act"))?;
        scripts.add(script.clone());
        Ok(Some(Self { script, function }))
    }

    fn run(&self, keys: &ReactionKeys, game: &Game, world: &mut World, round: &mut Round) -> Result<Deeds> {
        let mut described = describe(world, round).into();
        values::name_objects(world, &mut described);
        let parameters = keys.parameters.as_ref().and_then(|node| read_argument(Sort::ANY, node));
        let parameters = parameters.unwrap_or(Fields::default().into());
        let call = || {
            let arguments = (self.script.to_luau(&described)?, self.script.to_luau(&parameters)?);
            mlua::Result::Ok(self.script.call::<Luau>(&self.function, arguments))
        };
        match self.script.enter(Access::Change(world), call) {
            Some(Ok(Some(returned))) => obey(game, world, round, &returned),
            Some(Err(error)) => Err(self.script.explain(&error, None)),
            // The script has failed, and that has been told of.
            Some(Ok(None)) | None => Ok(Deeds::default()),
        }
    }
}

fn describe(view: &View, round: &Round) -> Fields {
    let mut fields = Fields::default()
        .with("munition", view.text_of(round.kind))
        .with("position", position_at(round, view.tick().into()).abi())
        .with("velocity", round.velocity)
        .with("forward", nose(&place(Vector::zeros(), round.rotation.na())).abi())
        .with("age", view.tick().saturating_sub(round.born));
    for (key, object) in [("owner", round.owner), ("target", round.tracer)] {
        if view.is_alive(object) {
            fields.set(key, object);
        }
    }
    fields
}

fn obey(game: &Game, view: &View, round: &mut Round, returned: &Luau) -> Result<Deeds> {
    let result = KnownTable::new(returned, "what act returns", &RESULT_KEYS)?;
    let mut deeds = Deeds::default();
    deeds.set(Deeds::IMPULSE, result.flag("impulse")?);
    deeds.set(Deeds::DESTROY, result.flag("destroy")?);
    deeds.set(Deeds::SHATTER, result.flag("shatter")?);
    let target = result.text("target")?.map(|name| game.first_named(view, &name)).transpose()?;
    if let Some(velocity) = result.vector("velocity")? {
        if velocity.norm() > TOP_SPEED {
            return Err(Error::new(format_args!("a round cannot go faster than {TOP_SPEED:e} units a step")));
        }
        if velocity != Vector::zeros() {
            round.rotation = look_at(Vector::zeros(), velocity, round.rotation.na()).rotation.abi();
        }
        round.velocity = velocity.abi();
        deeds.set(Deeds::MOVED, true);
    }
    if let Some(target) = target {
        round.tracer = target;
        round.tracer_part = 0;
        deeds.set(Deeds::MOVED, true);
    }
    Ok(deeds)
}
