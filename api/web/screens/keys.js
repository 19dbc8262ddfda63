// Keys: a member's for a second device, an app or a shared screen, and the host's for those who start campaigns.

import { linkTo } from "../client/address.js";
import { request } from "../client/api.js";
import { postingOnce } from "../client/keys.js";
import { keptReading } from "../client/reading.js";
import { field } from "../forms/field.js";
import { askInDialog } from "../forms/form.js";
import { openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { copyBox } from "../ui/sharing.js";
import { when } from "../ui/words.js";
import { showInvitation } from "./invitations.js";
import { alternatives } from "./new-campaign.js";

const SCOPES = [
  { id: "public", name: "A shared screen", summary: "Sees what anyone at the table could. For a TV or a stream." },
  { id: "read", name: "An app that reads", summary: "Sees what you see, and changes nothing." },
  { id: "play", name: "An app that plays", summary: "Makes your moves. It cannot manage members, or repair play." },
  { id: "full", name: "Another device", summary: "Does all that you may." },
];
const DAY = 86_400_000;
const ONLY_ONCE = "This is shown only once.";

/** The fields that every key has. */
function nameAndEnd(label) {
  const name = field({ schema: { type: "string", maxLength: 200 }, label, required: true, source: {} });
  const days = h("input", { type: "number", min: 1, max: 36_500, placeholder: "Until it is revoked" });
  const opened = Date.now();
  return {
    nodes: [name.node, h("label.field", h("span.label", "Days that it lasts"), days)],
    read: () => ({ name: name.read(), expires: days.value ? new Date(opened + days.value * DAY).toISOString() : undefined }),
  };
}

function keyList(keys, revoke) {
  const row = (key) => {
    const notes = [SCOPES.find(({ id }) => id === key.scope)?.name, key.last_used ? `last used ${when(key.last_used)}` : "never used", key.expires && `ends ${when(key.expires)}`];
    const onclick = guarded(() =>
      askInDialog(`Revoke ${key.name}`, { content: h("p", "It stops working at once."), verb: "Revoke", confirms: true, submit: () => revoke(key.id) }),
    );
    return h("li", { key: key.id }, h("div", h("b", key.name), h("small", notes.filter(Boolean).join(" · "))), h("button", { "aria-label": `Revoke the key ${key.name}`, onclick }, "Revoke"));
  };
  return keys.length > 0 && h("ul.listing", keys.map(row));
}

async function makeKey(campaign) {
  const [fields, scope] = [nameAndEnd("Its name, which the table sees"), alternatives("It is for", "scope", SCOPES)];
  const send = postingOnce((json, options) => campaign.post("/keys", json, options));
  const made = await askInDialog("Make a key", { content: [scope.node, fields.nodes], verb: "Make it", submit: () => send({ ...fields.read(), scope: scope.read() }) });
  if (!made) return;
  const place = { campaign: campaign.id, token: made.token };
  if (scope.read() === "full") return showInvitation(campaign.id, campaign.me.name, made.token);
  const links = scope.read() === "public" && [
    h("p", "For a TV:"),
    copyBox("Link for a TV", linkTo(place)),
    h("p", "For a stream, with a transparent background:"),
    copyBox("Link for a stream", linkTo({ ...place, transparent: 1 })),
  ];
  openDialog(fields.read().name, h("div.handout.stack.tight", links, h("p", "For an app:"), copyBox("Token", made.token)), h("p.muted", ONLY_ONCE));
}

/** Gives its `node`, and a function that reads the keys again. */
export function keysPanel(campaign) {
  const list = h("div");
  const revoke = (id) => campaign.post(`/keys/${id}`, undefined, { method: "DELETE" });
  const load = keptReading(campaign, list, async () => patch(list, keyList((await campaign.get("/keys")).keys, revoke)), (problem) => patch(list, refusalView(problem)));
  const node = h(
    "section.panel.stack",
    h("h2", "Keys"),
    h("p.muted", "A key lets a TV, an app or another device in, and can be revoked on its own."),
    list,
    h("div.buttons", h("button", { onclick: guarded(() => makeKey(campaign)) }, "Make a key")),
  );
  return campaign.me.scope === "full" ? { node, load } : { node: null, load() {} };
}

export async function hostKeysView(token) {
  const list = h("div");
  const show = ({ keys }) => patch(list, keyList(keys, (id) => request(`v1/keys/${id}`, { method: "DELETE", token }).then(show)));
  async function make() {
    const fields = nameAndEnd("Whom it is for");
    const send = postingOnce((json, options) => request("v1/keys", { method: "POST", token, json, ...options }));
    const made = await askInDialog("Let someone start campaigns", { content: fields.nodes, verb: "Make their link", submit: () => send(fields.read()) });
    if (!made) return;
    openDialog(fields.read().name, h("div.handout", copyBox("Their link", linkTo({ create: made.token }))), h("p.muted", ONLY_ONCE));
    show(await request("v1/keys", { token }));
  }
  show(await request("v1/keys", { token }));
  return [h("p.muted", "A GM with one of these links can create campaigns, and do nothing else here."), list, h("div.buttons", h("button", { onclick: guarded(make) }, "Make a link"))];
}
