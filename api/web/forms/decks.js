// Picking a deck, or bringing one as a file.

import { fill, h } from "../ui/dom.js";
import { dropzone } from "../ui/dropzone.js";
import { guarded } from "../ui/refusal.js";
import { counted, labelOf } from "../ui/words.js";
import { askInDialog } from "./form.js";
import { pickerField } from "./pickers.js";

function askForSheet(file, sheets, upload) {
  const options = sheets.map((sheet) => ({ value: sheet, label: sheet }));
  const picker = pickerField({ schema: {}, label: "Sheet", value: sheets[0], required: true }, { options });
  return askInDialog("Which sheet holds the deck?", {
    content: [h("p.muted", `${file.name} has cards on ${counted(sheets.length, "sheet")}.`), picker.node],
    verb: "Read this sheet",
    submit: () => upload(picker.read()),
  });
}

/** `then` gets the name under which the file was kept. */
export function deckDropzone(campaign, then, isShared = () => false) {
  return dropzone("Drop a deck file here, or choose one: CSV, TSV, XLSX or JSON", ".csv,.tsv,.xlsx,.json", async (file) => {
    const stem = file.name.replace(/\.[^.]*$/, "");
    // The sheet is in the name, so that one workbook's decks do not replace each other.
    const upload = (sheet) =>
      campaign.post("/decks", undefined, { query: { name: sheet ? `${stem} (${sheet})` : stem, sheet, shared: isShared() }, body: file });
    const receipt = await upload().catch((problem) => (problem.sheets ? askForSheet(file, problem.sheets, upload) : Promise.reject(problem)));
    if (!receipt) return null;
    const { name, cards, ignored_columns: ignored } = receipt;
    await then(name);
    return [`${file.name} is now the deck “${name}”, of ${counted(cards, "card")}.`, ignored.length > 0 && ` Columns not read: ${ignored.join(", ")}.`];
  });
}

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
    for (const { name } of (await campaign.get("/decks")).decks) names.add(name);
    if (names.size > starters.length) show(picker.read());
  })();
  const zone = deckDropzone(campaign, (name) => {
    names.add(name);
    show(name);
  });
  return { node: h("div.stack.tight", holder, zone.node), read: () => picker.read() };
}
