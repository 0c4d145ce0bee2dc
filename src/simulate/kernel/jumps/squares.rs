//! Looks up the few squares that do something besides start a jump.

use super::super::lane_game::{ByDistance, LaneGame};
use super::super::vector::Vector;
use super::direct::Table256;
use super::plan::{self, MATCH};

/// The look-ups that a game needs.
pub struct Squares<V: Vector> {
    pub too_poor: Option<SquareTable<V>>,
    pub effects: Option<SquareTable<V>>,
}

impl<V: Vector> Squares<V> {
    #[inline(always)]
    pub fn new(game: &LaneGame) -> Self {
        let mut squares = Self {
            too_poor: None,
            effects: None,
        };
        if let Some(luck) = &game.luck {
            squares.too_poor = Some(SquareTable::new(game, &luck.too_poor));
        }
        if let Some(effects) = &game.square_effects {
            squares.effects = Some(SquareTable::new(game, effects));
        }
        squares
    }
}

/// A byte for each distance, most of which are 0.
pub struct SquareTable<V: Vector> {
    /// For processors with a quick look-up in a whole table.
    whole: Table256<V>,
    /// For the others: the keys and values of as many hash tables as it takes, which is usually
    /// one.
    hashed: Vec<(V, V)>,
    scramble: V,
}

impl<V: Vector> SquareTable<V> {
    #[inline(always)]
    fn new(game: &LaneGame, bytes: &ByDistance) -> Self {
        let (scramble, tables) = plan::hash_bytes(bytes);
        let mut hashed = Vec::new();
        for table in &tables {
            hashed.push((V::row(&table.keys), V::row(&table.changes)));
        }
        Self {
            whole: Table256::new(game, bytes),
            hashed,
            scramble: V::row(&scramble),
        }
    }

    #[inline(always)]
    pub fn get(&self, distance: V) -> V {
        if !V::PREFERS_SHUFFLES {
            return self.whole.get(distance, true);
        }
        let slots = distance ^ distance.high_nibbles().shuffle(self.scramble);
        let mut bytes = V::zero();
        for &(keys, values) in &self.hashed {
            let hit = (slots.shuffle(keys) ^ distance).saturating_add(V::splat(MATCH));
            bytes = bytes | hit.shuffle(values);
        }
        bytes
    }
}
