//! Which style a ship leaves by. The types of the ship and its carrier decide.

use crate::{Settings, UnknownCarrier, fallback::RELEASE, gates::Gate, keys::LaunchTable};
use sortie_sdk::{abi::game::launch::StyleRef, game::fault, prelude::*, words};

/// The style that can stand in for any other, as it needs only launch points.
const BAY: &str = "bay";

pub struct ChosenStyle {
    /// Its name, and where a file gives that.
    pub name: Located<String>,
    /// Whether it only stands in for one that the carrier does not name.
    pub is_stand_in: bool,
}

impl ChosenStyle {
    fn named(name: Located<String>) -> Self {
        Self { name, is_stand_in: false }
    }

    fn stand_in(name: &str) -> Self {
        Self { name: Located { value: name.into(), ..Located::default() }, is_stand_in: true }
    }
}

/// Which file a carrier's style comes from.
enum Origin {
    /// That of its own type.
    OwnType,
    /// That of a base with the same model.
    Base,
    /// That of a base with another model, so that the style may not fit.
    BaseWithOtherModel,
}

fn model_of(file: &Node) -> Option<Name> {
    file.get("model")?.value.text().map(Name::new)
}

fn origin_of(game: &Game, view: &View, carrier: Object, style: &Located<String>) -> Result<Origin> {
    let shipyard = game.shipyard(view)?;
    let own_file = shipyard.ship_type(view.text_of(game.ships.read(view, carrier).kind).into())?;
    let mut file = own_file.clone();
    while file.span.source != style.span.source {
        let Some(base) = file.get("base").and_then(|base| base.value.text()) else { break };
        file = shipyard.ship_type(base.into())?;
    }
    Ok(if file.span.source == own_file.span.source {
        Origin::OwnType
    } else if model_of(&file) == model_of(&own_file) {
        Origin::Base
    } else {
        Origin::BaseWithOtherModel
    })
}

/// The style that the types give, if they give one.
fn from_types(game: &Game, settings: &Settings, view: &View, ship: Object, gate: Gate) -> Result<Option<ChosenStyle>> {
    if let Some(own) = LaunchTable::of(game, view, ship)?.own_style {
        return Ok(Some(ChosenStyle::named(own)));
    }
    let table = LaunchTable::of(game, view, gate.carrier)?;
    let for_gate = table.gates.into_iter().rfind(|later| gate.number >= later.from).map(|later| later.style);
    let Some(style) = for_gate.or(table.style) else { return Ok(None) };

    Ok(match origin_of(game, view, gate.carrier, &style)? {
        Origin::OwnType => Some(ChosenStyle::named(style)),
        _ if !settings.mod_carrier_styles => None,
        Origin::Base => Some(ChosenStyle::named(style)),
        Origin::BaseWithOtherModel => Some(ChosenStyle::stand_in(BAY)),
    })
}

/// The style by which a ship leaves a gate. If the types give none, it reports that, and another stands in.
pub fn choose(game: &Game, settings: &Settings, world: &mut World, ship: Object, gate: Gate) -> Result<ChosenStyle> {
    if let Some(style) = from_types(game, settings, world, ship, gate)? {
        return Ok(style);
    }
    let carrier = world.name_of(gate.carrier);
    let cause = Error::new(format_args!("the type of {carrier:?} names no launch style"))
        .help("launch from a carrier, or give this one's type a `style` under [launch].");
    let is_fixed = settings.unknown_carrier != UnknownCarrier::Fatal;
    if settings.unknown_carrier == UnknownCarrier::Bay {
        fault(&game.host, world, is_fixed, cause, "ships leave it as from a bay");
        Ok(ChosenStyle::stand_in(BAY))
    } else {
        fault(&game.host, world, is_fixed, cause, "ships are let go where they stand");
        Ok(ChosenStyle::stand_in(RELEASE))
    }
}

/// The warning for a style that no plugin provides.
pub fn missing(styles: &Lookup<StyleRef>, view: &View, style: &Located<String>, carrier: Object) -> Error {
    let name = &style.value;
    let carrier = view.name_of(carrier);
    let help = match words::nearest(name, styles.names(view)) {
        Some(near) => format!("{} If not, install the plugin that provides it.", words::did_you_mean(near)),
        None => format!("install or enable the plugin that provides it, which is usually launch_{name}."),
    };
    let message = format!("the launch style {name:?} is missing, so ships start beside {carrier:?}");
    Error::new(message).help(help).at(style.span)
}
