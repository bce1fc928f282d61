//! Campaigns that branch and reward, flown with no window. The rules: `docs/campaigns.md`.

use crate::support::*;
use serde_json::json;
use std::fs;

pub const SAVE: &str = "home/saves/pilot-1.json";

pub const CAMPAIGN: &str = "title = 'Border'
carries = ['mate']
facts = { route = 'south' }
rank = [{ name = 'ensign', title = 'Ensign' }, { name = 'captain', title = 'Captain', if = 'wins >= 2' }]
medal = [{ name = 'star', title = 'Star', if = 'after.patrol and done.extra' }]
unlock = [{ name = 'tern', if = 'medal.star', ships = ['tern'] }]
wingman = [{ name = 'mate', kills = 4 }]
ending = [{ name = 'victory', title = 'Victory' }, { name = 'exile', title = 'Exile' }]
rooms = ['mess']
[[mission]]
name = 'patrol'
lines = 'border'
ships = ['petrel']
briefing = 'patrol'
par = 60
next = [{ if = 'fact.route == \"north\"', to = 'strike' }, { to = 'retreat' }]
on_defeat = [{ if = 'survived', to = 'retreat' }]
[[mission]]
name = 'strike'
ships = ['petrel']
next = 'victory'
[[mission]]
name = 'retreat'
next = 'exile'";

pub const BRIEFING: &str = "map = [{ label = 'Home', at = [0, 0] }]
[[stage]]
say = 'border.route'
map = [{ label = 'Foe', at = [9, 9], side = 'hostile' }]
[[stage]]
if = 'won.strike'
text = 'Never shown.'
[[stage]]
focus = ['Foe']";

pub const ROOM: &str = "talk = [
    { if = 'not lost.mate', title = 'Chat', say = 'border.chat' },
    { if = 'lost.mate', title = 'Toast', say = 'border.toast' },
]
database = [{ ship = 'petrel' }, { ship = 'anvil' }, { ship = 'shrike', if = 'flown.patrol' }]";

pub const LINES: &str = "speaker = 'Control'
line = [
    { on = 'route', text = 'Go north.' },
    { on = 'won', if = 'done.extra', text = 'And the extra.' },
    { on = 'won', if = 'not done.extra', text = 'No extra.' },
    { on = 'lost', if = 'destroyed.mate', text = 'We lost one.' },
    { on = 'lost', if = 'not destroyed.mate', text = 'All came home.' },
    { on = 'chat', text = 'Nice day.' },
    { on = 'toast', text = 'To absent friends.' },
]";

const SHIPS: &str = "linger = 5
[[ship]]\nname = 'leader'\ntype = 'petrel'\nplayer = true
[[ship]]\nname = 'mate'\ntype = 'petrel'\nposition = [90000, 0, 0]\n";

/// The fact `plan` says how the patrol goes.
const PATROL: &str = "wait(10)
if recall('plan') == 'lose' then
    remember('shamed', 'yes') destroy('mate') wait(10) end_mission('failure')
elseif recall('plan') == 'die' then
    destroy('leader')
else
    remember('route', 'north') complete_objective('extra') complete_objective('main') end_mission('success')
end";

const LATER: &str = "log(`mates {count('mate')}, route {recall('route')}, shamed {recall('shamed')}`)
wait(10) end_mission('success')";

pub fn border() -> Sim {
    let objectives = "objective = [{ name = 'main', text = 'Main' }, { name = 'extra', text = 'Extra', bonus = true }]";
    Sim::shipped("")
        .data("campaigns/border.toml", CAMPAIGN)
        .data("briefings/patrol.toml", BRIEFING)
        .data("rooms/mess.toml", ROOM)
        .data("radio/border.toml", LINES)
        .data("missions/patrol.toml", format!("title = 'Patrol'\nscript = 'patrol.luau'\n{objectives}\n{SHIPS}"))
        .data("missions/patrol.luau", PATROL)
        .data("missions/strike.toml", format!("title = 'Strike'\nscript = 'later.luau'\n{SHIPS}"))
        .data("missions/retreat.toml", format!("title = 'Retreat'\nscript = 'later.luau'\n{SHIPS}"))
        .data("missions/later.luau", LATER)
}

/// What `sortie campaign` prints.
struct Flown {
    flights: Vec<Json>,
    summary: Json,
}

impl Flown {
    fn missions(&self) -> Vec<&str> {
        self.flights.iter().map(|flight| flight["mission"].as_str().unwrap()).collect()
    }
}

#[track_caller]
fn fly(sim: &Sim, arguments: &str) -> Flown {
    let output = sim.run(format!("campaign {arguments} --ticks 3000 --strict").as_str()).exits(0);
    let mut flights: Vec<Json> = output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    Flown { summary: flights.pop().unwrap(), flights }
}

pub fn read_json(sim: &Sim, path: &str) -> Json {
    serde_json::from_str(&fs::read_to_string(sim.path(path)).unwrap()).unwrap()
}

#[test]
fn a_fact_chooses_the_branch_and_each_award_is_given_once_it_is_earned() {
    let sim = border();
    let flown = fly(&sim, "border");
    assert_eq!(flown.missions(), ["patrol", "strike"]);
    let [patrol, strike] = &flown.flights[..] else { panic!() };
    assert_eq!(
        [&patrol["medals"], &patrol["unlocks"], &patrol["rank"]],
        [&json!(["star"]), &json!(["tern"]), &Json::Null]
    );
    assert_eq!([&strike["medals"], &strike["rank"]], [&json!([]), &json!("captain")]);
    // The medal's condition no longer holds, and it is kept.
    assert_eq!([&flown.summary["ending"], &flown.summary["medals"][0]], ["victory", "star"]);
    assert!(!sim.path("home/saves").exists());
}

#[test]
fn a_win_without_the_fact_takes_the_other_route() {
    let flown = fly(&border(), "border --win patrol");
    assert_eq!((flown.missions(), &flown.summary["ending"]), (vec!["patrol", "retreat"], &json!("exile")));
}

#[test]
fn a_defeat_leads_on_with_its_facts_and_losses() {
    let sim = border();
    let flown = fly(&sim, "border --fact plan=lose --traces out");
    assert_eq!([&flown.flights[0]["outcome"], &flown.summary["ending"]], ["failure", "exile"]);
    assert_eq!([&flown.flights[0]["score"], &flown.summary["wins"]], [0, 1]);
    let trace = fs::read_to_string(sim.path("out/02-retreat.jsonl")).unwrap();
    assert!(trace.contains("mates 0, route south, shamed yes"), "{trace}");
}

#[test]
fn a_defeat_with_no_route_is_tried_again_and_then_fails_the_run() {
    let output = border().run("campaign border --fact plan=die --tries 2 --ticks 3000").exits(1);
    assert_eq!(output.stdout.matches("\"failure\"").count(), 2, "{}", output.stdout);
    output.says(&["\"patrol\" was not won"]);
    border().run("campaign border --lose patrl").exits(1).says(&["did you mean \"patrol\"?"]);
    border().run("campaign bordr").exits(1).says(&["did you mean \"border\"?"]);
}

#[test]
fn a_score_is_the_sum_of_its_parts_times_the_difficulty() {
    // A win, an objective, a bonus, and all 60 seconds of par.
    let sum = 1000 + 250 + 500 + 5 * 60;
    assert_eq!(fly(&border(), "border --missions 1").flights[0]["score"], sum);
    let hard = json!({ "sortie_save": 1, "name": "Ada", "campaign": "border", "stage": 0, "settings": { "damage.difficulty": "hard" } });
    assert_eq!(
        fly(&border().file(SAVE, hard.to_string()), "border --missions 1 --pilot Ada").flights[0]["score"],
        sum * 3 / 2
    );
}

#[test]
fn a_wingmans_kills_go_on_their_own_tally() {
    let mission = "title = 'Patrol'\nlinger = 5
        objective = [{ name = 'extra', text = 'Kill', done = { when = 'destroyed', who = 'mark' } }]
        ship = [
            { name = 'leader', type = 'petrel', player = true, position = [900000, 0, 0] },
            { name = 'mate', type = 'petrel', order = 'fight', target = 'mark' },
            { name = 'mark', type = 'gnat', side = 'hostile', position = [0, 0, 12000] },
        ]";
    let sim = border().data("missions/patrol.toml", mission).file("idle.txt", "");
    let flown = fly(&sim, "border --inputs patrol=idle.txt --missions 1");
    assert_eq!(
        [&flown.flights[0]["tallies"]["mate"], &flown.summary["tallies"]["mate"], &flown.summary["kills"]],
        [1, 5, 0]
    );
}

#[test]
fn a_campaigns_script_runs_in_each_of_its_missions() {
    let sim = border().data("campaigns/border.toml", format!("scripts = ['scripts/count.luau']\n{CAMPAIGN}"));
    let sim = sim.data("scripts/count.luau", "remember('marks', recall('marks') .. 'x')");
    assert_eq!(fly(&sim, "border").summary["facts"]["marks"], "xx");
}

#[test]
fn a_plain_list_that_has_a_mission_twice_is_flown_in_order() {
    let list = "title = 'Old'\nmission = [{ name = 'strike' }, { name = 'retreat' }, { name = 'strike' }]";
    let flown = fly(&border().data("campaigns/old.toml", list), "old");
    assert_eq!((flown.missions(), &flown.summary["wins"]), (vec!["strike", "retreat", "strike#2"], &json!(3)));
}

#[test]
fn a_pilot_of_the_first_release_carries_on_from_the_same_mission_of_a_reordered_campaign() {
    let campaign = "title = 'New'
        carries = ['wren']
        former = { order = ['training', 'convoy', 'relay', 'rookery'], facts = { word = 'ash', spared = 'yes' } }
        rank = [{ name = 'ace', title = 'Ace', if = 'total_kills >= 17 and won.convoy and not flown.strike' }]
        mission = [
            { name = 'training' }, { name = 'strike' }, { name = 'rookery' }, { name = 'convoy' }, { name = 'relay' },
            { name = 'retreat' },
        ]";
    // Ada has won two missions with 17 kills, has lost Wren, and knows that the word is ember.
    let released = fs::read_to_string(root().join("released/0.1.0/files/pilot-1.json")).unwrap();
    let sim = border().data("campaigns/halcyon.toml", campaign).file(SAVE, &released);
    let summary = fly(&sim, "halcyon --pilot Ada --missions 0").summary;
    assert_eq!([&summary["next"], &summary["rank"], &summary["lost"][0]], ["relay", "ace", "wren"]);
    assert_eq!((&summary["kills"], &summary["facts"]), (&json!(17), &json!({ "word": "ember", "spared": "yes" })));
    assert_eq!(read_json(&sim, SAVE)["sortie_save"], 2);
    assert_eq!(fs::read_to_string(sim.path("home/saves/pilot-1.previous.json")).unwrap(), released);
    assert_eq!(fly(&sim, "halcyon --pilot Ada --win all").missions(), ["relay", "retreat"]);

    // A new pilot is given none of the former facts, and one who had finished goes on to what now follows.
    assert_eq!(fly(&sim, "halcyon --missions 0").summary["facts"], json!({}));
    let finished = sim.file(SAVE, released.replace("\"stage\": 2", "\"stage\": 4"));
    assert_eq!(fly(&finished, "halcyon --pilot Ada --missions 0").summary["next"], "convoy");
}

#[test]
fn a_pilot_whose_next_mission_is_gone_goes_on_from_their_last() {
    let sim = border();
    assert_eq!(fly(&sim, "border --pilot Ada --until strike").summary["next"], "strike");
    let sim = sim.data("campaigns/border.toml", "title = 'B'\nmission = [{ name = 'patrol' }, { name = 'retreat' }]");
    assert_eq!(fly(&sim, "border --pilot Ada").missions(), ["retreat"]);
}

#[test]
fn check_finds_each_mistake_on_its_line() {
    let check = |sim: Sim| sim.check_strictly("home/mods/test/data/campaigns/border.toml");
    assert_eq!(check(border()).exits(0).stderr, "");
    let campaign = ("campaigns/border.toml", CAMPAIGN);
    let mistakes = [
        (campaign, "next = 'victory'", "next = 'victry'", "did you mean \"victory\"?"),
        (campaign, "next = 'victory'", "next = 3", "where the mission leads"),
        (campaign, "{ if = 'fact.route == \"north\"', to", "{ to", "never taken"),
        (campaign, "'wins >= 2'", "'wins => 2'", "cannot have \"=>\""),
        (campaign, "after.patrol", "after.patrl", "did you mean \"patrol\"?"),
        (campaign, "done.extra", "done.strike.extra", "no objective in that mission"),
        (campaign, "fact.route", "fact.rout", "remembers the fact \"rout\""),
        (campaign, "medal.star", "medal.stra", "did you mean \"star\"?"),
        (campaign, "briefing = 'patrol'", "briefing = 'patrl'", "did you mean \"patrol\"?"),
        (campaign, "title = 'Star'", "title = 'Star', ribbon = ['blue']", "not a colour"),
        (("briefings/patrol.toml", BRIEFING), "won.strike", "won.strik", "did you mean \"strike\"?"),
        (("rooms/mess.toml", ROOM), "not lost.mate", "not lost.leader", "`carries`"),
        (("radio/border.toml", LINES), "'destroyed.mate", "'destroyed.mat", "did you mean \"mate\"?"),
        (("radio/border.toml", LINES), "on = 'won', if = 'done", "on = 'start', if = 'done", "is ignored"),
    ];
    for ((path, text), right, wrong, says) in mistakes {
        let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
        check(border().data(path, text.replacen(right, wrong, 1))).exits(1).says(&[says, &format!("{path}:{line}:")]);
    }

    let changed = |right: &str, wrong: &str| check(border().data(campaign.0, CAMPAIGN.replace(right, wrong))).exits(1);
    changed("to = 'strike'", "to = 'retreat'").says(&["leads to the mission \"strike\"", "to the ending \"victory\""]);
    assert!(!changed("fact.route == ", "kils == ").says(&["kils"]).stderr.contains("never taken"));
    changed("next = 'exile'", "next = 'retreat'").says(&["never end after the mission \"retreat\""]);
    let sim = border().data("briefings/patrol.toml", BRIEFING.replace("['Foe']", "['Fo']"));
    sim.check("home/mods/test/data/briefings/patrol.toml").exits(1).says(&["did you mean \"Foe\"?"]);
}

#[test]
fn meeting_a_ship_counts_as_meeting_the_types_that_it_is_based_on() {
    let medals =
        "medal = [{ name = 'a', title = 'A', if = 'met.shrike' }, { name = 'b', title = 'B', if = 'met.wasp' }]";
    let sim = border()
        .data("campaigns/border.toml", format!("title = 'B'\n{medals}\nmission = [{{ name = 'strike' }}]"))
        .data("ships/petrel.patch.toml", "base = 'second'")
        .data("ships/second.toml", "base = 'shrike'");
    assert_eq!(fly(&sim, "border").summary["medals"], json!(["a"]));
}
