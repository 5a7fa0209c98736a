//! Writing world transforms a page at a time.

use caique_core::Transform;

use super::{Bits, PAGE, Page, Storage, ones};
use crate::world::{Parent, WorldTransform};

impl Storage {
    /// Sets the world transform of each entity of a page that is `among` these and has both transforms, to what
    /// `place` makes of its own one and its parent. Returns those entities.
    #[inline]
    pub(crate) fn write_places(
        &mut self,
        page: usize,
        among: Bits,
        mut place: impl FnMut(&Self, &Transform, Option<&Parent>) -> WorldTransform,
    ) -> Bits {
        let open = |pages: &[Page]| pages.get(page).copied().unwrap_or(Page::ABSENT);
        let (own, placed) = (open(self.pages::<Transform>()), open(self.pages::<WorldTransform>()));
        let (parents, shown) = (open(self.pages::<Parent>()), among.and(own.present).and(placed.present));
        for (word, first) in shown.0.into_iter().zip((0..PAGE).step_by(64)) {
            for offset in ones(word).map(|bit| first + bit) {
                let has_parent = parents.present.has(offset as u32);
                // SAFETY: each page is of its type's column, and is used only where its bit is set. The storage is
                // borrowed uniquely, and nothing that `place` has borrowed outlives its call.
                unsafe {
                    let parent = has_parent.then(|| parents.data.cast::<Parent>().add(offset).as_ref());
                    let new = place(self, own.data.cast::<Transform>().add(offset).as_ref(), parent);
                    placed.data.cast::<WorldTransform>().add(offset).write(new);
                }
            }
        }
        if !shown.is_empty() {
            self.placed.mark_all(page, shown);
        }
        shown
    }
}
