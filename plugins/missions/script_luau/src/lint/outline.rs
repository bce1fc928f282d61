//! The globals that a script reads, sets and calls, found from its syntax tree.

use full_moon::{
    LuaVersion,
    ast::{
        Assignment, Block, Call, Expression, Field, FunctionArgs, FunctionBody, FunctionCall, FunctionDeclaration,
        GenericFor, LocalAssignment, LocalFunction, NumericFor, Parameter, Prefix, Repeat, Stmt, Suffix,
        TableConstructor, UnOp, Var,
        luau::{ConstAssignment, ConstFunction, TypeFunction},
    },
    tokenizer::{Symbol, TokenReference, TokenType},
    visitors::Visitor,
};
use std::{collections::BTreeSet, ops::Range, thread};

/// full_moon recurses, with large frames, as deeply as a script nests. Luau allows 1,000 deep.
const STACK_BYTES: usize = 256 << 20;

/// A piece of the script, and the bytes that it lies on.
pub struct Word {
    pub text: String,
    pub place: Range<usize>,
}

impl Word {
    fn of(token: &TokenReference) -> Self {
        let token = token.token();
        Self { text: token.to_string(), place: token.start_position().bytes()..token.end_position().bytes() }
    }
}

#[derive(Default)]
pub struct Argument {
    /// It is written out as one string, number, `true`, `false` or `nil`.
    pub literal: Option<Word>,
    /// The strings that it may be, or that it lists.
    pub strings: Vec<Word>,
    /// The entries with names, if it is written out as a table.
    pub entries: Vec<Entry>,
}

/// One `key = value` of a table.
pub struct Entry {
    pub key: Word,
    /// The strings that its value may be.
    pub strings: Vec<Word>,
}

/// A call of a global.
pub struct GlobalCall {
    pub name: Word,
    pub arguments: Vec<Argument>,
}

#[derive(Default)]
pub struct Outline {
    /// Each use of a name that is no local variable. It is empty if some of the script could not be parsed.
    pub globals: Vec<Word>,
    /// The globals that it sets anywhere.
    pub assigned: BTreeSet<String>,
    /// The name of each local variable.
    pub locals: BTreeSet<String>,
    pub calls: Vec<GlobalCall>,
    /// Each string that is written out, and the start of each that has something put into it.
    pub strings: Vec<Word>,
    /// The local variables of each block that the walk is inside.
    scopes: Vec<BTreeSet<String>>,
    /// A type function runs in an editor, with globals of its own.
    type_functions_entered: usize,
}

impl Outline {
    /// Luau must have compiled the script, which limits how deeply it nests.
    pub fn of(script: &str) -> Option<Self> {
        let read = || {
            let parsed = full_moon::parse_fallible(script, LuaVersion::luau());
            let mut outline = Self::default();
            outline.visit_ast(parsed.ast());
            if !parsed.errors().is_empty() {
                outline.globals.clear();
            }
            outline
        };
        thread::scope(|scope| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, read).ok()?.join().ok()
        })
    }

    fn open_scope(&mut self) {
        self.scopes.push(BTreeSet::new());
    }

    fn close_scope(&mut self) {
        self.scopes.pop();
    }

    fn declare<'a>(&mut self, names: impl IntoIterator<Item = &'a TokenReference>) {
        for name in names {
            self.declare_word(name.token().to_string());
        }
    }

    fn declare_word(&mut self, name: String) {
        self.locals.insert(name.clone());
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name);
        }
    }

    /// None for a local variable.
    fn as_global(&self, name: &TokenReference) -> Option<Word> {
        let word = Word::of(name);
        let is_local = self.scopes.iter().any(|scope| scope.contains(&word.text));
        (!is_local && self.type_functions_entered == 0).then_some(word)
    }

    fn read(&mut self, name: &TokenReference) {
        if let Some(global) = self.as_global(name) {
            self.globals.push(global);
        }
    }

    fn assign(&mut self, name: &TokenReference) {
        if let Some(global) = self.as_global(name) {
            self.assigned.insert(global.text);
        }
    }
}

impl Visitor for Outline {
    fn visit_block(&mut self, _: &Block) {
        self.open_scope();
    }

    fn visit_block_end(&mut self, _: &Block) {
        self.close_scope();
    }

    fn visit_local_assignment_end(&mut self, assignment: &LocalAssignment) {
        self.declare(assignment.names());
    }

    fn visit_const_assignment_end(&mut self, assignment: &ConstAssignment) {
        self.declare(assignment.names());
    }

    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.declare([function.name()]);
    }

    fn visit_const_function(&mut self, function: &ConstFunction) {
        self.declare([function.name()]);
    }

    fn visit_function_declaration(&mut self, function: &FunctionDeclaration) {
        let name = function.name();
        let is_method = name.method_name().is_some();
        if let Some(first) = name.names().iter().next() {
            if is_method || name.names().len() > 1 {
                self.read(first);
            } else {
                self.assign(first);
            }
        }
        self.open_scope();
        if is_method {
            self.declare_word("self".into());
        }
    }

    fn visit_function_declaration_end(&mut self, _: &FunctionDeclaration) {
        self.close_scope();
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        self.open_scope();
        for parameter in body.parameters() {
            if let Parameter::Name(name) = parameter {
                self.declare([name]);
            }
        }
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.close_scope();
    }

    fn visit_numeric_for(&mut self, counting: &NumericFor) {
        self.open_scope();
        self.declare([counting.index_variable()]);
    }

    fn visit_numeric_for_end(&mut self, _: &NumericFor) {
        self.close_scope();
    }

    fn visit_generic_for(&mut self, walking: &GenericFor) {
        self.open_scope();
        self.declare(walking.names());
    }

    fn visit_generic_for_end(&mut self, _: &GenericFor) {
        self.close_scope();
    }

    /// What follows `until` sees the block's variables.
    fn visit_repeat(&mut self, repeat: &Repeat) {
        self.open_scope();
        for statement in repeat.block().stmts() {
            match statement {
                Stmt::LocalAssignment(assignment) => self.declare(assignment.names()),
                Stmt::ConstAssignment(assignment) => self.declare(assignment.names()),
                Stmt::LocalFunction(function) => self.declare([function.name()]),
                Stmt::ConstFunction(function) => self.declare([function.name()]),
                _ => {}
            }
        }
    }

    fn visit_repeat_end(&mut self, _: &Repeat) {
        self.close_scope();
    }

    fn visit_type_function(&mut self, _: &TypeFunction) {
        self.type_functions_entered += 1;
    }

    fn visit_type_function_end(&mut self, _: &TypeFunction) {
        self.type_functions_entered -= 1;
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        for variable in assignment.variables() {
            if let Var::Name(name) = variable {
                self.assign(name);
            }
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::String(token) => self.strings.push(Word::of(token)),
            Expression::InterpolatedString(text) => {
                self.strings.push(Word::of(text.segments().next().map_or(text.last_string(), |first| &first.literal)));
            }
            _ => {}
        }
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Var::Name(name) = variable {
            self.read(name);
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.read(name);
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        if let Prefix::Name(name) = call.prefix()
            && let Some(name) = self.as_global(name)
            && let Some(Suffix::Call(Call::AnonymousCall(given))) = call.suffixes().next()
        {
            self.calls.push(GlobalCall { name, arguments: arguments(given) });
        }
    }
}

fn arguments(given: &FunctionArgs) -> Vec<Argument> {
    match given {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().map(argument).collect(),
        FunctionArgs::String(text) => vec![argument(&Expression::String(text.clone()))],
        FunctionArgs::TableConstructor(table) => vec![table_argument(table)],
        _ => vec![Argument::default()],
    }
}

fn argument(given: &Expression) -> Argument {
    match given {
        Expression::TableConstructor(table) => table_argument(table),
        _ => Argument { literal: literal(given), strings: strings(given), entries: Vec::new() },
    }
}

fn table_argument(table: &TableConstructor) -> Argument {
    let mut entries = Vec::new();
    for field in table.fields() {
        if let Field::NameKey { key, value, .. } = field {
            entries.push(Entry { key: Word::of(key), strings: strings(value) });
        }
    }
    Argument { literal: None, strings: strings_listed(table), entries }
}

fn literal(expression: &Expression) -> Option<Word> {
    match expression {
        Expression::String(token) | Expression::Number(token) => Some(Word::of(token)),
        Expression::Symbol(token) if *token.token_type() != (TokenType::Symbol { symbol: Symbol::Ellipsis }) => {
            Some(Word::of(token))
        }
        Expression::UnaryOperator { unop: UnOp::Minus(sign), expression } => {
            let Expression::Number(number) = &**expression else { return None };
            let number = Word::of(number);
            Some(Word { text: format!("-{}", number.text), place: Word::of(sign).place.start..number.place.end })
        }
        _ => None,
    }
}

fn strings(expression: &Expression) -> Vec<Word> {
    match expression {
        Expression::String(token) => vec![Word::of(token)],
        Expression::Parentheses { expression, .. } => strings(expression),
        Expression::TableConstructor(list) => strings_listed(list),
        Expression::IfExpression(choice) => {
            let mut found = strings(choice.if_expression());
            for other in choice.else_if_expressions().into_iter().flatten() {
                found.extend(strings(other.expression()));
            }
            found.extend(strings(choice.else_expression()));
            found
        }
        _ => Vec::new(),
    }
}

fn strings_listed(list: &TableConstructor) -> Vec<Word> {
    let mut found = Vec::new();
    for field in list.fields() {
        if let Field::NoKey(item) = field {
            found.extend(strings(item));
        }
    }
    found
}
