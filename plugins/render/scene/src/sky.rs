//! Chooses the sky, from the script, the mission or the settings, and puts it in the scene.

use crate::{
    Settings,
    backdrop::Backdrop,
    ice,
    sky_file::{MissionKeys, SkyFile},
    stars,
};
use sortie_sdk::{
    events::{Sky, SkyAimed},
    host::HOST,
    paint::{Frame, Painter, SceneRef},
    prelude::*,
};
use std::cell::RefCell;

pub struct SkyPainter {
    game: Game,
    scene: SceneRef,
    settings: Settings,
    /// It is built when it is first drawn.
    backdrop: RefCell<Option<Backdrop>>,
    /// The name of the sky that a script has put in place of the mission's.
    scripted_sky: RefCell<Option<String>>,
    /// Where a script has put the sun and the nebula.
    aim: RefCell<SkyAimed>,
}

impl SkyPainter {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            scene: host.need(HOST)?,
            settings: host.settings()?,
            backdrop: RefCell::default(),
            scripted_sky: RefCell::default(),
            aim: RefCell::default(),
        })
    }

    fn sky_name(&self, view: &View) -> Result<Located<String>> {
        let unlocated = |name: &String| Located { value: name.clone(), ..Located::default() };
        let of_script = self.scripted_sky.borrow().as_ref().map(unlocated);
        let of_mission = self.game.mission::<MissionKeys>(view)?.sky;
        Ok(of_script.or(of_mission).unwrap_or_else(|| unlocated(&self.settings.sky)))
    }

    fn read_file(&self, view: &View) -> Result<SkyFile> {
        let name = self.sky_name(view)?;
        let path = format!("skies/{}.toml", name.value);
        self.game.host.document(&path, "sky").map_err(|error| error.at(name.span))
    }

    /// A sky that cannot be read is a warning, and bare stars stand in for it.
    fn build_backdrop(&self, view: &View) -> Backdrop {
        let file = match self.read_file(view) {
            Ok(file) => Some(file),
            Err(problem) => {
                self.game.host.warn(problem);
                SkyFile::absent()
            }
        };
        let Some(mut file) = file else { return Backdrop::default() };
        let aim = self.aim.borrow();
        let [sun, nebula, down] = [aim.sun, aim.nebula, aim.nebula_down].map(|way| way?.na().try_normalize(0.0));
        file.sun = sun.unwrap_or(file.sun);
        file.fill = nebula.unwrap_or(file.fill);
        let mut backdrop = match self.game.mission::<MissionKeys>(view).ok().and_then(|keys| keys.fog) {
            Some(fog) => Backdrop::in_fog(&self.game.host, view, &file, &self.settings, fog),
            None => Backdrop::new(&self.game.host, view, &file, &self.settings),
        };
        if let Some(ahead) = nebula {
            backdrop.turn_nebula(&self.game.host, &file, ahead, down);
        }
        backdrop
    }
}

impl Painter for SkyPainter {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let mut backdrop = self.backdrop.borrow_mut();
        let backdrop = backdrop.get_or_insert_with(|| self.build_backdrop(view));
        let camera = self.scene.camera()?;
        if let Some(fog) = &backdrop.fog {
            if backdrop.dome.is_empty() {
                self.scene.add_sprites([fog.sheet(&camera)].as_slice().into())?;
            }
            if self.game.local_seat(view).hangar == Object::NONE {
                self.scene.add_sprites(fog.wisps(&camera, view.intern("textures/puff.png")).as_slice().into())?;
            }
        }
        let shard = view.intern("textures/shard.png");
        let ice = ice::sprites(&backdrop.ice, &camera, frame.time, shard, self.settings.full_ice_field);
        let stars = stars::sprites(&backdrop.stars, &camera, frame, view.intern("textures/star.png"));
        self.scene.add_meshes(backdrop.dome.as_slice().into())?;
        self.scene.add_sprites(stars.as_slice().into())?;
        self.scene.add_sprites(backdrop.bodies.as_slice().into())?;
        self.scene.add_sprites(ice.as_slice().into())?;
        self.scene.add_lights(backdrop.lights.as_slice().into())
    }
}

impl Observer for SkyPainter {
    fn observe(&self, _: &View, events: RSlice<'_, Event>) -> Result {
        if let Some(sky) = Sky::all(&events).last() {
            // An event that names no sky puts the mission's own back.
            let name = if sky.name.is_empty() { None } else { Some(sky.name.to_string()) };
            self.scripted_sky.replace(name);
            self.backdrop.replace(None);
        }
        for new in SkyAimed::all(&events) {
            self.aim.replace_with(|old| SkyAimed {
                sun: new.sun.or(old.sun),
                nebula: new.nebula.or(old.nebula),
                nebula_down: new.nebula_down.or(old.nebula_down),
            });
            self.backdrop.replace(None);
        }
        Ok(())
    }
}
