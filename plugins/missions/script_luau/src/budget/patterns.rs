//! What searching a string costs.
//!
//! Luau takes a step each time that its matcher starts or backs up. So a pattern sets what each of those steps costs,
//! which pays for all that fails to match, and the bytes that do match are paid for apart.

use super::{instructions::BYTES_COMPARED_A_UNIT, machine::Machine, prices::index_in};
use std::ffi::CStr;

/// The registry's key for Luau's own `string.find`.
pub const FIND: &CStr = c"sortie.find";

/// A pattern with none of these is plain text.
const SPECIAL: &[u8] = b"^$*+?.([%-";
/// The work of a step of matching, and of each byte of the pattern in it.
const STEP: u64 = 20;
const PATTERN_BYTE: u64 = 3;
/// The work of matching one byte with anything but a `[class]`.
const MATCHED_BYTE: u64 = 10;
/// The work of starting to compare a plain text at one place.
const CANDIDATE: u64 = 20;
/// The work of a `%1` in a replacement.
const CAPTURE: u64 = 30;
/// Text this short is paid for as if all of it matched.
const SHORT_TEXT: usize = 64;

/// `string.find` and `string.match`. A script may pick through a long text, so it pays only for how far each search goes.
pub fn search(call: Machine, is_plain: bool) -> u64 {
    let text = call.text(1);
    let pattern = call.text(2);
    let start = index_in(text, call.whole(3).unwrap_or(1));
    let rest = &text[start..];
    if is_plain || !pattern.iter().any(|byte| SPECIAL.contains(byte)) {
        raise_match_price(call, STEP + PATTERN_BYTE * pattern.len() as u64);
        return plain_search(rest, pattern, call.budget.work_left());
    }
    begin_matching(call, rest, pattern);
    let whole_price = price_of_byte(pattern) * rest.len() as u64;
    if rest.len() <= SHORT_TEXT || whole_price / 2 > call.budget.work_left() {
        return whole_price;
    }
    // `match` does not say where it ended, so the search is made first as a trial, whose steps are not the script's.
    let steps = call.budget.steps.get();
    let end = call.try_call(FIND);
    call.budget.steps.set(steps);
    match end {
        Ok(Some(end)) => 2 * price_of_byte(pattern) * (end as usize).saturating_sub(start) as u64,
        Ok(None) => 0,
        Err(()) => 2 * whole_price,
    }
}

/// `string.gmatch`, whose iterator takes over the price of a step.
pub fn match_all(call: Machine) -> u64 {
    begin_matching(call, call.text(1), call.text(2));
    price_of_byte(call.text(2)) * call.text(1).len() as u64
}

/// `string.gsub`.
pub fn replace(call: Machine) -> u64 {
    let price = match_all(call);
    let replacement = call.text(3);
    let captures = replacement.iter().filter(|&&byte| byte == b'%').count() as u64;
    call.budget.match_price.set(call.budget.match_price.get() + CAPTURE * captures);
    price + replacement.len() as u64
}

/// Searches as Luau will, adding the work up, until the text is found or the work passes `most`.
fn plain_search(text: &[u8], wanted: &[u8], most: u64) -> u64 {
    let mut work = PATTERN_BYTE * wanted.len() as u64;
    let Some(&first) = wanted.first() else { return work };
    for place in text.windows(wanted.len()) {
        work += 1;
        if place[0] == first {
            work += CANDIDATE + wanted.len() as u64 / BYTES_COMPARED_A_UNIT;
            if work > most || place == wanted {
                break;
            }
        }
    }
    work
}

/// A class is read through for each byte, and each capture, of which there may be 32, is copied.
fn price_of_byte(pattern: &[u8]) -> u64 {
    let reread = if pattern.contains(&b'[') { pattern.len() } else { pattern.len().min(32) };
    MATCHED_BYTE + reread as u64
}

fn raise_match_price(call: Machine, price: u64) {
    call.budget.match_price.set(call.budget.match_price.get().max(price));
}

/// `%b()` and `%1` each read on through the text within one step.
fn begin_matching(call: Machine, text: &[u8], pattern: &[u8]) {
    let pattern_price = PATTERN_BYTE * pattern.len() as u64;
    call.budget.charge(pattern_price);
    let mut balancing = 0;
    let mut comparing = 0;
    for start in 0..pattern.len() {
        match pattern[start..] {
            [b'%', b'b', open, close, ..] if !call.budget.is_spent() => {
                call.budget.charge(text.len() as u64);
                balancing += longest_balanced(text, open, close) as u64;
            }
            [b'%', b'1'..=b'9', ..] => comparing = text.len() as u64 / (2 * BYTES_COMPARED_A_UNIT),
            _ => {}
        }
    }
    raise_match_price(call, STEP + pattern_price + balancing + comparing);
}

/// The furthest that `%b` reads from any opening byte. One that is never closed is read to the end.
fn longest_balanced(text: &[u8], open: u8, close: u8) -> usize {
    let mut longest = 0;
    let mut depth = 0;
    let mut opened_at = 0;
    for (index, &byte) in text.iter().enumerate() {
        if byte == close && depth > 0 {
            depth -= 1;
            longest = longest.max(index - opened_at);
        }
        // Where the two are the same, each one ends a run and opens the next.
        if byte == open {
            if depth == 0 {
                opened_at = index;
            }
            depth += 1;
        }
    }
    if depth > 0 { longest.max(text.len() - opened_at) } else { longest }
}

#[cfg(test)]
mod tests {
    use super::longest_balanced;

    #[test]
    fn a_bracket_is_read_to_its_partner_or_else_to_the_end() {
        assert_eq!(longest_balanced(b"(a) ((bc)d) e", b'(', b')'), 6);
        assert_eq!(longest_balanced(b"(a) (bcdefgh", b'(', b')'), 8);
        assert_eq!(longest_balanced(b"'a' bcd 'e'", b'\'', b'\''), 6);
    }
}
