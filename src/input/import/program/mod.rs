//! The board in a piece of a program, such as `snakes = {16: 6}` or `ladders.put(4, 14);`.
//!
//! Nothing is run. A statement is either a literal, which is read, or code. Code that could give
//! the size or a jump is refused. Other code gets a warning, since it may hold rules.

mod literal;
mod statements;
mod tokens;

use super::Findings;
use super::jumps::looks_like_jumps;
use super::synonyms::{self, Key, kind_of};
use super::unknown::{LOOKS, holds_pairs};
use crate::error::Problem;
use crate::game::{Board, JumpKind};
use crate::input::syntax::check_bulk;
use crate::input::tree::{Entry, Node, given_twice};
use crate::input::values;
use crate::text::{bare, first_few, mentions, shorten};
use statements::{ASSIGNMENTS, Place, Statement};
use std::collections::HashMap;
use tokens::{Kind, Token, split_last_brackets, top_level};

const JUMP_WORDS: &[&str] = &["snake", "ladder", "chute", "jump"];
const JUMP_KEYS: &[Key] = &[Key::Snakes, Key::Ladders, Key::Jumps];
/// Code with these in it shows snakes and ladders, and does not place them.
const DRAWING_WORDS: &[&str] = &[
    "draw", "render", "paint", "print", "colo", "image", "img", "sprite", "sound", "screen",
    "canvas",
];
/// The methods that add to a list or a map, and those that take from one.
const ADDERS: &[&str] = &[
    "put",
    "add",
    "set",
    "insert",
    "push",
    "pushback",
    "append",
    "emplace",
    "emplaceback",
    "extend",
    "update",
    "putall",
    "addall",
    "place",
    "create",
];
const REMOVERS: &[&str] = &["remove", "delete", "del", "pop", "erase"];
const IMPORTS: &[&str] = &[
    "import", "from", "use", "using", "package", "export", "library", "require",
];
/// Words that add nothing to a statement which gives one jump.
const PLAIN_WORDS: &[&str] = &[
    "new", "self", "this", "board", "game", "type", "kind", "into", "values", "to",
];

pub(super) fn parse(text: &str, extension: &str, findings: &mut Findings) -> Result<Node, Problem> {
    check_bulk(text)?;
    let tokens = tokens::tokens(text, extension);
    let statements = statements::statements(&tokens, text)?;
    if let [only] = statements[..]
        && (only.tokens[0].opens() > 0 || only.tokens[0].is_word(&["export", "return"]))
    {
        let node = literal::value(only.tokens, text)?;
        if node.as_code().is_none() {
            return Ok(node);
        }
    }

    let mut program = Program {
        text,
        findings,
        entries: Vec::new(),
        assignments: HashMap::new(),
        filled: HashMap::new(),
        code_lines: Vec::new(),
        function_of_jumps: None,
    };
    for statement in &statements {
        if let Some((name, _)) = assignment(statement.tokens) {
            *program.assignments.entry(name).or_default() += 1;
        }
    }
    for statement in statements {
        program.read(statement)?;
    }
    Ok(program.finish())
}

struct Program<'p> {
    text: &'p str,
    findings: &'p mut Findings,
    entries: Vec<Entry>,
    /// How often each name is assigned to. A setting is assigned once, and a variable again and
    /// again.
    assignments: HashMap<String, usize>,
    /// The line on which each list of jumps was given its contents.
    filled: HashMap<String, usize>,
    code_lines: Vec<usize>,
    /// The key for what the latest function returns, if it is named for jumps.
    function_of_jumps: Option<&'static str>,
}

impl Program<'_> {
    fn read(&mut self, statement: Statement) -> Result<(), Problem> {
        let tokens = statement.tokens;
        let line = tokens[0].line;
        if statement.is_header {
            let before_arguments = tokens.split(|token| token.is(&["("])).next();
            self.function_of_jumps = before_arguments.and_then(jumps_key);
        } else if statement.place != Place::Conditional {
            if let Some((key, pair)) = lone_jump(tokens) {
                self.entries.push(Entry::new(key, pair));
                return Ok(());
            }
            if let (Some(key), [first, value @ ..]) = (self.function_of_jumps, tokens)
                && first.is_word(&["return"])
                && has_a_pair(value)
            {
                self.entries.push(Entry {
                    key: key.into(),
                    line,
                    node: literal::value(value, self.text)?,
                });
                return Ok(());
            }
        }
        let is_read = match assignment(tokens) {
            _ if statement.is_header => false,
            Some((name, Some(value))) => self.read_assignment(name, value, statement)?,
            _ => self.read_addition(statement)?,
        };
        if is_read {
            Ok(())
        } else {
            self.account_for_code(statement)
        }
    }

    fn written(&self, tokens: &[Token]) -> String {
        let code = &self.text[tokens[0].start..tokens[tokens.len() - 1].end];
        shorten(code.lines().next().unwrap_or_default(), 80)
    }

    /// Leaves the statement for the importer to refuse, as code that gives jumps.
    fn refuse(&mut self, tokens: &[Token]) {
        self.entries.push(Entry::new(
            "jumps",
            Node::computed(tokens[0].line, self.written(tokens)),
        ));
    }

    /// Returns false if the statement is only code.
    fn read_assignment(
        &mut self,
        name: String,
        value: &[Token],
        statement: Statement,
    ) -> Result<bool, Problem> {
        let line = statement.tokens[0].line;
        let mut node = literal::value(value, self.text)?;
        let is_code = node.as_code().is_some();
        let is_certain = statement.place != Place::Conditional;
        let is_variable = self.assignments[&name] > 1 || !is_certain;
        if is_code {
            node = Node::computed(line, self.written(statement.tokens));
        }
        // As in `self.size = size`, or `jumps = {**snakes, **ladders}`.
        let is_known = |token: &Token| {
            bare(token.text) == bare(&name)
                || (self.assignments.contains_key(token.text)
                    && Key::find(token.text, JUMP_KEYS).is_some())
        };
        let has_numbers = value.iter().any(|token| token.kind == Kind::Number);
        let is_passed_on = is_code && !has_numbers && value.iter().any(is_known);

        let key = Key::find(&name, synonyms::BOARD).or(Key::find(&name, synonyms::RULES));
        let is_tagged_jump = node
            .children()
            .any(|part| !part.is_quoted && part.as_text().and_then(kind_of).is_some())
            && node.count_numbers() >= 2;
        let key = match key {
            _ if is_passed_on => return Ok(false),
            _ if is_tagged_jump => "jump".into(),
            Some(Key::Snakes | Key::Ladders | Key::Jumps) => {
                // A counter, or a short name that is only by chance one for jumps.
                let is_single = node.as_text().is_some() && node.count_numbers() < 2;
                let is_plainly_named = mentions(&name, JUMP_WORDS);
                if (is_single && (is_variable || !node.is_number() || node.shown() == "0"))
                    || (!is_plainly_named && !looks_like_jumps(&node))
                {
                    return Ok(false);
                }
                if node.count_numbers() > 0
                    && !is_code
                    && name.to_lowercase().ends_with('s')
                    && let Some(first) = self.filled.insert(name.clone(), line)
                {
                    return Err(given_twice(&name, first, line));
                }
                name
            }
            Some(Key::Size | Key::Rows | Key::Columns) => {
                // Inside a function, the name may be anything's size.
                let is_unclear = (is_code
                    && (statement.place != Place::Top || key != Some(Key::Size)))
                    || !is_certain;
                if is_unclear || (is_variable && node.shown() == "0") {
                    if !mentions(&name, &["width", "height"]) && node.shown() != "0" {
                        self.findings
                            .size_code
                            .push(Node::text(line, self.written(statement.tokens)));
                    }
                    return Ok(false);
                }
                name
            }
            Some(Key::Wrapper) if is_code || !is_certain => return Ok(false),
            Some(Key::Wrapper) => name,
            _ if is_variable && !holds_pairs(&node) => return Ok(false),
            Some(Key::Players) if bare(&name) == "player" && node.as_list().is_none() => {
                return Ok(false);
            }
            Some(rule @ Key::Rule(_))
                if !node.is_number() && !is_code && !is_value_of(rule, &node) =>
            {
                return Ok(false);
            }
            None if is_code => return Ok(false),
            _ => name,
        };
        if !is_certain && node.count_numbers() > 0 {
            self.refuse(statement.tokens);
        } else {
            self.entries.push(Entry { key, line, node });
        }
        Ok(true)
    }

    /// Reads `snakes.put(14, 3)`, `add_ladder(2, 9)` or `snakes[14] = 3`. Returns false if it is
    /// none of those.
    fn read_addition(&mut self, statement: Statement) -> Result<bool, Problem> {
        let tokens = statement.tokens;
        let line = tokens[0].line;
        let (key, node) = if let [
            path @ ..,
            Token { text: "[", .. },
            from,
            Token { text: "]", .. },
            equals,
            to,
        ] = tokens
            && equals.is(ASSIGNMENTS)
        {
            let square = |token| literal::value(std::slice::from_ref(token), self.text);
            (
                jumps_key(path),
                Some(Node::list(line, vec![square(from)?, square(to)?])),
            )
        } else if let Some((path @ [.., method], inside)) = split_last_brackets(tokens)
            && (is_adder(method) || Key::find(method.text, JUMP_KEYS).is_some())
            && top_level(path, ASSIGNMENTS).is_empty()
        {
            (
                jumps_key(path),
                literal::arguments(inside, line, self.text)?,
            )
        } else if let [at] = top_level(tokens, &["+="])[..]
            && at + 1 < tokens.len()
        {
            (
                jumps_key(&tokens[..at]),
                Some(literal::value(&tokens[at + 1..], self.text)?),
            )
        } else {
            return Ok(false);
        };
        let (Some(key), Some(node)) = (key, node) else {
            return Ok(false);
        };
        if node.count_numbers() < 2 || statement.place == Place::Conditional {
            return Ok(false);
        }
        self.entries.push(Entry::new(key, node));
        Ok(true)
    }

    /// Refuses code that could give jumps, and remembers the rest.
    fn account_for_code(&mut self, statement: Statement) -> Result<(), Problem> {
        let tokens = statement.tokens;
        let line = tokens[0].line;
        let written = Node::text(line, self.written(tokens));
        let numbers: Vec<&str> = tokens
            .iter()
            .filter(|token| token.kind == Kind::Number)
            .map(|token| token.text)
            .collect();
        let has_brackets = tokens
            .iter()
            .any(|token| token.opens() > 0 || token.is(ASSIGNMENTS));
        let is_bare_data =
            tokens[0].kind == Kind::Number || (tokens[0].opens() > 0 && has_a_pair(tokens));
        if is_bare_data || (!has_brackets && has_a_pair(tokens) && has_word(tokens, JUMP_WORDS)) {
            // This is a line of data, so the text may not be a program after all.
            return Err(values::needs_running(&written.shown()).at(line));
        }
        if tokens[0].is_word(IMPORTS) && numbers.is_empty() {
            return Ok(());
        }

        let has_squares =
            has_a_pair(tokens) && has_word(tokens, JUMP_WORDS) && !has_word(tokens, DRAWING_WORDS);
        let is_repeated = statement.place == Place::Conditional;
        if !statement.is_header
            && (has_squares || (changes_jumps(tokens) && (is_repeated || !numbers.is_empty())))
        {
            self.refuse(tokens);
        } else if may_give_the_size(tokens, &numbers) {
            self.findings.size_code.push(written.clone());
        }
        if numbers.len() >= 2 || (is_repeated && !numbers.is_empty()) {
            self.findings.unread_numbers.push(written);
        }
        if !statement.is_header || is_repeated {
            self.code_lines.push(line);
        }
        Ok(())
    }

    fn finish(mut self) -> Node {
        self.code_lines.dedup();
        if let Some(lines) = first_few(&self.code_lines) {
            let noun = if self.code_lines.len() == 1 {
                "line"
            } else {
                "lines"
            };
            self.findings.notes.warn(format!(
                "{noun} {lines}: the program's code is not run, so any rules in it are left out"
            ));
        }
        // With nothing else that could be them, pairs are the jumps under any name.
        let has_named_jumps = self.entries.iter().any(|entry| {
            mentions(&entry.key, JUMP_WORDS)
                || (Key::find(
                    &entry.key,
                    &[Key::Jumps, Key::Snakes, Key::Ladders, Key::Wrapper],
                )
                .is_some()
                    && entry.node.count_numbers() > 1)
        });
        let is_alone = self.entries.len() == 1;
        let could_be_jumps = |entry: &&mut Entry| {
            let is_pairs = (is_alone && looks_like_jumps(&entry.node))
                || (holds_pairs(&entry.node) && !mentions(&entry.key, LOOKS));
            is_pairs && Key::find(&entry.key, synonyms::BOARD).is_none()
        };
        let mut unnamed: Vec<&mut Entry> = self.entries.iter_mut().filter(could_be_jumps).collect();
        if let ([only], false) = (&mut unnamed[..], has_named_jumps) {
            self.findings.notes.add(format!(
                "{} taken as the snakes and ladders",
                shorten(&only.key, 40)
            ));
            only.key = "jumps".into();
        }
        Node::map(1, self.entries)
    }
}

/// The name that a statement assigns to, with the value unless it is changed in place as by `+=`.
fn assignment<'s, 't>(tokens: &'s [Token<'t>]) -> Option<(String, Option<&'s [Token<'t>]>)> {
    if let [Token { text: "#", .. }, _define, name, value @ ..] = tokens
        && !value.is_empty()
    {
        return Some((name.text.into(), Some(value)));
    }
    if let Some(&at) = top_level(tokens, &["+=", "-=", "*=", "++", "--"]).first() {
        return Some((assigned_name(&tokens[..at])?, None));
    }
    let at = *top_level(tokens, ASSIGNMENTS).first()?;
    let value = &tokens[at + 1..];
    Some((
        assigned_name(&tokens[..at])?,
        Some(value).filter(|value| !value.is_empty()),
    ))
}

/// What is assigned to, without its type: `snakes` in `const snakes: Jumps`, `self.snakes` or `int
/// snakes[][2]`.
fn assigned_name(left: &[Token]) -> Option<String> {
    let left = &left[..top_level(left, &[":"])
        .first()
        .copied()
        .unwrap_or(left.len())];
    // R allows dots in a name, as in `snakes.and.ladders`.
    let whole: String = left.iter().map(|token| token.text).collect();
    if left.len() > 1
        && !whole.contains('[')
        && Key::find(&whole, &[Key::Size, Key::Jumps]).is_some()
    {
        return Some(whole);
    }

    let mut declared = left;
    while let Some((before, _)) = split_last_brackets(declared) {
        declared = before;
    }
    let (name, before) = declared
        .split_last()
        .filter(|(name, _)| name.kind == Kind::Word)?;
    // With no type before it, `board[16]` is one square of the board.
    let has_type = before
        .last()
        .is_some_and(|last| !last.is(&[".", "->", "$", "@"]));
    let is_several_names = before.last().is_some_and(|last| last.is(&[","]));
    if (declared.len() < left.len() && !has_type)
        || is_several_names
        || left[0].is_word(&["for", "if", "elif", "while"])
    {
        return None;
    }
    Some(match before {
        [.., owner, dot] if dot.is(&["."]) && mentions(owner.text, &["dice", "die"]) => {
            format!("dice_{}", name.text)
        }
        _ => name.text.into(),
    })
}

/// The key and the squares, if the statement only names a kind of jump and its two squares in turn,
/// as `put(snake, 14, 3)` and `INSERT INTO ladders VALUES (2, 9)` do.
fn lone_jump(tokens: &[Token]) -> Option<(&'static str, Node)> {
    let numbers: Vec<Node> = tokens
        .iter()
        .filter(|token| token.kind == Kind::Number)
        .map(|token| Node::text(token.line, token.text))
        .collect();
    let words = || {
        tokens
            .iter()
            .filter(|token| token.kind == Kind::Word && token.text.len() > 1)
    };
    let is_plain_mark = |token: &Token| {
        token.kind != Kind::Mark
            || token.opens() != 0
            || token.is(&[",", ".", ":", "=", ":=", "->", "=>"])
    };
    let is_plain_word = |word: &Token| {
        kind_of(word.text).is_some()
            || is_adder(word)
            || PLAIN_WORDS.contains(&bare(word.text).as_str())
    };
    // `snakes = [14, 3]` is the whole list, unless it adds to it.
    let is_whole_list = assignment(tokens).is_some_and(|(name, _)| bare(&name).ends_with('s'))
        && !words().any(is_adder);
    let is_lone = numbers.len() == 2
        && has_a_pair(tokens)
        && !is_whole_list
        && tokens.iter().all(is_plain_mark)
        && words().all(is_plain_word);
    let key = match words().find_map(|word| kind_of(word.text))? {
        JumpKind::Snake => "snakes",
        JumpKind::Ladder => "ladders",
    };
    is_lone.then(|| (key, Node::list(tokens[0].line, numbers)))
}

fn is_value_of(rule: Key, node: &Node) -> bool {
    values::given(node, "")
        .and_then(|given| values::set(&mut Board::default(), rule.name(), given))
        .is_ok()
}

/// Whether it is a method such as `put`, or `addSnake`. `addSnakes` would take a count.
fn is_adder(method: &Token) -> bool {
    let name = bare(method.text);
    let verb = JUMP_WORDS
        .iter()
        .find_map(|noun| name.strip_suffix(noun))
        .unwrap_or(&name);
    ADDERS.contains(&verb)
}

/// The key for the jumps that a path such as `self.snakes.put` adds to, if it adds to any.
fn jumps_key(path: &[Token]) -> Option<&'static str> {
    if has_word(path, DRAWING_WORDS) {
        return None;
    }
    let has_kind = |kind: JumpKind| {
        let words: &[&str] = if kind == JumpKind::Snake {
            &["snake", "chute"]
        } else {
            &["ladder"]
        };
        path.iter()
            .rev()
            .take(3)
            .any(|token| token.kind == Kind::Word && mentions(token.text, words))
    };
    let has_both = path
        .iter()
        .any(|token| token.kind == Kind::Word && Key::find(token.text, &[Key::Jumps]).is_some());
    match (has_kind(JumpKind::Snake), has_kind(JumpKind::Ladder)) {
        (true, false) => Some("snakes"),
        (false, true) => Some("ladders"),
        (true, true) => Some("jumps"),
        (false, false) => (has_both || has_word(path, &["jump"])).then_some("jumps"),
    }
}

fn has_word(tokens: &[Token], parts: &[&str]) -> bool {
    tokens
        .iter()
        .any(|token| token.kind == Kind::Word && mentions(token.text, parts))
}

/// Whether two numbers stand together, as the squares of a jump would.
fn has_a_pair(tokens: &[Token]) -> bool {
    let is_glue =
        |token: &&Token| token.is(&[",", ":", "]", "=", "=>", "->"]) || token.is_word(&["to"]);
    let kinds: Vec<Kind> = tokens
        .iter()
        .filter(|token| !is_glue(token))
        .map(|token| token.kind)
        .collect();
    kinds.windows(2).any(|pair| pair == [Kind::Number; 2])
}

/// Whether the code adds jumps, removes them, or sets a square of the board to a number.
fn changes_jumps(tokens: &[Token]) -> bool {
    let is_changer = |token: &Token| {
        token.kind == Kind::Word
            && (is_adder(token) || REMOVERS.contains(&bare(token.text).as_str()))
    };
    let calls_a_changer = tokens.iter().enumerate().any(|(at, token)| {
        let around = &tokens[at.saturating_sub(2)..tokens.len().min(at + 2)];
        is_changer(token) && has_word(around, JUMP_WORDS) && !has_word(around, DRAWING_WORDS)
    });
    let sets_an_item = top_level(tokens, ASSIGNMENTS).first().is_some_and(|&at| {
        let Some(([.., name], _)) = split_last_brackets(&tokens[..at]) else {
            return false;
        };
        let is_jumps = Key::find(name.text, JUMP_KEYS).is_some() && mentions(name.text, JUMP_WORDS);
        is_jumps || (mentions(name.text, &["board"]) && has_a_pair(tokens))
    });
    calls_a_changer || sets_an_item
}

/// Whether the code may make a board of other than 100 squares, as `board = [0] * 31` and
/// `Game(size=30)` do.
fn may_give_the_size(tokens: &[Token], numbers: &[&str]) -> bool {
    let has_other_number = numbers
        .iter()
        .any(|number| !["-1", "0", "1", "2", "10", "100", "101"].contains(number));
    let is_size = |name: &str| {
        Key::find(name, &[Key::Size]).is_some()
            || ["board", "grid", "gameboard"].contains(&bare(name).as_str())
    };
    let assigns_it = assignment(tokens).is_some_and(|(name, _)| is_size(&name));
    let passes_it = tokens.windows(3).any(|three| {
        is_size(three[0].text) && three[1].is(&["=", ":", "("]) && three[2].kind == Kind::Number
    });
    let is_among_several = tokens
        .windows(2)
        .any(|two| Key::find(two[0].text, &[Key::Size, Key::Rows]).is_some() && two[1].is(&[","]))
        && !top_level(tokens, ASSIGNMENTS).is_empty();
    has_other_number && (assigns_it || passes_it || is_among_several)
}
