//! Picks a quick, a typical and a long game, for the charts in the report of a race.

use super::Race;
use crate::game::Game;
use crate::study::play::Play;

/// The number of games that are played to pick the examples from.
const TRIES: u64 = 60;
/// A game of more rounds than this is passed over, since its chart would be unreadable.
const MOST_ROUNDS: usize = 2000;
/// A game of more moves than this is passed over too, since a single round can have very many.
const MOST_MOVES: usize = 50_000;

/// One game that was won.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct ExampleRace {
    /// Such as "A typical game".
    pub title: &'static str,
    /// The seed with which [`Play::seeded`] plays it.
    pub seed: u64,
    /// Every seat's square at the outset, after each round, and at the win.
    pub standings: Vec<Vec<u32>>,
}

impl Race {
    /// A quick game, a typical one and a long one, unless the games are too long to draw.
    pub fn examples(&self, game: &Game) -> Vec<ExampleRace> {
        let seeds = (0..TRIES).map(|index| self.seed.wrapping_add(index));
        let mut tried: Vec<_> = seeds
            .filter_map(|seed| Some((seed, standings(game, seed)?)))
            .collect();
        // A quick game is one at the 10th percentile of turns to win.
        let quick = self
            .turns
            .distribution
            .iter()
            .scan(0.0, |so_far, row| {
                *so_far += row.share;
                Some((row.value, *so_far))
            })
            .find(|&(_, so_far)| so_far >= 0.1);
        let wanted = [
            ("A quick game", quick.map(|(turns, _)| turns)),
            ("A typical game", self.turns.median),
            ("A long game", self.turns.p90),
        ];

        let mut examples = Vec::new();
        for (title, turns) in wanted {
            let Some(turns) = turns else { continue };
            let distance = |&index: &usize| (tried[index].1.len() as u64 - 1).abs_diff(turns);
            if let Some(nearest) = (0..tried.len()).min_by_key(distance) {
                let (seed, standings) = tried.remove(nearest);
                examples.push(ExampleRace {
                    title,
                    seed,
                    standings,
                });
            }
        }
        examples
    }
}

/// Every seat's square at the outset, after each round and at the win, in the game with this seed.
/// `None` if nobody wins it, or it is too long to draw.
fn standings(game: &Game, seed: u64) -> Option<Vec<Vec<u32>>> {
    let mut play = Play::seeded(game, seed);
    let mut standings = vec![play.squares()];
    for _ in 0..MOST_MOVES {
        // A move's `turn` counts its own player's turns, so it is the number of the round.
        let round = play.next()?.turn;
        let someone_has_won = !play.state.finishes.0.is_empty();
        if someone_has_won {
            standings.push(play.squares());
            return Some(standings);
        }
        if play.state.turn.round > round {
            standings.push(play.squares());
        }
        if standings.len() > MOST_ROUNDS {
            break;
        }
    }
    None
}
