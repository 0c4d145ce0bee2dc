//! The flags that several commands share.

use super::console::Console;
use crate::error::{Error, Problem, Result};
use crate::game::{Game, Named};
use crate::numbers;
use crate::report::Clock;
use crate::simulate::{DEFAULT_GAMES, Kernel, SEEDS_OF_STREAM_2, Stream};
use crate::study::Sampling;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use rand::TryRng;
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Simulation")]
pub struct Simulating {
    /// How many games to play: 1000000, 1e9, 10M or 1,000,000 [default: 1000000]
    #[arg(long, short = 'n', value_name = "N", allow_negative_numbers = true, value_parser = games)]
    pub games: Option<u64>,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub threads: Threads,
    /// The instructions to play with; all give the same counts
    #[arg(long, hide_short_help = true, default_value = "auto", value_parser = named::<Kernel>(&["auto"]))]
    pub kernel: std::option::Option<Kernel>,
    /// The version of the random stream; 2 plays some games far faster [default: 1 with --seed, and
    /// 2 without]
    #[arg(long, hide_short_help = true)]
    #[arg(value_parser = named::<Stream>(&[]).map(|stream| stream.unwrap_or(Stream::One)))]
    pub stream: Option<Stream>,
}

impl Simulating {
    /// `streams_differ` is whether they do for any of the games to be played.
    pub fn sampling(&self, streams_differ: bool) -> Result<Sampling> {
        let kernel = self.kernel.map(Kernel::checked).transpose()?;
        let mut seed = self.seed.or_drawn()?;
        if streams_differ && self.seed.given.is_none() && self.stream != Some(Stream::One) {
            // Each row of a study adds one to the seed, and has to stay among them.
            seed = SEEDS_OF_STREAM_2.start + seed % ((1 << 32) - (1 << 20));
        }
        Ok(Sampling {
            games: self.games.unwrap_or(DEFAULT_GAMES),
            seed,
            kernel,
            stream: self.stream,
        })
    }

    /// Points to stream 2 where a seed that was given keeps a game on stream 1 for so long that it
    /// matters.
    pub fn offer_stream_2<'g>(
        &self,
        games: impl IntoIterator<Item = &'g Game>,
        time: Duration,
        console: &Console,
    ) {
        let is_held_back = |game: &Game| {
            Stream::differ_for(game)
                && self
                    .seed
                    .given
                    .is_some_and(|seed| Stream::of(game, seed, None) == Stream::One)
        };
        let could_help =
            self.stream.is_none() && self.kernel.unwrap_or(Kernel::best()) != Kernel::Scalar;
        if could_help && time.as_secs() >= 2 && games.into_iter().any(is_held_back) {
            console.note(
                "--stream 2 plays this game several times as fast, with other counts for the seed",
            );
        }
    }
}

#[derive(clap::Args)]
pub struct Seed {
    /// The seed of the dice [default: drawn, and shown]
    #[arg(long = "seed", value_name = "S")]
    pub given: Option<u64>,
}

impl Seed {
    /// A drawn seed is below 2^32, so that it is short to type and exact in any reader of JSON.
    pub fn or_drawn(&self) -> Result<u64> {
        let drawn = || rand::rngs::SysRng.try_next_u32().map(u64::from);
        self.given
            .map_or_else(drawn, Ok)
            .map_err(|error| Error::refused(format!("cannot draw a seed: {error}"), "give --seed"))
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: the CPUs that this process was given]
    #[arg(long, hide_short_help = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    /// Starts them, and returns how many there are.
    pub fn start(&self) -> Result<usize> {
        // The processors allowed by affinity and cgroups. A Slurm cluster that confines by neither
        // still says.
        let allowed = std::thread::available_parallelism().map_or(1, usize::from);
        // As for rayon itself, 0 asks for nothing.
        let asked = ["RAYON_NUM_THREADS", "SLURM_CPUS_PER_TASK"]
            .iter()
            .find_map(|name| {
                std::env::var(name)
                    .ok()?
                    .parse()
                    .ok()
                    .filter(|&count| count > 0)
            });
        let count = self
            .threads
            .map_or(asked.unwrap_or(allowed).clamp(1, allowed), usize::from);
        let started = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .use_current_thread()
            .build_global();
        started.map(|()| count).map_err(|error| {
            Error::refused(
                format!("cannot start {count} threads: {error}"),
                "give a smaller --threads",
            )
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Time at the table")]
pub struct Timing {
    /// How long a turn takes, to give lengths in minutes too
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| positive(text).map(|_| text.to_owned()))]
    seconds_per_turn: Option<String>,
    /// A length: 60 turns of all players together, or a time such as 20m, 90s or 1h
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    within: Option<String>,
}

impl Timing {
    pub fn clock(&self) -> Result<Clock> {
        let per_turn = self.seconds_per_turn.as_deref().and_then(numbers::exact);
        let within = self.within.as_deref().map(|text| {
            turns_within(text, per_turn.as_ref()).map_err(|problem| problem.within("--within"))
        });
        Ok(Clock {
            seconds_per_turn: per_turn.and_then(|seconds| seconds.to_f64()),
            within: within.transpose()?,
        })
    }

    pub fn words(&self) -> Vec<String> {
        [
            ("--seconds-per-turn", &self.seconds_per_turn),
            ("--within", &self.within),
        ]
        .into_iter()
        .flat_map(|(name, value)| flag(name, value.as_ref()))
        .collect()
    }
}

/// Exact, so that 1m at 0.1 seconds a turn is 600 turns and not 599.
fn turns_within(text: &str, per_turn: Option<&BigRational>) -> Result<u64, Problem> {
    let (amount, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let unclear = || {
        Problem::new(
            format!("cannot read {text} as a length"),
            "give a number of turns such as 60, or a time such as 20m",
        )
    };
    let seconds: u32 = match unit {
        "" | "turns" => {
            return numbers::whole(amount, "")
                .ok()
                .filter(|&turns| turns > 0)
                .ok_or_else(unclear);
        }
        "s" | "sec" | "seconds" => 1,
        "m" | "min" | "minutes" => 60,
        "h" | "hour" | "hours" => 3600,
        _ => return Err(unclear()),
    };
    let amount = numbers::exact(amount)
        .filter(Signed::is_positive)
        .ok_or_else(unclear)?;
    let per_turn = per_turn.ok_or_else(|| {
        Problem::new(
            format!("{text} is a time, and the time of a turn is not given"),
            "add --seconds-per-turn, such as 10",
        )
    })?;
    (amount * num_bigint::BigInt::from(seconds) / per_turn)
        .floor()
        .to_integer()
        .to_u64()
        .ok_or_else(unclear)
}

/// A flag and its value as words of a command, if it has one.
pub fn flag(name: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map_or(Vec::new(), |value| vec![name.into(), value.to_string()])
}

pub fn positive(text: &str) -> Result<f64, String> {
    let number = numbers::exact(text).and_then(|number| number.to_f64());
    number
        .filter(|number| *number > 0.0 && number.is_finite())
        .ok_or("give a number above 0".into())
}

/// The words of an enum as a flag's values. The `others` stand for none of them.
pub fn named<T: Named + Send + Sync>(
    others: &[&'static str],
) -> impl TypedValueParser<Value = Option<T>> {
    let words = others
        .iter()
        .map(|word| word.to_string())
        .chain(T::ALL.iter().map(T::to_string));
    PossibleValuesParser::new(words).map(|word| {
        T::ALL
            .iter()
            .copied()
            .find(|value| value.to_string().eq_ignore_ascii_case(&word))
    })
}

fn games(text: &str) -> Result<u64, String> {
    numbers::games(text).map_err(|problem| problem.remedy)
}

pub fn sampling_words(sampling: Sampling) -> Vec<String> {
    [
        flag("--games", Some(sampling.games)),
        flag("--seed", Some(sampling.seed)),
        flag("--stream", sampling.stream),
    ]
    .concat()
}
