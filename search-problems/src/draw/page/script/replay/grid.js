// A grid: a tile for each cell where they are large enough, and otherwise a pixel.

import { boxAround, boxAt, clamp, distance, grown, holds, overlap } from "../common/geometry.js";
import { colour, element, say } from "../common/page.js";
import { short } from "../common/text.js";
import { LOOKS } from "./looks.js";
import { tiling } from "./tiling.js";

/** @import { Box, Point } from "../common/geometry.js" */

/** The least size of a cell that is drawn as a tile, and of a number in it. */
const TILE_SIZE = 14;
const LEAST_NUMBER_SIZE = 10;
/** The cells kept in view around the search. */
const SURROUNDINGS = 16;
/** The colour of each kind of ground. The last is for every price. */
const GROUNDS = ["wall", "page", "water", "priced"];
const PRICED = GROUNDS.length - 1;
/** The colour of a pixel of each status. */
const PIXELS = ["page", "road", "searched", "open-edge", "path"];

/**
 * @param {import("../common/stage.js").Stage} stage
 * @param {import("./replay.js").Replay} replay
 * @param {import("./inspector.js").Inspector} inspector
 * @param {import("./data.js").GridScene} scene
 * @param {number[]} ground
 * @returns {import("./inspector.js").InspectedView}
 */
export function gridView(stage, replay, inspector, scene, ground) {
  const [{ pen, toScreen }, { run, status, nodeAt }, { width, height }] = [stage, replay, scene];
  const { shift, pitch, centre, cover, cellsIn } = tiling(scene);
  /** Whether spots are points of the plane, and not cells. */
  const hasPoints = run.endOffset !== null;
  /** @type {(point: Point) => Point} From the top left cell of a unit to its centre. */
  const middle = ([x, y]) => [x + (scene.unitSize - 1) / 2, y + (scene.unitSize - 1) / 2];
  /** @type {(index: number) => Point} */
  const cellAt = (index) => [index % width, Math.floor(index / width)];
  /** @type {(spot: number) => Point} Where its state is marked. */
  const placeAt = (spot) => {
    const point = run.points[spot];
    return point ? middle([point[0] - 0.5, point[1] - 0.5]) : centre(cellAt(spot));
  };
  /** @type {(node: number) => Point} */
  const placeOf = (node) => placeAt(replay.spot(node));
  /** @type {(index: number) => number} The node that is shown in a cell, or -1. */
  const nodeIn = (index) => (hasPoints || index >= nodeAt.length ? -1 : nodeAt[index]);
  /** @type {(places: Point[]) => Point[]} */
  const lineThrough = (places) => (hasPoints || scene.isHexagonal ? places : bent(places));
  /** @type {(cell: Point) => Point} What the user calls a column and a row. */
  const named = ([x, y]) => (scene.countsUpwards ? [x + 1, height - y] : [x, y]);
  const reached = run.spots.filter((spot) => spot >= 0).map(placeAt);
  const allEnds = [...scene.starts, ...scene.goals].map(centre);
  const searched = cellsIn(grown(boxAround([...allEnds, ...reached]), SURROUNDINGS));
  const extent = cover([0, 0, width - 1, height - 1]);
  const hasJumps = run.nodes.parent.some(
    (parent, node) => parent >= 0 && distance(placeOf(node), placeOf(parent)) > 1.5,
  );
  // A small square grid leaves more of the width to the tree.
  const [columns, rows] = [0, 1].map((axis) => searched[axis + 2] - searched[axis] + 1);
  const share = columns > 24 ? 1.2 : clamp((0.7 * columns) / rows, 0.6, 1.2);
  document.body.style.setProperty("--problem-share", `${share}`);
  element("wall-key").hidden = !ground.includes(GROUNDS.indexOf("wall"));
  element("water-key").hidden = !ground.includes(GROUNDS.indexOf("water"));

  /** @type {(index: number) => {fill: string, ink?: string}} */
  const lookAt = (index) =>
    nodeIn(index) >= 0
      ? LOOKS[status[nodeIn(index)]]
      : { fill: GROUNDS[Math.min(ground[index], PRICED)] };

  /** @type {(cells: Box, size: number) => void} */
  function drawPixels([left, top, right, bottom], size) {
    // Cells far smaller than a pixel are sampled.
    const stride = Math.max(Math.floor(1 / (size * devicePixelRatio)), 1);
    const [columns, rows] = [right - left, bottom - top].map(
      (span) => Math.floor(span / stride) + 1,
    );
    // A hexagon that is wide enough takes two pixels, so that odd rows can lie half a cell aside.
    const parts = shift && stride === 1 ? 2 : 1;
    const image = new ImageData(parts * (columns + 1) - 1, rows);
    const values = new Uint32Array(image.data.buffer);
    const [grounds, marks] = [GROUNDS, PIXELS].map((names) => names.map(pixelOf));
    for (let row = top, line = 0; row <= bottom; row += stride, line++) {
      let at = line * image.width + (row % parts);
      for (let spot = row * width + left; spot <= row * width + right; spot += stride) {
        const node = nodeIn(spot);
        const value = node < 0 ? grounds[Math.min(ground[spot], PRICED)] : marks[status[node]];
        for (let part = 0; part < parts; part++) values[at++] = value;
      }
    }
    const bitmap = new OffscreenCanvas(image.width, rows);
    bitmap.getContext("2d")?.putImageData(image, 0, 0);
    pen.context.imageSmoothingEnabled = size * devicePixelRatio < 2;
    const [x, y] = toScreen([left - 0.5, (top - 0.5) * pitch]);
    const step = stride * size;
    pen.context.drawImage(bitmap, x, y, (image.width / parts) * step, rows * pitch * step);
  }

  /** @type {(seen: Box, nodes: Int32Array, size: number) => void} The line from each parent. */
  function drawJumps(seen, nodes, size) {
    for (const node of nodes) {
      const parent = replay.now.parent[node];
      const line = parent < 0 ? [] : lineThrough([placeOf(parent), placeOf(node)]);
      if (!overlap(boxAround(line), seen)) continue;
      pen.line(line.map(toScreen), { edge: "closed-edge", width: clamp(size / 16, 1, 2) });
    }
  }

  /**
   * Points have no tiles, and jump points are too few to be seen as pixels.
   * @type {(seen: Box, nodes: Int32Array, size: number) => void}
   */
  function drawDots(seen, nodes, size) {
    const least = nodes.length > 2000 ? 2 : stage.em / 5;
    const radius = Math.max(least, size < TILE_SIZE ? size / 2 : clamp(size / 6, 5, stage.em));
    for (const node of nodes) {
      const look = LOOKS[status[node]];
      const style = size < TILE_SIZE ? { fill: look.edge, edge: "panel" } : look;
      if (holds(seen, placeOf(node))) pen.disc(toScreen(placeOf(node)), radius, style);
    }
  }

  /** @type {(size: number, hasNumbers: boolean) => void} */
  function drawEnds(size, hasNumbers) {
    const [dx, dy] = run.endOffset ?? [0, 0];
    for (const [mark, ends] of Object.entries({ S: scene.starts, G: scene.goals })) {
      for (const cell of ends) {
        const [x, y] = middle(centre(cell));
        const side = scene.unitSize * size;
        const footprint = boxAt(toScreen([x, y]), [side, side]);
        if (scene.unitSize > 1) pen.box(footprint, size / 10, { edge: "path", width: 2 });
        // A marker makes way for the number in its cell.
        const aside = hasNumbers && nodeIn(cell[1] * width + cell[0]) >= 0 ? 0.34 : 0;
        const radius = aside ? Math.max(size / 6, 7) : Math.max(size / 3.5, 0.6 * stage.em);
        const [u, v] = aside ? centre(cell) : [x + dx, y + dy];
        pen.marker(mark, toScreen([u - aside, v - aside]), radius);
      }
    }
  }

  /** @type {(at: Point) => number} The spot of the node within a few pixels, or -1. */
  function nearestPoint(at) {
    let [spot, nearest] = [-1, Math.max(12 / stage.camera.scale, 0.3)];
    nodeAt.forEach((node, other) => {
      const away = node >= 0 ? distance(placeAt(other), at) : Infinity;
      if (away < nearest) [spot, nearest] = [other, away];
    });
    return spot;
  }

  /** @type {(spots: number[], size: number) => boolean} Whether there was room for them. */
  function drawNumbers(spots, size) {
    const texts = spots.map((spot) =>
      nodeAt[spot] >= 0 ? short(replay.keyValue(nodeAt[spot])) : "",
    );
    const longest = texts.reduce((a, b) => (b.length > a.length ? b : a), "0");
    const style = {
      size: size * Math.min(0.34, 0.78 / pen.measure(longest, { weight: 600 })),
      weight: 600,
    };
    if (style.size < LEAST_NUMBER_SIZE) return false;
    spots.forEach((spot, at) => {
      const [[x, y], { fill, ink }] = [toScreen(placeAt(spot)), lookAt(spot)];
      if (texts[at]) {
        const across = (pen.measure(texts[at], style) + 0.1) * style.size;
        pen.box(boxAt([x, y], [across, 1.1 * style.size]), style.size / 3, { fill });
        pen.text(texts[at], [x, y], { ...style, ink });
      }
      if (ground[spot] < PRICED) return;
      const price = `×${short(scene.prices[ground[spot] - PRICED])}`;
      pen.text(price, [x, y + 0.31 * size], { size: 0.21 * size, ink, halo: fill });
    });
    return true;
  }

  /** @type {(cells: Box, size: number) => void} They stay in sight as the grid moves. */
  function drawAxes([left, top, right, bottom], size) {
    const style = { size: clamp(size / 4, 11, 0.9 * stage.em), ink: "muted" };
    const digits = pen.measure(`${Math.max(width, height)}`) * style.size;
    const every = Math.ceil((digits + 6) / size);
    const [band, [screenWidth, screenHeight]] = [1.5 * style.size, stage.size];
    const x = Math.max(toScreen([-0.5, 0])[0], digits + 8);
    const y = Math.min(toScreen([0, extent[3]])[1], screenHeight - band);
    pen.box([0, 0, x, screenHeight], 0, { fill: "panel" });
    pen.box([0, y, screenWidth, screenHeight], 0, { fill: "panel" });
    for (let column = left + ((every - (left % every)) % every); column <= right; column += every) {
      const [across] = toScreen(centre([column, height - 1]));
      if (across > x) pen.text(`${named([column, 0])[0]}`, [across, y + band / 2], style);
    }
    for (let row = top; row <= bottom; row++) {
      const [, down] = toScreen([0, row * pitch]);
      if (down < y) pen.text(`${named([0, row])[1]}`, [x - digits / 2 - 4, down], style);
    }
  }

  return {
    frame: () => ({
      box: cover(searched),
      extent,
      margin: 1.5 * stage.em,
      largest: 8 * stage.em,
      closest: 12 * stage.em,
    }),

    draw() {
      const size = stage.camera.scale;
      const seen = grown([...stage.toView([0, 0]), ...stage.toView(stage.size)], 0.01);
      const cells = cellsIn(seen);
      const spots = [];
      if (size < TILE_SIZE) drawPixels(cells, size);
      for (let row = cells[1]; size >= TILE_SIZE && row <= cells[3]; row++) {
        for (let column = cells[0]; column <= cells[2]; column++) {
          spots.push(row * width + column);
          const style = { ...lookAt(row * width + column), width: Math.min(size / 24, 3) };
          const at = toScreen(centre([column, row]));
          if (scene.isHexagonal) pen.hexagon(at, 0.92 * size, style);
          else pen.box(boxAt(at, [0.92 * size, 0.92 * size]), size / 10, style);
        }
      }
      const nodes = hasJumps || hasPoints ? nodeAt.filter((node) => node >= 0) : new Int32Array();
      drawJumps(grown(seen, 1), nodes, size);

      const places = replay.path.map((state) => placeAt(run.spots[state]));
      const path = lineThrough(hasPoints ? places : places.map(middle)).map(toScreen);
      const thickness = Math.max(size / 12, 3);
      if (size < TILE_SIZE) pen.line(path, { edge: "panel", width: thickness + 2 });
      pen.line(path, { edge: "path", width: thickness });
      if (hasPoints || size < TILE_SIZE) drawDots(grown(seen, 1), nodes, size);
      const hasNumbers = !hasPoints && size >= TILE_SIZE && drawNumbers(spots, size);
      if (replay.current >= 0 && size < TILE_SIZE) {
        pen.disc(path[path.length - 1], 0.4 * stage.em, { fill: "path", edge: "panel", width: 2 });
      }
      drawEnds(size, hasNumbers);
      if (inspector.spot >= 0) {
        const side = Math.max((hasPoints ? 0.4 : 0.92) * size, stage.em / 2);
        inspector.ring(stage, boxAt(toScreen(placeAt(inspector.spot)), [side, side]), side / 10);
      }
      if (size >= TILE_SIZE) drawAxes(cells, size);
      const advice = hasPoints ? "point at a corner" : "zoom in";
      const key = hasNumbers ? `${replay.key} in each cell` : `${advice} for ${replay.key}`;
      say("problem-note", `${width} × ${height}, ${key}`);
    },

    pick(point) {
      const at = stage.toView(point);
      if (hasPoints) {
        const node = nodeAt[nearestPoint(at)];
        return node === undefined ? null : { node };
      }
      if (!holds(extent, at)) return null;
      // Where cells are tiny, a node within a few pixels is meant rather than an empty cell.
      const reach = stage.camera.scale < TILE_SIZE ? Math.min(8 / stage.camera.scale, 40) : 0;
      const [left, top, right, bottom] = cellsIn(grown([...at, ...at], reach + 0.01));
      let [spot, nearest] = [0, Infinity];
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          const penalty = nodeIn(y * width + x) >= 0 ? 0 : 2 * reach;
          const away = distance(centre([x, y]), at) + penalty;
          if (away < nearest) [spot, nearest] = [y * width + x, away];
        }
      }
      const price = scene.prices[ground[spot] - PRICED];
      const kind = price === undefined ? ["wall", "", "water"][ground[spot]] : `×${short(price)}`;
      return { spot, name: `(${named(cellAt(spot))})`, ground: kind };
    },
  };
}

/**
 * A path with the turn of each jump, which runs diagonally and then straight. A direct line could
 * cross a wall.
 * @type {(cells: Point[]) => Point[]}
 */
function bent(cells) {
  return cells.flatMap(([u, v], at) => {
    const [x, y] = cells[at - 1] ?? [u, v];
    const diagonals = Math.min(Math.abs(u - x), Math.abs(v - y));
    /** @type {Point} */
    const turn = [x + diagonals * Math.sign(u - x), y + diagonals * Math.sign(v - y)];
    return [turn, cells[at]];
  });
}

/** @param {string} name Of a colour, whose computed value is `rgb(r, g, b)`. */
function pixelOf(name) {
  const channels = (colour(name).match(/\d+/g) ?? []).map(Number);
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}
