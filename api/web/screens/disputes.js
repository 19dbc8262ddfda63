// The disputes, and one of them with its statements and its evidence.

import { eventLink, storyOf } from "../replay/lines.js";
import { disputeControls } from "../replay/ruling.js";
import { boardView } from "../table/board.js";
import { characterPanel } from "../table/character.js";
import { Scene } from "../table/scene.js";
import { h } from "../ui/dom.js";
import { ruleView } from "../ui/refusal.js";
import { counted, labelOf, when } from "../ui/words.js";
import { emptyScreen, numberedScreen } from "./index-list.js";

const VERDICTS = { stands: "Ruled: it stands", corrected: "Ruled: corrected", rewound: "Ruled: rewound", retconned: "Ruled: the past was changed" };

const standing = ({ status, ruling, superseded_by }) => (superseded_by ? "Ruling undone" : (VERDICTS[ruling?.verdict] ?? labelOf(status)));

const saying = (said, what, kind) =>
  said && h("li", { key: said.position, class: kind }, h("p.byline", h("b", said.name), what, h("time", when(said.time))), h("p", said.text));

function comparison(campaign, { before, after, changes, events }) {
  const concerned = new Set([...changes, ...events].map(({ character }) => character));
  const side = (title, table, earlier) => {
    const scene = new Scene(campaign, table, { before: earlier, moment: { at: table.position } });
    return h(
      "section.half",
      { "aria-label": title },
      h("h3", title, " ", eventLink(campaign, table.position)),
      boardView(scene),
      h("div.stack", Object.keys(table.characters).filter((id) => concerned.has(id)).map((id) => characterPanel(scene, id))),
    );
  };
  return h("div.comparison.past", before && side("Before", before), side("After", after, before));
}

function disputeView(campaign, dispute) {
  const { evidence, repair } = dispute;
  return [
    h(
      "section.panel.stack",
      h("header.who", h("h2.display", `Dispute ${dispute.number}`), h("span.tag", standing(dispute))),
      storyOf(campaign, evidence.events),
      evidence.omitted > 0 && h("p.hint", `And ${counted(evidence.omitted, "more event")}, which Replay has.`),
      h(
        "ol.thread",
        saying(dispute.opened, "claims", "claim"),
        dispute.statements.map((said) => saying(said)),
        saying(dispute.withdrawal, "withdrew it"),
        saying(dispute.ruling, VERDICTS[dispute.ruling?.verdict]?.toLowerCase(), "ruling"),
      ),
      repair.length > 0 && storyOf(campaign, repair),
      dispute.superseded_by && h("p.notice", "The rewind at ", eventLink(campaign, dispute.superseded_by), " undid this ruling. Today's table does not follow it."),
      disputeControls(campaign, dispute),
    ),
    h(
      "section.panel.stack",
      h("h2", "What changed"),
      evidence.changes.length ? h("ul.changes", evidence.changes.map(({ text }) => h("li", text))) : h("p.muted", "Nothing on the table."),
    ),
    comparison(campaign, evidence),
    evidence.rules.length > 0 && h("section.panel.stack", h("h2", "The rules applied"), evidence.rules.map(({ id }) => ruleView(campaign.game, id))),
  ];
}

export const disputesScreen = (root, campaign) =>
  numberedScreen(root, campaign, {
    kind: "dispute",
    empty: () => emptyScreen("Nothing is in dispute", "To question a move, select its line in the log and choose “Dispute this”."),
    entry: (one) => [h("b", `${one.number}. ${one.claim}`), h("small", standing(one))],
    // The one that has waited longest for a ruling.
    first: async () => (await campaign.get("/disputes", { status: "open", limit: 1 })).disputes[0]?.number,
    view: async (number) => disputeView(campaign, await campaign.get(`/disputes/${number}`)),
  });
