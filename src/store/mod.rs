//! Everything that is written to a disk, so that nothing is lost, half written or mixed with
//! something else.

mod checkpoints;
mod disk;
#[cfg(test)]
mod faults;
mod folder;
mod lock;
mod pending;
mod publish;
mod run_file;
mod single_file;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub(crate) use checkpoints::Checkpoints;
pub(crate) use disk::{Durability, names_a_device_on_windows};
pub(crate) use folder::{Folder, Published};
pub(crate) use pending::Pending;
pub(crate) use publish::Recovery;
pub(crate) use single_file::{Contents, SingleFile, is_same_file};
