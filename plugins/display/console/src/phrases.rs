//! What a commander might say, and the orders that it stands for. `plain.rs` reads these tables.

/// One way of giving some orders.
pub struct Phrase {
    /// Words that a line must have, in this order, with any others between. `|` joins words of which one will do.
    pub says: &'static str,
    /// The orders, in which three signs stand for a word that the rest of the line gives. `@` is a ship, and `?` is any
    /// of the words that can come there. `*` is like `?`, but is the first of those if the line names none.
    pub means: &'static [&'static str],
}

const fn phrase(says: &'static str, means: &'static [&'static str]) -> Phrase {
    Phrase { says, means }
}

const ATTACK: &str = "attack|engage|destroy|kill|hit|sink|fight";
const FIRE: &str = "fire|shoot|blast";
const GO: &str = "warp|jump|go|head|travel|course|take|fly|move|return|approach|intercept|chase|follow|close|pursue";
const TORPEDOES: &str = "torpedo|torpedoes|torpedos|missile|missiles";

/// The first that fits a line is taken, so the more particular come first.
pub const PHRASES: &[Phrase] = &[
    phrase("hold|cease|stop|check fire|firing|shooting|attacking", &["fire cease"]),
    phrase("fix|repair|mend|patch hull|armour|armor", &["hail repairs"]),
    phrase("hail|call|ask|request|contact|dock", &["hail ?"]),
    phrase("dock", &["hail repairs", "hail supplies"]),
    phrase("resupply|rearm|refuel|restock", &["hail supplies"]),
    phrase("fix|repair|mend|patch|restore", &["repair * *"]),
    phrase("damage control", &["repair * *"]),
    phrase("status|report|damage|condition|sitrep", &["damage"]),
    phrase("shields|shield fore|forward|front|ahead", &["shields fore"]),
    phrase("fore|forward|front shields|shield", &["shields fore"]),
    phrase("shields|shield aft|back|rear|astern", &["shields aft"]),
    phrase("aft|rear shields|shield", &["shields aft"]),
    phrase("shields|shield down|off|even|normal", &["shields even"]),
    phrase("lower|drop|balance shields|shield", &["shields even"]),
    phrase("shields|shield|brace", &["shields up"]),
    phrase("power|divert weapons|lasers", &["power guns"]),
    phrase("power|divert", &["power ?"]),
    phrase("recall|land|recover", &["recall"]),
    phrase("fighters|wing home|back|return|aboard", &["recall"]),
    phrase(TORPEDOES, &["target @", "fire torpedo"]),
    phrase(TORPEDOES, &["fire torpedo"]),
    phrase("fighters|wing attack|engage|destroy|kill|stop|intercept|at|after|against", &["target @", "attack"]),
    phrase("fighters|wing attack|engage", &["attack"]),
    phrase("launch|scramble|deploy two|2|pair", &["launch pair"]),
    phrase("launch|scramble|deploy one|1|fighter", &["launch one"]),
    phrase("launch|scramble|deploy", &["launch wing"]),
    phrase("send|release fighters|wing", &["launch wing"]),
    phrase("fire|shoot guns|lasers|phasers|cannon", &["target @", "fire guns"]),
    phrase("fire|shoot guns|lasers|phasers|cannon", &["fire guns"]),
    phrase(FIRE, &["target @", "fire all"]),
    phrase(FIRE, &["fire all"]),
    phrase("weapons free", &["fire all"]),
    phrase("battle|action|red stations|alert", &["shields up", "fire all"]),
    phrase(ATTACK, &["target @", "steer target", "fire all", "attack"]),
    phrase("stop", &["target @", "steer target", "fire all", "attack"]),
    phrase("retreat|flee|escape|emergency", &["warp emergency"]),
    phrase(GO, &["warp ?"]),
    phrase(GO, &["target @", "steer target", "speed full"]),
    phrase(ATTACK, &["steer target", "fire all", "attack"]),
    phrase("stop|halt", &["speed stop"]),
    phrase("hold position", &["speed stop"]),
    phrase("half", &["speed half"]),
    phrase("slow|slower|slowly|quarter", &["speed slow"]),
    phrase("full|flank|maximum|max|faster|ahead|forward", &["speed full"]),
    phrase("steady|straight", &["steer steady"]),
    phrase("turn|face|steer", &["target @", "steer target"]),
    phrase("turn|face|steer|intercept|chase|pursue target|it|them|her|enemy", &["steer target"]),
    phrase("scan", &["target @", "scan"]),
    phrase("target|aim|lock|track", &["target @"]),
    phrase("target|aim|lock|track enemy|closest|next|something", &["target nearest"]),
    phrase("map|chart|where", &["map"]),
    phrase("inventory|stores", &["cargo"]),
    phrase("hide|decloak|uncloak", &["cloak"]),
    phrase("help|orders|commands|what|how", &["help"]),
];

/// Everyday words, each with the word of an argument that it stands for.
pub const SYNONYMS: [(&str, &str); 12] = [
    ("guns", "lasers"),
    ("weapons", "lasers"),
    ("radar", "sector"),
    ("sensors", "sector"),
    ("tubes", "launchers"),
    ("screen", "viewscreen"),
    ("steering", "navigation"),
    ("air", "life"),
    ("jump", "warp"),
    ("hyperdrive", "warp"),
    ("doctor", "medical"),
    ("balance", "even"),
];

/// A line with one of these is not guessed at, as it may mean the opposite of its other words.
pub const DENIALS: [&str; 7] = ["not", "no", "don", "dont", "never", "belay", "cancel"];
/// These stand between two orders in one line.
pub const JOINERS: [&str; 2] = ["and", "then"];
