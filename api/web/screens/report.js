// The report of the whole campaign, or of a range of its sessions.

import { go, hrefOf, numberIn } from "../client/address.js";
import { asBlob } from "../client/api.js";
import { keptReading } from "../client/reading.js";
import { cardBars, successRate, trendsView } from "../reports/trends.js";
import { fill, h, patch } from "../ui/dom.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { fileStem, saveFile } from "../ui/sharing.js";
import { counted, figure } from "../ui/words.js";
import { FORMATS } from "./sessions.js";

const MOST_CHARACTERS = 30;
const MOST_ROWS = 100;

const spanOf = ({ periods }) => (periods.length > 1 ? `Sessions ${periods[0].first} to ${periods.at(-1).last}` : `Session ${periods[0].first}`);

function tableView(title, headings, items, cells) {
  const row = (item) => h("tr", h("th", { scope: "row" }, item.name), cells(item).map((cell) => h("td", cell)));
  const table = h("table.totals", h("thead", h("tr", h("td"), headings.map((name) => h("th", { scope: "col" }, name)))), h("tbody", items.slice(0, MOST_ROWS).map(row)));
  return (
    items.length > 0 &&
    h(
      "details.fold",
      { key: title },
      h("summary", counted(items.length, title)),
      h("div.scroller", { tabindex: 0, role: "group", "aria-label": `${title}s` }, table),
      items.length > MOST_ROWS && h("p.hint", `These are the first ${MOST_ROWS}. The downloads have them all.`),
    )
  );
}

function characterView(report, id, character) {
  const cardCells = (card) => [figure(card.total.uses), successRate(card.total), figure(card.total.damage_dealt), cardBars(report.periods, card)];
  return h(
    "article.panel.stack",
    { key: id, "aria-label": character.name },
    h("h2", character.name),
    trendsView(report, character),
    tableView("card", ["Uses", "Success", report.damage_name, "Over time"], character.cards, cardCells),
    tableView("Condition", ["Gained", "Lost"], character.conditions, ({ gained, lost }) => [figure(gained), figure(lost)]),
  );
}

function reportView(campaign, report, query) {
  const characters = Object.entries(report.characters);
  const length = report.periods[0].last - report.periods[0].first + 1;
  function download([format, suffix, label]) {
    const save = async () => {
      const file = await campaign.get("/report", { ...query, at: report.position, format, as: "public" }, { read: asBlob });
      saveFile(`${fileStem(report.name)}, ${spanOf(report).toLowerCase()}.${suffix}`, file);
    };
    return h("button", { onclick: guarded(save) }, `↓ ${label}`);
  }
  return [
    h(
      "section.panel.stack",
      h("header", h("p.eyebrow", `As of event ${figure(report.position)}`), h("h2.display", spanOf(report))),
      h("p.muted", `Each bar is ${length > 1 ? `up to ${length} sessions` : "one session"}. The files hold only what the whole table saw.`),
      h("div.buttons", FORMATS.map(download)),
      !report.complete && h("p.notice", "Some cards and Conditions have no row. A report of fewer sessions has them."),
    ),
    characters.slice(0, MOST_CHARACTERS).map(([id, character]) => characterView(report, id, character)),
    !characters.length && h("p.muted", "Nobody has acted yet."),
    characters.length > MOST_CHARACTERS && h("p.hint", `These are the ${MOST_CHARACTERS} who did the most. The downloads have everyone.`),
  ];
}

export function reportScreen(root, campaign) {
  const bound = (placeholder) => h("input", { type: "number", min: 1, placeholder });
  const [first, last, body] = [bound("1"), bound("Latest"), h("div.main", h("p.muted", { role: "status" }, "Adding up the sessions…"))];
  let query = null;

  async function read() {
    const asked = query;
    // A long campaign takes as long as it takes.
    const report = await campaign.get("/report", asked, { read: (answer) => answer.json() });
    if (asked === query) patch(body, reportView(campaign, report, asked));
  }
  const load = keptReading(campaign, root, read, (problem) => patch(body, refusalView(problem)));

  function show(event) {
    event.preventDefault();
    const place = campaign.place("report", { first: first.value, last: last.value });
    if (hrefOf(place) === location.hash) load();
    else go(place);
  }

  const field = (label, input) => h("label.field", h("span.label", label), input);
  fill(root, h("div.main", h("form.range", { onsubmit: show }, field("From session", first), field("To session", last), h("button", { type: "submit" }, "Show")), body));
  return (place) => {
    const wanted = { first: numberIn(place.first), last: numberIn(place.last), at: numberIn(place.at) };
    // It reads the whole log, so it is not read again at every move.
    if (JSON.stringify(wanted) === JSON.stringify(query)) return;
    query = wanted;
    [first.value, last.value] = [wanted.first ?? "", wanted.last ?? ""];
    load();
  };
}
