//! Writes everything that goes to a disk, so that nothing is lost, half written or mixed with
//! something else.

mod aside;
mod checkpoints;
mod disk;
#[cfg(test)]
mod faults;
mod folder;
mod own_files;
mod pending;
mod publish;
mod record;
mod single_file;
mod stored_run;
#[cfg(test)]
mod tests;
mod unrecorded;

pub use crate::report::files::RUN;
pub use aside::{MovedAside, Reason};
pub use checkpoints::Checkpoints;
pub use disk::{Durability, is_same_file, names_a_device_on_windows};
pub use folder::{Folder, Published};
pub use pending::is_standard_output;
pub use publish::Recovery;
pub use record::Origin;
pub use single_file::{Contents, SingleFile};
pub use stored_run::{UNFINISHED, has_run, merged_from, read_run, runs_within};
