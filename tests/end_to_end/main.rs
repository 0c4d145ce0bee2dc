//! `sim` as its users meet it: the built binary, its files and its manual. One test program, so
//! that it links once.

mod browser;
mod clock;
mod design;
mod exact;
mod extremes;
mod family;
mod family_shown;
mod folders;
mod foreign_files;
mod formats;
mod front_end;
#[cfg(unix)]
mod interrupts;
mod layers;
mod long_runs;
mod lost_work;
mod manual;
mod many_boards;
mod pictures;
mod play;
mod programs;
mod race;
mod refusals;
mod run;
mod sandbox;
mod serialized;
mod sheet;
mod special;
mod squares;
mod stored_runs;
mod studies;
mod terminal;
mod unfinished;
mod verify;
