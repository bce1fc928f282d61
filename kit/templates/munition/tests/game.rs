use sortie_testkit::Sim;

#[test]
fn it_bursts_beside_the_target_and_destroys_it() {
    let run = Sim::shipped("my_munition").this_mod().inputs("20 launch_missile").run_to(300);
    assert_eq!((run.all("impact").count(), run.all("burst").count()), (0, 1));
    assert_eq!(run.ship("mark").ticks_of("destroyed").len(), 1);
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
