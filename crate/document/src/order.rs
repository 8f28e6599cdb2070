//! One sort for every type. Each use of the standard library's would add kilobytes to the core.

/// Equal items keep their order.
pub fn sort_by_key<T: Clone>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) {
    if !items.is_sorted_by_key(&key) {
        let places = places(&mut items.iter().map(key));
        *items = places.into_iter().map(|(_, place)| items[place].clone()).collect();
    }
}

fn places(keys: &mut dyn Iterator<Item = u64>) -> Vec<(u64, usize)> {
    let mut places: Vec<(u64, usize)> = keys.zip(0..).collect();
    places.sort_unstable();
    places
}

/// A key that orders by `first`, and then by `second`. Both are offsets or smaller.
pub fn pair(first: usize, second: usize) -> u64 {
    (first as u64) << 32 | u64::from(second as u32)
}
