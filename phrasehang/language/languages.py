"""The table of languages. All that differs between them is here, as data."""

import re
from typing import NamedTuple

from phrasehang.errors import InputError, excerpt


class Elision(NamedTuple):
    """A word that joins the next one with an apostrophe."""

    word: str
    usual: str = ""  # the words that most often follow it, commonest first
    usual_share: float = 0  # of its uses; the rest go to any word that starts with a vowel
    elided_share: float = 0.99  # of the times that wordfreq counts it


class Language(NamedTuple):
    code: str
    name: str
    keyboard: str  # the letters that stand alone, with a space between rows
    accented: str  # its other letters; each is revealed with the key that it is built on
    conjunction: str  # what & stands for
    spellings: str = ""  # how an answer may write a letter of the keyboard, as letter=letters
    capitals: str = ""  # where Unicode's own pairs are wrong, as capital=small
    variants: str = ""  # two forms of one letter, as other=usual
    elisions: tuple[Elision, ...] = ()
    respelling: tuple[str, str] | None = None  # a pattern and its replacement: undoes case folding


def _qwerty(top: str = "", middle: str = "", bottom: str = "") -> str:
    return f"qwertyuiop{top} asdfghjkl{middle} zxcvbnm{bottom}"


def _qwertz(top: str = "", middle: str = "", bottom: str = "") -> str:
    return f"qwertzuiop{top} asdfghjkl{middle} yxcvbnm{bottom}"


# German writes ß after a long vowel. Only a diphthong shows that; the rest are common stems.
SHARP_S = (
    r"((?:(?<!kr)(?<!pr)(?<!^)ei|(?<!d)ie|eu|äu)(?=ss(?:$|[eiblu]|t$|te[nt]?$))"
    r"|au(?=ss(?:$|er|en(?!d)))|gr[oöuü]|sp[aä]|bl[oö]|st[oö]|stra|gemä|gefä|verga|^besa"
    r"|(?:f[uü]|sü|bü)(?!ssel)|mä(?=ssig)|ma(?=ss(?:$|n|st|g|lo))|(?<=er)ma(?=ssen)"
    r"|^s?a(?=ss(?:en)?$)|^so(?=sse)|^bu(?=ss[eg]))ss"
)
FINAL_SIGMA = r"σ$"
TONES = "áàảãạắằẳẵặấầẩẫậéèẻẽẹếềểễệíìỉĩịóòỏõọốồổỗộớờởỡợúùủũụứừửữựýỳỷỹỵ"
NORDIC = "æ=ae ø=oe å=aa"
# The shares are a language model's estimates: wordfreq does not count these pairs.
CATALAN_ELISIONS = (
    Elision("l"),
    Elision("d", "un una aquest aquesta", 0.3),
    Elision("s", "ha han hi havia", 0.5),
    Elision("n", "hi ha he", 0.7),
    Elision("m", "ha agrada he ho", 0.5),
    Elision("t", "ho ha agrada estimo", 0.5),
)
FRENCH_ELISIONS = (
    Elision("l", "a on ai un autre avait", 0.12),
    Elision("d", "un une autres être avoir y", 0.4),
    Elision("qu", "il on elle un à ils une en est elles y", 0.9),
    Elision("n", "est a y ai en était ont avait as", 0.8),
    Elision("s", "est il en agit y ils était", 0.55),
    Elision("j", "ai en avais étais aime espère y", 0.8),
    Elision("c", "est était étaient en", 0.999),
    Elision("m", "a en ont as avait y", 0.55),
    Elision("t", "as es en a aime ai y", 0.7),
)
ITALIAN_ELISIONS = (
    Elision("l", "ho ha altro hanno", 0.08),
    Elision("d"),
    Elision("un", "altra ora", 0.3, elided_share=0.07),
    Elision("c", "è era erano entra ho ha", 0.999),
)

TABLE = (
    Language("bg", "Bulgarian", "абвгдежзий клмнопрсту фхцчшщъьюя", "ѝ", "и"),
    Language("ca", "Catalan", _qwerty("", "ç"), "àéèíïóòúü", "i", elisions=CATALAN_ELISIONS),
    Language("cs", "Czech", _qwertz("", "čř", "šž"), "áďéěíňóťúůý", "a"),
    Language("da", "Danish", _qwerty("å", "æø"), "é", "og", NORDIC),
    Language(
        "de", "German", _qwertz("ü", "öä"), "ß", "und", "ä=ae ö=oe ü=ue",
        respelling=(SHARP_S, r"\1ß"),
    ),
    Language(
        "el", "Greek", "αβγδεζηθ ικλμνξοπ ρστυφχψω", "άέήίόύώϊϋΐΰ", "και",
        respelling=(FINAL_SIGMA, "ς"),
    ),
    Language("en", "English", _qwerty(), "", "and"),
    Language("es", "Spanish", _qwerty("", "ñ"), "áéíóúü", "y"),
    Language("fi", "Finnish", _qwerty("å", "öä"), "šž", "ja"),
    Language("fil", "Filipino", _qwerty("", "ñ"), "", "at"),
    Language(
        "fr", "French", "azertyuiop qsdfghjklm wxcvbn", "àâæçéèêëîïôœùûüÿ", "et",
        elisions=FRENCH_ELISIONS,
    ),
    Language("hu", "Hungarian", _qwertz("öü", "őű"), "áéíóú", "és"),
    Language("id", "Indonesian", _qwerty(), "", "dan"),
    Language("is", "Icelandic", _qwerty("ðö", "æþý", "áéíóú"), "", "og"),
    Language("it", "Italian", _qwerty(), "àèéìòù", "e", elisions=ITALIAN_ELISIONS),
    Language("lt", "Lithuanian", _qwerty("ąč", "ęėį", "šųūž"), "", "ir"),
    Language("lv", "Latvian", _qwerty("āč", "ēģīķ", "ļņšūž"), "", "un"),
    Language("mk", "Macedonian", "абвгдѓежзѕи јклљмнњопр стќуфхцчџш", "ѐѝ", "и"),
    Language("ms", "Malay", _qwerty(), "", "dan"),
    Language("nb", "Norwegian", _qwerty("å", "øæ"), "éêòô", "og", NORDIC),
    Language("nl", "Dutch", _qwerty(), "áäéèêëíïóöúü", "en"),
    Language("pl", "Polish", _qwerty("ąć", "ęłń", "óśźż"), "", "i"),
    Language("pt", "Portuguese", _qwerty(), "áàâãçéêíóôõú", "e"),
    Language("ro", "Romanian", _qwerty("ăî", "șț", "â"), "", "și", variants="ş=ș ţ=ț"),
    Language("ru", "Russian", "йцукенгшщзхъ фывапролджэ ячсмитьбю", "ё", "и"),
    Language("sh", "Serbo-Croatian", _qwertz("šđ", "čć", "ž"), "", "i", "đ=dj"),
    Language("sk", "Slovak", _qwertz("äô", "čš", "ž"), "áďéíĺľňóŕťúý", "a"),
    Language("sl", "Slovenian", _qwertz("š", "čž"), "", "in"),
    Language("sv", "Swedish", _qwerty("å", "öä"), "é", "och"),
    Language(
        "tr", "Turkish", "qwertyuıopğü asdfghjklşi zxcvbnmöç", "âîû", "ve", capitals="I=ı İ=i"
    ),
    Language("uk", "Ukrainian", "йцукенгшщзхї фівапролджє ячсмитьбюґ", "", "і"),
    Language("vi", "Vietnamese", _qwerty("ươ", "ăâđ", "êô"), TONES, "và"),
)  # fmt: skip
LANGUAGES = {language.code: language for language in TABLE}
ENGLISH = LANGUAGES["en"]
OTHER_CODES = {"no": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}
UNPLAYABLE = {
    "ar": "Arabic", "bn": "Bengali", "fa": "Persian", "he": "Hebrew", "hi": "Hindi",
    "ja": "Japanese", "ko": "Korean", "ta": "Tamil", "ur": "Urdu", "zh": "Chinese",
}  # fmt: skip


def language_named(text: str) -> Language:
    """By its code or its English name. A region, as in `pt-BR`, makes no difference."""
    name = text.strip().lower()
    code = re.split("[-_]", name)[0]
    for language in TABLE:
        if OTHER_CODES.get(code, code) == language.code or name == language.name.lower():
            return language
    for other, other_name in UNPLAYABLE.items():
        if code in (other, other_name.lower()):
            raise InputError(
                f"{other_name} cannot be played: its script is not a left-to-right row of "
                "letters, as Latin, Greek and Cyrillic are"
            )
    raise InputError(f"no language has the code {excerpt(text)}; `languages` lists them")
