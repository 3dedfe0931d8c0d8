//! `playgrade`, tested through the real binary with real compilers.

#![cfg(grader)]

mod building;
mod class;
mod coinswap;
mod comparing;
mod configuration;
mod confinement;
mod docs;
mod greeter;
mod our_faults;
mod own_assignment;
mod referee_bugs;
mod referee_dialects;
mod repeatability;
mod running;
mod source_rules;
mod support;
