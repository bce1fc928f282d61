//! Finds a font for each letter: the one that was asked for, then the others in `fonts/`, and then the system's.

use crate::Resources;
use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, ShapeLine, Shaping,
    fontdb::{Database, FaceInfo, ID, Language, Source, Stretch, Style, Weight},
};
use sortie_files::LARGEST_FILE;
use sortie_sdk::prelude::*;
use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::Arc,
};

/// The font of a lettering that names none.
const GAME_FONT: &str = "fonts/display.otf";
pub const FONT_ENDINGS: [&str; 3] = ["otf", "ttf", "ttc"];

pub struct Fonts {
    resources: Rc<dyn Resources>,
    /// The faces that are in use. Each is a family of its own, so that it can be asked for exactly.
    pub library: FontSystem,
    /// By their paths. One that could not be read is none, so that it is warned of only once.
    faces: HashMap<String, Option<ID>>,
    /// The faces to try for a letter that a font lacks. They are read when the first one does.
    fallbacks: Option<Vec<ID>>,
    /// The language to choose the system's fonts for, unless they are not to be used.
    locale: Option<String>,
    /// The system's fonts. They are listed when the first letter is found that `fonts/` lacks.
    system: Option<FontSystem>,
    /// The letters that no font has.
    missing: HashSet<char>,
}

/// Whether a character is drawn. The others, such as spaces and joiners, need no font of their own.
fn is_visible(letter: char) -> bool {
    let is_formatting = matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(letter, '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    !letter.is_whitespace() && !letter.is_control() && !is_formatting
}

/// Reads a font of the tree, to see whether it can be used.
pub fn check_font(resources: Rc<dyn Resources>, path: &str) -> Result {
    Fonts::new(&resources, None).load(path)?;
    Ok(())
}

impl Fonts {
    /// With no `locale`, the system's fonts are left out.
    pub fn new(resources: &Rc<dyn Resources>, locale: Option<&str>) -> Self {
        Self {
            resources: resources.clone(),
            library: FontSystem::new_with_locale_and_db(String::new(), Database::new()),
            faces: HashMap::new(),
            fallbacks: None,
            locale: locale.map(han_locale),
            system: None,
            missing: HashSet::new(),
        }
    }

    /// Puts one of a file's faces in the library, unless it cannot be read. The names that it has do not matter.
    fn adopt(&mut self, source: Source, index: u32) -> Option<ID> {
        let family = self.library.db().len().to_string();
        let id = self.library.db_mut().push_face_info(FaceInfo {
            id: ID::dummy(),
            source,
            index,
            families: vec![(family, Language::English_UnitedStates)],
            post_script_name: String::new(),
            style: Style::Normal,
            weight: Weight::NORMAL,
            stretch: Stretch::Normal,
            monospaced: false,
        });
        let font = self.library.get_font(id, Weight::NORMAL)?;
        (font.metrics().units_per_em > 0 && font.metrics().glyph_count > 0).then_some(id)
    }

    fn load(&mut self, path: &str) -> Result<ID> {
        let bytes = self.resources.tree().read(path, LARGEST_FILE)?.bytes;
        self.adopt(Source::Binary(Arc::new(bytes)), 0).ok_or_else(|| {
            Error::new(format_args!("{path} is not a usable font")).help("use a TrueType or OpenType file.")
        })
    }

    fn face_at(&mut self, path: &str) -> Option<ID> {
        if let Some(&face) = self.faces.get(path) {
            return face;
        }
        let face = self.load(path).inspect_err(|problem| self.resources.warn(problem)).ok();
        self.faces.insert(path.into(), face);
        face
    }

    fn path_of(&self, font: Name) -> &'static str {
        if font == Name::NONE { GAME_FONT } else { self.resources.text_of(font) }
    }

    fn has_letter(&mut self, face: ID, letter: char) -> bool {
        self.library.get_font(face, Weight::NORMAL).is_some_and(|font| font.as_swash().charmap().map(letter) != 0)
    }

    fn fallbacks(&mut self) -> &mut Vec<ID> {
        if self.fallbacks.is_none() {
            let mut paths = self.resources.tree().list("fonts").unwrap_or_default();
            paths.retain(|path| path.rsplit_once('.').is_some_and(|(_, ending)| FONT_ENDINGS.contains(&ending)));
            self.fallbacks = Some(paths.iter().filter_map(|path| self.face_at(path)).collect());
        }
        self.fallbacks.get_or_insert_default()
    }

    /// Adds the system's best font for a letter to the fallbacks.
    fn adopt_from_system(&mut self, letter: char) -> Option<ID> {
        let locale = self.locale.clone()?;
        let system = self.system.get_or_insert_with(|| {
            tracing::debug!("listing the system's fonts, for {letter}");
            let mut installed = Database::new();
            installed.load_system_fonts();
            FontSystem::new_with_locale_and_db(locale, installed)
        });
        // The shaper panics with no font at all.
        let faces: Vec<ID> = system.db().faces().map(|face| face.id).collect();
        faces.into_iter().find(|&face| system.get_font(face, Weight::NORMAL).is_some())?;

        let any_font = AttrsList::new(&Attrs::new());
        let line = ShapeLine::new(system, &letter.to_string(), &any_font, Shaping::Advanced, 1);
        let glyph = line.spans.first()?.words.first()?.glyphs.first().filter(|glyph| glyph.glyph_id != 0)?;
        let (source, index) = system.db().face_source(glyph.font_id)?;
        let face = self.adopt(source, index)?;
        self.fallbacks().push(face);
        Some(face)
    }

    fn face_for(&mut self, letter: char, first: ID) -> Option<ID> {
        if self.has_letter(first, letter) {
            return Some(first);
        }
        if self.missing.contains(&letter) {
            return None;
        }
        let known = self.fallbacks().clone().into_iter().find(|&face| self.has_letter(face, letter));
        let face = known.or_else(|| self.adopt_from_system(letter).filter(|&face| self.has_letter(face, letter)));
        if face.is_none() {
            self.missing.insert(letter);
        }
        face
    }

    /// Gives an error if any letter of a text would be drawn as a box. With no name, it is in the game's font.
    pub fn check_letters(&mut self, text: &str, font: Name) -> Result {
        let path = self.path_of(font);
        let Some(first) = self.face_at(path) else { return Ok(()) };
        // Letters go first, so that punctuation comes from the font of the script that it is in.
        let (letters, signs): (Vec<char>, Vec<char>) =
            text.chars().filter(|&letter| is_visible(letter)).partition(|letter| letter.is_alphabetic());
        let mut missing = letters.into_iter().chain(signs).filter(|&letter| self.face_for(letter, first).is_none());
        let Some(letter) = missing.next() else { return Ok(()) };
        let outcome = match self.locale {
            Some(_) => "nor has any other font, so it is drawn as a box",
            None => "so it is a box unless the player's system has a font for it",
        };
        let message = format!("{path} has no letter {letter} (U+{:04X}), {outcome}", u32::from(letter));
        Err(Error::new(message).help("put a font that has it in a mod's data/fonts/, under any name."))
    }

    /// Which face each part of a text is set in, unless its font cannot be read.
    pub fn choose_faces(&mut self, text: &str, font: Name) -> Option<AttrsList> {
        let first = self.face_at(self.path_of(font))?;
        let mut faces = AttrsList::new(&Attrs::new().family(Family::Name(&self.family_of(first))));
        let mut face = first;
        for (index, letter) in text.char_indices() {
            // A joiner stays with the letter before it.
            if is_visible(letter) {
                face = self.face_for(letter, first).unwrap_or(first);
            } else if letter == ' ' {
                face = first;
            }
            if face != first {
                let family = self.family_of(face);
                faces.add_span(index..index + letter.len_utf8(), &Attrs::new().family(Family::Name(&family)));
            }
        }
        Some(faces)
    }

    fn family_of(&self, face: ID) -> String {
        self.library.db().face(face).map(|face| face.families[0].0.clone()).unwrap_or_default()
    }
}

/// A language as the shaper spells it, which decides whose shapes Chinese characters have: `zh-tw` is `zh-TW`.
fn han_locale(language: &str) -> String {
    match language.split_once(['-', '_']) {
        Some(("zh", region)) => format!("zh-{}", region.to_uppercase()),
        Some((language, _)) => language.into(),
        None => language.into(),
    }
}
