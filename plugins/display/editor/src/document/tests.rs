use super::*;
use crate::project::{
    Disk, File, MISSION, Project,
    tests::{MemoryDisk, opened},
};
use proptest::{prelude::*, test_runner::RngSeed};
use sortie_sdk::prelude::Vector;

/// Most of the ways in which TOML can say the same thing.
const AWKWARD: &str = r#"# The opening comment.
Title = 'Awkward'   # beside the title
point = [
    { name = "a", position = [1, 2, 3] },  # beside a
    # above b
    { name = "b", launch.from = "x", count = 1_000, launch.gate = 2 }
]
squad = [{ name = "s", members = [] }, {}]

# above the first ship
[[ship]]
name = "one"
launch.from = "home"
text = """
# no comment
[[ship]]"""
launch.gate = 1

[fog]

[[ship]]
  name = "two"   # beside two
  position = [ 0,
    1e3, 2 ]

[ship.launch]
from = "home"

[[ship.shot]]
ticks = 1
[[ship.shot]]
ticks = 2
[[ship]]
name = "é"
do = [["say", "a.b"], ["wait", 5],]"#;

/// Each shipped mission as it is, with CRLF, and with a byte order mark too.
fn shipped_missions() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../data/missions");
    let mut texts = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|ending| ending == "toml") {
            texts.extend(forms_of(&std::fs::read_to_string(path).unwrap()));
        }
    }
    assert!(texts.len() > 100);
    texts
}

fn forms_of(text: &str) -> [String; 3] {
    let crlf = text.replace("\r\n", "\n").replace('\n', "\r\n");
    [text.into(), format!("\u{feff}{crlf}"), crlf]
}

fn after(text: &str, changes: &[Change]) -> String {
    Document::parse(text).unwrap().changed(changes).unwrap().into()
}

#[test]
fn opening_and_saving_any_shipped_mission_changes_no_byte() {
    for text in shipped_missions() {
        let disk = MemoryDisk::default();
        let mut project = Project::new(vec![File::open(&disk, "a.toml", "a.toml", &text).unwrap()]);
        assert!(project.save(&disk).is_ok());
        assert_eq!(disk.read("a.toml").unwrap().unwrap(), text.as_bytes());
    }
}

#[test]
fn moving_a_ship_of_any_shipped_mission_changes_or_adds_one_line() {
    for text in shipped_missions() {
        let document = Document::parse(&text).unwrap();
        let before: Vec<&str> = text.split_inclusive('\n').collect();
        for ship in (0..document.root().list("ship").len()).step_by(3) {
            let position = write::position(Vector::new(123.0, -456.0, 789.0));
            let moved = document.changed(&[Change::Set(Path::top("ship").at(ship).key("position"), position)]).unwrap();
            let mut lines: Vec<&str> = moved.text().split_inclusive('\n').collect();
            let changed = lines.iter().position(|line| line.contains("position = [123, -456, 789]")).unwrap();
            assert_eq!(lines.remove(changed).ends_with("\r\n"), text.contains('\r'));
            let mut kept = before.clone();
            if kept.len() > lines.len() {
                kept.remove(changed);
            }
            assert_eq!(lines, kept);
        }
    }
}

#[test]
fn a_table_takes_its_own_comment_with_it_and_leaves_the_others() {
    let text =
        "# File.\n[[ship]]\nname = 'a'\n\n# About b.\n[[ship]]\nname = 'b' # b\n\n# About c.\n[[ship]]\nname = 'c'\n";
    let ship = |index| Path::top("ship").at(index);
    assert_eq!(
        after(text, &[Change::Remove(ship(1)), Change::Remove(ship(0))]),
        "# File.\n\n# About c.\n[[ship]]\nname = 'c'\n"
    );
    assert_eq!(
        after(text, &[Change::SwapWithNext(ship(1))]),
        "# File.\n[[ship]]\nname = 'a'\n\n# About c.\n[[ship]]\nname = 'c'\n\n# About b.\n[[ship]]\nname = 'b' # b\n"
    );
}

#[test]
fn a_key_is_found_however_it_is_spelt_and_a_new_item_follows_the_style_of_its_list() {
    let delay = Change::Set(Path::top("wave_delay"), 2.into());
    assert_eq!(after("Wave-Delay = 1 # ticks", &[delay]), "Wave-Delay = 2 # ticks");
    let push = [Change::Push(Path::top("line"), 2.into())];
    assert_eq!(after("line = [\n    1, # one\n]", &push), "line = [\n    1, # one\n    2,\n]");
    assert_eq!(after("line = [1]", &push), "line = [1, 2]");
}

/// What the text means, according to another reader. A list or a table with nothing in it is as good as none.
fn meaning(text: &str) -> toml::Value {
    toml::from_str(text).unwrap()
}

fn without_empties(value: &toml::Value) -> toml::Value {
    let is_empty = |value: &toml::Value| {
        value.as_table().is_some_and(toml::Table::is_empty) || value.as_array().is_some_and(Vec::is_empty)
    };
    match value {
        toml::Value::Array(items) => items.iter().map(without_empties).collect::<Vec<_>>().into(),
        toml::Value::Table(table) => {
            let entries = table.iter().map(|(key, value)| (key.clone(), without_empties(value)));
            toml::Value::Table(entries.filter(|(_, value)| !is_empty(value)).collect())
        }
        other => other.clone(),
    }
}

fn paths_in(value: &toml::Value, path: Path, paths: &mut Vec<Path>) {
    for (key, child) in value.as_table().into_iter().flatten() {
        paths_in(child, path.key(key), paths);
    }
    for (index, child) in value.as_array().into_iter().flatten().enumerate() {
        paths_in(child, path.at(index), paths);
    }
    paths.push(path);
}

fn find<'a>(value: &'a mut toml::Value, path: &Path) -> &'a mut toml::Value {
    path.steps().iter().fold(value, |value, step| match step {
        Step::Key(key) => &mut value[key.as_str()],
        Step::Index(index) => &mut value[*index],
    })
}

/// Makes a change to a plain value, and returns it as a document takes it.
fn make_change(model: &mut toml::Value, [sort, place]: [usize; 2], text: &str) -> Option<Change> {
    let mut paths = Vec::new();
    paths_in(model, Path::default(), &mut paths);
    let path = paths.swap_remove(place % paths.len());
    let table = || write::table([("name", text.into())]);
    let plain_table = || toml::Value::Table([("name".to_owned(), text.into())].into_iter().collect());
    match (sort, path.steps().last(), find(model, &path)) {
        (0 | 1, _, toml::Value::Table(entries)) => {
            entries.insert("new key".into(), text.into());
            Some(Change::Set(path.key("new key"), text.into()))
        }
        (2, _, toml::Value::Table(entries)) if !entries.contains_key("more") => {
            entries.insert("more".into(), vec![plain_table()].into());
            Some(Change::AddTables(path.key("more"), vec![table()]))
        }
        (0..=2, _, toml::Value::Array(items)) => {
            items.push(plain_table());
            Some(Change::Push(path, table()))
        }
        (0..=3, Some(Step::Key(_)), value) => {
            *value = text.into();
            Some(Change::Set(path, text.into()))
        }
        (4, Some(&Step::Index(index)), _) => {
            let items = find(model, &path.parent()).as_array_mut()?;
            items.get(index + 1)?;
            items.swap(index, index + 1);
            Some(Change::SwapWithNext(path))
        }
        (_, Some(step), _) => {
            match (step, find(model, &path.parent())) {
                (Step::Key(key), toml::Value::Table(entries)) => entries.remove(key),
                (Step::Index(index), toml::Value::Array(items)) => Some(items.remove(*index)),
                _ => None,
            };
            Some(Change::Remove(path))
        }
        _ => None,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_mean_what_they_say_and_undo_and_redo_give_back_every_byte(
        form in 0..3_usize,
        edits in prop::collection::vec((0..6_usize, 0..1000_usize, "[a-zé\"'#\\\\\n\x7f]{0,4}"), 1..16),
    ) {
        let original = &forms_of(AWKWARD)[form];
        let (mut project, _) = opened(original);
        let mut texts = vec![original.clone()];
        let mut changes = Vec::new();
        for (sort, place, text) in edits {
            let mut model = meaning(project.document(MISSION).text());
            let Some(change) = make_change(&mut model, [sort, place], &text) else { continue };
            project.edit(MISSION, std::slice::from_ref(&change)).unwrap();
            project.end_step();
            let edited = project.document(MISSION).text();
            prop_assert_eq!(without_empties(&meaning(edited)), without_empties(&model), "{:?}\n{}", change, edited);
            prop_assert!(edited.contains("# The opening comment."));
            prop_assert!(form == 0 || !edited.replace("\r\n", "").contains('\n'));
            if Some(edited) != texts.last().map(String::as_str) {
                texts.push(edited.into());
            }
            changes.push(change);
        }
        prop_assert_eq!(meaning(&after(original, &changes)), meaning(project.document(MISSION).text()));
        for text in texts.iter().rev().skip(1) {
            project.undo().unwrap();
            prop_assert_eq!(project.document(MISSION).text(), text);
        }
        for text in &texts[1..] {
            project.redo().unwrap();
            prop_assert_eq!(project.document(MISSION).text(), text);
        }
    }
}
