// Renaming, closing and deleting a campaign, and renaming or erasing a member.

import { go, revisit } from "../client/address.js";
import { request } from "../client/api.js";
import { forgetSeat, seats } from "../client/seats.js";
import { field } from "../forms/field.js";
import { askInDialog } from "../forms/form.js";
import { actionButton } from "../play/buttons.js";
import { perform } from "../play/perform.js";
import { h } from "../ui/dom.js";

const COPIES_STAY = "Files that were saved before now still hold it.";

export function housekeepingPanel(campaign) {
  const { name, closed } = campaign.table;
  const asItStands = { "rename-campaign": { name }, "close-campaign": { notice: closed?.notice ?? "" } };
  const button = (action) => actionButton(campaign, { ...action, example: asItStands[action.command] ?? {} });
  const offered = campaign.actions.filter(({ group }) => group === "housekeeping");
  return offered.length > 0 && h("section.panel.stack", h("h2", "Housekeeping"), h("div.buttons", offered.map(button)));
}

export function renameMember(campaign, { id, name }) {
  const taken = () => campaign.table.members.filter((member) => !member.revoked && member.id !== id).map((member) => member.name);
  const wanted = field({ schema: campaign.command("rename-member").schema.properties.name, label: "New name", value: name, required: true, taken, source: {} });
  return askInDialog(`Rename ${name}`, {
    content: wanted.node,
    verb: "Rename",
    submit: () => perform(campaign, "rename-member", { member: id, name: wanted.read() }),
  });
}

export async function eraseMember(campaign, { id, name }) {
  const own = id === campaign.me.id;
  const [they, their] = own ? ["you", "your"] : ["they", "their"];
  const done = await askInDialog(own ? "Leave, and be forgotten" : `Erase ${name}`, {
    content: [
      h("p", `This erases ${their} name and all that ${they} typed, here and in this campaign's forks, and ends ${their} link. ${COPIES_STAY}`),
      h("p.muted", "Characters, cards, numbers and outcomes stay."),
      h("label.check", h("input", { type: "checkbox", required: true }), "I understand that this cannot be undone"),
    ],
    verb: "Erase for good",
    confirms: true,
    submit: () => perform(campaign, "erase-member", { member: id }),
  });
  if (!done || !own) return;
  forgetSeat(campaign.id, campaign.token);
  go({});
}

export const redact = (campaign, event, quote) =>
  askInDialog("Erase its text", {
    content: [quote, h("p", `What was typed in this move is erased for everyone, and cannot be brought back. ${COPIES_STAY}`)],
    verb: "Erase for good",
    confirms: true,
    submit: () => perform(campaign, "redact", { position: event.position }),
  });

export const removeDeck = (campaign, name) =>
  askInDialog(`Remove ${name}`, {
    content: h("p", "It leaves the list of decks. Characters keep the cards that they have from it."),
    verb: "Remove",
    confirms: true,
    submit: () => campaign.post(`/decks/${encodeURIComponent(name)}`, undefined, { method: "DELETE" }),
  });

/** For the host, who has `token`. */
export async function deleteCampaign(token, { id, name }) {
  const typed = h("input", { required: true, autocomplete: "off" });
  const done = await askInDialog(`Delete ${name}`, {
    content: [h("p", "All of its record goes for good, for everyone. Its forks, exports and backups stay."), h("label.field", h("span.label", "Type its name to confirm"), typed)],
    verb: "Delete for good",
    submit: () => request(`v1/campaigns/${id}`, { method: "DELETE", token, query: { name: typed.value } }),
  });
  if (!done) return;
  for (const seat of seats().filter(({ campaign }) => campaign === id)) forgetSeat(id, seat.token);
  revisit();
}
