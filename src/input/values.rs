//! Parses the value of each setting, as a file or a flag writes it.

use super::tree::{Node, Value};
use crate::error::Problem;
use crate::game::setting::{Given, Setting};
use crate::game::validate::{MAX_DICE, MAX_FACES, MAX_PLAYERS, check_range};
use crate::game::{Board, Dice, Player, RULES, Shift};
use crate::numbers::{self, whole};
use crate::text::shorten;
use std::time::Duration;

/// Parses `given` and stores it in the board under `key`. It handles the rules and every other key
/// that takes one value or a flat list; jumps and special squares are read elsewhere.
pub fn set(board: &mut Board, key: &str, given: Given) -> Result<(), Problem> {
    match key {
        "name" => board.name = given.single(key)?.into(),
        "size" => {
            let (size, columns) = size(given.single(key)?)?;
            board.size = size;
            board.columns = columns.or(board.columns);
        }
        "columns" => board.columns = Some(whole(given.single(key)?, key)?),
        "players" => {
            let mut players = players(given.single(key)?)?;
            // A flag that names or counts the players leaves each seat's head start as it was.
            for (new, old) in players.iter_mut().zip(&board.players) {
                new.at = old.at;
            }
            board.players = players;
        }
        "seconds_per_turn" => board.seconds_per_turn = seconds(given.single(key)?, key)?,
        "dice" => board.dice = dice(given)?,
        "sides" => set_sides(&mut board.dice, given)?,
        "faces" => set_faces(&mut board.dice, whole_numbers(given, "a face")?),
        "weights" => board.dice.weights = numbers::weights(given.items(key)?.into_iter())?,
        "count" => board.dice.count = whole(given.single(key)?, key)?,
        "combine" => board.dice.combine = Setting::parse(given, key)?,
        "finish" if given.single(key).is_ok_and(numbers::is_number) => {
            let square = given.single(key)?;
            return Err(Problem::new(
                format!("finish cannot be {square}"),
                goal_remedy(square),
            ));
        }
        _ => {
            let rule = RULES
                .iter()
                .find(|rule| rule.key() == key)
                .expect("every other key is a rule's");
            (rule.set)(&mut board.rules, given)?;
        }
    }
    Ok(())
}

/// A number of seconds, or none.
fn seconds(text: &str, key: &str) -> Result<Option<Duration>, Problem> {
    if matches!(text.trim(), "" | "none") {
        return Ok(None);
    }
    match numbers::seconds(text) {
        None => Err(Problem::new(
            format!("{key} cannot be {}", shorten(text, 40)),
            "give a number of seconds above 0, such as 10",
        )),
        time => Ok(time),
    }
}

/// The time that a square or a jump adds. A column of them has 0 where there is none.
pub fn added_seconds(text: &str) -> Result<Option<Duration>, Problem> {
    if whole(text, "") == Ok(0u32) {
        return Ok(None);
    }
    seconds(text, "seconds")
}

/// A number of turns, or `true` for one.
pub fn missed_turns(text: &str) -> Result<u32, Problem> {
    match bool::parse(Given::Text(text), "miss") {
        Ok(misses_one) => Ok(misses_one.into()),
        Err(_) => whole(text, "miss"),
    }
}

/// A number of squares with its sign, or `back`.
pub fn shift(text: &str) -> Result<Shift, Problem> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("back") {
        return Ok(Shift::Back);
    }
    // A word processor turns a hyphen into a minus sign or a dash.
    let squares = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => whole(digits, "move").map(|squares: i32| -squares),
        None => whole(text, "move"),
    };
    squares.map(Shift::By).map_err(|_| {
        Problem::new(
            format!("move cannot be {}", shorten(text, 40)),
            "give a number of squares, such as 2 or -3, or \"back\" for where the roll began",
        )
    })
}

/// What to tell someone who takes `finish` for the square to be reached.
pub fn goal_remedy(square: &str) -> String {
    format!(
        "write goal = {square} under [rules], or size = {square} if it is the last square; the \
         rule finish is \"first\" or \"last\""
    )
}

/// The squares in `100` or `10x10`, and the columns if it gives them.
pub fn size(text: &str) -> Result<(u32, Option<u32>), Problem> {
    let is_hexadecimal = text.starts_with("0x");
    match text.split_once(['x', 'X', '×', '*']) {
        Some((rows, columns)) if !is_hexadecimal => {
            let rows: u32 = whole(rows, "the number of rows")?;
            let columns: u32 = whole(columns, "the number of columns")?;
            Ok((rows.saturating_mul(columns), Some(columns)))
        }
        _ => Ok((whole(text, "size")?, None)),
    }
}

/// A number of players, or their names with commas between.
pub fn players(text: &str) -> Result<Vec<Player>, Problem> {
    if !text.trim().is_empty() && !numbers::is_number(text) {
        return text.split(',').map(|name| player(name.trim())).collect();
    }
    let count = whole(text, "the number of players")?;
    check_range("players", "the number of players", count, MAX_PLAYERS)?;
    Ok(Player::numbered(count as usize))
}

pub fn player(name: &str) -> Result<Player, Problem> {
    if name.trim().is_empty() {
        return Err(Problem::new(
            "a player's name is empty",
            "name every player",
        ));
    }
    Ok(Player::new(name))
}

fn set_faces(dice: &mut Dice, faces: Vec<u32>) {
    *dice = Dice {
        count: dice.count,
        combine: dice.combine,
        ..Dice::fair(faces)
    };
}

/// Reads one number if all the dice are the same, or a list such as `6+4` if they differ.
fn set_sides(dice: &mut Dice, given: Given) -> Result<(), Problem> {
    let what = "the number of sides";
    match given {
        Given::Text(text) if !text.contains('+') => {
            let sides = whole(text, "sides")?;
            check_range("sides", what, sides, MAX_FACES)?;
            set_faces(dice, (1..=sides as u32).collect());
        }
        list => {
            *dice = Dice {
                combine: dice.combine,
                ..unlike(whole_numbers(list, what)?)?
            }
        }
    }
    Ok(())
}

/// Reads `d8`, `2d6`, `d6+d4`, a list of faces, or `crooked`, which is a die with only 2, 4 and 6.
pub fn dice(given: Given) -> Result<Dice, Problem> {
    let Given::Text(written) = given else {
        return Ok(Dice::fair(whole_numbers(given, "a face")?));
    };
    let text = written.trim().to_lowercase();
    if text == "crooked" {
        return Ok(Dice::fair([2, 4, 6]));
    }
    if text.contains(',') || (text.contains('+') && !text.contains('d')) {
        return Ok(Dice::fair(whole_numbers(given, "a face")?));
    }
    // What is left is dice notation. Each group, such as the `2d6` of `2d6+d4`, adds the number of
    // sides of each of its dice.
    let mut each_die = Vec::new();
    for group in text.split('+') {
        let (count, sides) = count_and_sides(group).ok_or_else(|| unknown_dice(written))?;
        let count = if count.is_empty() {
            1
        } else {
            whole(count, "the count of dice")?
        };
        check_range("count", "the count of dice", count, MAX_DICE)?;
        let sides: u32 = whole(sides, "the number of sides")?;
        each_die.extend(std::iter::repeat_n(sides, count as usize));
    }
    unlike(each_die)
}

fn unknown_dice(written: &str) -> Problem {
    let cause = if numbers::is_number(written) {
        format!(
            "dice of {} could mean sides, a count or a face",
            written.trim()
        )
    } else {
        format!("there are no dice called {}", shorten(written, 60))
    };
    let remedy =
        "write d6 for sides, 2d6 for a count, d6+d4, crooked, or a list of faces such as 1,1,2,3";
    Problem::new(cause, remedy)
}

/// What stands before and after the d in `2d6`.
fn count_and_sides(text: &str) -> Option<(&str, &str)> {
    text.trim()
        .split_once('d')
        .filter(|(_, sides)| numbers::is_number(sides))
}

/// Dice with these numbers of sides, which need not be equal.
fn unlike(each_die: Vec<u32>) -> Result<Dice, Problem> {
    for &sides in &each_die {
        check_range("sides", "the number of sides", sides.into(), MAX_FACES)?;
    }
    Ok(Dice::unlike(each_die))
}

fn whole_numbers(given: Given, what: &str) -> Result<Vec<u32>, Problem> {
    given
        .items(what)?
        .into_iter()
        .map(|item| whole(item, what))
        .collect()
}

pub fn wrong_shape(node: &Node, what: &str, wanted: &str) -> Problem {
    let cause = format!("{what} cannot be {}", node.shown());
    Problem::new(cause, format!("give {wanted}")).at(node.line)
}

/// Whether the text is a word for on or off, such as `true` or `no`.
pub fn is_switch(text: &str) -> bool {
    let word = text.trim().to_lowercase();
    matches!(
        word.as_str(),
        "true" | "false" | "yes" | "no" | "on" | "off"
    )
}

pub fn text<'n>(node: &'n Node, what: &str) -> Result<&'n str, Problem> {
    node.as_text()
        .ok_or_else(|| wrong_shape(node, what, "a single value"))
}

pub fn number<T: TryFrom<u64>>(node: &Node, what: &str) -> Result<T, Problem> {
    whole(text(node, what)?, what)
}

pub fn given<'n>(node: &'n Node, what: &str) -> Result<Given<'n>, Problem> {
    match &node.value {
        Value::Text(text) => Ok(Given::Text(text)),
        Value::List(items) => {
            let texts = items.iter().map(|item| text(item, what));
            Ok(Given::List(texts.collect::<Result<_, Problem>>()?))
        }
        _ => Err(wrong_shape(node, what, "a single value or a list")),
    }
}
