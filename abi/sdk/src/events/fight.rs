//! Events of a fight: rounds, the damage that they do, and what becomes of pilots.

use sortie_abi::{
    data::{Object, Text},
    space::Vec3,
};

crate::events! {
    pub(super) const FIGHT_EVENTS;

    /// A player has chosen a target.
    pub struct Targeted = "targeted" in Simulation {
        /// The player's ship.
        ship: Object,
        /// The target, or none.
        target: Object,
        /// One more than the index of the part that is aimed at, or 0 for the whole ship.
        part: u32,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// A ship has fired a round.
    pub struct Fired = "fired" in Simulation {
        /// The ship.
        ship: Object,
        /// The name of the munition.
        munition: Text,
        /// `gun`, `turret` or `rack`. A round that a script fires has none.
        from: Option<Text>,
        /// Where the round started, in the world.
        at: Option<Vec3>,
        /// Which way it was pointing.
        forward: Option<Vec3>,
    }

    /// A ship has begun to charge a beam. The event `fired` is raised with it.
    pub struct BeamCharging = "beam_charging" in Simulation {
        /// The ship.
        ship: Object,
        /// The name of the munition.
        munition: Text,
        /// What it is aimed at, or none.
        target: Object,
        /// The beam's number.
        id: i64,
        /// Where its muzzle is, in the world.
        at: Vec3,
        /// How long it charges for.
        ticks: u32,
    }

    /// A beam has charged, and begins to burn.
    pub struct BeamLit = "beam_lit" in Simulation {
        /// The ship that fires it.
        ship: Object,
        /// The name of the munition.
        munition: Text,
        /// What it is aimed at, or none.
        target: Object,
        /// The beam's number.
        id: i64,
        /// Where its muzzle is, in the world.
        at: Vec3,
        /// How long it will burn for.
        ticks: u32,
    }

    /// A beam has gone out, or its charge has been cut short.
    pub struct BeamEnded = "beam_ended" in Simulation {
        /// The ship that fired it.
        ship: Object,
        /// The name of the munition.
        munition: Text,
        /// The beam's number.
        id: i64,
    }

    /// A capital ship has blown up, and its hull stays as a solid wreck.
    pub struct Wrecked = "wrecked" in Simulation {
        /// The ship, which is about to be removed.
        ship: Object,
        /// The wreck, which has the same model and stands in the same place.
        wreck: Object,
    }

    /// A round has struck something.
    pub struct Impact = "impact" in Simulation {
        /// The name of the munition.
        munition: Text,
        /// What it struck.
        ship: Object,
        /// The ship that fired it.
        by: Object,
        /// What sort of thing that is: `living`, `inert` or `scenery`.
        with: Text,
        /// Where, in the world.
        at: Vec3,
        /// Which way the surface faces there, in the world's frame.
        normal: Vec3,
    }

    /// A round has bounced off something.
    pub struct Bounced = "bounced" in Simulation {
        /// The name of the munition.
        munition: Text,
        /// What it bounced off.
        ship: Object,
        /// The ship that fired it.
        by: Object,
        /// Where, in the world.
        at: Vec3,
        /// Which way the surface faces there, in the world's frame.
        normal: Vec3,
    }

    /// A round has exploded.
    pub struct Burst = "burst" in Simulation {
        /// The name of the munition.
        munition: Text,
        /// The ship that fired it.
        by: Object,
        /// Where, in the world.
        at: Vec3,
        /// How far the blast reaches.
        radius: f64,
    }

    /// A round has sent out a shock wave.
    pub struct Wave = "wave" in Simulation {
        /// The name of the munition.
        munition: Text,
        /// The ship that fired it.
        by: Object,
        /// Where, in the world.
        at: Vec3,
        /// How far the wave will reach.
        radius: f64,
        /// How long it takes to get there.
        ticks: u32,
    }

    /// A round has run out, having struck nothing.
    pub struct Spent = "spent" in Simulation {
        /// The name of the munition.
        munition: Text,
        /// The ship that fired it.
        by: Object,
        /// Where, in the world.
        at: Vec3,
    }

    /// A countermeasure has drawn a missile off.
    pub struct Decoyed = "decoyed" in Simulation {
        /// The ship that dropped the countermeasure.
        ship: Object,
        /// The name of the missile.
        munition: Text,
    }

    /// A ship has taken a blow.
    pub struct Hit = "hit" in Simulation {
        /// The ship.
        ship: Object,
        /// Whoever dealt it, or none.
        by: Object,
        /// Where, in the ship's own frame.
        at: Vec3,
        /// What it cost the shields.
        shield: f64,
        /// What it cost the armour.
        armour: f64,
        /// Whether there was a shield in its way.
        shielded: bool,
        /// `shot`, `missile`, `torpedo`, `beam`, `wave` or `collision`.
        cause: Text,
        /// The index of the part that was hit, from 0.
        part: u32,
    }

    /// A ship has run into another, or into the ground.
    pub struct Collided = "collided" in Simulation {
        /// The ship.
        ship: Object,
        /// What it ran into.
        with: Object,
        /// Where, in the world.
        at: Vec3,
        /// How fast they were closing, in units a step.
        speed: f64,
    }

    /// A capital ship has lost one of its components.
    pub struct ComponentLost = "component_lost" in Simulation {
        /// The ship.
        ship: Object,
        /// Whoever destroyed it, or none.
        by: Object,
        /// The name of the component's part.
        name: Text,
        /// The index of that part, from 0.
        part: u32,
    }

    /// A player has hurt a ship of their own side enough to be warned.
    pub struct FriendlyFire = "friendly_fire" in Simulation {
        /// The ship that was hurt.
        ship: Object,
        /// The player's ship.
        by: Object,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// A player has destroyed a friend, and is called home.
    pub struct Recalled = "recalled" in Simulation {
        /// The player's ship.
        ship: Object,
        /// The player's seat.
        seat: Option<usize>,
    }

    /// A ship is lost, and there is still time to eject.
    pub struct Doomed = "doomed" in Simulation {
        /// The ship.
        ship: Object,
        /// Whoever doomed it, or none.
        by: Object,
        /// The seat of its player, if it has one.
        seat: Option<usize>,
    }

    /// A pilot has ejected.
    pub struct Ejected = "ejected" in Simulation {
        /// The ship that they left.
        ship: Object,
        /// The pod that they left in.
        pod: Object,
    }

    /// It is settled what becomes of a player who ejected.
    pub struct Fate = "fate" in Simulation {
        /// Their pod.
        ship: Object,
        /// `rescued`, `captured` or `killed`.
        fate: Text,
        /// The player's seat.
        seat: Option<usize>,
    }
}
