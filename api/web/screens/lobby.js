// The way in: this browser's seats and, for the host, every campaign and a new one.

import { go, hrefOf, revisit } from "../client/address.js";
import { request } from "../client/api.js";
import { postingOnce } from "../client/keys.js";
import { creatorKey, demoKey, forgetCreator, forgetHost, hostToken, seats } from "../client/seats.js";
import { askInDialog, form } from "../forms/form.js";
import { cardFace, STANDARD_DECK } from "../table/card.js";
import { fill, h } from "../ui/dom.js";
import { dropzone } from "../ui/dropzone.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { themeButton } from "../ui/theme.js";
import { counted, figure, gameName, when } from "../ui/words.js";
import { demoPanel } from "./demo.js";
import { deleteCampaign } from "./housekeeping.js";
import { showCopy } from "./invitations.js";
import { hostKeysView } from "./keys.js";
import { newCampaignForm } from "./new-campaign.js";

const FAN = ["7C", "QH", "AS"].map((id) => STANDARD_DECK.find((card) => card.id === id));

const panel = (title, ...content) => h("section.panel.stack", h("h2", title), content);

const forkNote = (position) => `A fork from event ${figure(position)}`;

function seatsPanel() {
  const row = ({ campaign, token, title, game, name, key, forkedAt, since }) =>
    h(
      "li",
      h("div", h("b", title), h("small", `${game} · ${name}`, key && " · by a key"), forkedAt && h("small", forkNote(forkedAt), since && ` · yours since ${when(since)}`)),
      h("button.primary", { onclick: () => go({ campaign, token }) }, "Sit down"),
    );
  return seats().length > 0 && panel("Your seats", h("ul.listing", seats().map(row)));
}

function guestPanel() {
  const input = h("input", { type: "password", required: true, autocomplete: "off", pattern: "\\s*[!-~]+\\s*" });
  const submit = () => go({ host: input.value.trim() });
  return panel(
    "Getting in",
    h("p", "To play, open the link or scan the code that your GM gives you."),
    h("p", "To start a campaign, open the link that “cardledger serve” prints."),
    h("details.fold", h("summary", "I have the host's token"), form({ content: h("label.field", h("span.label", "Host token"), input), verb: "Continue", submit })),
  );
}

function campaignRow(token, games, { id, name, game, head, updated, members, parent, closed }) {
  const gm = members.find(({ role, revoked }) => role === "gm" && !revoked);
  const recover = () => {
    const send = postingOnce((_, options) => request(`v1/campaigns/${id}/members/${gm.id}/token`, { method: "POST", token, ...options }));
    return askInDialog(`A new link for ${gm.name}`, {
      content: h("p", "This is for a GM who has lost their link. The old one stops working, and the table is told."),
      verb: "Replace it and sit down",
      submit: async () => go({ campaign: id, token: (await send()).token }),
    });
  };
  const seated = seats().some((seat) => seat.campaign === id);
  return h(
    "li",
    h("div", h("b", name), h("small", `${gameName(games, game)} · ${counted(head, "event")} · ${when(updated)}`, closed && " · closed"), parent && h("small", forkNote(parent.position))),
    h(
      "div.buttons",
      seated && h("a.button", { href: hrefOf({ campaign: id }) }, "Open"),
      gm && h("button", { onclick: guarded(recover) }, "New GM link"),
      h("button.quiet", { "aria-label": `Delete ${name}`, onclick: guarded(() => deleteCampaign(token, { id, name })) }, "Delete"),
    ),
  );
}

async function hostPanels(token) {
  const [{ campaigns, unreadable }, { games }] = await Promise.all([request("v1/campaigns", { token }), request("v1/games")]);
  const creation = await newCampaignForm(token, games);
  const send = postingOnce((_, options) => request("v1/campaigns/import", { method: "POST", token, ...options }));
  async function restore(body) {
    const dialog = await showCopy("The campaign is restored", await send([body.name, body.size, body.lastModified], { body }));
    dialog.closed.then(revisit);
  }
  const signOut = () => {
    forgetHost();
    location.reload();
  };
  return [
    panel("A new campaign", creation),
    panel(
      "On this server",
      h("ul.listing", campaigns.map((campaign) => campaignRow(token, games, campaign))),
      Object.entries(unreadable).map(([id, cause]) => h("p.refusal", `${id}: ${cause}`)),
      dropzone("Drop a full export here to import it, or choose one", ".jsonl,.gz", restore).node,
      h("div.buttons", h("button.quiet", { onclick: signOut }, "Forget the host's token")),
    ),
    panel("Who may start campaigns", await hostKeysView(token)),
  ];
}

async function creatorPanel(token) {
  const forget = () => {
    forgetCreator();
    revisit();
  };
  const creation = await newCampaignForm(token, (await request("v1/games")).games);
  return panel("A new campaign", creation, h("div.buttons", h("button.quiet", { onclick: forget }, "Forget this link")));
}

export async function showLobby(page, notice) {
  const token = hostToken();
  const panels = await (token ? hostPanels(token) : creatorKey() ? creatorPanel(creatorKey()) : Promise.resolve(guestPanel())).catch((problem) => {
    if ([401, 403].includes(problem.status)) forgetHost();
    return [refusalView(problem), guestPanel()];
  });
  const demo = demoKey() && (await demoPanel(demoKey()).catch(refusalView));
  document.title = "Cardledger";
  fill(
    page,
    h(
      "header.hero",
      h("div", h("h1", "Cardledger"), h("p", "Every card of your campaign, from the first deal to the last argument.")),
      h("div.fan", FAN.map((card) => cardFace(card))),
      themeButton(),
    ),
    h("main.lobby", notice, demo, seatsPanel(), panels, h("p.hint", "Writing an app? ", h("a", { href: "docs" }, "The API is described here."))),
  );
}
