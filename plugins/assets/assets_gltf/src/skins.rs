//! Puts a skinned mesh in the pose that its joints have at rest.

use crate::{
    attributes::Attributes,
    source::{Source, broken},
    transforms::{Affine, from_gltf},
};
use sortie_sdk::{nalgebra::Matrix4, prelude::*};

/// For each of a skin's joints, what takes a vertex into the scene's frame.
pub struct Joints(Vec<Affine>);

/// Each node's transform in the scene's frame. It is the identity for a node that hangs from no root.
pub fn node_transforms(source: &Source) -> Vec<Affine> {
    let count = source.document.nodes().len();
    let mut is_child = vec![false; count];
    for child in source.document.nodes().flat_map(|node| node.children()) {
        is_child[child.index()] = true;
    }
    let roots = source.document.nodes().filter(|node| !is_child[node.index()]);
    let mut waiting: Vec<_> = roots.map(|root| (root, Affine::identity())).collect();
    let mut transforms = vec![None; count];
    while let Some((node, above)) = waiting.pop() {
        if transforms[node.index()].is_none() {
            let transform = above * from_gltf(Matrix4::from(node.transform().matrix()));
            transforms[node.index()] = Some(transform);
            waiting.extend(node.children().map(|child| (child, transform)));
        }
    }
    transforms.into_iter().map(|transform| transform.unwrap_or_else(Affine::identity)).collect()
}

impl Joints {
    pub fn new(source: &Source, skin: &gltf::Skin, node_transforms: &[Affine]) -> Result<Self> {
        let mut joints: Vec<Affine> = skin.joints().map(|joint| node_transforms[joint.index()]).collect();
        if let Some(accessor) = skin.inverse_bind_matrices() {
            for (joint, columns) in joints.iter_mut().zip(source.read::<16>(accessor.index())?) {
                *joint *= from_gltf(Matrix4::from_column_slice(&columns));
            }
        }
        Ok(Self(joints))
    }

    /// Whether the whole skeleton is mirrored, which turns its mesh's triangles over.
    pub fn are_mirrored(&self) -> bool {
        self.0.iter().all(|joint| joint.determinant() < 0.0)
    }

    /// For each vertex, the blend of its joints. One that has no weights stays where it is.
    pub fn blend(&self, attributes: &Attributes) -> Result<Vec<Affine>> {
        let mut sums = vec![Affine::zeros(); attributes.count];
        for set in 0.. {
            let joints = attributes.read::<4>(&format!("JOINTS_{set}"))?;
            let Some((joints, weights)) = joints.zip(attributes.read::<4>(&format!("WEIGHTS_{set}"))?) else { break };
            for (sum, (joints, weights)) in sums.iter_mut().zip(joints.into_iter().zip(weights)) {
                for (joint, weight) in joints.into_iter().zip(weights).filter(|&(_, weight)| weight != 0.0) {
                    let joint = self.0.get(joint as usize).ok_or_else(|| broken("a skin in it lacks a joint"))?;
                    *sum += joint * f64::from(weight);
                }
            }
        }
        // The last number of such a sum is the sum of its weights.
        Ok(sums.into_iter().map(|sum| if sum.m44 > 0.0 { sum / sum.m44 } else { Affine::identity() }).collect())
    }
}
