//! The choice of rows from the command line.

use std::cell::RefCell;

pub struct Filter {
    parts: Vec<String>,
    /// Kept so that a filter that matches nothing can list what there is.
    rejected: RefCell<Vec<String>>,
}

impl Filter {
    pub fn new(parts: impl IntoIterator<Item = String>) -> Self {
        Self { parts: parts.into_iter().collect(), rejected: RefCell::default() }
    }

    pub fn accepts(&self, row: &str) -> bool {
        let accepted = self.parts.is_empty() || self.parts.iter().any(|part| row.contains(part));
        if !accepted {
            self.rejected.borrow_mut().push(row.to_owned());
        }
        accepted
    }

    pub fn rejected(&self) -> Vec<String> {
        self.rejected.borrow().clone()
    }
}
