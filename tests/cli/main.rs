//! The command line, seen from outside.

#![cfg(feature = "cli")]

mod claims;
mod custom;
mod docs;
mod explore;
mod faults;
mod game;
mod judges;
mod misbehaving;
mod report;
mod shards;
mod solve;
mod stored;
mod stress;
mod support;
mod verify;
