//! The world through its public face: against plain models, and against the promises in its documentation.

mod allowance;
mod contacts;
mod crowds;
mod drawing;
mod example;
mod funcs;
mod hierarchy;
mod logics;
mod model;
mod names;
mod platformer;
mod queries;
mod rig;
mod scripts;
mod searches;
mod shapes;
mod storage;
mod systems;
mod threads;
mod tiles;
mod timers;
