//! A kind of asset, a component and a system of the game's own: `cargo run --example own_kinds`.
//!
//! While it runs, edit `assets/yard.route`, and the guard walks the new way. `check` finds a mistake in that file.

use std::sync::Arc;

use caique::core::{Asset, Engine, LoadContext, Loader};
use caique::prelude::*;

/// A closed walk. Its file is JSON, or a `.route` with an X and a Y on each line.
#[derive(Deserialize)]
struct Route {
    corners: Vec<Vec2>,
}

impl Asset for Route {
    const NAME: &str = "route";
    const SUFFIX: &str = ".route.json";
}

struct RouteLoader;

impl Loader for RouteLoader {
    type Asset = Route;
    const EXTENSIONS: &[&str] = &["route"];

    fn load(&self, description: &Value, cx: &LoadContext) -> Result<Arc<Route>> {
        cx.decode(description).map(Arc::new)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext) -> Result<Arc<Route>> {
        let file = cx.read_text(path)?;
        let corner = |(line, number): (&str, usize)| match line
            .split_whitespace()
            .map(str::parse::<f32>)
            .collect::<Vec<_>>()[..]
        {
            [Ok(x), Ok(y)] if (x + y).is_finite() => Ok(Vec2::new(x, y)),
            _ => Err(Error::new("expected an X and a Y").at(file.line(number))),
        };
        let lines = file.text().lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        Ok(Arc::new(Route { corners: lines.map(corner).collect::<Result<_>>()? }))
    }
}

/// Files, scripts and saves know it as `patrol`.
#[derive(Default, Serialize, Deserialize)]
struct Patrol {
    route: Option<Handle<Route>>,
    speed: f32,
    /// The corner that it is walking to.
    next: usize,
}

fn walk(world: &mut World, dt: f32) -> Result {
    let assets = world.assets().clone();
    world.query::<(&mut Transform, &mut Patrol)>().for_each(|(transform, patrol)| {
        // A guard waits while its route is loading, empty or broken.
        let Some(route) = patrol.route.as_ref().and_then(|route| assets.poll(route).ready()) else { return };
        let Some(at) = patrol.next.checked_rem(route.corners.len()) else { return };
        let corner = route.corners[at].extend(0.0);
        transform.position = transform.position.move_towards(corner, patrol.speed * dt);
        patrol.next = at + usize::from(transform.position == corner);
    });
    Ok(())
}

pub(crate) const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/own_kinds/assets");

pub(crate) fn engine() -> Engine {
    let ecs = Ecs::new().component::<Patrol>("patrol").system("walk", Schedule::new(), walk);
    caique::engine().loader(RouteLoader).scenes(ecs)
}

fn main() -> ExitCode {
    caique::run(engine(), ASSETS)
}
