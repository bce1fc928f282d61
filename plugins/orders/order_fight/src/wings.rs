//! Who flies with whom, who is an ace, and the targets that follow from that.

use crate::pilots::Style;
use sortie_sdk::prelude::*;

/// Partners that are further apart than this each fight alone.
const PAIR_RANGE: f64 = 40_000.0;
/// A pilot stays after whoever has hit them, or their partner, for this long.
const GRUDGE: Ticks = Ticks(700);
/// A pilot turns on a player who has them or their partner as a target within this distance.
const CHALLENGE_RANGE: f64 = 30_000.0;
/// An ace goes for any player within this distance.
const HUNTING_RANGE: f64 = 150_000.0;

sortie_sdk::plain! {
    /// The column `sortie.wing`: a ship's place among those that it flies with.
    pub struct Place {
        /// A wingman's leader, or a leader's first wingman. A ship that flies alone has none.
        pub partner: Object,
        /// It is 0 for a leader.
        number: u32,
    }
}

impl Place {
    pub fn is_wingman(&self) -> bool {
        self.number > 0
    }
}

pub struct Wings {
    game: Combat,
    places: Column<Place>,
    /// 1 for an ace.
    aces: Column<u32>,
    /// 1 for a ship that the players' wingmen leave to them.
    left_to_players: Column<u32>,
}

impl Wings {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            places: host.column("sortie.wing")?,
            aces: host.column("sortie.ace")?,
            left_to_players: host.column("sortie.left_to_players")?,
        })
    }

    pub fn place(&self, view: &View, ship: Object) -> Place {
        self.places.read(view, ship)
    }

    pub fn is_ace(&self, view: &View, ship: Object) -> bool {
        self.aces.read(view, ship) != 0
    }

    pub fn set_ace(&self, world: &mut World, ship: Object, is_ace: bool) {
        self.aces.change(world, ship, |row| *row = is_ace.into());
    }

    pub fn set_left_to_players(&self, world: &mut World, ship: Object, is_left: bool) {
        self.left_to_players.change(world, ship, |row| *row = is_left.into());
    }

    /// Whether a ship leaves a target to a player of its side.
    pub fn is_left_to_players(&self, view: &View, ship: Object, target: Object) -> bool {
        let side = |ship: Object| self.game.side_of(view, ship);
        self.left_to_players.read(view, target) != 0
            && self.game.players(view).any(|(_, player)| side(player) == side(ship))
    }

    /// Forms wings of ships that were made one after another, and are alike in type, side and group.
    pub fn form(&self, world: &mut World, ships: &[(Object, &Style)]) {
        let likeness = |&(ship, style): &(Object, &Style)| {
            let row = self.game.ships.read(world, ship);
            (row.kind, row.side, row.group, style.name)
        };
        let runs: Vec<_> = ships.chunk_by(|one, other| likeness(one) == likeness(other)).collect();
        for wing in runs.into_iter().flat_map(|run| run.chunks(run[0].1.wing_size)) {
            let [(leader, _), (second, _), ..] = *wing else { continue };
            self.places.change(world, leader, |place| place.partner = second);
            for (number, &(wingman, _)) in (1..).zip(&wing[1..]) {
                self.places.change(world, wingman, |place| *place = Place { partner: leader, number });
            }
        }
    }

    /// A ship's partner, while the two are together.
    pub fn partner_near(&self, view: &View, ship: Object) -> Option<Object> {
        let partner = self.place(view, ship).partner;
        let is_together =
            self.game.is_intact(view, partner) && (view.position(partner) - view.position(ship)).norm() < PAIR_RANGE;
        is_together.then_some(partner)
    }

    /// The small enemy that has lately hit a ship.
    fn attacker_of(&self, view: &View, ship: Object) -> Option<Object> {
        let &Hull { attacker, attacked_on, .. } = self.game.hulls.get(view, ship)?;
        let is_recent = view.tick() - attacked_on < GRUDGE.0;
        (is_recent && self.is_small_enemy(view, ship, attacker)).then_some(attacker)
    }

    fn is_small_enemy(&self, view: &View, ship: Object, other: Object) -> bool {
        self.game.are_enemies(view, ship, other) && !self.game.is(view, other, ShipFlags::CAPITAL)
    }

    /// The player who has lately hit a ship or its partner. It comes before the ship's orders.
    pub fn player_to_turn_on(&self, view: &View, ship: Object) -> Option<Object> {
        let pair = [Some(ship), self.partner_near(view, ship)].into_iter().flatten();
        let mut attackers = pair.filter_map(|member| self.attacker_of(view, member));
        attackers.find(|&attacker| self.game.seat_of(view, attacker).is_some())
    }

    /// The targets that a pilot would rather have than the nearest, the best first.
    pub fn favourites(&self, view: &View, ship: Object) -> impl Iterator<Item = Object> {
        let partner = self.partner_near(view, ship);
        let partners_attacker = partner.and_then(|partner| self.attacker_of(view, partner));
        let leader = partner.filter(|_| self.place(view, ship).is_wingman());
        let leaders_target = leader.map(|leader| self.game.aims.read(view, leader).target);
        let found = [self.challenger(view, ship, partner), partners_attacker, leaders_target];
        found.into_iter().flatten().filter(move |&other| self.game.are_enemies(view, ship, other))
    }

    /// The nearest player who is after a ship or its partner, or whom an ace is after.
    fn challenger(&self, view: &View, ship: Object, partner: Option<Object>) -> Option<Object> {
        let distance = |player: &Object| (view.position(*player) - view.position(ship)).norm();
        let players = self.game.players(view).map(|(_, player)| player);
        let challengers = players.filter(|player| {
            let target = self.game.aims.read(view, *player).target;
            let is_after_it = (target == ship || Some(target) == partner) && distance(player) < CHALLENGE_RANGE;
            let is_hunted = self.is_ace(view, ship) && distance(player) < HUNTING_RANGE;
            (is_after_it || is_hunted) && self.is_small_enemy(view, ship, *player)
        });
        challengers.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}
