/** The visitor's language and choices, and what the server said of itself. */
/** @import {Hello} from "./types.js" */
import { ask } from "./server.js";

/** What this browser remembers. Storage may be turned off, and then nothing is. */
export const remembered = {
  /** @param {string} name */
  get(name) {
    try {
      return localStorage.getItem(`phrasehang ${name}`) ?? "";
    } catch {
      return "";
    }
  },
  /** @param {string} name @param {string} value */
  set(name, value) {
    try {
      localStorage.setItem(`phrasehang ${name}`, value);
    } catch {
      // The choice lasts until the page is left.
    }
  },
};

const speaks = [remembered.get("locale"), ...navigator.languages].join();
/** @type {Hello} */
export const hello = await ask(`/hello?speaks=${encodeURIComponent(speaks)}`);
/** Where friends and guests reach the server. */
export const joinUrl = hello.joinUrl ?? location.origin;
export const isLocalOnly = /\/\/(127\.|localhost|\[::1\])/.test(joinUrl);
const messages = new Map(Object.entries(hello.messages));

/**
 * The text in the visitor's language, with each `{name}` filled in.
 * @param {string} text
 * @param {Record<string, string | number>} [values]
 */
export function t(text, values = {}) {
  const translated = messages.get(text) ?? text;
  return translated.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** @param {string} code @param {string} [locale] */
export function languageName(code, locale = hello.locale) {
  const name = new Intl.DisplayNames(locale, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(locale) + name.slice(1);
}

/** Rounding never turns doubt into certainty. @param {number} chance */
export function percent(chance) {
  const shown = chance > 0.99995 ? 1 : Math.min(chance, 0.99);
  return shown.toLocaleString(hello.locale, { style: "percent" });
}

/** The language of the puzzles: the pages' own, until another is chosen. */
export function puzzleLanguage() {
  return remembered.get("language") || hello.locale;
}

/** A friend's name stays as it is. @param {string} name */
export function opponentName(name) {
  const names = new Map([
    ["matched", t("Rival")],
    ["gentle", t("Gentle")],
    ["fair", t("Fair")],
    ["tough", t("Tough")],
    ["expert", t("Expert")],
    ["your friend", t("Your friend")],
  ]);
  return names.get(name) ?? name;
}
