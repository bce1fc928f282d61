//! A score's file: which layers are heard in which mood, and its cues.

use super::mood::Mood;
use crate::{built_in, clip};
use sortie_sdk::{prelude::*, read::Located};

/// A mod that has a loop of either name has it played in each mission that names no music.
const USUAL_LOOPS: [&str; 2] = ["calm", "combat"];
/// A title's number is its sum of bytes, modulo this. It gives the campaign's missions all four of the game's scores.
const TITLE_PRIME: usize = 61;

sortie_sdk::settings! {
    pub struct ScoreFile in "score" {
        /// Whether the game may pick it for a mission that names no music.
        #[setting(default = false)]
        general: bool,
        /// Its pieces. The one that plays has the fiercest mood that the fight has reached.
        piece: Vec<PieceTable>,
        /// The cue in music/ that is played as the score starts.
        #[setting(names = "music")]
        opening: Option<Located<String>>,
        /// The cue in music/ for friends who arrive.
        #[setting(names = "music")]
        friends: Option<Located<String>>,
        /// The cue in music/ for enemies who arrive.
        #[setting(names = "music")]
        enemies: Option<Located<String>>,
        /// The cue in music/ for an ace who comes near.
        #[setting(names = "music")]
        ace: Option<Located<String>>,
        /// The cue in music/ for a fight that is won.
        #[setting(names = "music")]
        victory: Option<Located<String>>,
        /// The cue in music/ for the loss of the player's ship, or of the mission.
        #[setting(names = "music")]
        loss: Option<Located<String>>,
    }

    pub struct PieceTable in "score.piece" {
        /// Its beats in a minute.
        #[setting(range = 20.0..=400.0)]
        tempo: f64,
        /// Its beats in a bar.
        #[setting(default = 4.0, range = 1.0..=32.0)]
        beats: f64,
        /// The loop in music/ that is heard with no enemy about, and in each fiercer mood.
        #[setting(names = "music")]
        calm: Option<Located<String>>,
        /// The loop in music/ that is heard from when an enemy is about.
        #[setting(names = "music")]
        tension: Option<Located<String>>,
        /// The loop in music/ that is heard from when an enemy is near.
        #[setting(names = "music")]
        fight: Option<Located<String>>,
        /// The loop in music/ that is heard from when the player is badly hurt or outnumbered in a fight.
        #[setting(names = "music")]
        desperate: Option<Located<String>>,
        /// The loop in music/ that is heard in a fight with an ace.
        #[setting(names = "music")]
        ace: Option<Located<String>>,
    }
}

pub struct Layer {
    /// It is heard in this mood, and in fiercer ones.
    pub mood: Mood,
    pub file: Located<String>,
}

pub struct Piece {
    pub bar_seconds: f64,
    /// There is at least one, and the calmest comes first.
    pub layers: Vec<Layer>,
}

pub struct Score {
    /// There is at least one, and the calmest comes first.
    pub pieces: Vec<Piece>,
    pub file: ScoreFile,
}

impl Piece {
    fn new(table: PieceTable) -> Self {
        let files = [table.calm, table.tension, table.fight, table.desperate, table.ace];
        let layers = Mood::ALL.into_iter().zip(files).filter_map(|(mood, file)| Some(Layer { mood, file: file? }));
        Self { bar_seconds: 60.0 * table.beats / table.tempo, layers: layers.collect() }
    }
}

impl Score {
    pub fn read(host: &Host, path: &str) -> Result<Self> {
        let mut file: ScoreFile = host.document(path, "score")?;
        let mut pieces: Vec<Piece> = std::mem::take(&mut file.piece).into_iter().map(Piece::new).collect();
        if pieces.is_empty() || pieces.iter().any(|piece| piece.layers.is_empty()) {
            let error = Error::new(format_args!("{path} needs a loop in each [[piece]], and at least one piece"));
            return Err(error.help("name the loop with `calm`, `tension`, `fight`, `desperate` or `ace`."));
        }
        pieces.sort_by_key(|piece| piece.layers[0].mood);
        for pair in pieces.windows(2) {
            let next = &pair[1].layers[0];
            if let Some(hidden) = pair[0].layers.iter().find(|layer| layer.mood >= next.mood) {
                let message = format!(
                    "{:?} is never heard, as the piece with {:?} plays then",
                    hidden.file.value, next.file.value
                );
                return Err(Error::new(message).help("give each piece moods of its own.").at(hidden.file.span));
            }
        }
        Ok(Self { pieces, file })
    }

    /// The index of the piece for a mood. There is none for a mood that is calmer than every piece.
    pub fn piece_for(&self, mood: Mood) -> Option<usize> {
        self.pieces.iter().rposition(|piece| piece.layers[0].mood <= mood)
    }
}

pub fn path(name: &str) -> String {
    format!("scores/{name}.toml")
}

/// The names of all the scores.
pub fn names(host: &Host) -> Result<Vec<String>> {
    let paths = host.files.list("scores".into())?;
    let names = paths.iter().filter_map(|path| path.strip_prefix("scores/")?.strip_suffix(".toml"));
    Ok(names.filter(|name| !name.ends_with(".patch")).map(String::from).collect())
}

/// The score of this name. There is none if a file in music/ has the name, as that is played instead.
pub fn named(host: &Host, name: &Located<String>) -> Result<Option<Score>> {
    let path = path(&name.value);
    if clip::existing(host, &format!("music/{}", name.value))?.is_some() || !host.files.exists(path.as_str().into())? {
        return Ok(None);
    }
    Score::read(host, &path).map(Some)
}

/// The music for a mission that names none. One title always gets the same.
pub fn pick(host: &Host, title: &str) -> Result<Vec<Located<String>>> {
    for name in USUAL_LOOPS {
        if clip::existing(host, &format!("music/{name}"))?.is_some() {
            return Ok(USUAL_LOOPS.map(built_in).into());
        }
    }
    let mut general = Vec::new();
    for name in names(host)? {
        if crate::or_warn(host, Score::read(host, &path(&name))).is_some_and(|score| score.file.general) {
            general.push(built_in(&name));
        }
    }
    if general.is_empty() {
        return Ok(general);
    }
    let number = title.bytes().map(usize::from).sum::<usize>() % TITLE_PRIME;
    Ok(vec![general.swap_remove(number % general.len())])
}
