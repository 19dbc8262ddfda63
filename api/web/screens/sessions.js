// The sessions, and the report of one of them.

import { hrefOf } from "../client/address.js";
import { asBlob, coalesced } from "../client/api.js";
import { depletionView } from "../replay/depletion.js";
import { storyOf } from "../replay/lines.js";
import { h, patch } from "../ui/dom.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { saveFile } from "../ui/sharing.js";
import { counted, phrase, slugOf, when } from "../ui/words.js";
import { emptyScreen, indexView, readIndex } from "./index-list.js";

const FORMATS = [["html", "html", "Web page"], ["markdown", "md", "Markdown"], ["csv", "csv", "Spreadsheet"]];
const MOST_LINES = 500;
const COLUMNS = {
  Drawn: (one) => one.drawn,
  Played: (one) => one.committed.played,
  Burned: (one) => one.committed.burned,
  Paid: (one) => one.committed.paid,
  Discarded: (one) => one.committed.discarded,
  Rests: (one) => one.rests.length,
  "Conditions gained": (one) => phrase(one.conditions_gained),
  "Conditions lost": (one) => phrase(one.conditions_lost),
};

const titleOf = ({ number, title }) => (title ? `${number}. ${title}` : `Session ${number}`);

function totalsView(characters) {
  const columns = Object.entries(COLUMNS).filter(([, value]) => characters.some(value));
  if (!columns.length) return h("p.muted", "No card has moved.");
  const row = (one) => h("tr", h("th", { scope: "row" }, one.name), columns.map(([, value]) => h("td", value(one) || "–")));
  return h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": "Totals" },
    h("table.totals", h("thead", h("tr", h("td"), columns.map(([name]) => h("th", { scope: "col" }, name)))), h("tbody", characters.map(row))),
  );
}

function reportView(campaign, report) {
  const { session, interventions, story } = report;
  const download = ([format, suffix, label]) => {
    const save = async () => {
      const file = await campaign.get(`/sessions/${session.number}/report`, { format }, { read: asBlob });
      saveFile(`${slugOf(report.name)}-session-${session.number}.${suffix}`, file);
    };
    return h("button", { onclick: guarded(save) }, `↓ ${label}`);
  };
  return [
    h(
      "section.panel.stack",
      h("header", h("p.eyebrow", `${when(session.started)} · ${counted(story.length, "event")}`, !session.ended && " · running"), h("h2.display", titleOf(session))),
      session.summary && h("p.quote", session.summary),
      h("div.buttons", h("a.button.primary", { href: hrefOf(campaign.place("replay", { at: session.first })) }, "Replay it"), FORMATS.map(download)),
    ),
    h("section.panel.stack", h("h2", "Deck depletion"), depletionView(report)),
    h("section.panel.stack", h("h2", "Totals"), totalsView(Object.values(report.characters))),
    h("section.panel.stack", h("h2", "Where the GM stepped in"), interventions.length ? storyOf(campaign, interventions) : h("p.muted", "Nowhere.")),
    h(
      "section.panel",
      h(
        "details.fold",
        h("summary", "The story, line by line"),
        storyOf(campaign, story.slice(0, MOST_LINES)),
        story.length > MOST_LINES && h("p.hint", `These are the first ${MOST_LINES} lines. The downloads have them all.`),
      ),
    ),
  ];
}

export function sessionsScreen(root, campaign) {
  let place = {};
  const load = coalesced(async () => {
    try {
      const index = await readIndex(campaign, "session", place);
      if (!index.chosen) return patch(root, emptyScreen("No session yet", "Once the GM starts one, its report grows here."));
      const report = await campaign.get(`/sessions/${index.chosen}/report`);
      const entry = (session) => [h("b", titleOf(session)), h("small", when(session.started))];
      patch(root, h("div.columns.indexed", indexView(campaign, index, entry), h("div.main", reportView(campaign, report))));
    } catch (problem) {
      patch(root, refusalView(problem));
    }
  });
  return (next) => {
    place = next;
    load();
  };
}
