/** What lies over a screen: a passing notice, the state of the connection, and a dialog. */
/** @import {Child} from "./html.js" */
import { delayInWords, inWords } from "./connection.js";
import { h, redraw } from "./html.js";
import { t } from "./locale.js";
import { Left } from "./visit.js";

let [notice, noticeTimer] = ["", 0];
/** @type {{title: string, draw: () => Child, opener: Element | null} | null} */
let dialog = null;
let isOnBackdrop = false; // where a press began: dragging a selection out of a dialog keeps it open

const isBackdrop = (/** @type {Event} */ event) => event.target === event.currentTarget;

/** A line over the page, for a few seconds. @param {string} text */
export function notify(text) {
  notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), 2500 + 60 * text.length);
  redraw();
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Left)) notify(inWords(error));
}

/** It takes the place of any that is open. @param {string} title @param {() => Child} draw */
export function openDialog(title, draw) {
  dialog = { title, draw, opener: dialog?.opener ?? document.activeElement };
  notify("");
}

export function closeDialog() {
  document.querySelector("dialog")?.close();
  if (dialog?.opener instanceof HTMLElement) dialog.opener.focus();
  dialog = null;
  redraw();
}

/**
 * @param {string} question @param {string} yes the label of the button that agrees
 * @param {() => unknown} act @param {string} [consequence]
 */
export function confirmFirst(question, yes, act, consequence) {
  const agree = () => (closeDialog(), act());
  openDialog(question, () => [
    consequence && h("p", {}, consequence),
    h(
      "div",
      { class: "row ends" },
      h("button", { type: "button", click: closeDialog }, t("Cancel")),
      h("button", { type: "button", class: "danger", click: agree }, yes),
    ),
  ]);
}

export function overlays() {
  const delay = delayInWords();
  const lines = h(
    "div",
    { class: "notices", role: "alert" },
    delay && h("p", { class: "delay" }, delay),
    notice && h("p", {}, notice),
  );
  if (!dialog) return lines;
  const attributes = {
    key: dialog.title,
    "aria-label": dialog.title,
    drawn: (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal(),
    cancel: closeDialog,
    // The dialog's content fills it, so only a press on the backdrop has it as its target.
    click: (/** @type {Event} */ click) => isOnBackdrop && isBackdrop(click) && closeDialog(),
    mousedown: (/** @type {Event} */ press) => (isOnBackdrop = isBackdrop(press)),
  };
  const close = { type: "button", class: "close quiet", "aria-label": t("Close") };
  return h(
    "dialog",
    attributes,
    h(
      "div",
      { class: "stack" },
      h("h2", { dir: "auto" }, dialog.title),
      dialog.draw(),
      h("button", { ...close, click: closeDialog }, "×"),
    ),
    lines,
  );
}
