//! Counted handles, and the plain keys that frames carry.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU64;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Weak};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Asset, AssetKind};
use crate::value::{ambient, interpret};
use crate::{Result, Value};

/// An asset's number in its manager. A manager never gives one number to two assets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetId(NonZeroU64);

impl AssetId {
    /// For asset managers: the id with this number.
    #[inline]
    pub fn from_bits(bits: NonZeroU64) -> Self {
        Self(bits)
    }

    /// Its number, which holds only for this run.
    #[inline]
    pub fn to_bits(self) -> NonZeroU64 {
        self.0
    }
}

/// A [`Handle`] whose kind is known only at run time.
#[derive(Clone)]
pub struct UntypedHandle(Arc<Shared>);

struct Shared {
    id: AssetId,
    kind: AssetKind,
    reference: Value,
    released: Sender<AssetId>,
}

impl Drop for Shared {
    fn drop(&mut self) {
        // If the manager is gone, so is the asset.
        let _ = self.released.send(self.id);
    }
}

impl UntypedHandle {
    /// For asset managers: the first handle to an asset. When its last clone goes, `id` is sent to `released`.
    ///
    /// `reference` is how a file would name the asset from anywhere, or null if none can.
    pub fn new(id: AssetId, kind: AssetKind, reference: Value, released: Sender<AssetId>) -> Self {
        Self(Arc::new(Shared { id, kind, reference, released }))
    }

    /// The asset's number.
    #[inline]
    pub fn id(&self) -> AssetId {
        self.0.id
    }

    /// The asset's kind.
    pub fn kind(&self) -> AssetKind {
        self.0.kind
    }

    /// How a file would name the asset from anywhere. Null for an asset made in code.
    pub fn reference(&self) -> &Value {
        &self.0.reference
    }

    /// The handle with its type, if the asset is a `T`.
    pub fn typed<T: Asset>(&self) -> Option<Handle<T>> {
        (self.kind() == AssetKind::of::<T>()).then(|| Handle(self.clone(), PhantomData))
    }

    /// A handle that does not keep the asset.
    pub fn downgrade(&self) -> WeakHandle {
        WeakHandle(Arc::downgrade(&self.0))
    }
}

impl PartialEq for UntypedHandle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for UntypedHandle {}

impl Hash for UntypedHandle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for UntypedHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind().name(), self.reference())
    }
}

/// A handle that does not keep its asset loaded.
#[derive(Clone, Debug, Default)]
pub struct WeakHandle(Weak<Shared>);

impl WeakHandle {
    /// A counted handle, if any other is still alive.
    pub fn upgrade(&self) -> Option<UntypedHandle> {
        self.0.upgrade().map(UntypedHandle)
    }
}

/// A counted reference to an asset, which may be loaded, on its way, or broken. [`Assets`](crate::Assets) has
/// the data.
///
/// A file writes it as a path, a uuid, or the asset itself, inlined. An asset is never unloaded while a
/// handle to it lives.
///
/// Equal handles are of one asset. The converse fails only for a name that a frame gave before it could be
/// [looked up](crate::Assets::handle), so compare [settled](crate::Assets::settled) handles where that matters.
/// [`Loader`](crate::Loader) has an example.
pub struct Handle<T>(UntypedHandle, PhantomData<fn() -> T>);

impl<T> Handle<T> {
    pub(super) fn from_untyped(handle: UntypedHandle) -> Self {
        Self(handle, PhantomData)
    }

    /// The key that stands for this asset in a [`Frame`](crate::Frame).
    #[inline]
    pub fn key(&self) -> Key<T> {
        Key(self.0.id(), PhantomData)
    }

    /// The same handle without its type.
    pub fn untyped(&self) -> &UntypedHandle {
        &self.0
    }
}

/// Names an asset without keeping it. Once the asset is unloaded the key is stale, and names nothing.
pub struct Key<T>(AssetId, PhantomData<fn() -> T>);

impl<T> Key<T> {
    /// The asset's number.
    #[inline]
    pub fn id(self) -> AssetId {
        self.0
    }
}

impl<T> From<&Handle<T>> for Key<T> {
    #[inline]
    fn from(handle: &Handle<T>) -> Self {
        handle.key()
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

// Deriving would ask the same of `T`.
macro_rules! by_first_field {
    ($($type:ident),*) => {$(
        impl<T> PartialEq for $type<T> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<T> Eq for $type<T> {}

        impl<T> Hash for $type<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }

        impl<T> fmt::Debug for $type<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($type)).field(&self.0).finish()
            }
        }
    )*};
}
by_first_field!(Handle, Key);

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::from(self.0.clone()).serialize(serializer)
    }
}

impl<'de, T: Asset> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |value| {
            match (value.as_handle().and_then(UntypedHandle::typed), ambient::decoder()) {
                (Some(handle), _) => Ok(handle),
                (None, Some(decoder)) => decoder.assets().resolve(value),
                (None, None) => Err(value.error("a handle can be read only through a `Decoder`")),
            }
        })
    }
}
