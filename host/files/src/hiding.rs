//! Patterns that take files out of the tree.

use crate::{PATCH, Tree};
use glob::{MatchOptions, Pattern};
use sortie_sdk::prelude::*;
use std::rc::Rc;

/// Paths and patterns are put in lower case before they meet, and `*` stays within one folder.
const OPTIONS: MatchOptions =
    MatchOptions { case_sensitive: true, require_literal_separator: true, require_literal_leading_dot: false };

/// Some paths of the tree, such as `missions/launch-*`. One that fits a folder fits all that is in it.
#[derive(Clone)]
pub struct PathPattern {
    /// As its author wrote it.
    pub written: Located<String>,
    pattern: Pattern,
}

impl PathPattern {
    pub fn new(written: Located<String>) -> Result<Self> {
        let refuse = |cause: &str| {
            let error = Error::new(format_args!("{:?} is not a pattern of paths: {cause}", written.value));
            error.help(r#"write a path within data/, such as "campaigns" or "missions/launch-*"."#).at(written.span)
        };
        let tidy = Tree::tidy(&written.value).map_err(|_| refuse("it leads out of the game's files"))?.to_lowercase();
        if tidy.is_empty() {
            return Err(refuse("it is empty"));
        }
        let pattern = Pattern::new(&tidy).map_err(|cause| refuse(cause.msg))?;
        Ok(Self { written, pattern })
    }

    /// Whether it fits a tidy path. A patch goes with the file that it is for.
    pub fn fits(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        let patched = path.strip_suffix(PATCH).map(|stem| format!("{stem}.toml"));
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        let mut candidates = folders.chain([&*path]).chain(patched.as_deref());
        candidates.any(|candidate| self.pattern.matches_with(candidate, OPTIONS))
    }
}

/// What one root of the tree hides of the roots below it, and of the volumes.
#[derive(Clone)]
pub struct Hiding {
    /// The id of the mod that asks for it.
    pub owner: String,
    /// The number of that mod's lowest root.
    pub root: usize,
    pub patterns: Rc<[PathPattern]>,
}

impl Hiding {
    /// Whether it hides the file that a root has at a tidy path.
    pub(crate) fn covers(&self, root: usize, path: &str) -> bool {
        root < self.root && self.patterns.iter().any(|pattern| pattern.fits(path))
    }

    /// The error for whoever asks for a file that it hides.
    pub(crate) fn refusal(&self, path: &str) -> Error {
        let error = Error::new(format_args!("the file {path:?} is hidden by the mod {:?}", self.owner));
        error.help("play without that mod. If it is yours, supply the file, or change `hides` in its mod.toml.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(text: &str) -> Result<PathPattern> {
        PathPattern::new(Located { value: text.into(), span: Default::default() })
    }

    #[test]
    fn a_pattern_fits_a_file_its_patches_and_all_in_a_folder_in_any_letter_case() {
        for (text, path, fits) in [
            ("Things", "things/deep/a.toml", true),
            ("things/", "THINGS/a.toml", true),
            ("thing", "things/a.toml", false),
            (r"things\a.toml", "things/a.patch.toml", true),
            ("things/a.toml", "things/ab.toml", false),
            ("things/a?.*", "things/ab.png", true),
            ("*.toml", "things/a.toml", false),
            ("**/*.toml", "things/deep/a.toml", true),
            ("things/[a-c]*", "things/d.toml", false),
        ] {
            assert_eq!(pattern(text).unwrap().fits(path), fits, "{text} and {path}");
        }
    }

    #[test]
    fn a_pattern_that_is_empty_broken_or_outside_the_tree_is_refused() {
        for text in ["", "./", "../things", "things/[a", "things/a**"] {
            assert!(pattern(text).is_err(), "{text}");
        }
    }
}
