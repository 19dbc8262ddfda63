import { fill, h } from "./dom.js";
import { refusalView } from "./refusal.js";

/** A place to drop or pick a file. `take` gets it, and may answer with a line to show. */
export function dropzone(label, accept, take) {
  const outcome = h("div", { role: "status" });
  const input = h("input.unseen", { type: "file", accept, onchange: () => receive(input.files[0]) });
  const zone = h("label.dropzone", { ondragover, ondragleave, ondrop }, input, label);

  async function receive(file) {
    if (!file) return;
    fill(outcome, h("p.hint", `Reading ${file.name}…`));
    try {
      fill(outcome, h("p.hint", await take(file)));
    } catch (problem) {
      fill(outcome, refusalView(problem));
    }
    input.value = "";
  }
  function ondragover(event) {
    event.preventDefault();
    zone.classList.add("over");
  }
  function ondragleave() {
    zone.classList.remove("over");
  }
  function ondrop(event) {
    event.preventDefault();
    ondragleave();
    receive(event.dataTransfer.files[0]);
  }
  return h("div.stack.tight", zone, outcome);
}
