//! Luau in a program of your own, with no app, no ECS and no asset module. Events go in, and events come out.
//!
//! `cargo run -p caique-luau --example embedding`

use caique_core::{
    Assets, Context, Event, Reporter, ScriptCall, ScriptLanguage, ScriptList, ScriptRegistry, Services, Value,
};
use caique_luau::Luau;

const KETTLE: &str = r#"
local physics = require("physics")
local Kettle = { watts = 1000, litres = 0, degrees = 20 }

function Kettle:resolve_event(event)
    if event.name == "fill" then
        self.litres, self.degrees = event.value, 20
    end
end

function Kettle:on_update(dt)
    if self.litres > 0 and self.degrees < 100 then
        self.degrees += physics.warming(self.watts * dt, self.litres)
        if self.degrees >= 100 then
            world.raise("boiled", self.litres)
        end
    end
end

return Kettle
"#;

const PHYSICS: &str = "return { warming = function(joules, litres) return joules / (4186 * litres) end }";

/// The seconds until the script says that the water boils. A script that fails is reported, and says nothing.
pub(crate) fn boil(watts: f32, litres: f32, reporter: Reporter) -> Option<f64> {
    let (luau, mut registry) = (Luau::new(), ScriptRegistry::default());
    let files = [("rules/kettle.luau", KETTLE), ("rules/physics.luau", PHYSICS)];
    let assets = Assets::memory(files, [luau.loader()], reporter);
    registry.add_language(luau);
    let (mut services, mut scripts) = (Services::new(assets, registry), ScriptList::default());

    let kettle = ScriptCall::new("rules/kettle.luau").with_parameters(Value::object([("watts", watts)]));
    let mut cx = Context::new(&mut services);
    scripts.prepare(&cx, [&kettle]);
    scripts.attach(&mut cx);
    scripts.resolve_event(&mut cx, &Event::custom("fill", litres));

    for _ in 0..3600 {
        services.begin_frame(1.0);
        scripts.update(&mut Context::new(&mut services), 1.0);
        while let Some((_, event)) = services.next_raised() {
            if event.named("boiled").is_some() {
                return Some(Context::new(&mut services).time().elapsed);
            }
        }
    }
    None
}

fn main() -> caique_core::Result {
    let seconds = boil(2000.0, 0.5, Reporter::default()).ok_or("the kettle never boiled")?;
    println!("half a litre boils in {seconds} seconds");
    Ok(())
}
