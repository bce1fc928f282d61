//! Finds routes that lead nowhere or are never taken, and missions and endings that cannot be reached.

use crate::{
    file::{Routes, Rules, Step},
    pilot::find_step,
};
use sortie_sdk::prelude::*;
use std::collections::{HashMap, HashSet};

/// The steps that each step leads to, or that lead to it.
type Links = HashMap<Step, Vec<Step>>;

pub fn problems(rules: &Rules) -> Vec<Error> {
    let mut problems = Vec::new();
    let mut forward = Links::new();
    for (index, mission) in rules.file.mission.iter().enumerate() {
        if let Some(route) = mission.next.0.first().filter(|_| rules.is_continued(index)) {
            let problem = Error::new("this route is never taken, as the next mission `continues` this one");
            problems.push(problem.help("put `next` on the last part.").at(route.to.span));
        }
        let mut steps = follow(rules, &mission.next, &mut problems);
        if mission.next.0.iter().all(|route| route.r#if.is_some()) {
            steps.push(rules.step_at(index + 1));
        }
        steps.extend(follow(rules, &mission.on_defeat, &mut problems));
        forward.insert(Step::Mission(index), steps);
    }
    // A misspelt route would be told of twice.
    if problems.is_empty() {
        find_strays(rules, &forward, &mut problems);
    }
    problems
}

/// Where some routes can lead.
fn follow(rules: &Rules, routes: &Routes, problems: &mut Vec<Error>) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut is_closed = false;
    for route in &routes.0 {
        if is_closed {
            let problem = Error::new("this route is never taken, as one before it has no `if`");
            problems.push(problem.help("put the route with no `if` last.").at(route.to.span));
        }
        match find_step(rules, &route.to) {
            Ok(step) => steps.push(step),
            Err(problem) => problems.push(problem),
        }
        is_closed |= route.r#if.is_none();
    }
    steps
}

fn reachable(links: &Links, mut waiting: Vec<Step>) -> HashSet<Step> {
    let mut reached = HashSet::new();
    while let Some(step) = waiting.pop() {
        if reached.insert(step) {
            waiting.extend(links.get(&step).into_iter().flatten());
        }
    }
    reached
}

fn find_strays(rules: &Rules, forward: &Links, problems: &mut Vec<Error>) {
    let mut backward = Links::new();
    for (&from, steps) in forward {
        for &to in steps {
            backward.entry(to).or_default().push(from);
        }
    }
    let ends = (0..rules.file.ending.len()).map(Step::Ending).chain([Step::Over]);
    let can_end = reachable(&backward, ends.collect());
    let reached = reachable(forward, vec![rules.step_at(0)]);
    let unreached = |what: &str, name: &Located<String>| {
        let problem = Error::new(format_args!("nothing leads to the {what} {:?}", name.value));
        problem.help("name it in the `next` or `on_defeat` of a mission that can be reached.").at(name.span)
    };

    for (index, mission) in rules.file.mission.iter().enumerate() {
        let name = mission.id.as_ref().unwrap_or(&mission.name);
        if !reached.contains(&Step::Mission(index)) {
            problems.push(unreached("mission", name));
        } else if !can_end.contains(&Step::Mission(index)) {
            let problem = Error::new(format_args!("the campaign can never end after the mission {:?}", name.value));
            problems.push(problem.help("give the loop that it leads into a way out.").at(name.span));
        }
    }
    for (index, ending) in rules.file.ending.iter().enumerate() {
        if !reached.contains(&Step::Ending(index)) {
            problems.push(unreached("ending", &ending.name));
        }
    }
}
