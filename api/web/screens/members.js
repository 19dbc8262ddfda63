// Who sits at the table, and the GM's keys to their seats.

import { go } from "../client/address.js";
import { postingOnce } from "../client/keys.js";
import { issuedTokens, keepIssuedToken, sitDown } from "../client/seats.js";
import { field } from "../forms/field.js";
import { askInDialog } from "../forms/form.js";
import { actionButton } from "../play/buttons.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { characterName, labelOf } from "../ui/words.js";
import { eraseMember, renameMember } from "./housekeeping.js";
import { showInvitation } from "./invitations.js";

export async function invite(campaign) {
  // After a lost answer the new member is at the table already, and their link is still to be fetched.
  const sent = new Set();
  const taken = () => campaign.table.members.filter((member) => !member.revoked && !sent.has(member.name)).map((member) => member.name);
  const name = field({ schema: { type: "string", maxLength: 200 }, label: "Their name", required: true, taken, source: {} });
  const send = postingOnce((json, options) => {
    sent.add(json.name);
    return campaign.post("/members", json, options);
  });
  const role = field({ schema: { enum: ["player", "spectator", "gm"] }, label: "Role", value: "player", source: {} });
  const added = await askInDialog("Invite someone", {
    content: [name.node, role.node],
    verb: "Make their link",
    submit: () => send({ name: name.read(), role: role.read() }),
  });
  if (!added) return;
  keepIssuedToken(campaign.id, added.id, added.token);
  campaign.refresh();
  await showInvitation(campaign.id, name.read(), added.token);
}

async function reissue(campaign, { id, name }) {
  const send = postingOnce((_, options) => campaign.post(`/members/${id}/token`, undefined, options));
  const issued = await askInDialog(`A new link for ${name}`, {
    content: h("p", "Their old link stops working, and the table is told."),
    verb: "Replace the link",
    submit: () => send(),
  });
  if (!issued) return;
  keepIssuedToken(campaign.id, id, issued.token);
  const own = id === campaign.me.id;
  if (own) sitDown(campaign.id, issued.token);
  else campaign.refresh();
  await showInvitation(campaign.id, name, issued.token);
  if (own) go(campaign.place("campaign", { token: issued.token }));
}

const revoke = (campaign, { id, name }) =>
  askInDialog(`Revoke ${name}'s link`, {
    content: h("p", "They can no longer get in. Their characters stay, and a new link lets them back."),
    verb: "Revoke",
    submit: () => campaign.post(`/members/${id}`, undefined, { method: "DELETE" }),
  });

export function membersPanel(campaign) {
  const { table, isGm, me } = campaign;
  const issued = issuedTokens(campaign.id);
  const showLink = (_, { id, name }) => showInvitation(campaign.id, name, issued[id]);
  const row = (member) => {
    const other = !member.revoked && member.id !== me.id;
    // A character whom nobody plays is listed with the GM who is looking. The GM's units are not.
    const runs = ({ player, owner }, id) => (player ? player === member.id : isGm && member.id === me.id && owner === id && id !== "gm");
    const played = Object.keys(table.characters).filter((id) => runs(table.characters[id], id));
    const notes = [labelOf(member.role), ...played.map((id) => characterName(table, id)), member.id === me.id && "you", member.revoked && "revoked"];
    const button = (label, task) => h("button", { "aria-label": `${label}: ${member.name}`, onclick: guarded(() => task(campaign, member)) }, label);
    const handOver = (action) => actionButton(campaign, { ...action, label: `Hand over ${characterName(table, action.character)}`, verb: "Hand over" });
    const handovers = campaign.actions.filter(({ command, character }) => command === "assign-character" && played.includes(character));
    return h(
      "li",
      { key: member.id },
      h("div", h("b", member.name), h("small", notes.filter(Boolean).join(" · "))),
      !isGm && member.id === me.id && button("Rename", renameMember),
      isGm &&
        h(
          "div.buttons",
          handovers.map(handOver),
          other && member.id in issued && button("Show link", showLink),
          button("New link", reissue),
          other && button("Revoke", revoke),
          !member.revoked && button("Rename", renameMember),
          member.id !== me.id && button("Erase", eraseMember),
        ),
    );
  };
  return h(
    "section.panel.stack",
    h("h2", "Members"),
    h("ul.listing.members", table.members.filter(({ erased }) => !erased).map(row)),
    isGm && h("div.buttons", h("button.primary", { onclick: guarded(() => invite(campaign)) }, "Invite someone")),
  );
}
