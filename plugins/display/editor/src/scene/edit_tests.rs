//! Edits that reach further than the thing that they are made to.

use super::{
    advice::{advise, next_to_create},
    layout::Layout,
    making::Maker,
    tests::{CONVOY, Carriers},
    *,
};
use crate::{
    document::{Change, Document, ItemExt, write},
    project::{File, Project, tests::opened},
    schema::{Key, OBJECTS, Schema},
};
use std::collections::BTreeSet;

const ROUTE: &str = "ship = [{ name = 'queen', target = \"way\" }]
point = [{ name = 'a', group = \"way\" }, { name = 'b', group = \"way\" }]";

/// The project that an edit leaves of a mission, whose radio file is `a.toml` too.
fn edited<T>(text: &str, edit: impl FnOnce(&mut Maker) -> Result<T>) -> Project {
    let (mut project, disk) = opened(text);
    project.files.push(File::open(&disk, "radio/a.toml", "radio/a.toml", "").unwrap());
    let layout = Layout::of(project.document(MISSION), &Carriers);
    edit(&mut Maker { project: &mut project, layout: &layout }).unwrap();
    project
}

fn advised(text: &str) -> Vec<Option<Thing>> {
    advise(&Document::parse(text).unwrap()).iter().map(|advice| advice.about).collect()
}

fn schema() -> Schema {
    let mut schema = Schema::default();
    schema.declare("mission", Key::loose("ship"));
    schema.declare("mission.ship", Key { names: Some(OBJECTS.into()), ..Key::loose("target") });
    schema
}

#[test]
fn a_new_cutscene_waits_for_a_launch_and_a_later_change_of_start_is_warned_of() {
    let launch = "launch = { from = 'home' }\n";
    for (start, other, wait) in [(launch, "", "launched"), ("", launch, "timer")] {
        let ship = |start: &str| format!("[[ship]]\nplayer = true\n{start}");
        let project = edited(&ship(start), |maker| maker.cutscene(write::table([])));
        let mission = project.document(MISSION);
        assert_eq!(mission.root().list("trigger")[0].text("when"), Some(wait));
        assert_eq!(advised(mission.text()), []);
        assert_eq!(advised(&mission.text().replace(&ship(start), &ship(other))), [Some(Kind::Trigger.at(0))]);
    }
}

#[test]
fn no_player_and_a_reserve_that_nothing_could_create_are_warned_of() {
    assert_eq!(advised("ship = [{ name = 'a' }]"), [None]);
    let creating = |who: &str| {
        format!(
            "ship = [{{ player = true }}, {{ name = 'red', group = 'raid', reserve = true }}]
            squad = [{{ name = 'all', members = ['all', 'raid'] }}]
            trigger = [{{ do = [['create', {who}]] }}]\n"
        )
    };
    assert_eq!(advised(&creating("'players'")), [Some(Kind::Ship.at(1))]);
    assert_eq!(next_to_create(&Document::parse(&creating("'players'")).unwrap()), Some("red"));
    for text in [creating("'Red'"), creating("['raid']"), creating("'all'"), creating("'players'") + "script = 'a'"] {
        assert_eq!(advised(&text), [], "{text}");
    }
}

#[test]
fn the_copy_of_a_trigger_has_a_radio_line_of_its_own() {
    let mut project = edited("", |maker| {
        let both = BTreeSet::from([maker.spoken_line()?, Kind::Line.at(0)]);
        maker.paste(&maker.copy(&both), Vector::zeros())
    });
    assert_eq!(project.document(RADIO).root().list("line").len(), 2);
    project.edit(RADIO, &[Change::Set(Kind::Line.at(1).path().key("text"), "Again".into())]).unwrap();
    let triggers = project.document(MISSION).root().list("trigger");
    let words: Vec<_> = triggers.iter().map(|trigger| lines::words_of(&project, trigger)).collect();
    assert_eq!(words, [Some("Come in, Alpha."), Some("Again")]);
}

#[test]
fn what_names_a_route_follows_only_when_all_its_points_change_their_group() {
    let mission = Document::parse(ROUTE).unwrap();
    let regrouped = |count: usize, name: &str| {
        let points = (0..count).map(|index| Kind::Point.at(index)).collect();
        naming::regroup(&mission, &schema(), &points, name).map(|changes| mission.changed(&changes).unwrap())
    };
    assert_eq!(regrouped(2, "lane").unwrap().text(), ROUTE.replace("way", "lane"));
    assert_eq!(regrouped(1, "lane").unwrap().text(), ROUTE.replace("'a', group = \"way", "'a', group = \"lane"));
    assert!(regrouped(2, "Queen").is_err());
    assert_eq!(naming::lost_names(&mission, &regrouped(2, "").unwrap(), &schema()), ["way"]);
}

#[test]
fn what_was_placed_by_a_deleted_ship_stays_where_it_was() {
    let text = format!("{CONVOY}[[curve]]\non = 'home'\npoints = [[0, 0, 100], [0, 0, 200]]\n");
    let project = edited(&text, |maker| maker.delete(&BTreeSet::from([Kind::Ship.at(0)])));
    let mission = project.document(MISSION);
    let places: Vec<Vector> = Layout::of(mission, &Carriers).placed.iter().map(|placed| placed.position()).collect();
    let expected = [[1500.0, 0.0, 0.0], [1000.0, 200.0, 0.0], [1100.0, 0.0, 0.0], [1200.0, 0.0, 0.0]];
    assert_eq!(places, expected.map(Vector::from));
    assert_eq!(mission.root().list("ship")[1].number("heading"), Some(90.0));
    assert!(!mission.text().contains("home"));
}

#[test]
fn a_dropped_step_leaves_no_trace_and_the_history_knows_each_steps_file() {
    let mut project = edited("", |maker| maker.line());
    project.end_step();
    project.drop_step().unwrap();
    project.edit(MISSION, &[Change::Set(Path::top("title"), "Oops".into())]).unwrap();
    assert_eq!(project.next_file(true), Some(MISSION));
    project.drop_step().unwrap();
    assert_eq!(project.document(MISSION).text(), "");
    assert_eq!([project.next_file(true), project.next_file(false)], [Some(RADIO), None]);
}
