//! Hands a draw list to the driver.

use std::rc::Rc;

use caique_core::Result;
use caique_core::glam::Mat4;

use crate::draw_list::{DrawList, unpack};
use crate::gl::{Device, InstanceBuffer, Raster, UniformBuffer};
use crate::lights::SceneBlock;
use crate::resources::Shading;
use crate::shaders::StandardPrograms;

pub(crate) struct Submitter {
    device: Rc<Device>,
    instances: InstanceBuffer,
    scene: UniformBuffer,
    standard: StandardPrograms,
}

impl Submitter {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self {
            instances: InstanceBuffer::new(device),
            scene: UniformBuffer::new(device),
            standard: StandardPrograms::new(device),
            device: device.clone(),
        }
    }

    /// Returns the number of draw calls.
    pub(crate) fn submit(
        &mut self,
        list: &DrawList,
        scene: &SceneBlock,
        clip: Mat4,
        time: f32,
    ) -> Result<usize> {
        if list.draws.is_empty() {
            return Ok(0);
        }
        self.instances.fill(&list.instances);
        self.scene.fill(scene.data());
        let mut calls = 0;
        for run in
            list.draws.chunk_by(|a, b| Rc::ptr_eq(&list.parts[a.part].material, &list.parts[b.part].material))
        {
            let material = &list.parts[run[0].part].material;
            let (program, per_object) = match &material.shading {
                Shading::Standard(values) => (self.standard.bind(values, scene.has_local_lights)?, None),
                Shading::Custom(values) => {
                    (values.bind(clip, time), Some(values).filter(|values| values.is_per_object()))
                }
            };
            for draw in run {
                let part = &list.parts[draw.part];
                let (double_sided, blend) = (material.double_sided, material.blend);
                self.device.set_raster(Raster { double_sided, blend, mirrored: draw.mirrored });
                let mut call = |instances| {
                    part.mesh.geometry.draw(program, part.indices.clone(), &self.instances, instances);
                    calls += 1;
                };
                let Some(values) = per_object else {
                    call(draw.instances.clone());
                    continue;
                };
                for instance in draw.instances.clone() {
                    values.set_model(unpack(list.instances[instance]));
                    call(instance..instance + 1);
                }
            }
        }
        Ok(calls)
    }
}
