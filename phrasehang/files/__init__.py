"""People's lists, as they really save them. A list is read in steps, with a type between each two.

    textfile   bytes into `Line`s: compression, encodings and limits
    rows       lines into `Row`s, without comments and bullets
    cells      rows into a `Table` of cells; `formats` makes one from a workbook, JSON and others
    columns    a table's `Layout`: its header, and the role of each column
    entries    a table and its layout into `Entry`s, which `packs` and `wordlist` use

What the steps cannot know, `confirming` asks a person, and `remembered` keeps the answer.
"""
