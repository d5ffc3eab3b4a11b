//! OpenStreetMap XML.
//!
//! The text is parsed once. Nodes wait in a temporary file until every road is known.

use std::borrow::Cow;
use std::error::Error;
use std::io::BufRead;
use std::iter;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::extract::{Extract, Id, Member, OsmNode};
use super::history::HistoryCheck;
use super::node_cache::NodeCache;
use super::nodes::RoadNodes;
use super::resources::Resources;
use super::tags::Tags;
use super::{LoadError, NOT_A_MAP};
use crate::input::InputError;
use crate::road::network::Place;

/// The most bytes in one piece of markup or text, and in what is kept of one node, way or relation.
const MOST_BYTES: usize = 4 << 20;
/// Maps need four levels at most.
const DEEPEST: usize = 16;

pub(super) fn read(
    source: impl BufRead,
    resources: &Resources,
) -> Result<(Extract, RoadNodes), LoadError> {
    let mut reader = Reader::from_reader(source.take(0));
    let mut parser = Parser { nodes: NodeCache::new(resources.memory), ..Parser::default() };
    let (mut buffer, mut line) = (Vec::new(), 1);
    loop {
        buffer.clear();
        // quick-xml would buffer a tag of any length, so each event gets a fresh allowance.
        reader.get_mut().set_limit(MOST_BYTES as u64);
        let event = reader.read_event_into(&mut buffer);
        let outcome = match event {
            _ if reader.get_ref().limit() == 0 && !parser.has_root => {
                Err(InputError::new(NOT_A_MAP))
            }
            _ if reader.get_ref().limit() == 0 => Err(too_large("a tag or a text")),
            Ok(Event::Eof) => break,
            Ok(event) => parser.handle(&event),
            Err(quick_xml::Error::Encoding(_)) if parser.has_root => {
                Err(InputError::new("this is not UTF-8 text; save the file as UTF-8"))
            }
            Err(error) if !parser.has_root => {
                Err(InputError::new(format!("{NOT_A_MAP}: {}", explain(error).cause)))
            }
            Err(error) => Err(explain(error)),
        };
        outcome.map_err(|error| error.on_line(line))?;
        parser.extract.check_size(resources.memory)?;
        line += memchr::memchr_iter(b'\n', &buffer).count();
    }
    if !parser.has_root {
        return Err(InputError::new(NOT_A_MAP).into());
    }
    if parser.depth > 0 {
        let cause = "the file is cut off: it ends before </osm>";
        return Err(InputError::new(cause).on_line(line).into());
    }
    let mut nodes = RoadNodes::new(&parser.extract, resources);
    parser.nodes.for_each(|node| nodes.offer(node))?;
    Ok((parser.extract, nodes))
}

/// The child of `<osm>` that is open.
#[derive(Default)]
enum Element {
    Node(Id, Place),
    Way(Id),
    Relation,
    Remark,
    #[default]
    Other,
}

#[derive(Default)]
struct Parser {
    extract: Extract,
    nodes: NodeCache,
    history: HistoryCheck,
    has_root: bool,
    depth: usize,
    element: Element,
    /// The element's keys and values, end to end.
    text: String,
    /// Where each tag's key begins, its value begins, and its value ends.
    tags: Vec<[usize; 3]>,
    refs: Vec<(Id, Option<Place>)>,
    members: Vec<Member>,
}

impl Parser {
    fn handle(&mut self, event: &Event) -> Result<(), InputError> {
        match event {
            Event::Start(start) => self.open(start),
            Event::Empty(start) => self.open(start).and_then(|()| self.close()),
            Event::End(_) => self.close(),
            Event::Text(text) if !self.has_root && !text.trim().is_empty() => {
                Err(InputError::new(NOT_A_MAP))
            }
            // When Overpass times out, it adds a remark and still closes the document.
            Event::Text(text)
                if matches!(self.element, Element::Remark) && text.contains("error") =>
            {
                Err(InputError::new(format!("the download is incomplete: {}", text.trim())))
            }
            _ => Ok(()),
        }
    }

    fn open(&mut self, start: &BytesStart) -> Result<(), InputError> {
        self.depth += 1;
        match (self.depth, start.name().0, &self.element) {
            (DEEPEST, ..) => {
                return Err(InputError::new(format!("elements are nested {DEEPEST} deep")));
            }
            (1, "osm", _) => self.has_root = true,
            (1, name, _) => return Err(InputError::new(format!("expected <osm>, not <{name}>"))),
            (2, name @ ("node" | "way" | "relation"), _) => {
                let [id, version, latitude, longitude, action, visible] =
                    attributes(start, ["id", "version", "lat", "lon", "action", "visible"])?;
                let id = id.number()?;
                self.history.check(name, id, version.value.and_then(|text| text.parse().ok()))?;
                let is_deleted = action.is("delete") || visible.is("false");
                self.element = match name {
                    _ if is_deleted => Element::Other,
                    "node" => Element::Node(id, place(&latitude, &longitude)?),
                    "way" => Element::Way(id),
                    _ => Element::Relation,
                };
            }
            (2, "remark", _) => self.element = Element::Remark,
            (3, "tag", Element::Node(..) | Element::Way(_) | Element::Relation) => {
                let [key, value] = attributes(start, ["k", "v"])?;
                let (key, value, at) = (key.text()?, value.text()?, self.text.len());
                self.text.extend([key, value]);
                self.tags.push([at, at + key.len(), self.text.len()]);
            }
            (3, "nd", Element::Way(_)) => {
                let [id, latitude, longitude] = attributes(start, ["ref", "lat", "lon"])?;
                // Overpass and osmium can put the locations on the ways.
                let place = latitude.value.is_some().then(|| place(&latitude, &longitude));
                self.refs.push((id.number()?, place.transpose()?));
            }
            (3, "member", Element::Relation) => {
                let [kind, role, id] = attributes(start, ["type", "role", "ref"])?;
                let role = role.value.unwrap_or_default();
                self.members.extend(Member::new(kind.text()?, &role, id.number()?));
            }
            (
                3..,
                name @ ("node" | "way" | "relation"),
                Element::Node(..) | Element::Way(_) | Element::Relation,
            ) => {
                return Err(InputError::new(format!(
                    "the element before this <{name}> is not closed"
                )));
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), InputError> {
        self.depth -= 1;
        if self.depth != 1 {
            let lists =
                size_of_val(&*self.tags) + size_of_val(&*self.refs) + size_of_val(&*self.members);
            let fits = self.text.len() + lists <= MOST_BYTES;
            return if fits { Ok(()) } else { Err(too_large("an element")) };
        }
        let text = &self.text;
        let tags: Vec<_> = self
            .tags
            .drain(..)
            .map(|[key, value, end]| (&text[key..value], &text[value..end]))
            .collect();
        match std::mem::take(&mut self.element) {
            Element::Node(id, place) => self.nodes.push(OsmNode::new(id, place, Tags(&tags)))?,
            Element::Way(id) => self.extract.add_way(id, Tags(&tags), self.refs.drain(..)),
            Element::Relation => self.extract.add_relation(Tags(&tags), self.members.drain(..)),
            Element::Remark | Element::Other => {}
        }
        self.text.clear();
        Ok(())
    }
}

/// An attribute that was asked for.
struct Attribute<'a> {
    name: &'static str,
    value: Option<Cow<'a, str>>,
}

#[inline(always)]
fn attributes<'a, const N: usize>(
    start: &'a BytesStart,
    names: [&'static str; N],
) -> Result<[Attribute<'a>; N], InputError> {
    let mut wanted = names.map(|name| Attribute { name, value: None });
    for found in start.attributes().with_checks(false) {
        let found = found.map_err(explain)?;
        if let Some(Attribute { name, value }) = wanted.iter_mut().find(|it| it.name == found.key.0)
        {
            // Numbers and keywords are most of a file, and hold no white space to normalize.
            let text = if *name == "v" || found.value.bytes().any(|byte| byte == b'&') {
                found.normalized_value(XmlVersion::Implicit1_0).map_err(explain)?
            } else {
                found.value
            };
            if value.replace(text).is_some() {
                return Err(InputError::new(format!("the attribute {name} is given twice")));
            }
        }
    }
    Ok(wanted)
}

impl Attribute<'_> {
    fn is(&self, text: &str) -> bool {
        self.value.as_deref() == Some(text)
    }

    fn text(&self) -> Result<&str, InputError> {
        let missing = || InputError::new(format!("the attribute {} is missing", self.name));
        self.value.as_deref().ok_or_else(missing)
    }

    fn number<T: FromStr>(&self) -> Result<T, InputError> {
        let text = self.text()?;
        let wrong = |_| InputError::new(format!("{}={text:?} is not a valid number", self.name));
        text.trim_ascii().parse().map_err(wrong)
    }
}

fn place(latitude: &Attribute, longitude: &Attribute) -> Result<Place, InputError> {
    let (north, east) = (latitude.number()?, longitude.number()?);
    Place::new(north, east).ok_or_else(|| {
        InputError::new(format!("latitude {north} and longitude {east} are not on the globe"))
    })
}

/// quick-xml keeps the particulars of an error in its sources.
fn explain(error: impl Error) -> InputError {
    let chain = iter::successors(Some(&error as &dyn Error), |&error| error.source());
    InputError::new(chain.map(ToString::to_string).collect::<Vec<_>>().join(": "))
}

fn too_large(what: &str) -> InputError {
    InputError::new(format!("{what} is larger than the limit of {} MiB", MOST_BYTES >> 20))
}
