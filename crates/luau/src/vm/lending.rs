//! The ways back from a func. A scene keeps its funcs as closures that may be sent to any thread, and hands them
//! nothing but its entities.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::thread::{self, ThreadId};

use caique_core::Context;

/// A weak reference that may be sent to any thread, and leads somewhere only on its own.
pub(crate) struct Tether<T> {
    thread: ThreadId,
    /// From `Weak::into_raw`, or null once it is cut.
    target: AtomicPtr<T>,
}

impl<T> Tether<T> {
    pub(crate) fn new(target: Weak<T>) -> Self {
        Self { thread: thread::current().id(), target: AtomicPtr::new(target.into_raw().cast_mut()) }
    }

    fn take(&self) -> Option<Weak<T>> {
        let is_at_home = thread::current().id() == self.thread;
        let target = is_at_home.then(|| self.target.swap(ptr::null_mut(), Ordering::Relaxed))?;
        // SAFETY: it came from `into_raw` on this thread, and has been taken out, so it is not taken twice.
        (!target.is_null()).then(|| unsafe { Weak::from_raw(target) })
    }

    pub(crate) fn follow(&self) -> Option<Rc<T>> {
        let target = self.take()?;
        let found = target.upgrade();
        self.target.store(target.into_raw().cast_mut(), Ordering::Relaxed);
        found
    }

    /// Lets go of the target's memory, which dropping this on another thread could not.
    pub(crate) fn cut(&self) {
        self.take();
    }
}

/// Carries a context past Rust code that has no argument for it.
#[derive(Default)]
pub(crate) struct Lender(Cell<*const RefCell<Context<'static>>>);

impl Lender {
    /// Holds `cx` while `work` runs, however that ends.
    pub(crate) fn lend(&self, cx: &RefCell<Context<'_>>, work: impl FnOnce()) {
        struct Restore<'a>(&'a Lender, *const RefCell<Context<'static>>);
        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                self.0.0.set(self.1);
            }
        }
        let _restore = Restore(self, self.0.replace(ptr::from_ref(cx).cast()));
        work();
    }

    /// Runs `work` with the context that is lent, if any is and nobody else is using it.
    pub(crate) fn borrow<T>(&self, work: impl FnOnce(Option<&mut Context<'_>>) -> T) -> T {
        // SAFETY: `lend` has it borrowed and is further up this stack. `work` must take any lifetime, so it can
        // neither keep the context nor put anything shorter-lived in it.
        let lent = unsafe { self.0.get().cast::<RefCell<Context<'_>>>().as_ref() };
        work(lent.and_then(|lent| lent.try_borrow_mut().ok()).as_deref_mut())
    }
}
