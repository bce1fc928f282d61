//! Luau source as a list of tokens, for the code that reads a script without parsing it.

use full_moon::{
    LuaVersion,
    tokenizer::{InterpolatedStringKind, Lexer, LexerResult, Symbol, Token, TokenType},
};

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
