use super::StateHasher;
use crate::{loops::put_in_order, sandbox::Sandbox};
use mlua::Thread;

/// A script that has run as far as its first `coroutine.yield()`.
struct Paused {
    sandbox: Sandbox,
    hasher: StateHasher,
    threads: [Thread; 1],
}

impl Paused {
    fn new(script: &str, commands: &[&str]) -> Self {
        let sandbox = Sandbox::new(commands, true, |_, _| Ok(())).unwrap();
        let hasher = StateHasher::new(&sandbox).unwrap();
        let body = sandbox.compile(&put_in_order(&format!("{script} coroutine.yield()"))).unwrap();
        let thread = sandbox.lua.create_thread(body).unwrap();
        thread.resume::<()>(()).unwrap();
        Self { sandbox, hasher, threads: [thread] }
    }

    fn hash(&self) -> u64 {
        self.hasher.hash(&self.sandbox, &self.threads)
    }
}

fn hash(script: &str) -> u64 {
    Paused::new(script, &[]).hash()
}

#[test]
fn a_difference_anywhere_that_a_script_can_look_changes_the_hash() {
    for script in [
        "local x = N",
        "x = N",
        "local x = 'N'",
        "local x = N == 1",
        "local x = vector.create(0, 0, N)",
        "local x = { { deep = { N } } }",
        "local x = { [N] = true }",
        "local x = setmetatable({}, { __index = { y = N } })",
        "local x = {} if N == 1 then table.freeze(x) end",
        "local f do local hidden = N f = function() return hidden end end",
        "local f = if N == 1 then function() return 'a' end else function() return 'b' end",
        "local f = if N == 1 then math.floor else math.ceil",
        "local a, b = {}, {} local either = if N == 1 then a else b",
        "local key = {} local before = { [key] = N }",
        "local after, holder = {}, { { {} } } after[holder[1][1]] = N",
        "local x = { [math.floor] = N }",
        "local function f(...) coroutine.yield() end f(0, N)",
        "for n = N, 5 do coroutine.yield() end",
        "pcall(function() local inside = N coroutine.yield() end)",
        "local c = coroutine.wrap(function() local inside = N coroutine.yield() end) c()",
        "local c do local hidden = N c = coroutine.create(function() return hidden end) end",
        "local words = string.gmatch('a b c', '%a') for _ = 1, N do words() end",
        "math.randomseed(N)",
        "if N == 1 then coroutine.yield() end\n",
    ] {
        let with = |number: &str| hash(&script.replace('N', number));
        assert_eq!(with("1"), with("1"), "{script}");
        assert_ne!(with("1"), with("2"), "{script}");
    }
}

#[test]
fn the_order_in_which_a_table_was_filled_makes_no_difference() {
    let filled = |order: &str| {
        let keys = "local keys, t = {}, {} for n = 1, 50 do keys[n] = {} end";
        hash(&format!("{keys} for n = {order} do t[keys[n]] = n t[n] = n t[`k{{n}}`] = {{ n }} end"))
    };
    assert_eq!(filled("1, 50"), filled("50, 1, -1"));
}

#[test]
fn a_new_command_makes_no_difference() {
    let script = "local held = { wait, _G, math }";
    assert_eq!(Paused::new(script, &["wait"]).hash(), Paused::new(script, &["added", "wait"]).hash());
}

#[test]
fn a_long_chain_and_a_ring_are_walked_to_their_ends() {
    let chain = "local list = { N } list.ring = list for _ = 1, 100000 do list = { list } end";
    assert_ne!(hash(&chain.replace('N', "1")), hash(&chain.replace('N', "2")));
}

#[test]
fn hashing_takes_none_of_the_scripts_memory_and_leaves_it_as_it_was() {
    let paused = Paused::new("local all = {} for n = 1, 5000 do all[n] = {} end coroutine.yield() return #all --", &[]);
    let before = paused.sandbox.script_memory();
    assert_eq!(paused.hash(), paused.hash());
    assert_eq!(paused.sandbox.script_memory(), before);
    assert_eq!(paused.threads[0].resume::<u32>(()).unwrap(), 5000);
}
