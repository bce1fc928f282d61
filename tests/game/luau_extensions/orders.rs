//! Orders and munition actions that are written in Luau.

use super::*;

fn ordering(script: &str, order: &str) -> Sim {
    Sim::scripted(PAIR, script).data("orders/mine.luau", order).watch(&["you", "other"])
}

const TELLS: &str = "return {
    begin = function(ship, state, task) print('begin', ship, task.target, task.number, state.steps) state.steps = 0 end,
    update = function(ship, state) state.steps += 1 if state.steps == 5 then return 'arrived' end return { yaw = 0.5 } end,
    finish = function(ship, state) print('finish', ship, state.steps) end,
}";

#[test]
fn an_order_in_a_mission_file_steers_on_each_step_and_ends_when_it_says() {
    let mission = format!("{PAIR}order = 'mine'\ntarget = 'you'");
    let (_, run) = recorded(Sim::mission(mission).data("orders/mine.luau", TELLS).watch(&["other"]), 30);
    let other = run.ship("other");
    assert_eq!(run.logged(), ["begin other you 0 nil", "finish other 5"]);
    assert_eq!((other.at(15).order.as_deref(), other.at(15).steering), (Some("mine"), [0.0, 0.5, 0.0]));
    assert_eq!(other.ticks_of("arrived"), [16]);
    assert_eq!(other.at(17).order, None);
}

#[test]
fn each_ship_has_its_own_state_which_is_fresh_when_it_is_given_again() {
    let script = "order({ 'you', 'other' }, 'mine') wait(6) clear_orders('other') order('other', 'mine') wait(8) destroy('other')";
    let run = ordering(script, TELLS).run_to(20);
    let lines = ["begin you nil 0 nil", "begin other nil 1 nil", "finish other 2", "begin other nil 0 nil"];
    assert_eq!(run.logged(), [&lines[..], &["finish other 2", "finish you 5"]].concat());
}

#[test]
fn an_order_flies_to_a_place_and_fires() {
    let order = "return { update = function(ship)
        return if position_of(ship):distance(vec(50000, 0, 20000)) < 3000 then 'done' else { toward = vec(50000, 0, 20000), fire = now() < 50 }
    end }";
    let run = ordering("order('other', 'mine')", order).run_to(1500);
    let other = run.ship("other");
    let ended = (1..1500).find(|&tick| other.at(tick).order.is_none()).unwrap();
    assert_near(other.at(ended).position, [50000.0, 0.0, 20000.0], 3000.0);
    assert!(other.ticks_of("fired").iter().max().is_some_and(|&last| last < 50));
}

#[test]
fn an_order_may_give_orders_from_each_of_its_functions() {
    let order = "return {
        update = function(ship) clear_orders(ship) return { yaw = 1 } end,
        finish = function(ship) order(ship, 'escort', 'you') end,
    }";
    let (_, run) = recorded(ordering("order('other', 'mine')", order), 8);
    assert_eq!(run.ship("other").at(0).steering, [0.0; 3]);
    assert_eq!(run.ship("other").at(8).order.as_deref(), Some("escort"));
}

#[test]
fn an_orders_state_is_hashed() {
    let hash = |value: u32| {
        let order = format!("return {{ update = function(_, state) state.n = {value} end }}");
        ordering("order('other', 'mine')", &order).run_to(5).hash().to_owned()
    };
    assert_ne!(hash(1), hash(2));
}

#[test]
fn a_mistake_in_an_order_is_told_and_ends_it_and_the_missions_script_goes_on() {
    let updating = |body: &str| format!("return {{\nupdate = function()\n{body}\nend }}");
    for (order, said) in [
        (updating("error('oops')"), "mine.luau:3"),
        (updating("wait(5)"), "must not wait"),
        (updating("while true do end"), "over its budget"),
        (updating("return { throtle = 1 }"), "did you mean \"throttle\"?"),
        (updating("return { yaw = 0 / 0 }"), "yaw must be a finite number"),
        (updating("return { toward = vec(1e300, 0, 0) }"), "lies in the world"),
        (updating("return { toward = 'yuo' }"), "\"yuo\""),
        (updating("return 'finished'"), "cannot return \"finished\""),
        ("local x = 1".into(), "orders/mine.luau: the file does not return a table"),
        ("return {".into(), "not valid Luau"),
        ("destroy('you') return {}".into(), "destroy may change the game"),
    ] {
        let run = ordering("order('other', 'mine') wait(10) log('on')", &order).run_to(12);
        assert!(run.output.stderr.contains(said), "{said}: {}", run.output.stderr);
        assert_eq!((run.logged(), &run.ship("other").at(8).order), (vec!["on"], &None), "{said}");
    }
}

#[test]
fn a_check_knows_the_orders_name_and_loads_its_file() {
    let mission = format!("{PAIR}order = 'mine'");
    let sim = Sim::shipped("").data("missions/trial.toml", mission).data("orders/mine.luau", TELLS);
    sim.check_strictly(MOD).exits(0);
    let sim = sim.data("orders/mine.luau", "return { updat = print }");
    sim.check(MOD).exits(1).says(&["orders/mine.luau", "did you mean \"update\"?"]);
    sim.data("orders/mine.luau", TELLS)
        .data("munition_actions/odd.luau", "return {}")
        .check(MOD)
        .exits(1)
        .says(&["needs the key act"]);
}

/// The player fires a round that does an action after 20 ticks, and tells where it is after 40 more.
fn acting(body: &str) -> Sim {
    let munition = "speed = 100\nlife = 500\n[[block]]\nname = 'body'\non = [
        { trigger = 'time', after = 20, action = 'mine', parameters = { speed = 300 } },
        { trigger = 'time', after = 60, action = 'tell' },
    ]";
    Sim::scripted(PAIR, "fire('you', 'odd')")
        .data("munitions/odd.toml", munition)
        .data("munition_actions/mine.luau", format!("return {{ act = function(round, parameters) {body} end }}"))
        .data(
            "munition_actions/tell.luau",
            "return { act = function(round) print(round.position.x, round.forward.x > 0.99, round.target) end }",
        )
}

#[test]
fn a_munition_action_sees_its_round_and_turns_it() {
    let body = "print(round.munition, round.owner, round.age, round.velocity.z)
        return { velocity = vec(parameters.speed, 0, 0), target = 'other' }";
    let (sim, run) = recorded(acting(body), 100);
    // Forty ticks are ten steps.
    assert_eq!(run.logged(), ["odd you 20 100", "3000 true other"]);
    sim.check_strictly(MOD).exits(0);
}

#[test]
fn a_munition_action_ends_its_round_and_can_call_commands_that_touch_munitions() {
    let body = "if now() < 30 then
            spawn_ship({ name = 'new', type = 'shrike', position = vec(0, 9000, 0) }) fire('you', 'laser') detonate('you') hurt('other', 1)
        end
        return { shatter = true }";
    let (_, run) = recorded(acting(body), 100);
    assert!(run.logged().is_empty());
    assert_eq!(run.ship("you").all("fired").count(), 2);
}

#[test]
fn after_a_mistake_in_a_munition_action_the_round_flies_on() {
    for (body, said) in [("error('oops')", "oops"), ("return { velocity = vec(1e12, 0, 0) }", "cannot go faster")] {
        let run = acting(body).run_to(100);
        run.assert_warned(said);
        assert_eq!(run.logged(), ["0 false nil"]);
    }
}
