"""Codes of format 1, as the page made them. Every later version must still read these."""

WORDS = "Word,Clue\nel niño,the boy\nbanco,bank\nbanco,bench\ncafé (m.),coffee\nrojo,red\n"
# Zoë solves `el niño`, and the first `banco` after three misses.
FIRST = (
    "phr1b7je7sdaadidawcyfqeq4q5sea5q6n5alamysrqsaaaaklk6k54xztx"
    "cmoamaqq5icmi2rfahogtkzfhbcjbamayvbkminiy5z4aaaaaocejqqtwi4q"
)
# She then gives the second `banco` up, and solves it at the next try.
LATER = (
    "phr1cabjn4naadwdawcyfqeq4q5sea5q6n5alamysrqsaaaaklk6k54xztxcmoanaq"
    "q5icgzdkeua5yium5nybgrbamaqgamkqvgegumo46aaaaahbceyij3eolzhm5f4twos"
)
# On another device, as ZOË, she claims the answer to `el niño` after her last try has gone.
ELSEWHERE = (
    "phr1cl7hpipaacpdawcyfqmrm4q45afmhuhididgevoeqaaadc2xsxpf6m5ytdqcieehigsveevtt2i3dxhqaaaabyirgc"
)
# =Bo has the lesson in both directions, and guesses the clue `red`.
REVERSED = (
    "phr1br2ujaxaacobafqwbmokd63ekjqxgsyhyhwolejbnpmbpiaaabjnlzlxs7go4jrycqiiceruxsob2prqaaaa4eitb"
)
