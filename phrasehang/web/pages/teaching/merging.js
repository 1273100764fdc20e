/** Two edits of the same lesson, made into one. */
/** @import {Entry} from "../types.js" */

/** @template Terms @typedef {{terms: Terms, entries: Entry[]}} Version */

class Clash extends Error {}

/** @param {unknown} one @param {unknown} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The one that has changed. @template Value @param {Value} base @param {Value} mine @param {Value} theirs */
function changed(base, mine, theirs) {
  if (isSame(base, mine)) return theirs;
  if (isSame(base, theirs) || isSame(mine, theirs)) return mine;
  throw new Clash();
}

/** @template {Record<string, unknown>} Fields
 * @param {Fields} base @param {Fields} mine @param {Fields} theirs */
function mergedFields(base, mine, theirs) {
  const names = Object.keys(base);
  const fields = names.map((name) => [name, changed(base[name], mine[name], theirs[name])]);
  return /** @type {Fields} */ (Object.fromEntries(fields));
}

/** @param {Entry[]} entries @param {number} id */
const withId = (entries, id) => entries.find((entry) => entry.id === id);

/** @param {Entry[]} base @param {Entry[]} mine @param {Entry[]} theirs */
function mergedEntries(base, mine, theirs) {
  /** What is left of each of the entries that both began with. */
  const kept = new Map(
    base.map((was) => {
      const [my, their] = [withId(mine, was.id), withId(theirs, was.id)];
      return [was.id, my && their ? mergedFields(was, my, their) : changed(was, my, their)];
    }),
  );
  /** @param {Entry[]} entries */
  const orderOf = (entries) => entries.map(({ id }) => id).filter((id) => kept.get(id));
  const order = changed(orderOf(base), orderOf(mine), orderOf(theirs));
  const theirNew = theirs.filter(({ id }) => !kept.has(id));
  /** @param {Entry} entry */
  const isAddedByBoth = (entry) =>
    !entry.id &&
    theirNew.some(({ phrase, clue }) => phrase === entry.phrase && clue === entry.clue);
  const myOwn = mine.filter((entry) => !isAddedByBoth(entry));
  const entries = isSame(order, orderOf(mine))
    ? [...myOwn, ...theirNew]
    : [...theirs, ...myOwn.filter(({ id }) => !kept.has(id))];
  return entries.flatMap((entry) => (kept.has(entry.id) ? (kept.get(entry.id) ?? []) : entry));
}

/** Null if both changed the same thing, each in their own way.
 * @template {Record<string, unknown>} Terms
 * @param {Version<Terms>} base @param {Version<Terms>} mine @param {Version<Terms>} theirs */
export function merged(base, mine, theirs) {
  try {
    return {
      terms: mergedFields(base.terms, mine.terms, theirs.terms),
      entries: mergedEntries(base.entries, mine.entries, theirs.entries),
    };
  } catch (error) {
    if (error instanceof Clash) return null;
    throw error;
  }
}
