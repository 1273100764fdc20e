/** The requests of the solo screens, answered as `web/games.py` answers them. */
import { Refusal } from "../../../web/pages/core/connection.js";
import { helloWith, localeFor } from "../hello.js";
import { useLetterTables } from "../rules/letters.js";
import { codeOfGame, dareIn, newDare } from "./dares.js";
import { dealt, friendsGame } from "./dealer.js";
import { keepOffline, siteFile } from "./files.js";
import { Records } from "./records.js";

// The rest of the site waits, so that the first game does not.
const KEEP_AFTER_MILLISECONDS = 3000;

/** @param {{speaks: string}} greeting */
async function greeted({ speaks }) {
  const { letters, locales, languages, opponents } = await siteFile("site");
  const locale = localeFor(speaks, locales);
  const messages = locale === "en" ? {} : await siteFile(`texts-${locale}`);
  useLetterTables(letters);
  setTimeout(keepOffline, KEEP_AFTER_MILLISECONDS);
  return helloWith({ locale, locales, messages, languages, opponents });
}

function openGames() {
  const views = new Records().underWay.map(({ deal: { key, mode, puzzle, day, sender } }) => ({
    ...{ key, mode, day: day ?? null, sender: sender ?? "" },
    language: puzzle.letters.split(" ")[0],
  }));
  return { games: views };
}

/** @param {{text: string}} pasted */
function foundCode({ text }) {
  if (!text.trim()) throw new Refusal("Type a code first.", 400);
  const { isReply, code } = dareIn(text);
  return { kind: isReply ? "reply" : "dare", code };
}

/** @type {Record<string, import("../server.js").Route>} */
export const SITE_ROUTES = {
  "GET /hello": greeted,
  "GET /games": openGames,
  "POST /games": dealt,
  "GET /games/KEY": (_, key) => new Records().view(new Records().transcript(key)),
  "POST /games/KEY/moves": (command, key) => new Records().act(key, command),
  "POST /games/KEY/code": ({ name, isReply }, key) => ({
    code: codeOfGame(new Records().transcript(key), name, isReply),
  }),
  "POST /dares": (typed) => ({ code: newDare(typed) }),
  "POST /replies": ({ code }) => friendsGame(code),
  "POST /codes": foundCode,
  "GET /records": ({ today, before }) => new Records().report(today, Number(before ?? Infinity)),
};
