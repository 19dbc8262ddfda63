// The table for a TV or a stream overlay: what a public key may see, in large type, with no controls.

import { rewrite } from "../client/address.js";
import { LatestResult, verdictView } from "../play/result.js";
import { rosterView } from "../play/roster.js";
import { said } from "../replay/lines.js";
import { boardView } from "../table/board.js";
import { cardFace, faceOf } from "../table/card.js";
import { Scene } from "../table/scene.js";
import { fill, h, patch } from "../ui/dom.js";

const LATEST_MOVES = 3;
// Nobody can scroll this screen, and more would push the characters off it.
const MOST_WAITS = 3;
const TROUBLE = { lost: "Reconnecting…", refused: "This screen's key has ended. Make a new one under Campaign › Keys." };

function resultView(scene, [first, ...following]) {
  const { table, look } = scene;
  const result = look.result.read(first.data, scene, first);
  const face = (named) => cardFace(faceOf(table, table.characters[first.character]?.owner, named), look);
  return h(
    "section.result",
    { "aria-label": "Latest result", class: result.tone },
    verdictView(first, result, face),
    h("div.told", h("p.outcome", result.detail ?? first.text, " ", h("b", said(following)))),
  );
}

function movesView({ recent }) {
  const standing = recent.filter((event) => !event.superseded);
  const commands = [...new Set(standing.map((event) => event.command.position))].slice(-LATEST_MOVES).reverse();
  const move = (position) => h("li", { key: position }, said(standing.filter((event) => event.command.position === position)));
  return h("ol.moves", { "aria-label": "Latest moves" }, commands.map(move));
}

/** Gives a function that shows it for an address, which may ask for a `transparent` background. */
export function sharedScreen(page, campaign) {
  const main = h("main.shared-screen");
  const latest = new LatestResult(campaign, draw);
  fill(page, main);

  function draw() {
    if (campaign.closed) return;
    const { table, connection } = campaign;
    const scene = new Scene(campaign, table);
    const result = latest.events(scene);
    const notice = TROUBLE[connection] ?? (table.closed && `This campaign is closed to play. ${table.closed.notice}`);
    document.title = table.name;
    patch(
      main,
      h("h1", table.name),
      notice && h("p.notice", { role: "status" }, notice),
      connection !== "refused" && [boardView(scene, MOST_WAITS), rosterView(scene), h("div.lately", result.length > 0 && resultView(scene, result), movesView(campaign))],
    );
  }

  campaign.addEventListener("change", draw);
  return (place) => {
    // The key stays in the address, so that a TV's bookmark works.
    rewrite({ ...place, token: campaign.token });
    main.classList.toggle("transparent", Boolean(place.transparent));
    draw();
  };
}
