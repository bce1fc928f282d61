//! An invite, as people pass it on.

use crate::protocol::invite::Invite;

fn invites() -> [Invite; 2] {
    let keys = Invite { host: [7; 32], secret: Some([9; 16]), ..Invite::default() };
    let addresses = ["192.168.1.20:7400", "[fe80::1%3]:7401"].map(|address| address.parse().unwrap()).into();
    [Invite { addresses, ..keys.clone() }, Invite { relay: Some("https://relay.example.org./".into()), ..keys }]
}

#[test]
fn an_invite_is_found_among_quotes_and_sentences() {
    let frames = [
        "“#”",
        "„#“",
        "«\u{a0}#\u{a0}»",
        "\u{feff}#\r\n",
        "```\n#\n```",
        "(#)",
        r##"{"invite": "#"}"##,
        "sortie join \"#\" --name Kim",
        "@Kim here is my Sortie invite: # see you at 8",
        "It is #.",
        "Hello,\r\n\r\n#\r\n\r\nAda",
    ];
    for invite in invites() {
        for frame in frames {
            let text = frame.replace('#', &invite.to_string());
            assert_eq!(text.parse().ok(), Some(invite.clone()), "{text}");
        }
    }
}

#[test]
fn an_invite_may_be_wrapped_anywhere() {
    for invite in invites() {
        for (cut, wrap) in (0..invite.to_string().len()).flat_map(|cut| [(cut, "\r\n> "), (cut, "\u{200b}")]) {
            let mut text = invite.to_string();
            text.insert_str(cut, wrap);
            assert_eq!(text.parse().ok(), Some(invite.clone()), "{text}");
        }
    }
}
