// Picking a deck, or bringing one as a file.

import { fill, h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { byName, labelOf } from "../ui/words.js";
import { deckDropzone } from "./deck-upload.js";
import { pickerField } from "./pickers.js";

export function deckField(campaign, spec) {
  const starters = Object.keys(campaign.game.starter_decks);
  const names = new Set(starters);
  // A click, unlike a change, is also heard on the deck that is chosen already.
  const holder = h("div", { onclick: ({ target }) => target.matches("input, select") && zone.reset() });
  let picker;
  function show(value) {
    const options = [...names].map((name) => ({ value: name, label: starters.includes(name) ? labelOf(name) : name }));
    picker = pickerField({ ...spec, schema: {}, value }, { options });
    fill(holder, picker.node);
  }
  show(typeof spec.value === "string" ? spec.value : undefined);
  guarded(async () => {
    for (const { name } of (await campaign.get("/decks")).decks.sort(byName)) names.add(name);
    if (names.size > starters.length) show(picker.read());
  })();
  const zone = deckDropzone(campaign, (name) => {
    names.add(name);
    show(name);
  });
  return { node: h("div.stack.tight", holder, zone.node), read: () => picker.read() };
}
