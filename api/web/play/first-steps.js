// What a new GM does next, until the first session starts.

import { h } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { openButton } from "./move-buttons.js";

export function firstSteps(decision, invite) {
  const { table, actions } = decision.scene;
  const players = table.members.filter(({ role, revoked }) => role === "player" && !revoked);
  const cast = Object.entries(table.characters).filter(([id, { owner }]) => id !== "gm" && owner === id);
  const choosing = players.filter(({ id }) => !cast.some(([, { player }]) => player === id));
  const start = actions.find(({ command }) => command === "start-session");
  const now = !players.length && !cast.length ? 0 : choosing.length || !cast.length ? 1 : 2;
  const step = (index, title, words, button) =>
    h("li", { class: index < now && "done", "aria-current": index === now ? "step" : null }, h("p", h("b", title), h("small", words)), button);
  return [
    h("h3.prompt", { tabindex: -1 }, "Getting started"),
    h(
      "ol.first-steps",
      step(0, "Invite your players", players.length ? `${counted(players.length, "player")} so far.` : "Each gets a link or a QR code of their own.", h("button.move", { class: now === 0 && "urgent", onclick: invite }, "Invite someone")),
      step(1, "Everyone takes a character", choosing.length ? `Still choosing: ${choosing.map(({ name }) => name).join(", ")}.` : "They choose on their own phones. You can add more under Cast and setup."),
      step(2, "Start the first session", "Play begins. Latecomers can still join.", start && openButton(decision, start, { urgent: now === 2 })),
    ),
  ];
}
