// What waits beside the play: each request with its own buttons, and anything to do with a real deck.

import { isOfCards } from "../forms/schema.js";
import { said } from "../replay/lines.js";
import { faceOf } from "../table/card.js";
import { h } from "../ui/dom.js";
import { deckNotices } from "./deck-keeping.js";
import { Draft } from "./draft.js";
import { openButton, sendButton } from "./move-buttons.js";

/** The cards that a request names, as far as the reader may know them. */
function cardsNamed({ campaign, table }, { command, character, body }) {
  const { properties } = campaign.command(command).schema;
  const ids = Object.keys(body).filter((name) => name !== "drawn" && isOfCards(properties[name])).flatMap((name) => body[name]);
  return ids.map((id) => faceOf(table, table.characters[character]?.owner, { id }).name).filter(Boolean);
}

/** The play that approving a take-back would undo, so that the GM need not look it up. */
function askedBack({ campaign }, { command, request, body }) {
  if (command !== "take-back") return null;
  const events = campaign.recent.filter((event) => event.position > body.to && event.position < request && !event.superseded && campaign.command(event.command.name)?.editable);
  return events.length > 0 && `${campaign.recent[0].position > body.to + 1 ? "… " : ""}${said(events)}`;
}

/** Its words are those of the line that waits for it, which come in the requests' order. */
export function requestsView(decision) {
  const { scene, campaign } = decision;
  const waits = scene.table.waiting_for.filter((wait) => wait.commands.includes("approve"));
  const row = (request, index) => {
    if (!campaign.isGm && request.member !== campaign.me.id) return null;
    const offered = (command) => scene.actions.find((action) => action.command === command && action.example.request === request.request);
    const [approve, decline] = [offered("approve"), offered("decline")];
    const text = campaign.recent.find(({ position }) => position === request.request)?.text ?? waits[index].text;
    const cards = cardsNamed(scene, request).filter((name) => !text.includes(name));
    const note = campaign.isGm && (approve ? askedBack(scene, request) : campaign.refusals.get(request.request));
    return h(
      "li",
      { key: request.request, class: !campaign.isGm && "own" },
      h("p", !campaign.isGm && h("b", "Waiting: "), text, cards.length > 0 && ` (${cards.join(", ")})`, note && h("small", { class: approve && "quoted" }, note)),
      h(
        "div.move-row",
        approve && sendButton(decision, new Draft(scene, approve), { label: "Approve" }),
        approve && request.command.includes(".") && h("button.move", { onclick: () => decision.openForm(approve) }, "Change"),
        decline && (approve ? openButton(decision, decline, { label: "Decline" }) : sendButton(decision, new Draft(scene, decline), { label: "Decline", quiet: true })),
      ),
    );
  };
  const rows = [...scene.table.requests.map(row), ...deckNotices(decision)].filter(Boolean);
  return rows.length > 0 && h("section.requests", { "aria-label": "Requests" }, h("ul", rows));
}
