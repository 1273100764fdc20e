/** The second half of a double tap must not press whatever the first half brought under it. */

const DOUBLE_TAP_MILLISECONDS = 450;
const CONTROLS = "a, button, label, summary, .tile";

export function ignoreStrayTaps() {
  /** @type {{control: Element, text: string | null, box: DOMRect, time: number} | null} */
  let last = null;
  let isTouch = false;

  /** @param {MouseEvent} click @param {Element | null} control */
  function isStray({ detail, timeStamp, clientX: x, clientY: y }, control) {
    if (!last || detail === 0) return false; // a key or a screen reader pressed it
    const { box, time, text } = last;
    // Safari counts no taps, so they are timed.
    const isSecond = isTouch ? timeStamp - time < DOUBLE_TAP_MILLISECONDS : detail > 1;
    const isSamePlace = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const isSameControl = control === last.control && control.textContent === text;
    if (!isSecond || last.control.matches("label")) return false;
    // Someone who types quickly has aimed at the next key before the game ends and takes it away.
    const hasKeyboardGone = last.control.matches(".key") && !last.control.isConnected;
    return hasKeyboardGone || (isSamePlace && !isSameControl);
  }

  /** @param {MouseEvent} click */
  function screen(click) {
    const control = /** @type {Element} */ (click.target).closest(CONTROLS);
    if (isStray(click, control)) {
      click.preventDefault();
      click.stopPropagation();
    } else if (control) {
      const box = control.getBoundingClientRect();
      last = { control, text: control.textContent, box, time: click.timeStamp };
    } else last = null;
  }

  /** Nor may it select a word there. @param {MouseEvent} press */
  function selectNothing(press) {
    const control = /** @type {Element} */ (press.target).closest(CONTROLS);
    if (press.detail > 1 && isStray(press, control)) press.preventDefault();
  }

  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener("mousedown", selectNothing, true);
  addEventListener("click", screen, true);
}
