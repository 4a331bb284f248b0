"""Pyramids as people type them: `r3/b2+g1>`, or `a small red on a large blue, then a medium green lying left`."""

import re
from difflib import get_close_matches
from functools import lru_cache

from mailgame.core.patterns import lazy
from mailgame.core.phrasing import number_in
from mailgame.core.said import said
from mailgame.laws.exceptions import BadExperiment
from mailgame.laws.tree import COLOURS, SIZES
from mailgame.laws.worlds.base import World

_PIPS = {"small": 1, "little": 1, "tiny": 1, "medium": 2, "med": 2, "mid": 2, "middle": 2, "large": 3, "big": 3}
_PIPS |= {"s": 1, "m": 2, "l": 3, "1": 1, "2": 2, "3": 3}
_COLOUR = r"red|yellow|green|blue|[rygb]"
_SIZE = r"small|little|tiny|medium|med|middle|mid|large|big|[123sml]"
_FLAT = r"flat|lying|laying|horizontal|sideways|on (?:its|their) sides?"
_UPRIGHT = r"upright|standing(?: up(?:right)?)?|vertical|pointing up(?:wards?)?"
_TIP = (
    r"(?!right (?:next to|beside|touching)\b)"  # there it may be no direction
    r"(?:(?:pointing|facing|(?:with )?(?:its |the )?tip) )?(?:(?:to|towards?) the )?(?:left|right)(?:wards?)?(?! of)"
)
_POSE = rf"(?:{_FLAT}|{_UPRIGHT}|{_TIP}(?:[ -](?:pointing|facing))?|(?<=ying )down)\b"
# Words such as "left pointing left" part into poses in several ways, so an endless run of them would take for ever.
_FEW = "{0,6}"
_PIECE = lazy(
    r"(?:(?P<count>two|three|four|five|[2-5](?= (?:small|medium|large|big) )) |(?:an?|one|another)(?: single)? )?"
    rf"(?P<before><(?=\w)|(?:{_POSE} ){_FEW})"
    rf"(?:(?P<c>{_COLOUR})[ -]?(?P<s>{_SIZE})"
    rf"|(?P<size>{_SIZE})(?:[ -]sized?)?[ -]?(?P<within>(?:{_POSE} ){_FEW})(?P<colour>{_COLOUR}))(?(count)s?)"
    r"(?![a-z]{2}|\d(?![ -]?[rygb]))(?: (?:piece|pyramid|one)s?\b)?"
    rf"(?P<after>[<>]| [<>](?!\w)|(?: {_POSE}){_FEW})"
)
# A pose may follow a comma, if no piece follows it.
_AFTERTHOUGHT = lazy(
    rf"(?:,|,? and| \(|,? (?:that|which) is) ?({_POSE}(?: {_POSE}){_FEW}) ?\)?(?=$| ?[,;+]| ?and\b| ?touch)"
)
_BETWEEN = lazy(
    r"[\s,;]*(?:(?:(?:that|which)(?: is)? |and (?=point))?"
    r"(?:(?P<touch>\+|touching\b|touches\b)|(?P<under>/|(?:under|underneath|beneath|below|topped by)\b)"
    r"|(?:(?:stacked|nested|sitting|resting) )?(?P<on>(?:on top of|on|upon|atop|above|over)\b)"
    r"|(?P<at>(?:(?:pointing|pointed|aimed) )?(?:at|towards?)\b|pointing to\b)|(?P<away>pointing away from\b))"
    r"|(?P<topped>with\b)|(?:and |then )*(?:an? )?(?:gap|space)\b[\s,;]*(?:and\b|then\b| )*"
    r"|(?:(?:and )?(?:then|finally)|and|followed by|next to|beside|not touching|(?:to the )?left of)\b|[|&])?[\s,;]*"
)
_ON_TOP = lazy(r" on (?:top(?: of it)?|it)\b(?! of)")
_OPENING = lazy(r"(?:first|just|a row of|from left to right)[,:]? ")
# Said at the end, of all the pieces.
_ENDING = lazy(
    r",? (?:(?P<apart>not touching|apart|separate|on its own|by itself|in a row|side by side)"
    r"|(?P<all>all )?(?:both )?(?P<touch>touching)|(?P<facing>pointing at(?= (?:each|one) )))"
    r"(?: each other| one another)?$"
)
_ARROWS = str.maketrans({"←": "<", "→": ">", "‹": "<", "›": ">", "◀": "<", "▶": ">", "⁄": "/", "\\": "/"})
_NAMES_A_PIECE = lazy(r"\b(?:red|yellow|green|blue|small|medium|large|big|piece|pyramid)s?\b")


def names_a_piece(text: str) -> bool:
    return _NAMES_A_PIECE.search(text.lower()) is not None


@lru_cache(maxsize=64)  # An experiment is read again by each step that plays it.
def read_pieces(world: World, text: str) -> str:
    """Pieces stand from left to right in the order in which they are named."""
    text = " ".join(text.translate(_ARROWS).split())
    text = text if "stack" in world.groupings else text.replace("/", "|")
    ending = _ENDING.search(text)
    told = _Told(world, text, ending.start() if ending else len(text))
    stacks, joints = told.stacks, told.joints
    if ending and not ending["apart"]:
        if "+" in joints or not (len(stacks) == 2 or (stacks[1:] and (ending["all"] or told.is_one_kind))):
            raise told.stray(ending.start())
        if ending["touch"]:
            joints = ["+"] * len(joints)
        elif len(stacks) == 2 and all(len(stack) == 2 for stack in stacks):
            told.check_is_tabletop()
            stacks = [stacks[0] + ">", stacks[1] + "<"]
        else:
            raise told.stray(ending.start())
    return "".join(stack + joint for stack, joint in zip(stacks, joints, strict=True))[:-1]


class _Told:
    """Each stack, which may be one piece, and the sign that follows it."""

    def __init__(self, world: World, text: str, end: int) -> None:
        self._world, self._whole, self._text = world, text, text[:end]
        self._at = opening.end() if (opening := _OPENING.match(text)) else 0
        self.stacks: list[str] = []
        self.joints: list[str] = []
        self._may_stack, self._is_aimed_at = "stack" in world.groupings, False
        while self._at < end:
            self._read_stack()

    @property
    def is_one_kind(self) -> bool:
        return len(set(self.stacks)) == 1

    def stray(self, at: int) -> BadExperiment:
        def respelt(word: re.Match[str]) -> str:
            near = get_close_matches(word[0], (*COLOURS, *SIZES, "touching", "pointing"), n=1, cutoff=0.75)
            return near[0] if near else word[0]

        meant = re.sub("[a-z]{3,9}", respelt, self._whole)
        stray = repr(self._whole[at : at + 20].lstrip(", "))
        reason = said("laws.pyramids_stray", stray=stray, stacks=self._may_stack)
        return self._world.refuse(reason, meant)

    def check_is_tabletop(self) -> None:
        if not self._may_stack:
            raise self._world.refuse(said("laws.pyramids_upright"))

    def _read_stack(self) -> None:
        stack: list[str] = []
        way = ""  # in which the stack is being told: "on" is from the top down
        while True:
            found = _PIECE.match(self._text, self._at)
            if not found:
                raise self.stray(self._at)
            at, pose = found.end(), f"{found['before']} {found['within'] or ''} {found['after']}"
            if more := _AFTERTHOUGHT.match(self._text, at):
                at, pose = more.end(), f"{pose} {more[1]}"
            if way == "topped":
                if not (on_top := _ON_TOP.match(self._text, at)):
                    raise self.stray(self._text.rindex("with", 0, found.start()))
                at, way = on_top.end(), "under"
            gap = _BETWEEN.match(self._text, at)
            assert gap  # it may be empty
            self._at, onward = gap.end(), gap.lastgroup
            if onward and self._at == len(self._text):
                reason = said("laws.pyramids_last_joint", joint=repr(gap[onward]))
                raise self._world.refuse(reason, self._text[:at])
            # Which of several pieces is joined, or of a stack pointed at, cannot be told.
            is_joined = onward or way or self._is_aimed_at or self.joints[-1:] == ["+"]
            is_aimless = onward == "at" and ("left" in pose or not re.search("point|aim|facing", pose + gap["at"]))
            if (found["count"] and is_joined) or (self._is_aimed_at and onward == "on") or is_aimless:
                raise self.stray(found.start())
            stack.append(self._piece(found, pose + {"at": " right", "away": " left"}.get(onward or "", "")))
            if onward not in ("on", "under", "topped"):
                break
            self.check_is_tabletop()
            if way and (way == "on") != (onward == "on"):
                raise self._world.refuse(said("laws.tabletop_two_ways"))
            way = onward
        if len(stack) > 1 and (flat := next((each for each in stack if each[2:]), "")):
            raise self._world.refuse(said("laws.tabletop_flat_in_stack", piece=flat))
        for _ in range(number_in(found["count"] or "one")):
            self.stacks.append("/".join(stack[:: -1 if way == "on" else 1]))
            self.joints.append("+" if onward == "touch" else " ")
        self._is_aimed_at = onward == "at"

    def _piece(self, found: re.Match[str], pose: str) -> str:
        name = f"{(found['c'] or found['colour'])[0]}{_PIPS[found['s'] or found['size']]}"
        words = pose.replace("-", " ").split()
        tips = {tip for tip, side in (("<", "left"), (">", "right")) for word in words if word.startswith((tip, side))}
        is_flat = bool(tips or {"flat", "lying", "laying", "horizontal", "sideways", "side", "sides"} & {*words})
        if is_flat:
            self.check_is_tabletop()
        if is_flat and (len(tips) != 1 or {"upright", "standing", "vertical", "up"} & {*words}):
            before, after = self._whole[: found.start()], self._whole[found.end() :]
            meant = [before + name + tip + after for tip in "<>" if not found["count"]]
            raise self._world.refuse(said("laws.tabletop_which_way", piece=name), *meant)
        return name + "".join(tips)
