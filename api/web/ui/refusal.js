// What went wrong, with the rule behind it.

import { Problem } from "../client/api.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { fieldLabel } from "./words.js";

const AUTHORITY = { stated: "The author's rule", published: "Published by the author", house: "House ruling" };

export function ruleView(game, id) {
  const rule = game?.rules.find((candidate) => candidate.id === id);
  if (!rule) return null;
  return h(
    "blockquote.rule",
    h("p.eyebrow", `${rule.id} · ${AUTHORITY[rule.authority]}`),
    h("p", rule.text),
    rule.house_ruling && h("p.muted", `House ruling: ${rule.house_ruling}`),
  );
}

function faultOf({ pointer, detail }) {
  const steps = pointer.split("/").filter(Boolean);
  const place = steps.map((step) => (/^\d+$/.test(step) ? Number(step) + 1 : fieldLabel(step))).join(" › ");
  return place ? `${place}: ${detail}` : detail;
}

/** Anything but a `Problem` is the page's own fault, and is thrown on. */
export function refusalView(problem, game) {
  if (!(problem instanceof Problem)) throw problem;
  // A deck's faults name their own rows and columns.
  const lines = problem.errors?.map(problem.code === "bad-deck" ? ({ detail }) => detail : faultOf) ?? [problem.detail];
  return h("div.refusal", { role: "alert" }, lines.map((line) => h("p", line)), ruleView(game, problem.rule));
}

/** A handler that runs a task, and shows its refusal if there is one. */
export const guarded = (task, game) => async (...given) => {
  try {
    await task(...given);
  } catch (problem) {
    openDialog("That did not work", refusalView(problem, game));
  }
};
