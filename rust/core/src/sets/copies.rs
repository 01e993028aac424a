//! Cards that always win together: those with one face, and twins.

use super::kinds::Kinds;
use crate::{Card, CardSet, Pattern, Result, Stop, error::reserved};

/// Groups of cards, by their places in a set.
#[derive(Debug, Clone, Default)]
pub struct Copies {
    /// Cards with the same face.
    pub duplicates: Vec<Vec<usize>>,
    /// Cards of more than one face that hold the same balls, and win on the same call in every draw.
    pub twins: Vec<Vec<usize>>,
    /// Cards of more than one face that hold the same balls, and so are twins in a blackout.
    pub same_numbers: Vec<Vec<usize>>,
}

/// Finds the copies in a set.
pub fn copies(set: &CardSet, pattern: &Pattern, stop: &Stop) -> Result<Copies> {
    pattern.check_cards(set.variant())?;
    let cards = set.cards();
    let kinds = Kinds::new(pattern);
    let mut keys =
        stop.collect(cards.iter().enumerate().map(|(place, card)| (card.balls(), place)))?;
    stop.sort(&mut keys)?;
    let mut found = Copies::default();
    for run in keys.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1) {
        let mut by_face = stop.collect(run.iter().map(|&(_, place)| (cards[place], place)))?;
        stop.sort(&mut by_face)?;
        let mut places = stop.collect(by_face.into_iter().map(|(_, place)| place))?;
        let faces: Vec<&[usize]> = places.chunk_by(|&a, &b| cards[a] == cards[b]).collect();
        found.duplicates.extend(faces.iter().filter(|face| face.len() > 1).map(|f| f.to_vec()));
        if faces.len() > 1 {
            found.twins.extend(twins(cards, &faces, &kinds, stop)?);
            stop.sort(&mut places)?;
            found.same_numbers.push(places);
        }
    }
    found.duplicates.sort_unstable();
    found.twins.sort_unstable();
    found.same_numbers.sort_unstable();
    Ok(found)
}

/// If any cards plainly win together: the set with one of each such group, and the size of the
/// largest. They have one face, or for a pattern of one shape the same balls in it.
pub(crate) fn without_copies(
    set: &CardSet,
    pattern: &Pattern,
    stop: &Stop,
) -> Result<Option<(CardSet, usize)>> {
    let (cards, shapes) = (set.cards(), pattern.shapes());
    let slots: Vec<usize> = set.variant().slots_of(shapes[0]).collect();
    let mut keys = stop.collect(cards.iter().map(|card| (card.balls_in(&slots), card)))?;
    stop.sort(&mut keys)?;
    let groups = || keys.chunk_by(|a, b| a.0 == b.0 && (shapes.len() == 1 || a.1 == b.1));
    let Some(most @ 2..) = groups().map(<[_]>::len).max() else { return Ok(None) };
    let mut distinct = reserved(groups().count())?;
    distinct.extend(groups().map(|group| *group[0].1));
    Ok(Some((CardSet::of_valid(set.variant(), distinct, stop)?, most)))
}

/// The cards of these faces that are of one kind with another face.
fn twins(
    cards: &[Card],
    faces: &[&[usize]],
    kinds: &Kinds,
    stop: &Stop,
) -> Result<Vec<Vec<usize>>> {
    let mut by_kind = reserved(faces.len())?;
    for &face in faces {
        stop.check()?;
        by_kind.push((kinds.of(&cards[face[0]]), face));
    }
    stop.sort(&mut by_kind)?;
    let mut groups = Vec::new();
    for run in by_kind.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1) {
        let mut group: Vec<usize> = run.iter().flat_map(|(_, face)| *face).copied().collect();
        stop.sort(&mut group)?;
        groups.push(group);
    }
    Ok(groups)
}
