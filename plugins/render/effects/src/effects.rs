//! Starts effects as things happen, moves them on with each tick, and draws them.

use crate::{
    Settings, beams, cloaks, context::Context, draw_list::DrawList, live::LiveEffects, looks::Looks,
    particles::Emitter, rim_light, rounds, ship_events, signs, trails, weapon_events,
};
use sortie_sdk::{
    column::Column,
    events::Particles,
    host::HOST,
    paint::{Eye, Frame, Painter, SceneRef},
    prelude::*,
};
use std::cell::RefCell;

pub struct Effects {
    game: Combat,
    settings: Settings,
    looks: Looks,
    tended_by: Column<Object>,
    eye: Eye,
    scene: SceneRef,
    live: RefCell<LiveEffects>,
}

impl Effects {
    pub fn new(host: &Host, settings: &Settings) -> Result<Self> {
        Ok(Self {
            live: RefCell::new(LiveEffects::new(host, settings)),
            game: Combat::new(host)?,
            settings: settings.clone(),
            looks: Looks::default(),
            tended_by: host.column("sortie.tended_by")?,
            eye: Eye::new(host),
            scene: host.need(HOST)?,
        })
    }

    fn context<'a>(&'a self, view: &'a View, eye: Vector) -> Context<'a> {
        Context { game: &self.game, view, settings: &self.settings, looks: &self.looks, eye }
    }
}

impl Observer for Effects {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let context = &self.context(view, self.eye.place(&self.game, view).translation.vector);
        let live = &mut *self.live.borrow_mut();

        live.begin_tick(context);
        for event in &*events {
            if let Some(jet) = Particles::from_event(event)
                && !context.is_others_hangar(jet.on)
            {
                live.particles.start(view, &jet.name, Emitter::requested(&jet));
            }
            weapon_events::show(live, context, event);
            ship_events::show(live, context, event, &events);
            crate::super_explosion::show(live, context, event);
        }
        beams::burn(live, context);
        live.advance_wreckage(view);
        live.scars.kindle(context, &mut live.random);
        if self.settings.engine_trails {
            live.engine_trails.note(context);
        }
        live.limit_flashes();
        trails::from_ships(live, context);
        trails::from_missiles(live, context)?;
        live.particles.advance(view, &mut live.random);
        Ok(())
    }
}

impl Painter for Effects {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let mut list = DrawList::new(view, frame, self.scene.camera()?, &self.settings);
        let context = &self.context(view, list.eye());
        let live = self.live.borrow();

        live.particles.draw(view, &mut list);
        for fire in &live.ragged_fires {
            fire.draw(&mut list);
        }
        live.wreckage.draw(&mut list);
        for flash in &live.flashes {
            flash.draw(view, &mut list, self.settings.flashing as f32);
        }
        live.scars.draw(context, &mut list);
        if self.settings.engine_trails {
            live.engine_trails.draw(context, &mut list);
            signs::draw_torpedoes(context, &mut list);
        }
        if self.settings.rim_light {
            rim_light::draw(&mut list);
        }
        signs::draw_links(context, &mut list, &self.tended_by);
        beams::draw(context, &mut list);
        cloaks::draw(context, &mut list);
        rounds::draw(context, &mut list)?;
        list.add_to(&self.scene)
    }
}
