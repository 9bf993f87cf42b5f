"""The pages use nothing newer than Safari 15 and Chromium 96. The versions are MDN's."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = [path for kind in ("css", "js") for path in sorted(ROOT.glob(f"*/static/**/*.{kind}"))]

# Each pattern has the first release of whichever browser came last to it.
TOO_NEW = {
    ".css": {
        r":has\(": "Chromium 105",
        r"color-mix\(|light-dark\(|\bokl(ab|ch)\(": "Safari 16.2",
        r"@container|container-type|\dcq[a-z]+\b": "Safari 16",
        r"@layer|@scope|@property|@starting-style": "Chromium 99",
        r"@media[^{]*[<>]": "Safari 16.4",
        r"subgrid|text-wrap|field-sizing": "Chromium 117",
        r"\d([dsl]v[hw]|r?lh)\b": "Chromium 108",
        r"^\s*(rotate|scale|translate):": "Chromium 104",
        r"^\s*mask[a-z-]*:": "Chromium 120, without -webkit-",
        r"^\s*(appearance|user-select|backdrop-filter):": "Safari 15.4, without -webkit-",
        r"^\s*&": "Chromium 112",
        r":user-(in)?valid|:nth-[a-z-]+\([^)]* of ": "Chromium 111",
        r'^\s*content:.* / ".*': "Safari 17.4",
    },
    ".js": {
        r":has\(": "Chromium 105",
        r"\.submitter\b|\.at\(|\breportError\b|Object\.hasOwn\(|\.showModal\(": "Safari 15.4",
        r"\.findLast|structuredClone|throwIfAborted|AbortSignal\.": "Chromium 100",
        r"\.requestSubmit\(|\(\?<[=!]|\.checkVisibility\(": "Safari 16",
        r"\.to(Sorted|Reversed|Spliced)\(|\.groupBy\(|\.withResolvers\(": "Chromium 110",
    },
}
# Old browsers skip a comment, an @supports block, and a declaration that follows its fallback.
SKIPPED = re.compile(
    r"/\*(?s:.*?)\*/|^ *//.*|^( *)@supports (?s:.*?)^\1\}|^ *([a-z-]+): .*;\n *\2: (?!.*var\().*",
    re.MULTILINE,
)


def too_new(text, suffix):
    needed = SKIPPED.sub("", text)
    return [
        f"{found[0].strip()} needs {browser}"
        for pattern, browser in TOO_NEW[suffix].items()
        for found in re.finditer(pattern, needed, re.MULTILINE)
    ]


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_nothing_is_too_new_for_a_phone_five_years_old(path):
    assert not too_new(path.read_text("utf-8"), path.suffix)


def test_only_what_an_old_browser_skips_is_excused():
    polish = "@supports selector(:has(*)) {\n  a:has(b) {\n    top: 0;\n  }\n}\n"
    fallback = 'a {\n  content: "x";\n  content: "x" / "";\n}\n'
    assert not too_new(polish + fallback, ".css")
    assert too_new(f"{polish}\ni:has(b) {{\n}}\n", ".css") == [":has( needs Chromium 105"]
    # With a variable, the browser drops the fallback before it finds that it needs it.
    assert too_new(fallback.replace('"x"', "var(--x)"), ".css")
