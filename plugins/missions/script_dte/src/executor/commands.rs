//! What each of the original's commands does here.

use super::{Executor, values};
use crate::{
    commands::Command,
    machine::{Call, Status},
    order_numbers::FLY,
    reference::Target,
    roster::PREFIX,
};
use sortie_sdk::prelude::*;

/// How fast an animation plays, in track units a step.
const TRACK_SPEED: f64 = 4.0;
/// The radius of a centre of action that is given none.
const USUAL_ACTION_RADIUS: u32 = 220_000;

impl Executor<'_> {
    /// Runs a command on the ships, points and components that its first argument reaches.
    pub(super) fn execute(&mut self, call: &Call, targets: &[Target]) -> Result<Status> {
        let roster = self.roster;
        let text = |index: usize| roster.dte.text(call.number(index));
        let objects = self.objects_of(targets);
        let ships: Vec<Object> = objects.iter().copied().filter(|&object| self.is_ship(object)).collect();
        let seats: Vec<usize> = ships.iter().filter_map(|&ship| self.game.seat_of(self.world, ship)).collect();
        let who = self.names(&ships);
        // What the second argument names, for the commands in which it names something.
        let other = self.first_in(call, 1);

        match call.command {
            Command::CreateFlightGroup => self.create(&self.targets_in(call, 0))?,
            Command::DestroyFlightGroup => self.retire(&self.targets_in(call, 0))?,
            Command::SetupLaunch => {
                self.ask("setup_launch", values![who, self.name(other), call.number(2).cast_signed()])?
            }
            Command::StartLaunch => self.ask("start_launch", values![who])?,
            Command::WaitForJumpOrLaunch => return Ok(self.transit_status(&ships)),

            Command::SetAI => self.set_order(targets, call.number(1), &self.aim_in(call, 3), 0)?,
            Command::ClearAI => self.clear_orders(&objects)?,
            Command::SetPatrolRoute => self.patrol(&ships, &self.aim_in(call, 1))?,
            Command::Fly => self.set_order(targets, FLY, &self.aim_in(call, 1), call.number(2).cast_signed())?,
            Command::Dock => self.dock(&ships, &self.aim_in(call, 1), u8::try_from(call.number(2)).ok())?,
            Command::ShipFollowCurve | Command::MovingShipFollowCurve | Command::MovingShipBackupCurve => {
                self.follow(call, &objects)?
            }
            Command::SetPilot => {
                for target in targets {
                    self.set_pilot(target.ship, call.number(1) as usize)?;
                }
            }
            Command::SetActionCentre => {
                let radius = if call.number(1) == 0 { USUAL_ACTION_RADIUS } else { call.number(1) };
                if let Some(&centre) = objects.first() {
                    self.ask("set_action_centre", values![self.name(centre), radius])?;
                }
            }
            Command::FriendlyFire => {
                let players: Vec<Object> = self.game.players(self.world).map(|(_, ship)| ship).collect();
                self.recall(&players)?;
            }

            Command::SetInvulnerability => self.set_invulnerability(targets, call.number(1))?,
            Command::DisableObject => {
                for &target in targets {
                    self.disable(target, call.is_on(1))?;
                }
            }
            Command::DisableObjectAtNextJump => {
                for target in targets {
                    self.state.space.disabled_after_jump.insert(target.ship, call.is_on(1));
                }
            }
            Command::SetTargetable => {
                for &target in targets {
                    self.set_targetable(target, call.is_on(1));
                }
            }
            Command::DisableGuns => self.ask("hold_guns", values![who, call.is_on(1)])?,
            Command::DisableMissiles => {
                self.state.cast.change(&ships, |actor| actor.has_missiles_off = call.is_on(1));
                self.ask("hold_missiles", values![who, call.is_on(1)])?;
            }
            Command::DisableEngines => self.state.cast.change(&ships, |actor| actor.has_engines_off = call.is_on(1)),
            Command::DisableListing => self.state.cast.change(&ships, |actor| actor.is_steady = call.is_on(1)),
            Command::DisableLights => self.set_lights(&ships, !call.is_on(1)),
            Command::DisableEject => self.ask("set_locked_in", values![who, call.is_on(1)])?,
            Command::DoNotDisturb => self.ask("do_not_disturb", values![who, call.is_on(1)])?,
            Command::SetShipAvoidance => self.ask("set_heedless", values![who, call.is_on(1)])?,
            Command::SetHostile => {
                self.ask("set_side", values![who, if call.is_on(1) { "hostile" } else { "friendly" }])?;
                for &ship in &ships {
                    self.give_voice(ship)?;
                }
            }
            Command::Cloak => self.set_cloak(&ships, call.is_on(1))?,
            Command::Fire => {
                let until = self.world.tick().saturating_add(call.number(1)).max(1);
                self.state.cast.change(&ships, |actor| actor.fires_until = until);
            }
            Command::ReplenishWeapons => {
                self.ask("resupply", values![who.clone()])?;
                self.ask("set_health", values![who.clone(), 1.0])?;
                self.ask("set_shields", values![who, 1.0])?;
            }
            Command::ResetAfterBurners => self.refuel_players()?,
            Command::WillsBlag => return self.revive(targets.first(), call.waited),

            Command::DestroySubObject => {
                for &target in targets {
                    self.remove_component(target, call.is_on(1));
                }
            }
            Command::ReplaceSubObject => {
                if let Some(&target) = targets.first() {
                    self.replace_component(target, other);
                }
            }
            Command::TurretSetTarget => {
                for &target in targets {
                    self.aim_turrets(target, other)?;
                }
            }
            Command::StartShipAnimation => self.ask("play_track", values![who, text(1), TRACK_SPEED])?,
            Command::StartShipAnimationReverse => self.ask("play_track", values![who, text(1), -TRACK_SPEED])?,
            Command::StopShipAnimation => self.ask("play_track", values![who, text(1), 0.0])?,
            Command::SnapToPoint => self.snap(&objects, other),
            Command::PositionRelative => self.shift(&objects, other),
            Command::DarrensNaughtyBlag => self.turn_to_face(&objects, other),
            Command::ResetToSpawnPositions => self.put_players_at_start(),

            Command::SetPlayerTarget => self.set_players_target(&seats, self.targets_in(call, 1).first()),
            Command::SetPrimaryTarget => self.state.display.primary = targets.first().copied(),
            Command::MatchSpeed => self.ask("match_speed", values![call.is_on(1), who])?,
            Command::SetNavPoint => self.state.display.change(&seats, |guide| guide.nav_point = other),
            Command::SetEscortPoint => self.state.display.change(&seats, |guide| guide.escort_point = other),
            Command::SetFlybackMarker => self.state.display.set_flybacks(&objects, call.number(1)),
            Command::ResetFlybackMarker => self.state.display.reset_flybacks(),
            Command::Scanner => self.state.display.scanned = self.first_in(call, 0),
            Command::SetObjective => self.set_objective(call.number(0) as usize, call.number(1))?,
            Command::OpenInstrument => self.open_instrument(call.number(0), true),
            Command::CloseInstrument => self.open_instrument(call.number(0), false),
            Command::ShowHudIcon => self.show_icon(call.number(0), call.number(1)),
            Command::DisplaySubTitle => self.show_subtitle(call.number(0) as usize)?,
            Command::WaitForKey => return self.wait_for_key(call.number(0) as usize, call.waited),
            Command::SetRescueProbabilities => {
                self.ask("set_rescue_odds", values![call.number(0), call.number(1), call.number(2)])?
            }
            Command::TerminateMission => self.state.is_terminated = true,

            Command::PlaySpeech => self.transmit(&text(0), Fields::default().with("window", false))?,
            Command::PlayCommsMovie => self.play_film(&text(0), &text(1), call.number(2) as usize)?,
            Command::CommsFromShip
            | Command::CommsFromShipOnce
            | Command::CommsFromPilot
            | Command::CommsFromPilotOnce => {
                self.speak(call)?;
                return Ok(Status::Yielded);
            }
            Command::WaitForSpeech => return self.wait_for_radio("wait_for_speech", call.waited),
            Command::WaitForMovie => return self.wait_for_radio("wait_for_face", call.waited),
            Command::PlayFostersLastStand => self.ask("play_movie", values![format!("{PREFIX}foster")])?,
            Command::DisableTaunts => self.ask("taunts", values![!call.is_on(0)])?,
            Command::DisableGenericComms => self.ask("generic_comms", values![!call.is_on(0)])?,
            Command::PrintDebugMessage => self.ask("log", values![text(0)])?,
            Command::PlayMusic => {
                let file = text(0).to_lowercase();
                self.ask("play_music", values![file.trim_end_matches(".wav").to_owned()])?;
            }

            Command::SetEnvironmentFX => self.state.space.ask_for_effect(call.number(0), call.is_on(1)),
            Command::SetEnvironmentFXNebula => self.state.space.next_nebula = Some(call.number(0)),
            Command::UpdateEnvironmentFXState => {
                self.change_space()?;
                self.aim_sky();
            }

            Command::StartDirectorCam => {
                self.state.camera.forget_shots();
                self.queue_shot(call)?;
            }
            Command::StackDirectorCam => self.queue_shot(call)?,
            Command::StopDirectorCam => self.free_camera()?,
            Command::WaitForDirectorCam => return Ok(self.state.camera.status()),
            Command::StartChaseCam => {
                self.chase(self.first_in(call, 0))?;
                return Ok(Status::Yielded);
            }
            Command::StartMissileCam => {
                self.watch_missile(self.first_in(call, 0))?;
                return Ok(Status::Yielded);
            }

            // The players share one script, so they are always in step.
            Command::MultiPlayerSync => return Ok(Status::Yielded),
            Command::MultiplayerScriptSync => {}
            // These do nothing in the original either.
            Command::PrintShipName | Command::ResetCodePriority => {}
            // The machine runs these itself.
            Command::CreateTimer
            | Command::DestroyTimer
            | Command::Wait
            | Command::InterruptTriggerCode
            | Command::KillAllScriptExecutionExecptMe
            | Command::SetTriggerState
            | Command::SetAnyTriggerState
            | Command::WhenPlayerLastJumped
            | Command::IsShipThisPlayer => {}
        }
        Ok(Status::Done)
    }
}
