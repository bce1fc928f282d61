//! A party of players on several machines, as menus see it. It lasts from one mission to the next.

use crate::data::{Event, Fields, Text};
use abi_stable::std_types::{ROption, RSlice, RStr, RVec};

crate::codes! {
    /// How far a party reaches.
    ReachKind {
        /// One address of this machine. Nobody is contacted but the other players.
        ADDRESS = 0,
        /// As `ADDRESS`, and the game is announced on the local network.
        LOCAL_NETWORK = 1,
        /// A relay brings together players who cannot reach each other.
        INTERNET = 2,
    }
}

crate::codes! {
    /// What sort of machine is contacted.
    ContactKind {
        /// The host of a game.
        PEER = 0,
        /// A relay.
        RELAY = 1,
        /// The system's name server, which is asked for this name.
        DNS = 2,
        /// Each machine on the local network.
        MULTICAST = 3,
    }
}

crate::codes! {
    /// How this machine stands with a party.
    Stage {
        /// It is in none.
        IDLE = 0,
        /// It is opening a game, or looking for one, or has lost it and is trying again.
        CONNECTING = 1,
        /// The host has other mods or settings, and [`Lobby::agree`] would take them.
        ASKING = 2,
        /// The host's mods are on their way.
        FETCHING = 3,
        /// It is in the party, between flights.
        LOBBY = 4,
        /// A flight is being loaded, here or elsewhere, and its clock has not started.
        LOADING = 5,
        /// It is simulating the flight so far.
        CATCHING_UP = 6,
        /// It is in a flight.
        FLYING = 7,
        /// It is out of the party, and [`Room::problem`] says why.
        ENDED = 8,
    }
}

crate::codes! {
    /// Why a machine is not in a party.
    Cause {
        /// Nothing is wrong.
        NONE = 0,
        /// The host did not answer, or this machine could not open its own address.
        UNREACHABLE = 1,
        /// The invite's secret, or the code, is wrong.
        SECRET = 2,
        /// There is no seat left.
        FULL = 3,
        /// The game, or a plugin, is of another version.
        VERSION = 4,
        /// The mods differ.
        MODS = 5,
        /// The settings differ.
        SETTINGS = 6,
        /// A file that the mission reads differs, or the mission cannot be loaded.
        CONTENT = 7,
        /// The host has put this player out.
        KICKED = 8,
        /// A limit of size or rate was passed, or a message made no sense.
        LIMIT = 9,
        /// The host has stopped answering.
        LOST = 10,
        /// The host has closed the game.
        CLOSED = 11,
        /// This machine's simulation has departed from the host's.
        DESYNC = 12,
    }
}

crate::codes! {
    /// What a line of the chat is.
    LineKind {
        /// A player said it.
        SAID = 0,
        /// They have joined.
        JOINED = 1,
        /// They have left.
        LEFT = 2,
        /// Their connection has failed, or been cut. The text says why.
        DROPPED = 3,
        /// They are back.
        RETURNED = 4,
        /// The host has put them out.
        KICKED = 5,
    }
}

crate::record! {
    /// Whom this machine may contact.
    pub struct Reach {
        /// How far.
        pub kind: ReachKind,
        /// The address to bind, as `127.0.0.1:7400`. Empty is each of this machine's, with any port.
        pub address: Text,
        /// For the internet, the address of a relay. Empty is the usual ones, or the one that an invite names.
        pub relay: Text,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// Someone who would be contacted.
    pub struct Contact {
        /// What they are.
        pub kind: ContactKind,
        /// Their address or name.
        pub address: Text,
    }

    /// A game to open.
    pub struct Hosting {
        /// Whom it may contact.
        pub reach: Reach,
        /// What it is called.
        pub title: Text,
        /// The most players that it takes, from 1 to 8.
        pub most: u32,
        /// The name of the player at this machine.
        pub name: Text,
        /// Nobody plays at this machine.
        pub is_dedicated: bool,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// A game to join.
    pub struct Joining {
        /// Whom this machine may contact.
        pub reach: Reach,
        /// An invite, or a [`ListedGame`]'s.
        pub invite: Text,
        /// For a listed game, the code that its host sees.
        pub code: Text,
        /// The player's name.
        pub name: Text,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// A game that is announced on the local network.
    pub struct ListedGame {
        /// What it is called.
        pub title: Text,
        /// How many players it has.
        pub players: u32,
        /// How many it takes.
        pub most: u32,
        /// Whether they are in a flight.
        pub is_flying: bool,
        /// An invite with no secret. It only lets in a player who has the code too.
        pub invite: Text,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// A mod of the host's that this machine lacks.
    pub struct WantedMod {
        /// Its id.
        pub id: Text,
        /// Its version.
        pub version: Text,
        /// The size of its files.
        pub bytes: u64,
    }

    /// Why this machine is not in a party, or what it is being asked.
    pub struct Problem {
        /// What sort of problem it is.
        pub cause: Cause,
        /// A sentence for the player.
        pub message: Text,
        /// Each thing that differs, as a sentence.
        pub details: RVec<Text>,
        /// What to do about it.
        pub help: Text,
        /// Whether [`Lobby::agree`] would mend it.
        pub can_agree: bool,
        /// The mods that agreeing would fetch.
        pub mods: RVec<WantedMod>,
        /// After a desync, the path of its report.
        pub report: Text,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// One player of a party.
    pub struct Member {
        /// It stays theirs for as long as the party lasts.
        pub id: u32,
        /// Their name, which no other member has.
        pub name: Text,
        /// Their seat in the latest flight.
        pub seat: ROption<u32>,
        /// Their round trip to the host, in milliseconds.
        pub ping: u32,
        /// Whether they play at the machine that hosts.
        pub is_host: bool,
        /// Whether they have said that they are ready. A launch clears it.
        pub is_ready: bool,
        /// One who drops out of a flight stays a member until it ends, as they may return.
        pub is_connected: bool,
        /// They are silent or far behind, so the computer flies for them.
        pub is_lagging: bool,
        /// Whatever their menus say of them. Its table `ship` is what their seat carries into a flight.
        pub profile: Fields,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// One line of the chat.
    pub struct Line {
        /// It rises with each line.
        pub serial: u32,
        /// What it is.
        pub kind: LineKind,
        /// The member who said it, or whom it is about.
        pub member: u32,
        /// Their name then.
        pub name: Text,
        /// What they said.
        pub text: Text,
    }

    /// The party as it stands.
    pub struct Room {
        /// How this machine stands with it.
        pub stage: Stage,
        /// What is wrong, or being asked.
        pub problem: Problem,
        /// While fetching or catching up, the share that is done, from 0 to 1.
        pub progress: f64,
        /// The text that lets another player in.
        pub invite: Text,
        /// For the host of a game that is listed, the short code that lets a player in.
        pub code: Text,
        /// What the game is called.
        pub title: Text,
        /// The most players that it takes.
        pub most: u32,
        /// Whether this machine hosts it.
        pub is_host: bool,
        /// Whether nobody plays at the machine that hosts it.
        pub is_dedicated: bool,
        /// The id of the member at this machine.
        pub own: ROption<u32>,
        /// Whatever the host's menus say is to be flown.
        pub plan: Fields,
        /// In the order in which they came.
        pub members: RVec<Member>,
        /// The latest hundred lines.
        pub chat: RVec<Line>,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// The party, for menus. No call waits for the network, and [`Lobby::room`] shows what comes of each.
    Lobby, LobbyRef, lobby_table = "lobby" {
        /// Who would be contacted in joining with this invite, or with none in hosting. It contacts nobody.
        fn contacts(reach: &Reach, invite: RStr<'_>) -> RVec<Contact>;
        /// Leaves any party, and opens a new one.
        fn host(hosting: &Hosting) -> ();
        /// Leaves any party, and joins another.
        fn join(joining: &Joining) -> ();
        /// Joins the last party again, in the same seat if it is still free.
        fn rejoin() -> ();
        /// Takes the host's settings and mods for as long as this party lasts, and fetches those that are missing.
        fn agree() -> ();
        /// Leaves the party, or closes it. The stage is then `IDLE`.
        fn leave() -> ();
        /// Starts or stops asking the local network for its games.
        fn browse(is_on: bool) -> ();
        /// The games that have answered.
        fn games() -> RVec<ListedGame>;
        /// The party as it stands.
        fn room() -> Room;
        /// Gives this machine's player another name.
        fn set_name(name: RStr<'_>) -> ();
        /// Tells everyone of this machine's player. It may be set before hosting or joining, and is kept.
        fn set_profile(profile: &Fields) -> ();
        /// Says whether this machine's player is ready.
        fn set_ready(is_ready: bool) -> ();
        /// Adds a line to the chat.
        fn say(text: RStr<'_>) -> ();
        /// For the host: tells everyone what is to be flown.
        fn set_plan(plan: &Fields) -> ();
        /// For the host: puts a member out for as long as the party lasts.
        fn kick(member: u32) -> ();
        /// For the host: starts the request `fly` or `resume` on every machine.
        /// `members` take the first of the `seats`, in order.
        fn launch(request: &Event, members: RSlice<'_, u32>, seats: u32) -> ();
        /// For the host: ends the flight for everyone. They stay in the party.
        fn recall() -> ();
    }
}
