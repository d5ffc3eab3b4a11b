//! The header of a Moving AI map: <https://movingai.com/benchmarks/formats.html>.

use super::Row;
use crate::grid::Grid;
use crate::input::{InputError, quoted, whole_number};

/// The name and value on a line of a Moving AI header.
pub(super) fn header_field(line: &str) -> Option<(&'static str, &str)> {
    let (name, value) = line.trim().split_once(char::is_whitespace)?;
    let name =
        ["type", "height", "width"].into_iter().find(|known| name.eq_ignore_ascii_case(known))?;
    Some((name, value.trim()))
}

/// The width that a Moving AI header states, and the rows, which are as many as it states.
pub(super) fn after_header<'a>(lines: &'a [Row<'a>]) -> Result<(usize, &'a [Row<'a>]), InputError> {
    let (header, rest) =
        lines.split_at(lines.iter().map_while(|(_, line)| header_field(line)).count());
    let field = |wanted: &str| {
        let mut fields =
            header.iter().filter_map(|&(number, line)| Some((number, header_field(line)?)));
        fields.find_map(|(number, (name, value))| (name == wanted).then_some((number, value)))
    };
    // The types `tile`, `hex` and `octile_unicost` have other moves or costs.
    if let Some((number, kind)) = field("type").filter(|it| !it.1.eq_ignore_ascii_case("octile")) {
        let cause = format!("the type of a map must be \"octile\", not {}", quoted(kind));
        return Err(InputError::new(cause).on_line(number));
    }
    let size = |wanted: &str| {
        let missing = || InputError::new(format!("the header gives no {wanted}"));
        size(wanted, field(wanted).ok_or_else(missing)?)
    };
    let (width, height) = (size("width")?, size("height")?);
    Grid::check_size(width, height)?;
    let rows = match rest {
        [(_, word), rows @ ..] if word.eq_ignore_ascii_case("map") => rows,
        [(number, line), ..] => {
            let cause = format!("expected \"map\" after the header, but found {}", quoted(line));
            return Err(InputError::new(cause).on_line(*number));
        }
        [] => rest,
    };
    if rows.len() != height {
        let last = rows.get(height).or(lines.last()).map_or(1, |row| row.0);
        let cause = format!("the header says {height} rows, but there are {}", rows.len());
        return Err(InputError::new(cause).on_line(last));
    }
    Ok((width, rows))
}

/// The value of the header's field of this `name`, on its line.
pub(super) fn size(name: &str, (line, value): Row) -> Result<usize, InputError> {
    let fault = || InputError::new(format!("the {name} {} is not a whole number", quoted(value)));
    whole_number(value).ok_or_else(|| fault().on_line(line))
}
