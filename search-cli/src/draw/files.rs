//! The files that `--draw`, `--draw-problem` and `--draw-tree` name.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Pictures;
use super::output::Output;
use crate::args::Options;

/// What a file shows, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Picture,
    Exercise,
    Page,
    RoutePage,
    GeoJson,
    TreePicture,
    TreeDot,
}

impl Format {
    const SCENES: &[(&str, Self)] = &[("svg", Self::Picture), ("html", Self::Page)];
    const ROUTES: &[(&str, Self)] =
        &[("svg", Self::Picture), ("html", Self::RoutePage), ("geojson", Self::GeoJson)];
    const EXERCISES: &[(&str, Self)] = &[("svg", Self::Exercise)];
    const TREES: &[(&str, Self)] = &[("svg", Self::TreePicture), ("dot", Self::TreeDot)];

    /// Whether anything that the options ask for shows the search step by step.
    pub fn needs_recording(options: &Options) -> bool {
        options.draw_tree.is_some() || Self::is_page(options)
    }

    /// Whether `--draw` asks for the page that replays a search.
    pub fn is_page(options: &Options) -> bool {
        let is_page = |path: &Path| matches!(Self::of(path, Self::scenes(options)), Ok(Self::Page));
        options.draw.as_deref().is_some_and(is_page)
    }

    fn scenes(options: &Options) -> &'static [(&'static str, Self)] {
        if options.is_on_roads { Self::ROUTES } else { Self::SCENES }
    }

    fn of(path: &Path, offered: &[(&str, Self)]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let found = offered.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        found.map(|&(_, format)| format).with_context(|| {
            let known = Vec::from_iter(offered.iter().map(|(known, _)| format!(".{known}")));
            format!("\"{}\" must end in {}", path.display(), known.join(" or "))
        })
    }

    fn render(self, Pictures { scene, drawing }: &Pictures) -> String {
        let scene = || scene.as_ref().expect("only trees are drawn without a scene");
        match self {
            Self::Picture => drawing.svg(scene()),
            Self::Exercise => drawing.exercise(scene()),
            Self::Page => super::page::render(scene(), drawing),
            Self::RoutePage => super::roads::page::render(scene(), drawing),
            Self::GeoJson => super::roads::geojson::render(&drawing.routes),
            Self::TreePicture => drawing.tree().svg(),
            Self::TreeDot => drawing.tree().dot(),
        }
    }
}

/// The files to be drawn, each known to be writable.
pub struct Files(Vec<(Format, Output)>);

impl Files {
    pub fn new(options: &Options) -> Result<Self> {
        let mut files: Vec<(Format, Output)> = Vec::new();
        for (option, path, offered) in [
            ("--draw", &options.draw, Format::scenes(options)),
            ("--draw-problem", &options.draw_problem, Format::EXERCISES),
            ("--draw-tree", &options.draw_tree, Format::TREES),
        ] {
            let Some(path) = path else { continue };
            let format = Format::of(path, offered).context(option)?;
            let output = Output::new(path).context(option)?;
            ensure!(
                !files.iter().any(|(_, other)| other.is_same(&output)),
                "{option} and another option both name {}",
                path.display()
            );
            files.push((format, output));
        }
        Ok(Self(files))
    }

    /// Refuses to draw over `input`.
    pub fn spare(&self, input: &Path) -> Result<()> {
        let is_lost = self.0.iter().any(|(_, output)| output.replaces(input));
        ensure!(!is_lost, "cannot write {}: it is an input of this search", input.display());
        Ok(())
    }

    /// Tries every file, even if one fails.
    pub fn write(&self, pictures: &Pictures) -> Result<()> {
        let written = self.0.iter().map(|(format, output)| output.write(&format.render(pictures)));
        Vec::from_iter(written).into_iter().collect()
    }
}
