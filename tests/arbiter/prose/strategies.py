"""Prose as a careless or a hostile writer might type it, for property tests."""

from hypothesis import strategies as st

ADDRESS = "https://example.com/a_(b)"
WORDS = ["xyz", "Z", "8", "é", "語", "🔥", " ", " ", " ", "\n", "\n\n"]
PUNCTUATION = [*"*_~|\\`[]()<>!:;.-+=&#@$^/\"'…", "www.", ":)", "@everyone", "&amp;", "/me ", "1. "]
STYLES = [
    *(("*", "*"), ("_", "_"), ("**", "**"), ("~~", "~~"), ("[", f"]({ADDRESS})")),
    *((f"[{name}]", f"[/{name}]") for name in ("b", "i", "u", "s", "quote", "center")),
    *((f"[color={colour}]", "[/color]") for colour in ("red", "9b59b6")),
    ("\n> ", "\n"),
]
# These are written with a label, such as "Spoiler" or "Picture", where a target lacks them.
LABELLED = [
    *(("||", "||"), (">!", "!<"), ("[spoiler]\n", "[/spoiler]"), ("[hr]", "")),
    *((f"[{name}=@x *y*]", f"[/{name}]") for name in ("quote", "hider")),
    (f"![y*z]({ADDRESS})", ""),
]


def typed(pairs):
    """Words within marks, some of which overlap or are never closed."""
    atoms = st.sampled_from(WORDS * 4 + PUNCTUATION + [half for pair in pairs for half in pair])

    def joined(parts):
        return st.lists(parts, min_size=1, max_size=4).map("".join)

    def marked(inner):
        return st.builds(lambda pair, body: body.join(pair), st.sampled_from(pairs), joined(inner))

    return joined(st.recursive(joined(atoms), marked, max_leaves=6))
