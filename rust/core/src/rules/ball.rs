//! Sequences of called balls.

use super::variant::MOST_BALLS;
use crate::{Result, Variant, error::refuse};

/// The numbers as balls; they may repeat.
pub fn balls<T: Copy + Into<i128>>(variant: Variant, numbers: &[T]) -> Result<Vec<u8>> {
    let ball = |(at, number): (usize, i128)| match usize::try_from(number) {
        Ok(ball @ 1..) if ball <= variant.balls() => Ok(ball as u8),
        _ => refuse!("call {} is {number}, but balls run from 1 to {}", at + 1, variant.balls()),
    };
    numbers.iter().map(|&number| number.into()).enumerate().map(ball).collect()
}

/// A draw or its beginning, held as the call on which each ball comes.
#[derive(Debug, Clone)]
pub struct Calls(pub(crate) [u8; MOST_BALLS]);

impl Calls {
    /// Takes the balls in order, and refuses one that repeats.
    pub fn new<T: Copy + Into<i128>>(variant: Variant, numbers: &[T]) -> Result<Self> {
        let mut calls = [variant.never(); MOST_BALLS];
        for (call, ball) in (1..).zip(balls(variant, numbers)?) {
            let first = std::mem::replace(&mut calls[usize::from(ball) - 1], call);
            if first != variant.never() {
                refuse!("ball {ball} is called twice, on calls {first} and {call}");
            }
        }
        Ok(Self(calls))
    }
}
