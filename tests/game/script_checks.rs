//! What `sortie check` finds in a script and in a trigger's commands, and the ranges of commands' numbers.

use crate::support::*;

const MISSION: &str = "[[ship]]\nname = 'me'\ntype = 'petrel'\nplayer = true\n\
                       [[ship]]\nname = 'raider'\ntype = 'petrel'\nposition = [9000, 0, 0]\n\
                       [[point]]\nname = 'cam1'\nposition = [0, 0, 0]\n\
                       [[objective]]\nname = 'scan'\ntext = 'Scan it'\n";

/// A command, its arguments with one mistake, and what is said of it.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("destroy", "'raidre'", "did you mean \"raider\"?"),
    ("move_to", "'me', 'cam2'", "did you mean \"cam1\"?"),
    ("show_shot", "{ 'cam1', 'cam3' }, 100", "named \"cam3\""),
    ("complete_objective", "'scna'", "did you mean \"scan\"?"),
    ("order", "'raider', 'figth'", "did you mean \"fight\"?"),
    ("wait_for_event", "'lanched'", "did you mean \"launched\"?"),
    ("say", "'convo.start'", "\"convoy"),
    ("play_sound", "'no_such_sound'", "\"no_such_sound\""),
    ("play_music", "'no_such_tune'", "\"no_such_tune\""),
    ("set_sky", "'no_such_sky'", "\"no_such_sky\""),
    ("fire", "'me', 'lazer'", "did you mean \"laser\"?"),
    ("set_pilot", "'raider', 'vetran'", "did you mean \"veteran\"?"),
    ("set_motion", "'raider', 'newtonain'", "did you mean \"newtonian\"?"),
    ("system_health", "'me', 'engnies'", "did you mean \"engines\"?"),
    ("hurt", "'raider', -500", "cannot take -500 as its amount"),
    ("wait", "-1", "cannot take -1 as its ticks"),
];

fn assert_each_is_found(stderr: &str, file: &str, first_line: usize) {
    for (index, (command, _, cause)) in MISTAKES.iter().enumerate() {
        let place = format!("{file}:{}:", first_line + index);
        let problem = stderr.split("error: ").find(|problem| problem.contains(&place));
        assert!(problem.is_some_and(|problem| problem.contains(cause)), "{command}: {stderr}");
    }
}

#[test]
fn each_name_in_a_script_that_stands_for_nothing_is_found_with_its_line() {
    let script: Vec<String> = MISTAKES.iter().map(|(command, given, _)| format!("{command}({given})")).collect();
    let output = Sim::scripted(MISSION, &script.join("\n")).run("check mission.toml").exits(1);
    assert_each_is_found(&output.stderr, "script.luau", 1);
}

#[test]
fn each_name_in_a_triggers_commands_that_stands_for_nothing_is_found_with_its_line() {
    let mut mission = format!("{MISSION}[[trigger]]\nwhen = 'timer'\ndo = [\n");
    let first_line = mission.lines().count() + 1;
    for (command, given, _) in MISTAKES {
        mission += &format!("['{command}', {}],\n", given.replace('{', "[").replace('}', "]"));
    }
    let output = Sim::mission(mission + "]").run("check mission.toml").exits(1);
    assert_each_is_found(&output.stderr, "mission.toml", first_line);
}

#[test]
fn a_global_that_nothing_sets_is_found() {
    let script = "local held = true\nif hled then end\ndo local inner = 1 end\nlog(`{inner}`)\ndestroy(raider)";
    Sim::scripted(MISSION, script).run("check mission.toml").exits(1).says(&[
        "script.luau:2:4",
        "did you mean held?",
        "the local inner cannot be seen from here",
        "script.luau:5:9",
    ]);
}

#[test]
fn a_scripts_own_variables_and_functions_pass() {
    let nested = format!("local deep = {}1{}", "(".repeat(300), ")".repeat(300));
    let script = "type Wing = { size: number }
        local function later() return score, helper() end
        score = 0 score += 1
        function helper(...: number) return select('#', ...) end
        local Ship = {} function Ship:name() return self.label end function Ship.new(label) return { label = label } end
        repeat local is_done = true until is_done
        for n = 1, 2 do for key, value in { n } do print(key, value, typeof(n), math.pi) end end
        local function destroy(what: string) return what end destroy('no ship')
        move_to('me', if score > 0 then 'cam1' else 'raider') fire('players', 'Laser') count 'me' play_music('')";
    Sim::scripted(MISSION, &format!("{script}\n{nested}")).run("check mission.toml").exits(0);
}

#[test]
fn a_script_with_no_mission_may_name_any_ship_or_objective() {
    Sim::scripted("", "destroy('anyone') complete_objective('anything')").run("check script.luau").exits(0);
}

#[test]
fn a_number_out_of_range_is_a_warning_and_the_script_goes_on_without_that_call() {
    let calls = [
        "set_pilot('raider', 'veteran', 77)",
        "set_rescue_odds(0, 0, 1e300)",
        "set_action_centre('me', -1)",
        "set_system('me', 'engines', 50)",
        "show_message('x', -1)",
        "hurt('raider', -500)",
        "math.randomseed(0/0)",
    ];
    let sim = Sim::scripted(MISSION, &format!("{}\nlog(math.random(1))", calls.join("\n")));
    let run = sim.run_to(2);
    for line in 1..=calls.len() {
        assert!(run.output.stderr.contains(&format!("script.luau:{line}:1")), "{}", run.output.stderr);
    }
    assert_eq!(run.logged(), ["1"]);
    assert_eq!(run.all("message").count(), 0);
    run.output.says(&["cannot take 77 as its skill", "give 0 to 2."]);
    assert!(sim.run("luau-types").stdout.contains("-- skill: 0 to 2.\ndeclare function set_pilot("));
}

#[test]
fn an_old_recording_runs_a_command_whatever_its_numbers() {
    let mission = format!("{MISSION}[[trigger]]\nwhen = 'timer'\ndo = [['show_message', 'y', -1]]");
    for (is_refused, messages) in [(true, 0), (false, 2)] {
        let run = Sim::scripted(&mission, "show_message('x', -1)")
            .set(&format!("script_luau.refuses_out_of_range={is_refused}"))
            .set(&format!("missions.refuses_out_of_range={is_refused}"))
            .run_to(2);
        assert_eq!(run.all("message").count(), messages);
        assert_eq!(run.all("warning").count(), 2 - messages);
    }
}
