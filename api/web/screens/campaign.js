// The campaign's keeping: members, decks, the record, and the rules.

import { checkPanel } from "../check/panel.js";
import { go, hrefOf } from "../client/address.js";
import { asBlob, asText } from "../client/api.js";
import { ownCuts } from "../client/cuts.js";
import { postingOnce } from "../client/keys.js";
import { keptReading } from "../client/reading.js";
import { forgetSeat } from "../client/seats.js";
import { deckDropzone } from "../forms/deck-upload.js";
import { askInDialog } from "../forms/form.js";
import { titleOf } from "../forms/schema.js";
import { actionButton } from "../play/buttons.js";
import { fill, h, patch } from "../ui/dom.js";
import { guarded, refusalView, ruleView } from "../ui/refusal.js";
import { fileStem, saveFile } from "../ui/sharing.js";
import { byName, characterName, figure, labelOf, memberName } from "../ui/words.js";
import { eraseMember, housekeepingPanel, removeDeck } from "./housekeeping.js";
import { showInvitation } from "./invitations.js";
import { keysPanel } from "./keys.js";
import { membersPanel } from "./members.js";
import { webhooksPanel } from "./webhooks.js";

function deckList(campaign, decks) {
  const row = ({ name, starter, shared, uploader }) => {
    const save = async () => saveFile(`${fileStem(name)}.csv`, await campaign.get(`/decks/${encodeURIComponent(name)}`, {}, { read: asBlob }));
    const note = starter ? "Starter deck" : `${memberName(campaign.table, uploader)}'s${shared ? ", shared" : ""}`;
    const button = (label, task) => h("button", { "aria-label": `${label} ${name}`, onclick: guarded(task) }, label);
    const mayRemove = !starter && (campaign.isGm || uploader === campaign.me.id);
    return h(
      "li",
      h("div", h("b", starter ? labelOf(name) : name), h("small", note)),
      h("div.buttons", button("Download", save), mayRemove && button("Remove", () => removeDeck(campaign, name))),
    );
  };
  return h("ul.listing", decks.toSorted((a, b) => a.starter - b.starter || byName(a, b)).map(row));
}

/** For the GM: an amendment of nothing but the deck, for each character who has one. */
function newDeckButtons(campaign) {
  const { table, actions } = campaign;
  const amendments = actions.filter(({ command, character }) => command === "amend-character" && character !== "gm" && table.characters[character].owner === character);
  const button = ({ command, character }) =>
    actionButton(campaign, {
      command,
      character,
      label: `New deck for ${characterName(table, character)}`,
      verb: "Give the deck",
      intro: h("p.muted", "It takes the place of all their cards, wherever those lie. Their Conditions stay."),
      example: { character },
      asks: ["deck", "reason"],
      settled: Object.keys(campaign.command(command).schema.properties).filter((name) => !["deck", "reason"].includes(name)),
      fields: { deck: { required: true } },
    });
  return amendments.length > 0 && h("div.buttons", amendments.map(button));
}

function recordView(campaign, checkpoint) {
  const stem = fileStem(campaign.table.name);
  const exportMine = async () => saveFile(`${stem}.jsonl`, await campaign.get("/export", {}, { read: asBlob }));
  const exportAll = () => {
    const send = postingOnce((_, options) => campaign.post("/export/full", undefined, { ...options, read: asBlob }));
    return askInDialog("Export everything", {
      content: h("p", "The file holds every secret, and can be imported on any server. The table is told, and the live decks are reshuffled."),
      verb: "Export",
      submit: async () => saveFile(`${stem} (everything).jsonl`, await send()),
    });
  };
  const cuts = ownCuts(campaign);
  const checkpoints = () => new Blob([[...cuts.map((cut) => cut.checkpoint), checkpoint].join("\n")]);
  const saveCuts = () => saveFile(`${stem} (my cuts).txt`, new Blob(cuts.map(({ words }) => `${words}\n`)));
  return [
    h("h2", "The record"),
    h("p.muted", "This is the latest checkpoint. Keep a copy, and “cardledger verify” can show later that nothing up to here was rewritten."),
    h("pre", { "aria-label": "Checkpoint" }, checkpoint),
    h(
      "div.buttons",
      h("button", { onclick: () => saveFile(`${stem} (checkpoint).txt`, checkpoints()) }, "↓ Checkpoint"),
      cuts.length > 0 && h("button", { onclick: saveCuts }, "↓ My cuts"),
      h("button", { onclick: guarded(exportMine) }, "↓ Export what you can see"),
      campaign.isGm && h("button", { onclick: guarded(exportAll) }, "↓ Export everything"),
    ),
    cuts.length > 0 && h("p.hint", "Only this browser knows which cuts were yours. Give the file of them to “cardledger verify” with --cuts."),
  ];
}

function rulesView(campaign) {
  const { game, table, actions } = campaign;
  const setting = (title, value) => h("li", title, h("b", typeof value === "boolean" ? (value ? "Yes" : "No") : labelOf(value)));
  const { parent } = table;
  return [
    h("h2", "House rules"),
    h("ul.listing.compact", setting("Cards and dice", table.dealing === "table" ? "real cards" : "on screen"), Object.entries(table.settings).map(([name, value]) => setting(titleOf(game.settings, name), value))),
    parent && h("p", h("a", { href: hrefOf({ campaign: parent.id, at: parent.position }) }, `Forked from another campaign at event ${figure(parent.position)}`)),
    h("div.buttons", actions.filter(({ command }) => command === "change-settings").map((action) => actionButton(campaign, action))),
    h("details.fold", h("summary", `The rules of ${game.name}`), h("div.stack", h("p.hint", game.notice), game.rules.map(({ id }) => ruleView(game, id)))),
  ];
}

function seatPanel(campaign) {
  const leave = () =>
    askInDialog("Forget this seat", {
      content: h("p", "This browser forgets your link. You will need it again, or a new one, to come back."),
      verb: "Forget it",
      submit() {
        forgetSeat(campaign.id, campaign.token);
        go({});
      },
    });
  const move = () => showInvitation(campaign.id, campaign.me.name, campaign.token);
  return h(
    "section.panel.stack",
    h("h2", "Your seat"),
    h(
      "div.buttons",
      h("button", { onclick: guarded(move) }, "Open on another device"),
      h("button", { onclick: guarded(leave) }, "Forget this seat"),
      h("button", { onclick: guarded(() => eraseMember(campaign, campaign.me)) }, "Leave, and be forgotten"),
    ),
  );
}

export function campaignScreen(root, campaign) {
  const [members, decks, record, rules] = [h("div"), h("div"), h("section.panel.stack"), h("section.panel.stack")];
  const takesDecks = Object.keys(campaign.game.starter_decks).length > 0;
  const upload = campaign.me.role !== "spectator" && deckDropzone(campaign, campaign.refresh).node;
  const housekeeping = h("div");
  const keys = keysPanel(campaign);
  const webhooks = webhooksPanel(campaign);
  const newDecks = h("div.stack.tight");
  const deckPanel = h("section.panel.stack", h("h2", "Decks"), h("p.muted", "A starter deck, opened in a spreadsheet, is a template for your own."), decks, upload, newDecks);
  fill(root, h("div.halves", h("div.main", members, takesDecks && deckPanel, seatPanel(campaign), keys.node, webhooks.node), h("div.main", checkPanel(campaign), record, rules, housekeeping)));

  const reading = (node, read) => keptReading(campaign, node, async () => patch(node, await read()), (problem) => patch(node, refusalView(problem)));
  const loadRecord = reading(record, async () => recordView(campaign, await campaign.get("/checkpoint", {}, { read: asText })));
  const loadDecks = reading(decks, async () => deckList(campaign, (await campaign.get("/decks")).decks));
  return () => {
    patch(members, membersPanel(campaign));
    patch(newDecks, newDeckButtons(campaign));
    patch(rules, rulesView(campaign));
    patch(housekeeping, housekeepingPanel(campaign));
    keys.load();
    webhooks.load();
    loadRecord();
    if (takesDecks) loadDecks();
  };
}
