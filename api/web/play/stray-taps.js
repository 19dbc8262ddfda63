// A button that sends a move takes no tap just after it has come into place. That tap was meant for whatever was there
// before: it is the second half of a double tap, or someone else's move has changed the buttons under a thumb.

const SETTLING = 300;

/** Gives a function to call after each drawing of `root`. `again` restarts the wait though the buttons are the same. */
export function guardAgainstStrayTaps(root) {
  let buttons = "";
  let timer = null;
  const refuse = (tap) => {
    const repeated = tap.detail > 1 && tap.target.closest("[data-sends], [data-card]");
    if (repeated || (root.classList.contains("settling") && tap.target.closest("[data-sends]"))) tap.stopPropagation();
  };
  root.addEventListener("click", refuse, true);
  return (again) => {
    const now = String([...new Set([...root.querySelectorAll("[data-sends]")].map((button) => button.dataset.sends + "."))]);
    if (now === buttons && !again) return;
    buttons = now;
    root.classList.add("settling");
    clearTimeout(timer);
    timer = setTimeout(() => root.classList.remove("settling"), SETTLING);
  };
}
