//! The value of an expression that is written out in full. Any other is kept as code.

use super::tokens::{Kind, Token, split_last_brackets, top_level};
use crate::error::Problem;
use crate::input::import::synonyms::kind_of;
use crate::input::syntax::map;
use crate::input::tree::{Entry, Node};
use crate::numbers::is_number;
use crate::text::{bare, mentions};

/// Functions that only hold what they are given, in lower case and without punctuation.
const HOLDERS: &[&str] = &[
    "c",
    "list",
    "dict",
    "tuple",
    "set",
    "frozenset",
    "sorted",
    "array",
    "asarray",
    "vec",
    "map",
    "of",
    "from",
    "aslist",
    "ofentries",
    "fromentries",
    "entry",
    "pair",
    "makepair",
    "freeze",
    "rbind",
    "frame",
    "dataframe",
    "ordereddict",
    "hashmap",
    "mappingproxytype",
    "int",
    "int32",
    "int64",
    "uint8",
    "number",
];
/// Methods that give back the same items.
const CONVERSIONS: &[&str] = &[
    "into",
    "iter",
    "into_iter",
    "cloned",
    "copied",
    "collect",
    "to_vec",
    "tolist",
    "toMap",
    "toList",
    "freeze",
];
/// Parts of the names of functions that work something out from two numbers.
const CALCULATIONS: &[&str] = &[
    "rand", "range", "zip", "sample", "choice", "full", "zeros", "repeat", "rep", "fill", "seq",
    "min", "max", "pow", "gen", "mod",
];
/// Bare words that are a setting's value, and not a variable.
const VALUES: &[&str] = &[
    "true", "false", "stay", "bounce", "win", "first", "last", "allow", "cancel", "restart",
    "doubles", "sum", "max", "min", "crooked", "normal", "fair", "standard",
];

/// `text` is the whole program. There must be at least one token.
pub fn value(tokens: &[Token], text: &str) -> Result<Node, Problem> {
    read(tokens, text, false)
}

/// The values between a call's brackets, as one list or map.
pub fn arguments(inside: &[Token], line: usize, text: &str) -> Result<Option<Node>, Problem> {
    let mut items = Vec::new();
    let mut entries = Vec::new();
    let mut from = 0;
    for end in top_level(inside, &[",", ";"])
        .into_iter()
        .chain([inside.len()])
    {
        let item = &inside[from..end];
        from = end + 1;
        match split_key(item) {
            _ if item.is_empty() => {}
            Some(([Token { text: "dtype", .. }], _)) => {}
            Some((
                [key]
                | [
                    Token {
                        text: "[" | ".", ..
                    },
                    key,
                    Token { text: "]", .. },
                ]
                | [
                    Token {
                        text: "." | ":", ..
                    },
                    key,
                ],
                value @ [_, ..],
            )) => {
                entries.push(Entry {
                    key: key.text.into(),
                    line: key.line,
                    node: read(value, text, true)?,
                });
            }
            Some(_) => return Ok(None),
            None => items.push(read(item, text, true)?),
        }
    }
    Ok(match (items.is_empty(), entries.is_empty()) {
        (true, false) => Some(map(line, entries)?),
        (false, false) => None,
        (_, true) => Some(Node::list(line, items)),
    })
}

/// The two sides of `14: 3`, `14 => 3`, `head = 14`, `[14] = 3` or `14 to 3`.
fn split_key<'s, 't>(item: &'s [Token<'t>]) -> Option<(&'s [Token<'t>], &'s [Token<'t>])> {
    let is_kotlin_pair = item.len() == 3 && item[1].is_word(&["to"]);
    let mark = top_level(item, &[":", "=", "=>", "->"])
        .into_iter()
        .find(|&at| at > 0);
    let at = mark.or(is_kotlin_pair.then_some(1))?;
    Some((&item[..at], &item[at + 1..]))
}

fn read(tokens: &[Token], text: &str, is_item: bool) -> Result<Node, Problem> {
    let literal = match without_conversions(tokens) {
        [only] => single(only),
        // A constant of an enum, such as `Kind.SNAKE`.
        [.., dot, last] if dot.is(&[".", "::"]) && last.kind == Kind::Word => single(last),
        tokens => bracketed(tokens, text, is_item)?,
    };
    let code = || &text[tokens[0].start..tokens[tokens.len() - 1].end];
    Ok(
        literal
            .unwrap_or_else(|| Node::computed(tokens[0].line, crate::text::shorten(code(), 200))),
    )
}

fn without_conversions<'s, 't>(mut tokens: &'s [Token<'t>]) -> &'s [Token<'t>] {
    loop {
        tokens = match tokens {
            [
                rest @ ..,
                dot,
                name,
                Token { text: "(", .. },
                Token { text: ")", .. },
            ]
            | [rest @ .., dot, name]
                if dot.is(&["."]) && name.is_word(CONVERSIONS) =>
            {
                rest
            }
            [rest @ .., word, _] if word.is_word(&["as"]) && !rest.is_empty() => rest,
            [rest @ .., comma] if comma.is(&[","]) => rest,
            _ => return tokens,
        };
    }
}

fn single(token: &Token) -> Option<Node> {
    let text = token.text;
    match token.kind {
        Kind::Quoted => Some(Node::quoted(token.line, text)),
        // R and Java write 14L.
        Kind::Number => Some(Node::text(token.line, text.trim_end_matches('L'))),
        Kind::Word if token.is_word(&["None", "null", "nil", "undefined", "NULL"]) => {
            Some(Node::text(token.line, ""))
        }
        Kind::Word => {
            let is_a_die = text.strip_prefix('d').is_some_and(is_number);
            let is_a_kind = kind_of(text).is_some() && !bare(text).ends_with('s');
            (VALUES.contains(&bare(text).as_str()) || is_a_die || is_a_kind)
                .then(|| Node::text(token.line, text))
        }
        Kind::Mark => None,
    }
}

/// A list or a map, perhaps after the name of its type or inside a call that only holds it.
fn bracketed(tokens: &[Token], text: &str, is_item: bool) -> Result<Option<Node>, Problem> {
    let Some((mut before, inside)) = split_last_brackets(tokens) else {
        return Ok(None);
    };
    let line = tokens[0].line;
    let closing = tokens[tokens.len() - 1].text;
    // C# may have empty brackets before the braces: `new Dictionary<int, int>() { … }`.
    if let (Some((type_name, [])), "}") = (split_last_brackets(before), closing) {
        before = type_name;
    }
    let names_a_type = |token: &Token| {
        token.kind == Kind::Word || token.is(&[".", "::", "<", ">", ",", "[", "]", "!", "&"])
    };
    let is_index = closing == "]"
        && before.last().is_some_and(|last| {
            !last.is(&["!", "&", ">"]) && !last.is_word(&["const", "return", "default"])
        });
    if !before.iter().all(names_a_type) || is_index {
        return Ok(None);
    }
    let Some(contents) = arguments(inside, line, text)? else {
        return Ok(None);
    };
    if inside.iter().any(|token| token.is(&[";"])) {
        return Ok(None);
    }

    let callee = Callee::new(before);
    if closing != ")" {
        return Ok(Some(callee.tagged(contents)));
    }
    let items = contents.as_list().unwrap_or_default();
    let is_pair = items.len() == 2 && items.iter().all(Node::is_number);
    let is_constructed = callee.is_constructor() && (items.len() != 1 || callee.takes_one_value());
    // In a list, a call with two squares or with named fields is one jump, whatever it is called.
    let is_one_jump =
        (is_item || callee.names_a_jump()) && (is_pair || contents.as_map().is_some());
    let holds = callee.holds_anything() || is_constructed || is_one_jump;
    let is_a_map = before
        .first()
        .is_some_and(|first| mentions(first.text, &["map"]));
    let has_trailing_comma = inside.last().is_some_and(|last| last.is(&[","]));
    Ok(match items {
        _ if !holds || callee.calculates() => None,
        [only] if !has_trailing_comma => Some(only.clone()),
        // Java's `Map.of(16, 6, 47, 26)`.
        [first, _, _, _, ..] if is_a_map && first.as_text().is_some() => Some(Node::list(
            line,
            items
                .chunks(2)
                .map(|pair| Node::list(pair[0].line, pair.to_vec()))
                .collect(),
        )),
        _ => Some(callee.tagged(contents)),
    })
}

/// The function or the type that is named before some brackets.
struct Callee<'t> {
    name: &'t str,
    is_new: bool,
}

impl<'t> Callee<'t> {
    fn new(before: &[Token<'t>]) -> Self {
        let is_new = before.first().is_some_and(|first| first.is_word(&["new"]));
        // The words after a `<` are the types of the items.
        let path = before
            .split(|token| token.is(&["<"]))
            .next()
            .unwrap_or_default();
        let mut words = path
            .iter()
            .rev()
            .filter(|token| token.kind == Kind::Word && token.text != "new");
        Self {
            name: words.next().map_or("", |word| word.text),
            is_new,
        }
    }

    fn holds_anything(&self) -> bool {
        let name = bare(self.name);
        name.is_empty() || HOLDERS.contains(&name.as_str()) || self.name.ends_with("Of")
    }

    fn is_constructor(&self) -> bool {
        self.is_new || self.name.starts_with(char::is_uppercase)
    }

    /// Whether `Name(x)` stands for x, as `Player("Red")` does and `Math.Sqrt(900)` does not.
    fn takes_one_value(&self) -> bool {
        mentions(
            self.name,
            &[
                "integer", "player", "board", "list", "dict", "map", "set", "array", "dice", "die",
            ],
        )
    }

    fn names_a_jump(&self) -> bool {
        self.name != "c" && kind_of(self.name).is_some()
    }

    fn calculates(&self) -> bool {
        let name = bare(self.name);
        CALCULATIONS
            .iter()
            .any(|part| name.starts_with(part) || name.ends_with(part))
    }

    /// Adds the kind of jump to a pair, where the name says it, as in `Snake(14, 3)`.
    fn tagged(&self, contents: Node) -> Node {
        let holds_others = contents
            .children()
            .any(|item| item.children().next().is_some());
        if holds_others || !self.names_a_jump() {
            return contents;
        }
        let Some(kind) = kind_of(self.name) else {
            return contents;
        };
        let tag = Node::text(contents.line, kind);
        match (contents.as_list(), contents.as_map()) {
            (Some(items @ [_, ..]), _) => Node::list(contents.line, [&[tag], items].concat()),
            (_, Some(entries)) => Node::map(
                contents.line,
                [entries, &[Entry::new("kind", tag)]].concat(),
            ),
            _ => contents,
        }
    }
}
