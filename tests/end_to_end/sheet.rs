//! The pages that are printed to play from.

use crate::sandbox::{Sandbox, assert_says};
use resvg::usvg::roxmltree::{Document, Node};
use snakesim::report::how_to_play;
use snakesim::{Game, Named, Paper, Sheet, draw_answers, draw_pages, draw_sheet};

fn game(toml: &str) -> Game {
    let sandbox = Sandbox::with("a.toml", toml);
    Game::new(snakesim::read_board(sandbox.path("a.toml")).unwrap().board).unwrap()
}

fn built_in(name: &str) -> Game {
    Game::new(snakesim::read_board(name).unwrap().board).unwrap()
}

/// Sixty squares with thirty questions of 85 characters, all with the same effects.
fn long_quiz() -> String {
    let mut toml = "size = 60\nsnakes = [[47, 26]]\nladders = [[6, 28]]\nspecial = [".to_owned();
    for square in (1..60)
        .step_by(2)
        .filter(|&square| square != 47)
        .chain([48])
    {
        toml += &format!(
            "{{ at = {square}, chance = 0.75, again = true, otherwise = {{ miss = 1 }}, \
             answer = 'Secret {square}', label = 'A train leaves at {square:02} minutes past \
             nine and travels for two hours. When does it stop?' }},"
        );
    }
    toml + "]"
}

fn awkward_text() -> Game {
    let (title, long) = ("A long title. ".repeat(12), "Why is it so? ".repeat(36));
    let (japanese, word) = ("一番高い山は何ですか。".repeat(9), "W".repeat(150));
    let hebrew = "מהי בירת צרפת ומה זה NATO? ".repeat(6);
    game(&format!(
        "name = '{title}'
         players = [{{ name = 'Wilhelmina Featherstonehaugh', at = 2 }}]
         snakes = [{{ from = 98, to = 5, chance = 0.4, label = '{word}', to_label = '<b> & co' }}]
         ladders = [{{ from = 3, to = 27, chance = 0.5, label = '{japanese}', answer = 'Secret 1' }}]
         special = [
             {{ at = 8, chance = 0.7, move = 2, label = '{hebrew}', answer = 'Secret 2' }},
             {{ at = 12, chance = 0.7, miss = 1, label = '{long}', answer = 'Secret {long}' }},
         ]"
    ))
}

/// A line of text as it is printed, in points from the top left of its page.
struct Line {
    text: String,
    size: f64,
    x: f64,
    y: f64,
}

fn number(node: Node, name: &str) -> f64 {
    let value = node.ancestors().find_map(|node| node.attribute(name));
    value.unwrap().trim_end_matches("mm").parse().unwrap()
}

/// The numbers of one step of a group's transform, such as its `scale`.
fn step(node: Node, name: &str) -> Option<Vec<f64>> {
    let (_, rest) = node.attribute("transform")?.split_once(name)?;
    let numbers = rest[1..].split_once(')')?.0.split(' ');
    Some(numbers.map(|number| number.parse().unwrap()).collect())
}

/// A page's width and height in millimetres, and its lines.
fn read(svg: &str) -> ((f64, f64), Vec<Line>) {
    let document = Document::parse(svg).unwrap();
    let root = document.root_element();
    let sides = (number(root, "width"), number(root, "height"));
    let units = root
        .attribute("viewBox")
        .unwrap()
        .split(' ')
        .nth(2)
        .unwrap();
    let points = sides.0 * 72.0 / 25.4 / units.parse::<f64>().unwrap();
    let mut lines = Vec::new();
    for node in root.descendants().filter(|node| node.has_tag_name("text")) {
        let [mut size, mut x, mut y] = ["font-size", "x", "y"].map(|name| number(node, name));
        for group in node.ancestors() {
            let scale = step(group, "scale").map_or(1.0, |scale| scale[0]);
            let shift = step(group, "translate").unwrap_or(vec![0.0, 0.0]);
            (size, x, y) = (size * scale, x * scale + shift[0], y * scale + shift[1]);
        }
        lines.push(Line {
            text: node.text().unwrap_or_default().into(),
            size: size * points,
            x: x * points,
            y: y * points,
        });
    }
    (sides, lines)
}

/// The text with no spaces or marks of direction, so that it does not matter where lines break.
fn squeezed(text: &str) -> String {
    text.replace([' ', '\u{200f}'], "")
}

/// What the pages say. Their titles are left out, since those come between the lines of a list.
fn said(pages: &[String]) -> String {
    let mut text = String::new();
    for page in pages {
        let (_, lines) = read(page);
        let title_size = lines[0].size;
        for line in lines.iter().skip_while(|line| line.size == title_size) {
            text += &squeezed(&line.text);
        }
    }
    text
}

fn assert_legible(pages: &[String]) {
    for page in pages {
        let (sides, lines) = read(page);
        let (width, height) = (sides.0 * 72.0 / 25.4, sides.1 * 72.0 / 25.4);
        for Line { text, size, x, y } in lines {
            assert!(size >= 8.0, "{text} is in {size} points on {sides:?}");
            assert!((28.0..width - 28.0).contains(&x), "{text} on {sides:?}");
            assert!((28.0..height - 28.0).contains(&y), "{text} on {sides:?}");
        }
    }
}

fn assert_whole(game: &Game, for_players: &[String], answer_pages: &[String]) {
    let board = game.board();
    let (shown, answered) = (said(for_players), said(answer_pages));
    let title = read(&for_players[0]).1.into_iter().map(|line| line.text);
    assert!(squeezed(&title.collect::<String>()).starts_with(&squeezed(&board.name)));
    let mut texts = how_to_play(game);
    let mut answers = Vec::new();
    for jump in board.snakes.iter().chain(&board.ladders) {
        texts.push(format!("to {}", jump.to));
        texts.extend(jump.label.iter().chain(&jump.to_label).cloned());
        answers.extend(&jump.answer);
    }
    for special in &board.special {
        texts.extend(special.label.clone());
        answers.extend(&special.answer);
    }
    for text in texts {
        assert!(shown.contains(&squeezed(&text)), "{text}");
    }
    for answer in &answers {
        assert!(answered.contains(&squeezed(answer)), "{answer}");
    }
    assert_eq!(answers.is_empty(), answer_pages.is_empty());
    for page in for_players {
        assert!(!page.contains("Secret") && !page.contains("Jupiter"));
    }
}

#[test]
fn on_any_paper_all_text_is_whole_and_legible_and_the_answers_are_apart() {
    let mut games = Vec::from(["classic", "classroom", "quiz", "gyan-chaupar"].map(built_in));
    games.extend([game(&long_quiz()), awkward_text()]);
    for game in &games {
        for &paper in Paper::ALL {
            let sheet = Sheet::new(Some(paper));
            sheet.check(game).unwrap();
            let (pages, answers) = (draw_pages(game, &sheet), draw_answers(game, &sheet));
            assert!(pages.ends_with(&answers));
            assert!(pages.iter().all(|page| read(page).0 == read(&pages[0]).0));
            assert_legible(&pages);
            assert_whole(game, &pages[..pages.len() - answers.len()], &answers);
        }
        let sheet = Sheet::new(None);
        let picture = [draw_sheet(game, &sheet)];
        assert_legible(&picture);
        assert_whole(game, &picture, &draw_answers(game, &sheet));
    }
}

#[test]
fn one_picture_of_several_pages_has_every_question() {
    let game = game(&long_quiz());
    let sheet = Sheet::new(Some(Paper::A4));
    let picture = [draw_sheet(&game, &sheet)];
    assert_eq!(read(&picture[0]).0, (297.0, 420.0));
    assert_whole(&game, &picture, &draw_answers(&game, &sheet));
}

#[test]
fn right_and_wrong_are_told_once_if_all_questions_are_alike() {
    let alike = said(&draw_pages(&game(&long_quiz()), &Sheet::default()));
    assert_eq!(alike.matches("Right:rollagain.Wrong:missaturn.").count(), 1);
    let unlike = said(&draw_pages(&awkward_text(), &Sheet::default()));
    assert_says(
        &unlike,
        &[
            "ですか。Right:upto27.Wrong:stay.Q2",
            "NATO?Right:forward2.Wrong:stay.Q3",
            "so?Right:stay.Wrong:missaturn.Q4",
        ],
    );
}

#[test]
fn a_wide_board_lies_across_the_page_and_a_tall_one_stands() {
    for (columns, sides) in [(15, (297.0, 210.0)), (6, (210.0, 297.0))] {
        let game = game(&format!("size = 60\ncolumns = {columns}"));
        let pages = draw_pages(&game, &Sheet::default());
        assert_eq!((pages.len(), read(&pages[0]).0), (1, sides));
    }
}

#[test]
fn rows_are_full_where_they_can_be() {
    let sandbox = Sandbox::new();
    for (size, columns) in [(60, 10), (100, 10), (30, 6), (50, 10), (97, 10), (26, 6)] {
        let board = sandbox.json(&format!("check empty --size {size}"));
        assert_eq!(board["columns"], columns, "{size}");
    }
}

#[test]
fn paper_that_is_too_small_is_refused_for_the_least_that_will_do() {
    let sandbox = Sandbox::new();
    let draw = "draw empty --size 900 --out a.svg --paper";
    sandbox.refuses(&format!("{draw} a4"), &["too small", "A2", "--paper"]);
    sandbox.refuses(&format!("{draw} a3"), &["too small", "A2"]);
    sandbox.ok(&format!("{draw} a2"));
    assert_legible(&[sandbox.read("a.svg")]);
    let unasked = sandbox.ok("draw empty --size 900 --out a.pdf");
    assert_says(&unasked.err, &["so it is on A2"]);
    sandbox.refuses("draw empty --size 10000 --paper a1", &["even A1"]);
}

#[test]
fn further_pages_are_files_beside_the_first_and_replace_nothing_of_the_users() {
    let sandbox = Sandbox::with("a.toml", long_quiz());
    sandbox.write("a-answers.svg", "mine");
    sandbox.refuses("draw a.toml --paper a4", &["a-answers.svg", "--force"]);
    assert!(!sandbox.path("a.svg").exists());

    let outcome = sandbox.ok("draw a.toml --paper a4 --out b.svg");
    let names = ["b.svg", "b-page-2.svg", "b-answers.svg", "b-answers-2.svg"];
    assert_says(&(outcome.out + &outcome.err), &names);
    let pages = names.map(|name| sandbox.read(name));
    assert_whole(&game(&long_quiz()), &pages[..2], &pages[2..]);
    assert_says(
        &sandbox.ok("draw a.toml --out -").err,
        &["answers are left out"],
    );
}

#[test]
fn a_pdf_has_every_page() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run("draw quiz --out a.pdf");
    if outcome.status == Some(2) {
        return assert_says(&outcome.err, &["no fonts"]);
    }
    let pdf = std::fs::read(sandbox.path("a.pdf")).unwrap();
    assert_eq!(
        String::from_utf8_lossy(&pdf).matches("/MediaBox").count(),
        2
    );
}

#[test]
fn a_chance_is_told_with_a_coin_a_die_or_cards() {
    for (chance, told) in [
        ("1/2", "toss a coin: climb on heads."),
        ("1/6", "roll a die: climb on 1."),
        ("2/3", "roll a die: climb on 1, 2, 3 or 4."),
        ("3/4", "climb on 1, 2 or 3 (on 5 or 6, roll it again)."),
        ("2/5", "climb on 1 or 2 (on 6, roll it again)."),
        ("7/10", "pick a card from 1 to 10: climb on 7 or less."),
        ("0.001", "pick a card from 1 to 1,000: climb on 1."),
    ] {
        let toml = format!("ladders = [{{ from = 3, to = 9, chance = '{chance}' }}]");
        assert_says(&how_to_play(&game(&toml)).join("\n"), &[told]);
    }
}

#[test]
fn the_rules_say_whether_one_jump_leads_into_another() {
    let rules = |chain| {
        let toml = format!("ladders = [[3, 9], [9, 20]]\nrules = {{ chain = {chain} }}");
        how_to_play(&game(&toml)).join("\n")
    };
    assert!(rules(false).contains("where another begins, stop there"));
    assert!(rules(true).contains("take that one too") && !rules(true).contains("stop there"));
}

#[test]
fn a_spreadsheets_questions_and_answers_reach_the_sheet() {
    for header in ["Question,Answer", "Questions,Answers"] {
        let csv = format!("From,To,{header}\n3,22,Capital of Peru?,Lima\n40,9,,\n");
        let sandbox = Sandbox::with("a.csv", csv);
        sandbox.ok("draw a.csv --size 50 --out a.svg");
        assert!(said(&[sandbox.read("a.svg")]).contains("CapitalofPeru?"));
        assert!(sandbox.read("a-answers.svg").contains("Lima"));
    }
}

#[test]
fn what_children_would_dispute_is_settled() {
    let long = "How many legs have three spiders, two ants and a dog between them, all told?";
    let game = game(&format!(
        "rules.again_on = [6]
         special = [
             {{ at = 4, chance = 0.5, move = 2, otherwise = {{ miss = 1 }}, label = '{long}' }},
             {{ at = 9, chance = 0.5, move = 2, otherwise = {{ miss = 1 }}, label = '2 + 2?', answer = '4' }},
         ]"
    ));
    let rules = how_to_play(&game).join(" ");
    assert_says(&rules, &["even on a snake", "you do not roll again"]);
    let answers = draw_answers(&game, &Sheet::new(Some(Paper::A4))).concat();
    assert_says(&answers, &["Q1, square 4", "No answer was given."]);
}
