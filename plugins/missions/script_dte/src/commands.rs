//! The original's commands, in the order of their numbers.

use sortie_sdk::{bytes::Bytes, prelude::*};

/// How much of a command Sortie has.
#[derive(Clone, Copy, PartialEq)]
pub enum Support {
    Whole,
    /// `docs/starlancer-missions.md` says how it differs.
    Partial,
}

struct Entry {
    command: Command,
    /// How many arguments it pops.
    arguments: usize,
    support: Support,
}

/// Each row is a name, a count of arguments and a [`Support`].
macro_rules! commands {
    ($($name:ident $arguments:literal $support:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Command { $($name,)* }

        const ALL: &[Entry] = &[$(
            Entry { command: Command::$name, arguments: $arguments, support: Support::$support },
        )*];
    };
}

commands! {
    PrintShipName 2 Whole,
    CreateTimer 4 Whole,
    DestroyTimer 1 Whole,
    CreateFlightGroup 1 Whole,
    DestroyFlightGroup 1 Whole,
    Wait 1 Whole,
    PlaySpeech 1 Whole,
    WaitForSpeech 0 Whole,
    PlayCommsMovie 3 Whole,
    WaitForMovie 0 Whole,
    PrintDebugMessage 1 Whole,
    SetAI 4 Whole,
    ClearAI 1 Whole,
    SetPatrolRoute 2 Partial,
    SetPilot 2 Whole,
    SetTriggerState 3 Whole,
    StartDirectorCam 5 Whole,
    StartShipAnimation 2 Whole,
    ShipFollowCurve 3 Whole,
    SetupLaunch 3 Whole,
    StartLaunch 1 Whole,
    DisplaySubTitle 1 Whole,
    ResetCodePriority 1 Whole,
    InterruptTriggerCode 0 Whole,
    CommsFromShip 3 Whole,
    CommsFromPilot 3 Whole,
    SetInvulnerability 2 Whole,
    MovingShipFollowCurve 4 Whole,
    DisableObject 2 Whole,
    PositionRelative 2 Whole,
    WhenPlayerLastJumped 0 Whole,
    StartMissileCam 1 Whole,
    StartChaseCam 1 Whole,
    SetPlayerTarget 2 Whole,
    SetTargetable 2 Whole,
    PlayMusic 2 Partial,
    StopDirectorCam 0 Whole,
    SetActionCentre 2 Whole,
    Dock 3 Whole,
    DisableTaunts 1 Whole,
    Fly 3 Whole,
    CommsFromShipOnce 3 Whole,
    CommsFromPilotOnce 3 Whole,
    DisableLights 2 Whole,
    SetEnvironmentFX 2 Whole,
    MultiPlayerSync 0 Whole,
    DisableGenericComms 1 Whole,
    DisableGuns 2 Whole,
    SetNavPoint 2 Whole,
    SetEscortPoint 2 Whole,
    ResetAfterBurners 0 Whole,
    DisableMissiles 2 Whole,
    DisableEngines 2 Whole,
    DisableEject 2 Whole,
    SetHostile 2 Whole,
    ResetToSpawnPositions 0 Partial,
    UpdateEnvironmentFXState 0 Whole,
    SetPrimaryTarget 1 Whole,
    WaitForJumpOrLaunch 1 Whole,
    DoNotDisturb 2 Whole,
    SetEnvironmentFXNebula 1 Whole,
    StartShipAnimationReverse 2 Whole,
    SnapToPoint 2 Whole,
    PlayFostersLastStand 0 Whole,
    OpenInstrument 1 Whole,
    CloseInstrument 1 Whole,
    DestroySubObject 2 Whole,
    SetObjective 2 Whole,
    SetRescueProbabilities 3 Whole,
    IsShipThisPlayer 1 Whole,
    SetFlybackMarker 2 Whole,
    ResetFlybackMarker 0 Whole,
    StopShipAnimation 2 Whole,
    SetShipAvoidance 2 Whole,
    MatchSpeed 2 Whole,
    MovingShipBackupCurve 4 Whole,
    WaitForKey 1 Whole,
    TerminateMission 0 Whole,
    TurretSetTarget 2 Whole,
    SetAnyTriggerState 4 Whole,
    WaitForDirectorCam 0 Whole,
    KillAllScriptExecutionExecptMe 0 Whole,
    StackDirectorCam 5 Whole,
    Scanner 1 Whole,
    ReplaceSubObject 2 Whole,
    Fire 2 Whole,
    MultiplayerScriptSync 1 Whole,
    FriendlyFire 0 Whole,
    Cloak 2 Whole,
    ReplenishWeapons 1 Whole,
    WillsBlag 1 Whole,
    ShowHudIcon 2 Whole,
    DisableListing 2 Whole,
    DisableObjectAtNextJump 2 Whole,
    DarrensNaughtyBlag 2 Whole,
}

impl Command {
    /// The command that the instruction at an offset of a file calls.
    pub fn numbered(number: u8, file: &Bytes, at: usize) -> Result<Self> {
        match ALL.get(usize::from(number)) {
            Some(entry) => Ok(entry.command),
            None => Err(file.fault(at, format_args!("there is no command {number:#04x}"))),
        }
    }

    pub fn arguments(self) -> usize {
        ALL[self as usize].arguments
    }

    pub fn support(self) -> Support {
        ALL[self as usize].support
    }

    /// Whether it reaches the player through a flight group, in a mission that does not say.
    pub fn usually_reaches_player(self) -> bool {
        !matches!(
            self,
            Self::ClearAI | Self::SetPatrolRoute | Self::MovingShipFollowCurve | Self::MovingShipBackupCurve
        )
    }
}
