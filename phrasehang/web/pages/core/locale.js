/** The visitor's language, and what the server said of itself. */
/** @import {Hello} from "../types.js" */

/** It is filled in before any screen opens. */
export const hello = /** @type {Hello} */ ({ locale: "en", messages: {} });

const CONTEXT_MARK = "\u0004"; // as in gettext
const PLURAL_CATEGORIES = ["zero", "one", "two", "few", "many", "other"];

/** @typedef {Record<string, string | number>} Values */

/** @param {string} key */
function translationOf(key) {
  return Object.hasOwn(hello.messages, key) ? hello.messages[key] : undefined;
}

/** @param {string} text @param {Values} values */
function filledIn(text, values) {
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** The text in the visitor's language, with each `{name}` filled in.
 * @param {string} text @param {Values} [values] */
export function t(text, values = {}) {
  const translation = translationOf(text);
  return filledIn(typeof translation === "string" ? translation : text, values);
}

/** For a text that English uses in several senses.
 * @param {string} context @param {string} text @param {Values} [values] */
export function tc(context, text, values = {}) {
  return filledIn(String(translationOf(context + CONTEXT_MARK + text) ?? text), values);
}

/** The form that suits `count`, which fills in `{count}`.
 * @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function tn(one, many, count, values = {}) {
  const forms = translationOf(one);
  const english = count === 1 ? one : many;
  const text = Array.isArray(forms) ? forms[pluralForm(count)] : english;
  return filledIn(text, { count: count.toLocaleString(hello.locale), ...values });
}

/** By locale. @type {Record<string, (count: number) => number>} */
const formOf = {};

/** A catalogue has a form for each category that everyday numbers fall in. @param {number} count */
function pluralForm(count) {
  if (!formOf[hello.locale]) {
    const rules = new Intl.PluralRules(hello.locale);
    const used = Array.from({ length: 120 }, (_, number) => String(rules.select(number)));
    const order = PLURAL_CATEGORIES.filter((category) => used.includes(category));
    formOf[hello.locale] = (number) =>
      (order.indexOf(rules.select(number)) + order.length) % order.length;
  }
  return formOf[hello.locale](count);
}

/** A name within a sentence, which must not turn that sentence's direction. @param {string} name */
export function isolated(name) {
  return /[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name;
}

/** @param {string} code @param {string} [locale] */
export function languageName(code, locale = hello.locale) {
  const name = new Intl.DisplayNames(locale, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(locale) + name.slice(1);
}

/** Rounding never turns doubt into certainty, either way. @param {number} chance */
export function percent(chance) {
  const format = (/** @type {number} */ share) =>
    share.toLocaleString(hello.locale, { style: "percent" });
  if (chance > 0 && chance < 0.005) return `<${format(0.01)}`;
  return format(chance > 0.99995 ? 1 : Math.min(chance, 0.99));
}

/** The visitor's own date, as YYYY-MM-DD. */
export function isoDate(date = new Date()) {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 10);
}
