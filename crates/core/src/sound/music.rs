//! The one sound that is the music, and the change from one piece to the next.

use std::rc::Rc;

use super::{Player, Sound, SoundId, SoundRequest, Venue};
use crate::Assets;

const GROUP: &str = "music";

#[derive(Default)]
pub(super) struct Music {
    pub id: SoundId,
    /// The music before it, and the seconds of the fade, while a name is looked up that may show the two to be one.
    before: Option<(SoundId, f32)>,
    /// The ids that were given out in such a case, each with that of the track which went on.
    other_ids: Vec<(SoundId, SoundId)>,
}

impl Music {
    #[inline]
    pub(super) fn own_id(&self, id: SoundId) -> SoundId {
        self.other_ids.iter().find(|(other, _)| *other == id).map_or(id, |&(_, own)| own)
    }

    #[inline]
    pub(super) fn holds_back(&self, id: SoundId) -> bool {
        self.before.is_some() && id == self.id
    }

    pub(super) fn forget_ids(&mut self, has_ended: impl Fn(SoundId) -> bool) {
        self.other_ids.retain(|&(_, own)| !has_ended(own));
    }
}

impl Player {
    pub(crate) fn play_music(
        &mut self,
        mut request: SoundRequest,
        venue: &Rc<Venue>,
        assets: &Assets,
    ) -> SoundId {
        let Some(sound) = assets.reporter().ok(assets.resolve::<Sound>(&request.sound)) else {
            return SoundId::default();
        };
        let looping = *request.looping.get_or_insert(true);
        let group = self.group(request.group.get_or_insert_with(|| GROUP.into()));
        self.settle_music(assets);
        // What has been held back was never heard.
        if let Some((before, _)) = self.music.before
            && let Some(unheard) = self.track(self.music.id).filter(|track| track.handle != sound)
        {
            unheard.stop(0.0);
            (self.music.id, self.music.before) = (before, None);
        }
        if let Some(old) = self.track(self.music.id) {
            match if old.is_stopping() { Some(false) } else { assets.are_same(&old.handle, &sound) } {
                Some(true) => {
                    old.volume.go(request.volume, request.fade);
                    old.resume(request.fade);
                    old.set_pitch(request.pitch);
                    (old.looping, old.group) = (looping, group);
                    return old.id;
                }
                Some(false) => old.stop(request.fade),
                None => self.music.before = Some((old.id, request.fade)),
            }
        }
        self.music.id = self.play(request.with_lasting(true), venue, assets);
        self.music.id
    }

    pub(crate) fn music(&self) -> SoundId {
        self.music.id
    }

    /// Once it is known whether the music is the one before it, either that goes on in its place or it fades out.
    pub(super) fn settle_music(&mut self, assets: &Assets) {
        let Some((before, fade)) = self.music.before.take() else { return };
        let id = self.music.id;
        let new = self.track(id).filter(|new| !new.is_stopping()).map(|new| {
            (new.handle.clone(), new.is_playing(), new.volume.value, new.pitch, new.looping, new.group)
        });
        let Some(old) = self.track(before).filter(|old| !old.is_stopping()) else { return };
        let Some((sound, is_playing, volume, pitch, looping, group)) = new else { return old.stop(fade) };
        match assets.are_same(&old.handle, &sound) {
            None => self.music.before = Some((before, fade)),
            Some(false) => old.stop(fade),
            Some(true) => {
                old.volume.go(volume, fade);
                if is_playing {
                    old.resume(fade)
                } else {
                    old.pause(fade)
                }
                (old.pitch, old.looping, old.group) = (pitch, looping, group);
                self.track(id).into_iter().for_each(|new| new.stop(0.0));
                self.music.other_ids.push((id, before));
                self.music.id = before;
            }
        }
    }
}
