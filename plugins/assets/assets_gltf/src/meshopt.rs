//! Unpacks a buffer view that gltfpack has compressed, as `EXT_meshopt_compression` and its Khronos heir describe.

use crate::source::{broken, index};
use bytemuck::{Pod, cast_slice, pod_collect_to_vec};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde_json::Value as Json;
use sortie_sdk::prelude::*;

/// The most bytes in one vertex.
const LONGEST_STRIDE: usize = 256;

/// The extension's entry in a buffer or a view, if it has one.
pub fn extension(owner: &Json) -> Option<&Json> {
    ["EXT_meshopt_compression", "KHR_meshopt_compression"].iter().find_map(|name| owner["extensions"].get(name))
}

/// How many bytes a view unpacks to.
pub fn unpacked_size(packing: &Json) -> usize {
    index(&packing["count"]).unwrap_or_default().saturating_mul(index(&packing["byteStride"]).unwrap_or_default())
}

fn damaged() -> Error {
    broken("its compressed data is damaged")
}

pub fn unpack(packing: &Json, packed: &[u8]) -> Result<Vec<u8>> {
    let count = index(&packing["count"]).ok_or_else(damaged)?;
    let stride = index(&packing["byteStride"]).ok_or_else(damaged)?;
    let mode = packing["mode"].as_str().unwrap_or_default();
    if mode == "ATTRIBUTES" && stride.is_multiple_of(4) && (1..=LONGEST_STRIDE).contains(&stride) {
        let mut bytes = vec![0; count * stride];
        vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).map_err(|_| damaged())?;
        return unfilter(packing["filter"].as_str().unwrap_or("NONE"), stride, bytes);
    }
    if stride != 2 && stride != 4 {
        return Err(damaged());
    }
    let mut indices = vec![0_u32; count];
    let decoded = match mode {
        "TRIANGLES" if count.is_multiple_of(3) => indexcodec::decode_index_buffer(&mut indices, packed),
        "INDICES" => indexcodec::decode_index_sequence(&mut indices, packed),
        _ => return Err(damaged()),
    };
    decoded.map_err(|_| damaged())?;
    Ok(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
}

fn unfilter(filter: &str, stride: usize, bytes: Vec<u8>) -> Result<Vec<u8>> {
    Ok(match (filter, stride) {
        ("NONE", _) => bytes,
        ("OCTAHEDRAL", 4) => apply(vertexfilter::decode_filter_oct8, &bytes),
        ("OCTAHEDRAL", 8) => apply(vertexfilter::decode_filter_oct16, &bytes),
        ("QUATERNION", 8) => apply(vertexfilter::decode_filter_quat, &bytes),
        ("EXPONENTIAL", _) => apply(vertexfilter::decode_filter_exp, &bytes),
        ("COLOR", 4) => apply(vertexfilter::decode_filter_color8, &bytes),
        ("COLOR", 8) => apply(vertexfilter::decode_filter_color16, &bytes),
        _ => return Err(damaged()),
    })
}

fn apply<T: Pod>(filter: fn(&mut [T]), bytes: &[u8]) -> Vec<u8> {
    let mut numbers: Vec<T> = pod_collect_to_vec(bytes);
    filter(&mut numbers);
    cast_slice(&numbers).to_vec()
}
