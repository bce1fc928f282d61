//! Who may come in.

use crate::protocol::{Farewell, Hello, Token, invite::Secret, limits::MOST_GUESSES};

/// The letters of a code. None looks like another.
const LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 6;
/// The most players who are remembered as having been let in.
const MOST_PASSES: usize = 256;

/// Gives bytes that nobody can guess.
pub type Draw = fn() -> [u8; 32];

pub struct Keys {
    draw: Draw,
    pub secret: Secret,
    /// Only a game that is listed has one.
    pub code: Option<String>,
    guesses: u32,
    /// What each player was let in with. It goes on letting that player in after the keys have changed.
    passes: Vec<Hello>,
    kicked: Vec<Token>,
}

/// Compares in a time that does not tell where they differ.
fn is_same(one: &[u8], other: &[u8]) -> bool {
    one.len() == other.len() && one.iter().zip(other).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
}

fn new_secret(draw: Draw) -> Secret {
    let bytes = draw();
    std::array::from_fn(|index| bytes[index])
}

fn new_code(draw: Draw) -> String {
    draw()[..CODE_LENGTH].iter().map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect()
}

impl Keys {
    pub fn new(draw: Draw, is_listed: bool) -> Self {
        let code = if is_listed { Some(new_code(draw)) } else { None };
        Self { draw, secret: new_secret(draw), code, guesses: 0, passes: Vec::new(), kicked: Vec::new() }
    }

    pub fn check(&mut self, hello: &Hello) -> Result<(), Farewell> {
        if self.kicked.contains(&hello.token) {
            return Err(Farewell::Kicked);
        }
        if self.passes.iter().any(|pass| is_same(&pass.token, &hello.token) && is_same(&pass.key, &hello.key)) {
            return Ok(());
        }
        let is_code = self.code.as_ref().is_some_and(|code| is_same(code.as_bytes(), &hello.key));
        if !is_code && !is_same(&self.secret, &hello.key) {
            self.guesses += 1;
            if self.guesses >= MOST_GUESSES {
                self.change_code();
            }
            return Err(Farewell::Secret);
        }
        if self.passes.len() == MOST_PASSES {
            self.passes.remove(0);
        }
        self.passes.push(hello.clone());
        Ok(())
    }

    /// A player could come back under another token, so the keys that they know are changed too.
    /// They could have shown those under many tokens already, so only the `members` keep their passes.
    pub fn kick(&mut self, token: Token, members: &[Token]) {
        self.kicked.push(token);
        self.passes.retain(|pass| members.contains(&pass.token));
        self.secret = new_secret(self.draw);
        self.change_code();
    }

    fn change_code(&mut self) {
        self.guesses = 0;
        if self.code.is_some() {
            self.code = Some(new_code(self.draw));
        }
    }
}
