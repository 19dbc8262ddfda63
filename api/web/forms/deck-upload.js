// Bringing a deck as a file. It is shown as cards, with whatever the reader doubted, before anything is stored.

import { coalesced, Problem } from "../client/api.js";
import { postingOnce } from "../client/keys.js";
import { lookOf } from "../games/looks.js";
import { cardFace } from "../table/card.js";
import { fill, h } from "../ui/dom.js";
import { dropzone } from "../ui/dropzone.js";
import { refusalView } from "../ui/refusal.js";
import { entriesWhere } from "../ui/values.js";
import { byName, counted, isAmong, listed } from "../ui/words.js";
import { askInDialog } from "./form.js";
import { pickerField } from "./pickers.js";
import { booleanField, textField } from "./scalars.js";

const LONGEST_NAME = 200;
const NOT_ON_THE_FACE = ["copies", "custom_strip"];
const ENCODINGS = {
  "windows-1252": "Western European (Windows)",
  macintosh: "Western European (Mac)",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  cp874: "Thai",
  cp932: "Japanese",
  cp949: "Korean",
  gb18030: "Chinese, simplified",
  cp950: "Chinese, traditional",
};

const picker = (spec, entries) => pickerField(spec, { options: entries.map(([value, label]) => ({ value, label })) });

function cardsView(game, { cards, designs }) {
  const design = (one) =>
    h("li", cardFace(entriesWhere(one, (name) => !NOT_ON_THE_FACE.includes(name)), lookOf(game)), h("b", `× ${one.copies}`));
  return [h("h3", counted(cards, "card")), h("ul.deck-preview", designs.toSorted(byName).map(design))];
}

const doubtsView = ({ warnings, ignored_columns: ignored }) =>
  [...warnings, ignored.length > 0 && `Columns not read: ${listed(ignored)}.`].filter(Boolean).map((doubt) => h("p.notice", doubt));

/** The fields that say how a deck is kept. `ownNames` are those of the person's earlier uploads. */
function keepingFields(campaign, wanted, ownNames) {
  const starters = Object.keys(campaign.game.starter_decks);
  const value = isAmong(wanted, starters) ? `${wanted} (edited)` : wanted;
  const name = textField({ schema: { maxLength: LONGEST_NAME }, label: "The deck's name", value, required: true, taken: () => starters });
  const shared = booleanField({ schema: {}, label: "Share it with the whole table" });
  const replacing = h("div.notices", { role: "status" });
  const warn = () => fill(replacing, ownNames.includes(name.read()) && h("p.notice", "This replaces your deck of that name. Characters keep the cards that they have."));
  warn();
  return { node: h("div.stack.tight", { oninput: warn }, name.node, replacing, shared.node), read: () => ({ name: name.read(), shared: shared.read() }) };
}

/** Gives the upload's answer, or undefined if the person backs out. If the file then stands refused, the refusal is thrown. */
async function review(campaign, file, ownNames) {
  const [sheetHolder, doubts, keepingHolder, cards] = [h("div.notices"), h("div.stack.tight.notices"), h("div.notices"), h("div.deck-cards.stack.tight")];
  const encoding = picker({ schema: {}, label: "If letters are wrong, the file's encoding", blank: "Choose…" }, Object.entries(ENCODINGS));
  const encodingHolder = h("div", { hidden: true }, encoding.node);
  const stem = [...file.name.replace(/\.[^.]*$/, "")].slice(0, LONGEST_NAME / 4).join("");
  let [sheet, keeping, shown] = [null, null, {}];

  const preview = coalesced(async () => {
    const how = { sheet: sheet?.read(), encoding: encoding.read() };
    const answer = await campaign.post("/deck-previews", undefined, { query: how, body: file }).catch((problem) => problem);
    if (answer.sheets && !sheet) {
      sheet = picker({ schema: {}, label: "Which sheet holds the deck?", required: true }, answer.sheets.map((one) => [one, one]));
      return fill(sheetHolder, sheet.node);
    }
    const refusal = answer instanceof Problem && answer;
    // The sheet is in the name, so that one workbook's decks do not replace each other.
    if (!keeping || how.sheet !== shown.how.sheet) keeping = keepingFields(campaign, how.sheet ? `${stem} (${how.sheet})` : stem, ownNames);
    shown = { how, refusal };
    if (!/\.xlsx$/i.test(file.name) && (refusal || answer.warnings.length)) encodingHolder.hidden = false;
    fill(doubts, refusal ? [refusalView(refusal), h("p", "Nothing was kept. Close this, mend the file, and bring it again.")] : doubtsView(answer));
    fill(keepingHolder, !refusal && keeping.node);
    fill(cards, !refusal && cardsView(campaign.game, answer));
  });
  sheetHolder.onchange = encodingHolder.onchange = preview;
  await preview();

  const send = postingOnce((query, options) => campaign.post("/decks", undefined, { ...options, query, body: file }));
  const receipt = await askInDialog(file.name, {
    content: [sheetHolder, doubts, encodingHolder, keepingHolder, cards],
    verb: "Keep this deck",
    submit() {
      if (!cards.hasChildNodes()) throw new Problem({ detail: "There is no deck to keep yet. Mend the file, and bring it again." });
      return send({ ...shown.how, ...keeping.read() });
    },
  });
  if (shown.refusal) throw shown.refusal;
  return receipt;
}

/** `then` gets the name under which the deck was kept. */
export function deckDropzone(campaign, then) {
  return dropzone("Drop a deck file here, or choose one: CSV, TSV, XLSX or JSON", ".csv,.tsv,.txt,.xlsx,.json", async (dropped) => {
    // What is stored must be what was shown, even if the file is saved again meanwhile.
    const bytes = await dropped.arrayBuffer().catch(() => Promise.reject(new Problem({ detail: `${dropped.name} cannot be read as a file.` })));
    const { decks } = await campaign.get("/decks");
    const ownNames = decks.filter(({ uploader }) => uploader === campaign.me.id).map(({ name }) => name);
    const receipt = await review(campaign, new File([bytes], dropped.name), ownNames);
    if (!receipt) return `${dropped.name} was not kept.`;
    await then(receipt.name);
    return `${dropped.name} is now the deck “${receipt.name}”, of ${counted(receipt.cards, "card")}.`;
  });
}
