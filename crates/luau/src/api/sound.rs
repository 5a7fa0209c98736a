//! `sound`, and the members of one that plays.

use caique_core::{Context, Result, Sound, SoundId, SoundRequest};

use super::{Functions, Type, done};
use crate::arguments::expected;
use crate::piles::REQUEST;
use crate::vm::{Call, Datum};

pub(super) const LIBRARY: Functions = &[
    ("play", |call| request(call).and_then(|sound| Ok(Datum::Sound(call.cx()?.play_sound(sound).to_bits())))),
    ("play_music", |call| {
        let music = request(call)?;
        let fade = music.fade;
        Ok(Datum::Sound(call.cx()?.play_music(music, fade).to_bits()))
    }),
    ("music", |call| Ok(Datum::Sound(call.cx()?.music().to_bits()))),
    ("volume", |call| {
        let (group, cx) = (call.get::<Option<String>>(1)?, call.cx()?);
        Ok(group.map_or_else(|| cx.master_volume(), |group| cx.group_volume(&group)).into())
    }),
    ("set_volume", |call| {
        let (volume, options) = (call.get(1)?, call.options(2, &["group", "fade"])?);
        let fade = options.get("fade")?.unwrap_or(0.0);
        match options.get::<String>("group")? {
            Some(group) => {
                call.pile(REQUEST + group.len())?;
                call.cx()?.set_group_volume(&group, volume, fade);
            }
            None => call.cx()?.set_master_volume(volume, fade),
        }
        done(())
    }),
    ("set_listener", |call| {
        call.get(1).and_then(|at| call.cx().map(|cx| cx.set_listener(at))).and_then(done)
    }),
];

pub(super) const TYPE: Type = Type {
    name: "Sound",
    prefix: "sound:",
    getters: &[
        ("playing", |call| this(call).map(|(cx, id)| cx.is_sound_playing(id).into())),
        ("time", |call| this(call).map(|(cx, id)| cx.sound_time(id).into())),
    ],
    setters: &[],
    methods: &[&[
        ("stop", |call| order(call.get_or(2, 0.0), call, Context::stop_sound)),
        ("pause", |call| order(call.get_or(2, 0.0), call, Context::pause_sound)),
        ("resume", |call| order(call.get_or(2, 0.0), call, Context::resume_sound)),
        ("set_pitch", |call| order(call.get(2), call, Context::set_sound_pitch)),
        ("set_position", |call| order(call.get(2), call, Context::set_sound_position)),
        ("set_volume", |call| {
            let fade = call.get_or(3, 0.0)?;
            order(call.get(2), call, |cx, id, volume| cx.set_sound_volume(id, volume, fade))
        }),
    ]],
};

fn request(call: &Call<'_>) -> Result<SoundRequest> {
    let given =
        call.options(2, &["volume", "pitch", "loop", "fade", "group", "position", "range", "lasting"])?;
    let mut request = SoundRequest::new(&call.handle::<Sound>(1)?);
    request.volume = given.get("volume")?.unwrap_or(request.volume);
    request.pitch = given.get("pitch")?.unwrap_or(request.pitch);
    request.fade = given.get("fade")?.unwrap_or(request.fade);
    request.lasting = given.get("lasting")?.unwrap_or(request.lasting);
    (request.looping, request.group) = (given.get("loop")?, given.get("group")?);
    (request.position, request.range) = (given.get("position")?, given.get("range")?);
    call.pile(REQUEST + given.get::<String>("group")?.map_or(0, |group| group.len()))?;
    Ok(request)
}

fn this<'c, 'a>(call: &'c mut Call<'a>) -> Result<(&'c mut Context<'a>, SoundId)> {
    match call.datum(1) {
        Datum::Sound(id) => Ok((call.cx()?, SoundId::from_bits(id))),
        other => Err(call.blame(1, expected("a sound", &other))),
    }
}

fn order<'a, T>(
    argument: Result<T>,
    call: &mut Call<'a>,
    order: impl FnOnce(&mut Context<'a>, SoundId, T),
) -> Result<Datum> {
    let (cx, id) = this(call)?;
    order(cx, id, argument?);
    done(())
}
