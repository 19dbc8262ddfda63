// Why a value on a sheet is what it is.

import { hrefOf } from "../client/address.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ruleView } from "../ui/refusal.js";
import { figure, phrase, signed } from "../ui/words.js";

const MOST_LINKS = 4;

/** One explanation, as a sum whose parts link to their events. */
export function accountView({ campaign, moment, game }, { label, value, parts, rule }) {
  const link = (at) => h("a", { href: hrefOf(campaign.place("replay", { at, as: moment?.as })) }, `#${figure(at)}`);
  const part = ({ label: cause, amount, positions }, index) =>
    h(
      "tr",
      h("th", { scope: "row" }, cause),
      h("td.links", positions.slice(-MOST_LINKS).map(link)),
      h("td.amount", amount !== null && (index ? signed(amount) : amount)),
    );
  return [
    h(
      "table.sum",
      h("tbody", parts.map(part)),
      h("tfoot", h("tr", h("th", { scope: "row", colspan: 2 }, label), h("td.amount", typeof value === "boolean" ? (value ? "Yes" : "No") : phrase(value)))),
    ),
    ruleView(game, rule),
  ];
}

export async function explain(scene, character, path, label) {
  const { name, explanations } = await scene.campaign.get(`/characters/${character}`, scene.moment ?? {});
  const found = explanations.filter((one) => one.path === path || one.path.startsWith(`${path}.`));
  openDialog(
    `${name}: ${label}`,
    found.length ? found.map((one) => accountView(scene, one)) : h("p.muted", "No rule works this out: it stands as it was written on the sheet."),
  );
}
