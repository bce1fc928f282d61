//! Damaged retail files: each is an error with its file and offset, and none is a crash.

use super::{
    by_hand, campaign, display_files,
    install::*,
    media_files,
    write::{self, Part, Record, cube},
};
use crate::support::*;
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestRunner},
};

type Reader = fn(&[u8]) -> Option<String>;

/// Each format's name in `tests/fuzz`, a sound file of it, and its reader, which gives its error.
fn formats() -> Vec<(&'static str, Vec<u8>, Reader)> {
    macro_rules! with {
        ($($reader:ident: $bytes:expr,)*) => {
            vec![$((stringify!($reader), $bytes, |bytes| sortie_fuzz::$reader(bytes).err().map(|error| error.to_string()))),*]
        };
    }
    let busy = alone().on(1, 1, &[], "$30 $00 q0 $45 ?a 1 Wait :a $40 $00 2 $37").squad(&[(0, 0xFF), (2, 0xFF)]).on(
        0,
        2,
        &[],
        "$22 $01",
    );
    let busy = busy
        .global(3)
        .part(0, "1 1 1 0 CreateTimer 4 $4d $01 $51 $01 $00 $08 $00 $08 $32 $00")
        .part(1, "$31 $00 7 $1e $4b $00 $01 $01");
    with! {
        hog: by_hand::hog(),
        packing: by_hand::packed(),
        shp: by_hand::shp(),
        shp: write::shp(&[Part { attachments: vec![write::attachment(1, 0, [1.0; 3]), write::attachment(4, 3, [0.0; 3])], ..cube("a", [0.0; 3], 1.0) }], [0.0; 3], true),
        tcache: Record(by_hand::tcache()[..740].into()).words(12 + 0xE0, &[732]).words(252 + 0xE0, &[736]).words(492 + 0xE0, &[739]).0,
        stats: by_hand::stats(),
        spr: by_hand::spr(),
        fnt: by_hand::fnt(),
        fat: by_hand::fat(),
        fnt: display_files::font(),
        speech: media_files::speech(4)[..400].to_vec(),
        film: media_files::FACE.to_vec(),
        film: media_files::film(&media_files::FLASH),
        disc: media_files::iso("CD1.HOG", &by_hand::hog())[16 * 2048..].to_vec(),
        nebula: media_files::dome_colours(8),
        strings: by_hand::dll(),
        save: campaign::saves::sample(),
        dte: by_hand::dte(),
        dte: busy.bytes(),
    }
}

/// It leaves the sound files in `target/fuzz`, for cargo-fuzz to start from.
#[test]
fn any_damage_is_read_or_refused_with_an_offset() {
    for (number, (name, whole, read)) in formats().into_iter().enumerate() {
        assert_eq!(read(&whole), None, "{name}");
        let corpus = built().with_file_name("fuzz").join(name);
        std::fs::create_dir_all(&corpus)
            .and_then(|()| std::fs::write(corpus.join(number.to_string()), &whole))
            .unwrap();
        let edits = prop::collection::vec(
            (any::<Index>(), prop_oneof![select(&[0, 1, 0x7F, 0x80, 0xFF][..]), any::<u8>()]),
            0..6,
        );
        let config = Config {
            cases: if whole.len() < 4000 { 2000 } else { 300 },
            rng_seed: RngSeed::Fixed(2231),
            failure_persistence: None,
            ..Config::default()
        };
        let tried =
            TestRunner::new(config).run(&(edits, prop::option::weighted(0.2, any::<Index>())), |(edits, cut)| {
                let mut bytes = whole.clone();
                for (at, byte) in edits {
                    bytes[at.index(whole.len())] = byte;
                }
                if let Some(cut) = cut {
                    bytes.truncate(cut.index(whole.len()));
                }
                prop_assert!(read(&bytes).is_none_or(|error| error.contains(", offset 0x")));
                Ok(())
            });
        tried.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

#[test]
fn each_kind_of_fault_names_its_file_and_offset() {
    let edited = |whole: Vec<u8>, at: usize, bytes: &[u8]| Record(whole).at(at, bytes).0;
    let ring =
        [Part { parent: Some(1), ..cube("a", [0.0; 3], 1.0) }, Part { parent: Some(0), ..cube("b", [0.0; 3], 1.0) }];
    let bomb =
        [&[0x10, 0xFB, 0, 0, 100, 0xE0, 1, 2, 3, 4][..], &[0xCC, 0, 0, 0xFF].repeat(1_000_000), &[0xFC]].concat();
    for (name, bytes, offset, cause) in [
        ("cut.hog", by_hand::hog()[..90].to_vec(), "0x30", "the member \"p.bin\" would run past the end"),
        ("count.hog", edited(write::hog(&[("a".into(), vec![1])]), 8, &[0x7F]), "0x1a", "entry 1 of"),
        ("ring.shp", write::shp(&ring, [0.0; 3], false), "0xf8", "hangs in a ring"),
        ("cut.shp", by_hand::shp()[..300].to_vec(), "0x24", "a chunk of 2 records would run past the end"),
        ("corner.shp", edited(by_hand::shp(), 536 + 0x76, &[3]), "0x28e", "a corner past the 3 vertices"),
        ("bomb.shp", bomb, "0xa", "does not unpack to the 100 bytes"),
        ("back.shp", edited(by_hand::packed(), 11, &[9]), "0xa", "copies from before the start"),
        ("huge.dat", edited(by_hand::tcache(), 12 + 0x42, &[1]), "0x4c", "over the limit of 4096 a side"),
        ("cut.dat", by_hand::tcache()[..240_015].to_vec(), "0xec", "the texture \"Skin\" would run past the end"),
        ("shipstats.bin", by_hand::stats().repeat(2)[..700].to_vec(), "0x160", "a record would run past the end"),
        ("count.spr", edited(by_hand::spr(), 6, &[1]), "0x8", "the directory would run past the end"),
        ("glyph.fnt", edited(by_hand::fnt(), 284, &[9]), "0x120", "a glyph would run past the end"),
        ("size.fat", edited(by_hand::fat(), 13, &[1]), "0x14", "a sound would run past the end"),
        ("cut.ut", media_files::speech(300)[..200].to_vec(), "0x8", "too short for the 66150 samples"),
        ("cut.fm8", media_files::FACE[..9000].to_vec(), "0x8", "a chunk would run past the end"),
        ("count.dte", edited(by_hand::dte(), 24, &[9]), "0x110", "section 3 would run past the end"),
        ("code.dte", edited(by_hand::dte(), 0x1CE, &[0x50]), "0x1ce", "there is no instruction 0x50"),
    ] {
        Sim::shipped("").file(name, bytes).run(&format!("starlancer dump {name}")).exits(1).says(&[
            &format!("{name}, offset {offset}: "),
            cause,
            "help: ",
        ]);
    }
}

#[test]
fn a_name_that_would_leave_the_folder_stops_an_extraction_before_anything_is_written() {
    for name in ["../escaped", "..\\escaped", "/escaped", "C:escaped", ".."] {
        let sim = Sim::shipped("").file("a.hog", write::hog(&[("fine".into(), vec![1]), (name.into(), vec![2])]));
        sim.run("starlancer extract a.hog out/deeper").exits(1).says(&["a.hog, offset 0x1d", "would leave the folder"]);
        assert!(!sim.path("out").exists());
    }
}

#[test]
fn a_damaged_model_costs_its_own_ships_and_is_in_the_report() {
    let sim = cubes(alone().group("Them").ship("Raider", ENEMY, 1, [0.0; 3]).part(0, "g0 CreateFlightGroup"));
    let archive = std::fs::read(sim.path("game/Resource.HOG")).unwrap();
    let listed = archive.windows(13).position(|name| name == b"rus_sabre.shp").unwrap();
    let sim = sim.file("game/Resource.HOG", Record(archive).at(listed - 4, [0, 0, 0, 40]).0);
    sim.try_to(1).exits(1).says(&["Resource.HOG/rus_sabre.shp, offset 0x"]);
    let report = sim.run("check").exits(1).stdout;
    assert!(
        report.contains("models: 16 of 17 read")
            && report.contains("failed: missions/mission1.dte: game/Resource.HOG/rus_sabre.shp, offset"),
        "{report}"
    );
    sim.run("sim launch-pod --ticks 1").exits(0);
}
