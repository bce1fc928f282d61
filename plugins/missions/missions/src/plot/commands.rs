//! The commands that make ships, wait for things to happen to them, and move objectives on.

use super::{
    Plot,
    conditions::{Condition, ConditionKind},
    word,
};
use crate::{
    check::OBJECTIVES,
    roster::{Members, WORK_A_MEMBER},
};
use sortie_sdk::{
    abi::game::objective::Progress,
    command::{Answer, Call, Command, OBJECTS, Sort, done, give, wait_while},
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
        advancing("open_objective", "Tells the player of a hidden objective.", Progress::OPEN),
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
        command("progress", "How an objective or trigger stands: hidden, open, done or failed.", progress)
            .takes("name", Sort::TEXT)
            .naming(OBJECTIVES)
            .gives(Sort::TEXT),
        command("wait_for", "Holds this thread until an objective or trigger is done or failed.", wait_for)
            .takes("name", Sort::TEXT)
            .naming(OBJECTIVES),
    ]
}

/// All that an argument names, whether it has been made or not.
fn members_named(plot: &Plot, call: &Call, argument: usize) -> Result<Members> {
    let roster = plot.yard.roster.borrow();
    let mut all = Members::default();
    for name in call.names(argument) {
        let members = roster.members(name)?;
        plot.yard.allowance.spend(WORK_A_MEMBER * members.len() as u64)?;
        if all.is_empty() {
            all = members;
        } else {
            Rc::make_mut(&mut all).extend_from_slice(&members);
        }
    }
    Ok(all)
}

fn create(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let members = members_named(plot, call, 0)?;
    let places: Vec<usize> = members.iter().filter_map(|&member| plot.yard.roster.borrow().place_of(member)).collect();
    let is_missing = |place: &&usize| !call.world.is_alive(plot.yard.roster.borrow().entries[**place].object);
    call.spend(WORK_A_NEW_SHIP * places.iter().filter(is_missing).count() as u64)?;
    plot.yard.create(call.world, &places)?;
    done()
}

fn wait_until(plot: &Plot, call: &mut Call, kind: ConditionKind) -> Result<Answer> {
    let who = members_named(plot, call, 0)?;
    let to = members_named(plot, call, 1)?;
    let condition = Condition { kind, who, to, count: None, within: call.number(2), ticks: 0 };
    call.spend(condition.work())?;
    let began_on = call.world.tick() - call.waited;
    wait_while(!plot.is_met(call.world, &condition, began_on))
}

fn advance(plot: &Plot, call: &mut Call, progress: Progress) -> Result<Answer> {
    let milestone = plot.named(call.text(0))?;
    milestone.advance(call.world, progress);
    done()
}

fn lead_to(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let lead = call.first(0)?;
    for seat in call.seats(1)? {
        plot.leads.borrow_mut().insert(seat, lead);
    }
    done()
}

fn progress(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let milestone = plot.named(call.text(0))?;
    give(word(milestone.progress.get()))
}

fn wait_for(plot: &Plot, call: &mut Call) -> Result<Answer> {
    let milestone = plot.named(call.text(0))?;
    wait_while(milestone.progress.get() < Progress::DONE)
}
