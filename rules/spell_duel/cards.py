"""The Action Deck: 52 cards and two Jokers, written "AS", "10H", "RJ"."""

from rules.core.refusals import Refused

JOKERS = {"RJ": "Red Joker", "BJ": "Black Joker"}
SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
FACES = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"} | {
    str(pips): str(pips) for pips in range(10, 1, -1)
}

# In the order in which they act (S17).
DECK = (*JOKERS, *(face + suit for face in FACES for suit in SUITS))
PLACE = {card: place for place, card in enumerate(DECK)}

_SPELLINGS = str.maketrans({sign: suit for suit, sign in SIGNS.items()} | {"T": "10"})


def read_card(written: str, *, field: str) -> str:
    card = "".join(written.upper().split()).translate(_SPELLINGS)
    if card not in PLACE:
        problem = f"“{written[:20]}” is not a card. Write AS, 10H or 2C, and RJ or BJ for a Joker."
        raise Refused(problem, field=field)
    return card


def card_name(card: str) -> str:
    return JOKERS.get(card) or f"{FACES[card[:-1]]} of {SUITS[card[-1]]}"


def is_low(card: str, highest: int = 5) -> bool:
    """Whether the card's number is `highest` or lower."""
    return PLACE[card] >= PLACE[f"{highest}S"]
