//! Tables of costs from a contraction hierarchy.

use search_core::run::End;
use search_core::{Budget, Cost, CostTable, Halt, Limits};

use super::Hierarchy;
use crate::graph::Node;
use crate::graph::table::{Buckets, Entries, free_terminals, take_row};

impl<C: Cost> Hierarchy<C> {
    /// The costs from each source to each target in the prepared graph, with `limits` and `threads` as
    /// for [`CostTable::new`]. Panics if the graph has no such node.
    pub fn table(
        &self,
        ends: [&[Node]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<CostTable<C>, Halt> {
        let [sources, targets] = ends.map(free_terminals);
        self.table_between([&sources, &targets], limits, threads)
    }

    /// As [`table`](Self::table), where each source and target is a choice of nodes, each with a cost for
    /// using it.
    pub fn table_between<T: AsRef<[(Node, C)]> + Sync>(
        &self,
        [sources, targets]: [&[T]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<CostTable<C>, Halt> {
        let (mut budget, mut router, mut entries) =
            (Budget::new(limits), self.router(), Entries::new());
        // Tuples can overflow in a later member, which the greatest cost does not show.
        let mut may_overflow = self.overflow.is_some() || !C::HAS_EXACT_KEY;
        for (target, column) in targets.iter().zip(0..) {
            let (label, _, overflows) =
                router.label(End::Backward, target.as_ref(), budget.remaining())?;
            entries.extend(label.map(|(vertex, cost)| (vertex, (column, cost))));
            may_overflow |= overflows;
        }
        let buckets = &Buckets::new(entries, &mut budget)?;
        let distances = &self.transit.distances;
        let is_transit = |vertex: u32| (vertex as usize) < distances.size;
        let exits = (0..).zip(buckets.vertices.iter().copied());
        let exits = &Vec::from_iter(exits.filter(|&(_, vertex)| is_transit(vertex)));

        CostTable::from_rows([sources.len(), targets.len()], budget, threads, || {
            let mut router = self.router();
            let (mut row, mut to_exits) =
                (vec![C::INFINITY; targets.len()], vec![C::INFINITY; exits.len()]);
            move |number: usize, limits: Limits, costs: &mut [Option<C>]| {
                let source = sources[number].as_ref();
                let (label, stats, overflows) =
                    router.label(End::Forward, source, limits.clone())?;
                let mut dearest = C::ZERO;
                for (vertex, g) in label {
                    dearest = dearest.greater(g);
                    if !is_transit(vertex) {
                        buckets.scan_vertex(vertex, g, &mut row);
                        continue;
                    }
                    let onward = distances.row(vertex);
                    for (least, &(_, exit)) in to_exits.iter_mut().zip(exits) {
                        *least = least.lesser(g.saturating_plus(onward[exit as usize]));
                    }
                }
                for (least, &(bucket, _)) in to_exits.iter_mut().zip(exits) {
                    buckets.scan(bucket, std::mem::replace(least, C::INFINITY), &mut row);
                }
                take_row(&mut row, costs);

                let most =
                    dearest.saturating_plus(self.transit.dearest).saturating_plus(buckets.dearest);
                if may_overflow || overflows || most == C::INFINITY {
                    let doubtful = costs.iter_mut().zip(targets);
                    for (cost, target) in doubtful.filter(|it| it.0.is_none() || !C::HAS_EXACT_KEY)
                    {
                        let outcome = router.route_between(source, target.as_ref(), &limits)?;
                        *cost = CostTable::entry(&outcome, &limits)?;
                    }
                }
                Ok(stats)
            }
        })
    }
}
