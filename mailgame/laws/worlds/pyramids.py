"""A row of upright pieces, each with a colour and a size, which may touch."""

from typing import TYPE_CHECKING, ClassVar

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.laws import tree as t
from mailgame.laws.declarations import Attribute, Link, Scale, kinds
from mailgame.laws.deferred import c
from mailgame.laws.worlds.lineup import Lineup, Placing
from mailgame.laws.worlds.pyramid_typing import names_a_piece, read_pieces

if TYPE_CHECKING:
    from mailgame.drawing import Canvas, Colour

TOUCH = Link(
    "touch|be in contact with|be in contact|be joined to|be joined|be joined together|be joined up"
    "|be connected to|be connected|be attached to|be touched by|be stuck to|be stuck together|be up against"
    "|be in direct contact with",
    said="touching",
    holds=lambda rows, at, other: rows.joins["group"][max(at, other)] if abs(at - other) == 1 else c.NO,
    in_row=True,
)


class Pyramids(Lineup):
    name, example = "pyramids", "r1+b2 g3"
    inviting: tuple[str, ...] = ("r1+b2 g3", "y2", "b3 b1", "g1+g2+g3", "r3 y1+y1")
    description = said("laws.pyramids")
    sweep_time, piece_bytes = 2.5, 87
    shape = lazy(
        r"(?:(?:[a-z][0-9]|[0-9][rygb]|small|medium|large|red|yellow|green|blue)[ ,+]*)+(?<=[0-9+])"
        r"|(?:(?:small|medium|large) \w+[ ,+]*)*(?:small|medium|large) (?:red|yellow|green|blue)"
    )
    samples: tuple[str, ...] = (
        "it contains a red piece",
        "it has exactly three pieces",
        "it has no large green piece",
        "it has more red pieces than blue pieces",
        "the first piece is small",
        "the first piece is bigger than the last piece",
        "every large piece is yellow",
        "a red piece touches a blue piece",
        "a green piece is next to a small piece",
        "it has exactly two groups",
        "it has a group of at least three pieces",
        "the number of pips is even",
        "all the pieces are the same colour",
        "it has at least three different colours",
    )

    pieces = "piece|pyramid|block|cone|triangle|shape|object|item|thing|one|element|figure|symbol"
    groups = "group|clump|cluster|bunch"
    wholes = "row|line|arrangement|structure|scene|sequence|picture|pattern|set"
    symbols: ClassVar = {
        f"{colour[0]}{pips}": (colour, size) for colour in t.COLOURS for pips, size in enumerate(t.SIZES, 1)
    }
    placings: tuple[Placing, ...] = (Placing(), Placing("+", joins=("group",)))
    identity = ("colour", "size")
    attributes: tuple[Attribute, ...] = (
        Attribute("colour", "colour|color", kinds(*t.COLOURS)),
        Attribute(
            "size",
            "size|height",
            kinds("small|little|tiny|baby", "medium|med|middle sized|middle size|mid sized|mid size", "large|big|tall"),
            Scale("smaller|littler|shorter", "bigger|larger|taller", "smallest|littlest", "biggest|largest|tallest"),
            unit="pip|dot|spot",
        ),
    )
    relations: ClassVar = {"touching": TOUCH}
    lacks: ClassVar = {
        "a pose": "upright|standing|stand up|lying|laying|flat|tilted|tipped|leaning|sideways|upside|vertical"
        "|horizontal|orientation|fallen",
        "a direction": "point|pointing|pointed|facing|face|direction",
        "stacks": "stack|stacked|top|above|below|under|underneath|beneath|nested|grounded|ungrounded|tower|pile"
        "|bottom|the ground|touch(?:es|ing)? the table",
        "other colours": "purple|orange|pink|black|white|brown|grey|gray",
    }
    found_in: ClassVar = dict.fromkeys(("a pose", "a direction", "stacks"), "tabletop")

    def read(self, text: str) -> str:
        experiment = read_pieces(self, self.tidy(text))
        self.check_length(self.length(experiment))
        return experiment

    def is_described(self, text: str) -> bool:
        return names_a_piece(text)

    def draw(self, experiment: str, felt: "Colour") -> "Canvas":
        from mailgame.laws.worlds.pyramid_scenes import draw_row

        return draw_row(self.laid_out(experiment), felt)
