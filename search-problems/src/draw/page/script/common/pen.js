// Drawing on a canvas in the page's colours, in CSS pixels.

import { colour } from "./page.js";

/** @import { Box, Point } from "./geometry.js" */
/** @typedef {{fill?: string, edge?: string, width?: number, dash?: number[]}} Style */
/** @typedef {{weight?: number, isMono?: boolean}} Face */

/** Smaller text is left out. */
const LEAST_TEXT = 6;

/** @type {(size: number, face: Face) => string} */
const font = (size, { weight = 400, isMono }) =>
  `${weight} ${size}px ${isMono ? "ui-monospace, monospace" : "system-ui, sans-serif"}`;

/** @type {Map<string, number>} The tree measures the same words at every step. */
const textWidths = new Map();

export class Pen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {Point} size */
  clear(size) {
    const { canvas, context } = this;
    const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, { textAlign: "center", lineJoin: "round" });
  }

  /** @type {(path: Path2D, style: Style) => void} */
  paint(path, { fill, edge, width = 1, dash = [] }) {
    const { context } = this;
    if (fill) {
      context.fillStyle = colour(fill);
      context.fill(path);
    }
    if (edge) {
      Object.assign(context, { strokeStyle: colour(edge), lineWidth: width });
      context.setLineDash(dash);
      context.stroke(path);
      context.setLineDash([]);
    }
  }

  /** @type {(box: Box, radius: number, style: Style) => void} */
  box([left, top, right, bottom], radius, style) {
    const path = new Path2D();
    path.roundRect(left, top, right - left, bottom - top, radius);
    this.paint(path, style);
  }

  /** @type {(centre: Point, radius: number, style: Style) => void} */
  disc([x, y], radius, style) {
    // A tiny square looks the same, and is much faster to draw by the thousand.
    if (radius < 2 && style.fill) {
      this.context.fillStyle = colour(style.fill);
      return this.context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
    this.box([x - radius, y - radius, x + radius, y + radius], radius, style);
  }

  /** @type {(points: Point[], style: Style) => void} */
  line(points, style) {
    const path = new Path2D();
    for (const [x, y] of points) path.lineTo(x, y);
    this.paint(path, style);
  }

  /** @type {(centre: Point, width: number, style: Style) => void} Its top is a corner. */
  hexagon([x, y], width, style) {
    const [path, radius] = [new Path2D(), width / Math.sqrt(3)];
    for (let corner = 0; corner < 6; corner++) {
      const angle = (corner * Math.PI) / 3;
      path.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
    }
    path.closePath();
    this.paint(path, style);
  }

  /**
   * A disc with a letter or a digit in it.
   * @type {(letter: string, centre: Point, radius: number, fill?: string) => void}
   */
  marker(letter, centre, radius, fill = "ink") {
    this.disc(centre, radius, { fill, edge: "panel", width: radius / 7 });
    this.text(letter, centre, { size: 1.3 * radius, ink: "panel", weight: 700 });
  }

  /**
   * The width of a line of text, in ems.
   * @type {(text: string, face?: Face) => number}
   */
  measure(text, face = {}) {
    const key = `${face.weight} ${face.isMono} ${text}`;
    if (!textWidths.has(key)) {
      this.context.font = font(100, face);
      textWidths.set(key, this.context.measureText(text).width / 100);
    }
    return textWidths.get(key) ?? 0;
  }

  /**
   * Centred text. A halo clears what lies behind it.
   * @param {string} text
   * @param {Point} centre
   * @param {{size: number, ink?: string, halo?: string} & Face} style
   */
  text(text, [x, y], style) {
    const [{ context }, { size, ink = "ink", halo }] = [this, style];
    if (size < LEAST_TEXT || !text) return;
    context.font = font(size, style);
    if (halo) {
      Object.assign(context, { strokeStyle: colour(halo), lineWidth: size / 3 });
      context.strokeText(text, x, y + 0.35 * size);
    }
    context.fillStyle = colour(ink);
    context.fillText(text, x, y + 0.35 * size);
  }
}
