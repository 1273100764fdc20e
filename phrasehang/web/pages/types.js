/**
 * What the server sends.
 *
 * @typedef {object} Hello
 * @property {boolean} isHost
 * @property {string | null} joinUrl
 * @property {string} locale
 * @property {string[]} locales
 * @property {Record<string, string>} messages
 * @property {{code: string, hasPuzzles: boolean, packs: Record<string, string>}[]} languages
 * @property {Record<string, number>} opponents
 *
 * @typedef {object} Side
 * @property {boolean[]} hits
 * @property {string[]} guesses
 * @property {number} found
 * @property {number} letters
 * @property {number} misses
 * @property {boolean} over
 * @property {boolean} won
 *
 * @typedef {{won: number, lost: number, drawn: number}} Score
 *
 * @typedef {object} Duel
 * @property {string} opponent
 * @property {Side | null} side
 * @property {boolean} isOff
 * @property {"" | "won" | "lost" | "drawn"} outcome
 * @property {Score | null} score
 *
 * @typedef {object} Round
 * @property {string} key
 * @property {string} mode
 * @property {number | null} day
 * @property {string} language
 * @property {boolean} unranked
 * @property {string} pattern
 * @property {string} boardPattern
 * @property {string} found
 * @property {string} missed
 * @property {string[]} wrongAnswers
 * @property {string[]} keyboard
 * @property {number} tries
 * @property {number} triesLeft
 * @property {string} category
 * @property {string} clue
 * @property {boolean} clueIsNext
 * @property {number} hints
 * @property {Side} you
 * @property {Duel | null} duel
 * @property {number} streak
 * @property {number | null} rating
 * @property {number} ratingChange
 * @property {string} translation
 * @property {string} share
 * @property {boolean} isStored
 *
 * @typedef {{key: string, text?: string, isAnswer?: boolean, giveUp?: boolean}} Move
 * @typedef {{verdict: string, text: string, found: number}} Played
 * @typedef {{text: string, chance: number}} Chance
 * @typedef {{letters: Chance[], phrases: Chance[]}} Advice
 *
 * @typedef {object} Place
 * @property {string} name
 * @property {number} rank
 * @property {number} points
 * @property {number} gained
 * @property {Side | null} side
 * @property {boolean} isSolver
 *
 * @typedef {object} Room
 * @property {string} code
 * @property {string} language
 * @property {"lobby" | "playing" | "results" | "finished"} phase
 * @property {number} number
 * @property {number} rounds
 * @property {number | null} secondsLeft
 * @property {number} players
 * @property {number} finished
 * @property {{pattern: string, category: string, clue: string, translation: string} | null} puzzle
 * @property {boolean} isRemoved
 * @property {boolean} isLesson
 * @property {boolean} isPupil
 * @property {Place[]} places
 * @property {Place | null} [you]
 * @property {Round | null} [round]
 * @property {string} [link]
 * @property {Played} [played]
 *
 * @typedef {{code: string, title: string, language: string, entries: number}} Lesson
 *
 * A screen fills `page`, and stops its work when `signal` says that the visitor has left it.
 * @typedef {{page: HTMLElement, code: string, signal: AbortSignal}} Visit
 */
export {};
