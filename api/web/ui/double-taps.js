// When the first half of a double tap closes a dialog, the second must not press what lay beneath it.
// Importing this file turns that guard on for the whole page.

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };

let lastTap = null;
addEventListener(
  "click",
  (event) => {
    const { x, y, timeStamp, target } = event;
    const byPointer = event.isTrusted && event.detail > 0;
    const repeats = lastTap && timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels;
    if (byPointer && repeats && lastTap.dialog && !lastTap.dialog.open) {
      event.preventDefault();
      event.stopPropagation();
    } else if (byPointer) lastTap = { x, y, timeStamp, dialog: target.closest("dialog") };
  },
  { capture: true },
);
