// Bringing a deck as a file. It is shown as cards, with whatever the reader doubted, before anything is stored.

import { postingOnce } from "../client/keys.js";
import { lookOf } from "../games/looks.js";
import { cardFace } from "../table/card.js";
import { fill, h } from "../ui/dom.js";
import { dropzone } from "../ui/dropzone.js";
import { entriesWhere } from "../ui/values.js";
import { byName, counted, isAmong, listed } from "../ui/words.js";
import { askInDialog } from "./form.js";
import { pickerField } from "./pickers.js";
import { booleanField, textField } from "./scalars.js";

const LONGEST_NAME = 200;
const NOT_ON_THE_FACE = ["copies", "custom_strip"];

function askForSheet(file, sheets, preview) {
  const options = sheets.map((sheet) => ({ value: sheet, label: sheet }));
  const picker = pickerField({ schema: {}, label: "Sheet", required: true }, { options });
  return askInDialog("Which sheet holds the deck?", {
    content: [h("p.muted", `${file.name} has cards on ${counted(sheets.length, "sheet")}.`), picker.node],
    verb: "Read this sheet",
    submit: () => preview({ sheet: picker.read() }),
  });
}

function previewView(game, { cards, designs, ignored_columns: ignored, warnings = [] }) {
  const design = (one) =>
    h("li", cardFace(entriesWhere(one, (name) => !NOT_ON_THE_FACE.includes(name)), lookOf(game)), h("b", `× ${one.copies}`));
  return [
    warnings.map((warning) => h("p.notice", warning)),
    ignored.length > 0 && h("p.notice", `Columns not read: ${listed(ignored)}.`),
    h("h3", counted(cards, "card")),
    h("ul.deck-preview", designs.toSorted(byName).map(design)),
  ];
}

/** Gives the upload's answer, or undefined if the person backs out. */
function confirm(campaign, file, { how, read }, ownNames) {
  const starters = Object.keys(campaign.game.starter_decks);
  const stem = file.name.replace(/\.[^.]*$/, "").slice(0, LONGEST_NAME / 2);
  // The sheet is in the name, so that one workbook's decks do not replace each other.
  const wanted = how.sheet ? `${stem} (${how.sheet})` : stem;
  const value = isAmong(wanted, starters) ? `${wanted} (edited)` : wanted;
  const name = textField({ schema: { maxLength: LONGEST_NAME }, label: "The deck's name", value, required: true, taken: () => starters });
  const shared = booleanField({ schema: {}, label: "Share it with the whole table" });
  const replacing = h("div", { role: "status" });
  const warn = () => fill(replacing, ownNames.includes(name.read()) && h("p.notice", "This replaces your deck of that name. Characters keep the cards that they have."));
  warn();
  const send = postingOnce((query, options) => campaign.post("/decks", undefined, { ...options, query, body: file }));
  return askInDialog(file.name, {
    content: [h("div.stack.tight", { oninput: warn }, name.node, replacing, shared.node), h("div.stack.tight", previewView(campaign.game, read))],
    verb: "Keep this deck",
    submit: () => send({ ...how, name: name.read(), shared: shared.read() }),
  });
}

/** `then` gets the name under which the deck was kept. */
export function deckDropzone(campaign, then) {
  return dropzone("Drop a deck file here, or choose one: CSV, TSV, XLSX or JSON", ".csv,.tsv,.xlsx,.json", async (dropped) => {
    // What is stored must be what was shown, even if the file is saved again meanwhile.
    const file = new File([await dropped.arrayBuffer()], dropped.name);
    const preview = async (how) => ({ how, read: await campaign.post("/deck-previews", undefined, { query: how, body: file }) });
    const previewed = await preview({}).catch((problem) => (problem.sheets ? askForSheet(file, problem.sheets, preview) : Promise.reject(problem)));
    const { decks } = await campaign.get("/decks");
    const ownNames = decks.filter(({ uploader }) => uploader === campaign.me.id).map(({ name }) => name);
    const receipt = previewed && (await confirm(campaign, file, previewed, ownNames));
    if (!receipt) return `${file.name} was not kept.`;
    await then(receipt.name);
    return `${file.name} is now the deck “${receipt.name}”, of ${counted(receipt.cards, "card")}.`;
  });
}
