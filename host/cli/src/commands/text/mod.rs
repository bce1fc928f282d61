//! `sortie text`: lists the strings that a player sees, and compares a language's files with them.

mod catalogue;
mod code;
mod data;
mod script;
mod writing;

use crate::arguments::{TextCommand, TextScope};
use catalogue::{Catalogue, Line};
use sortie_files::{output, read_text, report};
use sortie_host::{mods::Mod, session::Context};
use sortie_render::{Translation, TranslationTable, Wording, plural_forms};
use sortie_sdk::{prelude::*, words};
use std::{collections::HashSet, path::Path};

pub fn run(context: &Context, command: TextCommand) -> Result {
    match command {
        TextCommand::Extract { scope, out } => extract(context, &scope, out.as_deref()),
        TextCommand::Check(scope) => check(context, &scope),
    }
}

/// A language's translations, beside the strings that there are.
struct Comparison<'a> {
    catalogue: Catalogue,
    table: TranslationTable,
    scope: &'a TextScope,
    /// The mod that the scope is limited to.
    only: Option<&'a Mod>,
}

impl<'a> Comparison<'a> {
    fn new(context: &'a Context, scope: &'a TextScope) -> Result<Self> {
        let only = scope.only.as_deref().map(|id| loaded_mod(context, id)).transpose()?;
        let catalogue = Catalogue::gather(context)?;
        let parts = catalogue.parts();
        if let Some(unknown) = scope.parts.iter().find(|part| !parts.contains(&part.as_str())) {
            let error = Error::new(format_args!("the text has no part {unknown:?}"));
            return Err(error.help(format_args!("write {}.", words::one_of(parts))));
        }
        let tree = context.setup.tree(None);
        let path = TranslationTable::path_of(&scope.language);
        let mut table = TranslationTable::default();
        if tree.exists(&path)? {
            table.add_path(&tree, &path)?;
        }
        Ok(Self { catalogue, table, scope, only })
    }

    /// The strings that the scope takes in, each once.
    fn wanted(&self) -> Vec<&Line> {
        let mut seen = HashSet::new();
        let mut lines: Vec<&Line> = self.catalogue.lines.iter().collect();
        lines.retain(|line| {
            (self.scope.parts.is_empty() || self.scope.parts.contains(&line.origin.part))
                && self.only.is_none_or(|only| line.origin.mod_id.as_deref() == Some(only.id()))
                && seen.insert(&line.english)
        });
        lines
    }

    fn is_in_scope(&self, translation: &Translation) -> bool {
        self.only.is_none_or(|only| Path::new(&translation.file).starts_with(&only.folder))
    }
}

/// A table's translations of none of some strings, in the order of their English.
fn other_than<'t, 'l>(
    table: &'t TranslationTable,
    lines: impl IntoIterator<Item = &'l Line>,
) -> Vec<(&'t str, &'t Translation)> {
    let mut used = HashSet::new();
    for line in lines {
        used.insert(line.english.clone());
        if !table.entries.contains_key(&line.english) {
            used.insert(TranslationTable::without_names(&line.english));
        }
    }
    let mut others: Vec<_> = table.entries.iter().map(|(english, found)| (english.as_str(), found)).collect();
    others.retain(|(english, _)| !used.contains(*english));
    others.sort_by_key(|(english, _)| *english);
    others
}

/// A warning for each of the first few of a mod's translations, in each language, whose English nothing has.
pub fn stale_in_mod(context: &Context, found: &Mod, languages: &[String]) -> Result<Vec<Error>> {
    const MOST: usize = 10;
    let catalogue = context.setup.notices.silently(|| Catalogue::gather(context))?;
    let mut warnings = Vec::new();
    for language in languages {
        let mut table = TranslationTable::default();
        table.add_path(&context.setup.tree(None), &TranslationTable::path_of(language))?;
        let mut stale = other_than(&table, &catalogue.lines);
        stale.retain(|(_, translation)| Path::new(&translation.file).starts_with(&found.folder));
        for (english, translation) in stale.into_iter().take(MOST) {
            let help = match words::nearest(english, catalogue.lines.iter().map(|line| line.english.as_str())) {
                Some(near) => words::did_you_mean(near),
                None => "`sortie text extract` lists the English that there is.".into(),
            };
            let warning = Error::new(format_args!("nothing in the game or the mod has the English {english:?}"));
            warnings.push(warning.help(help).at(translation.span));
        }
    }
    Ok(warnings)
}

fn loaded_mod<'a>(context: &'a Context, id: &str) -> Result<&'a Mod> {
    let found = context.setup.loaded_mods().find(|found| Name::new(found.id()) == Name::new(id));
    found.ok_or_else(|| {
        Error::new(format_args!("no mod with the id {id:?} is loaded"))
            .help("install it, or give its folder with --mod. `sortie mod list` shows the ids.")
    })
}

fn extract(context: &Context, scope: &TextScope, out: Option<&Path>) -> Result {
    let mut comparison = Comparison::new(context, scope)?;
    let out_name = out.map(|out| out.display().to_string()).unwrap_or_default();
    if let Some(out) = out.filter(|out| out.exists()) {
        comparison.table.add_file(&out_name, &read_text(out)?)?;
    }
    if let Some(unread) = comparison.table.unread.first() {
        return Err(unread.clone().help("mend that entry first, or it would be lost."));
    }
    let wanted = comparison.wanted();
    let mut kept = other_than(&comparison.table, wanted.iter().copied());
    kept.retain(|(_, translation)| translation.file == out_name || comparison.is_in_scope(translation));
    let text = writing::language_file(&scope.language, &comparison.table, &wanted, &kept);
    let Some(out) = out else {
        report::print(text.trim_end());
        return Ok(());
    };
    output::make_folder_of(out)?;
    output::replace(out, text.as_bytes())?;
    let missing = wanted.iter().filter(|line| comparison.table.wording(&line.english).is_none()).count();
    report::print(format_args!("{out_name} has {} strings, of which {missing} are still to translate.", wanted.len()));
    Ok(())
}

/// The plural forms that a language has, and that a wording with forms lacks.
fn lacking_forms(language: &str, wording: &Wording) -> Vec<&'static str> {
    let Wording::Plural(forms) = wording else { return Vec::new() };
    plural_forms(language).into_iter().filter(|name| !forms.iter().any(|(own, _)| own == name)).collect()
}

fn check(context: &Context, scope: &TextScope) -> Result {
    let comparison = Comparison::new(context, scope)?;
    let table = &comparison.table;
    let wanted = comparison.wanted();
    let mut malformed: Vec<Error> = table.problems().cloned().collect();
    let mut missing = 0;
    for Line { english, origin, .. } in &wanted {
        let Some(wording) = table.wording(english) else {
            report::print(format_args!("missing: {english:?} ({})", origin.place));
            missing += 1;
            continue;
        };
        if let Some(form) = lacking_forms(&scope.language, &wording).first() {
            let error = Error::new(format_args!("this translation has no form `{form}`, which the language needs"));
            malformed.push(error.at(table.entries[english].span));
        }
    }
    let mut stale = other_than(table, &comparison.catalogue.lines);
    stale.retain(|(_, translation)| comparison.is_in_scope(translation));
    for (english, translation) in &stale {
        let entry = Error::new(format_args!("{english:?}")).at(translation.span);
        report::print(format_args!("stale: {}", report::with_location(&entry)));
    }
    for problem in &malformed {
        report::print(format_args!("malformed: {}. {}", report::with_location(problem), problem.help));
    }

    let path = TranslationTable::path_of(&scope.language);
    if missing + stale.len() + malformed.len() == 0 {
        report::print(format_args!("{path} translates all {} strings.", wanted.len()));
        return Ok(());
    }
    let counts = format!("{missing} missing, {} stale and {} malformed", stale.len(), malformed.len());
    let error = Error::new(format_args!("of {} strings, {path} has {counts}", wanted.len()));
    Err(error.help("`sortie text extract` adds the missing ones to a file, and moves the stale ones to its end."))
}
