//! One HTML page with the picture of a walk, beside its changes of plan.

use serde::Serialize;

use super::document::{WALK, document};
use crate::draw::report::Report;

/// What `script/walk/main.js` reads.
#[derive(Serialize)]
struct Page {
    title: String,
    heading: Option<String>,
    replans: Vec<String>,
}

impl Report<'_> {
    pub(super) fn walk_page(&self) -> String {
        let (title, heading) = (self.headline(), self.replans_heading());
        let page = Page { title, heading, replans: self.replan_lines().collect() };
        let picture = format!("<section id=\"picture\">\n{}</section>\n", self.picture());
        document(&WALK, &picture, &page)
    }
}
