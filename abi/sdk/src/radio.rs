//! Speaks to one seat through any [`RadioRef`], even one that has a single channel for everybody.

use sortie_abi::{
    call::Result,
    data::Object,
    game::radio::{RadioRef, Urgency},
    host::world::World,
};

/// Says a line to one seat, or to all if the radio has no channels. Returns false if the line was dropped.
pub fn say_to(
    radio: &RadioRef,
    world: &mut World,
    seat: usize,
    lines: &str,
    from: Object,
    urgency: Urgency,
) -> Result<bool> {
    if radio.has_channels()? {
        radio.say_to(world, seat as u32, lines.into(), from, urgency)
    } else {
        radio.say(world, lines.into(), from, urgency)
    }
}

/// Who is on the air for one seat, if anyone is. A speaker with no ship is [`Object::NONE`].
pub fn speaker_for(radio: &RadioRef, seat: usize) -> Result<Option<Object>> {
    let speaker = if radio.has_channels()? { radio.speaker_for(seat as u32)? } else { radio.speaker()? };
    Ok(speaker.into_option())
}
