//! What holds for any connection, any inputs and any bytes.

use super::{
    any_bytes,
    trial::{ACTIONS, Trial, Wire},
};
use crate::protocol::{Input, SeatInputs, invite::Invite, real_value, text};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Has a guest run each tick that is confirmed, and returns their inputs.
fn run_ticks(trial: &mut Trial, guest: usize) -> Vec<(u32, SeatInputs)> {
    let flight = trial.guests[guest].party.client.flight.as_mut().unwrap();
    let mut taken = Vec::new();
    for tick in flight.ticks_run..flight.confirmed() {
        taken.extend(flight.take(tick).iter().map(|entry| (tick, entry.clone())));
    }
    taken
}

fn wires() -> impl Strategy<Value = Wire> {
    (0..200u32, 0..100u32, 0..40u32).prop_map(|(delay, jitter, loss)| Wire { delay, jitter, loss })
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn over_any_wires_everyone_gets_the_same_ticks_with_each_input_once_in_order_and_in_its_own_seat(
        seed: u32,
        wires in vec(wires(), 1..4),
        bursts in vec((0..3usize, 0..ACTIONS, any::<char>(), 1..120usize, 60..200u32), 0..12),
    ) {
        let mut trial = Trial::new(seed);
        for &wire in &wires {
            trial.join(wire);
        }
        trial.launch();
        let mut sent = vec![Vec::new(); wires.len()];
        for (guest, action, letter, count, pause) in bursts {
            let (guest, now) = (guest % wires.len(), trial.now());
            for input in vec![Input::Letter { action, letter }; count].into_iter().chain([Input::value(action, 0.0)]) {
                trial.guests[guest].party.client.flight.as_mut().unwrap().send(input.clone(), now);
                sent[guest].push(input);
            }
            trial.pass(pause);
        }
        trial.pass(12_000);
        trial.server().stop();
        trial.pass(2000);

        let first = run_ticks(&mut trial, 0);
        for (guest, sent) in sent.iter().enumerate() {
            let of_seat = first.iter().filter(|(_, entry)| usize::from(entry.seat) == guest);
            let arrived = of_seat.flat_map(|(_, entry)| &entry.inputs).filter(|input| input.action().is_some());
            prop_assert_eq!(&arrived.cloned().collect::<Vec<_>>(), sent);
            prop_assert!(guest == 0 || run_ticks(&mut trial, guest) == first);
            let flight = trial.guests[guest].party.client.flight.as_ref().unwrap();
            prop_assert!(flight.has_stopped() && flight.unconfirmed().next().is_none());
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn no_bytes_from_another_machine_panic_or_harm_an_honest_guest(
        steps in vec((any::<u8>(), vec(prop_oneof![4 => 0..4u8, 2 => 0..14u8, 1 => any::<u8>()], 0..9)), 0..30),
    ) {
        let step = |(kind, payload): (u8, Vec<u8>)| [vec![kind, payload.len() as u8], payload].concat();
        any_bytes::feed(&steps.into_iter().flat_map(step).collect::<Vec<u8>>());
    }

    #[test]
    fn an_invite_reads_back_however_a_chat_program_has_broken_it(
        host: [u8; 32], secret: Option<[u8; 16]>, ip: std::net::IpAddr, port: u16, cut in 0..60usize,
    ) {
        let relay = Some("https://relay.example.org./".into());
        let invite = Invite { host, secret, addresses: vec![(ip, port).into()], relay };
        let mut text = invite.to_string();
        text.insert_str(cut, "\r\n ");
        prop_assert_eq!(format!("`{text}`\n").parse().ok(), Some(invite));
    }

    #[test]
    fn a_players_text_is_one_plain_line_and_no_phrase(said in "(.|[\n\x1b\u{202e}\u{fff9}-\u{fffb}])*", longest in 0..50usize) {
        let plain = text::plain(&said, longest);
        let turns_the_writing = plain.contains('\u{202e}');
        prop_assert!(plain.len() <= longest && !plain.contains(char::is_control) && !turns_the_writing);
        prop_assert_eq!(sortie_sdk::words::english(&plain), &*plain);
    }

    #[test]
    fn a_value_keeps_its_sign_and_is_sent_the_same_a_second_time(value in -1.0..=1.0f32) {
        let sent = Input::value(0, value);
        let Input::Value { value: number, .. } = sent else { unreachable!() };
        let arrived = real_value(number);
        prop_assert!((arrived - value).abs() < 2e-4 && arrived.signum() == value.signum());
        prop_assert_eq!(Input::value(0, arrived), sent);
    }
}

#[test]
fn at_150_ms_with_jitter_and_loss_inputs_land_where_they_are_expected_and_ticks_seldom_run_dry_whoever_else_is_cut_off()
{
    let mut trial = Trial::new(1);
    trial.join(Wire { delay: 65, jitter: 20, loss: 2 });
    trial.join(Wire { delay: 65, jitter: 20, loss: 2 });
    trial.launch();
    trial.guests[1].wire.loss = 100;
    trial.pass(3000);
    run_ticks(&mut trial, 0);
    let (mut expected, mut landed, mut dry_frames) = (Vec::new(), Vec::new(), 0);
    const FRAMES: usize = 3000;
    for _ in 0..FRAMES {
        let now = trial.now();
        let flight = trial.guests[0].party.client.flight.as_mut().unwrap();
        flight.send(Input::Letter { action: 0, letter: 'x' }, now);
        expected.extend(flight.unconfirmed().last().map(|(tick, _)| tick));
        dry_frames += usize::from(flight.due(now).floor() > f64::from(flight.confirmed()));
        // The picture is drawn this far ahead: the round trip, and no more than a step and a half besides.
        assert!((15.0..21.0).contains(&(flight.arrival(now) - flight.due(now) + 1.0)));
        trial.pass(16);
        for (tick, entry) in run_ticks(&mut trial, 0).into_iter().filter(|(_, entry)| entry.seat == 0) {
            landed.extend(entry.inputs.iter().map(|_| tick));
        }
    }
    let on_time = expected.iter().zip(&landed).filter(|(expected, landed)| expected == landed).count();
    assert!(on_time >= FRAMES * 95 / 100, "{on_time}");
    assert!(dry_frames <= FRAMES * 4 / 100, "{dry_frames}");
}
