//! The table's rows and their targets.

use super::workloads::Workload;
use crate::heap;

pub const ENTITIES: usize = 100_000;

pub const ROWS: &[Row] = &[
    Row::new("spawn", Workload::Spawn, Some(0.7)),
    Row::new("batch spawn", Workload::BatchSpawn, Some(0.7)),
    Row::new("despawn", Workload::Despawn, Some(0.5)),
    Row::new("activation", Workload::Activation, Some(0.3)),
    Row::new("add and remove", Workload::AddRemove, Some(1.0)),
    Row::new("random get", Workload::RandomGet, Some(1.0)),
    Row::new("update", Workload::Update, Some(0.7)),
    Row { entities: 1_000_000, ..Row::new("update, 1M entities", Workload::Update, Some(0.9)) },
    Row::new("26 kinds", Workload::Kinds, Some(1.2)),
    Row::new("heap", Workload::Heap, Some(0.85)),
    Row::new("heap, batched", Workload::BatchHeap, None),
    Row::new("scattered, 90% gone", Workload::Survivors, Some(4.0)),
    Row::new("scattered, 1% added late", Workload::LateComponent, Some(4.0)),
];

pub struct Row {
    pub name: &'static str,
    pub workload: Workload,
    pub entities: usize,
    /// The most that Caique's figure may be, as a multiple of the best peer's.
    pub target: Option<f64>,
}

impl Row {
    const fn new(name: &'static str, workload: Workload, target: Option<f64>) -> Self {
        Self { name, workload, entities: ENTITIES, target }
    }

    fn counts_bytes(&self) -> bool {
        matches!(self.workload, Workload::Heap | Workload::BatchHeap)
    }

    pub fn is_measurable(&self) -> bool {
        !self.counts_bytes() || heap::live_bytes().is_some()
    }

    pub fn rounds(&self) -> usize {
        // Byte counts repeat; the largest worlds take long to build.
        if self.counts_bytes() {
            1
        } else if self.entities > ENTITIES {
            11
        } else {
            21
        }
    }

    pub fn unit(&self) -> &'static str {
        match self.workload {
            _ if self.counts_bytes() => "B/entity",
            Workload::Survivors | Workload::LateComponent => "ns/match",
            _ => "ns/entity",
        }
    }
}
