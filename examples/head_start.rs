//! How much of a head start makes a game of two fair? Run it with `cargo run --example head_start`.

use snakesim::{Game, Play, Player, Study};

fn main() -> snakesim::Result<()> {
    let mut board = snakesim::read_board("classic")?.board;
    board.players = vec![Player::new("Red"), Player::new("Blue")];
    let boards = (0..=12).map(|square| {
        let mut board = board.clone();
        board.players[1].at = Some(square);
        board
    });
    for (square, row) in Study::new().compare(boards)?.into_iter().enumerate() {
        match row.figures {
            Ok(figures) => println!(
                "From {square:2}, Blue wins {:.2}%",
                100.0 * figures.seats[1].share
            ),
            Err(reason) => println!("From {square:2}: {reason}"),
        }
    }

    let game = Game::new(board)?;
    let mut play = Play::seeded(&game, 7);
    while let Some(latest) = play.next() {
        print!("{}", play.tell(&latest));
    }
    Ok(())
}
