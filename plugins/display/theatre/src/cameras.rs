//! Where the theatre puts the free camera: behind a ship, inside it, or loose.

use sortie_sdk::{
    host::HOST,
    math::{locate, seen_from},
    paint::{Frame, Point, SceneRef, project},
    prelude::*,
    rig::{FREE_CAMERA, FreeCameraRef, Rig, RigExt, RigFlags},
};

/// Where the camera is that follows a ship, and where it looks, in the ship's frame and in its radii.
const CHASE_EYE: Vector = Vector::new(0.0, -1.1, -3.6);
const CHASE_FOCUS: Vector = Vector::new(0.0, -0.3, 0.0);
/// Where the camera that looks over a preview is, from the player's ship.
const OVERVIEW_EYE: Vector = Vector::new(18_000.0, -20_000.0, -30_000.0);
/// No ship is taken to be smaller than this.
const LEAST_RADIUS: f64 = 100.0;
/// A camera that is set loose with no ship in view has its focus this far ahead.
const LOOSE_DISTANCE: f64 = 5000.0;
/// A click picks a ship whose middle is within this share of the frame's height.
const PICKING_REACH: f32 = 0.04;

pub struct Cameras {
    game: Game,
    scene: SceneRef,
    pub free: FreeCameraRef,
}

impl Cameras {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, scene: host.need(HOST)?, free: host.need(FREE_CAMERA)? })
    }

    pub fn rig(&self) -> Result<Option<Rig>> {
        Ok(self.free.rig()?.into_option())
    }

    /// The ship that the camera follows, or else that of the seat that is shown. It may be gone.
    pub fn subject(&self, view: &View) -> Result<Object> {
        let anchor = self.rig()?.map(|rig| rig.anchor).filter(|&anchor| anchor != Object::NONE);
        Ok(anchor.unwrap_or(self.game.local_seat(view).ship))
    }

    fn can_be_followed(&self, view: &View, ship: Object) -> bool {
        self.game.is_intact(view, ship)
            && !self.game.is(view, ship, ShipFlags(ShipFlags::SCENERY.0 | ShipFlags::VANISHED.0))
    }

    fn behind(&self, view: &View, ship: Object) -> Rig {
        let radius = self.game.ships.read(view, ship).radius.max(LEAST_RADIUS);
        Rig { anchor: ship, flags: RigFlags::TURNS, ..Rig::looking(CHASE_EYE * radius, CHASE_FOCUS * radius) }
    }

    pub fn follow(&self, view: &View, ship: Object) -> Result {
        self.free.set_rig(&self.behind(view, ship))
    }

    /// Follows the ship after the one that it is on, or the one before. The first is the player's own.
    pub fn follow_another(&self, view: &View, is_forward: bool) -> Result {
        let subject = self.subject(view)?;
        if self.rig()?.is_none_or(|rig| rig.anchor == Object::NONE) && self.can_be_followed(view, subject) {
            return self.follow(view, subject);
        }
        let ships: Vec<Object> = view.objects().filter(|&ship| self.can_be_followed(view, ship)).collect();
        let next = if is_forward {
            ships.iter().find(|ship| ship.slot > subject.slot).or(ships.first())
        } else {
            ships.iter().rfind(|ship| ship.slot < subject.slot).or(ships.last())
        };
        next.map_or(Ok(()), |&ship| self.follow(view, ship))
    }

    /// Follows the ship that is drawn nearest to a pixel, if one is near it.
    pub fn follow_picked(&self, view: &View, frame: &Frame, [x, y]: Point) -> Result {
        let camera = self.scene.camera()?;
        let mut reach = PICKING_REACH * frame.height;
        let mut picked = None;
        for ship in view.objects().filter(|&ship| ship != camera.inside && self.can_be_followed(view, ship)) {
            let Some([ship_x, ship_y]) = project(&camera, frame, view.position(ship)) else { continue };
            let distance = sortie_sdk::libm::hypotf(ship_x - x, ship_y - y);
            if distance < reach {
                reach = distance;
                picked = Some(ship);
            }
        }
        picked.map_or(Ok(()), |ship| self.follow(view, ship))
    }

    /// Looks out from the ship's eye, or at the ship again.
    pub fn toggle_inside(&self, view: &View) -> Result {
        let ship = self.subject(view)?;
        if !self.can_be_followed(view, ship) {
            return Ok(());
        }
        if self.rig()?.is_some_and(|rig| rig.flags.has(RigFlags::INSIDE)) {
            return self.follow(view, ship);
        }
        let mut focus = Vector::zeros();
        if let Some(eye) = view.attachments(ship, const { Name::new("eye") }).next() {
            let position = view.attachment_place(ship, eye, When::Now).translation.vector;
            focus = seen_from(&view.place_at(ship, When::Now), position);
        }
        let flags = RigFlags(RigFlags::TURNS.0 | RigFlags::INSIDE.0);
        self.free.set_rig(&Rig { focus: focus.abi(), anchor: ship, flags, ..Rig::default() })
    }

    /// Leaves the camera where it is, to be flown. One that is inside a ship comes out behind it.
    pub fn set_loose(&self, view: &View) -> Result {
        let camera = self.scene.camera()?;
        let mut eye = camera.pose.na();
        if view.is_alive(camera.inside) {
            eye = view.place(camera.inside) * self.behind(view, camera.inside).place();
        }
        let subject = self.subject(view)?;
        let ahead = seen_from(&eye, view.position(subject)).z;
        let distance = if view.is_alive(subject) && ahead > LEAST_RADIUS { ahead } else { LOOSE_DISTANCE };
        let focus = locate(&eye, Vector::z() * distance).abi();
        let zoom = self.rig()?.map_or(0.0, |rig| rig.zoom);
        self.free.set_rig(&Rig { focus, rotation: eye.rotation.abi(), distance, zoom, ..Rig::default() })
    }

    /// Looks down on the player's ship from far off, if there is one.
    pub fn look_over(&self, view: &View) -> Result {
        let anchor = self.game.local_seat(view).ship;
        if !view.is_alive(anchor) {
            return Ok(());
        }
        self.free.set_rig(&Rig { anchor, ..Rig::looking(OVERVIEW_EYE, Vector::zeros()) })
    }

    /// What the view is, in words.
    pub fn describe(&self, view: &View) -> Result<String> {
        Ok(match self.rig()? {
            None if view.seat_count() > 1 => tr!("Player {number}'s view", number = view.local_seat() + 1),
            None => tr!("Pilot's view").into(),
            Some(rig) if !view.is_alive(rig.anchor) => tr!("Free camera").into(),
            Some(rig) if rig.flags.has(RigFlags::INSIDE) => {
                tr!("Inside {ship}", ship = self.game.title(view, rig.anchor))
            }
            Some(rig) => tr!("Following {ship}", ship = self.game.title(view, rig.anchor)),
        })
    }
}
