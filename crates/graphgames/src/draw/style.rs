//! The look of each thing in a figure, declared once for every format.
//!
//! The hues are Okabe and Ito's, which the colour-blind can tell apart. One player is dark and the
//! other light, so a picture also survives being printed in grey.

use crate::engine::Player;
use crate::scene::{Link, Possibility, Role, Standing};

/// A named colour, as red, green and blue. The page redefines each name for its dark mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink {
    pub(super) name: &'static str,
    pub(super) rgb: u32,
}

const fn ink(name: &'static str, rgb: u32) -> Ink {
    Ink { name, rgb }
}

pub(super) const PAPER: Ink = ink("paper", 0xffffff);
pub(super) const PEN: Ink = ink("pen", 0x1d2733);
pub(super) const PENCIL: Ink = ink("pencil", 0x5d6b7a);
const RULE: Ink = ink("rule", 0x8d99a6);
const FAINT: Ink = ink("faint", 0xcfd6dd);
const MIST: Ink = ink("mist", 0xe6e9ed);
const MAX: Ink = ink("max", 0x0b5c9c);
const MAX_SOFT: Ink = ink("maxsoft", 0x4f96cf);
const MAX_TINT: Ink = ink("maxtint", 0xbfdcf3);
const MAX_WASH: Ink = ink("maxwash", 0xe0eefa);
const ON_MAX: Ink = ink("onmax", 0xffffff);
const MIN: Ink = ink("min", 0xf0a51e);
const MIN_DEEP: Ink = ink("mindeep", 0xa86a00);
const MIN_TINT: Ink = ink("mintint", 0xfde5b5);
const MIN_WASH: Ink = ink("minwash", 0xfef3dc);
const ON_MIN: Ink = ink("onmin", 0x231a05);
const LIVE: Ink = ink("live", 0x00906a);
const ALARM: Ink = ink("alarm", 0xb8377f);

/// Widths are in the units of the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    /// What TikZ calls it.
    pub(super) name: &'static str,
    pub(super) fill: Option<Ink>,
    pub(super) fill_opacity: f64,
    pub(super) stroke: Option<Ink>,
    pub(super) width: f64,
    pub(super) dashed: bool,
    pub(super) text: Ink,
}

impl Style {
    const fn new(name: &'static str) -> Self {
        Self { name, fill: None, fill_opacity: 1.0, stroke: None, width: 0.0, dashed: false, text: PEN }
    }

    const fn fill(self, ink: Ink) -> Self {
        Self { fill: Some(ink), ..self }
    }

    const fn glaze(self, ink: Ink, fill_opacity: f64) -> Self {
        Self { fill_opacity, ..self.fill(ink) }
    }

    const fn stroke(self, ink: Ink, width: f64) -> Self {
        Self { stroke: Some(ink), width, ..self }
    }

    const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    const fn text(self, text: Ink) -> Self {
        Self { text, ..self }
    }

    pub(super) const EDGE: Self = Self::new("edge").stroke(RULE, 0.028);
    pub(super) const FAINT_EDGE: Self = Self::new("faint edge").stroke(FAINT, 0.024);
    pub(super) const RING: Self = Self::new("ring").stroke(PEN, 0.035);
    pub(super) const MEASURE: Self = Self::new("measure").stroke(ALARM, 0.04).dashed();
    pub(super) const PANE: Self = Self::new("live clique").glaze(LIVE, 0.16);
    pub(super) const UNDECIDED: Self = Self::new("undecided").stroke(RULE, 0.02).dashed();
    pub(super) const CELL: Self = Self::new("board cell").stroke(FAINT, 0.02);

    /// A cell of a heat map.
    pub(super) fn patch(ink: Ink) -> Self {
        Self::new("patch").fill(ink)
    }

    pub(super) fn vertex(role: Role) -> Self {
        let (name, fill, stroke, text) = match role {
            Role::Free => ("free", PAPER, PENCIL, PEN),
            Role::Taken(Player::Max) => ("max taken", MAX, MAX, ON_MAX),
            Role::Taken(Player::Min) => ("min taken", MIN, MIN_DEEP, ON_MIN),
            Role::Held(Player::Max) => ("max held", MAX_TINT, MAX_SOFT, PEN),
            Role::Held(Player::Min) => ("min held", MIN_TINT, MIN, PEN),
            Role::Neutral => ("neutral", MIST, PENCIL, PEN),
            Role::Spent => ("spent", PAPER, FAINT, RULE),
        };
        Self { dashed: role == Role::Neutral, ..Self::new(name).fill(fill).stroke(stroke, 0.028).text(text) }
    }

    pub(super) fn region(player: Player) -> Self {
        // The stroke closes the hairline gaps between tiles.
        match player {
            Player::Max => Self::new("max region").fill(MAX_WASH).stroke(MAX_WASH, 0.02),
            Player::Min => Self::new("min region").fill(MIN_WASH).stroke(MIN_WASH, 0.02),
        }
    }

    pub(super) fn link(link: Link) -> Self {
        match link {
            Link::Taken(Player::Max) => Self::new("max edge").stroke(MAX, 0.1),
            Link::Taken(Player::Min) => Self::new("min edge").stroke(MIN, 0.1),
            Link::Step(Player::Max) => Self::new("max step").stroke(MAX, 0.075),
            Link::Step(Player::Min) => Self::new("min step").stroke(MIN, 0.075),
            Link::Spent => Self::FAINT_EDGE,
        }
    }

    pub(super) fn set(standing: Standing) -> Self {
        match standing {
            Standing::Won => Self::new("won set").glaze(ALARM, 0.35).stroke(ALARM, 0.06),
            Standing::Threatened => Self::new("threatened set").glaze(ALARM, 0.14).stroke(ALARM, 0.04),
            Standing::Live => Self::new("live set").glaze(LIVE, 0.1).stroke(LIVE, 0.018),
            Standing::Dead => Self::new("dead set").stroke(FAINT, 0.02).dashed(),
        }
    }

    /// The dot in the middle of a set that is drawn as a star.
    pub(super) fn hub(standing: Standing) -> Self {
        match standing {
            Standing::Won | Standing::Threatened => Self::new("urgent hub").fill(ALARM),
            Standing::Live => Self::new("live hub").fill(LIVE),
            Standing::Dead => Self::new("dead hub").fill(FAINT),
        }
    }

    /// A band under an edge that belongs to a set.
    pub(super) fn band(standing: Standing) -> Self {
        match standing {
            Standing::Won => Self::new("won band").stroke(ink("alarmtint", 0xe59cc4), 0.26),
            Standing::Threatened => Self::new("threatened band").stroke(ink("alarmwash", 0xf3cde2), 0.24),
            Standing::Live => Self::new("live band").stroke(ink("livewash", 0xc9ebe1), 0.16),
            Standing::Dead => Self::new("dead band").stroke(FAINT, 0.024).dashed(),
        }
    }

    pub(super) fn world(possibility: Possibility) -> Self {
        match possibility {
            Possibility::Actual => Self::new("true world").stroke(PEN, 0.065),
            Possibility::Possible => Self::new("possible world").stroke(LIVE, 0.035),
            Possibility::Falling => Self::new("falling world").stroke(ALARM, 0.035).dashed(),
            Possibility::Gone => Self::new("gone world").stroke(RULE, 0.014).dashed(),
        }
    }
}
