// Picking a deck, or bringing one as a file.

import { fill, h } from "../ui/dom.js";
import { dropzone } from "../ui/dropzone.js";
import { guarded } from "../ui/refusal.js";
import { labelOf } from "../ui/words.js";
import { pickerField } from "./pickers.js";

/** `then` gets the name under which the file was kept. */
export function deckDropzone(campaign, then, isShared = () => false) {
  return dropzone("Drop a deck file here, or choose one: CSV, TSV, XLSX or JSON", ".csv,.tsv,.xlsx,.json", async (file) => {
    const name = file.name.replace(/\.[^.]*$/, "");
    await campaign.post("/decks", undefined, { query: { name, shared: isShared() }, body: file });
    await then(name);
    return `${file.name} is now the deck “${name}”.`;
  });
}

export function deckField(campaign, spec) {
  const starters = Object.keys(campaign.game.starter_decks);
  const names = new Set(starters);
  const holder = h("div");
  let picker;
  function show(value) {
    const options = [...names].map((name) => ({ value: name, label: starters.includes(name) ? labelOf(name) : name }));
    picker = pickerField({ ...spec, schema: {}, value, blank: "Leave" }, { options });
    fill(holder, picker.node);
  }
  show(typeof spec.value === "string" ? spec.value : undefined);
  guarded(async () => {
    for (const { name } of (await campaign.get("/decks")).decks) names.add(name);
    if (names.size > starters.length) show(picker.read());
  })();
  const zone = deckDropzone(campaign, (name) => {
    names.add(name);
    show(name);
  });
  return { node: h("div.stack.tight", holder, zone), read: () => picker.read() ?? spec.value };
}
