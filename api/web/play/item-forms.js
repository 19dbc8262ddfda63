// Gaining, spending, giving and describing an item. A null holder is the party's stash.

import { propertyFields } from "../forms/field.js";
import { askInDialog } from "../forms/form.js";
import { sourceFor } from "../forms/sources.js";
import { closeDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { perform } from "./perform.js";

/** The offer of a gain, if the reader may change what this holder has. Whatever is done to the stash waits for the GM if a gain would. */
const offerFor = ({ actions }, holder) =>
  actions.find(({ command, choices }) => command === "adjust-item" && choices.character.options.some(({ value }) => value === holder));

/** `fields` has the spec of each field that is asked, and `bodyOf` makes the command's body from their values. */
async function ask({ campaign }, { title, verb, command, fields: specs, choices, waits, bodyOf, beside }) {
  const { schema } = campaign.command(command);
  const names = Object.keys(specs);
  const fields = propertyFields({ schema, path: "", fields: specs, source: sourceFor(campaign, choices) }, names);
  const content = h("div.stack", h("div.fields", fields.nodesOf(names)), beside, waits && h("p.notice", "This waits for the GM's say."));
  if (beside) content.querySelector("input").setAttribute("list", beside.id);
  const submit = () => perform(campaign, command, bodyOf(fields.read()));
  // An item's own dialog lies beneath, and is out of date once this is done.
  if (await askInDialog(title, { content, verb: waits ? "Ask the GM" : verb, submit })) closeDialogs();
}

const howMany = ({ campaign }, most) => ({
  label: "How many",
  value: 1,
  required: true,
  schema: { type: "integer", minimum: 1, maximum: most ?? campaign.command("adjust-item").schema.properties.amount.maximum },
});

const formButton = (label, open) => h("button", { onclick: (tap) => tap.detail < 2 && open() }, label);

function knownNames({ table }) {
  const items = [table.stash, ...Object.values(table.characters).map((character) => character.items)].flat();
  return h("datalist", { id: "item-names" }, [...new Set(items.map(({ name }) => name))].map((value) => h("option", { value })));
}

export function addItemButton(scene, holder) {
  const offer = offerFor(scene, holder);
  const title = holder ? `Add an item for ${scene.name(holder)}` : "Add an item to the stash";
  const open = () =>
    ask(scene, {
      title,
      verb: "Add",
      command: "adjust-item",
      fields: { name: { placeholder: "Gold, XP, a lantern…" }, amount: howMany(scene), text: { label: "Description" }, reason: {} },
      beside: knownNames(scene),
      waits: offer.needs_approval,
      bodyOf: (given) => ({ ...given, character: holder }),
    });
  return offer && h("button.quiet", { key: "add", "aria-label": title, onclick: (tap) => tap.detail < 2 && open() }, "+ Add an item");
}

export function itemButtons(scene, holder, { name, count, text }) {
  const offer = offerFor(scene, holder);
  if (!offer) return null;
  const waits = offer.needs_approval && !holder;
  const adjusting = (verb, more) => formButton(verb, () => ask(scene, { title: `${verb}: ${name}`, verb, command: "adjust-item", waits, ...more }));
  const changing = (sign) => (given) => ({ ...given, character: holder, name, amount: sign * given.amount });
  const others = [...Object.keys(scene.table.characters), null].filter((id) => id !== holder && id !== "gm");
  const give = () =>
    ask(scene, {
      title: `Give: ${name}`,
      verb: "Give",
      command: "give-item",
      fields: { to: { label: "To whom", schema: {}, required: true }, ...(count > 1 && { count: howMany(scene, count) }) },
      choices: { to: { options: others.map((id) => ({ value: id, label: id ? scene.name(id) : "The stash" })) } },
      waits,
      bodyOf: (given) => ({ ...given, from: holder, name }),
    });
  return h(
    "div.buttons",
    adjusting("Add", { fields: { amount: howMany(scene), reason: {} }, waits: offer.needs_approval, bodyOf: changing(1) }),
    adjusting("Spend", { fields: { amount: howMany(scene, count), reason: {} }, bodyOf: changing(-1) }),
    others.length > 0 && formButton("Give", give),
    adjusting("Describe", { fields: { text: { label: "Description", value: text } }, bodyOf: (given) => ({ character: holder, name, amount: 0, text: given.text ?? "" }) }),
  );
}
