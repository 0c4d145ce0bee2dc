//! Opens boards as the page holds them: the text of a board file, with all that is needed to show
//! it.

use crate::requests::{draft_of, named, set};
use crate::wording::for_the_page;
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::front_end;
use snakesim::report::{self, BoardMap, View, board_file, phrases};
use snakesim::text::join;
use snakesim::{
    Board, Combine, Dice, Draft, Game, Kernel, Named, Paper, Quantity, ReadAs, Result,
    built_in_boards, settings,
};

/// The lists that the page's menus and forms are made from.
pub fn catalogue() -> Result<Value> {
    let boards = built_in_boards().map(|(name, text)| json!({ "name": name, "text": text }));
    let shapes = ReadAs::ALL
        .iter()
        .map(|shape| json!({ "name": shape, "meaning": shape.meaning() }));
    let quantities = Quantity::all()
        .map(|quantity| json!({ "name": quantity, "meaning": report::design::describe(quantity) }));
    Ok(json!({
        "boards": boards.collect::<Vec<_>>(),
        "settings": settings(),
        "shapes": shapes.collect::<Vec<_>>(),
        "quantities": quantities.collect::<Vec<_>>(),
        "papers": Paper::ALL,
        "combinations": Combine::ALL,
        "style": View::STYLE,
        "kernel": Kernel::best(),
    }))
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
}

pub fn open(request: &Open, file: &[u8]) -> Result<Value> {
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
    let game = draft.game_to_show()?;
    let mut notes = draft.warnings().to_vec();
    notes.extend(draft.notes());
    // The page keeps the board as TOML, and not the file. Writing that TOML and reading it back
    // shows which warnings will stay beside the board. The rest are about the file alone, so they
    // must be shown now.
    let lasting = warnings(&draft_of(&board_file::to_toml(game.board()))?, &game);
    notes.extend(
        warnings(&draft, &game)
            .into_iter()
            .filter(|warning| !lasting.contains(warning)),
    );
    Ok(json!({
        "boards": boards,
        "board": describe(&game)?,
        "notes": notes.iter().map(|note| for_the_page(note)).collect::<Vec<_>>(),
    }))
}

fn warnings(draft: &Draft, game: &Game) -> Vec<String> {
    // The warning about traps says what share of games one player alone would get stuck in. That
    // takes solving the board, so it is worked out only if there are traps.
    report::warnings(draft, game, || front_end::lone_stuck_share(game))
}

pub fn describe(game: &Game) -> Result<Value> {
    let board = game.board();
    let toml = board_file::to_toml(board);
    let jumps = board.snakes.iter().chain(&board.ladders).map(|jump| {
        json!({
            "kind": jump.kind(),
            "from": jump.from,
            "to": jump.to,
            "label": jump.label,
            "to_label": jump.to_label,
            "chance": jump.chance.to_string(),
        })
    });
    let special = board
        .special
        .iter()
        .map(|it| json!({ "at": it.at, "miss": it.miss, "again": it.again, "label": it.label }));
    let players = board
        .players
        .iter()
        .map(|player| json!({ "name": player.name, "at": player.at }));
    let mut about = vec![format!(
        "{}. {}.",
        phrases::layout(board),
        phrases::rules(board)
    )];
    about.extend(phrases::best_play(game));
    Ok(json!({
        "name": board.name,
        "about": about.join(" "),
        "warnings": warnings(&draft_of(&toml)?, game),
        "values": values(board),
        "jumps": jumps.collect::<Vec<_>>(),
        "special": special.collect::<Vec<_>>(),
        "players": players.collect::<Vec<_>>(),
        "map": BoardMap::new(game),
        "toml": toml,
    }))
}

/// Each setting as it would be typed.
fn values(board: &Board) -> Value {
    let file = json!(board);
    let mut values = json!({
        "size": board.size.to_string(),
        "columns": typed(&file["columns"]),
        "players": board.players.len().to_string(),
        "dice": dice_notation(&board.dice, &file["dice"]),
        "combine": board.dice.combine,
        "weights": typed(&file["dice"]["weights"]),
    });
    for (key, value) in file["rules"].as_object().into_iter().flatten() {
        values[key] = typed(value).into();
    }
    values
}

fn typed(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => join(items.iter().map(typed), ", "),
        other => other.to_string(),
    }
}

fn dice_notation(dice: &Dice, table: &Value) -> String {
    match &table["sides"] {
        Value::Null => typed(&table["faces"]),
        Value::Array(sides) => join(sides.iter().map(|sides| format!("d{sides}")), "+"),
        sides if dice.count == 1 => format!("d{sides}"),
        sides => format!("{}d{sides}", dice.count),
    }
}
