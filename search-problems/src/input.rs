//! Reading users' files, and saying what is wrong with them.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

/// The most bytes that a text file may hold, after decompression.
const MOST_BYTES: u64 = 4 << 30;

/// What is wrong with some input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    /// The file, if the input came from one.
    pub file: Option<String>,
    /// The line, counted from 1, if the fault lies on one.
    pub line: Option<usize>,
    /// What is wrong, with the offending value.
    pub cause: String,
}

impl InputError {
    /// An error that has no place yet.
    pub fn new(cause: impl Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    /// Places the error on a line, counted from 1.
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Places the error in a file, unless it already names one.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        let name =
            || if is_stdin(path) { "standard input".into() } else { path.display().to_string() };
        self.file.get_or_insert_with(name);
        self
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens a file, which may be gzipped. `-` is standard input.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn BufRead + Send>> {
    let source: Box<dyn Read + Send> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut reader = BufReader::with_capacity(1 << 16, source);
    Ok(match reader.fill_buf()? {
        [0x1f, 0x8b, ..] => {
            Box::new(BufReader::with_capacity(1 << 16, MultiGzDecoder::new(reader)))
        }
        _ => Box::new(reader),
    })
}

/// Reads a text file of up to 4 GiB, and parses it. Every error names the file.
///
/// The file may be gzipped, and `-` is standard input. Text is UTF-8, or UTF-16 with a
/// byte-order mark.
///
/// ```no_run
/// use search_problems::{grid::Map, input};
///
/// let map = input::load("arena.map", Map::parse)?;
/// # Ok::<(), input::InputError>(())
/// ```
pub fn load<T>(
    path: impl AsRef<Path>,
    parse: impl FnOnce(&str) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let path = path.as_ref();
    let read = || {
        let mut bytes = Vec::new();
        open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(InputError::new)?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(InputError::new(format!(
                "it is larger than the limit of {} GiB",
                MOST_BYTES >> 30
            )));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let line = text.lines().take_while(|line| !line.contains('\u{FFFD}')).count() + 1;
            return Err(
                InputError::new("this is not UTF-8 text; save the file as UTF-8").on_line(line)
            );
        }
        parse(&text)
    };
    read().map_err(|error| error.in_file(path))
}

/// The lines of `text`, numbered from 1, whether they end in LF, CR LF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}
