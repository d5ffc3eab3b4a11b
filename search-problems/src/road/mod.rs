//! Car routes on real roads.
//!
//! A [`Network`] holds the roads of a map. With the feature `osm`, a `Planner` turns two places into
//! a `Trip`, which is an ordinary search problem, and a path of that into a `Route`.
//!
//! # The rules of a route
//!
//! - **Ends.** Each end moves to the nearest point of a road within 1 km that is not avoided,
//!   closed or a ferry. If no route joins the two, each may move up to 100 m farther.
//! - **Local roads** serve only to leave the start or to reach the goal. Public roads that join the
//!   rest of the map only by local ones count with them, so this leaves no trip without a route.
//! - **Turning round.** A car may turn round where a road ends or it may not drive on, unless a
//!   restriction forbids it or the car is on a restriction's `via` way.
//! - **Last resorts.** A car turns round where three or more roads meet, or passes a private gate,
//!   only if there is no other route, and as few times as it can. The route then says so, and lists
//!   the places. Such a trip does not gain from a hierarchy.
//! - **Time of day.** A trip has none, so a `:conditional` tag closes no road, and adds no one-way
//!   rule, toll or turn restriction. A closed road or gate that opens at some hours or dates, as
//!   with `yes @ (May-Oct)`, is local.
//!
//! A trace or a search tree may show one place twice: as an end of the trip and as a junction, or
//! where it matters how a car came.
//!
//! # Speeds
//!
//! Without traffic, a car keeps up 80% of the usual speed limit, as in OSRM's car profile. Where
//! there is no limit, it has the speed of the road's class. It waits 7.5 seconds at each
//! `highway=traffic_signals` that faces it, by `traffic_signals:direction`: the mean wait at a
//! light that is red for half of each minute. Other junctions, turns and surfaces cost no time.
//!
//! | `highway` | km/h | Its `_link` |
//! | --- | --- | --- |
//! | `motorway` | 110 | 60 |
//! | `trunk` | 85 | 50 |
//! | `primary` | 65 | 40 |
//! | `secondary` | 55 | 35 |
//! | `tertiary` | 45 | 30 |
//! | `unclassified`, `road` | 35 | |
//! | `residential` | 25 | |
//! | `service`, `track` | 15 | |
//! | `living_street`, `pedestrian` | 7 | |
//!
//! # Closures and traffic
//!
//! A *stretch* runs between two neighbouring nodes of a way.
//!
//! - Closing a place closes the nearest stretch, both ways. The other half of a dual carriageway
//!   stays open.
//! - Between two junctions, the rest of the road serves trips that start or end on it. To other
//!   cars it is gone, so a junction that it leaves with one road is a dead end.
//! - If closures leave no other route, a car drives through as few local roads as it can.
//! - A speed of traffic is taken as it is, with no wait at a signal on top. It opens no one-way
//!   road backwards.
//!
//! # Tags
//!
//! Of several keys, that for `motorcar` beats `motor_vehicle`, then `vehicle`, then the plain one.
//! For access, speed and tolls, `:forward` or `:backward` beats the same key without it.
//!
//! - **Access.** `yes`, `designated`, `permissive`, `official` and `discouraged` allow a car.
//!   `destination` and `customers` make a road local. `unknown` says nothing. Any other value,
//!   `private` and `delivery` among them, forbids it. So does a limit below a family car: 1.6 m
//!   high, 1.8 m wide, 4.5 m long and 1.5 t.
//! - **Not meant for cars.** Tracks, pedestrian streets, emergency access and car-pool roads
//!   (`hov=designated`, or all of `hov:lanes`) need a key that names a vehicle. Areas and
//!   impassable ways are never used.
//! - **Barriers.** Gates, toll booths, border controls, cattle grids, height restrictors, entrances
//!   and kerbs that are not raised let a car pass. Any other barrier stops it. Access tags on a
//!   node override this, and count without a barrier too. `private`, `permit` and `residents` make
//!   it a private gate. Neither they nor `destination` open a bollard, and `locked=yes` closes any
//!   gate.
//! - **One-way.** `oneway=yes` or `-1`. Motorways, their links and roundabouts are one-way unless
//!   tagged otherwise. `alternating` is two-way, and `reversible` is not used.
//! - **Speed.** `maxspeed` in km/h, `mph` or `knots`. Of a list, the lowest counts. `none` is 130
//!   on a motorway or trunk road. Without it, `zone:maxspeed`, `maxspeed:type`, `source:maxspeed`
//!   or `zone:traffic` counts, in that order. A zone such as `DE:rural` has its country's limit,
//!   from a table of some twenty countries. Elsewhere `urban` is 50, `rural` 90, `motorway` 130 and
//!   `walk` 7.
//! - **Ferries.** Ways with `route=ferry` that allow cars by a key that names a vehicle, or give a
//!   road class as in `ferry=primary`, themselves or in their route relation; and
//!   `route=shuttle_train`. A crossing takes its `duration`, with no wait. Without one of at most
//!   two weeks, or if the extract cuts it, it runs at 20 km/h.
//! - **Tolls.** `toll` on the way, or on a ferry's route relation. No country's default, such as a
//!   vignette, is assumed.
//! - **Highways.** Motorways and their links.
//! - **Turns.** `no_` and `only_` restrictions with `except`, via a node or up to 64 ways with 256
//!   junctions. One whose members are missing, apart or ambiguous is ignored.
//!
//! # Files
//!
//! A map is OpenStreetMap PBF or XML, told apart by its content. PBF blocks may be raw, or
//! compressed with zlib, lz4 or zstd.
//!
//! - Elements may come in any order. Files from JOSM and Overpass (`[out:xml]`) work, as do those
//!   with locations on their ways. Deleted elements are left out.
//! - Where an extract lacks a node, the road ends there and resumes at the next nodes that it has.
//! - A cut-off or corrupt file is an error. PBF has no end mark, so a file cut exactly between two
//!   blocks looks like a smaller extract.
//! - A history file, with several versions of an element, is refused. `osmium time-filter` keeps
//!   the latest.
//! - XML's nodes (17 bytes each, beyond 16 MB) and PBF that is piped or gzipped go to a temporary
//!   file, in `TMPDIR`.
//!
//! | What | At most |
//! | --- | --- |
//! | Roads | 50 million, with 250 million points and 5 million restrictions |
//! | Gzip | Inflates to 100 times its size, plus 16 MiB |
//! | PBF, and each of its blocks | Inflates to 32 times its size, plus 8 MiB |
//! | PBF that is piped or gzipped | 16 GiB |
//! | XML | 4 MiB for one tag, text or element, 15 levels, and a billion nodes |

#[cfg(feature = "osm")]
mod changes;
#[cfg(feature = "osm")]
mod memory;
mod network;
#[cfg(feature = "osm")]
mod osm;
#[cfg(feature = "osm")]
mod planning;
mod queries;

pub use network::{Edge, Junction, Network, Place, Restriction, Segment, Way};
pub use queries::{parse_places, parse_queries};
#[cfg(feature = "osm")]
pub use {
    changes::{Closure, Speed, parse_traffic},
    memory::OutOfMemory,
    osm::LoadError,
    planning::*,
};
