/** Which characters are one letter. It follows `language/letters.py`, by the tables from there. */

/**
 * @typedef {object} LetterTable one language, with usual or strict accents
 * @property {Record<string, string>} folds where they differ from the plain ones, or if it is
 *   strict, from lower case
 * @property {Record<string, string>} small where Unicode's own pairs are wrong
 * @property {Record<string, string>} spellings
 * @property {Record<string, string>} ligatures each with its second letter
 * @property {string} conjunction
 * @property {string[]} keyboard
 *
 * @typedef {object} LetterTables
 * @property {Record<string, string>} plain for each key, the letters besides its capital that it reveals
 * @property {Record<string, [string, string]>} twins for each script, lookalikes and its own letters
 * @property {Record<string, string[]>} keyboards for each script
 * @property {Record<string, LetterTable>} rules by names such as `de strict`
 */

export const BLANK_MARK = "_";
export const PLAIN = "en usual";
export const LETTER_RUN = /[\p{L}\p{Nl}\p{No}]+/gu;
const NO_LETTER = /[^\p{Lu}\p{Ll}\p{Lt}\p{Lo}]|[ªº]/gu;
const SCRIPTS = { LATIN: /\p{sc=Latin}/u, GREEK: /\p{sc=Greek}/u, CYRILLIC: /\p{sc=Cyrillic}/u };
const KEYS_A_ROW = 11;
const SHORTEST_GREEK_WORD = 4; // a shorter one in two scripts is a symbol, such as Aβ

const tables = /** @type {LetterTables} */ ({});
/** @type {Record<string, string>} */
const plainFolds = {};
/** @type {Record<string, Map<string, string>>} */
const foldsMet = {};

/** Call it before anything else here. @param {LetterTables} given */
export function useLetterTables(given) {
  Object.assign(tables, given);
  for (const [key, letters] of Object.entries(tables.plain))
    for (const letter of letters) plainFolds[letter] = key;
}

/** @param {string} name */
export function hasLetterRules(name) {
  return Object.hasOwn(tables.rules, name);
}

/** False for anything but one letter. @param {string} text */
export function isOneLetter(text) {
  return /^.$/u.test(text) && text.search(NO_LETTER) < 0;
}

/** In characters, as Python counts them. @param {string} text */
export function lengthOf(text) {
  return [...text].length;
}

/** @param {string} text @param {(character: string) => string} convert */
function translated(text, convert) {
  let result = "";
  for (const character of text) result += convert(character);
  return result;
}

/** Empty for any script that has no keyboard. @param {string} letter */
export function scriptOf(letter) {
  return Object.entries(SCRIPTS).find(([, pattern]) => pattern.test(letter))?.[0] ?? "";
}

/** @param {string} text */
export function scriptsOf(text) {
  return new Set(Array.from(text, scriptOf));
}

/** The word without its lookalikes from another script. @param {string} word */
function inOneScript(word) {
  if (scriptsOf(word).size === 1) return word;
  for (const [script, [others, own]] of Object.entries(tables.twins)) {
    const changed = translated(word, (letter) => own[others.indexOf(letter)] ?? letter);
    const isSymbol = script === "GREEK" && lengthOf(word) < SHORTEST_GREEK_WORD;
    if (!isSymbol && [...scriptsOf(changed)].join() === script) return changed;
  }
  return word;
}

/** Make equal-looking texts equal: in accents, ligatures, scripts and spaces. @param {string} text */
export function tidy(text) {
  const composed = text
    .replace(/[\ufb00-\ufb06ĳĲŀĿ]/g, (ligature) => ligature.normalize("NFKD"))
    .replace(/\p{Cs}/gu, "\ufffd")
    .normalize();
  const isMixed = /[\u0370-\u04ff]/.test(composed) && /[A-Za-zÀ-ÿ]/.test(composed);
  const words = isMixed ? composed.replace(LETTER_RUN, inOneScript) : composed;
  return words.replace(/\p{White_Space}+/gu, " ").replace(/^ | $/g, "");
}

/** A person's name, tidied and without what cannot be seen. @param {string} text */
export function visibleName(text) {
  const spaced = text.replace(/[\p{White_Space}\u115f\u1160\u2800\u3164\uffa0\ufffc]/gu, " ");
  const words = tidy(spaced.replace(/[\p{C}\p{Default_Ignorable_Code_Point}]/gu, "")).split(" ");
  return words.filter((word) => /\P{M}/u.test(word)).join(" ");
}

export class LetterRules {
  /** @param {string} name */
  constructor(name) {
    this.isPlain = name === PLAIN;
    this.table = tables.rules[name];
    this.isStrict = name.endsWith("strict");
    const usual = this.isStrict ? {} : plainFolds;
    /** It grows as letters are met. */
    this.folds = foldsMet[name] ??= new Map(Object.entries({ ...usual, ...this.table.folds }));
  }

  /** Each letter as the key that reveals it. @param {string} text */
  fold(text) {
    return translated(text, (c) => {
      if (!this.folds.has(c)) this.folds.set(c, isOneLetter(c) ? [...c.toLowerCase()][0] : c);
      return String(this.folds.get(c));
    });
  }

  /** The folded letters alone. @param {string} text */
  of(text) {
    return this.fold(text.replace(NO_LETTER, ""));
  }

  /** @param {string} text @param {Set<string>} hidden folded letters */
  masked(text, hidden) {
    return translated(text, (c) => (hidden.has(this.fold(c)) ? BLANK_MARK : c));
  }

  /** @param {string} text */
  lower(text) {
    return translated(text, (c) => this.table.small[c] ?? c).toLowerCase();
  }

  /** The folded letters in their other spellings: `ß` as `ss`, and `&` as `and`.
   * @param {string} text */
  spelledOut(text) {
    const { spellings, conjunction } = this.table;
    const spelled = (/** @type {string} */ c) => (c === "&" ? conjunction : (spellings[c] ?? c));
    return this.of(translated(this.lower(text), spelled));
  }

  /** Rows that hold every letter of a phrase that was typed in the page. @param {string} secret */
  keyboardFor(secret) {
    const [own, scripts] = [this.table.keyboard, scriptsOf(this.of(secret))];
    const rows = scripts.has(scriptOf(own[0][0])) ? [...own] : [];
    for (const [script, its] of Object.entries(tables.keyboards))
      if (scripts.has(script) && !rows.some((row) => scriptOf(row[0]) === script))
        rows.push(...its);
    const extra = [...new Set(this.of(secret))].filter((key) => !rows.join("").includes(key));
    extra.sort();
    while (extra.length > 0) rows.push(extra.splice(0, KEYS_A_ROW).join(""));
    return rows;
  }
}
