use sortie_testkit::Sim;

#[test]
fn a_whole_ship_fights_exactly_as_before_and_a_hurt_one_flees() {
    let patch = "trigger = [{ when = 'timer', ticks = 500, do = [['hurt', 'raider', 75]] }]";
    let sim = || Sim::shipped("faint_hearts").this_mod().file("home/data/missions/faint_hearts.patch.toml", patch);
    let [wrapped, plain] =
        [sim(), sim().set("faint_hearts.enabled=false")].map(|sim| sim.watch(&["raider"]).run_to(600));
    assert_eq!(wrapped.ship("raider").at(490).position, plain.ship("raider").at(490).position);
    let orders = [&wrapped, &plain].map(|run| run.ship("raider").at(600).order.as_deref());
    assert_eq!(orders, [Some("flee"), Some("fight")]);
    assert!(wrapped.ship("raider").ticks_of("lost_nerve")[0] >= 500);
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
