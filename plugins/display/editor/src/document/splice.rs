//! Works out which bytes of a document's text a change replaces.

use super::{Change, Document, ItemExt, Path, Step, write};
use sortie_sdk::prelude::{Error, Result, tr};
use std::ops::Range;
use toml_edit::{Item, Table, Value};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Splice {
    range: Range<usize>,
    text: String,
}

pub struct Plan {
    pub splices: Vec<Splice>,
    /// If not, the round ends here, and the change is planned again on the text that results.
    pub is_whole: bool,
}

impl From<Splice> for Plan {
    fn from(splice: Splice) -> Self {
        Self { splices: vec![splice], is_whole: true }
    }
}

/// Splices that overlap are removals, which are merged.
pub fn apply(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.range.start);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for splice in splices {
        result += &text[copied..splice.range.start.max(copied)];
        result += &splice.text;
        copied = copied.max(splice.range.end);
    }
    result + &text[copied..]
}

pub fn plan(document: &Document, change: &Change) -> Result<Plan> {
    let planner = Planner { document, text: document.text() };
    let plan = match change {
        Change::Set(path, value) => planner.set(path, value),
        Change::Remove(path) => planner.remove(path),
        Change::Push(path, value) => planner.add(path, std::slice::from_ref(value), false),
        Change::AddTables(path, tables) => planner.add(path, tables, true),
        Change::SwapWithNext(path) => planner.swap_with_next(path),
    };
    plan.ok_or_else(|| Error::new(tr!("The file has something else in that place.")))
}

/// Whether a table is only there as the first part of keys such as `launch.from`.
fn is_dotted(item: &Item) -> bool {
    item.as_table_like().is_some_and(|table| table.is_dotted())
}

/// The values that are written directly in a table or a list, in the order of the text.
fn value_spans(item: &Item) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for child in item.entries().into_iter().map(|(_, child)| child).chain(item.items()) {
        if is_dotted(child) {
            spans.extend(value_spans(child));
        } else if child.is_value() {
            spans.extend(child.span());
        }
    }
    spans.sort_by_key(|span| span.start);
    spans
}

/// Each table in or under an item that has a header of its own.
fn headed_tables(item: &Item) -> Vec<&Item> {
    let mut tables = Vec::new();
    if item.as_table().is_some_and(|table| !table.is_dotted() && !table.is_implicit()) {
        tables.push(item);
    }
    if !item.is_value() {
        for child in item.entries().into_iter().map(|(_, child)| child).chain(item.items()) {
            tables.extend(headed_tables(child));
        }
    }
    tables
}

struct Planner<'a> {
    document: &'a Document,
    text: &'a str,
}

impl Planner<'_> {
    fn start_of_text(&self) -> usize {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(self.start_of_text(), |index| index + 1)
    }

    /// Where the next line starts.
    fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |index| offset + index + 1)
    }

    /// New lines end as the file's first does.
    fn splice(&self, range: Range<usize>, text: &str) -> Splice {
        let is_crlf = self.text[..self.line_end(0)].ends_with("\r\n");
        Splice { range, text: if is_crlf { text.replace('\n', "\r\n") } else { text.into() } }
    }

    /// Inserts whole lines at the start of a line, or at the end of the text.
    fn insert_lines(&self, offset: usize, lines: &str) -> Splice {
        let is_in_a_line = offset > self.start_of_text() && !self.text[..offset].ends_with('\n');
        self.splice(offset..offset, &format!("{}{lines}", if is_in_a_line { "\n" } else { "" }))
    }

    /// The end of the last line that is a table's own. For the top table with no keys, it is that of the opening comment.
    fn end_of_own_lines(&self, table: &Item) -> usize {
        if let Some(last) = value_spans(table).pop().or(table.span().filter(|header| !header.is_empty())) {
            return self.line_end(last.end);
        }
        let mut offset = self.start_of_text();
        while self.text[offset..].starts_with('#') {
            offset = self.line_end(offset);
        }
        offset
    }

    fn end_of_all_lines(&self, item: &Item) -> Option<usize> {
        headed_tables(item).into_iter().map(|table| self.end_of_own_lines(table)).max()
    }

    /// The start of a table's header, or of the comment that stands right above it. The file's opening one is not a table's.
    fn start_of_section(&self, table: &Table) -> Option<usize> {
        let header = self.line_start(table.span()?.start);
        let above = table.decor().prefix().and_then(|prefix| prefix.span()).map_or(header, |span| span.start);
        let mut start = header;
        while start > above && self.text[self.line_start(start - 1)..].trim_start_matches([' ', '\t']).starts_with('#')
        {
            start = self.line_start(start - 1);
        }
        Some(if start == self.start_of_text() { header } else { start })
    }

    /// The keys of a path as the file spells them.
    fn spelling(&self, path: &Path) -> Vec<String> {
        let mut keys = Vec::new();
        for (depth, step) in path.steps().iter().enumerate() {
            if let Step::Key(key) = step {
                let written = self.document.get(&path.first(depth)).and_then(|table| table.entry(key));
                keys.push(write::key(written.map_or(key, |(written, _)| written)));
            }
        }
        keys
    }

    /// The nearest table or list round a path that has a header or brackets of its own.
    fn holder_of(&self, path: &Path) -> Path {
        let mut holder = path.parent();
        while self.document.get(&holder).is_some_and(is_dotted) {
            holder = holder.parent();
        }
        holder
    }

    fn set(&self, path: &Path, value: &Value) -> Option<Plan> {
        if let Some(old) = self.document.get(path) {
            if old.is_value() && !is_dotted(old) {
                return Some(self.splice(old.span()?, &write::inline(value)).into());
            }
            // A table that is spread over several keys or lines goes first. One of a list would take its index with it.
            let removal = self.remove(path).filter(|_| path.index().is_none())?;
            return Some(Plan { is_whole: false, ..removal });
        }
        let Step::Key(key) = path.steps().last()? else { return None };
        let Some(parent) = self.document.get(&path.parent()) else {
            return self.set(&path.parent(), &write::table([(key.as_str(), value.clone())]));
        };
        parent.as_table_like()?;
        let holder_path = self.holder_of(path);
        let holder = self.document.get(&holder_path)?;
        let keys = self.spelling(path).split_off(self.spelling(&holder_path).len());
        let pair = format!("{} = {}", keys.join("."), write::inline(value));
        if holder.is_value() {
            return Some(self.append_inline(holder, &[pair])?.into());
        }
        Some(self.insert_lines(self.end_of_own_lines(holder), &format!("{pair}\n")).into())
    }

    /// Adds entries before the closing bracket. Where the last has a line of its own, so does each of these.
    fn append_inline(&self, holder: &Item, entries: &[String]) -> Option<Splice> {
        let closing = holder.span()?.end - 1;
        let Some(last) = value_spans(holder).pop() else {
            let gap = if holder.is_array() { "" } else { " " };
            return Some(self.splice(closing..closing, &format!("{gap}{}{gap}", entries.join(", "))));
        };
        let indent = &self.text[self.line_start(last.start)..last.start];
        let next_line = self.line_end(last.end);
        if indent.trim().is_empty() && self.text[last.end..].starts_with(',') && next_line <= closing {
            let lines: String = entries.iter().map(|entry| format!("{indent}{entry},\n")).collect();
            return Some(self.insert_lines(next_line, &lines));
        }
        Some(self.splice(last.end..last.end, &format!(", {}", entries.join(", "))))
    }

    fn add(&self, path: &Path, values: &[Value], prefers_headers: bool) -> Option<Plan> {
        let sections = || write::sections(&self.spelling(path).join("."), values);
        let Some(list) = self.document.get(path) else {
            let parent = self.document.get(&path.parent()).filter(|parent| prefers_headers && parent.is_table());
            let end = match parent {
                Some(_) if path.steps().len() == 1 => Some(self.text.len()),
                Some(parent) => self.end_of_all_lines(parent),
                None => None,
            };
            return match end {
                Some(end) => Some(self.insert_lines(end, &sections()).into()),
                None => self.set(path, &write::list(values.iter().cloned())),
            };
        };
        if list.is_array_of_tables() && values.iter().all(Value::is_inline_table) {
            return Some(self.insert_lines(self.end_of_all_lines(list.items().last()?)?, &sections()).into());
        }
        list.as_array()?;
        Some(self.append_inline(list, &values.iter().map(write::inline).collect::<Vec<_>>())?.into())
    }

    fn remove(&self, path: &Path) -> Option<Plan> {
        let Some(item) = self.document.get(path) else { return Some(Plan { splices: Vec::new(), is_whole: true }) };
        let values = if is_dotted(item) {
            value_spans(item)
        } else {
            item.as_value().and_then(Value::span).into_iter().collect()
        };
        let holder = self.document.get(&self.holder_of(path))?;
        if holder.is_value() {
            let splice = self.remove_inline(holder, values.first()?)?;
            return Some(Plan { splices: vec![splice], is_whole: !is_dotted(item) });
        }
        let mut splices = Vec::new();
        for value in values {
            splices.push(self.splice(self.line_start(value.start)..self.line_end(value.end), ""));
        }
        for table in headed_tables(item) {
            let mut start = self.start_of_section(table.as_table()?)?;
            if start > self.start_of_text() && self.text[self.line_start(start - 1)..start].trim().is_empty() {
                start = self.line_start(start - 1);
            }
            splices.push(self.splice(start..self.end_of_own_lines(table), ""));
        }
        Some(Plan { splices, is_whole: true })
    }

    /// The first byte from an offset on that is no space and is in no comment.
    fn skip_blanks(&self, mut offset: usize) -> usize {
        loop {
            offset = self.text.len() - self.text[offset..].trim_start().len();
            if !self.text[offset..].starts_with('#') {
                return offset;
            }
            offset = self.line_end(offset);
        }
    }

    /// Removes an entry between brackets, with the comma after it, or else the one before.
    fn remove_inline(&self, holder: &Item, value: &Range<usize>) -> Option<Splice> {
        let previous = value_spans(holder).into_iter().rfind(|other| other.end <= value.start);
        let start = match &previous {
            Some(previous) => self.skip_blanks(self.skip_blanks(previous.end) + 1),
            None => self.skip_blanks(holder.span()?.start + 1),
        };
        let after = self.skip_blanks(value.end);
        let has_comma = self.text[after..].starts_with(',');
        let end = if has_comma { after + 1 } else { value.end };

        let rest_of_line = self.text[end..self.line_end(end)].trim_start();
        let is_alone = self.text[self.line_start(start)..start].trim().is_empty()
            && (rest_of_line.is_empty() || rest_of_line.starts_with('#'));
        let range = match previous {
            _ if is_alone => self.line_start(start)..self.line_end(end),
            Some(previous) if !has_comma && !self.text[previous.end..start].contains('#') => previous.end..end,
            _ => start..self.text.len() - self.text[end..].trim_start_matches(' ').len(),
        };
        Some(self.splice(range, ""))
    }

    fn swap_with_next(&self, path: &Path) -> Option<Plan> {
        let span_of = |item: &Item| match item.as_table() {
            Some(table) => {
                let start = self.start_of_section(table)?;
                let lines = &self.text[start..self.end_of_all_lines(item)?];
                Some(start..start + lines.trim_end_matches(['\r', '\n']).len())
            }
            None => item.span(),
        };
        let first = span_of(self.document.get(path)?)?;
        let second = span_of(self.document.get(&path.parent().at(path.index()? + 1))?)?;
        let splices = vec![
            Splice { range: first.clone(), text: self.text[second.clone()].into() },
            Splice { range: second, text: self.text[first].into() },
        ];
        Some(Plan { splices, is_whole: true })
    }
}
