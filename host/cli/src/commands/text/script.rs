//! The literals of a Luau script that a player may see.

use super::data::is_prose;
use full_moon::{
    LuaVersion,
    tokenizer::{Lexer, LexerResult, StringLiteralQuoteType, Token, TokenType},
};

/// The functions whose text is for the script's author.
const UNSHOWN_CALLS: [&str; 6] = ["print", "log", "warn", "error", "assert", "require"];

#[derive(Debug, PartialEq)]
pub struct Literal {
    pub text: String,
    pub singular: Option<String>,
}

/// Each literal that reads as prose, or is the pattern of `tr` or `tr_plural`.
pub fn shown_literals(source: &str) -> Vec<Literal> {
    let (LexerResult::Ok(mut tokens) | LexerResult::Recovered(mut tokens, _)) =
        Lexer::new(source, LuaVersion::luau()).collect()
    else {
        return Vec::new();
    };
    tokens.retain(|token| !token.token_type().is_trivia());

    let mut literals = Vec::new();
    // The function of each call that is open, and how many literals it has been given.
    let mut calls: Vec<(String, usize)> = Vec::new();
    let mut previous = String::new();
    for token in &tokens {
        let written = token.to_string();
        if written == "(" {
            calls.push((previous, 0));
        } else if written == ")" {
            calls.pop();
        } else if let Some(text) = text_of(token) {
            let (function, earlier) = calls.last().map_or(("", 0), |(function, earlier)| (function, *earlier));
            match (function, earlier) {
                ("tr_plural", 1) => {
                    let singular = literals.pop().map(|one: Literal| one.text);
                    literals.push(Literal { text, singular });
                }
                ("tr" | "tr_plural", 0) => literals.push(Literal { text, singular: None }),
                _ if is_prose(&text) && !UNSHOWN_CALLS.contains(&function) => {
                    literals.push(Literal { text, singular: None });
                }
                _ => {}
            }
            if let Some((_, earlier)) = calls.last_mut() {
                *earlier += 1;
            }
        }
        previous = written;
    }
    literals
}

fn text_of(token: &Token) -> Option<String> {
    let TokenType::StringLiteral { literal, quote_type, .. } = token.token_type() else { return None };
    if *quote_type == StringLiteralQuoteType::Brackets {
        let text = literal.replace("\r\n", "\n");
        return Some(text.strip_prefix('\n').unwrap_or(&text).into());
    }
    Some(unescaped(literal))
}

/// Works out the escapes that prose has. One that gives a byte by its number is left as it is.
fn unescaped(literal: &str) -> String {
    let mut text = String::new();
    let mut rest = literal;
    while let Some((before, after)) = rest.split_once('\\') {
        text += before;
        let mut letters = after.chars();
        let escape = letters.next().unwrap_or('\\');
        rest = letters.as_str();
        match escape {
            'n' => text.push('\n'),
            't' => text.push('\t'),
            'z' => rest = rest.trim_start(),
            'u' => {
                let (digits, after) = rest.trim_start_matches('{').split_once('}').unwrap_or(("", rest));
                text.extend(u32::from_str_radix(digits, 16).ok().and_then(char::from_u32));
                rest = after;
            }
            '"' | '\'' | '\\' | '\n' => text.push(escape),
            _ => text.extend(['\\', escape]),
        }
    }
    text + rest
}
