"""Prints, as one JSON line for each file, what markitdown or feedparser makes of it."""

import json
import sys
import time
from collections.abc import Callable


def markitdown_reader() -> Callable[[str], str]:
    from markitdown import MarkItDown

    converter = MarkItDown()
    return lambda path: converter.convert(path).text_content


def feedparser_reader() -> Callable[[str], str]:
    import feedparser
    from bs4 import BeautifulSoup

    def read(path: str) -> str:
        """The title, date, link and content of each entry."""
        texts = []
        for entry in feedparser.parse(path).entries:
            content = entry.content[0].value if entry.get("content") else entry.get("summary", "")
            for html in (entry.get("title", ""), content):
                texts.append(BeautifulSoup(html, "html.parser").get_text(" "))
            texts.append(entry.get("published") or dict(entry).get("updated", ""))
            texts.extend(link.get("href", "") for link in entry.get("links", []) if link.get("rel") == "alternate")
        return "\n".join(texts)

    return read


def main(tool: str, paths: list[str]) -> None:
    read = markitdown_reader() if tool == "markitdown" else feedparser_reader()
    for path in paths:
        start = time.process_time()
        try:
            text = read(path)
        except Exception:  # A file that a rival cannot read is a result too.
            text = ""
        print(json.dumps({"text": text, "ms": 1000 * (time.process_time() - start)}))


main(sys.argv[1], sys.stdin.read().splitlines())
