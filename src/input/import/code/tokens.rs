//! Splits a program's text into words, numbers, strings and punctuation, and drops its comments.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A name, with any dots in it, as in `snakes.put`.
    Word,
    Number,
    /// A string. The token's text is what is between the quotation marks.
    Quoted,
    /// Punctuation or an operator.
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub line: usize,
}

impl Token<'_> {
    /// Whether the token is one of these marks or words.
    pub fn is(&self, texts: &[&str]) -> bool {
        self.kind != Kind::Quoted && texts.contains(&self.text)
    }
}

/// C's preprocessor lines look like Python's comments, but can switch a declaration off.
const DIRECTIVES: &[&str] = &["#if", "#el", "#endif", "#define"];

pub fn split(text: &str) -> Vec<Token<'_>> {
    let may_be_python = !text.lines().any(rules_out_python);
    let mut tokens: Vec<Token> = Vec::new();
    let mut line = 1;
    let mut rest = text;
    while !rest.is_empty() {
        let follows_a_number = tokens
            .last()
            .is_some_and(|it| it.kind == Kind::Number && it.line == line);
        let mut length = skipped_length(rest, may_be_python && follows_a_number);
        if length == 0 {
            let kind;
            (kind, length) = next_token(rest);
            let text = match kind {
                Kind::Quoted => &rest[1..length - 1],
                _ => &rest[..length],
            };
            tokens.push(Token { kind, text, line });
        }
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

fn rules_out_python(line: &str) -> bool {
    let first_word = line.split_whitespace().next();
    line.trim_end().ends_with(';') || matches!(first_word, Some("const" | "let" | "var" | "val"))
}

/// The bytes of space or comment that the text begins with. In Python, `60 // 2` is a division.
fn skipped_length(text: &str, slashes_divide: bool) -> usize {
    let is_directive = DIRECTIVES.iter().any(|word| text.starts_with(word));
    if (text.starts_with('#') && !is_directive) || (text.starts_with("//") && !slashes_divide) {
        return text.find('\n').unwrap_or(text.len());
    }
    if text.starts_with("/*") {
        return text.find("*/").map_or(text.len(), |end| end + 2);
    }
    text.len() - text.trim_start().len()
}

/// The kind and the length of the token that the text begins with.
fn next_token(text: &str) -> (Kind, usize) {
    let first = text.chars().next().unwrap_or_default();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
        return (
            Kind::Number,
            text.len() - unsigned.len() + word_length(unsigned),
        );
    }
    if first.is_alphabetic() || first == '_' {
        return (Kind::Word, word_length(text));
    }
    if matches!(first, '"' | '\'')
        && let Some(inside) = text[1..].find([first, '\n', '\\'])
        && text[1 + inside..].starts_with(first)
    {
        return (Kind::Quoted, inside + 2);
    }
    if text.starts_with("<-") {
        return (Kind::Mark, 2);
    }
    (Kind::Mark, first.len_utf8())
}

fn word_length(text: &str) -> usize {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    end.unwrap_or(text.len())
}
