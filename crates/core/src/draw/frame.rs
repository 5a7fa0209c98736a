//! The plain data that passes from a scene to a renderer.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Affine3A, BVec3, Vec3};

use super::instances::{Batch, Instance, InstanceRun, Look};
use crate::canvas::CanvasLists;
use crate::{Bounds, Camera, Color, Conventions, Fog, Key, Light, Material, Mesh, Sky};

const SHORTCUTS: usize = 1024;

/// Managers number their assets closely, so this rarely gives two looks the same place.
#[inline]
fn shortcut((mesh, material): Look) -> usize {
    mesh.id()
        .to_bits()
        .get()
        .wrapping_mul(193)
        .wrapping_add(material.map_or(0, |material| material.id().to_bits().get())) as usize
        % SHORTCUTS
}

/// One object of a [`Frame`](Frame::skinned) whose mesh is bent by joints.
#[derive(Clone, Debug)]
pub struct SkinnedInstance<'a> {
    look: Look,
    color: Color,
    joints: &'a [Affine3A],
}

impl<'a> SkinnedInstance<'a> {
    /// Its mesh.
    #[inline]
    pub fn mesh(&self) -> Key<Mesh> {
        self.look.0
    }

    /// Its material, or `None` for the mesh's own.
    #[inline]
    pub fn material(&self) -> Option<Key<Material>> {
        self.look.1
    }

    /// Its tint.
    #[inline]
    pub fn color(&self) -> Color {
        self.color
    }

    /// For each joint, the matrix from the mesh's space to the world.
    #[inline]
    pub fn joints(&self) -> impl ExactSizeIterator<Item = Affine3A> + Clone + use<'a> {
        self.joints.iter().copied()
    }
}

/// A line in the world, for seeing what a game is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// Its two ends.
    pub ends: [Vec3; 2],
    /// It is not lit, so this is what shows.
    pub color: Color,
}

/// Everything to draw in one picture. A scene fills it, and a renderer reads it.
///
/// It keeps its memory from one frame to the next, so a steady frame allocates nothing.
///
/// It names meshes, materials, textures and fonts by keys, which keep nothing loaded.
///
/// Each way to read it goes on giving all things of its kind, however a later version lets scenes push them. A new kind
/// of thing comes with a new method or variant, so a renderer that does not know it draws the rest.
///
/// ```
/// use caique_core::glam::{Affine3A, Vec3};
/// use caique_core::{Assets, Camera, Color, Conventions, Frame, Instance, Mesh};
///
/// let triangle = Assets::default().add(Mesh::from_positions([Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2])?);
/// let mut frame = Frame::default();
/// frame.begin(Conventions::Standard, 0.0);
/// frame.push_camera(&Camera::default(), Affine3A::from_translation(Vec3::Z * 5.0));
/// for x in [-1.0, 1.0] {
///     let placement = Affine3A::from_translation(Vec3::X * x);
///     frame.push_instance(triangle.key(), None, Instance::new(&placement, Color::WHITE));
/// }
///
/// let batch = frame.batches().next().ok_or("there is no batch")?;
/// assert_eq!((batch.mesh(), batch.instances().count()), (triangle.key(), 2));
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Frame {
    conventions: Conventions,
    time: f32,
    background: Option<Color>,
    sky: Option<Sky>,
    fog: Option<Fog>,
    camera: Option<(Camera, Affine3A)>,
    lights: Vec<(Light, Affine3A)>,
    batches: Vec<Batch>,
    batch_index: HashMap<Look, usize>,
    /// A guess at the batch of each look, by its [`shortcut`]. It spares nearly every object the hashing.
    shortcuts: Vec<u32>,
    /// Each with its range of `joints`.
    skinned: Vec<(Look, Color, Range<usize>)>,
    joints: Vec<Affine3A>,
    lines: Vec<DebugLine>,
    pub(crate) canvas: CanvasLists,
}

impl Frame {
    /// Empties the frame for the picture at `time` seconds of game time. Its [window](Self::set_window) stays.
    pub fn begin(&mut self, conventions: Conventions, time: f32) {
        (self.conventions, self.time) = (conventions, time);
        (self.background, self.sky, self.fog, self.camera) = (None, None, None, None);
        self.skinned.clear();
        self.joints.clear();
        self.lines.clear();
        self.lights.clear();
        self.canvas.clear();
        if self.batches.iter().any(Batch::is_empty) {
            self.batches.retain(|batch| !batch.is_empty());
            self.batch_index.clear();
            self.batch_index
                .extend(self.batches.iter().enumerate().map(|(index, batch)| (batch.look, index)));
        }
        self.batches.iter_mut().for_each(Batch::clear);
    }

    /// Runs `draw`. If that answers false, the lines that it has added and all that it has put on a canvas are dropped.
    /// Whatever else it has done may stay. It must not [begin](Self::begin) the frame again.
    pub fn draw_or_undo(&mut self, draw: impl FnOnce(&mut Self) -> bool) {
        let (canvas, lines) = (self.canvas.lengths(), self.lines.len());
        if !draw(self) {
            self.canvas.truncate(canvas);
            self.lines.truncate(lines);
        }
    }

    /// Sets the colour behind everything.
    pub fn set_background(&mut self, color: Color) {
        self.background = Some(color);
    }

    /// Sets the sky; `None` takes it away. It needs a camera, and then hides the background.
    pub fn set_sky<'a>(&mut self, sky: impl Into<Option<&'a Sky>>) {
        self.sky = sky.into().cloned();
    }

    /// Sets the fog; `None` takes it away.
    pub fn set_fog<'a>(&mut self, fog: impl Into<Option<&'a Fog>>) {
        self.fog = fog.into().cloned();
    }

    /// Offers a camera. The one with the highest priority draws; of equals, the first.
    pub fn push_camera(&mut self, camera: &Camera, placement: Affine3A) {
        if self.camera.as_ref().is_none_or(|(chosen, _)| camera.priority > chosen.priority) {
            self.camera = Some((camera.clone(), placement));
        }
    }

    /// Adds a light.
    pub fn push_light(&mut self, light: &Light, placement: Affine3A) {
        self.lights.push((light.clone(), placement));
    }

    /// Adds an object. Without a material, it has its mesh's own.
    #[inline]
    pub fn push_instance(&mut self, mesh: Key<Mesh>, material: Option<Key<Material>>, instance: Instance) {
        self.batch((mesh, material)).singles.push(instance);
    }

    /// Adds a run of objects, without copying them. The frame lets go of it when it [begins](Self::begin) again, so
    /// [`Arc::make_mut`] then copies nothing either.
    #[inline]
    pub fn push_instances(
        &mut self,
        mesh: Key<Mesh>,
        material: Option<Key<Material>>,
        run: &Arc<InstanceRun>,
    ) {
        if !run.is_empty() {
            self.batch((mesh, material)).runs.push(run.clone());
        }
    }

    #[inline]
    fn batch(&mut self, look: Look) -> &mut Batch {
        let guess = self.shortcuts.get(shortcut(look)).map(|&guess| guess as usize);
        match guess.filter(|&guess| self.batches.get(guess).is_some_and(|batch| batch.look == look)) {
            Some(index) => &mut self.batches[index],
            None => self.find_batch(look),
        }
    }

    #[cold]
    fn find_batch(&mut self, look: Look) -> &mut Batch {
        let index = *self.batch_index.entry(look).or_insert_with(|| {
            self.batches.push(Batch { look, runs: Vec::new(), singles: InstanceRun::default() });
            self.batches.len() - 1
        });
        self.shortcuts.resize(SHORTCUTS, 0);
        self.shortcuts[shortcut(look)] = index as u32;
        &mut self.batches[index]
    }

    /// Adds an object whose mesh has [joint weights](Mesh::with_joint_weights). Each of `joints` is a matrix from the
    /// mesh's space to the world. The object is skipped if its mesh names a joint beyond them.
    pub fn push_skinned(
        &mut self,
        mesh: Key<Mesh>,
        material: Option<Key<Material>>,
        color: Color,
        joints: impl IntoIterator<Item = Affine3A>,
    ) {
        let start = self.joints.len();
        self.joints.extend(joints);
        self.skinned.push(((mesh, material), color, start..self.joints.len()));
    }

    /// Adds a line between two points of the world. It is one pixel wide and not lit, and objects hide it.
    pub fn push_line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.lines.push(DebugLine { ends: [from, to], color });
    }

    /// Adds the twelve [lines](Self::push_line) of a box, placed in the world by `transform`.
    pub fn push_wire_box(&mut self, bounds: Bounds, transform: &Affine3A, color: Color) {
        let corner = |bits: u32| {
            transform.transform_point3(Vec3::select(
                BVec3::from([1, 2, 4].map(|axis| bits & axis != 0)),
                bounds.max,
                bounds.min,
            ))
        };
        for (from, axis) in
            (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))).filter(|(from, axis)| from & axis == 0)
        {
            self.push_line(corner(from), corner(from | axis), color);
        }
    }

    /// The conventions that the camera follows.
    pub fn conventions(&self) -> Conventions {
        self.conventions
    }

    /// Seconds of game time, for shaders.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.background.unwrap_or(self.conventions.background())
    }

    /// The sky.
    pub fn sky(&self) -> Option<&Sky> {
        self.sky.as_ref()
    }

    /// The fog.
    pub fn fog(&self) -> Option<&Fog> {
        self.fog.as_ref()
    }

    /// The camera that draws, and its place in the world.
    pub fn camera(&self) -> Option<(&Camera, Affine3A)> {
        self.camera.as_ref().map(|(camera, placement)| (camera, *placement))
    }

    /// Each light, and its place in the world.
    pub fn lights(&self) -> impl ExactSizeIterator<Item = (&Light, Affine3A)> {
        self.lights.iter().map(|(light, placement)| (light, *placement))
    }

    /// The objects that no joints bend, by mesh and material. No batch is empty.
    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().filter(|batch| !batch.is_empty())
    }

    /// The objects that are bent by joints, in the order in which they were pushed.
    pub fn skinned(&self) -> impl ExactSizeIterator<Item = SkinnedInstance<'_>> {
        self.skinned.iter().map(|&(look, color, ref joints)| SkinnedInstance {
            look,
            color,
            joints: &self.joints[joints.clone()],
        })
    }

    /// The lines.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = DebugLine> + Clone {
        self.lines.iter().copied()
    }
}
