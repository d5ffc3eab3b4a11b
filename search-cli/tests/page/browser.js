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

/** The program's JSON for these arguments. */
export function search(...words) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1e8 };
  const { stdout, stderr, error } = spawnSync(program, [...words, "--json"], options);
  assert(stdout, error ?? stderr);
  return JSON.parse(stdout);
}

/** Draws a search and hands its page to `check`. A script error or a request fails the test. */
export async function withPage(words, check, options = {}) {
  const file = join(folder, "page.html");
  const report = search(...words, "--draw", file);
  const page = await browser.newPage({ offline: true, ...options });
  const [url, faults] = [pathToFileURL(file).href, []];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  try {
    await page.goto(url);
    await page.getByText("Press play").waitFor();
    await check(page, report, statSync(file).size);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** What the page shows in words, after moving the scrubber if a position is given. */
export function shown(page, position) {
  return page.evaluate((position) => {
    const find = (id) => document.getElementById(id);
    if (position !== undefined) {
      find("scrubber").value = position;
      find("scrubber").dispatchEvent(new Event("input"));
    }
    const rows = (id) =>
      [...find(id).rows].map((row) => [...row.cells].slice(1).map((cell) => cell.textContent));
    const [line, step] = ["line", "position"].map((id) => find(id).textContent);
    return { line, step, taken: rows("taken")[0], frontier: rows("frontier") };
  }, position);
}
