//! The library, seen from outside.

mod architecture;
mod census_tables;
mod driver;
mod game_laws;
mod kernels;
mod laws;
mod oeis;
mod shrinker;
