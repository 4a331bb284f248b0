"""Strings of 0s and 1s."""

import re

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.laws import tree as t
from mailgame.laws.declarations import Attribute, Scale
from mailgame.laws.rows import Rows
from mailgame.laws.worlds.base import Strings

_LOOK_ALIKES = str.maketrans("oli", "011")


class Bits(Strings):
    name, longest, example, origin = "bits", 16, "0110", ord("0")
    inviting = ("101", "110", "111", "1000", "1001")
    description = said("laws.bits")
    checked = "all 131,070 experiments"
    sweep_time, short = 0.3, range(1, 9)
    telling = range(3, 7)
    shape = lazy(r"(?=.*[01])(?:[0-9ol]{2,}|[0-9](?:[ ,]+[0-9])*)|[0-9]{1,3}")
    samples = (
        "it has at least two 1s",
        "it has an even number of digits",
        "it has at least three 1s",
        "it has more 1s than 0s",
        "it starts with 10",
        "it ends with 0",
        "it contains 101",
        "it does not contain 00",
        "the third digit is a 0",
        "the first digit is the same as the last digit",
        "every 1 is directly followed by a 0",
        "it has exactly three runs",
        "the longest run of 1s is at least 3 digits long",
        "every run of 1s has an even length",
        "its binary value is a multiple of 3",
        "it is a palindrome",
        "the digits alternate",
        "it matches /^0*1+$/",
    )

    alphabet = t.DIGITS
    pieces = "digit|bit|number|character|char|symbol|piece|element"
    groups = "group|run|block|streak|stretch|clump|chunk|cluster|bunch|segment"
    wholes = "string|sequence|row|line|code|pattern|number|bitstring|binary string|binary number"
    attributes = (
        Attribute(
            "piece",
            "digit|value|number",
            {"0|zero|nought": ("0",), "1|one": ("1",)},
            Scale("smaller|lower|less", "bigger|larger|higher|greater", "smallest|lowest", "biggest|largest|highest"),
            origin=0,
        ),
    )

    def read(self, text: str) -> str:
        digits = re.sub(r"[\s,_]", "", self.tidy(text))
        if stray := re.search("[^01]", digits):
            meant = [digits.translate(_LOOK_ALIKES)] if re.search("[01]", digits) else []
            raise self.refuse(said("laws.bits_stray", stray=repr(stray[0])), *meant)
        self.check_length(len(digits))
        return digits

    def every(self, length: int) -> Rows:
        return self.every_string(length)
