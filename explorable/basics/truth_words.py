"""How people write yes and no, and how Excel writes true and false, in European languages."""

_WORDS = {  # yes, no, true, false. A slash parts two spellings
    "English": "yes no TRUE FALSE",
    "Czech": "ano ne PRAVDA NEPRAVDA",
    "Danish": "ja nej SAND FALSK",
    "Dutch": "ja nee WAAR ONWAAR",
    "Finnish": "kyllä ei TOSI EPÄTOSI",
    "French": "oui non VRAI FAUX",
    "German": "ja nein WAHR FALSCH",
    "Greek": "ναι όχι/οχι ΑΛΗΘΕΣ ΨΕΥΔΕΣ",
    "Hungarian": "igen nem IGAZ HAMIS",
    "Italian": "sì/si no VERO FALSO",
    "Norwegian": "ja nei SANN USANN",
    "Polish": "tak nie PRAWDA FAŁSZ",
    "Portuguese": "sim não/nao VERDADEIRO FALSO",
    "Romanian": "da nu ADEVĂRAT FALS",
    "Russian": "да нет ИСТИНА ЛОЖЬ",
    "Spanish": "sí/si no VERDADERO FALSO",
    "Swedish": "ja nej SANT FALSKT",
    "Turkish": "evet hayır/hayir DOĞRU YANLIŞ",
    "Ukrainian": "так ні ІСТИНА ХИБНІСТЬ",
}


def _column(place: int) -> set[str]:
    return {word for row in _WORDS.values() for word in row.split()[place].split("/")}


EXCEL = dict.fromkeys(_column(2), True) | dict.fromkeys(_column(3), False)
YES = {word.casefold() for word in _column(0) | _column(2)}
NO = {word.casefold() for word in _column(1) | _column(3)}
