//! What Luau scripts cost in the engine, beside bare mlua calls of the same function on plain tables.

use std::process::ExitCode;

use caique::asset_manager::AssetStore;
use caique::core::{RunOptions, UnitId};
use caique_bench::filter::Filter;
use caique_bench::sampling::{medians, nanoseconds};
use caique_bench::table::Table;
use mlua::{Function, Lua, Vector};
use serde_json::json;

const COUNT: usize = 10_000;
const ROUNDS: usize = 21;
const WARM_UP: usize = 3;
const FRAMES: usize = 20;
/// A power of two near a sixtieth, so that any number of steps adds up exactly.
const DT: f32 = 1.0 / 64.0;

const SCRIPT: &str = "
local Spin = { speed = 1 }

function Spin:on_update(dt)
    self.entity.position += vector.create(0, self.speed * dt, 0)
end

return Spin";

fn main() -> ExitCode {
    caique_bench::report(&[run])
}

fn run(filter: &Filter) -> Table {
    let mut table = Table::new("Luau", ["caique", "mlua"]);
    for (name, step) in [("move an entity", None), ("move an entity, no allowance", Some(DT))] {
        if filter.accepts(name) {
            eprintln!("running {name}");
            let pair: [&dyn Fn() -> f64; 2] = [&|| engine(COUNT, step), &|| bare(COUNT)];
            table.push(name, "ns/script", Some(2.0), medians(&pair, ROUNDS, |sample| sample()));
        }
    }
    table.note(format!(
        "{COUNT} scripts. Caique's time is that of whole frames with no renderer. mlua calls the same function, \
         sandboxed so that Luau's fast paths are on, with plain tables for entities and with no limits."
    ));
    table
}

/// Nanoseconds a script. Without a fixed step there is an allowance, which is never reached.
fn engine(count: usize, step: Option<f32>) -> f64 {
    let children = vec![json!({ "tag": "Mover", "scripts": ["spin.luau"] }); count];
    let app = json!({ "allowance-ms": 1000, "main": [{}, { "root": { "children": children } }] });
    let files = AssetStore::memory([("game.app.json", app.to_string()), ("spin.luau", SCRIPT.into())]);
    let mut options = RunOptions::new("game.app.json").with_renderer("none");
    options.fixed_step = step;
    let mut app = caique::engine().assets(files).start(&options).unwrap();
    (0..WARM_UP).for_each(|_| _ = app.step());
    let time = nanoseconds(&mut app, |app| (0..FRAMES).for_each(|_| _ = app.step()));

    let elapsed = app.context(UnitId::MAIN).unwrap().time().elapsed as f32;
    let entities = app.entities().unwrap();
    let has_moved =
        |&entity: &_| (entities.transform(entity).unwrap().position.y / elapsed - 1.0).abs() < 1e-3;
    assert_eq!(entities.find_all("Mover").into_iter().filter(has_moved).count(), count);
    time / (FRAMES * count) as f64
}

/// Nanoseconds a call.
fn bare(count: usize) -> f64 {
    let lua = Lua::new();
    lua.sandbox(true).unwrap();
    let update: Function = lua.load(SCRIPT).eval::<mlua::Table>().unwrap().get("on_update").unwrap();
    let make = lua.load("return { speed = 1, entity = { position = vector.zero } }").into_function().unwrap();
    let mut instances: Vec<mlua::Table> = (0..count).map(|_| make.call(()).unwrap()).collect();
    let frame =
        |instances: &[mlua::Table]| instances.iter().for_each(|this| update.call::<()>((this, DT)).unwrap());
    (0..WARM_UP).for_each(|_| frame(&instances));
    let time = nanoseconds(&mut instances, |instances| (0..FRAMES).for_each(|_| frame(instances)));

    for this in &instances {
        let position: Vector = this.get::<mlua::Table>("entity").unwrap().get("position").unwrap();
        assert_eq!(position.y(), (WARM_UP + FRAMES) as f32 * DT);
    }
    time / (FRAMES * count) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every sample checks its own work, and panics if it is wrong.
    #[test]
    fn every_sample_does_the_work_of_its_row() {
        engine(301, None);
        engine(301, Some(DT));
        bare(301);
    }
}
