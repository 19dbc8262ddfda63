// The live table.

import { hrefOf } from "../client/address.js";
import { Decision } from "../play/decision.js";
import { decisionView } from "../play/decision-view.js";
import { answerCalls } from "../play/deck-keeping.js";
import { firstSteps } from "../play/first-steps.js";
import { joiningView } from "../play/joining.js";
import { redoWhenApproved } from "../play/mending.js";
import { flyCards, placesIn } from "../play/motion.js";
import { isJoining, withWholeTakeBack } from "../play/offers.js";
import { requestsView } from "../play/requests.js";
import { LatestResult, resultView, tellIfOutOfSight } from "../play/result.js";
import { rosterView, showInRoster } from "../play/roster.js";
import { seatView } from "../play/seat.js";
import { followStandingOrder } from "../play/standing-orders.js";
import { guardAgainstStrayTaps } from "../play/stray-taps.js";
import { characterControls, tableControls } from "../play/table-controls.js";
import { showEvent } from "../replay/event-dialog.js";
import { logOf } from "../replay/lines.js";
import { belongingsView, stashView } from "../table/belongings.js";
import { factsView } from "../table/board.js";
import { characterPanel } from "../table/character.js";
import { Scene } from "../table/scene.js";
import { sheetView } from "../table/sheet.js";
import { openDialog } from "../ui/dialog.js";
import { h, patch, unchanged } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { invite } from "./members.js";

/** Whom to put in front, if the reader has not said: one of their own whom play waits for, before any other. */
function likelyFocus(scene) {
  const ids = Object.keys(scene.table.characters).filter((id) => id !== "gm");
  ids.sort((a, b) => scene.table.characters[a].benched - scene.table.characters[b].benched);
  const mine = ids.filter((id) => scene.plays(id));
  const concerned = [scene.look.target?.(scene.table.table), scene.look.turn?.(scene.table.table)];
  const among = (some) => {
    const awaited = some.filter((id) => scene.isAwaited(id));
    return concerned.find((id) => awaited.includes(id)) ?? awaited[0] ?? concerned.find((id) => some.includes(id));
  };
  return among(mine) ?? mine[0] ?? (scene.campaign.isGm ? (among(ids) ?? ids[0]) : null);
}

export function playScreen(root, campaign) {
  const decision = new Decision(campaign, draw);
  const latest = new LatestResult(campaign, draw);
  const settle = guardAgainstStrayTaps(root);
  let chosen = null;
  let called = "";
  let drawnThrough = campaign.table.head;
  let wasSending = false;
  let step = null;

  /** The reader's own come to the front, and for the GM anyone does. Others open beside the hand, which stays. */
  function choose(id) {
    const { scene } = decision;
    if (!campaign.isGm && !scene.plays(id)) return openDialog(scene.name(id), characterPanel(scene, id, { whole: true }));
    chosen = id;
    return decision.cancel();
  }

  function focusOn(scene) {
    const ids = Object.keys(scene.table.characters);
    // When play comes to one of the reader's own, they come to the front, but not in the middle of a move.
    const awaited = String(ids.filter((id) => scene.plays(id) && scene.isAwaited(id)));
    if (decision.isUnderWay) chosen = decision.scene.focus;
    else {
      if (awaited && awaited !== called) chosen = null;
      called = awaited;
    }
    return ids.includes(chosen) ? chosen : likelyFocus(scene);
  }

  const log = () => logOf(campaign, campaign.recent, { select: (event) => showEvent(campaign, event) });
  const wholeLog = () => h("a", { href: hrefOf(campaign.place("replay")) }, "Whole log");

  /** Unless it `isNew`, only the reader's own choices have changed, and the longest parts are left as they are. */
  function view(scene, isNew) {
    const { focus, table } = scene;
    const joining = scene.actions.filter(isJoining);
    const starting = campaign.isGm && !campaign.hasBegun ? firstSteps(decision, guarded(() => invite(campaign))) : null;
    const others = Object.keys(table.characters).filter((id) => id !== focus && id !== table.characters[focus]?.owner);
    const picking = !focus && joining.length > 0 && joiningView(campaign, joining);
    return h(
      "div.columns.present",
      { class: [decision.question && "asking", !focus && "unseated"] },
      h(
        "div.main",
        h("section.overview", { "aria-label": "Where play stands" }, factsView(scene), rosterView(scene, choose)),
        resultView(decision, latest.events(scene), () => openDialog("Latest moves", log(), wholeLog())),
        !campaign.isGm && picking,
        h(
          "section.seat",
          { "aria-label": focus ? `${scene.name(focus)}'s seat` : "Your seat" },
          focus && seatView(decision),
          h("div.desk", decisionView(decision, starting), focus && h("div.papers", sheetView(scene, focus), focus !== "gm" && belongingsView(scene, focus, { adding: true }), characterControls(scene))),
        ),
        campaign.isGm && picking,
        stashView(scene),
        isNew ? h("div.roster", others.map((id) => characterPanel(scene, id))) : unchanged("div.roster"),
      ),
      h(
        "div.side",
        requestsView(decision),
        tableControls(scene),
        h("section.panel.feed", { "aria-label": "Latest moves" }, h("header", h("h2", "Latest moves"), wholeLog()), isNew ? log() : unchanged("ol.log")),
      ),
    );
  }

  /** The keyboard goes to each new step, and is never left on a button that has gone. */
  function keepFocus(focused) {
    const now = [decision.card, decision.offer, decision.question?.title].join();
    const stepped = step !== null && now !== step && root.contains(focused);
    step = now;
    if (document.querySelector("dialog[open]") || !(stepped || (focused && !focused.isConnected))) return;
    root.querySelector(".prompt").focus({ preventScroll: true });
    if (decision.isUnderWay) root.querySelector(".prompt").scrollIntoView({ block: "nearest" });
  }

  function draw() {
    if (!root.isConnected) return;
    const scene = new Scene(campaign, campaign.table);
    const was = decision.scene;
    scene.focus = focusOn(scene);
    scene.actions = withWholeTakeBack(campaign.actions, decision.latestMove);
    decision.follow(scene);
    const news = campaign.recent.filter(({ position }) => position > drawnThrough);
    drawnThrough = campaign.recent.at(-1).position;
    const before = news.length > 0 && placesIn(root);
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    patch(root, view(scene, scene.table !== was?.table || scene.focus !== was.focus));
    if (scene.focus !== was?.focus) showInRoster(root);
    // The seat takes the place of the list of characters, which the reader may have scrolled far down.
    if (was && !was.focus && scene.focus && scene.plays(scene.focus)) scrollTo(0, 0);
    tellIfOutOfSight(root, campaign, news);
    if (before) flyCards(scene, news, before, placesIn(root));
    settle(wasSending && !decision.sending);
    wasSending = decision.sending;
    keepFocus(focused);
    for (const follow of [answerCalls, redoWhenApproved, followStandingOrder]) follow(decision);
  }

  root.addEventListener("keydown", ({ key }) => key === "Escape" && decision.cancel());
  return draw;
}
