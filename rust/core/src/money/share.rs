//! Shares of the sales, and sums that are either such a share or fixed.

use std::fmt;

use super::quoted;
use crate::{Result, error::refuse};

/// The decimals of a percentage, and the parts of a whole that they make.
const DECIMALS: usize = 10;
const ONE_PERCENT: u64 = 10_u64.pow(DECIMALS as u32);
const WHOLE: u64 = 100 * ONE_PERCENT;

/// A percentage, held exactly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(u64);

impl Share {
    /// 100%.
    pub const WHOLE: Self = Self(WHOLE);

    /// From text such as "3.5%", up to 100%. An error calls it by its `name`.
    pub fn read(text: &str, name: &str) -> Result<Self> {
        let number = text.trim().strip_suffix('%').unwrap_or("").trim_end();
        let unsigned = number.strip_prefix('-').unwrap_or(number);
        let (whole, part) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = format!("{whole}{part}");
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        if !is_number || part.len() > DECIMALS || whole.len() > 20 {
            let wanted = "as \"3.5%\", with a point and at most 10 decimals";
            refuse!("{name} is {}; write a share {wanted}", quoted(text));
        }
        match format!("{whole}{part:0<DECIMALS$}").parse() {
            Ok(parts @ ..=WHOLE) if parts == 0 || unsigned == number => Ok(Self(parts)),
            _ => refuse!("{name} must be a share from 0% to 100% of the sales, not {number}%"),
        }
    }

    /// Its part of an amount, rounded down.
    #[inline]
    pub fn of(self, amount: u128) -> u128 {
        // A product that fits a word is divided many times as fast.
        match u64::try_from(amount).ok().and_then(|amount| amount.checked_mul(self.0)) {
            Some(product) => (product / WHOLE).into(),
            None => amount * u128::from(self.0) / u128::from(WHOLE),
        }
    }

    /// With so many times another. That may be over 100%.
    pub(super) fn plus(self, other: Self, times: usize) -> Self {
        Self(self.0 + other.0 * times as u64)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = format!("{}.{:0DECIMALS$}", self.0 / ONE_PERCENT, self.0 % ONE_PERCENT);
        write!(f, "{}%", number.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// An amount, or a share of a game's sales.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sum {
    /// The same on every night.
    Fixed(u128),
    /// It follows the sales.
    Share(Share),
}

impl Sum {
    /// For a game with these sales.
    #[inline]
    pub fn of(self, sales: u128) -> u128 {
        match self {
            Self::Fixed(amount) => amount,
            Self::Share(share) => share.of(sales),
        }
    }
}
