// The page of a traveller's walk. Choosing a change of plan picks it out in the picture.

import { bindKeys, element, make, say, startHeader } from "../common/page.js";

/** @param {{title: string, heading: string, replans: string[]}} page */
function openWalk(page) {
  const plans = element("picture").querySelectorAll(".plan");
  /** With -1, all plans are shown alike. */
  let chosen = -1;

  /** @param {number} index */
  function choose(index) {
    chosen = Math.max(-1, Math.min(index, buttons.length - 1));
    for (const [at, button] of buttons.entries()) {
      button.ariaPressed = `${at === chosen}`;
      plans[at]?.classList.toggle("chosen", at === chosen);
    }
    buttons[chosen]?.scrollIntoView({ block: "nearest" });
  }

  const buttons = page.replans.map((line, index) => {
    const button = make("button", "", make("b", "", `${index + 1}. `), line);
    button.addEventListener("click", () => choose(index === chosen ? -1 : index));
    element("replans").append(make("li", "", button));
    return button;
  });
  bindKeys({
    ArrowLeft: () => choose(chosen - 1),
    ArrowRight: () => choose(chosen + 1),
    Escape: () => choose(-1),
  });
  startHeader(page.title, () => {});
  say("heading", page.heading);
  choose(-1);
}

openWalk(JSON.parse(element("data").textContent));
