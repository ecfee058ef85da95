//! A folder for each tab. None imports another; a screen asks for another through the shell.

pub mod arena;
pub mod autoresolve;
pub mod handbook;
pub mod home;
pub mod library;
pub mod odds;
pub mod puzzles;
pub mod rulebook;
pub mod skirmish;
pub mod workshop;
