//! Chooses the colours of players' tokens.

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

/// A colour as CSS writes it, such as `#d33` or `teal`. Only the numbers go on into a page, so the
/// text cannot.
pub fn parse(text: &str) -> Option<Rgb> {
    let text = text.trim();
    let colour: svgtypes::Color = text.parse().ok()?;
    if colour.alpha != u8::MAX {
        return None;
    }
    let mut channels = [colour.red, colour.green, colour.blue];
    // Names are toned down, since pure white, yellow or black would vanish into some backgrounds.
    if text.chars().all(char::is_alphabetic) {
        channels = channels.map(|channel| channel.clamp(0x44, 0xcc));
    }
    Some(channels.into())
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

/// That colour as SVG writes it, such as `#dd3333`.
pub fn hex_of_player(player: &Player, seat: usize) -> String {
    let (red, green, blue) = of_player(player, seat);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn digits_are_exact_and_names_stay_visible() {
        assert_eq!(parse("#F00"), Some((255, 0, 0)));
        assert_eq!(parse(" White"), Some((0xcc, 0xcc, 0xcc)));
        assert_eq!(parse("black"), Some((0x44, 0x44, 0x44)));
        for text in ["transparent", "", "Zoë", "#ééé", "Red team", "red\"><b>"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
