/** Building pages. Text only ever becomes text nodes, so nobody's words can be markup. */
import { t } from "./locale.js";
import { Refusal, persist, sleep } from "./server.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element. A function among `attributes` listens to the event of that name.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | EventListener>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Draw again only if `facts` have changed, so that focus and screen readers are left in peace.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child | Child[]} draw
 */
export function refresh(element, facts, draw) {
  const key = JSON.stringify(facts ?? null);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  fill(element, draw());
  if (focused) document.getElementById(focused)?.focus();
}

let noticeTimer = 0;

/** A line over the page, for a few seconds. @param {string} text */
export function notify(text) {
  const notice = document.getElementById("notice");
  if (!notice) return;
  if (notice.textContent !== text) notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), text.length > 60 ? 8000 : 3500);
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Refusal ? t(error.message) : t("The server is not answering.");
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) notify(describe(error));
}

/**
 * Ask until the server answers, and say meanwhile why it has not.
 * @template T
 * @param {() => Promise<T>} question
 * @param {AbortSignal} signal
 */
export async function patiently(question, signal) {
  let hasWaited = false;
  const answer = await persist(question, signal, (error) => {
    hasWaited = true;
    complain(error);
  });
  if (hasWaited) notify("");
  return answer;
}

/**
 * Do `work` each second until the visitor leaves. A refusal that will not pass is thrown.
 * @param {() => Promise<void>} work
 * @param {AbortSignal} signal
 */
export async function poll(work, signal) {
  while (!signal.aborted) {
    await patiently(work, signal);
    await sleep(document.hidden ? 3 : 1);
  }
}

/**
 * A button whose failures are shown, and which does nothing more while it works.
 * @param {string} label
 * @param {(click: Event) => unknown} act
 * @param {Record<string, string | boolean | EventListener>} [attributes]
 */
export function button(label, act, attributes = {}) {
  return h("button", { type: "button", ...attributes, click: once(act) }, label);
}

/** @param {() => unknown} submit @param {...(Child | Child[])} children */
export function form(submit, ...children) {
  const element = h("form", { class: "stack", autocomplete: "off" }, ...children);
  element.addEventListener("submit", (event) => event.preventDefault());
  element.addEventListener("submit", once(submit));
  return element;
}

/** @param {(event: Event) => unknown} act */
function once(act) {
  let isWorking = false;
  return async (/** @type {Event} */ event) => {
    if (isWorking) return;
    isWorking = true;
    try {
      await act(event);
    } catch (error) {
      complain(error);
    }
    isWorking = false;
  };
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {Record<string, string | number | boolean>} [attributes] */
export function textInput(attributes = {}) {
  const plain = { type: "text", maxlength: 200, autocapitalize: "off", spellcheck: "false" };
  return h("input", { ...plain, ...attributes });
}

/** @param {string[][]} options each a value and its label @param {string} [chosen] */
export function select(options, chosen = "") {
  return h("select", {}, optionsOf(options, chosen));
}

/** @param {string[][]} options @param {string} chosen */
export function optionsOf(options, chosen) {
  return options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
}

/** @param {string} title @param {...(Child | Child[])} children */
export function openDialog(title, ...children) {
  const close = button("×", () => dialog.close(), { class: "close", "aria-label": t("Close") });
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...children, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} question @param {string} label of the yes @param {() => unknown} act */
export function confirmFirst(question, label, act) {
  const no = button(t("Cancel"), () => dialog.close());
  const yes = button(label, () => (dialog.close(), act()), { class: "danger" });
  const dialog = openDialog(question, h("div", { class: "row" }, no, yes));
}

/**
 * Text with a button that copies it. Plain HTTP has no clipboard API, so it copies a selection.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const rows = Math.max(text.split("\n").length, text.length > 60 ? 3 : 1);
  const box = h("textarea", { readonly: true, rows, "aria-label": label }, text);
  const copy = button(t("Copy"), () => {
    box.select();
    if (document.execCommand("copy")) copy.textContent = t("Copied");
  });
  return h("div", { class: "copyable" }, box, copy);
}

/** The page's heading, and the tab's title. @param {string} text */
export function heading(text) {
  document.title = `${text} – phrasehang`;
  return h("h1", { tabindex: -1 }, text);
}
