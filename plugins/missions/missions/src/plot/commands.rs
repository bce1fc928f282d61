//! The commands that make ships, wait for things to happen to them, and move objectives on.

use super::{
    Plot,
    conditions::{Condition, ConditionKind},
    word,
};
use crate::{check::OBJECTIVES, roster::Members};
use sortie_sdk::{
    abi::game::objective::Progress,
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, wait_while, work},
    prelude::*,
};
use std::rc::Rc;

/// The work of making and fitting a ship.
const WORK_A_NEW_SHIP: u64 = 5000;

pub fn all(plot: &Rc<Plot>) -> Vec<Command> {
    let command = |name, help, body: fn(&Plot, &mut Call) -> Result<Answer>| {
        let plot = plot.clone();
        Command::new(name, help, move |call| body(&plot, call))
    };
    let query = |name, help, body: fn(&Plot, &Query) -> Result<Value>| {
        let plot = plot.clone();
        Command::query(name, help, move |query| body(&plot, query))
    };
    let waiting = |name, help, kind: ConditionKind| {
        let plot = plot.clone();
        Command::new(name, help, move |call| wait_until(&plot, call, kind)).takes("who", Sort::SHIPS)
    };
    let advancing = |name, help, progress: Progress| {
        let plot = plot.clone();
        Command::new(name, help, move |call| advance(&plot, call, progress))
            .takes("name", Sort::TEXT)
            .naming(OBJECTIVES)
    };
    vec![
        command("create", "Makes the ships that are in reserve, or have gone.", create).takes("who", Sort::SHIPS),
        waiting(
            "wait_until_destroyed",
            "Holds this thread until all of the ships have been destroyed.",
            ConditionKind::Destroyed,
        ),
        waiting(
            "wait_until_gone",
            "Holds this thread until all have been destroyed or have left.",
            ConditionKind::Gone,
        ),
        waiting("wait_until_attacked", "Holds this thread until one of the ships is hurt.", ConditionKind::Attacked),
        waiting(
            "wait_until_arrived",
            "Holds this thread until one ends a jump, a flight or a landing.",
            ConditionKind::Arrived,
        ),
        waiting(
            "wait_until_near",
            "Holds this thread until one of the ships is within a distance of something.",
            ConditionKind::Near,
        )
        .takes("to", Sort::SHIPS)
        .takes("within", Sort::NUMBER)
        .within(0.0..=f64::INFINITY),
        waiting(
            "wait_until_scanned",
            "Lets players scan the ships, and holds this thread until all have been.",
            ConditionKind::Scanned,
        ),
        query("is_scanned", "Whether all of the ships have been scanned.", is_scanned)
            .takes("who", Sort::SHIPS)
            .gives(Sort::BOOL),
        command(
            "add_objective",
            "Gives the players a new objective, for the script to complete or fail.",
            add_objective,
        )
        .takes("name", Sort::TEXT)
        .takes("text", Sort::TEXT)
        .may_take("bonus", Sort::BOOL),
        command("set_objective_text", "Changes what an objective says, as to keep a count in it.", set_objective_text)
            .takes("name", Sort::TEXT)
            .naming(OBJECTIVES)
            .takes("text", Sort::TEXT),
        advancing("open_objective", "Tells the player of a hidden objective.", Progress::OPEN),
        command("hide_objective", "Takes an open objective off the list, until it is opened again.", hide_objective)
            .takes("name", Sort::TEXT)
            .naming(OBJECTIVES),
        advancing("complete_objective", "Marks an objective as done, or sets a trigger off.", Progress::DONE),
        advancing("fail_objective", "Marks an objective as failed, or calls a trigger off.", Progress::FAILED),
        command(
            "lead_to",
            "Has the display lead every player, or those named, to a ship or point. With none, the objectives lead \
             again.",
            lead_to,
        )
        .may_take("to", Sort::TEXT)
        .naming(OBJECTS)
        .may_take("who", Sort::SHIPS),
        query("progress", "How an objective or trigger stands: hidden, open, done or failed.", progress)
            .takes("name", Sort::TEXT)
            .naming(OBJECTIVES)
            .gives(Sort::TEXT),
        command("wait_for", "Holds this thread until an objective or trigger is done or failed.", wait_for)
            .takes("name", Sort::TEXT)
            .naming(OBJECTIVES),
    ]
}

fn create(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let mut places = plot.yard.places_named(call, 0)?;
    places.retain(|&place| !plot.yard.roster.borrow().entries[place].is_held_back);
    let is_missing = |place: &&usize| !call.world.is_alive(plot.yard.roster.borrow().entries[**place].object);
    call.spend(WORK_A_NEW_SHIP * places.iter().filter(is_missing).count() as u64)?;
    plot.yard.create(call.world, &places)?;
    done()
}

fn wait_until(plot: &Plot, call: &mut Call, kind: ConditionKind) -> Result<Answer> {
    let who = plot.yard.members_named(&call.as_query(), 0)?;
    let to = plot.yard.members_named(&call.as_query(), 1)?;
    let condition = Condition { kind, who, to, count: None, within: call.number(2), ticks: 0 };
    call.spend(condition.work())?;
    let began_on = call.world.tick() - call.waited;
    condition.ask_for_scans(&mut plot.yard.roster.borrow_mut());
    wait_while(!condition.is_met(&plot.game, call.world, &plot.yard.roster.borrow(), began_on))
}

fn is_scanned(plot: &Plot, query: &Query) -> Result<Value> {
    let who = plot.yard.members_named(query, 0)?;
    let condition =
        Condition { kind: ConditionKind::Scanned, who, to: Members::default(), count: None, within: 0.0, ticks: 0 };
    Ok(condition.is_met(&plot.game, query.view, &plot.yard.roster.borrow(), 0).into())
}

fn add_objective(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let name = call.text(0).to_owned();
    let text = call.text(1).to_owned();
    let is_bonus = call.argument(2).is_true();
    call.spend(work::HEAVY + text.len() as u64)?;
    plot.add_objective(call.world, &name, &text, is_bonus)?;
    done()
}

fn set_objective_text(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let milestone = plot.named(call.text(0))?;
    let Some(briefing) = &milestone.briefing else {
        return Err(Error::new(format_args!("{:?} is a trigger", milestone.name)).help("name an objective."));
    };
    briefing.text.replace(call.text(1).to_owned());
    done()
}

fn advance(plot: &Plot, call: &mut Call, progress: Progress) -> Result<Answer> {
    let milestone = plot.named(call.text(0))?;
    milestone.advance(call.world, progress);
    if progress == Progress::FAILED {
        milestone.repeats.left.set(0);
    }
    done()
}

fn hide_objective(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let milestone = plot.named(call.text(0))?;
    if milestone.is(Progress::OPEN) {
        milestone.progress.set(Progress::HIDDEN);
    }
    done()
}

fn lead_to(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let lead = call.first(0)?;
    for seat in call.seats(1)? {
        plot.leads.borrow_mut().insert(seat, lead);
    }
    done()
}

fn progress(plot: &Plot, query: &Query) -> Result<Value> {
    let milestone = plot.named(query.text(0))?;
    Ok(word(milestone.progress.get()).into())
}

fn wait_for(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let milestone = plot.named(call.text(0))?;
    wait_while(milestone.progress.get() < Progress::DONE)
}
