//! The ways into the editor, and its frames.

use crate::{
    EDITING, Settings,
    app::App,
    project::Disk,
    ui::{self, Editor},
};
use sortie_egui::{Bridge, Pass, ShownText};
use sortie_sdk::{
    abi::{
        game::screen::{Screen, Widget},
        host::shell::{Front, ShellRef, Wishes},
    },
    events::requests::Fly,
    host::HOST,
    paint::Frame,
    prelude::*,
};
use std::cell::RefCell;

/// The panels are laid out for a screen of at least this size.
const LEAST_SIZE: [f32; 2] = [1280.0, 720.0];
/// On a larger screen they grow by this share of what they could, so that the view gains room too.
const GROWTH: f32 = 0.75;
const LEAST_SCALE: f32 = 0.1;

/// The request that opens the editor over an empty mission with this text.
pub fn request(stage: String, mission: &str) -> Event {
    let fly = Fly { mission: "editor".into(), text: Some(stage.into()), unrecorded: true, ..Fly::default() };
    let mut request = Event::from(fly);
    EDITING.write(&mut request.fields, Some(mission.into()));
    request
}

/// A row of the main menu, whose screen leads straight to the editor.
pub struct MenuRow {
    pub host: Host,
}

impl Screen for MenuRow {
    fn title(&self) -> Result<RString> {
        Ok(tr!("Mission editor").into())
    }

    fn widgets(&self) -> Result<RVec<Widget>> {
        self.host.need::<ShellRef>(HOST)?.go(&request(String::new(), ""))?;
        Ok(RVec::new())
    }
}

struct State {
    bridge: Bridge,
    /// It is made for the first frame, when the mission behind it has loaded.
    editor: Option<Editor>,
    listed: Vec<ShownText>,
}

pub struct EditorFront {
    host: Host,
    state: RefCell<State>,
}

impl EditorFront {
    pub fn new(host: &Host) -> Result<Self> {
        let mut bridge = Bridge::new(host, "editor")?;
        bridge.hear_in_steps();
        bridge.context().all_styles_mut(ui::apply_style);
        if host.settings::<Settings>()?.list_texts {
            bridge.list_texts();
        }
        Ok(Self { host: *host, state: RefCell::new(State { bridge, editor: None, listed: Vec::new() }) })
    }
}

/// Pixels for each point of the layout.
fn scale_of(frame: &Frame, settings: &Settings) -> f32 {
    let fitted = (frame.width / LEAST_SIZE[0]).min(frame.height / LEAST_SIZE[1]);
    (fitted.min((fitted * GROWTH).max(1.0)) * settings.scale as f32).max(LEAST_SCALE)
}

fn write_list(app: &App, texts: &[ShownText]) -> Result {
    let entry = |ShownText { text, area }: &ShownText| serde_json::json!({ "text": text, "area": [area.left(), area.top(), area.right(), area.bottom()] });
    app.write("editor/screen.json", &serde_json::Value::from_iter(texts.iter().map(entry)).to_string())
}

impl Front for EditorFront {
    fn frame(&self, view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Result<Wishes> {
        let State { bridge, editor, listed } = &mut *self.state.borrow_mut();
        let editor = match editor {
            Some(editor) => editor,
            none => none.insert(Editor::new(App::new(&self.host, view, bridge.words())?, view)?),
        };
        let scale = scale_of(frame, &editor.app.settings);
        editor.steer(bridge.context(), frame, scale, &inputs)?;
        bridge.run(Pass { frame, scale, has_keys: true }, &inputs, |ui| editor.show(ui, view))?;
        if bridge.shown_texts() != listed {
            *listed = bridge.shown_texts().into();
            write_list(&editor.app, listed)?;
        }
        let wishes = Wishes { pauses: 1, takes_input: 1, ..Wishes::default() };
        Ok(wishes.with_typing(bridge.context().text_edit_focused()))
    }
}
