//! What each of the original's commands does here.

use super::{Executor, Shots, values};
use crate::{
    commands::Command,
    machine::{Call, Status},
    reference::{Member, Reference, Target},
    roster::Objective,
};
use sortie_sdk::{
    abi::game::objective::{ObjectivesRef, Progress},
    prelude::*,
};

/// How fast an animation plays, in track units a step.
const TRACK_SPEED: f64 = 4.0;
/// The radius of a centre of action that is given none.
const USUAL_ACTION_RADIUS: u32 = 220_000;
/// The one level of invulnerability that Sortie has.
const FULLY_INVULNERABLE: u32 = 2;
/// More damage than any component can take.
const FATAL_DAMAGE: f64 = 1e9;
/// The missions of the simulator, in which a player can be made invulnerable too.
const TRAINING: std::ops::RangeInclusive<usize> = 30..=35;

impl Executor<'_> {
    /// Runs a command on the ships, points and components that its first argument reaches.
    pub(super) fn execute(&mut self, call: &Call, targets: &[Target]) -> Result<Status> {
        let roster = self.roster;
        let name = |index: usize| call.reference(index).map_or(Value::None, |reference| roster.name(reference));
        let text = |index: usize| roster.dte.text(call.number(index));

        let records = || targets.iter().map(|target| target.ship);
        let ships: Vec<usize> = records().filter(|&record| roster.is_ship(record)).collect();
        let players: Vec<usize> = ships.iter().copied().filter(|&ship| roster.is_player(ship)).collect();
        let who = roster.ship_names(ships.iter().copied());
        // What is asked of one component is not done to its whole ship.
        let is_whole_ship = |target: &&Target| roster.is_ship(target.ship) && target.component.is_none();
        let whole_ships = || targets.iter().filter(is_whole_ship).map(|target| target.ship);

        match call.command {
            Command::CreateFlightGroup => self.create(call.reference(0))?,
            Command::DestroyFlightGroup => self.ask("remove", values![who])?,
            Command::SetupLaunch => self.ask("setup_launch", values![who, name(1), call.number(2).cast_signed()])?,
            Command::StartLaunch => self.ask("start_launch", values![who])?,
            Command::WaitForJumpOrLaunch => return self.poll("wait_for_jump_or_launch", values![who], call.waited),

            Command::SetAI => self.set_order(&ships, call.number(1), name(3))?,
            Command::ClearAI => {
                let others = ships.into_iter().filter(|&ship| !roster.is_player(ship));
                self.ask("clear_orders", values![roster.ship_names(others)])?;
            }
            Command::SetPatrolRoute => self.ask("order", values![who, "patrol", name(1)])?,
            Command::Fly if name(1) == Value::None => self.ask("order", values![who, "cruise"])?,
            Command::Fly => self.ask("order", values![who, "fly", name(1), call.number(2).cast_signed()])?,
            Command::Dock => self.ask("order", values![who, "dock", name(1)])?,
            Command::ShipFollowCurve | Command::MovingShipFollowCurve | Command::MovingShipBackupCurve => {
                let is_backwards = call.command == Command::MovingShipBackupCurve;
                self.follow(who, call.reference(1), call.number(2), is_backwards)?;
            }
            Command::SetPilot => {
                if let Some(&skill) = roster.tables.skills.get(call.number(1) as usize) {
                    self.ask("set_pilot", values![who, "veteran", skill])?;
                }
            }
            Command::SetActionCentre if name(0) != Value::None => {
                let radius = if call.number(1) == 0 { USUAL_ACTION_RADIUS } else { call.number(1) };
                self.ask("set_action_centre", values![name(0), radius])?;
            }
            Command::FriendlyFire => self.recall_players()?,

            Command::SetInvulnerability => {
                let is_training = TRAINING.contains(&roster.number);
                let allowed = whole_ships().filter(|&ship| is_training || !roster.is_player(ship));
                let is_invulnerable = call.number(1) == FULLY_INVULNERABLE;
                self.ask("set_invulnerable", values![roster.ship_names(allowed), is_invulnerable])?;
            }
            Command::DisableObject => {
                self.ask("set_absent", values![roster.ship_names(whole_ships()), call.is_on(1)])?
            }
            Command::DisableObjectAtNextJump => {
                for ship in whole_ships() {
                    self.state.absent_after_jump.insert(ship, call.is_on(1));
                }
            }
            Command::SetTargetable => {
                self.ask("set_targetable", values![roster.ship_names(whole_ships()), call.is_on(1)])?
            }
            Command::DisableGuns => self.ask("hold_fire", values![who, call.is_on(1)])?,
            Command::DisableEject => self.ask("set_locked_in", values![who, call.is_on(1)])?,
            Command::DoNotDisturb => self.ask("do_not_disturb", values![who, call.is_on(1)])?,
            Command::SetShipAvoidance => self.ask("set_heedless", values![who, call.is_on(1)])?,
            Command::SetHostile => {
                let side = if call.is_on(1) { "hostile" } else { "friendly" };
                self.ask("set_side", values![who, side])?;
            }
            Command::Cloak => self.ask("set_device", values![who, "cloak", call.is_on(1)])?,
            Command::ReplenishWeapons => self.ask("resupply", values![who])?,
            Command::ResetAfterBurners => {
                for player in 0..roster.players {
                    self.ask("resupply", values![roster.ship_name(player)])?;
                }
            }
            Command::DestroySubObject => {
                for &target in targets {
                    if let Some(part) = self.part_name(target) {
                        self.ask("hurt", values![roster.ship_names([target.ship]), FATAL_DAMAGE, part])?;
                    }
                }
            }
            Command::StartShipAnimation => self.ask("play_track", values![who, text(1), TRACK_SPEED])?,
            Command::StartShipAnimationReverse => self.ask("play_track", values![who, text(1), -TRACK_SPEED])?,
            Command::StopShipAnimation => self.ask("play_track", values![who, text(1), 0.0])?,
            Command::SnapToPoint => self.ask("move_to", values![roster.ship_names(records()), name(1)])?,
            Command::PositionRelative => {
                if let Some(moved) = call.reference(1).and_then(|marker| self.displacement_of(marker)) {
                    self.ask("move_by", values![roster.ship_names(records()), moved.x, moved.y, moved.z])?;
                }
            }

            Command::SetPlayerTarget => {
                for player in players {
                    self.ask("set_target", values![roster.ship_name(player), name(1)])?;
                }
            }
            Command::MatchSpeed if !players.is_empty() => self.ask("match_speed", values![call.is_on(1)])?,
            Command::SetEscortPoint | Command::SetNavPoint if !players.is_empty() => {
                self.ask("lead_to", values![name(1)])?
            }
            Command::SetPrimaryTarget | Command::SetFlybackMarker | Command::Scanner => {
                self.ask("lead_to", values![name(0)])?
            }
            Command::ResetFlybackMarker => self.ask("lead_to", &[])?,
            Command::SetObjective => self.set_objective(call.number(0) as usize, call.is_on(1))?,
            Command::SetRescueProbabilities => {
                self.ask("set_rescue_odds", values![call.number(0), call.number(1), call.number(2)])?
            }
            Command::TerminateMission => self.state.is_terminated = true,

            Command::DisableTaunts => self.ask("taunts", values![!call.is_on(0)])?,
            Command::DisableGenericComms => self.ask("generic_comms", values![!call.is_on(0)])?,
            Command::DisplaySubTitle => {
                if let Some(subtitle) = roster.string(call.number(0) as usize) {
                    self.ask("show_message", values![subtitle])?;
                }
            }
            Command::PrintDebugMessage => self.ask("log", values![text(0)])?,
            Command::PlayMusic => {
                let file = text(0).to_lowercase();
                self.ask("play_music", values![file.trim_end_matches(".wav").to_owned()])?;
            }
            Command::SetEnvironmentFXNebula => self.state.next_nebula = Some(call.number(0)),
            Command::UpdateEnvironmentFXState => self.change_sky()?,

            Command::StartDirectorCam => {
                self.state.shots = Shots::default();
                self.queue_shot(call.reference(0), name(1), call.number(2))?;
            }
            Command::StackDirectorCam => self.queue_shot(call.reference(0), name(1), call.number(2))?,
            Command::StopDirectorCam => {
                self.state.shots = Shots::default();
                self.ask("end_shot", &[])?;
            }
            Command::WaitForDirectorCam => return Ok(self.state.shots.status()),

            // No speech or film ever plays, every instrument is always shown, and the players are always in step.
            _ => {}
        }
        Ok(Status::Done)
    }

    /// Makes all the ships of a group, with the players' whatever the command's flags say.
    fn create(&mut self, group: Option<Reference>) -> Result {
        let members = match group {
            Some(group) => self.roster.dte.targets_in(Member::whole(group)),
            None => Vec::new(),
        };
        self.ask("create", values![self.roster.ship_names(members.iter().map(|member| member.ship))])
    }

    /// The script does not say who fired, so every player is sent home.
    fn recall_players(&mut self) -> Result {
        self.state.is_recalled = true;
        for seat in 0..self.roster.players {
            let home = self.world.name_of(self.game.seats.read(self.world, seat).home);
            self.ask("order", values![self.roster.ship_name(seat), "recall", home])?;
        }
        Ok(())
    }

    /// How far a ship or point has moved from where its record puts it.
    fn displacement_of(&self, marker: Reference) -> Option<Vector> {
        let record = marker.ship()?;
        let object = self.roster.object(self.world, record)?;
        Some(self.world.position(object) - self.roster.dte.ships[record].position)
    }

    /// The name of the part that a component is. None for a whole ship.
    fn part_name(&self, target: Target) -> Option<RString> {
        let ship = self.roster.object(self.world, target.ship)?;
        let part = self.game.components_of(self.world, ship).get(usize::from(target.component?))?.part;
        Some(self.world.model(ship)?.parts[part as usize].name.clone())
    }

    /// Retail scripts never say that an objective is done, but they take it off the list when it is.
    fn set_objective(&mut self, number: usize, is_listed: bool) -> Result {
        let Some(Objective { name, .. }) = self.roster.objective(number) else { return Ok(()) };
        let objectives = self.game.host.need::<ObjectivesRef>("objectives")?.list()?;
        let is_open = objectives.get(number).is_some_and(|objective| objective.progress == Progress::OPEN);
        if is_listed {
            self.ask("open_objective", values![name])?;
        } else if is_open && self.world.tick() > 0 {
            self.ask("complete_objective", values![name])?;
        }
        Ok(())
    }
}
