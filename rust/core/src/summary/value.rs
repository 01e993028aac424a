//! The types of number that are summed.

/// A number of a statistic.
pub trait Value: Copy + Sync {
    /// Whether it can be a fraction or a NaN.
    const IS_FLOAT: bool = false;

    /// Its distance above a number, which is exact if both are whole and that is below 2^53.
    fn minus(self, centre: f64) -> f64;

    /// Itself, if it is whole and not too large for that.
    fn whole(self) -> Option<i64>;
}

impl Value for f64 {
    const IS_FLOAT: bool = true;

    #[inline(always)]
    fn minus(self, centre: f64) -> f64 {
        self - centre
    }

    fn whole(self) -> Option<i64> {
        i64::try_from(self as i128).ok().filter(|&whole| whole as f64 == self)
    }
}

macro_rules! narrow {
    ($($type:ty),*) => {$(
        impl Value for $type {
            #[inline(always)]
            fn minus(self, centre: f64) -> f64 {
                f64::from(self) - centre
            }

            fn whole(self) -> Option<i64> {
                Some(self.into())
            }
        }
    )*};
}
narrow!(u8, i16);

/// A float cannot hold all their bits, but it holds each half.
macro_rules! wide {
    ($($type:ty: $high:ty),*) => {$(
        impl Value for $type {
            #[inline(always)]
            fn minus(self, centre: f64) -> f64 {
                const HALF: f64 = (1_u64 << 32) as f64;
                (f64::from((self >> 32) as $high) * HALF - centre) + f64::from(self as u32)
            }

            fn whole(self) -> Option<i64> {
                i128::from(self).try_into().ok()
            }
        }
    )*};
}
wide!(i64: i32, u64: u32);
