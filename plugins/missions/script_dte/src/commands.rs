//! The original's commands, in the order of their numbers.

use sortie_sdk::{bytes::Bytes, prelude::*};

/// How much of a command Sortie has.
#[derive(Clone, Copy, PartialEq)]
pub enum Support {
    Whole,
    /// `docs/starlancer.md` says how it differs.
    Partial,
    Missing,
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
    PrintShipName 2 Missing,
    CreateTimer 4 Whole,
    DestroyTimer 1 Whole,
    CreateFlightGroup 1 Whole,
    DestroyFlightGroup 1 Whole,
    Wait 1 Whole,
    PlaySpeech 1 Missing,
    WaitForSpeech 0 Whole,
    PlayCommsMovie 3 Missing,
    WaitForMovie 0 Whole,
    PrintDebugMessage 1 Whole,
    SetAI 4 Partial,
    ClearAI 1 Whole,
    SetPatrolRoute 2 Whole,
    SetPilot 2 Partial,
    SetTriggerState 3 Whole,
    StartDirectorCam 5 Partial,
    StartShipAnimation 2 Whole,
    ShipFollowCurve 3 Partial,
    SetupLaunch 3 Whole,
    StartLaunch 1 Whole,
    DisplaySubTitle 1 Whole,
    ResetCodePriority 1 Missing,
    InterruptTriggerCode 0 Whole,
    CommsFromShip 3 Missing,
    CommsFromPilot 3 Missing,
    SetInvulnerability 2 Partial,
    MovingShipFollowCurve 4 Partial,
    DisableObject 2 Partial,
    PositionRelative 2 Whole,
    WhenPlayerLastJumped 0 Whole,
    StartMissileCam 1 Missing,
    StartChaseCam 1 Missing,
    SetPlayerTarget 2 Partial,
    SetTargetable 2 Partial,
    PlayMusic 2 Partial,
    StopDirectorCam 0 Whole,
    SetActionCentre 2 Whole,
    Dock 3 Partial,
    DisableTaunts 1 Whole,
    Fly 3 Whole,
    CommsFromShipOnce 3 Missing,
    CommsFromPilotOnce 3 Missing,
    DisableLights 2 Missing,
    SetEnvironmentFX 2 Missing,
    MultiPlayerSync 0 Whole,
    DisableGenericComms 1 Whole,
    DisableGuns 2 Partial,
    SetNavPoint 2 Partial,
    SetEscortPoint 2 Partial,
    ResetAfterBurners 0 Partial,
    DisableMissiles 2 Missing,
    DisableEngines 2 Missing,
    DisableEject 2 Whole,
    SetHostile 2 Whole,
    ResetToSpawnPositions 0 Missing,
    UpdateEnvironmentFXState 0 Partial,
    SetPrimaryTarget 1 Partial,
    WaitForJumpOrLaunch 1 Whole,
    DoNotDisturb 2 Whole,
    SetEnvironmentFXNebula 1 Partial,
    StartShipAnimationReverse 2 Whole,
    SnapToPoint 2 Whole,
    PlayFostersLastStand 0 Missing,
    OpenInstrument 1 Partial,
    CloseInstrument 1 Partial,
    DestroySubObject 2 Partial,
    SetObjective 2 Partial,
    SetRescueProbabilities 3 Whole,
    IsShipThisPlayer 1 Whole,
    SetFlybackMarker 2 Partial,
    ResetFlybackMarker 0 Partial,
    StopShipAnimation 2 Whole,
    SetShipAvoidance 2 Whole,
    MatchSpeed 2 Whole,
    MovingShipBackupCurve 4 Partial,
    WaitForKey 1 Missing,
    TerminateMission 0 Whole,
    TurretSetTarget 2 Missing,
    SetAnyTriggerState 4 Whole,
    WaitForDirectorCam 0 Whole,
    KillAllScriptExecutionExecptMe 0 Whole,
    StackDirectorCam 5 Partial,
    Scanner 1 Partial,
    ReplaceSubObject 2 Missing,
    Fire 2 Missing,
    MultiplayerScriptSync 1 Whole,
    FriendlyFire 0 Whole,
    Cloak 2 Whole,
    ReplenishWeapons 1 Partial,
    WillsBlag 1 Missing,
    ShowHudIcon 2 Missing,
    DisableListing 2 Missing,
    DisableObjectAtNextJump 2 Whole,
    DarrensNaughtyBlag 2 Missing,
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
