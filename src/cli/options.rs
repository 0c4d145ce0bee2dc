//! Declares the flags that several commands share.

use super::command_line::CommandLine;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::TryRng;
use snakesim::{
    Board, DEFAULT_GAMES, Error, Extras, Kernel, Named, Quantile, Result, Sampling, Span, numbers,
};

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
    /// Which of the processor's instruction sets to use; all give the same counts
    #[arg(long, hide_short_help = true)]
    #[arg(default_value = "auto", value_parser = named::<Kernel>(&["auto"]))]
    pub kernel: std::option::Option<Kernel>,
}

impl Simulating {
    pub fn sampling(&self) -> Result<Sampling> {
        let mut sampling =
            Sampling::new(self.games.unwrap_or(DEFAULT_GAMES), self.seed.or_drawn()?);
        sampling.kernel = self.kernel.map(Kernel::checked).transpose()?;
        Ok(sampling)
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
        match self.given {
            Some(seed) => Ok(seed),
            None => Ok(random()?.into()),
        }
    }
}

fn random() -> Result<u32> {
    rand::rngs::SysRng
        .try_next_u32()
        .map_err(|error| Error::refused(format!("cannot draw a seed: {error}"), "give --seed"))
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: the CPUs that this process was given]
    #[arg(long, hide_short_help = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    /// Starts the threads, and returns how many there are.
    pub fn start(&self) -> Result<usize> {
        // An embedded command is already on threads of its own.
        if rayon::current_thread_index().is_some() {
            return Ok(rayon::current_num_threads());
        }
        let count = thread_count(self.threads);
        rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .use_current_thread()
            .build_global()
            .map_err(|error| cannot_start(count, &error))?;
        Ok(count)
    }
}

pub fn thread_count(asked: Option<u16>) -> usize {
    asked.map_or_else(default_threads, usize::from)
}

pub fn cannot_start(count: usize, error: &rayon::ThreadPoolBuildError) -> Error {
    Error::refused(
        format!("cannot start {count} threads: {error}"),
        "give a smaller --threads",
    )
}

/// The processors that affinity and cgroups allow, or fewer if the environment asks. A Slurm cluster
/// may limit a job by its variable alone.
fn default_threads() -> usize {
    let allowed = std::thread::available_parallelism().map_or(1, usize::from);
    for name in ["RAYON_NUM_THREADS", "SLURM_CPUS_PER_TASK"] {
        // To rayon, 0 means that no number was chosen.
        if let Ok(text) = std::env::var(name)
            && let Ok(asked @ 1..) = text.parse::<usize>()
        {
            return asked.min(allowed);
        }
    }
    allowed
}

#[derive(clap::Args)]
#[command(next_help_heading = "Time at the table")]
pub struct Timing {
    /// Give the share of games that are over within this limit (design aims for nine in ten): 60
    /// turns of all players together, or a time such as 20m, 90s or 1h
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    within: Option<String>,
}

impl Timing {
    /// The limit that `--within` gives.
    pub fn limit(&self) -> Result<Option<Span>> {
        let span = self.within.as_deref().map(Span::parse);
        span.transpose().map_err(|error| error.within("--within"))
    }

    /// Refuses a time, if the board has no clock to measure it by.
    pub fn limit_on(&self, board: &Board) -> Result<Option<Span>> {
        let limit = self.limit()?;
        if let Some(span) = limit {
            span.check(board)
                .map_err(|error| error.within("--within"))?;
        }
        Ok(limit)
    }
}

#[derive(clap::Args)]
pub struct Quantiles {
    /// Also give the turns within which these percentages of games are won: 5,25,75,99.9
    #[arg(
        long,
        value_name = "PERCENTS",
        value_delimiter = ',',
        allow_negative_numbers = true,
        help_heading = "Output"
    )]
    quantiles: Vec<String>,
}

impl Quantiles {
    /// What is wanted beyond the usual figures.
    pub fn extras(&self, within: Option<Span>) -> Result<Extras> {
        let mut extras = Extras::new(within);
        for text in &self.quantiles {
            extras
                .quantiles
                .push(Quantile::parse_percent(text).map_err(|error| error.within("--quantiles"))?);
        }
        Ok(extras)
    }
}

impl CommandLine {
    pub fn quantiles(self, quantiles: &Quantiles) -> Self {
        if quantiles.quantiles.is_empty() {
            return self;
        }
        self.word("--quantiles").word(quantiles.quantiles.join(","))
    }

    pub fn timing(self, timing: &Timing) -> Self {
        self.flag("--within", timing.within.as_ref())
    }
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    numbers::positive(text).ok_or("give a number above 0")
}

/// Accepts the words of an enum as a flag's values. It also accepts the `others`, such as `auto`,
/// and parses them as `None`.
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

pub fn games(text: &str) -> Result<u64, String> {
    numbers::games(text).map_err(|problem| problem.remedy)
}

pub fn turns(text: &str) -> Result<u64, String> {
    numbers::whole(text, "").map_err(|problem| problem.remedy)
}
