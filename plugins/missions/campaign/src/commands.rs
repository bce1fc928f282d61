//! What a script can ask of the campaign. Outside one, nothing is lost and nothing remembered.

use crate::Campaign;
use serde_json::Value as Json;
use sortie_sdk::{
    command::{Answer, Call, Command, Query, Sort, done},
    events::Checkpoint,
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

/// The most facts that a pilot can have.
const MOST_FACTS: usize = 10_000;
/// The longest that a fact's name or text can be, in bytes.
const LONGEST_FACT: usize = 1000;

pub fn provide(host: &Host, campaign: &Rc<Campaign>) -> Result {
    let command = |name, help, body: fn(&Campaign, &mut Call) -> Result<Answer>| {
        let campaign = campaign.clone();
        Command::new(name, help, move |call| body(&campaign, call))
    };
    let query = |name, help, body: fn(&Campaign, &Query) -> Value| {
        let campaign = campaign.clone();
        Command::query(name, help, move |call| Ok(body(&campaign, call)))
    };
    command("remember", "Keeps a text for later missions, if this flight counts.", remember)
        .takes("name", Sort::TEXT)
        .takes("text", Sort::TEXT)
        .provide(host)?;
    query("recall", "What was remembered under a name, or an empty text.", recall)
        .takes("name", Sort::TEXT)
        .gives(Sort::TEXT)
        .provide(host)?;
    query("is_lost", "Whether a ship that the campaign carries was destroyed in an earlier mission.", is_lost)
        .takes("name", Sort::TEXT)
        .gives(Sort::BOOL)
        .provide(host)?;
    Command::new("checkpoint", "Marks a point from which a player who fails can try again.", checkpoint).provide(host)
}

fn remember(campaign: &Campaign, call: &mut Call) -> Result<Answer> {
    let name = call.text(0);
    let text = call.text(1);
    let mut facts = campaign.facts.borrow_mut();
    if facts.len() >= MOST_FACTS || name.len() > LONGEST_FACT || text.len() > LONGEST_FACT {
        return Err(Error::new(format_args!("a campaign can remember {MOST_FACTS} facts of {LONGEST_FACT} bytes")));
    }
    facts.insert(name.into(), text.into());
    campaign.remembered_names.borrow_mut().insert(name.into());
    done()
}

fn recall(campaign: &Campaign, call: &Query) -> Value {
    let facts = campaign.facts.borrow();
    let text = facts.get(call.text(0)).and_then(Json::as_str).unwrap_or_default();
    text.to_owned().into()
}

fn is_lost(campaign: &Campaign, call: &Query) -> Value {
    let name = Name::new(call.text(0));
    campaign.carried.lost.iter().any(|lost| Name::new(lost) == name).into()
}

fn checkpoint(call: &mut Call) -> Result<Answer> {
    call.world.emit(Checkpoint {});
    done()
}
