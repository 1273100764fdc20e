/** Fiction: find a five-letter word, though one tile of every clue lies. */
/** @import {Visit} from "../types.js" */
import {
  button,
  complain,
  confirmFirst,
  fill,
  h,
  heading,
  notify,
  patiently,
  refresh,
} from "../dom.js";
import { t } from "../locale.js";
import { rememberedChoices } from "../parts/choices.js";
import { Keyboard, isLetter, key, onKeys } from "../parts/keyboard.js";
import { capital } from "../parts/tiles.js";
import { ask } from "../server.js";

/**
 * @typedef {{word: string, marks: number[], token?: number | null, lie?: number | null}} Row
 * @typedef {object} Table
 * @property {Row[]} rows
 * @property {string} letter
 * @property {number} guessesLeft
 * @property {number} tokens
 * @property {boolean} canSpend
 * @property {string[]} keyboard
 * @property {boolean} won
 * @property {string | null} secret
 * @property {{guess: string, words: string[], left: number, tile: number | null} | null} advice
 */

const TILES = 5;
const LOOKS = ["absent", "elsewhere", "in-place"];
const meanings = () => [t("not in the word"), t("elsewhere"), t("in place")];

/** @param {Visit} visit */
export async function fiction({ page, signal }) {
  const { language } = rememberedChoices();
  const [grid, typing] = [
    h("div", { class: "grid" }),
    h("div", { class: "grid-row", role: "img" }),
  ];
  const [facts, said] = [
    h("p", { class: "centred" }),
    h("p", { class: "message", role: "status" }),
  ];
  const ending = h("div", { class: "ending" });
  const legend = meanings().map((meaning, mark) =>
    h("span", {}, h("span", { class: `cell ${LOOKS[mark]}` }), meaning),
  );
  /** @type {string[]} */
  let typed = [];
  fill(
    page,
    heading("Fiction"),
    h(
      "p",
      { class: "faint" },
      t("Find the five-letter word. Exactly one tile of every clue is a lie."),
    ),
  );

  /** @param {string} action @param {object} [more] @returns {Promise<Table>} */
  const request = (action, more) =>
    patiently(() => ask("/fiction", { action, language, ...more }), signal);
  let table = await request("show");

  /** @param {string} action @param {object} [more] */
  async function act(action, more) {
    table = await request(action, more);
    if (action === "guess") typed = [];
    notify("");
    show();
    controls.scrollIntoView({ block: "nearest" });
  }

  /** @param {Row} row @param {number} tile */
  function cellName({ word, marks, token, lie }, tile) {
    const checked = lie === tile ? t("a lie") : token === tile ? t("true") : "";
    return [word[tile], meanings()[marks[tile]], checked].filter(Boolean).join(", ");
  }

  /** @param {Row} row @param {boolean} takesToken */
  function rowOf(row, takesToken) {
    const cells = [...row.word].map((letter, tile) => {
      const sign = row.lie === tile ? "✕" : row.token === tile && "✓";
      const content = [capital(letter, language), sign && h("small", {}, sign)];
      const looks = { class: `cell ${LOOKS[row.marks[tile]]}`, "aria-label": cellName(row, tile) };
      if (!takesToken) return h("span", { ...looks, role: "img" }, content);
      return h(
        "button",
        { ...looks, click: () => void act("token", { tile }).catch(complain) },
        content,
      );
    });
    return h("div", { class: "grid-row" }, cells);
  }

  function show() {
    const { rows, canSpend, secret, advice } = table;
    const last = rows.at(-1);
    refresh(grid, [rows, canSpend], () => rows.map((row) => rowOf(row, canSpend && row === last)));
    fill(
      typing,
      Array.from({ length: TILES }, (_, n) =>
        h("span", { class: "cell" }, capital(typed[n] ?? "", language)),
      ),
    );
    typing.ariaLabel = `${t("Your guess")}: ${typed.join(" ")}`;
    const holds = t("The word holds {letter}.", { letter: capital(table.letter, language) });
    fill(
      facts,
      h("b", {}, holds),
      " ",
      t("Guesses left: {guesses} · Tokens: {tokens}", {
        guesses: table.guessesLeft,
        tokens: table.tokens,
      }),
    );
    refresh(said, [rows, advice, secret], () => [
      advice && t("Words left: {count}. Try {guess}.", { count: advice.left, guess: advice.guess }),
      !advice && canSpend && t("Tap a tile to spend a token, and learn whether it lies."),
      last &&
        h(
          "span",
          { class: "unseen" },
          [...last.word].map((_, tile) => cellName(last, tile)).join("; "),
        ),
    ]);
    controls.hidden = typing.hidden = secret !== null;
    refresh(ending, secret, () =>
      secret === null
        ? []
        : [
            h("h2", {}, table.won ? t("Solved!") : t("Not this time.")),
            h(
              "p",
              { role: "status" },
              t("The word was {word}. Each lie is marked ✕.", { word: secret }),
            ),
            h(
              "div",
              { class: "row" },
              button(t("Next puzzle"), () => act("new"), { class: "primary" }),
            ),
          ],
    );
  }

  /** @param {string} pressed */
  function press(pressed) {
    if (table.secret !== null) return false;
    if (pressed === "Enter") act("guess", { text: typed.join("") }).catch(complain);
    else if (pressed === "Backspace") typed.pop();
    else if (isLetter(pressed)) typed = [...typed, pressed].slice(0, TILES);
    else return false;
    show();
    return true;
  }

  const controls = h(
    "div",
    { class: "controls" },
    h(
      "div",
      { class: "row" },
      button(t("Hint"), () => act("hint")),
      button(t("Give up"), () =>
        confirmFirst(t("Give up this puzzle?"), t("Give up"), () => act("give up")),
      ),
      key("⌫", () => press("Backspace"), { class: "", "aria-label": t("Erase") }),
      key(t("Guess"), () => press("Enter"), { class: "primary" }),
    ),
    new Keyboard(table.keyboard, language, press).element,
  );
  onKeys(press, signal);
  page.append(
    h("p", { class: "legend" }, legend),
    facts,
    h("div", { class: "grid" }, grid, typing),
    said,
    controls,
    ending,
  );
  show();
}
