//! What a simulation counts. It is all whole numbers, so tallies add exactly and in any order.

use super::histogram::Histogram;
use crate::figures::{
    Bin, Extras, Figures, Length, Outcomes, QUANTILES, Quantile, Turns, quantile,
};
use crate::game::{Ending, Finish, Finishes, Game, Turn};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The winner's turns in each finished game.
    pub turns: Histogram,
    /// The length of each finished game. Empty for one player, whose lengths are the turns.
    pub lengths: Histogram,
    pub stuck: u64,
    pub capped: u64,
    pub rolls: u128,
    pub hits: Vec<u128>,
    pub wins: Vec<u64>,
    /// With `finish = "last"`, a row of places for each seat.
    pub places: Vec<u64>,
}

impl Tally {
    pub fn new(game: &Game) -> Self {
        let places = if game.board().rules.finish == Finish::Last {
            game.seats().pow(2)
        } else {
            0
        };
        Self {
            hits: vec![0; game.jumps().len()],
            wins: vec![0; game.seats()],
            places: vec![0; places],
            ..Self::default()
        }
    }

    pub fn games(&self) -> u64 {
        self.turns.total() + self.stuck + self.capped
    }

    #[inline]
    pub fn add_wins(&mut self, seat: usize, turns: u64, length: u64, games: u64) {
        self.wins[seat] += games;
        self.turns.add(turns, games);
        if self.wins.len() > 1 {
            self.lengths.add(length, games);
        }
    }

    #[inline]
    pub fn add_places(&mut self, seats_in_order: impl IntoIterator<Item = usize>, games: u64) {
        if !self.places.is_empty() {
            for (place, seat) in seats_in_order.into_iter().enumerate() {
                self.places[seat * self.wins.len() + place] += games;
            }
        }
    }

    /// Counts a game whose last turn was `last`, all but its rolls and hits.
    #[inline]
    pub fn add_game(&mut self, ending: Ending, finishes: &Finishes, last: Turn) {
        let seats = self.wins.len();
        match finishes.0.first() {
            Some(win) => {
                self.add_wins(win.seat, win.round, finishes.length(seats, last), 1);
                self.add_places(finishes.places(seats), 1);
            }
            None if ending == Ending::Stuck => self.stuck += 1,
            None => self.capped += 1,
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.turns.add_all(&other.turns);
        self.lengths.add_all(&other.lengths);
        self.stuck += other.stuck;
        self.capped += other.capped;
        self.rolls += other.rolls;
        for (ours, theirs) in self.hits.iter_mut().zip(&other.hits) {
            *ours += theirs;
        }
        for (ours, theirs) in self.wins.iter_mut().zip(&other.wins) {
            *ours += theirs;
        }
        for (ours, theirs) in self.places.iter_mut().zip(&other.places) {
            *ours += theirs;
        }
    }

    /// The tally less a part of it, or `None` if that is not a part of it.
    pub fn without(&self, part: &Self) -> Option<Self> {
        fn each<T: num_traits::CheckedSub>(ours: &[T], theirs: &[T]) -> Option<Vec<T>> {
            ours.iter()
                .zip(theirs)
                .map(|(ours, theirs)| ours.checked_sub(theirs))
                .collect()
        }

        Some(Self {
            turns: self.turns.without(&part.turns)?,
            lengths: self.lengths.without(&part.lengths)?,
            stuck: self.stuck.checked_sub(part.stuck)?,
            capped: self.capped.checked_sub(part.capped)?,
            rolls: self.rolls.checked_sub(part.rolls)?,
            hits: each(&self.hits, &part.hits)?,
            wins: each(&self.wins, &part.wins)?,
            places: each(&self.places, &part.places)?,
        })
    }

    fn quantile(&self, q: f64) -> Quantile {
        let games = self.turns.total();
        let (low, high) = quantile::interval_ranks(games, q);
        let at = |rank: Option<u64>| self.turns.at_rank(rank?);
        Quantile {
            q,
            turns: at(quantile::rank(games, q)),
            low: at(low),
            high: at(high),
        }
    }

    pub fn figures(&self, game: &Game, extras: &Extras) -> Figures {
        let games = self.games();
        let share = |count: u64| count as f64 / games.max(1) as f64;
        let per_game = |count: u128| count as f64 / games.max(1) as f64;
        let bins = |counts: &Histogram| {
            counts
                .iter()
                .map(|(turns, games)| Bin {
                    turns,
                    games: Some(games),
                    share: share(games),
                })
                .collect()
        };
        let mut figures = Figures::blank(game);
        figures.games = Some(games);
        figures.too_few_games = super::skew::has_too_few_games(game, &self.turns);
        figures.outcomes = Outcomes {
            finished: share(self.turns.total()),
            stuck: share(self.stuck),
            capped: share(self.capped),
        };
        let [median, p90, p99] = QUANTILES.map(|quantile| self.turns.quantile(quantile));
        figures.turns = Turns {
            mean: self.turns.mean(),
            mean_se: self.turns.mean_se(),
            sd: self.turns.sd(),
            min: self.turns.iter().next().map(|(turns, _)| turns),
            mode: self.turns.mode(),
            median,
            p90,
            p99,
            max: self.turns.iter().last().map(|(turns, _)| turns),
        };
        figures.quantiles = extras.quantiles.iter().map(|&q| self.quantile(q)).collect();
        let lengths = if game.seats() == 1 {
            &self.turns
        } else {
            &self.lengths
        };
        let [median, p90, p99] = QUANTILES.map(|quantile| lengths.quantile(quantile));
        let within = extras.within_turns(game).map(|limit| {
            let short_enough = lengths.iter().filter(|&(length, _)| length <= limit);
            share(short_enough.map(|(_, games)| games).sum())
        });
        figures.length = Length {
            mean: lengths.mean(),
            median,
            p90,
            p99,
            within,
            limit: extras.within,
        };
        figures.rolls.per_game = per_game(self.rolls);
        figures.distribution = bins(&self.turns);
        figures.lengths = bins(&self.lengths);
        for (jump, &hits) in figures.jumps.iter_mut().zip(&self.hits) {
            jump.hits = Some(hits);
            jump.per_game = per_game(hits);
        }
        for (seat, &wins) in figures.seats.iter_mut().zip(&self.wins) {
            seat.wins = Some(wins);
            seat.share = share(wins);
        }
        for (seat, places) in figures
            .seats
            .iter_mut()
            .zip(self.places.chunks(game.seats()))
        {
            seat.places = places.iter().map(|&games| share(games)).collect();
            seat.place_games = places.to_vec();
        }
        // A tally does not count the visits to squares.
        let extra_seconds = if game.board().has_timed_squares() {
            None
        } else {
            Some(0.0)
        };
        figures.add_minutes(game, extras, extra_seconds);
        figures
    }
}
