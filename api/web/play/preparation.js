// What the GM has prepared. It is read only when its dialog is opened.

import { Problem } from "../client/api.js";
import { keptReading } from "../client/reading.js";
import { propertyFields } from "../forms/field.js";
import { askInDialog } from "../forms/form.js";
import { NEVER_ASKED } from "../forms/plan.js";
import { textField } from "../forms/scalars.js";
import { sourceFor } from "../forms/sources.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { filteredList } from "../ui/filtered-list.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { isAmong, labelOf, verbOf } from "../ui/words.js";
import { startAction } from "./action-form.js";
import { numbersOf } from "./joining.js";
import { perform } from "./perform.js";

/** "enemy", for `halcyon-aces.add-enemy`. */
const kindOf = (command) => verbOf(command).replace("add-", "");

const withArticle = (noun) => `${/^[aeio]/.test(noun) ? "an" : "a"} ${noun}`;

/** The form of the command that would add it. `revised` is a thing as it stands, and `taken` the names that a new one may not have. */
function askForSheet(campaign, command, { revised, taken = [] }) {
  const { schema } = campaign.command(command);
  const sample = campaign.actions.find((action) => action.command === command)?.example ?? {};
  const value = revised?.body ?? numbersOf(sample);
  const names = Object.keys(schema.properties).filter((name) => name !== "id" && !NEVER_ASKED.includes(name));
  const isAsked = (name) => name in sample || name in value || name === "deck" || schema.required.includes(name);
  const specs = { player: { blank: "The GM" }, deck: revised?.body.deck instanceof Array ? { blank: "The one that it has" } : {} };
  const fields = propertyFields({ schema, path: "", value, fields: specs, source: sourceFor(campaign) }, names);
  const label = textField({ label: "List it as", schema: { ...schema.properties.name, description: "Only GMs read this. Left empty, it is the name." } });
  const content = h(
    "div.stack",
    { onchange: fields.follow },
    h("div.fields", fields.nodesOf(names.filter(isAsked))),
    h("details.fold", h("summary", "More options"), h("div.fields", fields.nodesOf(names.filter((name) => !isAsked(name))), !revised && label.node)),
  );
  function submit() {
    // The form shows neither an id nor a deck that was written out card by card.
    const body = { id: value.id, deck: value.deck, ...fields.read() };
    const name = revised?.name ?? label.read() ?? body.name;
    if (isAmong(name, taken)) throw new Problem({ detail: `“${name}” is prepared already. Revise that, or choose another name.` });
    return perform(campaign, "prepare", { name, command, body });
  }
  return askInDialog(revised ? `Revise ${revised.name}` : `Prepare ${withArticle(kindOf(command))}`, { content, verb: "Keep it prepared", game: campaign.game, submit });
}

function showPreparation(campaign) {
  const content = h("div.stack");
  const dialog = openDialog("Preparation", h("p.muted", "Only GMs see these, until one is brought in."), content);
  const load = keptReading(campaign, content, read, (problem) => fill(content, refusalView(problem)));

  /** `next` runs once the form has been sent. */
  function formButton(label, about, open, next = load) {
    const onclick = guarded(async (tap) => tap.detail < 2 && (await open()) && next(), campaign.game);
    return h("button", { "aria-label": about && `${label}: ${about}`, onclick }, label);
  }

  function row({ name, command, position }) {
    const about = (verb, more) => () => startAction(campaign, { label: `${verb} ${name}`, verb, example: { name }, settled: ["name"], ...more });
    const bringIn = about("Bring in", { command: "bring-in", asks: ["count"], intro: h("p.muted", "Everyone will see it. It stays prepared too."), fields: { count: { label: "How many" } } });
    const discard = about("Discard", { command: "discard-prepared", intro: h("p.muted", "Any that were brought in stay at the table.") });
    const revise = async () => askForSheet(campaign, command, { revised: await campaign.get(`/prepared/${position}`) });
    return h(
      "li",
      h("div", h("b", name), h("small", labelOf(kindOf(command)))),
      h("div.buttons", formButton("Bring in", name, bringIn, dialog.close), formButton("Revise", name, revise), formButton("Discard", name, discard)),
    );
  }

  async function read() {
    const { prepared } = await campaign.get("/prepared");
    const taken = prepared.map(({ name }) => name);
    const commands = campaign.actions.find(({ command }) => command === "prepare")?.choices.command.options.map(({ value }) => value) ?? [];
    const prepare = (command) => formButton(`Prepare ${withArticle(kindOf(command))}`, null, () => askForSheet(campaign, command, { taken }));
    fill(content, h("div.buttons", commands.map(prepare)), filteredList(prepared, row));
  }
  load();
}

export const preparationButton = ({ campaign }) =>
  campaign.isGm && h("div.buttons", h("button", { onclick: (tap) => tap.detail < 2 && showPreparation(campaign) }, "Preparation"));
