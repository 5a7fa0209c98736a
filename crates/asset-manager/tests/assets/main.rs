//! The asset manager, over small projects that the tests write.

mod allocations;
mod example;
mod fonts;
mod frames;
mod gltf;
mod image_variants;
mod images;
mod keys;
mod lifetimes;
mod limits;
mod loaders;
mod making;
mod maps;
mod mtl;
mod mutations;
mod obj;
mod packs;
mod paths;
mod pictures;
mod project;
mod shapes;
mod tmx;
mod uuids;
mod watching;
