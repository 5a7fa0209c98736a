//! Objects that are bent by joints.

use std::ops::Range;

use caique_core::glam::{Affine3A, Mat3A, Mat4, Vec3A, Vec4};
use caique_core::{Color, Error, Frame, Instance, Mesh, Reporter};
use foldhash::HashMap;

use super::objects::Objects;
use super::{DrawList, Part, unpack};
use crate::cull::Extent;
use crate::lights::Cascades;
use crate::resources::Look;
use crate::view::View;

struct Posed {
    /// The parts that it shares with like objects.
    parts: Range<usize>,
    /// Its place among the frame's skinned objects.
    order: usize,
    /// Its box in the world, and its instance: the tint, the middle of the box as its translation, the place of
    /// its first joint as the first number, and -1 as the second if it is mirrored.
    bent: (Extent, [Vec4; 4]),
    /// Where its first joint puts it, for the parts that cannot bend.
    rigid: Instance,
}

#[derive(Default)]
pub(crate) struct Skins {
    /// The first three rows of each joint's matrix.
    pub joints: Vec<[Vec4; 3]>,
    max_joints: usize,
    has_warned: bool,
    looks: HashMap<Look, Range<usize>>,
    /// Like objects together.
    posed: Vec<Posed>,
}

impl Skins {
    pub(super) fn new(max_joints: usize) -> Self {
        Self { max_joints, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.joints.clear();
        self.looks.clear();
        self.posed.clear();
    }

    pub(super) fn extents(&self) -> impl Iterator<Item = Extent> {
        self.posed.iter().map(|posed| posed.bent.0)
    }

    /// `parts_of` appends the parts of a look to `all`, and says where they are.
    pub(super) fn gather(
        &mut self,
        frame: &Frame,
        all: &mut Vec<Part>,
        mut parts_of: impl FnMut(Look, &mut Vec<Part>) -> Range<usize>,
        reporter: &Reporter,
    ) {
        for (order, object) in frame.skinned().enumerate() {
            let parts = self.looks.entry((object.mesh(), object.material())).or_insert_with_key(|&look| {
                let parts = parts_of(look, all);
                for part in &mut all[parts.clone()] {
                    part.is_skinned =
                        !part.material.is_custom() && !part.mesh.data.joint_weights().is_empty();
                }
                parts
            });
            let parts = parts.clone();
            let (Some(part), Some(first)) = (all[parts.clone()].first(), object.joints().next()) else {
                continue;
            };
            // No vertex names a joint beyond those that the mesh has bounds for.
            let needed = part.mesh.data.joint_bounds().len();
            if object.joints().len() < needed {
                continue;
            }
            if self.joints.len() + needed > self.max_joints {
                if !std::mem::replace(&mut self.has_warned, true) {
                    let most = self.max_joints;
                    reporter.report(Error::warning(format!(
                        "this GPU takes {most} joints a frame; objects past that are not drawn"
                    )));
                }
                continue;
            }
            let rigid = Instance::new(&first, object.color());
            let bent = self.bend(&part.mesh.data, object.joints().take(needed), object.color());
            let bent = bent.unwrap_or((part.mesh.extent.placed(&first), rigid.packed()));
            self.posed.push(Posed { parts, order, bent, rigid });
        }
        self.posed.sort_unstable_by_key(|posed| (posed.parts.start, posed.order));
    }

    /// Takes in the joints of one object. `None` if its mesh has no weights.
    fn bend(
        &mut self,
        mesh: &Mesh,
        joints: impl Iterator<Item = Affine3A> + Clone,
        color: Color,
    ) -> Option<(Extent, [Vec4; 4])> {
        let used =
            mesh.joint_bounds().zip(joints.clone()).filter_map(|(bounds, joint)| Some((bounds?, joint)));
        // A vertex is a weighted mean of points in its joints' boxes, so it is in the box around those.
        let extent =
            used.clone().map(|(bounds, joint)| Extent::from(bounds).placed(&joint)).reduce(Extent::with)?;
        let volume: f32 = used.map(|(_, joint)| joint.matrix3.determinant()).sum();
        let numbers = Vec3A::new(self.joints.len() as f32, if volume < 0.0 { -1.0 } else { 1.0 }, 0.0);
        self.joints.extend(joints.map(|joint| {
            let rows = Mat4::from(joint).transpose();
            [rows.x_axis, rows.y_axis, rows.z_axis]
        }));
        let matrix3 = Mat3A { x_axis: numbers, ..Mat3A::ZERO };
        Some((extent, Instance::new(&Affine3A { matrix3, translation: extent.center }, color).packed()))
    }
}

/// Like objects, as the parts that bend take them, or as the others do.
#[derive(Clone, Copy)]
struct Like<'a> {
    posed: &'a [Posed],
    bends: bool,
    mesh: Extent,
}

impl Objects for Like<'_> {
    fn each(&self) -> impl Iterator<Item = (Extent, [Vec4; 4])> {
        self.posed.iter().map(|Posed { bent, rigid, .. }| {
            if self.bends { *bent } else { (self.mesh.placed(&rigid.transform()), rigid.packed()) }
        })
    }

    fn is_mirrored(&self, packed: &[Vec4; 4]) -> bool {
        (if self.bends { packed[0].y } else { unpack(*packed).matrix3.determinant() }) < 0.0
    }
}

impl DrawList {
    pub(super) fn add_skinned(&mut self, view: &View, cascades: Option<&Cascades>) {
        let posed = std::mem::take(&mut self.skins.posed);
        for like in posed.chunk_by(|a, b| a.parts == b.parts) {
            let (Range { mut start, end }, mut visible) = (like[0].parts.clone(), 0);
            // Neighbouring parts that bend, or that do not, share their instances.
            while start < end {
                let (bends, extent) = (self.parts[start].is_skinned, self.parts[start].mesh.extent);
                let parts =
                    start..(start..end).find(|&part| self.parts[part].is_skinned != bends).unwrap_or(end);
                let objects = std::iter::once(Like { posed: like, bends, mesh: extent });
                start = parts.end;
                visible = visible.max(self.add(objects, parts, view, cascades));
            }
            self.visible += visible;
        }
        self.skins.posed = posed;
    }
}
