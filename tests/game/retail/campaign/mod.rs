//! The retail campaign. The rules: `docs/starlancer-campaign.md`.

mod rules;
pub mod saves;
mod windows;

use super::{
    install::*,
    media_files::{self, Members, members, speech},
    mission::*,
    own_models::Converter,
    props::*,
    write,
};
use crate::support::*;

const ONCE: u8 = 0;
const ALWAYS: u8 = 1;
const OVER: u8 = 9;
const RATING: u8 = 14;
/// One of the variables that are 1 at first, and that a save keeps.
const FLAG: u8 = 30;
/// The numbers of the missions' files, in their order.
const ORDER: [usize; 25] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14, 15, 16, 18, 19, 20, 21, 23, 24, 25, 251, 26, 27, 28];

/// The players' wing, whose ships are records 0 and 1.
fn pair() -> Mission {
    Mission::default().wing("Alpha").ship("One", FIGHTER, 0, [0.0; 3])
}

fn with_second(mission: Mission) -> Mission {
    mission.ship("Two", FIGHTER, 0, [2500.0, -300.0, 3000.0])
}

/// The script that ends a mission.
fn rated(rating: i32) -> String {
    set(RATING, rating) + &set(OVER, 1)
}

/// A mission that only makes the wing, and runs a script.
fn brief(script: &str) -> Mission {
    with_second(pair()).part(0, &format!("g0 CreateFlightGroup {script}"))
}

fn with_mission(sim: Sim, number: usize, mission: Mission) -> Sim {
    sim.file(&format!("game/missions/mission{number}.dte"), mission.bytes())
}

/// The texts of debriefings, news and the credits, as "Text 1" and so on.
fn with_texts(sim: Sim) -> Sim {
    sim.file("game/ITACLANG.DLL", write::dll(120)).file("game/LANGUAGE.DLL", write::dll(96))
}

/// Every mission of the campaign. Each ends at once, with the rating that is in variable 2.
fn whole() -> Sim {
    let mission = || brief(&format!("$3f ${RATING:02x} $26 $02 $16 {}", set(OVER, 1)));
    let mut sim = with_texts(numbered(311, mission()));
    for number in ORDER {
        sim = with_mission(sim, number, mission());
    }
    // Every type that can be flown, and its twin.
    let types = std::fs::read_to_string(root().join("plugins/assets/assets_starlancer/src/types.csv")).unwrap();
    let mut models = Members::new();
    for row in types.lines().map(|row| row.split(',').collect::<Vec<_>>()) {
        if row[0].parse().is_ok_and(|number: usize| matches!(number, 1..12 | 245..256)) {
            models.push((
                format!("{}.shp", row[2]),
                write::shp(&[write::cube("Body", [0.0; 3], 500.0)], [0.0; 3], false),
            ));
        }
    }
    media_files::with_members(sim, "Resource.HOG", models)
}

const START: &str = "g0 CreateFlightGroup g1 CreateFlightGroup 4 0 'long.ut CommsFromPilot";

/// Two freighters dock at a station, and that clears the flag.
fn convoy() -> Mission {
    let count =
        format!("'docked PrintDebugMessage $40 $00 1 $17 $27 $00 2 $02 ?more {} {} :more", set(FLAG, 0), rated(1));
    with_second(pair())
        .group("Convoy")
        .ship("Station", STATION, 1, [0.0, -10_000.0, 60_000.0])
        .ship("Ox", MAMMOTH, 1, [12_000.0, 4000.0, 30_000.0])
        .on(0x1E, ONCE, &[], &count)
        .ship("Yak", MAMMOTH, 1, [-12_000.0, 4000.0, 26_000.0])
        .on(0x1E, ONCE, &[], &count)
        .global(0)
        .part(0, &format!("{START} s2 0 SetHostile s3 s2 1 Dock s4 s2 0 Dock"))
}

/// A Ripper takes two pods to a Mammoth. Its script says which file it is.
fn lifts(name: &str) -> Mission {
    let fit = |slot: u8| format!("'lifted PrintDebugMessage s2 39 1 s3.{slot} SetAI InterruptTriggerCode");
    let fitted = "'fitted PrintDebugMessage";
    with_second(pair())
        .group("Yard")
        .ship("Ripper", RIPPER, 1, [-5000.0, -3000.0, 13_000.0])
        .on(0x0E, ALWAYS, &[], &[1, 2].map(fit).join(" "))
        .on(0x0F, ALWAYS, &[], &format!("{fitted} s2 12 1 s5 SetAI InterruptTriggerCode {fitted} {}", rated(3)))
        .ship("Mammoth", MAMMOTH, 1, [3000.0, 1000.0, 16_000.0])
        .ship("Pod0", CARGO_POD, 1, [-5000.0, 0.0, 13_000.0])
        .ship("Pod1", CARGO_POD, 1, [-5000.0, 0.0, 15_500.0])
        .squad(&[(5, 1), (5, 2)])
        .part(0, &format!("'{name} PrintDebugMessage {START} q0 1 DisableObject s2 12 1 s4 SetAI"))
}

/// The wing goes through a gate. It only has the bonus, and so the medal, if the flag is clear.
fn gate() -> Mission {
    let rating = format!("{} $26 ${FLAG:02x} ?bonus {} :bonus 2 Wait {}", set(RATING, 4), set(RATING, 0), set(OVER, 1));
    with_second(pair().on(0x0A, ONCE, &[], &format!("'through PrintDebugMessage {rating}")))
        .group("Gates")
        .ship("Gate", PROTOTYPE_GATE, 1, [0.0, 0.0, 90_000.0])
        .with(0x2E, &180_u16.to_le_bytes())
        .ship("Far", 999, 1, [3e6, 0.0, 0.0])
        .part(0, &format!("{START} WaitForMovie s3 28 1 $48 SetAI 1 Wait g0 26 1 s3 SetAI"))
}

/// Gives an install whose mission 1 is the convoy the lifts as mission 3, and the gate as mission 6.
fn with_the_rest(sim: Sim) -> Sim {
    let sim = with_mission(with_mission(sim, 3, lifts("alone")), 311, lifts("together"));
    let sim = media_files::with_media(with_texts(with_mission(sim, 6, gate())));
    media_files::with_speech(sim, members([("ENRBR_TAG01", speech(100)), ("EndDebriefing", speech(100))]))
}

/// A campaign of three missions.
fn short() -> Sim {
    with_the_rest(numbered(1, convoy()))
}

/// The same, with the free content's ships.
fn short_and_handsome() -> Sim {
    let mut converter = Converter::default();
    let mut models = prop_models(&mut converter);
    for (file, model) in [("uslf_prd", "petrel"), ("preg_frm", "petrel_cockpit"), ("reliant", "meridian")] {
        let racks = (0..4).filter(|_| model == "petrel").map(|_| write::attachment(0, 2, [0.0; 3]));
        models.push((format!("{file}.shp"), converter.shp(model, &[], racks.collect())));
    }
    let cache = write::tcache(&converter.textures.into_iter().collect::<Vec<_>>());
    with_the_rest(cubes_and(&models, &cache, "mission1", convoy()))
}

/// Puts movies of so many frames on a disc, each in another colour.
fn with_movies(sim: Sim, names: &[&str], frames: usize) -> Sim {
    let colour = |index: usize| [37, 91, 143].map(|step| (step * (index + 1) % 200) as u8);
    let movie = |(index, name)| (format!("{name}.bik"), media_files::movie(frames, colour(index)));
    media_files::with_movies(sim, names.iter().enumerate().map(movie).collect())
}

/// The lines that `sortie campaign` prints.
#[track_caller]
fn fly(sim: &Sim, flags: &str) -> Vec<Json> {
    let output = sim.run(&format!("campaign starlancer {flags}")).exits(0);
    assert_eq!(output.stderr, "");
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
