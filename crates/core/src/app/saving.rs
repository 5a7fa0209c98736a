//! From a playing scene to the text of its file.

use foldhash::HashMap;

use super::game::Game;
use super::job::Job;
use super::playing::Playing;
use crate::asset::FORMAT_VERSION;
use crate::save::to_text;
use crate::scene::SaveState;
use crate::{
    Allowance, BuildContext, Context, Decoder, Reporter, Result, SaveRequest, Severity, Source, Value,
    catch_panic,
};

fn reference(id: Option<&str>) -> Result<Value> {
    Ok(Value::object([("entity", id)]))
}

impl Playing {
    /// The scene as it is now. It is an error if the text would not load again.
    pub(super) fn save(&mut self, game: &Game) -> Result<String> {
        let text = self.text().and_then(|text| read_back(&text, game).map(|()| text));
        text.map_err(|error| {
            error.with_context(format_args!("the scene `{}` cannot be saved", self.services.name))
        })
    }

    pub(super) fn text(&mut self) -> Result<String> {
        let decoder = self.context().decoder();
        let (scripts, mut referred) =
            (self.scripts.save(&decoder, self.scene.entities().as_deref())?, Vec::new());
        scripts.visit_entities(&mut |entity| referred.push(entity));
        let request = SaveRequest { referred: &referred };
        let scene = catch_panic(|| self.scene.save(&mut Context::new(&mut self.services), &request))?;

        let (time, pace) = (self.services.time, self.services.pace);
        let saved = SaveState {
            frame: self.last_moving_frame,
            elapsed: time.elapsed,
            unscaled_elapsed: Some(time.unscaled_elapsed).filter(|&unscaled| unscaled != time.elapsed),
            time_scale: Some(pace.scale).filter(|&scale| scale != 1.0),
            paused: pace.is_paused,
            random: format!("{:016x}", self.services.random.0),
            since_fixed_step: self.steps.owed,
            // Any entity in it was another scene's.
            data: Value::from_json(&to_text(&self.origin.data, Some(decoder.assets()), &|_| {
                reference(None)
            })?)?,
            code: self.origin.code.clone(),
            state: scene.state,
        };
        let (file, manager) = (&self.origin.file, decoder.assets().manager());
        let keys = [
            ("version", FORMAT_VERSION.into()),
            ("name", file.name.as_str().into()),
            ("background", Value::encode(&file.background)?),
            ("sky", Value::encode(&file.sky)?),
            ("fog", Value::encode(&file.fog)?),
            (
                "preload",
                file.preload
                    .iter()
                    .map(|reference| manager.portable(reference, &Default::default()))
                    .collect(),
            ),
            ("systems", scene.systems.into_iter().collect()),
            ("scripts", scripts),
            ("root", scene.root),
            ("saved", Value::encode(&saved)?),
        ];
        let ids: HashMap<_, _> = scene.ids.iter().map(|(entity, id)| (*entity, id.as_str())).collect();
        to_text(
            &Value::object(keys.into_iter().filter(|(_, value)| !value.is_blank())),
            Some(decoder.assets()),
            &|entity| reference(ids.get(&entity).copied()),
        )
    }
}

/// Builds the scene from `text` and makes its scripts, only to see whether that can be done.
fn read_back(text: &str, game: &Game) -> Result {
    let reporter = Reporter::collecting();
    let mut cx = BuildContext::new(Decoder::new(game.assets.reporting_to(reporter.clone())));
    cx.is_trial = true;
    let (library, source, assets) =
        (game.library.clone(), Source::new("<the save>", text), cx.assets().clone());
    let built =
        Job::spawn(&game.assets.waiting(true), move || library.build_written(&Value::parse(source)?, cx))
            .wait();
    let tried = built.and_then(|built| {
        let mut trial = Playing::new(built, game.services(assets, Default::default()), game.steps)?;
        while trial.prepare(Allowance::UNLIMITED)? < 1.0 {}
        reporter.take().into_iter().find(|problem| problem.severity() == Severity::Error).map_or(Ok(()), Err)
    });
    tried.map_err(|error| error.with_context("it would not load again"))
}
