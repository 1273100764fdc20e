/** The controls that every screen shares. A field shows and changes `state[name]`. */
/** @import {Attributes, Child} from "./html.js" */
import { h } from "./html.js";
import { notify } from "./overlays.js";

/** @typedef {Record<string, any>} State */

/** The page's heading, which is the tab's title too. @param {...Child} children */
export function heading(...children) {
  return h("h1", { tabindex: -1, dir: "auto" }, children);
}

/** Somebody's own words, in their own direction and safe from the browser's translator.
 * @param {string} text @param {Attributes} [attributes] */
export function verbatim(text, attributes = {}, tag = "span") {
  return h(tag, { dir: "auto", translate: "no", ...attributes }, text);
}

/** @param {Child} label @param {(click: MouseEvent) => unknown} act @param {Attributes} [attributes] */
export function button(label, act, attributes = {}) {
  return h("button", { type: "button", click: act, ...attributes }, label);
}

/** A link to a screen, which looks like a button.
 * @param {Child} label @param {string} path @param {string} [looks] more classes */
export function linkButton(label, path, looks = "") {
  return h("a", { class: `button ${looks}`, href: `#/${path}` }, label);
}

/** Sending it takes away the complaint about the last try.
 * @param {() => unknown} send @param {...Child} children */
export function form(send, ...children) {
  const submit = () => (notify(""), send());
  // The browser would word its own objections in its language, not in the page's.
  return h("form", { class: "stack", autocomplete: "off", novalidate: true, submit }, children);
}

/** @param {string} label @param {Attributes} [attributes] */
export function submitButton(label, attributes = {}) {
  return h("button", { class: "primary", ...attributes }, label);
}

/** @param {Child} label @param {Child} control @param {Child} [help] */
export function field(label, control, help) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    help && h("small", {}, help),
  );
}

/** No field corrects, completes or capitalises what is typed. */
export const AS_TYPED = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  spellcheck: "false",
  dir: "auto",
};

/**
 * The attributes that tie a control to its state. An `input` listener runs after the change.
 * @param {State} state @param {string} name @param {Attributes} attributes
 * @param {"value" | "checked"} property
 */
function bound(state, name, attributes, property = "value") {
  /** @param {Event & {target: HTMLInputElement}} event */
  const input = (event) => {
    state[name] = event.target[property];
    return typeof attributes.input === "function" && attributes.input(event);
  };
  return { ...attributes, [property]: state[name], input };
}

/** @param {State} state @param {string} name @param {Attributes} [attributes] */
export function textInput(state, name, attributes = {}) {
  return h("input", { type: "text", ...AS_TYPED, ...bound(state, name, attributes) });
}

/** @param {State} state @param {string} name @param {Attributes} [attributes] */
export function textArea(state, name, attributes = {}) {
  return h("textarea", { rows: 6, ...AS_TYPED, ...bound(state, name, attributes) });
}

/**
 * @param {State} state @param {string} name
 * @param {string[][]} options each a value and its label @param {Attributes} [attributes]
 */
export function select(state, name, options, attributes = {}) {
  const choices = options.map(([value, label]) => h("option", { key: value, value }, label));
  return h("select", bound(state, name, attributes), choices);
}

/** @param {Child} label @param {State} state @param {string} name @param {Attributes} [attributes] */
export function checkbox(label, state, name, attributes = {}) {
  const box = h("input", { type: "checkbox", ...bound(state, name, attributes, "checked") });
  return h("label", { class: "check" }, box, label);
}

/** @param {number} share from 0 to 1 */
export function bar(share) {
  return h("span", { class: "bar", "aria-hidden": true }, h("span", { "--share": share }));
}

/** Text for a screen reader alone. @param {...Child} children */
export function unseen(...children) {
  return h("span", { class: "unseen" }, children);
}

/** A line drawing, 24 units square. @param {string} path */
export function icon(path) {
  return h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: path }),
  );
}
