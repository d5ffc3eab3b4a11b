//! The comparisons, a family to a file.

mod closures;

use anyhow::Result;

use crate::suite::Suite;

pub(crate) const ALL: &[fn(&mut Suite) -> Result<()>] = &[closures::compare];
