//! The tree of nodes of the file's default scene, with their meshes and skins.

use std::sync::Arc;

use caique_core::glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use caique_core::{ModelNode, Result, Skin, Transform, Value, limits};
use foldhash::HashMap;

use super::accessor::{Accessor, Type};
use super::document::{Document, Part, items};
use super::json::{self, Index};
use super::meshes::Meshes;

pub(super) struct Tree {
    pub nodes: Vec<ModelNode>,
    /// For each node of the file, its place in `nodes` if it is there.
    pub places: Vec<Option<usize>>,
}

pub(super) fn read(document: &Document<'_>) -> Result<Tree> {
    let (given, parents) = (&document.nodes.parts, parents(document)?);
    let tops = tops(document, &parents)?;
    let mut tree = Tree { nodes: Vec::new(), places: vec![None; given.len()] };
    for root in roots(document, &parents)? {
        tree.add(document, root, None);
    }
    let shown: Vec<_> =
        (0..given.len()).filter_map(|node| Some((&given[node], tree.places[node]?))).collect();
    let (mut meshes, mut skins) = (Meshes::new(document), HashMap::default());
    for (node, place) in shown {
        if node.camera.is_some() {
            document.leave_out("cameras", "cameras");
        }
        let Some(mesh) = node.mesh else { continue };
        let skin = match node.skin {
            Some(index) if !skins.contains_key(&index) => {
                let skin = tree.skin(document, document.skins.get(index, &node.key("skin"))?, &tops)?;
                Some(skins.entry(index).or_insert(Arc::new(skin)).clone())
            }
            index => index.map(|index| skins[&index].clone()),
        };
        let has = skin.as_ref().map_or(0, |skin| skin.joints().len());
        for (number, (mesh, needs)) in meshes.get(mesh, &node.key("mesh"))?.iter().enumerate() {
            if skin.is_some() && *needs > has {
                let last = needs - 1;
                return Err(node
                    .key("skin")
                    .error(format!("the mesh names joint {last}, and this skin has {has}")));
            }
            document.spend(has, &node.written)?;
            let mut holder = place;
            if number > 0 {
                holder = tree.nodes.len();
                let name = format!("{}.{number}", tree.nodes[place].name);
                tree.nodes.push(ModelNode::new(name, Some(place), Transform::IDENTITY));
            }
            tree.nodes[holder].mesh = Some(mesh.clone());
            tree.nodes[holder].skin = skin.clone().filter(|_| *needs > 0);
        }
    }
    Ok(tree)
}

fn parents(document: &Document<'_>) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; document.nodes.parts.len()];
    for (parent, node) in document.nodes.parts.iter().enumerate() {
        let written = node.key("children");
        for &child in node.children.iter().flatten() {
            document.nodes.get(child, &written)?;
            if let Some(other) = parents[child as usize].replace(parent) {
                return Err(written.error(format!("`nodes[{child}]` is already a child of `nodes[{other}]`")));
            }
        }
    }
    Ok(parents)
}

/// The topmost ancestor of each node. Cycles and trees that are too deep are refused.
fn tops(document: &Document<'_>, parents: &[Option<usize>]) -> Result<Vec<usize>> {
    const DEEPEST: usize = limits::ENTITY_DEPTH - 1;
    let top = |node: usize| {
        let lineage = || std::iter::successors(Some(node), |&node| parents[node]);
        let written = &document.nodes.parts[node].written;
        match lineage().take(DEEPEST + 1).enumerate().last() {
            Some((level, top)) if level < DEEPEST => Ok(top),
            // After as many steps as there are nodes, it can only be going round.
            _ => Err(match lineage().nth(parents.len()) {
                Some(looped) => document.nodes.parts[looped].written.error("this node is its own ancestor"),
                None => written.error(format!("nodes are nested deeper than the limit of {DEEPEST}")),
            }),
        }
    };
    (0..parents.len()).map(top).collect()
}

/// The nodes that the default scene lists. A file without scenes shows all that it has.
fn roots(document: &Document<'_>, parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let scenes = items(&document.root, "scenes")?;
    if scenes.is_empty() {
        return Ok((0..parents.len()).filter(|&node| parents[node].is_none()).collect());
    }
    let chosen = document.root.field("scene").unwrap_or_default();
    let number = chosen.decode::<Option<usize>>()?.unwrap_or(0);
    let missing = || chosen.error(format!("there is no `scenes[{number}]`: the list has {}", scenes.len()));
    let root = |written: Value| {
        let index: Index = written.decode()?;
        document.nodes.get(index, &written)?;
        match parents[index as usize] {
            Some(parent) => {
                Err(written.error(format!("a scene lists `nodes[{index}]`, a child of `nodes[{parent}]`")))
            }
            None => Ok(index as usize),
        }
    };
    items(scenes.get(number).ok_or_else(missing)?, "nodes")?.into_iter().map(root).collect()
}

impl Tree {
    /// Adds a node and its descendants, unless it is there.
    fn add(&mut self, document: &Document<'_>, index: usize, parent: Option<usize>) {
        if self.places[index].is_some() {
            return;
        }
        let (node, place) = (&document.nodes.parts[index], self.nodes.len());
        let name =
            node.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("node-{index}"));
        self.places[index] = Some(place);
        self.nodes.push(ModelNode::new(name, parent, rest(node)));
        node.children.iter().flatten().for_each(|&child| self.add(document, child as usize, Some(place)));
    }

    fn skin(&mut self, document: &Document<'_>, skin: &Part<json::Skin>, tops: &[usize]) -> Result<Skin> {
        let (from, written) = (skin.key("inverseBindMatrices"), skin.key("joints"));
        let matrices =
            skin.inverse_bind_matrices.map(|index| Accessor::open(document, index, &[Type::Mat4], &from));
        let matrices = matrices.transpose()?;
        if let Some(count) = matrices.as_ref().map(|all| all.count).filter(|&count| count < skin.joints.len())
        {
            return Err(from.error(format!("there are {count} matrices for {} joints", skin.joints.len())));
        }
        let mut joints = Vec::new();
        for (number, &joint) in skin.joints.iter().enumerate() {
            document.nodes.get(joint, &written)?;
            // Some exporters leave the skeleton out of the scene.
            self.add(document, tops[joint as usize], None);
            let matrix =
                matrices.as_ref().map_or(Mat4::IDENTITY, |all| Mat4::from_cols_array(&all.get(number)));
            if !matrix.is_finite() {
                return Err(from.error(format!("matrix {number} has a number that is not finite")));
            }
            joints.extend(self.places[joint as usize].map(|place| (place, Affine3A::from_mat4(matrix))));
        }
        Ok(Skin::new(joints))
    }
}

fn rest(node: &json::Node) -> Transform {
    let unit = |rotation: Vec4| Quat::from_vec4(rotation.normalize_or(Vec4::W));
    let Some(matrix) = node.matrix.map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(&matrix))) else {
        return Transform {
            position: node.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: node.rotation.map_or(Quat::IDENTITY, |rotation| unit(rotation.into())),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        };
    };
    let mut axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec3::from);
    let mut scale = Vec3::from(axes.map(Vec3::length));
    if matrix.matrix3.determinant() < 0.0 {
        (axes[0], scale.x) = (-axes[0], -scale.x);
    }
    // An axis that is flattened to nothing takes its direction from the other two.
    let direction = |axis: usize| {
        let across = axes[(axis + 1) % 3].cross(axes[(axis + 2) % 3]);
        axes[axis].normalize_or(across.normalize_or(Vec3::AXES[axis]))
    };
    let rotation = Quat::from_rotation_axes(direction(0), direction(1), direction(2));
    Transform { position: matrix.translation.into(), rotation: unit(rotation.into()), scale }
}
