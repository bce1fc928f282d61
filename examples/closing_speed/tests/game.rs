use sortie_testkit::Sim;

#[test]
fn it_is_drawn_only_while_there_is_a_target() {
    let is_drawn = |tick: u32| {
        let sim = || Sim::shipped("closing_speed").this_mod();
        sim().picture(tick) != sim().set("closing_speed.enabled=false").picture(tick)
    };
    assert_eq!([is_drawn(10), is_drawn(100)], [false, true]);
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
