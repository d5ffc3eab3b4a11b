// What the program wrote into the page.

/** @import { Point } from "../common/geometry.js" */

/**
 * @typedef {object} NetworkScene
 * @property {"network"} kind
 * @property {{name: string, position: Point, mark: string}[]} places
 * @property {{ends: [number, number], costs: number[], isTwoWay: boolean}[]} links
 * @property {number} nodeCount The nodes of the whole graph.
 */

/**
 * @typedef {object} GridScene
 * @property {"grid"} kind
 * @property {number} width
 * @property {number} height
 * @property {string} ground Packed, row by row: 0 is a wall, 1 free, 2 water, 3 + i costs prices[i].
 * @property {number[]} prices
 * @property {Point[]} starts
 * @property {Point[]} goals
 * @property {boolean} countsUpwards
 * @property {boolean} isHexagonal
 * @property {number} unitSize
 */

/**
 * @typedef {object} Piece
 * @property {Point} corner
 * @property {Point} size
 * @property {string} label
 * @property {"plain" | "round" | "accent" | "wall" | "outline"} look
 */

/** @typedef {{kind: "figures", size: Point, pieces: Piece[]}} FigureScene */
/** @typedef {NetworkScene | GridScene | FigureScene | {kind: "names"}} Scene */

/**
 * The nodes as they were first seen, a column for each field. A missing parent or action is -1.
 * @typedef {Record<"state" | "parent" | "action" | "g" | "h" | "f" | "end" | "iteration", number[]>} Nodes
 */

/**
 * What a change has to tell beyond its kind and its node. Each kind fills the fields it needs.
 * @typedef {{value: number, g: number, oldG: number, parent: number, action: number}} Detail
 */

/**
 * @typedef {object} Run
 * @property {string[]} states
 * @property {string[]} actions Distinct names, of which one may be empty.
 * @property {number[][]} figures For each state, its pieces; none if it goes by its name.
 * @property {number[]} spots For each state, its place, its cell or its point; -1 if it has none.
 * @property {Point[]} points Where states are points of a grid, and not its cells.
 * @property {Point | null} endOffset If so, how far the ends lie from the centres of their cells.
 * @property {Nodes} nodes
 * @property {{kind: string, node: number[], details: Record<number, Detail>}} changes
 * @property {number[]} taken The node of each step.
 * @property {number[]} ends How many changes are made by the start, by each step and by the end.
 * @property {[number, number][][]} frontiers Nodes and f values after each of the early steps.
 * @property {number | null} start The initial state, even if no node was made of it.
 * @property {number[]} path The states of the solution or the partial path, or the first of them.
 * @property {number} pathLength How many states it has in all.
 * @property {number[]} pathActions The action of each step of the path.
 * @property {boolean} isSolved
 * @property {boolean} isCut
 */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {string} verdict
 * @property {string} effort
 * @property {"none" | "g" | "h" | "f"} ranking What orders the frontier.
 * @property {Scene} scene
 * @property {string} run Packed.
 */

/** The letters of `changes.kind`. */
export const Kind = {
  generated: "g",
  taken: "t",
  goal: "G",
  duplicate: "d",
  ignored: "i",
  improved: "o",
  reopened: "r",
  propagated: "p",
  pruned: "x",
  limit: "l",
  backedUp: "b",
  forgotten: "f",
  unwound: "u",
  depthBound: "D",
  costBound: "C",
  widthBound: "W",
  weightBound: "w",
  resumed: "R",
  turned: "T",
  met: "m",
};
