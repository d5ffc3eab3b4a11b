//! Strongly connected components, by Tarjan's method on a stack of its own.

use alloc::{vec, vec::Vec};

const NONE: usize = usize::MAX;

/// The component of each of `count` vertices, numbered so that no edge leads to a higher one.
pub(super) fn components<I: Iterator<Item = usize>>(
    count: usize,
    heads: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut components = vec![NONE; count];
    // The vertices without a component yet, and the lowest place there that each is known to reach.
    let (mut waiting, mut lowest) = (Vec::new(), vec![NONE; count]);
    let (mut path, mut finished) = (Vec::new(), 0);
    for root in 0..count {
        let mut entering = Some(root).filter(|&root| lowest[root] == NONE);
        loop {
            if let Some(vertex) = entering.take() {
                lowest[vertex] = waiting.len();
                path.push((vertex, waiting.len(), heads(vertex)));
                waiting.push(vertex);
            }
            let Some(&mut (vertex, place, ref mut rest)) = path.last_mut() else { break };
            match rest.next() {
                Some(head) if lowest[head] == NONE => entering = Some(head),
                Some(head) if components[head] == NONE => {
                    lowest[vertex] = lowest[vertex].min(lowest[head]);
                }
                Some(_) => {}
                None => {
                    path.pop();
                    if lowest[vertex] == place {
                        waiting.drain(place..).for_each(|member| components[member] = finished);
                        finished += 1;
                    } else if let Some(&(parent, ..)) = path.last() {
                        lowest[parent] = lowest[parent].min(lowest[vertex]);
                    }
                }
            }
        }
    }
    components
}
