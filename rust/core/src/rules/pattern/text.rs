//! Patterns as people type them, and as we show them.

use super::{Pattern, named::EVERYDAY_NAMES};
use crate::{Error, Result, Variant};

/// The characters of a wrong name that its error repeats.
const QUOTED: usize = 100;

impl Pattern {
    /// Reads names and grids with `|` between them.
    pub fn read(variant: Variant, text: &str) -> Result<Self> {
        let part = |part: &str| {
            let is_grid =
                part.trim().contains(['/', '.', '\n']) || part.trim().starts_with("XXXXX");
            if is_grid { Self::read_grid(variant, part) } else { Self::read_name(variant, part) }
        };
        let mut parts = text.split('|').map(part).collect::<Result<Vec<_>>>()?;
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let any = Self::new(variant, parts.iter().flat_map(|part| part.drawn.iter().copied()))?;
        Ok(if parts.iter().all(|part| part.typed.is_some()) { any.typed_as(text) } else { any })
    }

    /// Reads one shape: rows of `X` and `.`, with `/` or line ends between them.
    pub fn read_grid(variant: Variant, text: &str) -> Result<Self> {
        Self::new(variant, [variant.grid().read(text)?])
    }

    /// Reads a name in any case, with spaces, `_` or `-` between its words. `2 of row` is any two
    /// of the shapes of `row`.
    pub fn read_name(variant: Variant, text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let words = lower.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let (needed, name) = match &words[..] {
            [count, "of", name @ ..] if !name.is_empty() => {
                count.parse().map_or((1, &words[..]), |count| (count, name))
            }
            name => (1, name),
        };
        let pattern =
            Self::named(variant, &name.join("-")).map_err(|_| unknown(variant, text, name))?;
        Ok(pattern.at_least(needed)?.typed_as(text))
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

    /// The grid of each shape.
    pub fn grids(&self) -> Vec<String> {
        self.drawn_shapes().into_iter().map(|shape| self.variant.grid().draw(shape)).collect()
    }

    /// For data: text that [`read`](Self::read) takes, and that is the same however it was typed.
    pub fn spelling(&self) -> String {
        self.name().map_or_else(|| self.grids().join("|"), String::from)
    }
}

fn unknown(variant: Variant, text: &str, words: &[&str]) -> Error {
    let (key, names) = (words.join("-"), Pattern::names(variant).collect::<Vec<_>>().join(", "));
    let having =
        Variant::ALL.into_iter().filter(|&other| Pattern::names(other).any(|name| name == key));
    let having: Vec<String> = having.map(|other| other.to_string()).collect();
    if !having.is_empty() {
        let others = having.join(", ");
        return Error::Invalid(format!(
            "'{key}' is a pattern of {others}, but not of {variant}; try {names}"
        ));
    }
    let known = Pattern::names(variant).chain(EVERYDAY_NAMES.map(|(said, _)| said));
    let near: Vec<&str> = known.filter(|known| is_slip(words, known)).collect();
    let advice = match near[..] {
        [] => format!("try {names}, or a grid"),
        _ => format!("did you mean {}?", near.join(" or ")),
    };
    let quoted: String = text.chars().take(QUOTED).flat_map(char::escape_debug).collect();
    Error::Invalid(format!("no pattern is named '{quoted}'; {advice}"))
}

/// Whether the words are a name mistyped. Another word makes another game: `arrow`, `top row`.
fn is_slip(words: &[&str], name: &str) -> bool {
    let right: Vec<&str> = name.split('-').collect();
    let is_near = |(word, right): (&&str, &&str)| {
        right.len() > 1 && word.starts_with(&right[..1]) && strsim::osa_distance(word, right) <= 1
    };
    words.concat() == right.concat()
        || (words.len() == right.len() && words.iter().zip(&right).all(is_near))
}
