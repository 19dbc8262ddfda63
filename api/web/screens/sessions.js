// The sessions, and the report of one of them.

import { hrefOf, linkTo } from "../client/address.js";
import { asBlob } from "../client/api.js";
import { recapsView } from "../journal/page-view.js";
import { depletionView } from "../replay/depletion.js";
import { storyOf } from "../replay/lines.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { fileStem, saveFile, shareButton } from "../ui/sharing.js";
import { counted, phrase, when } from "../ui/words.js";
import { emptyScreen, numberedScreen } from "./index-list.js";

export const FORMATS = [["html", "html", "Web page"], ["markdown", "md", "Markdown"], ["csv", "csv", "Spreadsheet"]];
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

/** The report that is safe to pass on comes first. */
function filesView(campaign, { name, session }) {
  const download = (as, whose) => ([format, suffix, label]) => {
    const save = async () => {
      const file = await campaign.get(`/sessions/${session.number}/report`, { format, as }, { read: asBlob });
      saveFile(`${fileStem(name)}, session ${session.number} (${whose}).${suffix}`, file);
    };
    return h("button", { "aria-label": `↓ ${label}, ${whose}`, onclick: guarded(save) }, `↓ ${label}`);
  };
  const secrets = campaign.isGm ? "every hidden draw that you saw, and the notes written to you" : "your hidden draws, and your notes to the GM";
  return [
    h("h2", "Keep the report"),
    h("p.muted", "The public report holds only what the whole table saw, so it is safe to pass on."),
    h("div.buttons", FORMATS.map(download("public", "public"))),
    campaign.me.role !== "spectator" &&
      h(
        "details.fold",
        h("summary", "With your secrets"),
        h("div.stack.tight", h("p.notice", `This one also holds ${secrets}.`), h("div.buttons", FORMATS.map(download(undefined, "with secrets")))),
      ),
  ];
}

function reportView(campaign, report) {
  const { session, interventions, story } = report;
  return [
    h(
      "section.panel.stack",
      h("header", h("p.eyebrow", `${when(session.started)} · ${counted(story.length, "event")}`, !session.ended && " · running"), h("h2.display", titleOf(session))),
      session.summary && h("p.quote", session.summary),
      h(
        "div.buttons",
        h("a.button.primary", { href: hrefOf(campaign.place("replay", { at: session.first })) }, "Replay it"),
        shareButton("Share this session", linkTo(campaign.place("sessions", { session: session.number }))),
        h("a.button", { href: hrefOf(campaign.place("report")) }, "Report of all sessions"),
      ),
    ),
    recapsView(campaign, report),
    h("section.panel.stack", h("h2", "Deck depletion"), depletionView(report)),
    h("section.panel.stack", h("h2", "Totals"), totalsView(Object.values(report.characters))),
    h("section.panel.stack", filesView(campaign, report)),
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

export const sessionsScreen = (root, campaign) =>
  numberedScreen(root, campaign, {
    kind: "session",
    empty: () => emptyScreen("No session yet", "Once the GM starts one, its report grows here."),
    entry: (session) => [h("b", titleOf(session)), h("small", when(session.started))],
    view: async (number) => reportView(campaign, await campaign.get(`/sessions/${number}/report`)),
  });
