//! What each function of Luau's library costs, going by its source. The memory that one takes is charged apart.
//!
//! A function is paid for before it runs, unless only its result shows how far it went and it cannot go on for long.

use super::{instructions::BYTES_COMPARED_A_UNIT, machine::Machine, patterns};
use mlua::ffi;
use std::ffi::c_int;

/// The work of any call, and of each of its arguments and results.
const CALL: u64 = 50;
const VALUE: u64 = 10;
/// The work of reading or writing one byte of a string.
const BYTE: u64 = 3;
/// The work of passing over one slot of a table.
pub const SLOT: u64 = 2;
/// The work of counting and moving one slot as a table grows.
pub const REHASHED_SLOT: u64 = 2;
/// The work of looking one item of a list up by its index.
const ITEM: u64 = 6;
/// The work of comparing two items in a sort.
const COMPARISON: u64 = 20;
/// The work of turning a number into text or back, or of making a short string.
const CONVERSION: u64 = 100;
/// The work of one of `string.format`'s items.
const FORMATTED: u64 = 500;
/// The work of writing out, or dividing by another, a number that has up to hundreds of digits.
const LONG_NUMBER: u64 = 20_000;
/// The work of bringing a huge angle within a turn.
const HUGE_ANGLE: u64 = 1000;

type Price = fn(Machine) -> u64;

/// What some of the library's functions cost beyond [`CALL`].
pub struct Rule {
    /// A name that ends in a dot stands for the rest of that table, and an empty one for all that is left.
    names: &'static [&'static str],
    /// The first argument is text, and is never read as a number. Each byte of the results is paid for.
    is_of_text: bool,
    pub before: Price,
    /// The results are on top of the stack.
    after: Price,
    /// The name of the rule of the function that it gives as its first result.
    pub iterator: Option<&'static str>,
}

const fn rule(names: &'static [&'static str], before: Price) -> Rule {
    Rule { names, is_of_text: false, before, after: free, iterator: None }
}

const fn text_rule(names: &'static [&'static str], before: Price) -> Rule {
    Rule { is_of_text: true, ..rule(names, before) }
}

pub static RULES: &[Rule] = &[
    rule(&["table.insert"], insert),
    rule(&["table.remove"], remove),
    rule(&["table.move"], move_items),
    rule(&["table.sort"], sort),
    rule(&["table.clear", "table.maxn"], |call| SLOT * call.room(1)),
    Rule { after: find_item, ..rule(&["table.find"], find_by_metatable) },
    text_rule(&["table.concat"], concat),
    // Only the prelude has it, and always walks a table from its start to its end.
    rule(&["next"], |call| if call.kind(2) <= ffi::LUA_TNIL { 2 * SLOT * call.room(1) } else { 0 }),
    rule(&["rawset"], writing_to_first),
    rule(&["assert"], |call| if call.is_true(1) { 0 } else { BYTE * call.text(2).len() as u64 }),
    rule(&["tonumber"], |call| BYTE * call.text(1).len() as u64),
    rule(&["tostring"], |_| CONVERSION),
    Rule { after: resume, ..rule(&["coroutine.resume"], free) },
    rule(&["math.sin", "math.cos", "math.tan"], |call| if is_long(call, 1) { HUGE_ANGLE } else { CONVERSION }),
    rule(&["math.fmod"], |call| if is_long(call, 1) || is_long(call, 2) { LONG_NUMBER } else { 0 }),
    text_rule(&["string.find"], |call| patterns::search(call, call.is_true(4))),
    text_rule(&["string.match"], |call| patterns::search(call, false)),
    text_rule(&["string.gsub"], patterns::replace),
    Rule { iterator: Some("string."), ..text_rule(&["string.gmatch"], patterns::match_all) },
    text_rule(&["string.split"], split),
    text_rule(&["string.format"], format),
    text_rule(&["string.pack", "string.packsize"], |call| VALUE * call.text(1).len() as u64),
    text_rule(&["string.unpack"], |call| VALUE * call.text(1).len() as u64 + call.text(2).len() as u64 / 2),
    text_rule(&["utf8.len"], |call| 2 * BYTE * bytes_between(call, -1)),
    text_rule(&["utf8.codepoint"], |call| VALUE * bytes_between(call, call.whole(2).unwrap_or(1))),
    text_rule(&["utf8.offset"], offset),
    Rule { iterator: Some("utf8.codes' iterator"), ..text_rule(&["utf8.codes"], free) },
    text_rule(&["utf8.codes' iterator"], next_code),
    text_rule(&["string.", "utf8."], free),
    rule(&[""], free),
];

pub fn index_of_rule(name: &str) -> usize {
    let fits = |own: &&str| *own == name || own.is_empty() || (own.ends_with('.') && name.starts_with(own));
    RULES.iter().position(|rule| rule.names.iter().any(fits)).unwrap_or(RULES.len() - 1)
}

impl Rule {
    /// Where a function wants a number, it reads a string as one.
    pub fn price_of_arguments(&self, call: Machine) -> u64 {
        let first = if self.is_of_text { 2 } else { 1 };
        let mut price = CALL;
        for index in first..=call.count() {
            price += VALUE + reading_as_number(call.text(index));
            if price > call.budget.work_left() {
                break;
            }
        }
        price
    }

    pub fn price_of_results(&self, call: Machine, count: c_int) -> u64 {
        let mut price = VALUE * count as u64 + (self.after)(call);
        // An iterator is given with the text that it is to walk, which is not made anew.
        if self.is_of_text && self.iterator.is_none() {
            for index in 1..=count {
                price += BYTE * call.text(-index).len() as u64;
            }
        }
        price
    }
}

/// The work of reading a string as a number. C's `strtod` goes on for as long as it could be one, or `nan(…)`.
pub fn reading_as_number(text: &[u8]) -> u64 {
    if text.first().is_none_or(|first| first.is_ascii_alphabetic() && !b"nN".contains(first)) {
        return 0;
    }
    let could_be_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b" \t\n\x0b\x0c\r+-.(_".contains(byte);
    CONVERSION + 2 * BYTE * text.iter().take_while(could_be_part).count() as u64
}

fn free(_: Machine) -> u64 {
    0
}

/// Whether an argument is a number with very many digits before or after its point.
fn is_long(call: Machine, index: c_int) -> bool {
    call.number(index).is_some_and(|number| number != 0.0 && !(1e-20..1e20).contains(&number.abs()))
}

fn writing_to_first(call: Machine) -> u64 {
    call.budget.rehash_price.set(REHASHED_SLOT * call.room(1));
    0
}

/// A unit for each item from a place in a list to its end, as they are all shifted at once.
fn shifting_from(call: Machine, place: Option<i64>) -> u64 {
    match place {
        Some(place) if place >= 1 => (call.length(1) - place).max(0) as u64,
        _ => 0,
    }
}

fn insert(call: Machine) -> u64 {
    let place = if call.count() == 3 { call.whole(2) } else { None };
    writing_to_first(call) + shifting_from(call, place)
}

fn remove(call: Machine) -> u64 {
    shifting_from(call, call.whole(2))
}

fn move_items(call: Machine) -> u64 {
    let [first, last, to] = [2, 3, 4].map(|index| call.whole(index).unwrap_or(0));
    let count = (last - first + 1).max(0) as u64;
    let destination = if call.kind(5) == ffi::LUA_TTABLE { 5 } else { 1 };
    // Away from the list, each nil that is written may have Luau go through the whole table.
    let joins_list = (1..=call.length(destination) + 1).contains(&to);
    let each = if joins_list { 2 * ITEM } else { CONVERSION + REHASHED_SLOT * call.room(destination) };
    call.budget.rehash_price.set(REHASHED_SLOT * call.room(destination));
    count * each
}

fn sort(call: Machine) -> u64 {
    let count = call.length(1) as u64;
    let passes = u64::from(count.max(2).ilog2());
    passes * (COMPARISON * count + call.bytes_in_list(1) / BYTES_COMPARED_A_UNIT)
}

/// An `__eq` may raise an error, which would leave the search unpaid for.
fn find_by_metatable(call: Machine) -> u64 {
    if call.has_metatable(2) { ITEM * call.length(1) as u64 } else { 0 }
}

fn find_item(call: Machine) -> u64 {
    match call.whole(-1) {
        Some(place) => ITEM * (place as u64).min(call.room(1)),
        None => ITEM * call.room(1),
    }
}

fn concat(call: Machine) -> u64 {
    let first = call.whole(3).unwrap_or(1);
    let last = call.whole(4).unwrap_or(call.length(1));
    CONVERSION * ((last - first + 1).max(0) as u64).min(call.room(1))
}

fn resume(call: Machine) -> u64 {
    // It gives false and the error, or true and any number of values.
    if call.count() >= 2 && call.kind(-2) == ffi::LUA_TBOOLEAN && !call.is_true(-2) {
        call.budget.charge_for_error();
    }
    0
}

fn split(call: Machine) -> u64 {
    let at_each_byte = 4 * VALUE + call.text(2).len() as u64 / BYTES_COMPARED_A_UNIT;
    at_each_byte * call.text(1).len() as u64
}

fn format(call: Machine) -> u64 {
    let mut price = BYTE * call.text(1).len() as u64;
    for index in 2..=call.count() {
        price += if is_long(call, index) { LONG_NUMBER } else { FORMATTED };
    }
    price
}

/// The index from 0 of a place in a text, which Luau counts from 1, or back from -1.
pub fn index_in(text: &[u8], place: i64) -> usize {
    let length = text.len() as i64;
    let index = if place < 0 { length + place } else { place - 1 };
    index.clamp(0, length) as usize
}

/// The bytes from the place that is the second argument to the one that is the third.
fn bytes_between(call: Machine, usual_last: i64) -> u64 {
    let text = call.text(1);
    let first = index_in(text, call.whole(2).unwrap_or(1));
    let last = index_in(text, call.whole(3).unwrap_or(usual_last));
    last.saturating_sub(first) as u64
}

fn starts_letter(byte: &u8) -> bool {
    byte & 0xc0 != 0x80
}

/// The bytes that are passed on the way to the end of so many letters, or of all.
fn bytes_of_letters<'a>(bytes: impl ExactSizeIterator<Item = &'a u8>, letters: usize) -> u64 {
    let all = bytes.len();
    let mut starts = bytes.enumerate().filter(|(_, byte)| starts_letter(byte));
    starts.nth(letters).map_or(all, |(index, _)| index) as u64
}

fn offset(call: Machine) -> u64 {
    let text = call.text(1);
    let letters = call.whole(2).unwrap_or(0);
    let usual_start = if letters >= 0 { 1 } else { text.len() as i64 + 1 };
    let (before, after) = text.split_at(index_in(text, call.whole(3).unwrap_or(usual_start)));
    let count = letters.unsigned_abs() as usize;
    let bytes =
        if letters > 0 { bytes_of_letters(after.iter(), count) } else { bytes_of_letters(before.iter().rev(), count) };
    BYTE * bytes
}

fn next_code(call: Machine) -> u64 {
    let text = call.text(1);
    let rest = &text[index_in(text, call.whole(2).unwrap_or(0).max(1))..];
    BYTE * bytes_of_letters(rest.iter(), 1)
}
