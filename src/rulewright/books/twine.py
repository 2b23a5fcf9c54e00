"""Twine 2's HTML: a published story, or an archive of several."""

from html.parser import HTMLParser

from rulewright.books.story import Passage, Story

_KEPT = ("ifid", "format", "format-version")
_CODE = {"script": ("StoryScript", "script"), "style": ("StoryStylesheet", "stylesheet")}


def read_twine(text: str) -> list[Story]:
    reader = _Reader()
    reader.feed(text)
    reader.close()
    reader.finish_passage()
    return reader.stories


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.stories: list[Story] = []
        self._inside = False
        self._start = ""
        self._tag = ""
        self._attributes: dict[str, str] = {}
        self._text: list[str] = []
        self._line = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag == "tw-storydata":
            self.finish_passage()
            data = {name: attributes[name] for name in _KEPT if attributes.get(name)}
            self.stories.append(Story(attributes.get("name", ""), data))
            self._inside, self._start = True, attributes.get("startnode", "")
        elif self._inside and (tag == "tw-passagedata" or (tag in _CODE and not self._tag)):
            self.finish_passage()
            self._tag, self._attributes, self._text, self._line = tag, attributes, [], self.getpos()[0]
        elif self._tag:
            self._text.append(self.get_starttag_text() or "")

    def handle_data(self, data: str) -> None:
        if self._tag:
            self._text.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag in (self._tag, "tw-storydata"):
            self.finish_passage()
            self._inside = tag != "tw-storydata"
        elif self._tag:
            self._text.append(f"</{tag}>")

    def finish_passage(self) -> None:
        tag, self._tag = self._tag, ""
        if not tag:
            return
        story, attributes, body = self.stories[-1], self._attributes, "".join(self._text).rstrip()
        if tag in _CODE:
            name, kind = _CODE[tag]
            story.passages += [Passage(name, body, (kind,), {}, self._line, self._line)] if body else []
            return
        name = (
            " ".join(attributes.get("name", "").strip().splitlines()) or f"Passage {len(story.passages) + 1}"
        )
        if attributes.get("pid") == self._start:
            story.data["start"] = name
        if name not in ("StoryTitle", "StoryData"):
            metadata = {key: attributes[key] for key in ("position", "size") if attributes.get(key)}
            tags = tuple(attributes.get("tags", "").split())
            story.passages.append(Passage(name, body, tags, metadata, self._line, self._line))
