//! Luau source as a list of tokens, for the code that reads a script without parsing it.

use full_moon::{
    LuaVersion,
    tokenizer::{InterpolatedStringKind, Lexer, LexerResult, Symbol, Token, TokenType},
};

/// A call is not looked into past this many tokens.
const LONGEST_CALL: usize = 200;

/// The script's tokens without spaces and comments, or none if it cannot be split into any.
pub fn tokenize(script: &str) -> Vec<Token> {
    let mut tokens = match Lexer::new(script, LuaVersion::luau()).collect() {
        LexerResult::Ok(tokens) | LexerResult::Recovered(tokens, _) => tokens,
        LexerResult::Fatal(_) => Vec::new(),
    };
    tokens.retain(|token| !token.token_type().is_trivia());
    tokens
}

/// The keyword or punctuation that a token is.
pub fn symbol(token: &Token) -> Option<Symbol> {
    match token.token_type() {
        TokenType::Symbol { symbol } => Some(*symbol),
        _ => None,
    }
}

/// 1 for a token that opens a bracket or an interpolated string, -1 for one that closes it, and otherwise 0.
pub fn nesting(token: &Token) -> i32 {
    match token.token_type() {
        TokenType::Symbol { symbol: Symbol::LeftParen | Symbol::LeftBrace | Symbol::LeftBracket } => 1,
        TokenType::Symbol { symbol: Symbol::RightParen | Symbol::RightBrace | Symbol::RightBracket } => -1,
        TokenType::InterpolatedString { kind: InterpolatedStringKind::Begin, .. } => 1,
        TokenType::InterpolatedString { kind: InterpolatedStringKind::End, .. } => -1,
        _ => 0,
    }
}

/// The tokens of each argument, from just after a call's opening bracket. None if the call does not close.
pub fn split_arguments(tokens: &[Token]) -> Option<Vec<&[Token]>> {
    let mut arguments = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate().take(LONGEST_CALL) {
        depth += nesting(token);
        let closes_call = depth < 0;
        let is_separator = depth == 0 && symbol(token) == Some(Symbol::Comma);
        if closes_call || is_separator {
            if start < index {
                arguments.push(&tokens[start..index]);
            }
            start = index + 1;
        }
        if closes_call {
            return Some(arguments);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(after_bracket: &str) -> Option<Vec<String>> {
        let tokens = tokenize(after_bracket);
        let spelt = |argument: &[Token]| argument.iter().map(Token::to_string).collect();
        Some(split_arguments(&tokens)?.into_iter().map(spelt).collect())
    }

    #[test]
    fn commas_inside_brackets_do_not_split_an_argument() {
        assert_eq!(arguments("'a', f(1, 2), { 3, 4 }) g(5)").unwrap(), ["'a'", "f(1,2)", "{3,4}"]);
    }

    #[test]
    fn an_empty_call_has_no_arguments() {
        assert_eq!(arguments(")"), Some(Vec::new()));
    }

    #[test]
    fn a_call_that_never_closes_is_not_split() {
        assert_eq!(arguments("1, (2)"), None);
    }
}
