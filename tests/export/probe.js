/** The player's rules and routes with no screens, for a test to call. */
import { exported } from "../../phrasehang/export/player/bytes.js";
import { withoutAnswer } from "../../phrasehang/export/player/rules/clues.js";
import {
  LetterRules,
  tidy,
  useLetterTables,
  visibleName,
} from "../../phrasehang/export/player/rules/letters.js";
import { answerWith, request } from "../../phrasehang/export/player/server.js";
import { Records } from "../../phrasehang/export/player/site/records.js";
import { SITE_ROUTES } from "../../phrasehang/export/player/site/routes.js";

answerWith(SITE_ROUTES);
const ask = async (path, body) => (await request(path, body)).json();

/** Every view of a game that starts from a deal or from a dare's code, and then its own code. */
async function play({ deal, code, commands }) {
  const first = code
    ? await ask("/games", { mode: "dare", code, again: true })
    : new Records().view(new Records().begin(deal));
  const views = [first];
  for (const command of commands) views.push(await ask(`/games/${first.key}/moves`, command));
  const sent = await ask(`/games/${first.key}/code`, { name: "Zoë", isReply: true });
  return { views, code: sent.code };
}

Object.assign(window, { exported, withoutAnswer, LetterRules, tidy, visibleName });
Object.assign(window, { useLetterTables, ask, play });
