//! The jobs `check` and `pack`.

use super::send_result;
use crate::commands::{
    check::{self, Findings},
    mods,
};
use sortie_files::{Tree, output, report::cannot, sources, toml};
use sortie_host::{session::Context, startup::StartupOptions};
use sortie_sdk::{
    abi::data::Span,
    events::jobs::{Check, Pack, Packed, Problem},
    prelude::*,
};
use std::{collections::HashMap, fs, path::Path};

pub fn check(context: &Context, job: &Check) -> Result {
    send_problems(&check::examine_unsaved(context, job)?, None);
    Ok(())
}

pub fn pack(context: &Context, job: &Pack) -> Result {
    let scratch = tempfile::tempdir().map_err(cannot("write", &std::env::temp_dir()))?;
    let out = context.shell.real_path(&job.out)?;
    // A mod that does not name itself is named after its zip.
    let folder = scratch.path().join("source").join(out.file_stem().unwrap_or_default());
    for file in &job.files.0 {
        output::replace(&folder.join(Tree::tidy(&file.key)?), file.value.text().unwrap_or_default().as_bytes())?;
    }
    for file in &job.copies.0 {
        let from = context.shell.real_path(file.value.text().unwrap_or_default())?;
        let to = folder.join(Tree::tidy(&file.key)?);
        output::make_folder_of(&to)?;
        fs::copy(&from, &to).map_err(cannot("copy", &from))?;
    }

    // Those who get the zip have none of the author's own `data/`, nor an earlier version of it.
    let id = mods::manifest_of(&folder)?.id;
    let others = context.setup.loaded_mods().filter(|found| found.id() != id).map(|found| found.source.clone());
    let home = Some(scratch.path().join("home"));
    let elsewhere =
        context.with(&StartupOptions { home, safe: false, mods: others.collect(), ..context.setup.startup.clone() });
    let findings = check::examine_mod(&elsewhere, &folder)?;
    send_problems(&findings, Some(&folder));
    if !findings.errors.is_empty() {
        return Err(Error::new("the mod is not packed, as it has problems").help("mend them, and pack it again."));
    }
    let path = mods::write_zip(&elsewhere, &folder, Some(out), true)?;
    send_result(Packed { path: path.display().to_string().into() });
    Ok(())
}

/// The path of a file that is under `folder` is given from there.
fn send_problems(findings: &Findings, folder: Option<&Path>) {
    let mut documents = HashMap::new();
    let errors = findings.errors.iter().map(|error| (error, true));
    for (error, is_error) in errors.chain(findings.warnings.iter().map(|warning| (warning, false))) {
        let mut problem = Problem {
            is_error,
            message: error.message.clone().into(),
            help: error.help.clone().into(),
            ..Problem::default()
        };
        if let Some(position) = sources::position(error.span) {
            let document =
                documents.entry(error.span.source).or_insert_with(|| parse_again(&position.file, error.span));
            problem.keys = document.as_ref().map(|document| keys_to(document, error.span)).unwrap_or_default();
            problem.line = position.line as u32;
            problem.column = position.column as u32;
            problem.offset = error.span.start;
            problem.file = match folder.and_then(|folder| Path::new(&position.file).strip_prefix(folder).ok()) {
                Some(within) => within.to_string_lossy().replace('\\', "/").into(),
                None => position.file.into(),
            };
        }
        send_result(problem);
    }
}

/// The TOML file that a span points into, if it is one.
fn parse_again(name: &str, span: Span) -> Option<Node> {
    toml::parse(name, &sources::whole_text(span)?).ok()
}

/// The keys and indices that lead to the deepest value that holds the start of a span, or whose key does.
fn keys_to(document: &Node, span: Span) -> Vec<Value> {
    let mut keys = Vec::new();
    find_under(document, span.start, &mut keys);
    keys
}

/// A table's own span may be no more than its heading, so each is looked into. Returns whether the offset was found.
fn find_under(parent: &Node, offset: u32, keys: &mut Vec<Value>) -> bool {
    let holds = |span: Span| span.is_known() && (span.start..span.end).contains(&offset);
    for (index, child) in (0_u32..).zip(&parent.children) {
        keys.push(if parent.is_list() { index.into() } else { child.key.clone().into() });
        if find_under(child, offset, keys) || holds(child.span) || holds(child.key_span) {
            return true;
        }
        keys.pop();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_in_a_file_has_the_keys_that_lead_to_it() {
        let text = "title = 'x'\n[[thing]]\nname = 'a'\n[[thing]]\nlaunch = { from = ['b', 'nobody'] }\n";
        let document = toml::parse("keys.toml", text).unwrap();
        let keys_at = |start: usize| {
            let keys = keys_to(&document, Span { start: start as u32, ..document.span });
            sortie_config::plain_json(&keys.into()).to_string()
        };
        assert_eq!(keys_at(text.find("'nobody").unwrap()), r#"["thing",1,"launch","from",1]"#);
        assert_eq!(keys_at(text.find("name").unwrap()), r#"["thing",0,"name"]"#);
        assert_eq!(keys_at(text.rfind("[[").unwrap()), r#"["thing",1]"#);
    }
}
