//! Which of an element's tags speaks of a car.
//!
//! A key is `subject[:vehicle][:direction][:conditional]`, and access keys may leave out their
//! subject. The more specific vehicle wins, then a direction, then a condition.

use smallvec::SmallVec;

/// The classes of vehicle that a car belongs to, from specific to general.
pub(super) const VEHICLES: [&str; 3] = ["motorcar", "motor_vehicle", "vehicle"];

/// The keys and values of one element.
#[derive(Clone, Copy)]
pub(super) struct Tags<'a>(pub &'a [(&'a str, &'a str)]);

/// What the tags say of one subject.
pub(super) struct Reading<T> {
    pub usual: Option<T>,
    /// Whether the key of the usual value names a class of vehicle.
    pub names_vehicle: bool,
    /// The values that replace the usual one under some condition.
    pub at_times: SmallVec<[T; 2]>,
}

impl<'a> Tags<'a> {
    #[inline(always)]
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|tag| tag.0 == key).map(|tag| tag.1)
    }

    /// What holds for a car that goes `forward` or `backward`. A value that `parse` does not know
    /// says nothing.
    #[inline(always)]
    pub fn read<T>(
        self,
        subject: &str,
        direction: Option<&str>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Reading<T> {
        // Most keys are about something else, and taking each apart is slow.
        let may_match = |key: &str| {
            key.starts_with(subject)
                || subject == "access" && VEHICLES.iter().any(|it| key.starts_with(it))
        };
        let mut reading = Reading { usual: None, names_vehicle: false, at_times: SmallVec::new() };
        let mut candidates = self.0.iter().filter(|tag| may_match(tag.0));
        let Some(first) = candidates.next() else { return reading };
        let mut found = SmallVec::<[_; 4]>::new();
        for &(key, value) in [first].into_iter().chain(candidates) {
            if let Some(key) = Key::parse(key, subject, direction) {
                found.push((key, value));
            }
        }
        found.sort_unstable_by_key(|&(key, _)| key);
        for &(key, value) in &found {
            if !key.is_unconditional {
                reading.at_times.extend(conditional_values(value).filter_map(&parse));
            } else if let usual @ Some(_) = parse(value) {
                return Reading { usual, names_vehicle: key.vehicle < VEHICLES.len(), ..reading };
            }
        }
        reading
    }
}

/// The lowest overrides the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// A position in [`VEHICLES`], or past the last.
    vehicle: usize,
    is_undirected: bool,
    is_unconditional: bool,
}

impl Key {
    fn parse(key: &str, subject: &str, direction: Option<&str>) -> Option<Self> {
        if key == subject {
            let vehicle = VEHICLES.len();
            return Some(Self { vehicle, is_undirected: true, is_unconditional: true });
        }
        let mut parts = key.split(':').peekable();
        let mut take = |part: &str| parts.next_if_eq(&part).is_some();
        take(subject);
        let key = Self {
            vehicle: VEHICLES.into_iter().position(&mut take).unwrap_or(VEHICLES.len()),
            is_undirected: !direction.is_some_and(&mut take),
            is_unconditional: !take("conditional"),
        };
        parts.next().is_none().then_some(key)
    }
}

/// The values in `value @ condition; …` whose conditions a car may meet.
fn conditional_values(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let clauses = list.split(move |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ';' && depth <= 0
    });
    // The parts of a condition must all hold, so one such as `weight>7.5` spares a car.
    let spares_cars = |condition: &str| {
        [">", "trailer", "caravan", "hazmat"].iter().any(|sign| condition.contains(sign))
    };
    let clauses = clauses.filter_map(|clause| clause.split_once('@'));
    clauses.filter(move |clause| !spares_cars(clause.1)).map(|clause| clause.0.trim())
}
