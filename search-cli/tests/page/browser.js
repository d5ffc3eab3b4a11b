// Runs the program, and opens the pages that it writes in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const built = fileURLToPath(new URL("../../../target", import.meta.url));
const program = join(process.env.CARGO_TARGET_DIR ?? built, "debug", "search");
const folder = mkdtempSync(join(tmpdir(), "search-page-"));

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((path) => ["chromium", "chromium-browser"].map((name) => join(path, name)))
  .find(existsSync);
assert(executablePath, "chromium is not on PATH");
// Chromium refuses to run its sandbox as root.
const chromiumSandbox = process.getuid?.() !== 0;
const browser = await chromium.launch({ executablePath, chromiumSandbox, args: ["--disable-gpu"] });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function write(name, text) {
  writeFileSync(join(folder, name), text);
}

export const sample = (name) =>
  fileURLToPath(new URL(`../../../docs/samples/${name}`, import.meta.url));

/** The water jugs, which no amount above 4 litres solves. */
export const jugs = (litres, ...options) => {
  const script = fileURLToPath(new URL("jugs.js", import.meta.url));
  return ["program", ...options, "--", process.execPath, script, `${litres}`];
};

/** The exercise of docs/teaching.md. */
export const EXERCISE = [
  ...["graph", sample("roads.csv"), "--estimates", sample("estimates.csv")],
  ..."--from Home --to Work -a astar --ties name".split(" "),
];

export const SCREENS = {
  desktop: { width: 1920, height: 1080 },
  projector: { width: 1280, height: 720 },
  "old projector": { width: 1024, height: 768 },
  phone: { width: 360, height: 640 },
  "phone on its side": { width: 640, height: 360 },
};

/** The program's JSON for a problem, with further options. */
export function search([problem, ...words], ...more) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1e8 };
  const all = [problem, "--json", ...more, ...words];
  const { stdout, stderr, error } = spawnSync(program, all, options);
  assert(stdout, error ?? stderr);
  return JSON.parse(stdout.split("\n")[0]);
}

/** Runs in the page. Each canvas keeps the text and the lines that are on it, as the browser drew them. */
function recordCanvases() {
  const { prototype } = CanvasRenderingContext2D;
  const watch = (method, record) => {
    const original = prototype[method];
    prototype[method] = function (...values) {
      record(this, ...values);
      return original.apply(this, values);
    };
  };
  watch("reset", ({ canvas }) => Object.assign(canvas, { texts: [], widths: [] }));
  watch("stroke", (pen) => pen.canvas.widths.push(pen.lineWidth * pen.getTransform().a));
  watch("fillText", (pen, text, x, y) => {
    const ink = pen.measureText(text);
    const [left, right] = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
    const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    const size = Number(pen.font.match(/([\d.]+)px/)[1]);
    pen.canvas.texts.push({ text: text.replaceAll("\u2009", " "), size, left, top, right, bottom });
  });
}

/** Draws a search and hands its page to `check`. A script error or a request fails the test. */
export async function withPage(words, check, options = {}) {
  const file = join(folder, "page.html");
  const report = search(words, "--draw", file);
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  const [url, faults] = [pathToFileURL(file).href, []];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  try {
    page.setDefaultTimeout(15_000);
    await page.addInitScript(recordCanvases);
    await page.goto(url);
    await opened(page);
    await check(page, report, statSync(file).size);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export const opened = (page) => page.locator("#title:not(:empty)").waitFor();

/** Waits until the page has answered a change of size. */
export const settled = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

export async function resize(page, screen) {
  await page.setViewportSize(screen);
  await settled(page);
}

/** Brings up a panel where only one fits. */
export async function showPanel(page, id) {
  if (await page.locator(`#${id}`).isVisible()) return;
  await page.locator(`#panels [value=${id}]`).click();
  await settled(page);
}

/** The text on a canvas, with its place in the window and whether the canvas shows all of it. */
export function texts(page, id) {
  return page.locator(`#${id}`).evaluate((canvas) => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    return canvas.texts.map((text) => ({
      ...text,
      x: x + (text.left + text.right) / 2,
      y: y + (text.top + text.bottom) / 2,
      isWhole: text.left >= 0 && text.top >= 0 && text.right <= width && text.bottom <= height,
    }));
  });
}

export async function textAt(page, id, wanted) {
  const found = (await texts(page, id)).find(({ text }) => text === wanted);
  assert(found, `${wanted} is not on the ${id}`);
  return found;
}

/** What the page shows in words, after moving the scrubber if a position is given. */
export function shown(page, position, { isUnfolded = false } = {}) {
  return page.evaluate(
    ([position, isUnfolded]) => {
      const find = (id) => document.getElementById(id);
      if (position !== undefined) {
        find("scrubber").value = position;
        find("scrubber").dispatchEvent(new Event("input"));
      }
      if (isUnfolded) document.querySelector("#frontier .gap")?.click();
      const cards = (selector) =>
        [...document.querySelectorAll(selector)].map((card) => {
          const [name, detail, tag] = [".name", ".detail", ".tag"].map((part) =>
            card.querySelector(part).textContent.replaceAll("\u2009", " "),
          );
          return { name, detail, tag };
        });
      const ids = ["verdict", "line", "bound", "position"];
      const [verdict, line, bound, step] = ids.map((id) => find(id).textContent);
      const [taken] = cards("#frontier .taken");
      const [frontier, path] = [cards("#frontier .open"), cards("#path .card")];
      return { verdict, line, bound, step, taken, frontier, path };
    },
    [position, isUnfolded],
  );
}
