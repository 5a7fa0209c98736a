//! Layers, with their groups worked into them.

use caique_core::glam::Vec2;
use caique_core::{Color, CompactSort, Error, MapLayer, MapOrientation, MapSettings, Result};
use tiled::{DrawOrder, Layer, LayerType};

use super::scan::Scan;
use super::tilesets::Kinds;
use super::{objects, properties, warn};

pub(super) fn read(
    map: &tiled::Map,
    settings: &MapSettings,
    kinds: &mut Kinds,
    scan: &mut Scan<'_>,
) -> Result<Vec<MapLayer>> {
    let mut reader = Reader { settings, kinds, scan, made: Vec::new() };
    map.layers().try_for_each(|layer| reader.add(layer, &MapLayer::new("")))?;
    Ok(reader.made)
}

struct Reader<'a, 'c> {
    settings: &'a MapSettings,
    kinds: &'a mut Kinds,
    scan: &'a mut Scan<'c>,
    made: Vec<MapLayer>,
}

impl Reader<'_, '_> {
    fn add(&mut self, layer: Layer<'_>, group: &MapLayer) -> Result {
        let (at, tiles) = &mut self.scan.layers[layer.id() as usize];
        let (at, tiles) = (at.clone(), std::mem::take(tiles));
        let (tint, outer) = (layer.tint_color.map_or(Color::WHITE, properties::color), group.color);
        let alpha = tint.a * outer.a * layer.opacity.clamp(0.0, 1.0);
        let mut made = MapLayer::new(&layer.name)
            .with_tiles(tiles)
            .with_visible(layer.visible && group.visible)
            .with_color(Color::rgba(tint.r * outer.r, tint.g * outer.g, tint.b * outer.b, alpha))
            .with_offset(group.offset + Vec2::new(layer.offset_x, -layer.offset_y))
            .with_parallax(group.parallax * Vec2::new(layer.parallax_x, layer.parallax_y))
            .with_properties(properties::to_value(&layer.properties, self.scan));
        made.solid = properties::solid(&made.properties).or(group.solid);
        made.layer =
            made.properties.field("layer").and_then(|layer| layer.decode().ok()).unwrap_or(group.layer);
        made.y_sort = made.properties.field("y-sort").and_then(|flag| flag.as_bool()).unwrap_or(group.y_sort);
        match layer.layer_type() {
            LayerType::Group(inner) => return inner.layers().try_for_each(|layer| self.add(layer, &made)),
            LayerType::Tiles(_) => {}
            LayerType::Image(inner) => {
                let picture = inner.image.as_ref().map(|image| self.kinds.picture(image, self.scan));
                (made.image, made.repeat) = (picture.transpose()?, [inner.repeat_x, inner.repeat_y]);
                if self.settings.orientation == MapOrientation::Isometric {
                    made.offset.x -= layer.map().height as f32 * self.settings.cell_size.x / 2.0;
                }
            }
            LayerType::Objects(inner) => {
                let mut sorted: Vec<_> = inner.objects().collect();
                if inner.draw_order == DrawOrder::TopDown {
                    let depth = |object: &tiled::Object<'_>| {
                        object.y
                            + if self.settings.orientation == MapOrientation::Isometric {
                                object.x
                            } else {
                                0.0
                            }
                    };
                    sorted.compact_sort_by(|a, b| depth(a).total_cmp(&depth(b)));
                }
                let read = |object| objects::read(object, self.settings, self.kinds, self.scan);
                made.objects = sorted
                    .into_iter()
                    .map(read)
                    .collect::<Result<_>>()
                    .map_err(|error| error.at(at.clone()))?;
            }
        }
        // Tiled keeps these when a tileset shrinks, and shows each as a red cross.
        let is_unknown = |id: u32| {
            id != 0 && self.kinds.all.get(id as usize - 1).is_none_or(|kind| kind.texture.is_none())
        };
        let cells = made.tiles.iter().map(|(cell, tile)| (tile.id(), Some(cell), 0));
        let mut all = cells.chain(made.objects.iter().map(|object| (object.tile.id(), None, object.id)));
        if let Some((id, cell, object)) = all.find(|&(id, ..)| is_unknown(id)) {
            let place = cell.map_or_else(|| format!("object {object}"), |cell| format!("the cell {cell}"));
            let problem = Error::new(format!("{place} has tile {id}, which no tileset has a picture for"));
            warn(problem.with_note("such tiles are not drawn"), &at, self.scan.cx);
        }
        drop(all);
        self.made.push(made);
        Ok(())
    }
}
