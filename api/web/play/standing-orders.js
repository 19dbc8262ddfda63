// "Pass for me": a step that this page takes whenever it is offered, for as long as the game's look allows.

import { h } from "../ui/dom.js";
import { Draft } from "./draft.js";
import { answers } from "./offers.js";

const slot = ({ id, me }) => `cardledger.standing.${id}.${me.id}`;

// The position at which each page last tried, so that a refusal is not met again and again.
const triedAt = new WeakMap();

const isOn = (scene) => {
  const period = scene.look.standingOrder?.period(scene);
  return Boolean(period) && sessionStorage.getItem(slot(scene.campaign)) === period;
};

function dueAction(scene) {
  const due = (action) => scene.waits.some((wait) => answers(wait, action) && scene.plays(wait.character));
  return scene.actions.find((action) => action.command === scene.look.standingOrder?.command && due(action));
}

export function standingOrderSwitch(decision) {
  const { scene, campaign } = decision;
  const order = scene.look.standingOrder;
  const on = isOn(scene);
  if (!on && !(dueAction(scene) && order.period(scene))) return null;
  const onclick = () => {
    sessionStorage.setItem(slot(campaign), on ? "" : order.period(scene));
    decision.change({});
  };
  return h("button.pick.standing", { "aria-pressed": on, "data-sends": on ? null : "standing", onclick }, order.label);
}

export function followStandingOrder(decision) {
  const { scene, campaign } = decision;
  // A later period of the same name, as after a rewind, is not the one that was meant.
  if (!isOn(scene)) return sessionStorage.removeItem(slot(campaign));
  const action = dueAction(scene);
  if (!action || decision.sending || campaign.outbox.busy || triedAt.get(campaign) === scene.table.position) return;
  triedAt.set(campaign, scene.table.position);
  // If play has moved on meanwhile, there is nothing to tell the person.
  decision.attempt(() => decision.perform(action.command, new Draft(scene, action).body()).catch((problem) => problem.status === 409 || Promise.reject(problem)));
}
