//! Ready problems for [`search_core`]: their rules, heuristics and file formats.

pub mod input;
