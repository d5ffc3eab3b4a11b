//! The strategies. Each is written on the public [`Context`](crate::run::Context), as yours can be.

mod anytime;
pub mod beam;
mod bidirectional;
mod depth_first;
#[cfg(feature = "distributed")]
mod hda;
mod incumbent;
mod path_set;
mod rbfs;
mod replanner;
mod saved_path;
mod searcher;
mod sma;
mod tree_node;

pub use anytime::Anytime;
pub use beam::Beam;
pub use bidirectional::{Bidirectional, Guided};
#[cfg(feature = "threads")]
pub use depth_first::ParallelIdaStar;
pub use depth_first::{DepthLimited, IdaStar, IterativeDeepening};
#[cfg(feature = "distributed")]
pub use hda::{Cluster, HdaStar, Load};
pub use incumbent::Incumbent;
pub use rbfs::Rbfs;
pub use replanner::Replanner;
pub(crate) use searcher::SingleUse;
pub use searcher::{BoxedSearcher, CheaperPath, Resumed, Run, Searcher, Step};
pub use sma::SmaStar;
