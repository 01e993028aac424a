//! The 75 balls, their columns, and sequences of called balls.

use crate::{Result, error::refuse};

/// The number of balls.
pub const BALLS: usize = 75;
/// The balls that belong to each column.
pub const PER_COLUMN: usize = 15;
/// The letters of the columns.
pub const LETTERS: [char; 5] = ['B', 'I', 'N', 'G', 'O'];
/// The call of something that did not happen: later than every real call.
pub const NEVER: u8 = BALLS as u8 + 1;

/// The column that holds `number`, if it is a ball.
#[inline]
pub const fn column_of(number: u8) -> Option<usize> {
    let column = number.wrapping_sub(1) as usize / PER_COLUMN;
    if column < LETTERS.len() { Some(column) } else { None }
}

/// The lowest ball of a column.
#[inline]
pub const fn first_of(column: usize) -> u8 {
    (column * PER_COLUMN + 1) as u8
}

/// The numbers as balls; they may repeat.
pub fn balls(numbers: &[i64]) -> Result<Vec<u8>> {
    let ball = |(at, &number): (usize, &i64)| match u8::try_from(number) {
        Ok(ball) if column_of(ball).is_some() => Ok(ball),
        _ => refuse!("call {} is {number}, but balls run from 1 to 75", at + 1),
    };
    numbers.iter().enumerate().map(ball).collect()
}

/// A draw or its beginning, held as the call on which each ball comes.
#[derive(Debug, Clone)]
pub struct Calls(pub(crate) [u8; BALLS]);

impl Calls {
    /// Takes the balls in order, and refuses one that repeats.
    pub fn new(numbers: &[i64]) -> Result<Self> {
        let mut calls = [NEVER; BALLS];
        for (call, ball) in (1..).zip(balls(numbers)?) {
            match std::mem::replace(&mut calls[usize::from(ball) - 1], call) {
                NEVER => {}
                first => refuse!("ball {ball} is called twice, on calls {first} and {call}"),
            }
        }
        Ok(Self(calls))
    }
}
