/** A room's players: as they wait, as they race, in their places, and on the podium. */
/** @import {Child} from "../core/html.js" */
/** @import {Place, RoomView, Side} from "../types.js" */
import { bar, icon, unseen, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, t, tc, tn } from "../core/locale.js";
import { ICONS } from "../parts/icons.js";
import { crosses, faultsOf, stateOf } from "../parts/progress.js";
import { chips } from "../parts/result.js";
import { nameOf } from "./live.js";

const GOLDEN_ANGLE = 137.5; // so that neighbours' colours differ
const NAMES_A_STEP = 4;

/** @param {Place} place */
function avatar({ seat, name, isSolver }) {
  const initial = [...name][0]?.toUpperCase();
  const looks = { class: "avatar", "--hue": (seat * GOLDEN_ANGLE) % 360, "aria-hidden": true };
  return h("span", looks, isSolver ? icon(ICONS.chip) : initial);
}

/** @param {Place} place */
export function nameTag(place, name = nameOf(place)) {
  return [avatar(place), verbatim(name, { class: "name" }, "b")];
}

/** @param {Place} place @param {RoomView} room */
function rowAttributes(place, { you }) {
  return { key: place.seat, class: place.seat === you?.seat ? "is-you" : "" };
}

/** A member's view holds only the first few places, which may leave out their own.
 * @param {RoomView} room */
function placesIn({ places, you }) {
  const isMissing = you?.rank && !places.some(({ seat }) => seat === you.seat);
  return isMissing ? [...places, you] : places;
}

/** @param {number} count */
function andMore(count) {
  return count > 0 && h("li", { class: "more" }, tn("and {count} more", "and {count} more", count));
}

/** @param {number} count */
export function points(count) {
  return tn("{count} point", "{count} points", count);
}

/** @param {RoomView} room @param {(place: Place, tag: Child) => Child} [wrap] */
export function guestList(room, wrap = (_, tag) => h("span", { class: "guest" }, tag)) {
  const places = placesIn(room);
  /** @param {Place} place */
  const readiness = ({ hasSet }) =>
    hasSet
      ? h("span", { class: "good", role: "img", "aria-label": t("has set a phrase") }, "✓")
      : h("span", { class: "unready", role: "img", "aria-label": t("has no phrase yet") });
  const items = places.map((place) =>
    h(
      "li",
      rowAttributes(place, room),
      wrap(place, [nameTag(place), room.isParty && readiness(place)]),
    ),
  );
  return h("ul", { class: "guests" }, items, andMore(room.players - places.length));
}

/** @param {Side | null} side */
function progressOf(side) {
  if (!side) return [h("span", { class: "state" }, "…"), bar(0)];
  const mark = side.over ? (side.won ? "✓" : "–") : "";
  return [
    crosses(side),
    h("span", { class: "state" }, stateOf(side)),
    h("span", { class: "end-mark", "aria-hidden": true }, mark),
    bar(side.found / side.letters),
  ];
}

/**
 * How far each guesser has got, the player first.
 * @param {RoomView} room @param {Side} [own] the player's latest @param {number} [most] to show
 */
export function racers(room, own, most = Infinity) {
  const { you, turn, language } = room;
  const others = room.places.filter(({ seat }) => seat !== turn?.seat && seat !== you?.seat);
  const all = you && own ? [{ ...you, side: own }, ...others] : others;
  const shown = room.guessers > most ? all.slice(0, most - 1) : all;
  const items = shown.map((place) =>
    h(
      "li",
      {
        ...rowAttributes(place, room),
        "data-state": place.side?.over && (place.side.won ? "won" : "out"),
      },
      nameTag(place, place.seat === you?.seat ? t("You") : undefined),
      progressOf(place.side),
      !own && place.side && place.side.guesses.length > 0 && chips(place.side, language),
    ),
  );
  const list = { class: "racers", "aria-label": t("Progress"), "data-few": items.length <= 3 };
  return h("ul", list, items, andMore(room.guessers - shown.length));
}

/** What a player did in the round that has ended. @param {Place} place @param {RoomView} room */
function roundOf({ seat, side }, { turn }) {
  if (seat === turn?.seat) return t("set the phrase");
  if (!side) return t("did not play");
  if (side.won)
    return `✓ ${faultsOf(side)} · ${tn("{count} move", "{count} moves", side.hits.length)}`;
  return t("letters found: {found} of {letters}", { found: side.found, letters: side.letters });
}

/** @param {RoomView} room @param {Place[]} [places] */
export function standings(room, places = placesIn(room)) {
  const isFinal = room.phase === "finished";
  const items = places.map((place) =>
    h(
      "li",
      rowAttributes(place, room),
      h("span", { class: "rank" }, place.rank),
      nameTag(place),
      h("b", { class: "total" }, points(place.points)),
      !isFinal &&
        h(
          "span",
          { class: "last" },
          h("small", { class: "deed" }, roundOf(place, room)),
          h(
            "small",
            { class: `gain ${place.gained ? "good" : ""}` },
            t("+{gained} this round", { gained: place.gained }),
          ),
        ),
    ),
  );
  const more = andMore(room.players - placesIn(room).length);
  const list = { class: "standings", "aria-label": t("Standings") };
  return (items.length > 0 || more) && h("ol", list, items, more);
}

/** @param {RoomView} room */
function winnersOf({ places, leaders, you }) {
  if (!places[0]?.points) return t("Nobody scored.");
  const names = places.slice(0, leaders).map(nameOf);
  if (leaders === 1) return you?.rank === 1 ? t("You win!") : t("{name} wins!", { name: names[0] });
  if (leaders > NAMES_A_STEP) {
    return tn("{count} player shares first place!", "{count} players share first place!", leaders);
  }
  return t("{names} share first place!", {
    names: new Intl.ListFormat(hello.locale).format(names),
  });
}

/** The first three places, each shared by all who have its points; and then everyone else.
 * @param {RoomView} room @param {Child} between */
export function podium(room, between) {
  const places = placesIn(room);
  const steps = [1, 2, 3]
    .map((rank) => places.filter((place) => place.rank === rank && place.points > 0))
    .filter((sharing) => sharing.length > 0);
  const raised = steps.flatMap((sharing) => sharing.slice(0, NAMES_A_STEP));
  /** @param {Place[]} sharing */
  const step = (sharing) => {
    const names = sharing
      .slice(0, NAMES_A_STEP)
      .map((place) => h("li", rowAttributes(place, room), nameTag(place)));
    return h(
      "li",
      { "data-rank": sharing[0].rank },
      h("ul", {}, names, andMore(sharing.length - NAMES_A_STEP)),
      h(
        "p",
        { class: "step" },
        h("b", {}, unseen(tc("rank", "Place"), " "), sharing[0].rank),
        " ",
        points(sharing[0].points),
      ),
    );
  };
  return h(
    "section",
    { class: "finale" },
    h("h2", { translate: "no", tabindex: -1, autofocus: true }, winnersOf(room)),
    steps.length > 0 && h("ol", { class: "podium" }, steps.map(step)),
    between,
    standings(
      room,
      places.filter((place) => !raised.includes(place)),
    ),
  );
}
