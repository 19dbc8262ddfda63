// One line of the log up close: its rules, and all that can start from it.

import { go, hrefOf, linkTo } from "../client/address.js";
import { startAction } from "../play/action-form.js";
import { changeThePast } from "../repairs/retcon.js";
import { redact } from "../screens/housekeeping.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { guarded, ruleView } from "../ui/refusal.js";
import { shareButton } from "../ui/sharing.js";
import { figure, memberName, when } from "../ui/words.js";
import { fork } from "./fork.js";
import { eventLink, sentenceOf } from "./lines.js";
import { commandAfter } from "./moments.js";

const quoted = (event) => h("p.quote", sentenceOf(event));

/** The whole move is disputed, so that a roll or a draw comes with what it led to. */
export async function dispute(campaign, event) {
  const through = await commandAfter(campaign, event.position - 1);
  const result = await startAction(campaign, {
    command: "open-dispute",
    label: "Open a dispute",
    intro: quoted(event),
    example: { position: event.command.position, through },
    asks: ["claim"],
    fields: { claim: { label: "What is wrong with it?" } },
    settled: ["position", "through"],
  });
  if (result) go(campaign.place("disputes", { dispute: result.events[0].data.dispute }));
}

async function rewind(campaign, event) {
  const result = await startAction(campaign, {
    command: "rewind",
    label: "Rewind",
    intro: [quoted(event), h("p.muted", "Play goes back to just before this move. What is taken back stays in the log.")],
    example: { to: event.command.position - 1 },
    asks: ["reason", "reshuffle"],
    settled: ["to"],
  });
  if (result) go(campaign.place("table"));
}

async function retcon(campaign, event) {
  if (await changeThePast(campaign, { position: event.position })) go(campaign.place("table"));
}

const unseal = (campaign, offered, event) =>
  startAction(campaign, {
    ...offered,
    intro: [quoted(event), h("p.muted", "Everyone will see the hidden cards of this move, for good.")],
    example: { from: event.command.position, through: event.position },
    asks: ["reason"],
    fields: { character: { label: "Whose", blank: "All that you may open" } },
  });

export function showEvent(campaign, event) {
  const offered = (command) => campaign.actions.find((action) => action.command === command);
  const button = (label, task, primary) => {
    const onclick = guarded(() => {
      closeDialogs();
      return task();
    }, campaign.game);
    return h("button", { class: primary && "primary", onclick }, label);
  };
  const place = campaign.place("replay", { at: event.position });
  openDialog(
    `Event ${figure(event.position)}`,
    quoted(event),
    h("p.muted", `${memberName(campaign.table, event.actor)}${event.via ? `, with the key “${event.via}”` : ""} · ${when(event.time)}`, event.session && ` · session ${event.session}`),
    event.retconned_by && h("p.notice", "The GM has since changed this move, at ", eventLink(campaign, event.retconned_by), ". Today's table follows that."),
    event.superseded_by && h("p.notice", "This was taken back at ", eventLink(campaign, event.superseded_by), "."),
    h(
      "div.buttons",
      h("a.button.primary", { href: hrefOf(place), onclick: closeDialogs }, "See the table then"),
      shareButton("Share", linkTo(place)),
      offered("open-dispute") && button("Dispute this", () => dispute(campaign, event)),
      campaign.isGm && !event.superseded && button("Change the past", () => retcon(campaign, event)),
      campaign.isGm && event.command.position > 1 && button("Rewind to before this", () => rewind(campaign, event)),
      campaign.isGm && button("Fork from here", () => fork(campaign, event.position)),
      offered("unseal") && button("Open its secrets", () => unseal(campaign, offered("unseal"), event)),
      event.erasable && (campaign.isGm || event.actor === campaign.me.id) && button("Erase its text", () => redact(campaign, event, quoted(event))),
    ),
    event.rules.map((rule) => ruleView(campaign.game, rule)),
  );
}
