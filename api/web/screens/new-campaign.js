// The host's form for a new campaign.

import { go } from "../client/address.js";
import { request } from "../client/api.js";
import { postingOnce } from "../client/keys.js";
import { field, propertyFields } from "../forms/field.js";
import { form } from "../forms/form.js";
import { fill, h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";

const DEALING = [
  { id: "server", name: "On screen", summary: "The server shuffles, deals and rolls. Any player can cut a deck." },
  { id: "table", name: "Real cards", summary: "You draw and roll at the table, and tap in what came up." },
];

export function alternatives(legend, name, options, onchange) {
  const option = ({ id, name: title, summary }, index) =>
    h("label.option", h("input.unseen", { type: "radio", name, value: id, checked: !index }), h("span.portrait", h("strong", title), summary));
  const node = h("fieldset.field", { onchange }, h("legend.label", legend), h("div.portraits", options.map(option)));
  return { node, read: () => node.querySelector(":checked").value };
}

export async function newCampaignForm(token, games) {
  const text = (label, value) => field({ schema: { type: "string", maxLength: 200 }, label, value, required: true, source: {} });
  const [name, gm] = [text("Campaign name"), text("The GM's name", "GM")];
  const game = alternatives("Game", "game", games, guarded(showHouseRules));
  const dealing = alternatives("Cards and dice", "dealing", DEALING);
  const rules = h("div.fields");
  const create = postingOnce((json, options) => request("v1/campaigns", { method: "POST", token, json, ...options }));
  let settings = null;

  async function showHouseRules() {
    settings = null;
    const { id, settings: schema } = await request(`v1/games/${game.read()}`);
    if (id !== game.read()) return;
    const names = Object.keys(schema.properties);
    settings = propertyFields({ schema, source: {} }, names);
    fill(rules, settings.nodesOf(names));
  }
  await showHouseRules();

  return form({
    content: [h("div.fields.pair", name.node, gm.node), game.node, dealing.node, h("details.fold", h("summary", "House rules"), rules)],
    verb: "Create the campaign",
    async submit() {
      const json = { name: name.read(), gm_name: gm.read(), game: game.read(), dealing: dealing.read(), settings: settings?.read() };
      const created = await create(json);
      go({ campaign: created.id, token: created.token });
    },
  });
}
