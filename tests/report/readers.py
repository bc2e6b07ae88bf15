"""What a reader sees of each format, with no white space, found by parsers that are not ours."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from pypdf import PdfReader


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.pieces = [], set(), set(), []
        self.feed(html)
        self.text = squeezed("".join(self.pieces))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids |= {value for key, value in attributes if key == "id"}
        self.links |= {value for key, value in attributes if key in ("href", "src")}

    def handle_data(self, data):
        if self.tags[-1:] not in (["style"], ["script"]):
            self.pieces.append(data)


def page(path):
    text = path.read_text("utf-8")
    return Page(
        MarkdownIt().enable(["table", "strikethrough"]).render(text) if path.suffix == ".md" else text
    )


def pdf_pages(path):
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]


def seen(path):
    return "".join(pdf_pages(path)) if path.suffix == ".pdf" else page(path).text
