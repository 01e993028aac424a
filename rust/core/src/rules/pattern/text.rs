//! Patterns as people type them, and as we show them.

use super::{
    Pattern,
    named::{EVERYDAY_NAMES, NUMBERS, place_of},
};
use crate::{Error, Result, Variant, error::refuse, money::grouped};

/// The characters of a wrong name that its error repeats.
const QUOTED: usize = 100;
/// More than any name has, with all that may stand before it.
const LONGEST_NAME: usize = 80;

impl Pattern {
    /// Reads names and grids with `|` or `&` between them. `&` binds tighter.
    pub fn read(variant: Variant, text: &str) -> Result<Self> {
        let all_of = |text| joined(text, '&', |part| Self::read_one(variant, part), Self::all);
        joined(text, '|', all_of, Self::any)
    }

    fn all(parts: &[Self]) -> Result<Self> {
        parts[1..].iter().try_fold(parts[0].clone(), |all, part| all.and(part))
    }

    fn any(parts: &[Self]) -> Result<Self> {
        Self::new(parts[0].variant, parts.iter().flat_map(|part| part.drawn.iter().copied()))
    }

    fn read_one(variant: Variant, text: &str) -> Result<Self> {
        let text = text.trim();
        if !text.contains(['/', '.', '\n']) && !text.starts_with("XXXXX") {
            return Self::read_name(variant, text);
        }
        match text.split_once(char::is_whitespace) {
            Some((word, grid)) if word.eq_ignore_ascii_case("crazy") => {
                Self::read_grid(variant, grid)?.rotations()
            }
            _ => Self::read_grid(variant, text),
        }
    }

    /// Reads one shape: rows of `X` and `.`, with `/` or line ends between them.
    pub fn read_grid(variant: Variant, text: &str) -> Result<Self> {
        Self::new(variant, [variant.grid().read(text)?])
    }

    /// Reads a name in any case, with or without spaces, `_` or `-` between its words. `2 of row` and
    /// `double row` are any two of the shapes of `row`, and `crazy t` is `t` in any quarter turn.
    pub fn read_name(variant: Variant, text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let words = lower.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let name = words.concat();
        if name.len() > LONGEST_NAME {
            return Err(unknown(variant, text, &words));
        }
        let found = Self::of_letters(variant, &name);
        Ok(found.unwrap_or_else(|| Err(unknown(variant, text, last_name(&words))))?.typed_as(text))
    }

    /// None if it ends in no name that we know.
    fn of_letters(variant: Variant, name: &str) -> Option<Result<Self>> {
        if place_of(variant, name).is_some() {
            return Some(Self::named(variant, name));
        }
        if let Some(rest) = name.strip_prefix("crazy") {
            return Some(Self::of_letters(variant, rest)?.and_then(|once| once.rotations()));
        }
        if let Some(rest) = name.strip_prefix("double") {
            let twice = |once: Self| {
                if once.shapes.len() < 2 {
                    let name = once.name().unwrap_or(rest);
                    refuse!("'{name}' has only one shape, so there is no double of it");
                }
                once.at_least(2)
            };
            return Some(Self::of_letters(variant, rest)?.and_then(twice));
        }
        let (count, rest) = name.split_once("of")?;
        let count = count_in(count)?;
        Some(Self::of_letters(variant, rest)?.and_then(|once| once.at_least(count)))
    }

    /// The same pattern, which is then shown under the user's own name for it.
    pub fn typed_as(self, text: &str) -> Self {
        Self { typed: Some(text.split_whitespace().collect::<Vec<_>>().join(" ")), ..self }
    }

    /// The user's own name for it.
    pub fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    /// Its usual name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        // On a small card, other names come to a blackout too.
        let mut names = ["blackout"].into_iter().chain(Self::names(self.variant));
        names.find(|name| Self::named(self.variant, name).is_ok_and(|named| named == *self))
    }

    /// For text: its name as that was typed, or its one grid, or such as "of 12 shapes".
    pub fn title(&self) -> String {
        match (self.typed().or_else(|| self.name()), self.shapes.len()) {
            (Some(name), _) => name.into(),
            (None, 1) => self.grids().concat(),
            (None, count) => format!("of {} shapes", grouped(count as u128)),
        }
    }

    /// The grid of each shape.
    pub fn grids(&self) -> Vec<String> {
        self.drawn_shapes().into_iter().map(|shape| self.variant.grid().draw(shape)).collect()
    }

    /// For data: text that [`read`](Self::read) takes, and that is the same however it was typed.
    pub fn spelling(&self) -> String {
        self.name().map_or_else(|| self.grids().join("|"), String::from)
    }
}

/// Reads the parts between signs, and joins them if there are several. Names keep their text.
fn joined<'a>(
    text: &'a str,
    sign: char,
    read: impl Fn(&'a str) -> Result<Pattern>,
    join: fn(&[Pattern]) -> Result<Pattern>,
) -> Result<Pattern> {
    let mut parts = text.split(sign).map(read).collect::<Result<Vec<_>>>()?;
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    let whole = join(&parts)?;
    Ok(if parts.iter().all(|part| part.typed.is_some()) { whole.typed_as(text) } else { whole })
}

/// From digits or a word.
fn count_in(text: &str) -> Option<usize> {
    text.parse().ok().or_else(|| Some(1 + NUMBERS.iter().position(|&word| word == text)?))
}

/// The words of a name without those that may stand before any.
fn last_name<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    loop {
        words = match words {
            ["crazy" | "double", rest @ ..] if !rest.is_empty() => rest,
            [count, "of", rest @ ..] if !rest.is_empty() && count_in(count).is_some() => rest,
            _ => return words,
        }
    }
}

fn unknown(variant: Variant, text: &str, words: &[&str]) -> Error {
    let (key, names) = (words.join("-"), Pattern::names(variant).collect::<Vec<_>>().join(", "));
    let having = Variant::NAMED.into_iter().filter(|&other| place_of(other, &key).is_some());
    let having: Vec<String> = having.map(|other| other.to_string()).collect();
    if !having.is_empty() {
        let others = having.join(", ");
        return Error::invalid(format!(
            "'{key}' is a pattern of {others}, but not of {variant}; try {names}"
        ));
    }
    let known = Pattern::names(variant).chain(EVERYDAY_NAMES.map(|(said, ..)| said));
    let known = known.filter(|known| place_of(variant, known).is_some());
    let near: Vec<&str> = known.filter(|known| is_slip(words, known)).collect();
    let advice = match near[..] {
        [] => format!("try {names}, or a grid"),
        _ => format!("did you mean {}?", near.join(" or ")),
    };
    let quoted: String = text.chars().take(QUOTED).flat_map(char::escape_debug).collect();
    Error::invalid(format!("no pattern is named '{quoted}'; {advice}"))
}

/// Whether the words are a name mistyped. Another word makes another game: `crow`, `full line`.
fn is_slip(words: &[&str], name: &str) -> bool {
    let right: Vec<&str> = name.split('-').collect();
    let is_near = |(word, right): (&&str, &&str)| {
        right.len() > 1 && word.starts_with(&right[..1]) && strsim::osa_distance(word, right) <= 1
    };
    words.len() == right.len() && words.iter().zip(&right).all(is_near)
}
