/** Playing alone: a duel, the daily puzzle, and a friend's dare. */
/** @import {Chance, Duel, Move, Played, Round, Side, Visit} from "../types.js" */
import {
  button,
  copyable,
  field,
  fill,
  form,
  h,
  heading,
  openDialog,
  patiently,
  poll,
  refresh,
  select,
  textInput,
} from "../dom.js";
import {
  hello,
  isLocalOnly,
  joinUrl,
  languageName,
  opponentName,
  percent,
  remembered,
  t,
} from "../locale.js";
import { Board, verdictOf } from "../parts/board.js";
import { languageSelect, nameInput, puzzleChoices, rememberedChoices } from "../parts/choices.js";
import { onKeys } from "../parts/keyboard.js";
import { capital } from "../parts/tiles.js";
import { ask } from "../server.js";
import { scoreLine } from "./home.js";

/** @typedef {{round: Round, played?: Played, letters?: Chance[] | null}} Reply */

/** @param {Visit} visit */
export function duel(visit) {
  const choices = () => ({ ...rememberedChoices(), opponent: remembered.get("opponent") });
  return playAlone(visit, "duel", t("Duel"), choices);
}

/** @param {Visit} visit */
export function daily(visit) {
  const { language, clues } = rememberedChoices();
  const choices = () => ({ language, clues, opponent: remembered.get("opponent") });
  return playAlone(visit, `daily-${language}`, t("Daily puzzle"), choices);
}

/** @param {Visit} visit */
export function dare(visit) {
  if (!visit.code) return newDare(visit);
  return playAlone(visit, "dare", t("A dare"), () => ({ code: visit.code.replace(/%../g, " ") }));
}

/** @param {Visit} visit @param {string} slot @param {string} title @param {() => object} choices */
async function playAlone({ page, signal }, slot, title, choices) {
  const path = `/games/${slot}`;
  const facts = h("p", { class: "faint" });

  /** @param {Reply} reply */
  function show(reply) {
    const { round } = reply;
    if (board.show(round)) {
      refresh(facts, [round.streak, round.rating, round.key], () => factsOf(round));
      refresh(board.ending, round, () => round.you.over && ending(round));
    }
    return reply;
  }

  /** @param {boolean} resumes */
  async function start(resumes) {
    show(await patiently(() => ask(path, { ...choices(), resumes }), signal));
  }

  async function hint() {
    const { letters, round } = show(await patiently(() => ask(`${path}/hint`, {}), signal));
    const best = letters
      ?.slice(0, 3)
      .map(({ text, chance }) => `${capital(text, round.language)}\u00a0${percent(chance)}`);
    if (best) board.say(`${t("Best letters")}: ${best.join(" · ")}`);
    else board.say("", round.clue);
  }

  /** @param {Round} round */
  function ending(round) {
    const next = button(t("Next puzzle"), () => start(false), { class: "primary", id: "next" });
    return [
      ...verdictOf(round),
      round.duel && duelResult(round, round.duel),
      round.share && copyable(t("Your result, to share"), round.share),
      h(
        "div",
        { class: "row" },
        slot === "duel"
          ? next
          : h("a", { class: "button primary", href: "#/duel" }, t("Play a duel")),
        button(t("Review"), () => showReview(path, round, signal), { id: "review" }),
        button(t("Dare a friend"), () => offerDare(path), { id: "dare" }),
      ),
    ];
  }

  const send = async (/** @type {Move} */ move) => show(await ask(`${path}/move`, move)).played;
  const board = new Board(send, async () => show(await ask(path)), signal, hint);
  const options = button(t("Options"), () => chooseOptions(board, () => start(false)));
  fill(
    page,
    h("div", { class: "titles" }, h("div", {}, heading(title), facts), slot === "duel" && options),
  );
  await start(true);
  page.append(board.element);
  onKeys(
    (key) =>
      void (key === "Enter" && board.round?.you.over && document.getElementById("next")?.click()),
    signal,
  );
  await poll(async () => {
    const theirs = board.round?.duel;
    if (!theirs || theirs.side || theirs.isOff) return;
    /** @type {Reply} */
    const reply = await ask(path);
    if (reply.round.key === board.round?.key) show(reply);
  }, signal);
}

/** @param {Round} round */
function factsOf({ day, language, unranked, streak, rating }) {
  return [
    day !== null && `#${day}`,
    language !== hello.locale && languageName(language),
    unranked ? t("Practice") : `${t("Streak")}\u00a0${streak}`,
    rating && `${t("Rating")}\u00a0${rating}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The two games side by side, and what settled it. @param {Round} round @param {Duel} duel */
function duelResult(
  { you, language, rating, ratingChange },
  { opponent, side, isOff, outcome, score },
) {
  const name = opponentName(opponent);
  if (isOff) return h("p", { class: "faint" }, t("The solver cannot judge this puzzle."));
  if (!side) return h("p", { class: "faint" }, t("{name} has not finished yet.", { name }));
  const said = {
    won: t("You take the duel"),
    lost: t("{name} takes the duel", { name }),
    drawn: t("The duel is a draw"),
  };
  let reason = "";
  if (you.won && side.won)
    reason = you.misses === side.misses ? t("Fewer moves win.") : t("Fewer misses win.");
  else if (!you.won && !side.won) reason = t("More letters found win.");
  const change = `${t("Rating")} ${rating} (${ratingChange > 0 ? "+" : "−"}${Math.abs(ratingChange)})`;
  return h(
    "section",
    { class: `card result ${outcome}` },
    h("h3", {}, said[outcome || "drawn"]),
    h(
      "p",
      { class: "faint" },
      [outcome !== "drawn" && reason, ratingChange && change].filter(Boolean).join(" "),
    ),
    h("div", { class: "versus" }, movesOf(t("You"), you, language), movesOf(name, side, language)),
    score && h("p", { class: "faint" }, scoreLine(opponent, score)),
  );
}

/** @param {string} name @param {Side} side @param {string} language */
function movesOf(name, { guesses, hits, misses }, language) {
  const chips = guesses.map((guess, number) => {
    const isHit = hits[number];
    const text =
      [...guess].length === 1 ? capital(guess, language) : isHit ? `✓ ${t("Answer")}` : guess;
    return h(
      "li",
      { class: isHit ? "hit" : "miss" },
      text,
      h("span", { class: "unseen" }, ` ${isHit ? t("hit") : t("miss")}`),
    );
  });
  const counts = [
    t("Misses: {count}", { count: misses }),
    t("Moves: {count}", { count: hits.length }),
  ];
  return h(
    "div",
    {},
    h("b", {}, name),
    counts.map((count) => h("small", {}, count)),
    h("ol", { class: "chips" }, chips),
  );
}

/** @param {string} path @param {Round} round @param {AbortSignal} signal */
async function showReview(path, { language }, signal) {
  /** @typedef {{guess: string, hit: boolean, chance: number, best: string, bestChance: number, isCostliest: boolean}} Turn */
  /** @type {{turns: Turn[], won: boolean, misses: number}} */
  const { turns, won, misses } = await patiently(() => ask(`${path}/review`), signal);
  const rows = turns.map((turn) =>
    h(
      "tr",
      { class: turn.isCostliest ? "costliest" : "" },
      h(
        "td",
        {},
        `${turn.hit ? "✓" : "✕"} ${capital(turn.guess, language)}`,
        turn.isCostliest && h("small", {}, ` ${t("costliest mistake")}`),
      ),
      h("td", {}, percent(turn.chance)),
      h("td", {}, `${capital(turn.best, language)} ${percent(turn.bestChance)}`),
    ),
  );
  const head = h(
    "tr",
    {},
    [t("Your guess"), t("Its chance"), t("The best")].map((name) => h("th", {}, name)),
  );
  const solver = won
    ? t("The solver solves this one. Its misses: {count}", { count: misses })
    : t("The solver loses this one.");
  openDialog(
    t("Review"),
    h("p", {}, solver),
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

/** @param {Board} board @param {() => Promise<void>} restart */
function chooseOptions(board, restart) {
  const { language, fields, chosen } = puzzleChoices();
  const named = Object.entries(hello.opponents).map(([name, rating]) => [
    name,
    `${opponentName(name)} (${rating})`,
  ]);
  const opponent = select(
    [["matched", t("A rival as strong as you")], ...named, ["none", t("Nobody")]],
    remembered.get("opponent"),
  );
  const picture = select(
    [
      ["flower", t("A flower")],
      ["gallows", t("A gallows")],
    ],
    remembered.get("picture"),
  );
  const isBegun =
    board.round && !board.round.you.over && board.round.you.hits.length + board.round.hints > 0;
  const apply = () => {
    const all = { ...chosen(), opponent: opponent.value, picture: picture.value };
    for (const [name, value] of Object.entries(all)) remembered.set(name, value);
    dialog.close();
    return isBegun ? undefined : restart();
  };
  const dialog = openDialog(
    t("Options"),
    form(
      apply,
      h(
        "div",
        { class: "columns" },
        field(t("Language of the puzzles"), language),
        fields,
        field(t("Opponent"), opponent),
        field(t("Picture"), picture),
      ),
      h("button", { class: "primary" }, isBegun ? t("Use from the next puzzle") : t("Next puzzle")),
    ),
  );
}

/** @param {string} code */
function dareLink(code) {
  return [
    copyable(t("The link for your friend"), `${joinUrl}/#/dare/${code}`),
    isLocalOnly &&
      h(
        "p",
        {},
        t(
          "This link opens only on this computer. A friend with phrasehang can paste it as a code.",
        ),
      ),
    h("p", { class: "faint" }, t("A glance cannot read the phrase, but it is not encrypted.")),
  ];
}

/** The friend plays this puzzle against the visitor's own game. @param {string} path */
function offerDare(path) {
  const name = nameInput();
  const link = h("div", { class: "stack", "aria-live": "polite" });
  const make = async () => {
    /** @type {{code: string}} */
    const { code } = await ask(`${path}/dare`, { name: name.value });
    fill(link, dareLink(code));
  };
  const about = h("p", {}, t("Your friend gets this puzzle, and duels your game."));
  openDialog(
    t("Dare a friend"),
    form(
      make,
      about,
      field(t("Your name"), name),
      h("button", { class: "primary" }, t("Make the link")),
      link,
    ),
  );
}

/** @param {Visit} visit */
function newDare({ page }) {
  const [phrase, clue, name] = [textInput({ required: true }), textInput(), nameInput()];
  const language = languageSelect(false);
  const link = h("div", { class: "stack", "aria-live": "polite" });
  const make = async () => {
    const given = { phrase: phrase.value, clue: clue.value, name: name.value };
    /** @type {{code: string}} */
    const { code } = await ask("/dares", { ...given, language: language.value });
    fill(link, dareLink(code));
  };
  fill(
    page,
    heading(t("Dare a friend")),
    form(
      make,
      field(t("Your phrase"), phrase),
      field(t("A clue, if you like"), clue),
      h("div", { class: "columns" }, field(t("Your name"), name), field(t("Language"), language)),
      h("button", { class: "primary" }, t("Make the link")),
      link,
    ),
  );
}
