//! The stack of screens. On each frame the top one hears the player's inputs, and is drawn.

use crate::{
    app::{App, Transition},
    backdrop,
    egui_bridge::EguiBridge,
    navigation::{MenuCommand, Navigation},
    page::{Cursor, Page, PageOutput},
    screens::Screen,
};
use egui::{ScrollArea, UiBuilder};
use sortie_sdk::{
    events::front::{Pointer, Press, Typed},
    game::sound,
    paint::{Frame, WHITE},
    prelude::*,
};
use std::{collections::VecDeque, time::Instant};

struct OpenScreen {
    screen: Box<dyn Screen>,
    cursor: Cursor,
}

/// What the player has done, for one frame of a screen.
#[derive(Default)]
struct FrameInput {
    events: Vec<Event>,
    command: Option<MenuCommand>,
    /// Whether a field was being typed in as the frame began.
    is_typing: bool,
}

#[derive(Default)]
pub struct ScreenStack {
    screens: Vec<OpenScreen>,
    /// It is made when the first screen is drawn, as most flights never show one.
    bridge: Option<EguiBridge>,
    navigation: Navigation,
    /// Inputs that no screen has heard yet. A frame stops at its first command, so that a slow machine keeps them in
    /// order.
    waiting: VecDeque<Event>,
    /// Whether the top screen's rows have been counted since it was loaded, so that a command has somewhere to go.
    is_laid_out: bool,
}

impl ScreenStack {
    pub fn is_open(&self, app: &App) -> bool {
        !self.screens.is_empty() || !app.transitions.borrow().is_empty()
    }

    /// Whether the top screen's current row takes typed text.
    pub fn wants_text(&self) -> bool {
        self.screens.last().is_some_and(|top| top.cursor.wants_text())
    }

    pub fn frame(&mut self, app: &App, view: &View, frame: &Frame, inputs: &[Event]) -> Result {
        self.apply_transitions(app, view);
        self.waiting.extend(inputs.iter().cloned());
        let input = self.take_input(app);
        self.respond(app, view, &input);
        self.draw_top(app, view, frame, &input)?;
        self.apply_transitions(app, view);
        Ok(())
    }

    /// Opens and closes what has been asked for, and loads the top screen if it needs that.
    fn apply_transitions(&mut self, app: &App, view: &View) {
        for transition in app.transitions.take() {
            match transition {
                Transition::Open(screen) => self.screens.push(OpenScreen { screen, cursor: Cursor::default() }),
                // The main menu stays.
                Transition::Back if self.screens.len() == 1 && app.is_at_main_menu() => continue,
                Transition::Back => {
                    self.screens.pop();
                }
                Transition::BackToMainMenu => self.screens.truncate(1),
            }
            app.refresh();
            if app.is_at_main_menu() {
                app.play_music(view, self.screens.last().and_then(|top| top.screen.music()));
            }
        }

        let Some(top) = self.screens.last_mut() else {
            self.waiting.clear();
            return;
        };
        if app.is_stale.take() {
            self.is_laid_out = false;
            if let Err(problem) = top.screen.load(app, view) {
                app.show_error(&problem);
            }
            sortie_sdk::tracing::debug!("showing {}", sortie_sdk::words::english(&top.screen.title()));
        }
    }

    /// Takes waiting inputs up to the first that is a command. The top screen may keep any of them for itself.
    fn take_input(&mut self, app: &App) -> FrameInput {
        let Some(top) = self.screens.last_mut() else { return FrameInput::default() };
        let mut input = FrameInput { is_typing: top.cursor.is_typing(), ..FrameInput::default() };
        while input.command.is_none() && self.is_laid_out && !app.is_stale.get() {
            let Some(event) = self.waiting.pop_front() else { break };
            if let Some(typed) = Typed::from_event(&event)
                && top.cursor.start_typing(&typed.text)
            {
                // What follows is for the field, on the next frame.
                break;
            }
            match top.screen.capture_input(app, &event) {
                Ok(true) => {}
                Ok(false) => {
                    input.command = self.navigation.command_for(&event, input.is_typing);
                    input.events.push(event);
                }
                Err(problem) => app.show_notice(problem.to_string()),
            }
        }
        if input.command.is_none() {
            input.command = self.navigation.repeat(Instant::now());
        }
        input
    }

    /// Does what an input does on any screen: it clicks, goes back, or moves the cursor.
    fn respond(&mut self, app: &App, view: &View, input: &FrameInput) {
        let Some(top) = self.screens.last_mut() else { return };
        let has_event = |name: &str| input.events.iter().any(|event| event.is(name));
        if input.command.is_some() || has_event(Press::NAME) {
            app.clear_notice();
            if app.is_at_main_menu() {
                view.announce(sound("key"));
            }
        }
        if input.command == Some(MenuCommand::Back) {
            if top.cursor.is_typing() {
                top.cursor.cancel_typing();
            } else if let Err(problem) = top.screen.go_back(app) {
                app.show_error(&problem);
            }
        }
        top.cursor.begin_frame(input.command, has_event(Pointer::NAME));
    }

    fn draw_top(&mut self, app: &App, view: &View, frame: &Frame, input: &FrameInput) -> Result {
        let depth = self.screens.len();
        let Some(OpenScreen { screen, cursor }) = self.screens.last_mut() else { return Ok(()) };
        let bridge = match &mut self.bridge {
            Some(bridge) => bridge,
            none => none.insert(EguiBridge::new(&app.host)?),
        };
        let command = input.command;
        let mut output = PageOutput::default();
        bridge.run(frame, &input.events, input.is_typing, |ui| {
            let areas = backdrop::draw(ui, app, frame, &screen.title(), screen.has_large_title());

            let mut rows_ui = ui.new_child(UiBuilder::new().max_rect(areas.rows));
            // Each screen of the stack keeps its own scrolling.
            let scrolling = ScrollArea::vertical().id_salt((depth, areas.rows.top() as i32)).auto_shrink(false);
            scrolling.show(&mut rows_ui, |ui| {
                let mut page = Page { ui, app, view, frame, cursor, command, output: &mut output };
                if let Err(problem) = screen.rows(&mut page) {
                    app.show_error(&problem);
                }
            });

            let mut side_ui = ui.new_child(UiBuilder::new().max_rect(areas.side));
            let mut page = Page { ui: &mut side_ui, app, view, frame, cursor, command, output: &mut output };
            let help = page.output.help.take();
            if let Some(help) = &help {
                page.help_panel(help);
            }
            if (help.is_none() || screen.has_side_under_help())
                && let Err(problem) = screen.side(&mut page)
            {
                app.show_error(&problem);
            }
        })?;
        self.is_laid_out = true;
        if let Some((provided, area)) = output.provided_side {
            sortie_sdk::host::call(&provided, |provided| provided.draw(view, frame, &area));
        }
        for picture in output.pictures {
            app.pen.part_of_picture(picture.texture, picture.part, picture.area, WHITE)?;
        }
        Ok(())
    }
}
