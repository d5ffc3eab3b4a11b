//! Sorting the few entries of a bucket.

/// Sorts highest first.
#[inline(always)]
pub(super) fn sort(entries: &mut [u128]) {
    const MOST: usize = 16;
    if entries.len() > MOST {
        return entries.sort_unstable_by(|a, b| b.cmp(a));
    }
    // Which of a few entries is lower cannot be predicted, so count instead of branching.
    let (mut copies, mut places) = ([0; MOST], [0_usize; MOST]);
    for (i, &entry) in entries.iter().enumerate() {
        let mut place = i;
        for (&earlier, earlier_place) in copies[..i].iter().zip(&mut places) {
            let is_higher = usize::from(entry > earlier);
            *earlier_place += is_higher;
            place -= is_higher;
        }
        (copies[i], places[i]) = (entry, place);
    }
    for (&entry, &place) in copies.iter().zip(&places).take(entries.len()) {
        entries[place] = entry;
    }
}

/// Moves the last entry down to its place among the others, which are highest first.
#[inline(always)]
pub(super) fn sink_last(entries: &mut [u128]) {
    let mut place = entries.len() - 1;
    let entry = entries[place];
    while place > 0 && entries[place - 1] < entry {
        entries[place] = entries[place - 1];
        place -= 1;
    }
    entries[place] = entry;
}
