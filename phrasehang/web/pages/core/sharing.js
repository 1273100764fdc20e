/** Taking things out of the page. Plain HTTP has neither a share sheet nor a clipboard API. */
import { askForFile } from "./connection.js";
import { button } from "./controls.js";
import { h } from "./html.js";
import { hello, t } from "./locale.js";
import { notify, openDialog } from "./overlays.js";

/** The address at which others reach a screen. @param {string} path */
export function linkTo(path) {
  const base = hello.joinUrl ? hello.joinUrl.replace(/\/?$/, "/") : location.href.split(/[?#]/)[0];
  return `${base}#/${path}`;
}

/** Whether links to this server open only on its own computer. */
export function isLocalOnly() {
  return /^(file:|https?:\/\/(127\.|localhost\b|\[::1\]))/.test(linkTo(""));
}

/** Empty if nobody else could open it. @param {string} path */
export function publicLinkTo(path) {
  return isLocalOnly() ? "" : linkTo(path);
}

/** Returns whether the browser allowed it. @param {string} text */
function copySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.className = "unseen";
  (document.querySelector("dialog") ?? document.body).append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  focused?.focus();
  return isCopied;
}

/** @param {string} text */
export function copy(text) {
  if (copySelection(text)) notify(t("Copied"));
  else openDialog(t("Select this, and copy it"), () => textBox(t("Copy"), text));
}

/** By the device's share sheet if it has one, and else by the clipboard. @param {string} text */
export async function share(text) {
  if (!("share" in navigator)) return copy(text);
  try {
    await navigator.share({ text });
  } catch (error) {
    const isDismissed = error instanceof DOMException && error.name === "AbortError";
    if (!isDismissed) copy(text);
  }
}

/** @param {string} label @param {string} text */
function textBox(label, text) {
  const rows = text.split("\n").length;
  const focus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  const box = { readonly: true, "aria-label": label, value: text, focus };
  return rows > 1 ? h("textarea", { rows, ...box }) : h("input", box);
}

/** A text, with buttons that copy and share it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const canShare = "share" in navigator;
  return h(
    "div",
    { class: "copyable" },
    textBox(label, text),
    button(t("Copy"), () => copy(text), { class: canShare ? "" : "primary" }),
    canShare && button(t("Share"), () => share(text), { class: "primary" }),
  );
}

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A plain link would not carry the host's key.
 * @param {string} path under /api @param {string} name @param {object} [body] */
export async function download(path, name, body) {
  saveFile(await askForFile(path, body), name);
}
