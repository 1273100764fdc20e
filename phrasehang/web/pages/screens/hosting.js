/** Setting up a room, and its screen for a projector, which has the host's controls. */
/** @import {Place, Room, Visit} from "../types.js" */
import {
  button,
  confirmFirst,
  field,
  fill,
  form,
  h,
  heading,
  poll,
  refresh,
  select,
} from "../dom.js";
import { hello, isLocalOnly, opponentName, t } from "../locale.js";
import { puzzleChoices } from "../parts/choices.js";
import { scoreboard } from "../parts/progress.js";
import { ask } from "../server.js";
import { roomFacts, roomPuzzle } from "./room.js";

/** For the host, while no other device can reach the server. */
export function sharingNote() {
  const text = t("Only this computer can join. To let phones in, start again with:");
  return (
    hello.isHost &&
    isLocalOnly &&
    h("p", { class: "card note" }, text, " ", h("code", {}, "phrasehang web --share"))
  );
}

/** The choices that every room has. @param {() => object} puzzles where they come from */
export function raceChoices(puzzles) {
  const rounds = h("input", { type: "number", min: 1, max: 100, value: 5, required: true });
  const times = [30, 60, 90, 120, 180, 300].map((count) => [
    `${count}`,
    t("{count} seconds", { count }),
  ]);
  const clock = select([["", t("No clock")], ...times]);
  const named = Object.keys(hello.opponents).map((name) => [name, opponentName(name)]);
  const solver = select([["", t("No")], ...named]);
  const open = async () => {
    const race = {
      rounds: rounds.valueAsNumber,
      seconds: Number(clock.value) || null,
      solver: solver.value,
    };
    /** @type {{code: string}} */
    const { code } = await ask("/rooms", { ...puzzles(), ...race });
    location.hash = `#/screen/${code}`;
  };
  const fields = [
    field(t("Rounds"), rounds),
    field(t("Clock"), clock),
    field(t("The solver plays too"), solver),
  ];
  return { fields, open };
}

/** @param {Visit} visit */
export async function newRoom({ page }) {
  const { language, fields, chosen } = puzzleChoices();
  const own = h("textarea", { rows: 4, spellcheck: "false" });
  const race = raceChoices(() => {
    const hasClues = own.value.includes(";");
    const layout = hasClues ? { separator: ";", columns: "phrase,hint" } : { separator: "none" };
    return { ...chosen(), ...layout, header: false, text: own.value.trim() };
  });
  const ownLabel = t(
    "One phrase a line, in place of a pack. Each is a round. Put a clue after a semicolon.",
  );
  fill(
    page,
    heading(t("Host a room")),
    sharingNote(),
    form(
      race.open,
      h(
        "div",
        { class: "columns" },
        field(t("Language of the puzzles"), language),
        fields,
        race.fields,
      ),
      h("details", {}, h("summary", {}, t("Use my own phrases")), field(ownLabel, own)),
      h("button", { class: "primary" }, t("Open the room")),
    ),
  );
  /** @type {{rooms: {code: string, players: number}[]}} */
  const { rooms } = await ask("/rooms");
  const doors = rooms.map(({ code, players }) =>
    h(
      "a",
      { class: "door", href: `#/screen/${code}` },
      h("span", {}, h("b", {}, code), h("small", {}, t("Players: {count}", { count: players }))),
    ),
  );
  if (doors.length) page.append(h("h2", {}, t("Open rooms")), h("div", { class: "doors" }, doors));
}

/** @param {string} picture its address @param {string} link @param {string} code */
export function invitation(picture, link, code) {
  return h(
    "div",
    { class: "invitation" },
    h("img", { src: picture, alt: t("QR code for {link}", { link }) }),
    h(
      "div",
      {},
      h(
        "p",
        {},
        t("Scan it, or go to {address} and type:", {
          address: link.split("/#")[0].replace("http://", ""),
        }),
      ),
      h("p", { class: "code" }, code),
    ),
  );
}

/** @param {Visit} visit */
export async function projector({ page, code, signal }) {
  const path = `/rooms/${code}`;
  const [facts, invite, puzzle] = [
    h("p", { class: "facts" }),
    h("div", { class: "stack" }),
    h("div", { class: "stack" }),
  ];
  const [scores, controls] = [h("div"), h("div", { class: "row" })];
  const control = async (/** @type {object} */ order) => show(await ask(`${path}/control`, order));
  let latest = 0; // counts the replies shown, so that a slow poll cannot undo an order

  async function close() {
    await ask(`${path}/control`, { action: "close" });
    location.hash = "#/host";
  }

  /** @param {Place} place */
  function remover({ name, isSolver }) {
    const label = t("Remove {name}", { name });
    const remove = () =>
      confirmFirst(t("Remove {name}?", { name }), t("Remove"), () =>
        control({ action: "remove", name }),
      );
    return (
      hello.isHost &&
      !isSolver &&
      button("×", remove, { class: "small", "aria-label": label, id: `remove ${name}` })
    );
  }

  /** @param {Room} room */
  function controlsOf({ phase }) {
    const next = {
      lobby: t("Start"),
      playing: t("End the round"),
      results: t("Next round"),
      finished: "",
    }[phase];
    const action = phase === "playing" ? "end" : "start";
    // The second half of a double click would land on the button that takes this one's place.
    const advance = (/** @type {Event} */ click) =>
      /** @type {MouseEvent} */ (click).detail < 2 && control({ action });
    return [
      next &&
        button(next, advance, {
          class: phase === "playing" ? "" : "primary",
          id: "next",
        }),
      phase !== "finished" &&
        h("a", { class: "button", href: `#/room/${code}`, target: "_blank" }, t("Play too")),
      button(t("Close the room"), () =>
        confirmFirst(t("Close the room?"), t("Close the room"), close),
      ),
    ];
  }

  /** @param {Room} room */
  function show(room) {
    latest += 1;
    page.dataset.phase = room.phase;
    fill(facts, roomFacts(room));
    refresh(invite, [room.link, room.phase === "lobby"], () => [
      invitation(`/api${path}/qr.svg`, room.link ?? "", room.code),
      room.phase === "lobby" && sharingNote(),
    ]);
    refresh(puzzle, room.puzzle, () => roomPuzzle(room));
    refresh(scores, room.places, () => scoreboard(room.places, remover));
    if (hello.isHost) refresh(controls, room.phase, () => controlsOf(room));
  }

  const title = heading(t("Room {code}", { code: code.toUpperCase() }));
  fill(
    page,
    h("div", { class: "titles" }, h("div", {}, title, facts), controls),
    h("div", { class: "stage" }, puzzle, invite),
    scores,
  );
  await poll(async () => {
    const asked = latest;
    /** @type {Room} */
    const found = await ask(`${path}/screen`);
    if (asked === latest) show(found);
  }, signal);
}
