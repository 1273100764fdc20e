"""What people call their columns, and whether a row is made of such names."""

import re
from collections.abc import Sequence

from phrasehang.language.languages import TABLE
from phrasehang.language.letters import letters_of

# These lists were compiled by a language model.
NAMES = {
    "phrase": """phrase phrases word words puzzle puzzles secret answer answers solution text term
        terms spelling spellingword spellingwords vocabulary vocab front lemma token message
        utterance wort wörter begriff vokabel lösung antwort mot mots terme réponse palabra palabras
        frase término respuesta palavra palavras termo resposta parola parole woord woorden ord sana
        słowo hasło wyraz slovo szó cuvânt kelime sözcük riječ beseda žodis vārds sõna paraula kata
        слово слова фраза дума реч λέξη φράση""",
    "category": """category categories topic theme group unit week lesson chapter subject section
        tag tags deck label kategorie thema gruppe lektion catégorie groupe leçon categoría tema
        grupo unidad lección unidade gruppo argomento categorie groep onderwerp kategori grupp ämne
        kategoria luokka ryhmä aihe temat grupa skupina csoport kategorija konu категория категорія
        тема группа κατηγορία θέμα""",
    "hint": """hint hints clue clues definition definitions meaning meanings comment description
        translation question back gloss hinweis tipp bedeutung übersetzung uebersetzung frage indice
        traduction pista definición significado traducción pregunta dica definição tradução indizio
        suggerimento traduzione definizione vertaling betekenis aanwijzing ledtråd översättning
        oversættelse vihje käännös podpowiedź tłumaczenie znaczenie nápověda překlad jelentés
        fordítás indiciu traducere ipucu anlam çeviri подсказка перевод значение підказка переклад
        μετάφραση υπόδειξη""",
    "count": """count counts frequency freq occurrences weight anzahl häufigkeit fréquence
        frecuencia frequência frequenza aantal antal liczba частота συχνότητα""",
    "rank": "rank ranking rang rango ранг",
    # These show that a row is a header, and leave the role to the column's place.
    "text": """sentence sentences example examples synonym antonym opposite note notes satz beispiel
        latin welsh irish japanese chinese arabic korean croatian serbian deutsch englisch
        französisch spanisch latein français anglais allemand espagnol español inglés francés alemán
        italiano inglese português nederlands engels svenska engelska dansk norsk engelsk suomi
        englanti polski angielski русский английский ελληνικά αγγλικά""",
    "-": """id no nr num number index date year level difficulty length letters syllables points pos
        partofspeech gender author source speaker user url image audio lang used""",
}
ROLE_OF = {letters_of(name): role for role, names in NAMES.items() for name in names.split()}
ROLE_OF |= {letters_of(language.name): "text" for language in TABLE}
# Where the words of `Spanish word`, `clue_text` and `FREQcount` end.
PART = re.compile(r"[A-Z]{2,}|[^\W\d_][^\W\d_A-Z]*")
UNIT = re.compile(rf"({'|'.join(NAMES['category'].split())}) \d", re.IGNORECASE)  # `Unit 2`
SENTENCE = re.compile(r"""[.!?…]["'”’»)]*$| \S+ """)


def role_of(heading: str) -> str:
    """Empty for a heading that is not known."""
    return "-" if heading == "#" else ROLE_OF.get(letters_of(heading.split("(")[0]), "")


def likely_role_of(heading: str) -> str:
    """Also by its parts, as in `Spanish word`."""
    roles = {role_of(heading)} - {""} or set(map(role_of, PART.findall(heading)[:3]))
    by_strength = ("rank", "-", "count", "hint", "category", "text", "phrase")
    return next((role for role in by_strength if role in roles), "")


def is_header(cells: Sequence[str]) -> bool:
    """Two known headings make one, unless they mean the same, as a word and its translation do."""
    likely = [likely_role_of(cell) for cell in cells if cell]
    is_brief = all(likely) and not any(map(SENTENCE.search, map(str.strip, cells)))
    roles = likely if is_brief else list(filter(None, map(role_of, cells)))
    has_phrase = bool({"phrase", "text", ""}.intersection(likely))
    return has_phrase and (len(set(roles)) > 1 or roles.count("text") > 1)
