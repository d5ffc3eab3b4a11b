// The search tree, in a window that follows the node taken.

import { drawBoard } from "./board.js";
import { Status } from "./journal.js";
import { LOOKS } from "./pen.js";
import { element, grouped, say } from "./text.js";

/** @typedef {import("./data.js").Point} Point */

/**
 * Returns a function that draws the tree, after moving the window if `follows` is set.
 * @param {import("./pen.js").Pen} pen
 * @param {import("./replay.js").Replay} replay
 * @param {import("./data.js").Scene} scene
 */
export function treeView(pen, replay, scene) {
  const { run, now, status } = replay;
  const frame = element("tree-window");
  const puzzle = scene.kind === "board" || scene.kind === "lot" ? scene : null;
  /** The size of a node and the distance between two, in ems. */
  const [size, pitch] = puzzle
    ? [
        [6.6, 7.6],
        [7.1, 8.8],
      ]
    : [
        [7.4, 2.7],
        [7.9, 4.1],
      ];
  const firstTaken = new Int32Array(status.length);
  run.taken.forEach((node, step) => {
    firstTaken[node] ||= step + 1;
  });
  /** @type {number[]} */
  const sizes = [];
  for (const iteration of run.nodes.iteration) sizes[iteration] = (sizes[iteration] ?? 0) + 1;

  /** @type {(node: number, centre: Point, em: number) => void} */
  function drawNode(node, [x, y], em) {
    const [look, width, height] = [LOOKS[status[node]], size[0] * em, size[1] * em];
    if (status[node] === Status.current) {
      pen.box([x, y], [width + 8, height + 8], em / 2 + 4, { ...look, fill: "panel" });
    }
    pen.box([x, y], [width, height], em / 2, look);
    const style = { ink: look.ink, room: width - em / 2 };
    if (puzzle) {
      const [state, before] = [replay.state(node), replay.state(now.parent[node])];
      drawBoard(pen, puzzle, { state, before, centre: [x, y - 0.55 * em], side: 5.7 * em });
      const name = { size: 0.85 * em, ink: "muted", halo: "panel" };
      pen.text(replay.name(node), [x + width / 2 - em, y - height / 2 - 0.6 * em], name);
    } else {
      pen.text(replay.name(node), [x, y - 0.52 * em], { ...style, size: em, weight: 650 });
    }
    pen.text(replay.sum(node), [x, y + height / 2 - 0.7 * em], { ...style, size: 0.88 * em });
    if (firstTaken[node] === 0 || firstTaken[node] > replay.position) return;
    /** @type {Point} */
    const corner = [x - width / 2 + em / 4, y - height / 2 - em / 8];
    const order = `${firstTaken[node]}`;
    pen.box(corner, [(0.75 + 0.5 * order.length) * em, 1.25 * em], em, { fill: "ink" });
    pen.text(order, corner, { size: 0.82 * em, ink: "panel", weight: 700 });
  }

  return (/** @type {boolean} */ follows) => {
    const iteration = run.nodes.iteration[replay.focus];
    const tree = run.trees[iteration] ?? [];
    const [columns, rows] = [1, 2].map((axis) => 1 + Math.max(0, ...tree.map((at) => at[axis])));
    const whole = [columns * pitch[0] + 1.5, rows * pitch[1] + 1];
    const fitting = Math.min(pen.width / whole[0], pen.height / whole[1]);
    const em = Math.min(Math.max(fitting, 0.62 * pen.em, 10), 1.1 * pen.em);
    const [width, height] = [
      Math.max(whole[0] * em, pen.width),
      Math.max(whole[1] * em, pen.height),
    ];
    element("tree-extent").style.cssText =
      `width:${Math.floor(width)}px;height:${Math.floor(height)}px`;
    /** @type {Map<number, Point>} */
    const points = new Map();
    for (const [node, column, row] of tree) {
      const x = width / 2 + (column - (columns - 1) / 2) * pitch[0] * em;
      if (status[node] !== Status.unseen)
        points.set(node, [x, ((row + 0.5) * pitch[1] + 0.7) * em]);
    }
    const lineage = tree.length > 0 ? replay.lineage(replay.focus) : [];
    const target = points.get(lineage.findLast((node) => points.has(node)) ?? -1);
    if (follows && target) frame.scrollTo(target[0] - pen.width / 2, target[1] - pen.height / 2.6);

    const isBeyond = replay.current >= 0 && !points.has(replay.current);
    const cut = `cut to ${grouped(tree.length)} of ${grouped(sizes[iteration] ?? 0)} nodes`;
    const key = replay.isInformed ? "g + h = f, numbered as taken" : "numbered as taken";
    const beyond = isBeyond ? "; this step lies beyond" : "";
    say("tree-note", tree.length < sizes[iteration] ? cut + beyond : key);

    const [left, top] = [frame.scrollLeft, frame.scrollTop];
    pen.clear();
    pen.context.translate(-left, -top);
    const leadsToResult = run.nodes.state[replay.focus] === run.path.at(-1);
    const path = new Set(
      replay.current >= 0 || (replay.isAtResult && leadsToResult) ? lineage : [],
    );
    /** @type {(parent: number, child: Point, style: import("./pen.js").Style) => void} */
    const link = (parent, [x, y], style) => {
      const [from, reach] = [points.get(parent), (size[1] * em) / 2];
      if (from)
        pen.line(
          [
            [from[0], from[1] + reach],
            [x, y - reach],
          ],
          style,
        );
    };
    for (const [node, point] of points) {
      const [parent, first] = [now.parent[node], run.nodes.parent[node]];
      if (first !== parent) link(first, point, { edge: "muted", dash: [2, 4] });
      link(
        parent,
        point,
        path.has(node) ? { edge: "path", width: em / 3 } : { edge: "road", width: 1.5 },
      );
    }
    // A node that was generated again takes the place of the one forgotten.
    const latest = new Map([...points].map((entry) => [`${entry[1]}`, entry]));
    for (const [node, [x, y]] of latest.values()) {
      const isInView =
        Math.abs(x - left - pen.width / 2) < pen.width / 2 + pitch[0] * em &&
        Math.abs(y - top - pen.height / 2) < pen.height / 2 + pitch[1] * em;
      if (isInView) drawNode(node, [x, y], em);
    }
  };
}
