//! What an asset is loaded from.

use std::sync::Arc;

use caique_core::{Location, UntypedHandle, Value};

use crate::files::folder_around;

/// The same for every reference to one asset.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Identity(Arc<str>);

/// What an asset is loaded from.
#[derive(Clone)]
pub(super) enum Origin {
    /// A JSON file of its kind.
    Json { path: String, referrer: Option<Location> },
    /// Any other file, or a built-in. `written` is the string that first named it.
    Raw { written: Value, canonical: String },
    /// An object in another file, and a copy whose paths hold from anywhere.
    Inline { written: Value, canonical: Value },
    /// A name that a frame has given, and that a worker is to look up. `guess` means the same from anywhere.
    Unsettled { written: Value, guess: Value },
    /// Such a name, or one that had led nowhere, once it has turned out to be another for these assets.
    /// Only one of no kind has several.
    Alias { guess: Value, targets: Vec<UntypedHandle> },
    /// A reference that leads nowhere.
    Dangling(Value),
    /// Nothing: it was handed over ready.
    Code,
}

impl Origin {
    /// How a file would name the asset from anywhere.
    pub(super) fn reference(&self) -> Value {
        match self {
            Self::Json { path, .. } => format!("res://{path}").into(),
            Self::Raw { canonical, .. } => canonical.as_str().into(),
            Self::Inline { canonical, .. } | Self::Dangling(canonical) => canonical.clone(),
            Self::Unsettled { guess, .. } | Self::Alias { guess, .. } => guess.clone(),
            Self::Code => Value::NULL,
        }
    }

    /// Where it was first named.
    pub(super) fn place(&self) -> Option<Location> {
        match self {
            Self::Json { referrer, .. } => referrer.clone(),
            Self::Raw { written, .. } | Self::Inline { written, .. } | Self::Dangling(written) => {
                written.location()
            }
            Self::Unsettled { guess, .. } | Self::Alias { guess, .. } => guess.location(),
            Self::Code => None,
        }
    }

    pub(super) fn identity(&self) -> Identity {
        match self {
            // Its paths may still be from its own folder.
            Self::Unsettled { written, guess } if guess.as_str().is_none() => {
                Identity(format!("{}\0{guess}", folder_around(written)).into())
            }
            _ => Identity(self.reference().to_string().into()),
        }
    }

    /// The assets whose data it only passes on.
    pub(super) fn targets(&self) -> &[UntypedHandle] {
        if let Self::Alias { targets, .. } = self { targets } else { &[] }
    }
}
