//! The values of `maxspeed` and `duration`.

const MILE: f32 = 1.609_344;
const KNOT: f32 = 1.852;
/// Two weeks. A longer crossing is a slip, such as seconds for minutes, and could overflow a cost.
const LONGEST_DURATION: f32 = 14.0 * 86_400.0;

/// The km/h that a `maxspeed` value allows, if it says. Of several values, the lowest counts.
pub(super) fn speed_limit(value: &str) -> Option<f32> {
    value.split([';', '|']).filter_map(|part| one_limit(part.trim())).reduce(f32::min)
}

fn one_limit(value: &str) -> Option<f32> {
    if let Some((country, zone)) = value.split_once(':') {
        return implied_limit(country, zone);
    }
    let (number, unit) = value.split_at(value.find(char::is_alphabetic).unwrap_or(value.len()));
    let factor = match unit {
        "walk" => return Some(7.0),
        "" | "km/h" | "kmh" | "kph" => 1.0,
        "mph" => MILE,
        "knots" => KNOT,
        _ => return None,
    };
    let limit = number.trim().parse::<f32>().ok()? * factor;
    (1.0..=300.0).contains(&limit).then_some(limit)
}

/// A limit such as `DE:urban` or `GB:zone20`. The usual value stands for every country's.
fn implied_limit(country: &str, zone: &str) -> Option<f32> {
    let unit = if matches!(country, "GB" | "UK" | "US") { MILE } else { 1.0 };
    match zone {
        "living_street" | "walk" => Some(7.0),
        "bicycle_road" => Some(30.0),
        "urban" | "nsl_restricted" => Some(50.0),
        "rural" => Some(90.0),
        "nsl_single" => Some(60.0 * MILE),
        "nsl_dual" => Some(70.0 * MILE),
        _ => {
            let number: u8 =
                zone.trim_start_matches("zone").trim_start_matches(':').parse().ok()?;
            (number > 0).then(|| f32::from(number) * unit)
        }
    }
}

/// The seconds in `mm`, `hh:mm`, `hh:mm:ss` or an ISO 8601 duration such as `PT1H30M`.
pub(super) fn duration(value: &str) -> Option<f32> {
    let number = |text: &str| text.trim().parse::<f32>().ok().filter(|number| *number >= 0.0);
    let mut seconds = 0.0;
    if let Some(period) = value.strip_prefix('P') {
        let (days, time) = period.split_once('T').unwrap_or((period, ""));
        if !days.is_empty() {
            seconds += number(days.strip_suffix('D')?)? * 86_400.0;
        }
        for part in time.split_inclusive(['H', 'M', 'S']) {
            let units = [('H', 3600.0), ('M', 60.0), ('S', 1.0)];
            seconds += units
                .iter()
                .find_map(|&(letter, unit)| Some(number(part.strip_suffix(letter)?)? * unit))?;
        }
    } else {
        let mut units = if value.contains(':') { &[3600.0, 60.0, 1.0][..] } else { &[60.0] }.iter();
        for part in value.split(':') {
            seconds += number(part)? * units.next()?;
        }
    }
    (1.0..=LONGEST_DURATION).contains(&seconds).then_some(seconds)
}
