//! Values of which a world has one.

use std::any::{Any, TypeId};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use foldhash::HashMap;

use super::World;

#[derive(Default)]
pub(super) struct Resources(HashMap<TypeId, Box<dyn Any + Send>>);

impl World {
    /// Gives the world its one `R`, and returns the one that it had.
    pub fn insert_resource<R: Any + Send>(&mut self, resource: R) -> Option<R> {
        self.resources.0.insert(TypeId::of::<R>(), Box::new(resource))?.downcast().ok().map(|old| *old)
    }

    /// Takes the world's `R` away.
    pub fn remove_resource<R: Any + Send>(&mut self) -> Option<R> {
        self.resources.0.remove(&TypeId::of::<R>())?.downcast().ok().map(|old| *old)
    }

    /// The world's `R`. One that is not `Sync` is reached through [`resource_mut`](Self::resource_mut).
    pub fn resource<R: Any + Send + Sync>(&self) -> Option<&R> {
        self.own_resource()
    }

    /// The public method asks for `Sync`, so that a world can become `Sync` one day.
    pub(crate) fn own_resource<R: Any + Send>(&self) -> Option<&R> {
        self.resources.0.get(&TypeId::of::<R>())?.downcast_ref()
    }

    /// The world's `R`, to change.
    pub fn resource_mut<R: Any + Send>(&mut self) -> Option<&mut R> {
        self.resources.0.get_mut(&TypeId::of::<R>())?.downcast_mut()
    }

    /// Lends the world and its `R` side by side, so that a query can use the resource. `None` if there is no `R`.
    ///
    /// The world lacks the resource during the call.
    pub fn resource_scope<R: Any + Send, T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut R) -> T,
    ) -> Option<T> {
        let mut resource = self.resources.0.remove(&TypeId::of::<R>())?;
        // The game goes on after a system's panic, and must still have its resource.
        let result =
            catch_unwind(AssertUnwindSafe(|| resource.downcast_mut().map(|resource| work(self, resource))));
        self.resources.0.insert(TypeId::of::<R>(), resource);
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
