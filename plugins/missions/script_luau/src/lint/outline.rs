//! The globals that a script reads, sets and calls, found from its syntax tree.

use full_moon::{
    LuaVersion,
    ast::{
        Assignment, BinOp, Block, Call, Expression, Field, FunctionArgs, FunctionBody, FunctionCall,
        FunctionDeclaration, GenericFor, Index, LocalAssignment, LocalFunction, NumericFor, Parameter, Prefix, Repeat,
        Stmt, Suffix, TableConstructor, UnOp, Var,
        luau::{ConstAssignment, ConstFunction, TypeFunction},
    },
    tokenizer::{Symbol, TokenReference, TokenType},
    visitors::Visitor,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    thread,
};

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
    /// Its first parameter, if it is written out as a function.
    pub parameter: Option<Local>,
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

/// A local variable, which is known by the byte at which it is declared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Local(usize);

impl Local {
    fn declared_by(name: &TokenReference) -> Self {
        Self(name.token().start_position().bytes())
    }
}

/// A `variable.field == "string"`, either way round, or the same with `~=`.
pub struct Comparison {
    pub variable: Local,
    pub field: Word,
    pub string: Word,
}

/// A `variable.name(…)`.
pub struct FieldCall {
    pub variable: Local,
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
    pub field_calls: Vec<FieldCall>,
    pub comparisons: Vec<Comparison>,
    /// The name of each parameter of a function, unless the script sets it to something else.
    pub parameters: BTreeMap<Local, String>,
    /// Each string that is written out, and the start of each that has something put into it.
    pub strings: Vec<Word>,
    /// The local variables of each block that the walk is inside.
    scopes: Vec<BTreeMap<String, Local>>,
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
        self.scopes.push(BTreeMap::new());
    }

    fn close_scope(&mut self) {
        self.scopes.pop();
    }

    fn declare<'a>(&mut self, names: impl IntoIterator<Item = &'a TokenReference>) {
        for name in names {
            self.declare_word(name.token().to_string(), Local::declared_by(name));
        }
    }

    fn declare_word(&mut self, name: String, local: Local) {
        self.locals.insert(name.clone());
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name, local);
        }
    }

    fn as_local(&self, name: &TokenReference) -> Option<Local> {
        let text = name.token().to_string();
        self.scopes.iter().rev().find_map(|scope| scope.get(&text).copied())
    }

    /// The local variable and the field of something that starts `variable.field`.
    fn as_field(&self, prefix: &Prefix, first: &Suffix) -> Option<(Local, Word)> {
        let (Prefix::Name(variable), Suffix::Index(Index::Dot { name, .. })) = (prefix, first) else { return None };
        Some((self.as_local(variable)?, Word::of(name)))
    }

    fn as_comparison(&self, one: &Expression, other: &Expression) -> Option<Comparison> {
        let (Expression::Var(Var::Expression(path)), Expression::String(string)) = (one, other) else { return None };
        let [only] = path.suffixes().collect::<Vec<_>>()[..] else { return None };
        let (variable, field) = self.as_field(path.prefix(), only)?;
        Some(Comparison { variable, field, string: Word::of(string) })
    }

    /// None for a local variable.
    fn as_global(&self, name: &TokenReference) -> Option<Word> {
        let word = Word::of(name);
        let is_local = self.scopes.iter().any(|scope| scope.contains_key(&word.text));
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
        } else if let Some(local) = self.as_local(name) {
            self.parameters.remove(&local);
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
        if let Some(method) = name.method_name() {
            self.declare_word("self".into(), Local::declared_by(method));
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
                self.parameters.insert(Local::declared_by(name), name.token().to_string());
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
            Expression::BinaryOperator { lhs, binop: BinOp::TwoEqual(_) | BinOp::TildeEqual(_), rhs } => {
                let comparison = self.as_comparison(lhs, rhs).or_else(|| self.as_comparison(rhs, lhs));
                self.comparisons.extend(comparison);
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
        let mut suffixes = call.suffixes();
        if let Some((variable, name)) = suffixes.next().and_then(|first| self.as_field(call.prefix(), first))
            && let Some(Suffix::Call(Call::AnonymousCall(given))) = suffixes.next()
        {
            self.field_calls.push(FieldCall { variable, name, arguments: arguments(given) });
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
        Expression::Function(function) => match function.body().parameters().iter().next() {
            Some(Parameter::Name(name)) => {
                Argument { parameter: Some(Local::declared_by(name)), ..Argument::default() }
            }
            _ => Argument::default(),
        },
        _ => Argument { literal: literal(given), strings: strings(given), ..Argument::default() },
    }
}

fn table_argument(table: &TableConstructor) -> Argument {
    let mut entries = Vec::new();
    for field in table.fields() {
        if let Field::NameKey { key, value, .. } = field {
            entries.push(Entry { key: Word::of(key), strings: strings(value) });
        }
    }
    Argument { strings: strings_listed(table), entries, ..Argument::default() }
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
