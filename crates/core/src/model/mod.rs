//! Models: trees of nodes with meshes, skins and animation clips.

mod clip;
mod instance;
mod play;

use std::sync::Arc;

use glam::Affine3A;

use crate::{Asset, CompactSort, Error, Handle, Mesh, Result, Transform, limits};
pub use clip::{Channel, ChannelTarget, Clip, Interpolation};
pub use instance::ModelInstance;
pub use play::{ClipOptions, PlayingClip};

/// One part of a [`Model`], which has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelNode {
    /// The tag of its entity.
    pub name: String,
    /// The place of its parent among the model's nodes.
    pub parent: Option<usize>,
    /// Where it is while nothing moves it, relative to its parent.
    pub rest: Transform,
    /// What is drawn there, with its own materials.
    pub mesh: Option<Handle<Mesh>>,
    /// What bends the mesh. The mesh then follows the joints, and not this node.
    pub skin: Option<Arc<Skin>>,
}

impl ModelNode {
    /// A node with nothing to draw.
    pub fn new(name: impl Into<String>, parent: Option<usize>, rest: Transform) -> Self {
        Self { name: name.into(), parent, rest, mesh: None, skin: None }
    }
}

/// The nodes that the [joint weights](Mesh::joint_weights) of a mesh refer to.
#[derive(Clone, Debug)]
pub struct Skin {
    joints: Vec<(usize, Affine3A)>,
}

impl Skin {
    /// A skin of these [joints](Self::joints).
    pub fn new(joints: impl IntoIterator<Item = (usize, Affine3A)>) -> Self {
        Self { joints: joints.into_iter().collect() }
    }

    /// For each joint, its place among the model's nodes and the matrix from the mesh's space to its own.
    #[inline]
    pub fn joints(&self) -> impl ExactSizeIterator<Item = (usize, Affine3A)> {
        self.joints.iter().copied()
    }
}

/// A tree of nodes, and the clips that move them. A [`ModelInstance`] puts it in a scene.
///
/// A model is checked when it is made, so a scene can trust every index.
///
/// ```
/// # use caique_core::glam::Vec4;
/// # use caique_core::{Channel, ChannelTarget, Clip, Interpolation, Model, ModelNode, Transform};
/// let (times, values) = (vec![0.0, 2.0], vec![Vec4::ZERO, Vec4::Y * 4.0]);
/// let rise = Channel::new(0, ChannelTarget::Position, Interpolation::Linear, times, values)?;
/// let nodes = vec![ModelNode::new("Gate", None, Transform::IDENTITY)];
/// let model = Model::new(nodes, vec![Clip::new("open", vec![rise])])?;
///
/// let mut pose = [Transform::IDENTITY];
/// model.clips()[model.need_clip("open")?].sample(0.5, &mut pose);
/// assert_eq!(pose[0].position.y, 1.0);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    nodes: Vec<ModelNode>,
    clips: Vec<Clip>,
    animated: Vec<usize>,
    levels: usize,
}

impl Model {
    /// A model of `nodes`, each of which comes after its parent.
    ///
    /// It is an error if a parent, a joint or a channel names no such node, if a rest pose is not finite, or if the tree
    /// is [too deep](limits::ENTITY_DEPTH).
    pub fn new(nodes: Vec<ModelNode>, clips: Vec<Clip>) -> Result<Self> {
        let mut levels = Vec::with_capacity(nodes.len());
        for ModelNode { name, parent, rest, skin, .. } in &nodes {
            let refuse = |why: &str| Err(Error::new(format!("the node `{name}` {why}")));
            let Some(level) = parent.map_or(Some(1), |parent| levels.get(parent).map(|level| level + 1))
            else {
                return refuse("comes before its parent");
            };
            // The entity that shows the model takes one level.
            if level >= limits::ENTITY_DEPTH {
                return refuse(&format!("is nested deeper than the limit of {}", limits::ENTITY_DEPTH - 1));
            }
            if !rest.to_affine().is_finite() {
                return refuse("has a number that is not finite");
            }
            if skin.iter().flat_map(|skin| &skin.joints).any(|&(joint, _)| joint >= nodes.len()) {
                return refuse("has a joint that is not in the model");
            }
            levels.push(level);
        }
        let mut animated: Vec<_> = clips.iter().flat_map(Clip::nodes).collect();
        animated.compact_sort();
        animated.dedup();
        if animated.last().is_some_and(|&node| node >= nodes.len()) {
            return Err(Error::new("a clip moves a node that is not in the model"));
        }
        Ok(Self { nodes, clips, animated, levels: levels.into_iter().max().unwrap_or(0) })
    }

    /// The nodes, each after its parent.
    pub fn nodes(&self) -> &[ModelNode] {
        &self.nodes
    }

    /// The clips.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The place among the clips of the one called `name`. The error lists the known names.
    pub fn need_clip(&self, name: &str) -> Result<usize> {
        let place = self.clips.iter().position(|clip| clip.name() == name);
        place.ok_or_else(|| Error::unknown("clip", name, self.clips.iter().map(Clip::name)))
    }

    /// The places of the nodes that any clip moves, in order.
    #[inline]
    pub fn animated_nodes(&self) -> impl ExactSizeIterator<Item = usize> {
        self.animated.iter().copied()
    }

    /// The number of levels in the tree.
    pub fn levels(&self) -> usize {
        self.levels
    }
}

impl Asset for Model {
    const NAME: &'static str = "model";
    const SUFFIX: &'static str = ".model.json";
}
