// From a legal action to a command: at once if nothing is left to say, and otherwise through a form.

import { Problem } from "../client/api.js";
import { propertyFields } from "../forms/field.js";
import { askInDialog } from "../forms/form.js";
import { addsCharacter, planOf } from "../forms/plan.js";
import { sourceFor } from "../forms/sources.js";
import { confirmRepair, isRepair } from "../repairs/confirming.js";
import { fill, h } from "../ui/dom.js";
import { entriesWhere } from "../ui/values.js";
import { characterName, labelOf } from "../ui/words.js";
import { hasOdds, oddsOfCommand } from "./odds.js";
import { perform } from "./perform.js";
import { tailored } from "./tailoring.js";

/** A description's first sentence. The rest is for those who write to the API. */
const gistOf = ({ description }) => description.match(/^.*?(\.(?= )|$)/)[0].replaceAll("`", "");

/** Sends a form's command for the table as it was when the form opened. If play has moved on, the person must agree to that. */
function sender(campaign, action) {
  const node = h("div.consent");
  const seen = campaign.table;
  async function send(body) {
    if (isRepair(action.command)) return confirmRepair(campaign, action, body, seen);
    try {
      // Left to make a new character's id, the server also sees to it that the name is not taken.
      return await perform(campaign, action.command, addsCharacter(action) ? { ...body, id: undefined } : body, { seen });
    } catch (problem) {
      if (problem.code === "moved-on") fill(node, h("label.check", h("input", { type: "checkbox", required: true }), "Do it as things stand now"));
      throw problem;
    }
  }
  return { node, send };
}

function verbFor(action) {
  if (action.send || isRepair(action.command)) return "Preview";
  return action.needs_approval ? "Ask the GM" : (action.verb ?? action.label);
}

function requireChange(given, about) {
  if (Object.keys(given).every((name) => name === "reason" || name === about)) throw new Problem({ detail: "Nothing has been changed yet." });
}

/** `preset` gives fields their values, as when a card was tapped. It gives the result, if there was one.
 * An action's own `send` gets the body in place of the server. */
export function startAction(campaign, offered, preset = {}) {
  const action = tailored(campaign, { schema: campaign.command(offered.command).schema, choices: {}, asks: [], ...offered });
  const { values, asked, folded, fields: planned } = planOf(action, preset);
  const withOdds = !action.send && hasOdds(campaign.game, action.command);
  const { node: consent, send } = action.send ? action : sender(campaign, action);
  if (!asked.length && !folded.length && !withOdds && !action.intro) return send(values);

  const shown = [...asked, ...folded];
  const specs = Object.fromEntries(shown.map((name) => [name, { ...planned[name], ...action.fields?.[name] }]));
  const source = sourceFor(campaign, action.choices);
  const fields = propertyFields({ schema: action.schema, path: "", value: values, editing: action.editing, fields: specs, source }, shown);
  const settled = entriesWhere(values, (name) => !shown.includes(name));
  const read = () => ({ ...settled, ...fields.read() });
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
    beside: [odds && odds.node, consent],
    game: campaign.game,
    verb: verbFor(action),
    submit() {
      if (action.editing) requireChange(fields.read(), action.about);
      return send(read());
    },
  });
}
