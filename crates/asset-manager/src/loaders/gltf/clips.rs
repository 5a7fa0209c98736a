//! Animations.

use caique_core::glam::Vec4;
use caique_core::{Channel, ChannelTarget, Clip, Interpolation, Result, Value};
use foldhash::HashSet;

use super::accessor::{Accessor, Type};
use super::document::{Document, List, Part, items};
use super::json;

/// `places` has each node's place in the model, if it is shown.
pub(super) fn read(document: &Document<'_>, places: &[Option<usize>]) -> Result<Vec<Clip>> {
    let (mut clips, mut names) = (Vec::new(), HashSet::default());
    for (number, written) in items(&document.root, "animations")?.into_iter().enumerate() {
        let samplers = List::read(&written, "samplers")?;
        let mut channels = Vec::new();
        for given in items(&written, "channels")? {
            channels.extend(channel(document, given, &samplers, places)?);
        }
        let given = written.field("name").unwrap_or_default().decode::<Option<String>>()?;
        let mut name = given.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("clip-{number}"));
        // Names need not differ in glTF, and here they are the only way to a clip.
        while !names.insert(name.clone()) {
            name = format!("{name}-{number}");
        }
        clips.push(Clip::new(name, channels));
    }
    Ok(clips)
}

/// `None` for one that moves nothing that is shown.
fn channel(
    document: &Document<'_>,
    written: Value,
    samplers: &List<json::Keys>,
    places: &[Option<usize>],
) -> Result<Option<Channel>> {
    // What a channel without a node moves is up to an extension.
    if written.field("target").is_some_and(|target| target.field("node").is_none()) {
        return Ok(None);
    }
    let given = Part::<json::Channel>::read(written)?;
    document.nodes.get(given.target.node, &given.key("target"))?;
    let (target, shape) = match given.target.path.as_str() {
        "translation" => (ChannelTarget::Position, Type::Vec3),
        "rotation" => (ChannelTarget::Rotation, Type::Vec4),
        "scale" => (ChannelTarget::Scale, Type::Vec3),
        "weights" => return Ok(None),
        _ => return Err(given.no_such("path")),
    };
    let Some(node) = places[given.target.node as usize] else { return Ok(None) };
    let sampler = samplers.get(given.sampler, &given.key("sampler"))?;
    let interpolation = match sampler.interpolation.as_deref() {
        Some("STEP") => Interpolation::Step,
        Some("LINEAR") | None => Interpolation::Linear,
        Some("CUBICSPLINE") => Interpolation::CubicSpline,
        _ => return Err(sampler.no_such("interpolation")),
    };
    let input = Accessor::open(document, sampler.input, &[Type::Scalar], &sampler.key("input"))?;
    let output = Accessor::open(document, sampler.output, &[shape], &sampler.key("output"))?;
    let (times, values) =
        (input.all(document)?.map(|[time]| time), output.all(document)?.map(Vec4::from_array));
    let channel = Channel::new(node, target, interpolation, times.collect(), values.collect());
    channel.map(Some).map_err(|error| error.at(sampler.written.location()))
}
