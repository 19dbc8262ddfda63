// Why a value on a sheet is what it is.

import { hrefOf } from "../client/address.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ruleView } from "../ui/refusal.js";
import { figure, phrase, signed } from "../ui/words.js";

const MOST_LINKS = 4;

export async function explain(scene, character, path, label) {
  const { campaign, moment } = scene;
  const { name, explanations } = await campaign.get(`/characters/${character}`, moment ?? {});
  const found = explanations.filter((one) => one.path === path || one.path.startsWith(`${path}.`));
  const link = (at) => h("a", { href: hrefOf(campaign.place("replay", { at, as: moment?.as })) }, `#${figure(at)}`);
  const part = ({ label: cause, amount, positions }, index) =>
    h(
      "tr",
      h("th", { scope: "row" }, cause),
      h("td.links", positions.slice(-MOST_LINKS).map(link)),
      h("td.amount", amount !== null && (index ? signed(amount) : amount)),
    );
  const account = ({ label: title, value, parts, rule }) => [
    h(
      "table.sum",
      h("tbody", parts.map(part)),
      h("tfoot", h("tr", h("th", { scope: "row", colspan: 2 }, title), h("td.amount", typeof value === "boolean" ? (value ? "Yes" : "No") : phrase(value)))),
    ),
    ruleView(scene.game, rule),
  ];
  openDialog(
    `${name}: ${label}`,
    found.length ? found.map(account) : h("p.muted", "No rule works this out: it stands as it was written on the sheet."),
  );
}
