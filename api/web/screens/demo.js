// The demo's seats, each one tap away.

import { hrefOf } from "../client/address.js";
import { request } from "../client/api.js";
import { h } from "../ui/dom.js";
import { listed } from "../ui/words.js";

function campaignView({ id, name, game_name: game, seats }) {
  const seat = ({ name: member, characters, token }) =>
    h("a.button", { href: hrefOf({ campaign: id, token }), target: "_blank" }, member, characters.length > 0 && h("small", ` ${listed(characters)}`));
  return h("section.stack.tight", { "aria-label": name }, h("h3", name), h("p.hint", game), h("div.buttons", seats.map(seat)));
}

export async function demoPanel(key) {
  const { campaigns } = await request("v1/demo", { token: key });
  return h(
    "section.panel.stack",
    h("h2", "Try a seat"),
    h("p.muted", "Each campaign is in the middle of its latest session. A seat opens in a tab of its own, so you can be the GM and a player at once."),
    campaigns.map(campaignView),
  );
}
