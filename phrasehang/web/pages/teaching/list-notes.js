/** What the reader of lists has to say, in the page's own words. It names no flag. */
/** @import {ListNote, ListWay} from "../types.js" */
import { isolated, t, tn } from "../core/locale.js";

export const MOST_ENTRIES = 500;

export function roleNames() {
  return { phrase: t("To guess"), hint: t("Clue"), category: t("Category"), "-": t("Leave out") };
}

export const tooManyEntries = () =>
  t("A lesson can have at most {most} entries.", { most: MOST_ENTRIES });

/** @param {string} text @returns {Record<string, string>} by kind */
function remarks(text) {
  return {
    encoding: t("It was read as {text}. If letters look wrong, choose another encoding below.", {
      text,
    }),
    one_sheet: t("Only the sheet “{text}” is read.", { text }),
    unread_key: t("“{text}” is not read.", { text }),
    comment: t("Left out as a comment."),
    section: t("Taken as the name of a category."),
    title: t("Left out as a title."),
    merged: t("Left out, because it repeats an entry."),
    surplus: t("A further “{text}” is kept as text.", { text }),
    runs_on: t("The entry runs on to the next line."),
    also_skipped: t("Left out too."),
    alone: t("“{text}” is left out, because it stands outside the columns.", { text }),
    no_phrase: t("Left out, because there is nothing to guess."),
    unplayable: t("“{text}” is left out, because it cannot be guessed.", { text }),
  };
}

/** @param {string} text @returns {Record<string, string>} by kind */
function faults(text) {
  const noEntries = t("There is nothing to guess in that list.");
  const tooLong = t(
    "A line is too long. If it holds several entries, choose below what stands between them.",
  );
  const unread = t("That file cannot be read. Save it as a CSV file or an Excel workbook.");
  return {
    ...{ empty: noEntries, alone: noEntries, no_phrase: noEntries, unplayable: noEntries },
    ...{ unreadable: unread, other_format: unread, bad_workbook: unread, bad_document: unread },
    ...{ line_too_long: tooLong, endless_line: tooLong, phrase_too_long: tooLong },
    ...{ too_many_lines: tooManyEntries(), too_many_entries: tooManyEntries() },
    ...{ too_large: t("That is too large."), too_much_text: t("That is too large.") },
    not_text: t("That is not text, or not in this encoding. Choose another encoding below."),
    no_separator: t("“{text}” is not in the first lines of the list.", { text }),
    no_partner: t("A line has no partner. Put an empty line after any title."),
  };
}

/** @param {ListNote} note @param {string} words */
function withLines({ lines, count }, words) {
  const listed = lines.join(", ") + (count > lines.length ? ", …" : "");
  if (lines.length === 0) return words;
  return tn("Line {lines}: {words}", "Lines {lines}: {words}", Math.min(lines.length, 2), {
    lines: listed,
    words,
  });
}

/** Nothing, for what the preview shows by itself. @param {ListNote} note */
export function noteInWords(note) {
  const words = remarks(isolated(note.text))[note.kind];
  return words ? withLines(note, words) : "";
}

/** @param {ListNote} note */
export function faultInWords(note) {
  const words = faults(isolated(note.text))[note.kind];
  return withLines(
    note,
    words ?? t("The list cannot be read in that way. Change the choices below."),
  );
}

/** @param {ListWay} way */
export function wayInWords({ kind, choices }) {
  /** @type {Record<string, string>} */
  const roles = roleNames();
  const columns = (choices.columns ?? "").split(",").map((role) => roles[role] ?? roles["-"]);
  /** @type {Record<string, string>} */
  const meanings = {
    is_header: t("The first row is headings"),
    is_entry: t("The first row is an entry"),
    columns_are_categories: t("Each column is a category"),
    cells_are_phrases: t("Every cell is an entry"),
    parts_phrases: t("Every cell is an entry"),
    lines_are_phrases: t("Each line is one entry, with no clue"),
    words_are_phrases: t("Each word is an entry"),
    clue_follows: t("Each entry is followed by its clue"),
    pairs: t("Each entry is followed by its clue"),
    category_precedes: t("Each entry follows its category"),
  };
  return meanings[kind] ?? columns.join(" | ");
}
