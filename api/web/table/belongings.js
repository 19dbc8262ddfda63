// What a character holds, or with a null holder the party's stash. An item opens to its text, its account and its moves.

import { addItemButton, itemButtons } from "../play/item-forms.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { filteredList } from "../ui/filtered-list.js";
import { guarded } from "../ui/refusal.js";
import { figure } from "../ui/words.js";
import { accountView } from "./explanation.js";

const MOST_BADGES = 12;

const itemsOf = (table, holder) => (holder ? table?.characters[holder]?.items : table?.stash) ?? [];

const holderName = (scene, holder) => (holder ? scene.name(holder) : "The stash");

async function showItem(scene, holder, name) {
  const { items, explanations } = await scene.campaign.get(holder ? `/characters/${holder}` : "/stash", scene.moment ?? {});
  const index = items.findIndex((item) => item.name === name);
  const item = items[index];
  openDialog(
    `${holderName(scene, holder)}: ${name}`,
    item
      ? [item.text && h("p.item-text", item.text), itemButtons(scene, holder, item), accountView(scene, explanations.find(({ path }) => path === `items.${index}`))]
      : h("p.muted", "None is left."),
  );
}

function itemBadge(scene, holder, { name, count }, was = count) {
  const onclick = guarded((tap) => tap.detail < 2 && showItem(scene, holder, name));
  const mark = was !== count && h("mark", was ? `was ${figure(was)}` : "new");
  return h("button.badge.item", { key: name, class: mark && "changed", onclick }, h("span", name), " ", count !== 1 && h("b", `×${figure(count)}`), mark);
}

function showAll(scene, holder) {
  const row = (item) => h("li", h("div", itemBadge(scene, holder, item), h("small", item.text)));
  openDialog(`${holderName(scene, holder)}: belongings`, filteredList(itemsOf(scene.table, holder), row));
}

/** With `adding`, it has a button for a new item, if the reader may add one. */
export function belongingsView(scene, holder, { adding } = {}) {
  const items = itemsOf(scene.table, holder);
  const [now, earlier] = [items, scene.before ? itemsOf(scene.before, holder) : items].map((some) => new Map(some.map(({ name, count }) => [name, count])));
  const hasChanged = ({ name, count }) => earlier.get(name) !== count;
  const shown = items.filter((item, index) => index < MOST_BADGES || hasChanged(item));
  const gone = [...earlier].filter(([name]) => !now.has(name));
  const nodes = [
    ...shown.map((item) => itemBadge(scene, holder, item, earlier.get(item.name) ?? 0)),
    ...gone.map(([name, was]) => h("span.muted", h("s", name), " ", h("mark", `was ${figure(was)}`))),
    shown.length < items.length && h("button.quiet", { key: "all", onclick: () => showAll(scene, holder) }, `All ${figure(items.length)}`),
    adding && addItemButton(scene, holder),
  ].filter(Boolean);
  return nodes.length > 0 && h("div.belongings", { role: "group", "aria-label": `${holderName(scene, holder)}: belongings` }, nodes);
}

export function stashView(scene) {
  const belongings = belongingsView(scene, null, { adding: true });
  return belongings && h("section.panel.stash", { "aria-label": "The stash" }, h("h2", "The stash"), belongings);
}
