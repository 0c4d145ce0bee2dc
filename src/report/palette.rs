//! The colours of players' tokens.

use crate::game::Player;

type Rgb = (u8, u8, u8);

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const SEATS: [Rgb; 7] = [
    (213, 94, 0),
    (0, 114, 178),
    (0, 158, 115),
    (230, 159, 0),
    (204, 121, 167),
    (86, 180, 233),
    (136, 136, 136),
];

const NAMED: [(&str, u32); 20] = [
    ("red", 0xdd3333),
    ("blue", 0x2266dd),
    ("green", 0x22994d),
    ("yellow", 0xd9b300),
    ("orange", 0xee8800),
    ("purple", 0x8844bb),
    ("violet", 0x9966dd),
    ("pink", 0xee77aa),
    ("magenta", 0xcc33cc),
    ("cyan", 0x11aacc),
    ("teal", 0x008888),
    ("lime", 0x66bb22),
    ("navy", 0x223388),
    ("brown", 0x996633),
    ("gold", 0xccaa22),
    ("silver", 0xaaaaaa),
    ("grey", 0x888888),
    ("gray", 0x888888),
    ("black", 0x555555),
    ("white", 0xbbbbbb),
];

/// `#d33`, `#dd3333` or a common name. Only the numbers go on into a page, so the text cannot.
pub fn parse(colour: &str) -> Option<Rgb> {
    let colour = colour.trim().to_lowercase();
    let value = match colour
        .strip_prefix('#')
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
    {
        Some(digits) if digits.len() == 3 => u32::from_str_radix(
            &digits
                .chars()
                .flat_map(|digit| [digit; 2])
                .collect::<String>(),
            16,
        )
        .ok()?,
        Some(digits) if digits.len() == 6 => u32::from_str_radix(digits, 16).ok()?,
        _ => NAMED.iter().find(|(name, _)| *name == colour)?.1,
    };
    let [_, red, green, blue] = value.to_be_bytes();
    Some((red, green, blue))
}

/// The player's own colour, or the one that they are named after, or their seat's.
pub fn of_player(player: &Player, seat: usize) -> Rgb {
    player
        .colour
        .as_deref()
        .and_then(parse)
        .or_else(|| parse(&player.name))
        .unwrap_or(SEATS[seat % SEATS.len()])
}
