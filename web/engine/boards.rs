//! Opens boards as the page holds them: the text of a board file, with all that is needed to show
//! it.

use crate::edits::{remedy_for_traps, sides_of};
use crate::effects::{Effect, Terms, penalty_of};
use crate::requests::{draft_of, named, set};
use crate::wording::{for_the_page, quoted, refusal_of_a_file};
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::front_end;
use snakesim::report::{self, BoardMap, View, board_file};
use snakesim::{
    Board, Combine, Destination, Draft, Game, Jump, Kernel, Named, Paper, Quantity, ReadAs, Result,
    Special, built_in_boards, settings,
};
use std::collections::BTreeSet;

/// The page always answers in minutes, so a board with no time of its own is given this one.
const USUAL_SECONDS: &str = "10";

/// The lists that the page's menus and forms are made from.
pub fn catalogue() -> Value {
    let boards = built_in_boards().map(|(name, text)| json!({ "name": name, "text": text }));
    let shapes = ReadAs::ALL
        .iter()
        .map(|shape| json!({ "name": shape, "meaning": shape.meaning() }));
    let quantities = Quantity::all()
        .map(|quantity| json!({ "name": quantity, "meaning": report::design::describe(quantity) }));
    let rules = settings().into_iter().filter(|setting| setting.is_rule);
    json!({
        "boards": boards.collect::<Vec<_>>(),
        "rules": rules.collect::<Vec<_>>(),
        "shapes": shapes.collect::<Vec<_>>(),
        "quantities": quantities.collect::<Vec<_>>(),
        "papers": Paper::ALL,
        "terms": Terms::USUAL,
        "style": View::STYLE,
        "kernel": Kernel::best(),
    })
}

#[derive(Deserialize)]
pub struct Open {
    /// The file's name, or nothing for text that was pasted.
    name: String,
    read_as: Option<String>,
    /// Which board of a file of several, from 1.
    number: Option<usize>,
    /// The last square, for a file that does not give it.
    size: Option<String>,
    /// The time of a turn, for a file that does not give it.
    seconds: Option<String>,
}

pub fn open(request: &Open, file: &[u8]) -> Value {
    match read(request, file) {
        Ok(reply) => json!({ "reply": reply }),
        Err(error) => json!({ "refusal": refusal_of_a_file(&error) }),
    }
}

fn read(request: &Open, file: &[u8]) -> Result<Value> {
    let read_as = request.read_as.as_deref().map(named).transpose()?;
    let drafts = Draft::parse(file, &request.name, read_as)?;
    let boards = drafts.len();
    if boards > 1 && request.number.is_none() {
        return Ok(json!({ "boards": boards }));
    }
    let mut draft = Draft::pick(drafts, request.number)?;
    if let Some(size) = &request.size {
        set(&mut draft, "size", size)?;
    }
    if draft.board().seconds_per_turn.is_none() {
        let seconds = request.seconds.as_deref().unwrap_or(USUAL_SECONDS);
        set(&mut draft, "seconds_per_turn", seconds)?;
    }
    let game = draft.game_to_show()?;
    let mut notes = draft.warnings().to_vec();
    notes.extend(draft.notes());
    let mut notes: Vec<String> = notes.iter().map(|note| quoted(note)).collect();
    // The page keeps the board as TOML, and not the file. Writing that TOML and reading it back
    // shows which warnings will stay beside the board. The rest are about the file alone, so they
    // must be shown now.
    let lasting = warnings(&draft_of(&board_file::to_toml(game.board()))?, &game);
    notes.extend(
        warnings(&draft, &game)
            .into_iter()
            .filter(|warning| !lasting.contains(warning)),
    );
    Ok(json!({ "boards": boards, "board": describe(&game)?, "notes": notes }))
}

fn warnings(draft: &Draft, game: &Game) -> Vec<String> {
    // The warning about traps says what share of games one player alone would get stuck in. That
    // takes solving the board, so it is worked out only if there are traps.
    let all = report::warnings(draft, game, || front_end::lone_stuck_share(game));
    all.iter().map(|warning| for_the_page(warning)).collect()
}

pub fn describe(game: &Game) -> Result<Value> {
    let board = game.board();
    let toml = board_file::to_toml(board);
    let file = json!(board);
    let jumps = board.snakes.iter().chain(&board.ladders);
    let players = board
        .players
        .iter()
        .map(|it| json!({ "name": it.name, "colour": it.colour, "at": it.at }));
    Ok(json!({
        "name": board.name,
        "warnings": warnings(&draft_of(&toml)?, game),
        "remedy": remedy_for_traps(game),
        "size": board.size,
        "columns": file["columns"],
        "seconds": file["seconds_per_turn"],
        "rules": file["rules"],
        "dice": dice(game),
        "jumps": jumps.map(|it| jump(it, board)).collect::<Vec<_>>(),
        "special": board.special.iter().map(|it| special(it, board)).collect::<Vec<_>>(),
        "players": players.collect::<Vec<_>>(),
        "map": BoardMap::new(game),
        "toml": toml,
    }))
}

fn jump(jump: &Jump, board: &Board) -> Value {
    json!({
        "kind": jump.kind(),
        "from": jump.from,
        "to": jump.to,
        "label": jump.label,
        "to_label": jump.to_label,
        "answer": jump.answer,
        "seconds": jump.seconds.unwrap_or_default().as_secs_f64(),
        "optional": jump.optional,
        "terms": Terms::of_jump(jump, board),
    })
}

fn special(special: &Special, board: &Board) -> Value {
    let ladder = board.ladders.iter().find(|it| it.from == special.at);
    json!({
        "at": special.at,
        "label": special.label,
        "answer": special.answer,
        "seconds": special.seconds.unwrap_or_default().as_secs_f64(),
        "effect": Effect::of(special.consequence()),
        "terms": Terms::of_square(special),
        "is_of_ladder": ladder.is_some_and(|ladder| penalty_of(ladder, board).is_some()),
    })
}

fn dice(game: &Game) -> Value {
    let dice = &game.board().dice;
    let sides = sides_of(dice);
    json!({
        "values": values(game, sides.len()),
        "sides": sides,
        "faces": dice.faces,
        "weights": dice.weights,
        "combine": dice.combine,
    })
}

/// The values that a roll can have.
fn values(game: &Game, thrown: usize) -> BTreeSet<u32> {
    let dice = &game.board().dice;
    if thrown > 1 && dice.combine == Combine::Sum {
        let from_square_0 = Destination::all(game).take_while(|it| it.from == 0);
        return from_square_0.map(|it| it.roll).collect();
    }
    let of_others = dice.other_sides.iter().flat_map(|&sides| 1..=sides);
    dice.faces.iter().copied().chain(of_others).collect()
}
