/** What the server takes and gives. `scripts/page_types.py` writes this file. */

/**
 * @typedef {object} Advice
 * @property {Chance[]} letters
 * @property {Chance[]} phrases
 * @property {number[]} unfitting
 */

/**
 * @typedef {object} Archiving
 * @property {boolean} isArchived
 */

/**
 * @typedef {[pupil: number, entry: number, is_reversed: number, games: number, lost: number, misses: number, outcome: "lost" | "unfinished" | "won", changed: number]} Card
 */

/**
 * @typedef {object} Chance
 * @property {string} text
 * @property {number} chance
 */

/**
 * @typedef {object} Class
 * @property {number} id
 * @property {string} code
 * @property {string} name
 * @property {boolean} isOpen
 */

/**
 * @typedef {object} ClassChange
 * @property {string} name
 * @property {boolean} isOpen
 */

/**
 * @typedef {object} ClassSheet
 * @property {Class} itsClass
 * @property {Link} link
 * @property {Pupil[]} pupils
 * @property {ListedLesson[]} lessons
 * @property {boolean} isErasing
 */

/**
 * @typedef {object} Coded
 * @property {string} code
 */

/**
 * @typedef {object} Command
 * @property {"answer" | "give up" | "hint" | "letter" | "token"} kind
 * @property {string} text
 * @property {number | null} number
 * @property {number | null} clue
 */

/**
 * @typedef {object} Control
 * @property {"end" | "finish" | "let back" | "lock" | "remove" | "rename" | "skip" | "start" | "unlock"} action
 * @property {number} number
 * @property {number} round
 * @property {number} seat
 * @property {string} name
 */

/**
 * @typedef {object} Daily
 * @property {string} date
 * @property {number} day
 * @property {string} language
 * @property {"lost" | "unfinished" | "won"} outcome
 * @property {boolean} counted
 * @property {string} key
 */

/**
 * @typedef {object} Done
 */

/**
 * @typedef {object} Download
 * @property {string} timeZone
 */

/**
 * @typedef {object} Duel
 * @property {string} opponent
 * @property {boolean} isRated
 * @property {Side | null} side
 * @property {string} error
 * @property {"" | "drawn" | "lost" | "won"} outcome
 * @property {"" | "letters" | "misses" | "moves" | "solved"} reason
 * @property {Score | null} score
 */

/**
 * @typedef {object} EditedLesson
 * @property {string} title
 * @property {string} language
 * @property {string} clueLanguage
 * @property {"both" | "forward" | "reverse"} direction
 * @property {"strict" | "usual"} accents
 * @property {number} tries
 * @property {string | null} due
 * @property {string} timeZone
 * @property {Entry[]} entries
 * @property {number} revision
 */

/**
 * @typedef {object} Enrolling
 * @property {string} name
 * @property {string} pupil
 */

/**
 * @typedef {object} Entry
 * @property {string} phrase
 * @property {string} clue
 * @property {string} category
 * @property {number} id
 */

/**
 * @typedef {object} Erased
 * @property {boolean} isGone
 */

/**
 * @typedef {object} FictionAdvice
 * @property {string} guess
 * @property {number | null} tile
 * @property {number} left
 * @property {number} rare
 * @property {string[]} words
 * @property {string[]} rareWords
 */

/**
 * @typedef {object} FictionRow
 * @property {string} word
 * @property {number[]} marks
 * @property {number | null} token
 * @property {number | null} lie
 */

/**
 * @typedef {object} FictionView
 * @property {"fiction"} kind
 * @property {string} key
 * @property {number} number
 * @property {string} mode
 * @property {string} language
 * @property {"" | "lost" | "unfinished" | "won"} outcome
 * @property {string} unranked
 * @property {boolean} resumes
 * @property {string[]} keyboard
 * @property {number} hints
 * @property {string | null} secret
 * @property {Played | null} played
 * @property {FictionRow[]} rows
 * @property {string | null} letter
 * @property {number} guessesLeft
 * @property {number} tokens
 * @property {boolean} canSpend
 * @property {FictionAdvice | null} advice
 */

/**
 * @typedef {object} FoundCode
 * @property {"class" | "dare" | "lesson" | "pupil" | "reply" | "room"} kind
 * @property {string} code
 */

/**
 * @typedef {object} Greeting
 * @property {string} speaks
 */

/**
 * @typedef {object} HandedIn
 * @property {string} text
 */

/**
 * @typedef {object} HardTasks
 * @property {[number, boolean][]} tasks
 */

/**
 * @typedef {object} Hello
 * @property {boolean} isHost
 * @property {string | null} joinUrl
 * @property {string} locale
 * @property {string[]} locales
 * @property {Record<string, string | string[]>} messages
 * @property {PuzzleLanguage[]} languages
 * @property {Record<string, number>} opponents
 * @property {string[]} categories
 * @property {boolean} readsClues
 */

/**
 * @typedef {object} Homework
 * @property {string} code
 * @property {string} title
 * @property {string | null} due
 * @property {boolean} isOverdue
 * @property {Progress} progress
 */

/**
 * @typedef {object} HostBrowser
 * @property {number} id
 * @property {string} agent
 * @property {number} signedIn
 * @property {boolean} isThis
 */

/**
 * @typedef {object} HostBrowsers
 * @property {HostBrowser[]} browsers
 */

/**
 * @typedef {object} JoinedClass
 * @property {string} name
 * @property {FoundCode} page
 */

/**
 * @typedef {object} Joining
 * @property {string} name
 */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} language
 * @property {string} clueLanguage
 * @property {"both" | "forward" | "reverse"} direction
 * @property {"strict" | "usual"} accents
 * @property {number} tries
 * @property {string | null} due
 * @property {string} timeZone
 * @property {number} id
 * @property {number} classId
 * @property {string} code
 * @property {number} revision
 * @property {boolean} isArchived
 */

/**
 * @typedef {object} LessonMarks
 * @property {Lesson} lesson
 * @property {number} changes
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} LessonSheet
 * @property {Lesson} lesson
 * @property {Class} itsClass
 * @property {Link} link
 * @property {Entry[]} entries
 * @property {[number, boolean][]} tasks
 */

/**
 * @typedef {object} Link
 * @property {string} url
 * @property {string[]} modules
 */

/**
 * @typedef {object} ListChoices
 * @property {string | null} columns
 * @property {boolean | null} header
 * @property {string | null} separator
 * @property {string | null} rowSeparator
 * @property {boolean | null} loneLines
 */

/**
 * @typedef {object} ListColumn
 * @property {string} role
 * @property {Record<string, string>} changes
 */

/**
 * @typedef {object} ListNote
 * @property {string} kind
 * @property {string} text
 * @property {number[]} lines
 * @property {number} count
 */

/**
 * @typedef {object} ListUpload
 * @property {string} text
 * @property {string} data
 * @property {string} name
 * @property {string} encoding
 * @property {string} language
 * @property {ListChoices} choices
 * @property {boolean} remember
 */

/**
 * @typedef {object} ListWay
 * @property {string} kind
 * @property {ListChoices} choices
 */

/**
 * @typedef {object} ListedClass
 * @property {Class} itsClass
 * @property {number} pupils
 * @property {ListedLesson[]} lessons
 */

/**
 * @typedef {object} ListedLesson
 * @property {Lesson} lesson
 * @property {number} entries
 * @property {number} changes
 */

/**
 * @typedef {object} Mark
 * @property {number} pupil
 * @property {"begun" | "finished" | "not begun"} status
 * @property {boolean} isLate
 * @property {number} tasks
 * @property {number} solved
 * @property {number} wonFirst
 * @property {number} games
 * @property {number} lost
 * @property {number | null} played
 * @property {number | null} finished
 */

/**
 * @typedef {object} Marked
 * @property {MarkedPupil[]} pupils
 * @property {Skipped[]} skipped
 */

/**
 * @typedef {object} MarkedPupil
 * @property {string} name
 * @property {boolean} isNew
 * @property {number} games
 * @property {number} leftOut
 */

/**
 * @typedef {object} Mistakes
 * @property {number} entry
 * @property {boolean} isReversed
 * @property {[string, number][]} letters
 * @property {[string, number][]} answers
 */

/**
 * @typedef {object} ModeStanding
 * @property {string} mode
 * @property {number} games
 * @property {number} wins
 * @property {number} streak
 * @property {number} bestStreak
 * @property {number} hints
 * @property {Record<string, number>} winsByMisses
 * @property {Record<string, Score>} duels
 */

/**
 * @typedef {object} NewClass
 * @property {string[]} pupils
 * @property {string} name
 */

/**
 * @typedef {object} NewDare
 * @property {string} phrase
 * @property {string} clue
 * @property {string} name
 * @property {string} language
 */

/**
 * @typedef {object} NewGame
 * @property {string} language
 * @property {string} pack
 * @property {string} level
 * @property {string} clues
 * @property {string} opponent
 * @property {"daily" | "dare" | "duel" | "fiction"} mode
 * @property {string | null} today
 * @property {string | null} date
 * @property {string} code
 * @property {boolean} again
 */

/**
 * @typedef {object} NewLesson
 * @property {string} title
 * @property {string} language
 * @property {string} clueLanguage
 * @property {"both" | "forward" | "reverse"} direction
 * @property {"strict" | "usual"} accents
 * @property {number} tries
 * @property {string | null} due
 * @property {string} timeZone
 * @property {Entry[]} entries
 * @property {string} classCode
 */

/**
 * @typedef {object} NewPupils
 * @property {string[]} pupils
 */

/**
 * @typedef {object} NewRoom
 * @property {string} language
 * @property {string} pack
 * @property {string} level
 * @property {string} clues
 * @property {string} opponent
 * @property {number} rounds
 * @property {number | null} seconds
 * @property {string} solver
 * @property {string} lesson
 * @property {boolean} isParty
 * @property {string[]} phrases
 */

/**
 * @typedef {object} OpenGame
 * @property {string} key
 * @property {string} mode
 * @property {string} language
 * @property {number | null} day
 * @property {string} sender
 */

/**
 * @typedef {object} OpenGames
 * @property {OpenGame[]} games
 */

/**
 * @typedef {object} OpenRoom
 * @property {string} code
 * @property {number} players
 */

/**
 * @typedef {object} OpenRooms
 * @property {OpenRoom[]} rooms
 */

/**
 * @typedef {object} Overview
 * @property {ListedClass[]} classes
 * @property {boolean} isErasing
 */

/**
 * @typedef {object} OwnPhrase
 * @property {string} phrase
 * @property {string} clue
 * @property {number} number
 * @property {boolean} isRead
 */

/**
 * @typedef {object} PastGame
 * @property {number} id
 * @property {string} key
 * @property {string} mode
 * @property {string} finished
 * @property {string} phrase
 * @property {"lost" | "unfinished" | "won"} outcome
 * @property {number} misses
 * @property {number} hints
 * @property {string} opponent
 * @property {string} duel
 * @property {number} ratingChange
 * @property {boolean} canOpen
 */

/**
 * @typedef {object} Pasted
 * @property {string} text
 */

/**
 * @typedef {object} PhraseToRead
 * @property {number} seat
 */

/**
 * @typedef {object} Place
 * @property {number} seat
 * @property {string} name
 * @property {number} rank
 * @property {number} points
 * @property {number} gained
 * @property {Side | null} side
 * @property {boolean} isSolver
 * @property {boolean} isRemoved
 * @property {boolean} hasSet
 */

/**
 * @typedef {object} Played
 * @property {"hit" | "miss" | "done" | "repeated" | "invalid" | "cannot fit" | "other alphabet" | "needs clue" | "stale"} verdict
 * @property {string} text
 * @property {number} found
 * @property {string} cause
 * @property {boolean} isMisaccented
 */

/**
 * @typedef {object} PlayerRecords
 * @property {number} rating
 * @property {Rated[]} ratings
 * @property {ModeStanding[]} standings
 * @property {PastGame[]} games
 * @property {Daily[]} dailies
 * @property {string} firstDay
 */

/**
 * @typedef {object} Preview
 * @property {ListNote | null} fault
 * @property {Entry[]} entries
 * @property {ListChoices} choices
 * @property {ListWay[]} ways
 * @property {string[][]} rows
 * @property {boolean} hasHeader
 * @property {ListColumn[]} columns
 * @property {string} swapped
 * @property {ListNote[]} notes
 */

/**
 * @typedef {object} Progress
 * @property {number} tasks
 * @property {number} solved
 * @property {number} known
 * @property {number} due
 * @property {number | null} nextDue
 */

/**
 * @typedef {[id: number, class_id: number, code: string, name: string]} Pupil
 */

/**
 * @typedef {object} PupilChange
 * @property {number} pupil
 * @property {string} name
 * @property {number} into
 */

/**
 * @typedef {object} PupilsClass
 * @property {Pupil | null} you
 * @property {boolean} isOpen
 * @property {boolean} isRemoved
 * @property {string} name
 * @property {Homework[]} lessons
 */

/**
 * @typedef {object} PupilsLesson
 * @property {Pupil | null} you
 * @property {boolean} isOpen
 * @property {boolean} isRemoved
 * @property {string} code
 * @property {string} title
 * @property {string} language
 * @property {string | null} due
 * @property {boolean} isOverdue
 * @property {boolean} isArchived
 * @property {Class | null} itsClass
 * @property {Progress | null} progress
 * @property {View | null} game
 * @property {boolean} isStrict
 */

/**
 * @typedef {object} PuzzleLanguage
 * @property {string} code
 * @property {boolean} hasPuzzles
 * @property {boolean} hasWords
 * @property {Record<string, string>} packs
 */

/**
 * @typedef {object} Rated
 * @property {string} finished
 * @property {number} rating
 */

/**
 * @typedef {object} ReadPhrase
 * @property {number} round
 * @property {string} phrase
 * @property {string} clue
 */

/**
 * @typedef {object} RecordsWanted
 * @property {string | null} today
 * @property {number | null} before
 */

/**
 * @typedef {object} Rematch
 * @property {NewRoom | null} choices
 */

/**
 * @typedef {object} Results
 * @property {number} revision
 * @property {boolean} isOverdue
 * @property {number} changes
 * @property {number} roster
 * @property {Pupil[] | null} pupils
 * @property {Mark[]} marks
 * @property {Card[]} cards
 * @property {boolean} isErasing
 */

/**
 * @typedef {object} Review
 * @property {ReviewedMove[]} moves
 * @property {Side} solver
 */

/**
 * @typedef {object} ReviewedMove
 * @property {"answer" | "clue" | "hint" | "letter"} kind
 * @property {string} text
 * @property {boolean} hit
 * @property {number | null} chance
 * @property {string} best
 * @property {number} bestChance
 * @property {boolean} isCostliest
 */

/**
 * @typedef {object} RoomPuzzle
 * @property {string[]} pieces
 * @property {string} category
 * @property {string} clue
 * @property {string | null} secret
 * @property {string} translation
 */

/**
 * @typedef {object} RoomView
 * @property {string} code
 * @property {string} language
 * @property {"finished" | "lobby" | "playing" | "results"} phase
 * @property {boolean} isLesson
 * @property {boolean} isParty
 * @property {boolean} isLocked
 * @property {boolean} isRepeatable
 * @property {number} number
 * @property {number} rounds
 * @property {number | null} secondsLeft
 * @property {number} players
 * @property {number} leaders
 * @property {number} guessers
 * @property {number} finished
 * @property {number} solved
 * @property {RoomPuzzle | null} puzzle
 * @property {Turn | null} turn
 * @property {Turn | null} nextTurn
 * @property {Place[]} places
 * @property {Place[]} bench
 * @property {boolean} isRemoved
 * @property {Place | null} you
 * @property {View | null} game
 * @property {OwnPhrase | null} ownPhrase
 */

/**
 * @typedef {object} Score
 * @property {number} won
 * @property {number} lost
 * @property {number} drawn
 */

/**
 * @typedef {object} Sending
 * @property {string} name
 * @property {boolean} isReply
 */

/**
 * @typedef {object} SetPhrase
 * @property {string} phrase
 * @property {string} clue
 */

/**
 * @typedef {object} Side
 * @property {boolean[]} hits
 * @property {number} misses
 * @property {number} hints
 * @property {number} found
 * @property {number} letters
 * @property {boolean} over
 * @property {boolean} won
 * @property {string[]} guesses
 */

/**
 * @typedef {object} SignIn
 * @property {string} token
 */

/**
 * @typedef {object} SignInCard
 * @property {Pupil} pupil
 * @property {Link} link
 */

/**
 * @typedef {object} SignOut
 * @property {number | null} id
 */

/**
 * @typedef {object} SignedIn
 * @property {string} key
 */

/**
 * @typedef {object} Since
 * @property {number} since
 * @property {number | null} changes
 * @property {number | null} roster
 */

/**
 * @typedef {object} Skipped
 * @property {"class is full" | "damaged" | "newer" | "other list"} cause
 * @property {number} line
 * @property {string} start
 * @property {string} name
 */

/**
 * @typedef {object} Solved
 * @property {string} phrase
 * @property {Step[]} steps
 * @property {string} pattern
 * @property {boolean} won
 * @property {number} tries
 */

/**
 * @typedef {object} Step
 * @property {string} pattern
 * @property {string} guess
 * @property {boolean} hit
 * @property {Advice} advice
 */

/**
 * @typedef {object} Stuck
 * @property {string} pattern
 * @property {string} missed
 * @property {string} category
 * @property {string} clue
 * @property {string} language
 */

/**
 * @typedef {object} Stump
 * @property {string} phrase
 * @property {string} language
 */

/**
 * @typedef {object} Turn
 * @property {number} round
 * @property {number} seat
 * @property {string} name
 * @property {boolean} isSolver
 * @property {boolean} mayOffend
 * @property {boolean} isRead
 */

/**
 * @typedef {object} View
 * @property {"hangman"} kind
 * @property {string} key
 * @property {number} number
 * @property {string} mode
 * @property {string} language
 * @property {"" | "lost" | "unfinished" | "won"} outcome
 * @property {string} unranked
 * @property {boolean} resumes
 * @property {string[]} keyboard
 * @property {number} hints
 * @property {string | null} secret
 * @property {Played | null} played
 * @property {string[]} pieces
 * @property {string} found
 * @property {string} missed
 * @property {string[]} wrongAnswers
 * @property {number} tries
 * @property {number} triesLeft
 * @property {string} category
 * @property {string} clue
 * @property {string} translation
 * @property {"" | "clue" | "letters"} nextHint
 * @property {Chance[]} advice
 * @property {Side} you
 * @property {Duel | null} duel
 * @property {string} sender
 * @property {number | null} day
 * @property {number | null} streak
 * @property {number | null} rating
 * @property {number} ratingChange
 */

/**
 * @typedef {object} WorksheetLine
 * @property {string[]} pieces
 * @property {string} clue
 * @property {string} secret
 */

/**
 * @typedef {object} WorksheetWanted
 * @property {boolean} isReversed
 */

export {};
