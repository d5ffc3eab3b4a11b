// What can be read at each size of screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  EXERCISE,
  jugs,
  resize,
  SCREENS,
  sample,
  shown,
  showPanel,
  texts,
  withPage,
  write,
} from "./browser.js";

const LONG = "A name that goes on and on for much longer than any card is wide";
write("long.csv", `S,${LONG} 1,1\nS,${LONG} 2,2\n${LONG} 1,G,3`);

/** The arguments of each kind of page, and the positions at which it is checked. */
const PAGES = {
  Romania: [["romania"], [0, 4, 7]],
  "IDA*": [["romania", "-a", "ida"], [12]],
  RBFS: [["romania", "-a", "rbfs"], [5]],
  "the exercise": [EXERCISE, [2, 7]],
  "long names": [["graph", "long.csv", "--from", "S", "--to", "G"], [1]],
  "a grid": [
    ["grid", "-a", "bfs", "--tree"],
    [3, 30],
  ],
  "a grid of 8 moves": [
    ["grid", sample("maze.txt"), "--moves", "8"],
    [9, 99],
  ],
  hexagons: [
    ["grid", sample("keep.txt"), "--moves", "6"],
    [9, 99],
  ],
  "any angle": [
    ["grid", sample("keep.txt"), "--moves", "any", "--size", "2"],
    [3, 99],
  ],
  tiles: [
    ["tiles", "4 1 3 / 7 2 6 / _ 5 8"],
    [4, 99],
  ],
  jugs: [jugs(2, "-a", "bfs"), [7, 99]],
  "no solution": [jugs(5), [99]],
};

/** Fails if two texts on a canvas overlap, or one is tiny. */
function assertLegible(all, where) {
  const seen = all.filter(({ isWhole }) => isWhole);
  assert(seen.length > 0, where);
  for (const [at, a] of seen.entries()) {
    assert(a.size >= 8, `${where}: "${a.text}" is ${a.size} px`);
    for (const b of seen.slice(at + 1)) {
      const isApart =
        a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
      assert(isApart, `${where}: "${a.text}" covers "${b.text}"`);
    }
  }
}

/** The parts of the page that are cut off or need scrolling. */
const clipped = (page) =>
  page.$$eval("html, #words, .cards, footer, #legend", (parts) =>
    parts
      .filter(
        (part) =>
          part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1,
      )
      .map((part) => part.id || part.tagName),
  );

for (const [kind, [words, positions]] of Object.entries(PAGES)) {
  test(`nothing overlaps or is cut off: ${kind}`, () =>
    withPage(words, async (page) => {
      for (const [name, screen] of Object.entries(SCREENS)) {
        await resize(page, screen);
        for (const id of words[0] === "program" ? ["tree"] : ["problem", "tree"]) {
          await showPanel(page, id);
          for (const position of positions) {
            const where = `the ${id} at ${position} on a ${name}`;
            await shown(page, position);
            assertLegible(await texts(page, id), where);
            if (kind !== "long names") assert.deepEqual(await clipped(page), [], where);
          }
        }
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.width);
      }
    }));
}

test("a small search shows its whole frontier, and fills the tree's panel", () =>
  withPage(PAGES["a grid"][0], async (page) => {
    for (const [name, screen] of Object.entries(SCREENS)) {
      await resize(page, screen);
      await showPanel(page, "tree");
      const { frontier } = await shown(page, 3);
      assert.deepEqual(
        frontier.map(({ tag }) => tag),
        ["", "", "", "", "new", "new", "new"],
        name,
      );
      const names = (await texts(page, "tree")).filter(({ text }) => text.startsWith("("));
      assert.equal(names.filter(({ isWhole }) => isWhole).length, 10, name);
      assert(names[0].size >= Math.max(screen.width / 60, 11), `${names[0].size} px on a ${name}`);
    }
  }));

test("a long frontier shows the next node and the new ones, and counts the rest", () =>
  withPage(PAGES["a grid"][0], async (page) => {
    const all = (await shown(page, 60, { isUnfolded: true })).frontier;
    const isNew = ({ tag }) => tag === "new";
    for (const screen of Object.values(SCREENS)) {
      await resize(page, screen);
      const { frontier } = await shown(page, 60);
      assert.deepEqual(frontier[0], all[0]);
      assert.deepEqual(frontier.filter(isNew), all.filter(isNew));
      const gaps = await page.locator("#frontier .gap").allTextContents();
      const hidden = gaps.reduce((sum, gap) => sum + Number.parseInt(gap, 10), 0);
      assert(hidden > 0);
      assert.equal(frontier.length + hidden, all.length);
    }
  }));

test("Romania shows its 20 names at every size, and its 23 costs but on a phone", () =>
  withPage(["romania"], async (page) => {
    await shown(page, 4);
    for (const [name, screen] of Object.entries(SCREENS)) {
      await resize(page, screen);
      const labels = (await texts(page, "problem")).filter(({ isWhole }) => isWhole);
      const count = (form) => labels.filter(({ text }) => form.test(text)).length;
      assert.equal(count(/^[A-Z][a-z]/), 20, name);
      assert(
        count(/^\d+$/) >= (name.startsWith("phone") ? 20 : 23),
        `${count(/^\d+$/)} on a ${name}`,
      );
    }
  }));

test("a node of a grid of 8 moves shows its whole sum", () =>
  withPage(PAGES["a grid of 8 moves"][0], async (page) => {
    const { taken } = await shown(page, 9);
    assert.match(taken.detail, /^[\d.]+ \+ [\d.]+ = \d+\.\d\d$/);
    assert(
      (await texts(page, "tree")).some(({ text, isWhole }) => text === taken.detail && isWhole),
    );
  }));
