//! A plugin that provides and calls every interface of its release. It prints each one's id when that is first used.

mod relays;

use sortie_sdk::{
    abi::{
        game::{
            collision::Contact,
            screen::{Screen, ScreenRef},
        },
        host::{
            files::{FilesRef, Volume, VolumeRef},
            shell::ShellRef,
            systems::{HiddenState, HiddenStateRef},
            world::{WorldReaderRef, WorldWriterRef},
        },
        picture::canvas::CanvasRef,
    },
    host::HOST,
    munition::{Hook, HookRef, Round, Verdict},
    order::Memory,
    paint::{Frame, HudElement, HudElementRef, Painter, PainterRef, Pen, SceneRef, Theme},
    prelude::*,
    render::{CANVAS, GpuRef, RenderPass, RenderPassRef, SceneList},
};
use std::{collections::BTreeSet, rc::Rc, sync::Mutex};

sortie_sdk::plugin! {
    id: "everything",
    description: "Uses every interface.",
    needs: ["missions"],
    settings: [Settings::KEYS],
    actions: [action("wave", "Wave", &[])],
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// What it logs when the player waves.
        #[setting(default = "hello".into())]
        greeting: String,
    }
}

const NOTE: &str = "everything/note.txt";

fn used<I: Interface>() {
    static SEEN: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    SEEN.lock().unwrap().insert(I::ID).then(|| eprintln!("used {}", I::ID));
}

struct Everything {
    game: Combat,
    settings: Settings,
    wave: ActionId,
}

fn start(host: &Host) -> Result {
    sortie_sdk::abi::known_interfaces().into_iter().for_each(|(id, _)| eprintln!("knows {id}"));
    relays::provide(host)?;
    host.column::<Memory>("order_memory")?;
    let all = Rc::new(Everything { game: Combat::new(host)?, settings: host.settings()?, wave: host.action("wave")? });
    host.provide("everything", SystemRef::of(all.clone()))?;
    host.provide("everything", ListenerRef::of(all.clone()))?;
    host.provide("everything", HiddenStateRef::of(all.clone()))?;
    host.provide("everything", ObserverRef::of(all.clone()))?;
    host.provide("everything", FitterRef::of(all.clone()))?;
    host.provide("everything", HookRef::of(all.clone()))?;
    host.provide("everything", VolumeRef::of(all.clone()))?;
    host.provide("everything", ScreenRef::of(all.clone()))?;
    host.provide("everything", PainterRef::of(all.clone()))?;
    host.provide_ranked("everything", 9999, HudElementRef::of(all.clone()))?;
    host.provide_ranked("everything", CANVAS + 1, RenderPassRef::of(all))
}

impl System for Everything {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        used::<SystemRef>();
        if world.is_pressed(0, self.wave) {
            let (ship, note) = (self.game.local_seat(world).ship, self.game.host.files.text(NOTE.into())?.text);
            let (name, speed) = (world.name_of(ship), self.game.handling.read(world, ship).max_speed);
            world.emit(Event::new("log").with("text", format!("{} {name}: {speed}, {note}", self.settings.greeting)));
            [used::<FilesRef>, used::<WorldReaderRef>, used::<WorldWriterRef>].into_iter().for_each(|tell| tell());
        }
        Ok(())
    }
}

impl Listener for Everything {
    fn hear(&self, _: &mut World, _: RSlice<'_, Event>) -> Result {
        used::<ListenerRef>();
        Ok(())
    }
}

impl HiddenState for Everything {
    fn bytes(&self) -> Result<RVec<u8>> {
        used::<HiddenStateRef>();
        Ok(RVec::new())
    }
}

impl Observer for Everything {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        used::<ObserverRef>();
        if view.tick() == 0 {
            assert!(
                self.game.host.need::<ShellRef>(HOST)?.keys()?.iter().any(|key| *key.path == *"everything.greeting")
            );
            used::<ShellRef>();
        }
        Ok(())
    }
}

impl Fitter for Everything {
    fn fit(&self, _: &mut World, _: RSlice<'_, NewShip>) -> Result {
        used::<FitterRef>();
        Ok(())
    }
}

impl Hook for Everything {
    fn hit(&self, _: &mut World, _: &Round, _: &Contact) -> Result<Verdict> {
        used::<HookRef>();
        Ok(Verdict::USUAL)
    }
}

impl Volume for Everything {
    fn mount(&self) -> Result {
        Ok(())
    }

    fn exists(&self, path: RStr<'_>) -> Result<bool> {
        Ok(path == NOTE)
    }

    fn list(&self, _: RStr<'_>) -> Result<RVec<RString>> {
        Ok(RVec::new())
    }

    fn read(&self, _: RStr<'_>) -> Result<RVec<u8>> {
        used::<VolumeRef>();
        Ok(b"from a volume".to_vec().into())
    }
}

impl Screen for Everything {
    fn title(&self) -> Result<RString> {
        used::<ScreenRef>();
        Ok("Everything".into())
    }
}

impl Painter for Everything {
    fn paint(&self, _: &View, _: &Frame) -> Result {
        assert!(self.game.host.need::<SceneRef>(HOST)?.camera()?.across > 0.0);
        [used::<PainterRef>, used::<SceneRef>].into_iter().for_each(|tell| tell());
        Ok(())
    }
}

impl HudElement for Everything {
    /// A magenta square in the top left corner.
    fn draw(&self, _: &View, _: &Frame, _: &Seat, _: &Theme) -> Result {
        [used::<HudElementRef>, used::<CanvasRef>].into_iter().for_each(|tell| tell());
        Pen::new(&self.game.host)?.rectangle([0.0, 0.0, 8.0, 8.0], [1.0, 0.0, 1.0, 1.0])
    }
}

impl RenderPass for Everything {
    fn draw(&self, frame: &Frame, _: &SceneList<'_>) -> Result {
        assert_eq!(self.game.host.need::<GpuRef>(HOST)?.describe("frame".into())?.size[0], frame.width as u32);
        [used::<RenderPassRef>, used::<GpuRef>].into_iter().for_each(|tell| tell());
        Ok(())
    }
}
