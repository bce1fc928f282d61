//! The panel that says who will be contacted. It is beside each row that would contact anyone.

use crate::page::{AMBER, DIM, Page, TEXT, WARNING};
use sortie_sdk::{
    abi::host::lobby::{Contact, ContactKind},
    prelude::*,
    words::verbatim,
};

/// Each kind of contact, and what the player is told of it.
const KINDS: [(ContactKind, &str); 4] = [
    (ContactKind::PEER, tr!("The host, who learns your address:")),
    (ContactKind::RELAY, tr!("A relay, which learns your address, but cannot read the game:")),
    (ContactKind::DNS, tr!("Your system's name server, which is asked for:")),
    (ContactKind::MULTICAST, tr!("Each machine on your local network, by way of:")),
];

pub fn has_relay(contacts: &[Contact]) -> bool {
    contacts.iter().any(|contact| contact.kind == ContactKind::RELAY)
}

/// Lists the contacts over a last word, or says why they cannot be known.
pub fn show(page: &mut Page, contacts: &Result<RVec<Contact>>, last_word: &str) {
    page.scrolling(|page| {
        page.panel(|page| {
            page.heading(tr!("Who will be contacted"));
            match contacts {
                Ok(contacts) => {
                    list(page, contacts);
                    page.paragraph(last_word, DIM);
                }
                Err(problem) => {
                    page.plain_paragraph(&problem.message, WARNING);
                    page.plain_paragraph(&problem.help, DIM);
                }
            }
        });
    });
}

fn list(page: &mut Page, contacts: &[Contact]) {
    if contacts.is_empty() {
        page.paragraph(tr!("Nobody but the players who join you."), TEXT);
    }
    for (kind, introduction) in KINDS {
        if contacts.iter().any(|contact| contact.kind == kind) {
            page.paragraph(introduction, TEXT);
        }
        for contact in contacts.iter().filter(|contact| contact.kind == kind) {
            page.plain_paragraph(&verbatim(&contact.address), AMBER);
        }
    }
}
