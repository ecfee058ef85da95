//! Auto-resolve.

#[derive(Clone, Debug, PartialEq)]
pub struct Roster;
