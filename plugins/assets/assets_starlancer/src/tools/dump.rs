//! Any retail file as JSON.

use super::open::Opened;
use crate::formats::{
    fat,
    film::Film,
    fnt::Font,
    save, shp, speech, spr,
    stats::{self, GunStats, MissileStats, PilotStats, Record, ShipStats},
    strings, tcache,
    wave::Wave,
};
use serde_json::{Value as Json, json};
use sortie_sdk::{abi::host::tools::DescriberRef, bytes::Bytes, prelude::*};

fn to_json(value: &Value) -> Json {
    match value {
        Value::None | Value::Object(_) => Json::Null,
        Value::Bool(truth) => json!(truth),
        Value::Int(whole) => json!(whole),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(**text),
        Value::Vector(vector) => json!([vector.x, vector.y, vector.z]),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Table(fields) => fields.0.iter().map(|field| (&*field.key, to_json(&field.value))).collect(),
    }
}

/// Only its name says which of the tables a file is.
fn is_table<T: Record>(file: &Bytes) -> bool {
    let name = file.file.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    name.contains(T::FILE.trim_end_matches(".bin"))
}

fn describe_table(file: &Bytes) -> Result<Json> {
    let records = if is_table::<ShipStats>(file) {
        json!(stats::read::<ShipStats>(file)?)
    } else if is_table::<GunStats>(file) {
        json!(stats::read::<GunStats>(file)?)
    } else if is_table::<MissileStats>(file) {
        json!(stats::read::<MissileStats>(file)?)
    } else if is_table::<PilotStats>(file) {
        json!(stats::read::<PilotStats>(file)?)
    } else {
        let error = Error::new(format_args!("{} is of no kind that Sortie reads", file.file));
        return Err(error.help("docs/starlancer.md lists them."));
    };
    Ok(json!({ "format": "stats", "records": records }))
}

pub fn describe(host: &Host, opened: &Opened) -> Result<Json> {
    let (ending, file) = match opened {
        Opened::Archive(archive) => return Ok(json!({ "format": "hog", "members": archive.members })),
        Opened::Cache(cache) => return Ok(json!({ "format": "textures", "textures": cache.textures })),
        Opened::Other { ending, file } => (ending, &file.bytes()),
    };
    let mut json = match &**ending {
        "shp" => json!(shp::read(file)?),
        "spr" => {
            let kinds: Vec<spr::Kind> = spr::Set::read(file)?.blocks.into_iter().map(|block| block.kind).collect();
            json!({ "blocks": kinds })
        }
        "fnt" => json!({ "glyphs": Font::read(file)?.glyphs }),
        "ut" => json!({ "samples": speech::decode(file)?.len() }),
        "fm8" => {
            let film = Film::read(file)?;
            json!({ "size": film.size, "frames": film.frame_count() })
        }
        "fat" => json!({ "sounds": fat::read(file)? }),
        "iff" => json!(save::read(file)?),
        "wav" => json!(Wave::read(file)?),
        "dll" => json!({ "strings": strings::read(file)? }),
        "tga" => json!({ "palette": tcache::palette(file)?.as_slice() }),
        _ => {
            let Some(describer) = host.find::<DescriberRef>(ending)? else { return describe_table(file) };
            let description = describer.describe(file.file.into(), file.all.into())?;
            to_json(&description.into())
        }
    };
    json["format"] = json!(ending);
    Ok(json)
}
