// From a legal action to a command: at once if nothing is left to say, and otherwise through a form.

import { propertyFields } from "../forms/field.js";
import { askInDialog } from "../forms/form.js";
import { isSlug } from "../forms/scalars.js";
import { narrowed } from "../forms/schema.js";
import { sourceFor } from "../forms/sources.js";
import { h } from "../ui/dom.js";
import { entriesWhere, same } from "../ui/values.js";
import { characterName, labelOf, slugOf } from "../ui/words.js";
import { hasOdds, oddsOfCommand } from "./odds.js";
import { perform } from "./perform.js";
import { tailored } from "./tailoring.js";

const NEVER_ASKED = ["expected_position", "drawn", "rolled"];
const MOST_IDS_TRIED = 50;

/** Sort a command's fields: those to ask for, those to fold away, and the rest, which the action settles. */
function planOf(action, schema, preset) {
  const values = entriesWhere(action.example, (name) => !NEVER_ASKED.includes(name));
  const plan = { values, asked: [], folded: [], samples: {} };
  for (const name of Object.keys(schema.properties).filter((one) => !NEVER_ASKED.includes(one))) {
    const kind = narrowed(schema.properties[name]);
    const choice = action.choices[name];
    const many = kind.type === "array";
    if (choice) {
      // The example's cards are only a suggestion where their number is free, and a tap should not add to them.
      if (many && choice.options[0]?.owner && choice.min !== choice.max && choice.max !== 1) delete values[name];
      if (name in preset) values[name] = many ? [preset[name]] : preset[name];
      const forced = name in values && choice.options.length === 1 && (!many || choice.min > 0);
      if (!forced && !(name in preset && (!many || choice.max === 1))) plan[action.folded?.includes(name) ? "folded" : "asked"].push(name);
    } else if (action.asks.includes(name) || Object.keys(action.choices).some((path) => path.startsWith(`${name}.`))) {
      plan.asked.push(name);
      if (kind.type === "string" && !kind.enum && !kind.format && name !== "name" && name in values && !action.onlyChanges) {
        plan.samples[name] = values[name];
        delete values[name];
      }
    } else if (!isSettled(name, kind, name in values, schema.required.includes(name), action)) plan.folded.push(name);
  }
  // A card that is about to be spent must not be out of sight at the foot of a form.
  const offersCards = (name) => Boolean(action.choices[name]?.options[0]?.owner);
  plan.asked.sort((a, b) => offersCards(b) - offersCards(a));
  return plan;
}

function isSettled(name, kind, given, required, action) {
  if (name === "id" || action.settled?.includes(name)) return true;
  // An action offers the cards that it can use, so a field of cards with no choices has no use now.
  if ((kind.items ?? kind).format === "card" && name !== "add_cards") return true;
  return given && Boolean(isSlug(kind) || kind.format || (required && kind.enum));
}

/** A description's first sentence. The rest is for those who write to the API. */
const gistOf = ({ description }) => description.match(/^.*?(\.(?= )|$)/)[0].replaceAll("`", "");

/** A new character's id comes from its name. No id is ever used twice, so a taken one is numbered. */
async function performNamed(campaign, action, body) {
  if (!action.example.id || action.choices.id || !body.name) return perform(campaign, action.command, body);
  const first = body.name === action.example.name ? action.example.id : slugOf(body.name);
  for (let number = 1; ; number++) {
    try {
      return await perform(campaign, action.command, { ...body, id: number > 1 ? `${first}-${number}` : first });
    } catch (problem) {
      if (problem.code !== "id-taken" || number === MOST_IDS_TRIED) throw problem;
    }
  }
}

/** `preset` gives fields their values, as when a card was tapped. It gives the result, if there was one. */
export function startAction(campaign, offered, preset = {}) {
  const action = tailored(campaign, { schema: campaign.command(offered.command).schema, choices: {}, asks: [], ...offered });
  const { values, asked, folded, samples } = planOf(action, action.schema, preset);
  const withOdds = hasOdds(campaign.game, action.command);
  if (!asked.length && !folded.length && !withOdds && !action.intro) return performNamed(campaign, action, values);

  const spec = { schema: action.schema, path: "", value: values, labels: action.labels, source: sourceFor(campaign, action.choices) };
  const fields = propertyFields(spec, [...asked, ...folded], (name) => ({ placeholder: samples[name], ...action.fields?.[name] }));
  const settled = entriesWhere(values, (name) => !asked.includes(name) && !folded.includes(name));
  const untouched = action.onlyChanges ? fields.read() : {};
  const cleared = Object.keys(untouched).filter((name) => narrowed(action.schema.properties[name]).nullable).map((name) => [name, null]);
  const filled = () => ({ ...Object.fromEntries(cleared), ...fields.read() });
  const read = () => ({ ...settled, ...entriesWhere(filled(), (name, value) => !same(value, untouched[name])) });
  const odds = withOdds && oddsOfCommand(campaign, read);
  const oninput = () => odds && odds.update();
  const onchange = () => {
    fields.follow();
    oninput();
  };
  const gist = gistOf(campaign.command(action.command));
  // Where there is only one to choose, the form still says who.
  const onlyOne = (name) =>
    action.choices[name] && settled[name] in campaign.table.characters && h("p", h("b", `${labelOf(name)}: `), characterName(campaign.table, settled[name]));
  const content = h(
    "div.stack",
    { oninput, onchange },
    action.intro ?? (gist !== `${action.label}.` && h("p.muted", gist)),
    ["character", "target"].map(onlyOne),
    asked.length > 0 && h("div.fields", fields.nodesOf(asked)),
    folded.length > 0 && h("details.fold", h("summary", action.foldTitle ?? "More options"), h("div.fields", fields.nodesOf(folded))),
    action.needs_approval && h("p.notice", "This waits for the GM's say."),
  );
  const who = action.character && !action.choices.character && action.character !== "gm" && characterName(campaign.table, action.character);
  return askInDialog(who && !action.label.includes(who) ? `${who}: ${action.label}` : action.label, {
    content,
    beside: odds && odds.node,
    game: campaign.game,
    verb: action.needs_approval ? "Ask the GM" : (action.verb ?? action.label),
    submit: () => performNamed(campaign, action, action.finish?.(read()) ?? read()),
  });
}
