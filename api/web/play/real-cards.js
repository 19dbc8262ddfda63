// Quick pickers for what was drawn and rolled on a real table.

import { Problem } from "../client/api.js";
import { askInDialog } from "../forms/form.js";
import { pickerField } from "../forms/pickers.js";
import { cardOption } from "../forms/sources.js";
import { h } from "../ui/dom.js";
import { characterName, counted, labelOf } from "../ui/words.js";

function instruction(table, { character, count, pile, purpose, shuffle_first }) {
  const take = `${shuffle_first ? "shuffle, then take" : "take"} ${counted(count, "card")}`;
  return `${characterName(table, character)}: ${take} from ${labelOf(pile)} (${purpose})`;
}

export function askForCards(campaign, needed, { drawn }) {
  const others = needed.filter((need) => !need.options);
  if (others.length) {
    const steps = others.map((need) => `${instruction(campaign.table, need)}.`).join(" ");
    throw new Problem({ detail: `${steps} Only their player may name those cards, with “Report the next cards”. Then try again.` });
  }
  const pickers = needed.map((need) => {
    const options = need.options.map((card) => cardOption(campaign, need.character, card));
    const spec = { schema: { type: "array" }, label: instruction(campaign.table, need), required: true };
    return pickerField(spec, { options, min: need.count, max: need.count });
  });
  const entry = (need, index) => [need.character, [...need.earlier, ...pickers[index].read()]];
  return askInDialog("Which cards came up?", {
    content: [h("p.muted", "Pick them in the order in which they were drawn.", needed.length > 1 && " Or close this, and let each player report their own."), pickers.map((picker) => picker.node)],
    verb: "These were drawn",
    submit: () => ({ drawn: { ...drawn, ...Object.fromEntries(needed.map(entry)) } }),
  });
}

export function askForDice(campaign, needed, { rolled = {} }) {
  const dice = needed.flatMap(({ die, sides, count, purpose }) => {
    const options = Array.from({ length: sides }, (_, index) => ({ value: index + 1, label: String(index + 1) }));
    // `count` includes the dice of this kind that were already given.
    return Array.from({ length: count - (rolled[die]?.length ?? 0) }, () => ({
      die,
      picker: pickerField({ schema: {}, label: `d${sides} (${purpose})`, required: true }, { options }),
    }));
  });
  return askInDialog("What did the dice show?", {
    content: h("div.stack.dice", dice.map(({ picker }) => picker.node)),
    verb: "These were rolled",
    submit() {
      const all = structuredClone(rolled);
      for (const { die, picker } of dice) (all[die] ??= []).push(picker.read());
      return { rolled: all };
    },
  });
}
