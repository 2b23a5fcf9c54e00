"""Lantern: a party, a cave, and one lamp whose oil only the referee can measure."""

from importlib.resources import files

from rulewright.kit import Panel, Sheets, System
from rulewright_lantern import caver, dare, lamp, moves

SYSTEM = System(
    id="lantern",
    name="Lantern",
    tagline="A long way down, with one lamp between you.",
    credit="Lantern was made for Rulewright, as an example.",
    package=__name__,
    tests=(dare.dare,),
    actions=(lamp.fill, lamp.onward),
    moves=moves.dares,
    seat_moves=moves.with_the_lamp,
    heading=lambda view: f"The flame is {lamp.state(view)['flame']}",
    rulings=(dare.TIES,),
    panels=(Panel("lamp", "Lamp", lamp.state),),
    summary=lamp.state,
    sheets=Sheets(
        shelf=caver.CAVERS, read=caver.read, write=caver.write, examples=files(__name__) / "sheets"
    ),
    abilities=caver.TRAITS,
    books=files(__name__) / "books",
)
