//! Who comes to a night, what they buy, and what the night costs.

use super::{Share, quoted};
use crate::{Error, Place, Result, error::refuse};

/// How many come on a night.
#[derive(Debug, Clone)]
pub enum Players {
    /// Each of these is as likely.
    OneOf(Vec<u64>),
    /// Each whole number from the least to the most is as likely.
    Between(u64, u64),
}

impl Players {
    /// The least and the most.
    pub fn span(&self) -> (u64, u64) {
        match self {
            Self::OneOf(nights) => {
                let all = || nights.iter().copied();
                (all().min().unwrap_or(0), all().max().unwrap_or(0))
            }
            &Self::Between(least, most) => (least, most),
        }
    }
}

/// Cards that are sold together.
#[derive(Debug, Clone)]
pub struct Pack {
    /// None for the single card that is sold where a programme lists no packs.
    pub name: Option<String>,
    /// Of one pack.
    pub price: u128,
    /// Those that one pack has for each of its games. With none, it only brings in money.
    pub cards: u64,
    /// The packs that a player buys on average.
    pub per_player: f64,
}

impl Pack {
    /// What is on sale: these packs, or else one card for each player at a `price`.
    pub fn on_sale(packs: Vec<Self>, price: u128) -> Result<Vec<Self>> {
        if packs.is_empty() {
            return Ok(vec![Self { name: None, price, cards: 1, per_player: 1.0 }]);
        }
        if price > 0 {
            refuse!(key = "price", "it cannot stand beside packs, since each pack has its own");
        }
        for (at, pack) in packs.iter().enumerate() {
            if packs[..at].iter().any(|other| other.name == pack.name) {
                let place = Place { key: Some("name"), ..Place::pack(at, None) };
                return Err(
                    Error::invalid(format!("two packs are named {}", pack.quoted())).at(place)
                );
            }
        }
        Ok(packs)
    }

    /// The places of the packs with these names, or of the first if none is named.
    pub fn places(packs: &[Self], names: &[String]) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        for name in names {
            let place = Self::place(packs, name)?;
            if places.contains(&place) {
                refuse!("{} is named twice", quoted(name));
            }
            places.push(place);
        }
        Ok(if places.is_empty() { vec![0] } else { places })
    }

    /// A name may be in another case, if only one pack then has it.
    pub fn place(packs: &[Self], name: &str) -> Result<usize> {
        let names: Vec<&str> = packs.iter().filter_map(|pack| pack.name.as_deref()).collect();
        if let Some(place) = names.iter().position(|&known| known == name) {
            return Ok(place);
        }
        let is_alike = |&at: &usize| names[at].to_lowercase() == name.to_lowercase();
        if let [place] = (0..names.len()).filter(is_alike).collect::<Vec<_>>()[..] {
            return Ok(place);
        }
        if names.is_empty() {
            refuse!("no pack is named {}; the programme has no packs", quoted(name));
        }
        let known: Vec<String> = packs.iter().take(20).map(Self::quoted).collect();
        refuse!("no pack is named {}; the packs are {}", quoted(name), known.join(", "))
    }

    /// The place of the pack with this name, or else of the first that has cards.
    pub fn to_price(packs: &[Self], name: Option<&str>) -> Result<usize> {
        let first = packs.iter().position(|pack| pack.cards > 0).unwrap_or(0);
        name.map_or(Ok(first), |name| Self::place(packs, name))
    }

    pub(super) fn quoted(&self) -> String {
        quoted(self.name.as_deref().unwrap_or("Card"))
    }

    /// The packs that so many players buy. They are rounded half up, and there is at least one.
    #[inline]
    pub fn sold(&self, players: u64) -> u64 {
        // As a float, 1.15 is a little less, and ten players would buy 11 packs and not 12.
        let wanted = self.per_player * players as f64 * (1.0 + 4.0 * f64::EPSILON);
        ((wanted + 0.5) as u64).max(1)
    }

    /// What so many players spend on it.
    #[inline]
    pub fn sales(&self, players: u64) -> u128 {
        u128::from(self.sold(players)) * self.price
    }
}

/// Those who play a game on one night.
#[derive(Debug, Clone, Copy)]
pub struct Crowd {
    /// All who came.
    pub players: u64,
    /// Those of the game's packs.
    pub cards: u64,
    /// What those packs took.
    pub sales: u128,
}

/// All that a night costs but its prizes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Costs {
    /// The same on every night.
    pub fixed: u128,
    /// For each who comes.
    pub per_player: u128,
    /// Of the takings.
    pub levy: Share,
}

impl Costs {
    /// On one night.
    #[inline]
    pub fn of(&self, players: u64, takings: u128) -> u128 {
        self.fixed + self.per_player * u128::from(players) + self.levy.of(takings)
    }
}
