//! Everything that is written to a disk, so that nothing is lost, half written or mixed with
//! something else.

mod checkpoints;
mod disk;
#[cfg(test)]
mod faults;
mod folder;
mod listing;
mod lock;
mod pending;
mod publish;
mod single_file;
mod stored_run;
#[cfg(test)]
mod tests;

pub use crate::report::files::RUN;
pub use checkpoints::Checkpoints;
pub use disk::{Durability, names_a_device_on_windows};
pub use folder::{Folder, Published};
pub use listing::{Kind, UNFINISHED};
pub use pending::Pending;
pub use publish::Recovery;
pub use single_file::{Contents, SingleFile, is_same_file};
pub use stored_run::read_run;
