"""Pyramids as they are played with on a table: they also lie down, point and stack."""

from typing import TYPE_CHECKING, ClassVar

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.laws.declarations import Attribute, Grouping, Link, Scale, kinds
from mailgame.laws.worlds import tabletop_geometry as geometry
from mailgame.laws.worlds.lineup import Placing
from mailgame.laws.worlds.pyramids import TOUCH, Pyramids

if TYPE_CHECKING:
    from mailgame.drawing import Canvas, Colour

_UPRIGHT, _FLAT = ("upright",), ("left-pointing", "right-pointing")
_GROUNDED, _UNGROUNDED = ("unstacked", "bottom"), ("top", "sandwiched")
_STACKED = ("bottom", *_UNGROUNDED)
_TABLE = "the (table|tabletop|ground|floor|(playing )?surface)"


class Tabletop(Pyramids):
    name, example = "tabletop", "r3/b2+g1> y2"
    inviting = ("r3/b2 g1>", "y2< b1", "g3/g2/g1", "b3>+r1", "y3/r1+b2<")
    description = said("laws.tabletop")
    sweep_time, piece_bytes = 0.3, 260
    samples = (
        "it contains a flat piece",
        "it has a stack",
        "every flat piece points at a blue piece",
        "a small piece is on top of a large piece",
        "exactly two pieces are not touching the table",
        "every stack has a red piece in it",
        "a green piece points at a piece that it does not touch",
        "the upright pieces have five pips between them",
        *Pyramids.samples,
    )
    shape = lazy(
        r"<?(?:(?:[a-z][0-9]|[0-9][rygb])[ ,+/<>]*)+"
        r"|(?:(?:small|medium|large) (?:red|yellow|green|blue)\b"
        r"(?:[ ,+/<>]|\b(?:on|under|and|touching|flat|lying|down|upright|pointing|left|right)\b)*)+"
    )

    placings = (
        Placing(" ", "", _UPRIGHT, weight=4),
        Placing("+", "", _UPRIGHT, ("group",), weight=2),
        Placing("/", "", _UPRIGHT, ("group", "stack"), follows="upright", weight=8),
        *(
            Placing(before, after, (pose,), joins, weight=weight)
            for after, pose in zip("<>", _FLAT, strict=True)
            for before, joins, weight in ((" ", (), 2), ("+", ("group",), 1))
        ),
    )
    attributes = (
        *Pyramids.attributes,
        Attribute(
            "pose",
            "direction|pose|way|orientation",
            kinds(
                "upright|standing|vertical|upstanding|upward pointing|up pointing",
                "left-pointing|left facing|leftward|leftward pointing",
                "right-pointing|right facing|rightward|rightward pointing",
            ),
            verbs="point|face|lie|be oriented|be turned",
        ),
        # Zendo's players take flat pieces for one orientation, and others for two.
        Attribute(
            "posture",
            "posture|stance|way|orientation",
            {"upright": _UPRIGHT, "flat|lying|laying|horizontal|sideways|fallen|toppled|lying down": _FLAT},
            of="pose",
            verbs="be oriented",
        ),
        Attribute(
            "level", "", kinds("unstacked", "bottom|base", "top|topmost", "sandwiched"), worked_out=geometry.levels
        ),
        Attribute("footing", "", {"grounded": _GROUNDED, "ungrounded|raised|elevated|upper": _UNGROUNDED}, of="level"),
        Attribute(
            "stacking",
            "",
            {"unstacked|loose|free standing|freestanding": ("unstacked",), "stacked|nested": _STACKED},
            of="level",
        ),
        Attribute("height", "height|stack height|tower height", worked_out=geometry.heights),
    )
    groupings: ClassVar = {
        "stack": Grouping(
            "stack|tower|pile|nest",
            "height",
            Scale("shorter|lower", "taller|higher", "shortest|lowest", "tallest|highest"),
            "high|tall|in height",
            ("stacked with", "on", "under", "above", "below", "piled with"),
        )
    }
    states: ClassVar = {
        "stand( up| upright| up straight)?|point (straight )?(up|upwards?)|be (stood( up)?|upright)": _UPRIGHT,
        "(lie|lay)( down| flat| sideways| horizontally)?|(point|face) (sideways|horizontally)"
        "|(be|lie|lay)( down| flat)? on (its|their|the) sides?|be (laid|lain) (down|flat)|be (tipped|knocked) over"
        "|be (flat|on (its|their) sides?)": _FLAT,
        **{
            f"(point|face|lie|lie (flat|down)( and)? pointing) ({side}(wards?)?|(to|towards?) the {side})"
            f"|be (flat|lying down|lying flat) pointing (to the )?{side}|than (to the )?{side}"
            f"|(be|lie|lie down|lie flat) with (its|their|the) tips? (pointing )?((to|on) the )?{side}": (
                f"{side}-pointing",
            )
            for side in ("left", "right")
        },
        f"(touch|be on|be in contact with|be directly on) {_TABLE}"
        "|be (at|on) the bottom|be at ground level|than (on|touch|touching) it": _GROUNDED,
        "be (on (its|their) own|by (itself|themselves))|stand alone": ("unstacked",),
        f"be (off|above|lifted off|raised off) {_TABLE}|be (in the air|stacked|nested)|than off it": _UNGROUNDED,
        "be (at|on) the (very )?(bottom|base)|be underneath|be (as|for|at|on) its (bottom|base)( piece)?": ("bottom",),
        "(be|sit)( on top| (at|on) the (very )?top)|be (as|for|at|on) its top( piece)?": ("top",),
        "be in the middle of a (stack|tower)": ("sandwiched",),
        "be part of a (stack|tower)|be stacked up|belong to a (stack|tower)": _STACKED,
    }
    settings = "on the table"
    relations: ClassVar = {
        "touching": TOUCH._replace(holds=geometry.touching, in_row=False),
        "pointing": Link(
            "point at|point to|point toward|point towards|aim at|point back at|face",
            "(aimed|pointed|directed) (at|towards?)",
            said="pointing at",
            holds=geometry.pointing,
            inverse="pointed",
            mutual="facing",
            alone="pointing",
        ),
        "pointed": Link(
            prepositions="(being )?pointed (at|to) by",
            said="pointed at by",
            holds=geometry.turned(geometry.pointing),
            inverse="pointing",
            mutual="facing",
            alone="(being )?pointed (at|to)",
        ),
        "facing": Link(prepositions="tip to tip with", said="tip to tip with", holds=geometry.facing),
        "opposed": Link(
            "point in opposite directions|point opposite ways|face in opposite directions|face opposite ways",
            "pointing (the opposite way|in the opposite direction) (to|from)",
            said="pointing the opposite way to",
            holds=geometry.either(geometry.facing, geometry.backs),
        ),
        "tail to tail": Link(
            "point away from each other|face away from each other|point away from one another",
            "tail to tail with",
            said="tail to tail with",
            holds=geometry.backs,
        ),
        "on": Link(
            "stand on|sit on|rest on|stand on top of|sit on top of|rest on top of|cover",
            "((stacked|nested|placed|balanced|piled) (directly |right )?)?(on|on top of|upon|atop|onto)"
            "|nested (in|inside)",
            said="on top of",
            holds=geometry.on,
            inverse="under",
            mutual="piled with",
            adverbs="((stacked|sitting|standing) )?on top",
        ),
        "under": Link(
            "support|hold up|carry",
            "((stacked|nested) )?(under|underneath|beneath)|(topped|covered) (by|with)|nested (in|inside)",
            said="directly under",
            holds=geometry.turned(geometry.on),
            inverse="on",
            mutual="piled with",
            adverbs="underneath",
        ),
        "above": Link(
            prepositions="(stacked )?(above|over)|higher (up )?in (a|the|its|the same) (stack|tower) than",
            said="above",
            holds=geometry.above,
            inverse="below",
            mutual="stacked with",
            directly="on",
        ),
        "below": Link(
            prepositions="((stacked|nested) )?(below|under|underneath|beneath)"
            "|lower (down )?in (a|the|its|the same) (stack|tower) than",
            said="below",
            holds=geometry.turned(geometry.above),
            inverse="above",
            mutual="stacked with",
            directly="under",
            adverbs="underneath",
        ),
        "higher": Link(
            prepositions="higher( up| off the (table|ground))? than",
            said="higher than",
            holds=geometry.higher,
            inverse="lower",
        ),
        "lower": Link(
            prepositions="lower( down)? than",
            said="lower than",
            holds=geometry.turned(geometry.higher),
            inverse="higher",
        ),
        "piled with": Link(
            prepositions="stacked directly with",
            said="stacked directly with",
            holds=geometry.either(geometry.on, geometry.turned(geometry.on)),
        ),
        "stacked with": Link(
            "be stacked|be nested|share a stack|share a stack with",
            "in (the same|a) (stack|tower) (as|with)|stacked (together )?with",
            said="in the same stack as",
            alone="(together )?in (the same|one|a single) (stack|tower|pile)|stacked together|together in a stack",
            holds=geometry.together,
        ),
        "beside": Link(said="next to", holds=geometry.either(geometry.just_left, geometry.turned(geometry.just_left))),
        "left": Link(said="left of", holds=geometry.left, inverse="right", directly="just left"),
        "right": Link(said="right of", holds=geometry.turned(geometry.left), inverse="left", directly="just right"),
        "just left": Link(said="directly left of", holds=geometry.just_left, inverse="just right"),
        "just right": Link(said="directly right of", holds=geometry.turned(geometry.just_left), inverse="just left"),
    }
    featured = frozenset({"pose", "posture", "level", "height", "stack", "pointing", "pointed", "on"})
    lacks: ClassVar = {
        "other poses": "weird|tilted|leaning|upside",
        "other colours": Pyramids.lacks["other colours"],
    }
    found_in: ClassVar = {}

    def draw(self, experiment: str, felt: "Colour") -> "Canvas":
        from mailgame.laws.worlds.pyramid_scenes import draw_tabletop

        return draw_tabletop(self.laid_out(experiment), felt)
