//! The formats of online judges, as thin layers over the other problems.
