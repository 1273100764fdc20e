"""What people call their columns. The lists were compiled by a language model."""

import re

from phrasehang.language.letters import letters_of

NAMES = {
    "phrase": """phrase phrases word words puzzle puzzles secret answer answers solution text
        sentence sentences term terms spelling spellingword spellingwords vocabulary vocab front
        lemma token message utterance wort wörter begriff vokabel lösung antwort satz mot mots terme
        réponse palabra palabras frase término respuesta palavra palavras termo resposta parola
        parole woord woorden ord sana słowo hasło wyraz slovo szó cuvânt kelime sözcük riječ beseda
        žodis vārds sõna paraula kata слово слова фраза дума реч λέξη φράση""",
    "category": """category categories topic theme group unit lesson chapter subject section tag
        tags deck label kategorie thema gruppe lektion catégorie groupe leçon categoría tema grupo
        unidad lección unidade gruppo argomento categorie groep onderwerp kategori grupp ämne
        kategoria luokka ryhmä aihe temat grupa skupina csoport kategorija konu категория категорія
        тема группа κατηγορία θέμα""",
    "hint": """hint hints clue clues definition meaning comment description translation question
        back gloss hinweis tipp bedeutung übersetzung frage indice traduction pista definición
        significado traducción pregunta dica definição tradução indizio suggerimento traduzione
        definizione vertaling betekenis aanwijzing ledtråd översättning oversættelse vihje käännös
        podpowiedź tłumaczenie znaczenie nápověda překlad jelentés fordítás indiciu traducere ipucu
        anlam çeviri подсказка перевод значение підказка переклад μετάφραση υπόδειξη""",
    "count": """count counts frequency freq occurrences weight anzahl häufigkeit fréquence
        frecuencia frequência frequenza aantal antal liczba частота συχνότητα""",
    "rank": "rank ranking rang rango ранг",
    # The first language is the phrase, and the next its hint.
    "language": """english spanish french german italian portuguese dutch russian polish greek
        latin swedish danish norwegian finnish czech turkish ukrainian welsh irish deutsch englisch
        französisch spanisch latein français anglais allemand espagnol español inglés francés alemán
        italiano inglese português nederlands engels svenska engelska dansk norsk engelsk
        suomi englanti polski angielski русский английский ελληνικά αγγλικά""",
    "-": """id no nr num number index date year level difficulty length letters syllables points
        pos partofspeech note notes author source speaker user url image audio lang
        used""",
}
ROLE_OF = {letters_of(name): role for role, names in NAMES.items() for name in names.split()}
# Where the words of `Spanish word`, `clue_text` and `FREQcount` end.
PART = re.compile(r"[A-Z]{2,}|[^\W\d_][^\W\d_A-Z]*")


def role_of(heading: str) -> str:
    """Empty for a heading that is not known."""
    return "-" if heading == "#" else ROLE_OF.get(letters_of(heading.split("(")[0]), "")


def likely_role_of(heading: str) -> str:
    """For a cell that is known to be a heading: one of its words may be enough."""
    roles = {role_of(heading)} - {""} or set(map(role_of, PART.findall(heading)))
    by_strength = ("rank", "-", "count", "hint", "category", "language", "phrase")
    return next((role for role in by_strength if role in roles), "")
