//! A bound on the swaps that couples rows and columns: the Lagrangian relaxation of a multicommodity
//! flow, maximised by the subgradient method (Held, Wolfe and Crowder, 1974).
//!
//! Forget the order of the swaps, and see a solution as one walk for each checker. Two things hold:
//!
//! 1. Each edge is crossed as often one way as the other.
//! 2. If a checker enters the goal cell of another, that other makes a step at some time.
//!
//! Let a step cost [`STEP`] plus a *toll*, whose sign changes with the direction. By (1), the walks of
//! n swaps still cost 2n × `STEP` in all. Let a checker also pay a *penalty* for each goal cell of
//! another that it enters, once for each cell, and let a checker that moves at all get a *refund* of
//! every penalty set on its goal cell. By (2), that does not raise the total. No step costs less than
//! nothing, so no walk is cheaper than a shortest path. Hence, whatever the tolls and penalties, the
//! checkers' least costs sum to at most 2n × `STEP`, in every position. With none, that is the
//! Manhattan bound.

use super::edges::{Edge, MOST_CELLS};

/// The cost of a step without a toll. A swap is two steps. A byte holds five.
pub(super) const STEP: i16 = 48;

// The schedule of the subgradient method. Halving or doubling the first two changes little.
const ITERATIONS: usize = 30;
const FIRST_RATE: f32 = 0.2 * STEP as f32;
const DECAY: f32 = 0.9;

/// A number for each piece.
type ByPiece = [i16; MOST_CELLS];

/// The terms of the bound for one choice of tolls and penalties, by cell and then by piece.
pub(super) type Potential = Vec<Term>;

/// One checker in one cell.
#[derive(Clone, Copy)]
pub(super) struct Term {
    /// The least that it costs to end at its goal.
    pub cost: i32,
    /// How much more it costs if its first step is right, down, left or up, or 255 if that is less.
    pub reduced_costs: [u8; 4],
}

/// Half a swap: one checker goes to a neighbouring cell.
#[derive(Clone, Copy)]
struct Step {
    to: usize,
    direction: usize,
    /// The index of its edge, and the sign that the toll takes in this direction.
    edge: usize,
    sign: i16,
}

/// The Lagrange multipliers.
#[derive(Clone)]
struct Multipliers {
    tolls: [f32; 2 * MOST_CELLS],
    /// By the cell that is entered.
    penalties: Vec<ByPiece>,
}

/// The relaxation for all boards of one shape.
pub(super) struct Relaxation {
    /// By the cell that they leave.
    steps: Vec<Vec<Step>>,
}

impl Relaxation {
    pub fn new(edges: &[Edge], cells: usize) -> Self {
        let mut steps = vec![Vec::new(); cells];
        for (edge, Edge { cells, directions }) in edges.iter().enumerate() {
            for (end, sign) in [(0, 1), (1, -1)] {
                let (to, direction) = (cells[1 - end].into(), directions[end].into());
                steps[usize::from(cells[end])].push(Step { to, direction, edge, sign });
            }
        }
        Self { steps }
    }

    fn zero(&self) -> Multipliers {
        let penalties = vec![[0; MOST_CELLS]; self.steps.len()];
        Multipliers { tolls: [0.0; 2 * MOST_CELLS], penalties }
    }

    /// The potential without tolls or penalties.
    pub fn manhattan(&self) -> Potential {
        Paths::new(self, &self.zero()).potential()
    }

    /// The potential with the highest sum that is found for these `pieces`, if that is above `least`.
    pub fn maximise(&self, pieces: &[u8], mut least: i32) -> Option<Potential> {
        let (mut multipliers, mut rate, mut best) = (self.zero(), FIRST_RATE, None);
        for _ in 0..ITERATIONS {
            let paths = Paths::new(self, &multipliers);
            // The subgradient: the net flow along each edge, and the pieces that enter each cell.
            let (mut sum, mut flows, mut entering) = (0, [0; 2 * MOST_CELLS], [0_u64; MOST_CELLS]);
            for (mut cell, piece) in pieces.iter().map(|&it| usize::from(it)).enumerate() {
                let cost = paths.cost(cell, piece);
                sum += cost;
                let mut is_moving = cell != piece || cost < 0;
                while is_moving && let Some(step) = paths.first_step(cell, piece) {
                    flows[step.edge] += step.sign;
                    cell = step.to;
                    entering[cell] |= 1 << piece;
                    is_moving = cell != piece;
                }
            }
            if sum > least {
                (least, best) = (sum, Some(multipliers.clone()));
            }
            let most = f32::from(STEP - 1);
            for (toll, flow) in multipliers.tolls.iter_mut().zip(flows) {
                *toll = (*toll + rate * f32::from(flow)).clamp(-most, most);
            }
            // Only a checker that stands at its goal can break (2).
            for cell in (0..pieces.len()).filter(|&cell| usize::from(pieces[cell]) == cell) {
                let enters = |piece: usize| (entering[cell] >> piece & 1) as i16;
                let penalties = &mut multipliers.penalties[cell][..pieces.len()];
                for (piece, penalty) in penalties.iter_mut().enumerate() {
                    let change = rate.ceil() as i16 * (enters(piece) - enters(cell));
                    *penalty = (*penalty + change).clamp(0, 2 * STEP);
                }
            }
            rate *= DECAY;
        }
        Some(Paths::new(self, &best?).potential())
    }
}

/// The shortest paths of every piece under some multipliers.
struct Paths<'a> {
    steps: &'a [Vec<Step>],
    tolls: [i16; 2 * MOST_CELLS],
    /// By cell, the penalty for entering it plus the distance from there to the goal. A path has at
    /// most 63 steps, of at most 4 × `STEP`.
    onward: Vec<ByPiece>,
    refunds: Vec<i32>,
}

impl<'a> Paths<'a> {
    /// Bellman and Ford's algorithm, for all the pieces at once.
    fn new(Relaxation { steps }: &'a Relaxation, multipliers: &Multipliers) -> Self {
        /// The pieces that are worked on together, in vector registers.
        const LANES: usize = 32;
        let Multipliers { tolls, penalties } = multipliers;
        let (cells, tolls) = (steps.len(), tolls.map(|toll| toll as i16));
        let mut onward = vec![[i16::MAX; MOST_CELLS]; cells];
        (0..cells).for_each(|goal| onward[goal][goal] = 0);
        for first in (0..cells).step_by(LANES) {
            for sweep in 0.. {
                let mut changes = [0; LANES];
                for cell in (0..cells).map(|it| if sweep % 2 == 0 { it } else { cells - 1 - it }) {
                    let mut least = [i16::MAX; LANES];
                    for step in &steps[cell] {
                        let cost = STEP + step.sign * tolls[step.edge];
                        for (least, rest) in
                            least.iter_mut().zip(&onward[step.to][first..][..LANES])
                        {
                            *least = rest.saturating_add(cost).min(*least);
                        }
                    }
                    let (old, penalties) =
                        (&mut onward[cell][first..][..LANES], &penalties[cell][first..][..LANES]);
                    for lane in 0..LANES {
                        let new = least[lane].saturating_add(penalties[lane]).min(old[lane]);
                        changes[lane] |= new ^ old[lane];
                        old[lane] = new;
                    }
                }
                if changes == [0; LANES] {
                    break;
                }
            }
        }
        let refunds = penalties.iter().map(|it| it.iter().sum::<i16>().into()).collect();
        Self { steps, tolls, onward, refunds }
    }

    /// The least cost of a walk that begins with `step`.
    fn cost_by(&self, step: &Step, piece: usize) -> i32 {
        let cost = STEP + step.sign * self.tolls[step.edge] + self.onward[step.to][piece];
        i32::from(cost) - self.refunds[piece]
    }

    fn first_step(&self, cell: usize, piece: usize) -> Option<&Step> {
        self.steps[cell].iter().min_by_key(|step| self.cost_by(step, piece))
    }

    /// The least cost of any walk, which at the goal may be that of none.
    fn cost(&self, cell: usize, piece: usize) -> i32 {
        let costs = self.steps[cell].iter().map(|step| self.cost_by(step, piece));
        costs.fold(if cell == piece { 0 } else { i32::MAX }, i32::min)
    }

    fn potential(&self) -> Potential {
        let cells = self.steps.len();
        let term = |cell: usize, piece| {
            let mut term = Term { cost: self.cost(cell, piece), reduced_costs: [u8::MAX; 4] };
            for step in &self.steps[cell] {
                let more = self.cost_by(step, piece) - term.cost;
                term.reduced_costs[step.direction] = more.try_into().unwrap_or(u8::MAX);
            }
            term
        };
        (0..cells * cells).map(|index| term(index / cells, index % cells)).collect()
    }
}
