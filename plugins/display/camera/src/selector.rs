//! Decides which view is on: the free camera, then another player's ship for one who is out of the mission, then a
//! locked view, then the mission's shots, then a cut to a big kill, then the player's own.

use crate::{
    free::FreeView,
    kill_cut::KillCut,
    player_views::PlayerViews,
    shots::{MissionShots, circle_first_ship},
    spectator::Spectator,
};
use sortie_sdk::{
    abi::game::camera::COCKPIT,
    events::CameraState,
    host::call,
    math::nose,
    paint::{CameraView, CameraViewRef, Frame, Shot, ShotFlags, undrawn_frame},
    prelude::*,
};
use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

/// The name of the view of whoever has no ship of their own to look from.
pub const SPECTATOR: Name = Name::new("spectator");

/// The view that is on.
pub struct ActiveView {
    pub shot: Shot,
    pub name: Name,
    /// The tick of the cut to it.
    pub since: u32,
    /// The tick from which its bars have been growing.
    pub bars_since: u32,
}

impl ActiveView {
    pub fn new(shot: Shot, name: Name, since: u32) -> Self {
        Self { shot, name, since, bars_since: since }
    }
}

pub struct ViewSelector {
    game: Game,
    pub free: Rc<FreeView>,
    player_views: Rc<PlayerViews>,
    spectator: Rc<Spectator>,
    kill_cut: Rc<KillCut>,
    /// The views that a seat can be locked in.
    lockable_views: Lookup<CameraViewRef>,
    mission_shots: OnceCell<MissionShots>,
    /// Where the player's view last was, which is where it stays when their ship is gone.
    last_own_shot: Cell<Option<Shot>>,
}

impl ViewSelector {
    pub fn new(
        host: &Host,
        player_views: Rc<PlayerViews>,
        spectator: Rc<Spectator>,
        kill_cut: Rc<KillCut>,
    ) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            free: Rc::default(),
            player_views,
            spectator,
            kill_cut,
            lockable_views: host.lookup(),
            mission_shots: OnceCell::new(),
            last_own_shot: Cell::default(),
        })
    }

    pub fn active_view(&self, view: &View, frame: &Frame, seat: &Seat) -> ActiveView {
        self.free
            .active_view(view, frame)
            .or_else(|| self.spectator.active_view(view, frame))
            .or_else(|| self.locked_view(view, frame, seat))
            .or_else(|| self.mission_shot(view, frame, seat))
            .or_else(|| self.kill_cut.active_view(frame))
            .or_else(|| self.own_view(view, frame, seat))
            .unwrap_or_else(|| {
                let shot = circle_first_ship(&self.game, view, frame);
                ActiveView::new(shot, SPECTATOR, seat.view_since)
            })
    }

    fn locked_view(&self, view: &View, frame: &Frame, seat: &Seat) -> Option<ActiveView> {
        let locked = self.lockable_views.get(view, seat.view)?;
        let shot = call(&locked, |locked| locked.shot(view, frame, seat))?;
        Some(ActiveView::new(shot, seat.view, seat.view_since))
    }

    fn mission_shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Option<ActiveView> {
        let shots = self.mission_shots.get_or_init(|| MissionShots::read(&self.game, view));
        if seat.view != Name::NONE {
            return None;
        }
        let running = shots.current(view, frame)?;
        // The bars stay across the cuts from one shot to the next.
        Some(ActiveView { shot: running.shot, name: const { Name::new("shot") }, since: running.start, bars_since: 0 })
    }

    /// The view that the player has chosen, if they have ever had a ship.
    fn own_view(&self, view: &View, frame: &Frame, seat: &Seat) -> Option<ActiveView> {
        if !view.is_alive(seat.ship) {
            let shot = Shot { flags: ShotFlags::default(), ..self.last_own_shot.get()? };
            return Some(ActiveView::new(shot, COCKPIT, seat.view_since));
        }
        let shot = self.player_views.shot(view, frame, seat);
        self.last_own_shot.set(Some(shot));
        Some(ActiveView::new(shot, self.player_views.camera_name(view), seat.view_since))
    }
}

impl CameraView for ViewSelector {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        Ok(self.active_view(view, frame, seat).shot)
    }
}

/// With `--watch @camera`, the trace has the camera's place on each tick.
impl Observer for ViewSelector {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        let pose = self.active_view(view, &undrawn_frame(view), self.game.local_seat(view)).shot.pose;
        view.announce(CameraState { position: pose.position, forward: nose(&pose.na()).abi() });
        Ok(())
    }
}
