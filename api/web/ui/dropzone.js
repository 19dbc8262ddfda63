import { fill, h } from "./dom.js";
import { refusalView } from "./refusal.js";

/** A place to drop or pick a file. `take` gets it, and may answer with a line to show.
 * A form around it cannot be sent while a file is being read, or after one was refused, until `reset` is called. */
export function dropzone(label, accept, take) {
  const outcome = h("div", { role: "status" });
  const input = h("input.unseen", { type: "file", accept, onchange: () => receive(input.files[0]) });
  const zone = h("label.dropzone", { ondragover, ondragleave, ondrop }, input, label);

  function reset() {
    input.setCustomValidity("");
    fill(outcome);
  }
  async function receive(file) {
    if (!file) return;
    input.setCustomValidity(`Wait until ${file.name} has been read.`);
    fill(outcome, h("p.hint", `Reading ${file.name}…`));
    try {
      const line = await take(file);
      reset();
      fill(outcome, h("p.hint", line));
    } catch (problem) {
      input.setCustomValidity(`${file.name} was refused. Bring it again once it is mended, or choose another.`);
      fill(outcome, refusalView(problem));
      outcome.scrollIntoView({ block: "center" });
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
  return { node: h("div.stack.tight", zone, outcome), reset };
}
