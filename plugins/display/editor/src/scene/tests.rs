use super::{
    drag::{Drag, angles_of},
    layout::{Layout, Types},
    making::{Gate, Maker, Spot},
    shots::Sight,
    *,
};
use crate::{
    bench::{NoTypes, fleet},
    document::{Document, ItemExt},
    project::{Project, tests::opened},
    schema::{Command, Key, OBJECTIVES, OBJECTS, Schema},
};
use sortie_sdk::math::attitude;
use std::{collections::BTreeSet, rc::Rc};

/// Every type is a fighter that has two gates, 100 and 200 below it.
pub struct Carriers;

impl Types for Carriers {
    fn ship(&self, name: &str) -> Rc<ShipType> {
        let gates = [100.0, 200.0].map(|down| place(Vector::y() * down, Rotation::identity())).into();
        Rc::new(ShipType {
            name: name.into(),
            class: "fighter".into(),
            side: "friendly".into(),
            gates,
            ..ShipType::default()
        })
    }

    fn pieces(&self, _: &str) -> Rc<[Rc<ShipType>]> {
        Rc::new([])
    }
}

pub const CONVOY: &str = r#"[[ship]]
name = "home"
position = [1000, 0, 0]
heading = 90

[[ship]]
name = "guard"
relative_to = "home"
position = [0, 0, 500]

[[ship]]
name = "alpha1"
launch = { from = "home", gate = 1 }
"#;

fn open(text: &str) -> (Project, Layout) {
    let (project, _) = opened(text);
    let layout = Layout::of(project.document(MISSION), &Carriers);
    (project, layout)
}

fn is_near(one: Vector, other: [f64; 3]) -> bool {
    (one - Vector::from(other)).norm() < 1e-6
}

fn dropped(text: &str, held: &[usize], act: impl FnOnce(&mut Drag, &mut Layout) -> usize) -> String {
    let (project, mut layout) = open(text);
    let mut drag = Drag::new(&layout, held);
    act(&mut drag, &mut layout);
    let mission = project.document(MISSION);
    mission.changed(&drag.changes(&layout, mission)).unwrap().into()
}

#[test]
fn a_step_of_a_drag_places_as_few_things_among_2000_ships_as_among_20() {
    for count in [20, 2000] {
        let mut layout = Layout::of(&Document::parse(&fleet(count)).unwrap(), &NoTypes);
        let before: Vec<Place> = layout.placed.iter().map(|placed| placed.world).collect();
        assert_eq!(Drag::new(&layout, &[7]).shift(&mut layout, Vector::x()), 1);
        assert_eq!(layout.placed.iter().zip(before).filter(|(placed, before)| placed.world != *before).count(), 1);
    }
}

#[test]
fn things_stand_in_the_frame_of_their_anchor_and_a_ring_of_anchors_is_broken() {
    let (_, layout) = open(CONVOY);
    // At a heading of 90, a nose points along +X.
    assert!(is_near(layout.placed[1].position(), [1500.0, 0.0, 0.0]));
    assert!(is_near(layout.placed[2].position(), [1000.0, 200.0, 0.0]));
    let (_, ring) = open("ship = [{ name = 'a', relative_to = 'b' }, { name = 'b', relative_to = 'a' }]");
    assert_eq!(ring.placed.iter().filter(|placed| placed.anchor.is_some()).count(), 1);
}

#[test]
fn a_drop_writes_only_what_is_held_and_in_its_own_frame() {
    let along_x = |drag: &mut Drag, layout: &mut Layout| drag.shift(layout, Vector::x() * 100.0);
    assert_eq!(dropped(CONVOY, &[0, 1, 2], along_x), CONVOY.replace("[1000, 0, 0]", "[1100, 0, 0]"));
    assert_eq!(dropped(CONVOY, &[1], along_x), CONVOY.replace("[0, 0, 500]", "[0, 0, 600]"));
    let launch = "launch = { from = \"home\", gate = 1 }";
    assert_eq!(dropped(CONVOY, &[2], along_x), CONVOY.replace(launch, "position = [1100, 200, 0]"));
    let turned = dropped(CONVOY, &[0], |drag, layout| drag.turn(layout, about_y(45_f64.to_radians())));
    assert_eq!(turned, CONVOY.replace("heading = 90", "heading = 135"));
}

#[test]
fn a_ship_with_an_altitude_stands_that_far_above_the_ground_and_lifting_it_changes_that() {
    let text = "[[ship]]\nposition = [0, 0, 0]\naltitude = 300\n";
    let (project, mut layout) = open(text);
    layout.settle(|_| -1000.0);
    assert!(is_near(layout.placed[0].position(), [0.0, -1300.0, 0.0]));
    let mut drag = Drag::new(&layout, &[0]);
    drag.shift(&mut layout, Vector::y() * -200.0);
    let mission = project.document(MISSION);
    assert_eq!(mission.changed(&drag.changes(&layout, mission)).unwrap().text(), text.replace("300", "500"));
}

#[test]
fn angles_come_back_as_a_mission_gives_them() {
    for angles in [[10.0, -120.0, 35.5], [-80.0, 15.0, -170.0], [0.0, 180.0, 0.0]] {
        assert!(is_near(angles_of(attitude(angles.into())), angles));
    }
}

#[test]
fn the_first_fighter_is_the_players_and_a_copy_takes_a_free_name_and_gate() {
    let (mut project, layout) = open("[[ship]]\nname = 'home'\n");
    let gate = Spot::Gate(Gate { carrier: 0, number: 0 });
    let first =
        Maker { project: &mut project, layout: &layout }.ship(&Carriers.ship("petrel"), "hostile", gate).unwrap();
    let layout = Layout::of(project.document(MISSION), &Carriers);
    let mut maker = Maker { project: &mut project, layout: &layout };
    maker.paste(&maker.copy(&BTreeSet::from([first])), Vector::x()).unwrap();

    let ships = project.document(MISSION).root().list("ship");
    assert!(ships[1].flag("player"));
    assert_eq!([ships[1].text("name"), ships[2].text("name")], [Some("alpha1"), Some("alpha2")]);
    assert_eq!(ships[2].child("launch").unwrap().number("gate"), Some(1.0));
}

#[test]
fn renaming_follows_each_use_of_the_name_but_not_a_namesake_of_another_kind() {
    let naming = |name: &str, kind: &str| Key { names: Some(kind.into()), ..Key::loose(name) };
    let mut schema = Schema::default();
    schema.declare("mission", Key::loose("trigger"));
    for key in [naming("who", OBJECTS), naming("after", OBJECTIVES), Key::loose("do")] {
        schema.declare("mission.trigger", key);
    }
    let parameters = vec![naming("who", OBJECTS)];
    schema.commands.push(Command { name: "create".into(), help: String::new(), parameters, needed: 1 });
    let text = |ship: &str| {
        format!(
            "ship = [{{ name = \"{ship}\", type = 'a', count = 2 }}, {{ name = 'other' }}]
            trigger = [{{ who = \"{ship}2\", after = 'red', do = [['create', [\"{ship}\"]]] }}]"
        )
    };
    let mission = Document::parse(&text("red")).unwrap();
    let rename = |name: &str| naming::rename(&mission, &schema, Kind::Ship.at(0), name);
    assert_eq!(mission.changed(&rename("blue").unwrap()).unwrap().text(), text("blue"));
    assert!(rename("Other").is_err() && rename("").is_err());
}

#[test]
fn a_shot_that_is_set_from_the_view_shows_that_view_whatever_it_rides() {
    let (project, layout) = open(&format!("{CONVOY}[[shot]]\non = 'home'\ncurve = 'old'"));
    let (mission, path) = (project.document(MISSION), Path::top("shot").at(0));
    let sight = Sight { eye: Vector::new(10.0, -20.0, 30.0), aim: Vector::new(0.0, 0.0, 900.0) };
    let mission = mission.changed(&shots::set_camera(&layout, mission, &path, sight, false)).unwrap();
    let shown = shots::moment(&layout, mission.get(&path).unwrap(), 0.0).sight;
    assert!(is_near(shown.eye, [10.0, -20.0, 30.0]) && is_near(shown.aim, [0.0, 0.0, 900.0]));
}
