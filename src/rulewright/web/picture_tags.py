"""A picture in a page."""

from collections.abc import Iterable

from markupsafe import Markup

from rulewright.adventures.prose import picture_key, to_html
from rulewright.kit import Character, View
from rulewright.table.picture_sizes import Size
from rulewright.table.pictures import Picture
from rulewright.table.portraits import portrait_of

_TAG = Markup(
    '<button type="button" class="picture" data-zoom="{large}" aria-label="{label}">'
    '<img src="{phone}" alt="{alt}" width="{width}" height="{height}"></button>'
)


def picture_url(base: str, picture: Picture, size: Size = Size.PHONE) -> str:
    """Return a picture's address. It names no seat, so that one drawing of a page serves all who see it."""
    return f"{base}/pictures/{picture.id}" + ("" if size is Size.PHONE else f"?size={size}")


def picture_tag(base: str, picture: Picture, alt: str = "") -> Markup:
    """Return an image that opens the viewer on a tap. `base` is the address of the table's page."""
    return _TAG.format(
        phone=picture_url(base, picture),
        large=picture_url(base, picture, Size.LARGE),
        label=f"Enlarge: {alt}" if alt else "Enlarge the picture",
        alt=alt,
        width=picture.width,
        height=picture.height,
    )


def portrait_tag(base: str, view: View, who: Character) -> Markup:
    """Return the same for a character's portrait, or nothing if it has none."""
    portrait = portrait_of(view, who)
    return picture_tag(base, portrait, f"Portrait of {who.name}") if portrait else Markup()


def illustrated(base: str, markdown: str, pictures: Iterable[Picture]) -> Markup:
    """Return Markdown as HTML, with whichever of these pictures it names."""
    by_key = {picture_key(picture.name): picture for picture in pictures}

    def draw(name: str) -> Markup | None:
        picture = by_key.get(picture_key(name))
        return picture_tag(base, picture) if picture else None

    return to_html(markdown, draw)
