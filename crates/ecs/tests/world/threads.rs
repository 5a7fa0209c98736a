//! What may go to another thread. Each of these is a promise.

use caique_core::{
    BuildContext, BuiltScene, Contact, Entity, Hit, Map, Model, SavedScene, SceneFile, Tilemap,
};
use caique_ecs::{Collider, Commands, Ecs, Logic, Query, Schedule, Velocity, World, WorldTransform};

/// Whether a type has a trait: the inherent constant hides the other only where its bound holds.
macro_rules! is {
    ($bound:ident: $($type:ty),+) => {{
        struct Probe<T>(std::marker::PhantomData<T>);
        #[allow(dead_code, reason = "only one of the two may be used")]
        trait Lacks {
            const HAS: bool = false;
        }
        impl<T> Lacks for Probe<T> {}
        #[allow(dead_code, reason = "as above")]
        impl<T: $bound> Probe<T> {
            const HAS: bool = true;
        }
        [$(Probe::<$type>::HAS),+]
    }};
}

#[test]
fn worlds_and_what_they_are_made_of_can_be_sent() {
    assert_eq!(is!(Send: World, Commands, Logic, Ecs, Schedule, BuiltScene, BuildContext), [true; 7]);
    assert_eq!(is!(Send: Entity, Contact, Hit, Map, Model, SavedScene, SceneFile), [true; 7]);
    assert_eq!(is!(Sync: Entity, Contact, Hit, Map, Model, SavedScene, SceneFile), [true; 7]);
    assert_eq!(is!(Sync: Ecs, Schedule, Collider, Velocity, WorldTransform, Tilemap), [true; 6]);
}

/// The two queries of a pair mark what they move in the same words, without a lock.
#[test]
fn a_query_can_be_shared_with_other_threads_and_not_sent_to_one() {
    assert_eq!(is!(Sync: Query<&u8>, Query<&mut u8>), [true; 2]);
    assert_eq!(is!(Send: Query<&u8>, Query<&mut u8>), [false; 2]);
}
