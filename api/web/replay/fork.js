// The form for a fork, which says beforehand what the fork will show its GM.

import { postingOnce } from "../client/keys.js";
import { seats } from "../client/seats.js";
import { askInDialog } from "../forms/form.js";
import { booleanField, textField } from "../forms/scalars.js";
import { showCopy } from "../screens/invitations.js";
import { h } from "../ui/dom.js";
import { figure, listed, unusedName } from "../ui/words.js";

const LONGEST_NAME = 200;

function disclosure(campaign, then) {
  const others = then.members.filter(({ id, revoked }) => !revoked && id !== campaign.me.id).map(({ name }) => name);
  if (!others.length) return h("p", "Nobody else had a seat then, so the fork has only yours.");
  const hidden = !campaign.table.settings.gm_sees_hands;
  return [
    h("p", `It has the seats of that moment: ${listed(["yours", ...others.map((name) => `${name}'s`)])}. You get a new link for each, to hand out.`),
    h(
      "p",
      { class: hidden && "notice" },
      hidden && "In this campaign you do not see the players' hands. ",
      "With those links you can see all that each of them could see up to that moment: their hands, deck lists, notes and uploaded decks.",
    ),
  ];
}

export async function fork(campaign, at) {
  const then = await campaign.get("", { at });
  const stem = [...campaign.table.name].slice(0, LONGEST_NAME / 2 - 20).join("");
  const value = unusedName(`${stem}, from event ${figure(at)}`, seats().map(({ title }) => title), (name, number) => `${name} (${number})`);
  const name = textField({ schema: { maxLength: LONGEST_NAME }, label: "Name", value, required: true });
  const description = "The fork then tells you which cards come next in this campaign. Otherwise its decks are reshuffled.";
  const keep = booleanField({ schema: { description }, label: "Keep the decks in their order" });
  const send = postingOnce((json, options) => campaign.post("/forks", json, options));
  const copy = await askInDialog("Fork the campaign", {
    content: [
      h("p.muted", `A new campaign goes its own way from event ${figure(at)}. Play here stays as it is, and the table is told.`),
      disclosure(campaign, then),
      name.node,
      campaign.table.dealing === "server" && keep.node,
    ],
    verb: "Fork",
    submit: () => send({ at, name: name.read(), keep_order: keep.read() }),
  });
  if (copy) await showCopy("The fork is ready", copy);
}
