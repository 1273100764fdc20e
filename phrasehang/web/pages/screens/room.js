/** A room, as one of its players sees it. */
/** @import {Place, RoomView, View} from "../types.js" */
/** @import {Move} from "../parts/moves.js" */
import { Refusal, ask } from "../core/connection.js";
import {
  button,
  field,
  form,
  heading,
  linkButton,
  submitButton,
  textInput,
  verbatim,
} from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, isolated, t, tn } from "../core/locale.js";
import { notify } from "../core/overlays.js";
import { remembered } from "../core/storage.js";
import { visitSignal } from "../core/visit.js";
import { Board } from "../parts/board.js";
import { nameField } from "../parts/choices.js";
import { nextStep, roundControls, upNext } from "../rooms/hosting.js";
import {
  LiveRoom,
  closedRoom,
  isGone,
  outcomeHeading,
  pathOf,
  playerCount,
  roomHeading,
  roomPuzzle,
  roomRules,
  setBy,
  stageOf,
  tally,
} from "../rooms/live.js";
import { guestList, podium, points, racers, standings } from "../rooms/standings.js";

const RACERS_BESIDE_THE_BOARD = 6;
const TYPING_PAUSE_MILLISECONDS = 1200;

/** @param {string} title @param {string} [text] */
function notice(title, text) {
  return h(
    "div",
    { key: title, class: "card stack centred" },
    h("h2", { tabindex: -1, autofocus: true }, title),
    text && h("p", {}, text),
  );
}

/** @param {LiveRoom} live */
function joinForm(live) {
  const state = { name: remembered.get("name"), code: "" };
  const join = () => live.send("join", { name: state.name });
  const signIn = async () => {
    await ask("/pupils/sign-in", { pupil: state.code });
    await live.send("join", {});
  };
  return () => [
    form(join, nameField(state, { autofocus: true, enterkeyhint: "go" }), submitButton(t("Join"))),
    live.view.isLesson &&
      form(
        signIn,
        h(
          "div",
          { class: "joined" },
          field(t("Already in this class? Your own code"), textInput(state, "code")),
          submitButton(t("Sign in"), { class: "" }),
        ),
      ),
    h("div", { class: "card" }, roomRules(live.view)),
  ];
}

/** A round may begin while a player types their phrase. Until they pause, no key is a guess. */
function ignoreRestOfPhrase() {
  let typedAt = 0;
  /** @param {KeyboardEvent} event */
  const screen = (event) => {
    if (!(/** @type {Element} */ (event.target).closest(".own-phrase"))) {
      if (Date.now() - typedAt > TYPING_PAUSE_MILLISECONDS) return;
      event.stopPropagation();
    }
    typedAt = event.key === "Enter" ? 0 : Date.now();
  };
  document.addEventListener("keydown", screen, { capture: true, signal: visitSignal() });
}

/** At a party. Once the phrase is in, it is out of the neighbours' sight. @param {LiveRoom} live */
function phraseForm(live) {
  const state = { phrase: "", clue: "", isChanging: false };
  ignoreRestOfPhrase();
  const submit = async () => {
    notify("");
    await live.send("phrase", { phrase: state.phrase, clue: state.clue });
    Object.assign(state, { phrase: "", clue: "", isChanging: false });
  };
  return () => {
    const { isParty, ownPhrase, number } = live.view;
    if (!isParty || (ownPhrase && ownPhrase.number <= number)) return null;
    if (ownPhrase && (ownPhrase.isRead || !state.isChanging)) {
      const change = () => Object.assign(state, ownPhrase, { isChanging: true });
      const said = t("Your phrase is in, for round {number}.", { number: ownPhrase.number });
      return h(
        "div",
        { key: "set", class: "card row spread" },
        h("b", { class: "good", tabindex: -1, autofocus: number === 0 }, "✓ ", said),
        ownPhrase.isRead
          ? h("span", { class: "faint" }, t("The host has read your phrase, so it stays as it is."))
          : button(t("Change it"), change, { class: "small" }),
      );
    }
    return h(
      "div",
      { key: "unset", class: "card stack own-phrase" },
      h("h2", {}, t("Set a phrase for the others")),
      form(
        submit,
        field(t("Your phrase"), textInput(state, "phrase", { autofocus: state.isChanging })),
        field(t("A clue, if you like"), textInput(state, "clue")),
        submitButton(t("Send it in secret")),
      ),
    );
  };
}

/** Where the player's points in the last round came from. @param {RoomView} room @param {Place} you */
function gainOf({ phase, turn, solved, guessers }, { seat, side, gained }) {
  const isSetter = turn?.seat === seat;
  if (!side && !isSetter)
    return h("p", { class: "faint centred" }, t("You made no move in this round."));
  const beaten = gained - Number(side?.won);
  const reasons = isSetter
    ? [
        t("Yours was solved by {solved} of {guessers}. An even split scores best.", {
          solved,
          guessers,
        }),
      ]
    : [
        side?.won && t("1 for solving it"),
        beaten > 0 &&
          tn("{count} for beating another player", "{count} for beating other players", beaten),
      ];
  return h(
    "p",
    { class: "own-gain" },
    h(
      "b",
      { class: gained ? "good" : "" },
      phase === "finished" ? t("+{gained} this round", { gained }) : `+${points(gained)}`,
    ),
    " ",
    h("span", { class: "faint" }, reasons.filter(Boolean).join(", ")),
  );
}

/** The player's board, once they have been dealt a game. @param {LiveRoom} live */
function boardIn(live) {
  /** @type {Board | undefined} */
  let board;
  /** A round that ends or is skipped may take the game with it.
   * @param {Move} move @param {string} key @returns {Promise<View>} */
  const act = (move, key) =>
    ask(`/games/${key}/moves`, move).catch(async (error) => {
      if (!isGone(error)) throw error;
      await live.refresh();
      return /** @type {Board} */ (board).view;
    });
  return () => {
    const { game } = live.view;
    if (!game) return null;
    board ??= new Board(game, act);
    board.show(game);
    return board;
  };
}

/** @param {LiveRoom} live */
function membersScreen(live) {
  const [drawPhraseForm, currentBoard] = [phraseForm(live), boardIn(live)];
  /** @param {string} text */
  const wayOn = (text) =>
    hello.isHost ? nextStep(live) : h("p", { class: "faint centred waiting" }, text);

  /** @param {RoomView} room @param {Place} you */
  const lobby = (room, you) => [
    notice(t("You are in, {name}.", { name: isolated(you.name) })),
    drawPhraseForm(),
    wayOn(t("Waiting for the host to start…")),
    h("h2", {}, playerCount(room.players)),
    guestList(room),
    h("div", { class: "card" }, roomRules(room)),
  ];

  /** @param {RoomView} room */
  function playing(room) {
    const board = currentBoard();
    const progress = h("p", { class: "faint centred" }, tally(room));
    if (!board) {
      const title = { class: "centred", tabindex: -1, autofocus: true };
      return [
        h("h2", title, t("The others are guessing your phrase")),
        roomPuzzle(room, room.ownPhrase?.phrase),
        progress,
        racers(room),
      ];
    }
    const { you, secret } = board.view;
    const later = !secret && h("p", {}, t("The answer shows when the round ends."));
    return board.draw({
      lanes: racers(room, you, RACERS_BESIDE_THE_BOARD),
      ending: [later, progress, racers(room, you)],
      opening: setBy(room) || undefined,
    });
  }

  /** @param {RoomView} room @param {Place} you */
  function results(room, you) {
    const { nextTurn } = room;
    const next =
      nextTurn?.seat === you.seat ? t("Your phrase is next.") : nextTurn && upNext(nextTurn);
    const ending = [gainOf(room, you), wayOn(next || t("Waiting for the next round…"))];
    return [
      currentBoard()?.draw({ ending }) ?? [roomPuzzle(room), outcomeHeading(room), ending],
      drawPhraseForm(),
      standings(room),
    ];
  }

  /** @param {RoomView} room @param {Place} you */
  const finished = (room, you) => [
    you.rank
      ? h("div", { class: "last-round" }, roomPuzzle(room), gainOf(room, you))
      : h(
          "p",
          { class: "card warning centred" },
          t("This match is over. You are in the next one."),
        ),
    podium(room, wayOn(t("Stay here for a rematch."))),
  ];

  const byPhase = { lobby, playing, results, finished };
  return (/** @type {Place} */ you) => byPhase[live.view.phase](live.view, you);
}

/** A pupil whose class knows this browser has no need to give a name. @param {LiveRoom} live */
async function joinAsPupil(live) {
  const { isLesson, you, isRemoved } = live.view;
  try {
    if (isLesson && !you && !isRemoved && !hello.isHost) await live.send("join", {});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {string} code */
export async function room(code = "") {
  const live = await LiveRoom.open(pathOf(code));
  await joinAsPupil(live);
  const [drawJoinForm, drawMember] = [joinForm(live), membersScreen(live)];

  function content() {
    const { you, isRemoved, isLocked } = live.view;
    if (you) return drawMember(you);
    if (isRemoved)
      return notice(
        t("The host has removed you from this room."),
        t("If the host lets you back in, this page carries on."),
      );
    return isLocked ? notice(t("The host has locked this room.")) : drawJoinForm();
  }

  return () => {
    const { view, isClosed } = live;
    if (isClosed) return closedRoom();
    const isUnderWay = view.you && view.phase !== "lobby";
    const [title, aside] = isUnderWay
      ? [heading(stageOf(view)), live.clock() ?? verbatim(view.code, { class: "room-code" })]
      : [roomHeading(view), stageOf({ ...view, phase: "lobby" })];
    return [
      live.news(),
      h("div", { class: "titles" }, title, h("p", { class: "faint" }, aside)),
      content(),
      hello.isHost &&
        h(
          "div",
          { class: "row" },
          roundControls(live),
          linkButton(t("The room's screen"), `screen/${view.code}`, "small"),
        ),
    ];
  };
}
