// Where the squares or the hexagons of a grid lie. The unit is the width of a cell, and the first
// cell's centre is the origin.

import { clamp } from "../common/geometry.js";

/** @import { Box, Point } from "../common/geometry.js" */

/** @param {import("./data.js").GridScene} scene */
export function tiling({ width, height, isHexagonal }) {
  /** How far odd rows lie to the right, the distance between rows, and half a cell's height. */
  const [shift, pitch, rise] = isHexagonal
    ? [0.5, Math.sqrt(3) / 2, 1 / Math.sqrt(3)]
    : [0, 1, 0.5];
  return {
    shift,
    pitch,

    /** @type {(cell: Point) => Point} */
    centre: ([x, y]) => [x + shift * (y % 2), y * pitch],

    /** @type {(cells: Box) => Box} All that some columns and rows cover. */
    cover: ([left, top, right, bottom]) => [
      left - 0.5,
      top * pitch - rise,
      right + shift + 0.5,
      bottom * pitch + rise,
    ],

    /** @type {(box: Box) => Box} The columns and the rows that reach into a box. */
    cellsIn: ([left, top, right, bottom]) =>
      /** @type {Box} */ (
        [left - shift, (top - rise) / pitch + 0.5, right, (bottom + rise) / pitch - 0.5].map(
          (at, side) => clamp(Math.round(at), 0, (side % 2 ? height : width) - 1),
        )
      ),
  };
}
