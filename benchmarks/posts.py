"""Posts of any length, for the benchmarks' duelists to write."""

from random import Random

# About as often as English has them. Made-up words compress worse than real ones do.
LETTERS = "e" * 12 + "t" * 9 + "aoin" * 7 + "shr" * 6 + "dl" * 4 + "cumwfgyp" * 2 + "bvk"
SENTENCES = ("{}.", "{}.", '"{}."', "{}.", "*{}.*", "{}.\n\n")
WORDS_IN_SENTENCE = 10


def post_of(words: int, seed: object) -> str:
    """Paragraphs with speech and italics. The same seed gives the same post."""
    random = Random(str(seed))

    def word() -> str:
        return "".join(random.choices(LETTERS, k=random.randint(2, 7)))

    def sentence(number: int) -> str:
        text = " ".join(word() for _ in range(WORDS_IN_SENTENCE)).capitalize()
        return SENTENCES[number % len(SENTENCES)].format(text)

    return " ".join(map(sentence, range(words // WORDS_IN_SENTENCE))).replace("\n ", "\n").strip()
