//! A flag that ends long work early.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result, error::reserved};

/// So many items are made or sorted in about a tenth of a second.
const AT_ONCE: usize = 1 << 20;

/// Raised by one thread and read, many times a second, by those that work.
#[derive(Debug, Default)]
pub struct Stop(AtomicBool);

impl Stop {
    /// Asks all work that holds this flag to return [`Error::Stopped`].
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Makes a long list part by part, and checks the flag in between.
    pub(crate) fn collect<T>(&self, mut items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
        let mut list = reserved(items.len())?;
        while items.len() > 0 {
            self.check()?;
            list.extend(items.by_ref().take(AT_ONCE));
        }
        Ok(list)
    }

    /// Sorts a long list half by half, and checks the flag in between.
    pub(crate) fn sort<T: Ord>(&self, items: &mut [T]) -> Result<()> {
        self.check()?;
        if items.len() <= AT_ONCE {
            items.sort_unstable();
            return Ok(());
        }
        let (low, _, high) = items.select_nth_unstable(items.len() / 2);
        self.sort(low)?;
        self.sort(high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_sorted_unless_the_flag_is_raised() {
        let mut items: Vec<u32> =
            (0..2_500_000_u32).map(|at| at.wrapping_mul(2_654_435_761)).collect();
        let stop = Stop::default();
        assert_eq!(stop.sort(&mut items), Ok(()));
        assert!(items.is_sorted());
        stop.raise();
        assert_eq!(stop.sort(&mut items), Err(Error::Stopped));
    }
}
