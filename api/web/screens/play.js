// The live table.

import { hrefOf } from "../client/address.js";
import { actionButton, foldedActions } from "../play/buttons.js";
import { answers, grouped, isJoining } from "../play/grouping.js";
import { isTaken, joiningView, ownCharacter } from "../play/joining.js";
import { seatView } from "../play/seat.js";
import { showEvent } from "../replay/event-dialog.js";
import { logOf } from "../replay/lines.js";
import { boardView } from "../table/board.js";
import { characterPanel } from "../table/character.js";
import { Scene } from "../table/scene.js";
import { h, patch } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { toast } from "../ui/toast.js";
import { characterName } from "../ui/words.js";
import { invite } from "./members.js";

/** Whom to put in front, if the reader has not said: one of their own whom play waits for, before any other. */
function likelyFocus(scene) {
  const ids = Object.keys(scene.table.characters).filter((id) => id !== "gm");
  const mine = ids.filter((id) => scene.plays(id));
  const turn = scene.look.turn?.(scene.table.table);
  const among = (some) => some.find((id) => id === turn) ?? some.find((id) => scene.isAwaited(id));
  return among(mine) ?? mine[0] ?? (scene.campaign.me.role === "player" ? null : (among(ids) ?? ids[0]));
}

function controls(campaign, groups) {
  const joining = groups.setup.filter(isJoining);
  const fresh = groups.setup.filter((action) => !(isJoining(action) && isTaken(campaign, action)));
  const setup = [...fresh, ...joining.slice(0, 1).map((ready) => ownCharacter(campaign, ready))];
  const open = campaign.isGm ? groups.table : [...groups.table, ...groups.record];
  return h(
    "section.panel.controls",
    { class: !campaign.isGm && !groups.table.length && "minor", "aria-label": "The table's controls" },
    h("h2", campaign.isGm ? "Run the table" : "At the table"),
    h("div.buttons", open.map((action) => actionButton(campaign, action))),
    foldedActions(campaign, campaign.isGm ? "Cast and setup" : "Add a character", setup),
    campaign.isGm && foldedActions(campaign, "Session and notes", groups.record),
    foldedActions(campaign, "Corrections", groups.repairs),
    foldedActions(campaign, "Cut a deck", groups.cuts, () => true),
  );
}

function invitation(campaign) {
  return h(
    "section.panel.stack",
    h("h2", "Bring your players in"),
    h("p.muted", "Each gets a link or a QR code of their own, and picks a character on their phone."),
    h("div.buttons", h("button.primary", { onclick: guarded(() => invite(campaign)) }, "Invite someone")),
  );
}

export function playScreen(root, campaign) {
  let chosen = null;
  let called = "";
  let heard = campaign.table.head;

  function choose(id) {
    chosen = id;
    draw();
    root.querySelector(".seat").scrollIntoView({ block: "nearest" });
  }

  /** Others' moves are said aloud, since on a phone the log is out of sight. */
  function announce() {
    const news = campaign.recent.filter((event) => event.position > heard && event.actor !== campaign.me.id);
    heard = campaign.recent.at(-1).position;
    if (news.length) toast(...news.slice(-2).map((event) => event.text));
  }

  function draw() {
    const { table, isGm } = campaign;
    const scene = new Scene(campaign, table);
    const ids = Object.keys(table.characters);
    // When play comes to one of the reader's own, they come to the front.
    const awaited = String(ids.filter((id) => scene.plays(id) && scene.isAwaited(id)));
    if (awaited && awaited !== called) chosen = null;
    called = awaited;
    const focus = (scene.focus = ids.includes(chosen) ? chosen : likelyFocus(scene));
    const groups = grouped(scene, focus);
    const tabs = ids.filter((id) => isGm || scene.plays(id) || id === focus);
    const tab = (id) =>
      h("button", { key: id, "aria-pressed": id === focus, onclick: () => choose(id) }, scene.isAwaited(id) && "▸ ", characterName(table, id));
    const answer = (wait) =>
      groups.board
        .filter((action) => wait.character === "gm" && table.waiting_for.find((one) => one.character === "gm" && answers(one, action)) === wait)
        .map((action, index) => actionButton(campaign, action, { primary: !index, named: true }));
    const joining = groups.setup.filter(isJoining);
    const others = ids.filter((id) => id !== focus && id !== table.characters[focus]?.owner);
    patch(
      root,
      h(
        "div.columns.present",
        h(
          "div.main",
          boardView(scene, answer),
          isGm && campaign.recent.every((event) => !event.session) && invitation(campaign),
          tabs.length > 1 && h("div.switcher", { role: "group", "aria-label": "Characters" }, tabs.map(tab)),
          focus ? seatView(scene, focus, groups) : joining.length > 0 && joiningView(campaign, joining),
          h("div.roster", others.map((id) => characterPanel(scene, id, () => choose(id)))),
        ),
        h(
          "div.side",
          controls(campaign, groups),
          h(
            "section.panel.feed",
            { "aria-label": "Latest moves" },
            h("header", h("h2", "Latest moves"), h("a", { href: hrefOf(campaign.place("replay")) }, "Whole log")),
            logOf(campaign, campaign.recent, { select: (event) => showEvent(campaign, event) }),
          ),
        ),
      ),
    );
  }

  return () => {
    announce();
    draw();
  };
}
