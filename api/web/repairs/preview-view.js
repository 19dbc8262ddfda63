// What a repair would do, in the game's words.

import { commandsOf, said } from "../replay/lines.js";
import { h } from "../ui/dom.js";
import { counted, figure } from "../ui/words.js";

// The server lists no more events than this.
const MOST_LISTED = 100;
const MOST_UNFOLDED = 3;

export const part = (title, ...content) => h("section.stack.tight", { "aria-label": title }, h("h3", title), content);

/** A long list is folded, so that what follows it stays in reach. */
function shortened(items, noun) {
  const rest = items.slice(MOST_UNFOLDED);
  return [h("ol.moves", items.slice(0, MOST_UNFOLDED)), rest.length > 0 && h("details.fold", h("summary", counted(rest.length, `more ${noun}`)), h("ol.moves", rest))];
}

export const numbered = (position, ...content) => h("li", h("span.position", figure(position)), h("div.stack.tight", content));

function playView(title, events) {
  const moves = commandsOf(events).map((some) => numbered(some[0].position, h("p", said(some))));
  return moves.length > 0 && part(title, shortened(moves, "move"), events.length >= MOST_LISTED && h("p.hint", "These are only the first. Replay has the rest."));
}

function outcomesView({ outcomes, differing }) {
  const side = (label, sentences, none) => h("p", { class: label === "Was" && "muted" }, h("b", `${label}: `), sentences.join(" ") || none);
  const outcome = ({ position, before, after }) => numbered(position, before.length > 0 && side("Was", before), side(before.length ? "Now" : "Added", after, "It does not happen."));
  const unlisted = differing - outcomes.length;
  return outcomes.length > 0 && part("What comes out otherwise", shortened(outcomes.map(outcome), "move"), unlisted > 0 && h("p.hint", `And ${counted(unlisted, "later move")}.`));
}

export const previewView = (preview) => [
  preview.warnings.map((warning) => h("p.notice.warning", { role: "alert" }, warning)),
  part(
    "On today's table",
    preview.changes.length ? h("ul.changes", preview.changes.map(({ text }) => h("li", text))) : h("p.muted", "Nothing changes."),
    preview.conflicts.length > 0 && h("p.hint", "This leaves out the moves that conflict."),
  ),
  outcomesView(preview),
  playView("Counts again", preview.brought_back),
  playView("Taken back", preview.taken_back),
  preview.recorded && h("p.hint", "This preview touches a hidden hand, so the table has been told of it."),
];
