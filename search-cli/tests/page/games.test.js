// Hexagons and points lie where the pointer finds them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sample, shown, textAt, withPage } from "./browser.js";

/** The inspector's heading at a `place`. It and the `goal` are in cells from the start's marker. */
async function headingAt(page, goal, place) {
  const [start, end] = [await textAt(page, "problem", "S"), await textAt(page, "problem", "G")];
  const [x, y] = ["x", "y"].map(
    (axis, at) => start[axis] + ((end[axis] - start[axis]) * place[at]) / goal[at],
  );
  await page.mouse.move(x, y);
  return page.locator("#inspector h3").textContent();
}

test("odd rows of hexagons lie half a cell to the right", () =>
  withPage(["grid", sample("keep.txt"), "--moves", "6", "--from", "2,2"], async (page) => {
    // Both markers make way for a number alike.
    await shown(page, 999);
    assert.match(await headingAt(page, [6.5, 3], [0.1, 1.4]), /^\(1,3\)/);
  }));

test("a path at any angle has its nodes at the corners of walls", () =>
  withPage(["grid", sample("keep.txt"), "--moves", "any"], async (page) => {
    await shown(page, 999);
    assert.match(await headingAt(page, [8, 5], [9.5, 3.5]), /^\(10,4\) closed/);
  }));
