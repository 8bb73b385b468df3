"""Checks the links, and the names from the API, in the Markdown files that are named."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

NAME = re.compile(r"\b(?:trf|TRF)_\w*")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")
CODE = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)

# These pages also speak of the source, and so may use its private names.
INSIDE = {"architecture.md", "CONTRIBUTING.md"}


def names_in(folder: str) -> set[str]:
    return {name for path in Path(folder).rglob("*.h") for name in NAME.findall(path.read_text())}


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", CODE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for path, anchor in LINK.findall(CODE.sub("", page.read_text())):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"the link to {path}#{anchor} leads nowhere"


def unknown_names(page: Path, known: set[str]) -> Iterator[str]:
    """A name that ends in `_`, or has NAME in it, stands for several."""
    for name in sorted(set(NAME.findall(page.read_text())) - known):
        pattern = re.compile(re.sub(r"NAME|(?<=_)$", r"\\w+", name))
        if not any(pattern.fullmatch(other) for other in known):
            yield f"no header has {name}"


def missing_limits(page: Path, known: set[str]) -> Iterator[str]:
    for name in sorted(known - set(NAME.findall(page.read_text()))):
        if name.startswith("TRF_MAX_"):
            yield f"{name} is not listed"


def main() -> bool:
    public = names_in("include")
    private = names_in("src")
    failed = False
    for page in map(Path, sys.argv[1:]):
        known = public | private if page.name in INSIDE else public
        faults = [*broken_links(page), *unknown_names(page, known)]
        if page.name == "limits.md":
            faults += missing_limits(page, public)
        for fault in faults:
            print(f"{page}: {fault}")
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
