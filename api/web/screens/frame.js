// What surrounds a campaign's screens: its name, the way between them, and the state of the connection.

import { address, hrefOf } from "../client/address.js";
import { Scene } from "../table/scene.js";
import { showTroubleInDialogs } from "../ui/dialog.js";
import { fill, h, patch } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/refusal.js";
import { themeButton } from "../ui/theme.js";
import { labelOf } from "../ui/words.js";
import { campaignScreen } from "./campaign.js";
import { disputesScreen } from "./disputes.js";
import { journalScreen } from "./journal.js";
import { playScreen } from "./play.js";
import { replayScreen } from "./replay.js";
import { reportScreen } from "./report.js";
import { sessionsScreen } from "./sessions.js";

// A screen takes its element and the campaign, and gives a function that draws it for an address.
const SCREENS = new Map([
  ["table", playScreen],
  ["replay", replayScreen],
  ["sessions", sessionsScreen],
  ["report", reportScreen],
  ["journal", journalScreen],
  ["disputes", disputesScreen],
  ["campaign", campaignScreen],
]);
// A screen with no tab of its own, and the tab that it lies under.
const UNDER = { report: "sessions" };
const CONNECTION = { connecting: "Connecting", live: "Live", lost: "Offline", refused: "Signed out" };

function troubleWith({ connection, outbox }) {
  if (connection === "refused") return "Your link has been revoked or replaced, or the campaign deleted. Ask the GM for a new one.";
  if (outbox.waiting) return "The connection is lost. Your move is kept, and will be made when it returns.";
  if (connection === "lost") return "The connection is lost, so this table may be behind. Reconnecting…";
  return null;
}

/** Gives a function that shows the screen for an address. */
export function campaignFrame(page, campaign) {
  const bar = h("header.bar-top");
  const banner = h("div.banner", { role: "alert" });
  const main = h("main");
  let view = null;
  let draw = null;
  let drawn = null;
  fill(page, bar, banner, main);

  function drawFrame() {
    const { table, game, me, connection } = campaign;
    const disputes = campaign.actions.filter(({ command }) => command === "add-statement").length;
    const scene = new Scene(campaign, table);
    const myMove = table.session !== null && scene.waits.some((wait) => scene.plays(wait.character));
    const tab = (name) =>
      h(
        "a",
        { href: hrefOf(campaign.place(name)), "aria-current": name === (UNDER[view] ?? view) ? "page" : null },
        icon(name),
        labelOf(name),
        name === "table" && view !== "table" && myMove && h("span.flag", "Your move"),
        name === "disputes" && disputes > 0 && h("span.flag", `${disputes} open`),
      );
    document.title = `${table.name} · ${labelOf(view)}`;
    patch(
      bar,
      h("a.home", { href: "#", "aria-label": "All campaigns" }, h("img", { src: "web/icon.svg", alt: "" })),
      h("div.title", h("h1", table.name), h("p", `${game.name} · ${me.name}`)),
      h("nav", { "aria-label": "Screens" }, [...SCREENS.keys()].filter((name) => !UNDER[name]).map(tab)),
      h("span.connection", { class: connection }, CONNECTION[connection]),
      themeButton(),
    );
    main.inert = connection === "refused";
    const trouble = troubleWith(campaign);
    banner.classList.toggle("trouble", Boolean(trouble));
    patch(banner, trouble ?? (table.closed && `This campaign is closed to play. ${table.closed.notice}`));
    showTroubleInDialogs();
  }

  function drawScreen(place) {
    drawn = campaign.table;
    guarded(draw, campaign.game)(place);
  }

  campaign.addEventListener("change", () => {
    if (campaign.closed || !view) return;
    drawFrame();
    if (drawn !== campaign.table) drawScreen(address());
  });
  guarded(() => campaign.outbox.resume(), campaign.game)();

  return (place) => {
    const wanted = SCREENS.has(place.view) ? place.view : place.at ? "replay" : "table";
    if (wanted !== view) {
      view = wanted;
      const root = h("div.screen");
      fill(main, root);
      draw = SCREENS.get(view)(root, campaign);
      scrollTo(0, 0);
    }
    drawFrame();
    drawScreen(place);
  };
}
