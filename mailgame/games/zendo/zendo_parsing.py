"""From a typed line to a move, or to what a line of chat may have meant."""

import re
from functools import lru_cache, reduce
from typing import Any

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games import IllegalMove, Typed
from mailgame.games.move_grammar import FlatGrammar
from mailgame.games.zendo import moves, offers, specimens
from mailgame.games.zendo.moves import Move
from mailgame.games.zendo.report import exact_readings, readable
from mailgame.games.zendo.specimens import ANYTHING
from mailgame.games.zendo.spoken_bits import bits_in
from mailgame.games.zendo.zendo_state import Row, Specimen, mark_word
from mailgame.games.zendo.zendo_view import View

_ROW_NUMBER = re.compile(r"(?:#|no\.|number) ?([0-9]{1,4})")
_VERDICTS = ("success", "failure")
_CONFERENCE = re.compile(r"\Aconference(?::| on\b)? ?")
# After `check`, where a theory would stand.
_ONE_EXPERIMENT = lazy(
    r"""(?:if |whether )?(the (?:word|string) |(?=["']))?["']?(\w+)["']?(?: works| succeeds| passes| for me)?"""
)
_EXPERIMENTS = lazy(r"(\w+(?:(?:,|,? and| &) \w+)*)(?: (?:once|again|next|now|first|too|then|out|as well|for me))*")
_TRY = lazy(r"\A(?:(?:let's|i'll|can you|could you) )?(?:try|test):? ")
_FIRST_WORD = re.compile(r"[^a-z]*[a-z]+[*_]*\s*[:,]?\s*", re.IGNORECASE)
_ANNOUNCEMENT = lazy(r"(?i)\A(?:this|the following|my)(?: theory| law| rule)?(?: please| pls)? ?[:,](?= \w)")
_COUNTEREXAMPLE = re.compile(r"(?:(?:no|nope|wrong|sorry|but)\W+)*(.+) (succeeds|fails)\W*", re.I)
_DESCRIBED = re.compile(r"(?:experiment|conference):? ", re.I)
_SHORTEST_THEORY = 3
_LONGEST_THING = 6
_GRAMMAR = FlatGrammar("zendo")


@lru_cache(maxsize=1024)  # a line is tried many times
def _shape_of(text: str) -> tuple[str, list[object]]:
    tree = _GRAMMAR.parse(text)
    return (tree.data, list(map(_value, tree.children))) if tree else ("", [])


def _value(part: Any) -> object:
    match getattr(part, "data", None):
        case "subject":
            return " ".join(part.children).rstrip(" ,:;=-") or part.children[0]
        case "verdict":
            return part.children[0].type == "SUCCESS"
    return part


def parse(typed: Typed, view: View) -> Move | None:
    line = _Line(typed, view)
    if not typed.text:
        return line.experiment(None) if line.photos and not view.is_universe else None
    if answer := offers.parse(typed, view):
        return answer
    spoken = terms(f"{typed.text} .", view).items() if typed.text.startswith(("experiment", "conference")) else ()
    name, values = _shape_of(reduce(lambda text, term: text.replace(*term), spoken, typed.text))
    move: Move | None = getattr(line, name)(*values) if name else None
    return move


class _Line:
    """One method for each of the grammar's shapes."""

    def __init__(self, typed: Typed, view: View) -> None:
        self.typed = typed
        self.view = view
        self.world = view.options.world
        self.photos = specimens.number_photos(typed.photos, view.photos) if self.world == ANYTHING else ()

    @property
    def free_text(self) -> str:
        """All after the first word, as it was typed."""
        return _ANNOUNCEMENT.sub("", _FIRST_WORD.sub("", self.typed.original, count=1), count=1).strip()

    def specimen(self, subject: str | None, command: str) -> Specimen:
        subject = subject or ""
        start = self.typed.original.lower().rfind(subject)
        as_typed = self.typed.original[start : start + len(subject)] if start >= 0 else subject
        return specimens.read(self.world, as_typed, self.photos, command)

    def row_named(self, subject: str) -> Row | None:
        table = self.view.table
        if numbered := _ROW_NUMBER.fullmatch(subject):
            return table[int(numbered[1]) - 1] if 1 <= int(numbered[1]) <= len(table) else None
        return self.view.row_of(specimens.spelt(self.world, subject) or subject)

    def experiment(self, subject: str | None) -> Move:
        return self.tried(self.specimen(subject, "experiment {}"))

    def tried(self, specimen: Specimen) -> Move:
        return moves.Experiment(specimen, known=self.view.row_of(specimen.text) is not None)

    def conference(self, subject: str | None, verdict: bool | None) -> Move:
        last = self.typed.text.split()[-1]
        if subject is None and verdict is not None and specimens.takes_any_word(self.world):
            subject, verdict = last, None
        elif verdict is not None and self.world == ANYTHING and last not in _VERDICTS:
            # Free text may end in any other word for a verdict: "an exam that I fail".
            subject, verdict = _CONFERENCE.sub("", self.typed.text), None
        specimen = self.specimen(subject, "conference {}" + ("" if verdict is None else f" {mark_word(verdict)}"))
        return moves.Confer(specimen, verdict)

    def conjecture(self, subject: str | None, verdict: bool | None) -> Move | None:
        if verdict is None:
            raise IllegalMove(said("moves.bad_conjecture"), suggestions=["success", "failure"])
        return moves.Verdict(verdict) if subject is None else self.named_verdict(subject, verdict)

    def bare_verdict(self, verdict: bool) -> Move | None:
        # With nothing to answer, "yes" and "no" may be meant for the club, or be an experiment on a word.
        is_everyday_word = self.typed.text in ("yes", "no", "true", "false", "works")
        if is_everyday_word and not self.view.wants_verdict:
            return None if self.typed.text in ("yes", "no") else self.bare(self.typed.text, None)
        return moves.Verdict(verdict)

    def bare(self, subject: str, verdict: bool | None) -> Move | None:
        if verdict is not None:
            return self.named_verdict(subject, verdict)
        subject = _TRY.sub("", subject) if specimens.is_described(self.world, subject) else subject
        if not specimens.is_meant_as_experiment(self.world, subject):
            return None
        if self.view.is_universe and specimens.takes_any_word(self.world):
            return None
        specimen = specimens.read(self.world, subject, (), "{}")
        if specimens.takes_any_word(self.world) and self.view.wants_verdict:
            lines = [*_VERDICTS, *[f"experiment {specimen.text}"] * self.view.may_experiment]
            raise IllegalMove(said("moves.word_at_conference"), suggestions=lines)
        return self.tried(specimen)

    def named_verdict(self, subject: str, verdict: bool) -> Move | None:
        if row := self.row_named(subject):
            return moves.Verdict(verdict, row.experiment)
        experiment = specimens.spelt(self.world, subject)
        meeting = self.view.conference
        if meeting and meeting.specimen.is_spelt(experiment or subject):
            return moves.Verdict(verdict, meeting.specimen.text)
        if _ROW_NUMBER.fullmatch(subject):
            raise IllegalMove(said("moves.not_on_table", subject=subject))
        # "Great success" is chat, although "great" is a word.
        return moves.Verdict(verdict, experiment) if experiment and not specimens.takes_any_word(self.world) else None

    def theory(self, text: str | None, command: str) -> str:
        if text is None:
            example = specimens.sample_theory(self.world)
            raise IllegalMove(said("moves.theory_wanted", command=command, example=example))
        return self.free_text

    def publish(self, text: str | None) -> Move:
        """Alone or with a pronoun, it is about the seat's last theory. In any doubt, that is only offered."""
        view, draft = self.view, self.view.draft
        if text not in (None, "it", "that", "this"):
            return moves.Publish(self.free_text)
        if view.checked:
            meant = [law for law in view.checked if not view.against(law)] or [view.checked[0]]
            is_sure = meant == [view.checked[0]]
        elif draft and draft.readings:
            meant, is_sure = list(draft.readings), draft.likeliest and draft.is_open and not self.typed.before_offer
        else:
            return moves.Publish(self.theory(None, "publish"))
        # One who cannot publish is better told why.
        if (is_sure and text) or not (view.may_publish or view.conference or (draft and draft.publishing)):
            return moves.Publish(str(meant[0]))
        raise IllegalMove(said("moves.which_theory"), suggestions=[f"publish {law}" for law in meant])

    def check(self, text: str | None) -> Move:
        tried = _ONE_EXPERIMENT.fullmatch(text or "")
        is_thing = tried and specimens.spelt(self.world, tried[2])
        if tried and is_thing and (tried[1] is not None or not readable(tried[2], self.world)):
            return self.experiment(tried[2])
        listed = _EXPERIMENTS.fullmatch(text or "")
        things = re.split(",? and |, | & ", listed[1]) if listed and self.world != ANYTHING else []
        is_spelt = things and all(specimens.spelt(self.world, thing) for thing in things)
        if is_spelt and not any(readable(each, self.world) for each in (self.free_text, *things)):
            lines = "\n".join(f"experiment {thing}" for thing in things)
            raise IllegalMove(said("moves.not_a_theory"), suggestions=[lines])
        return moves.Check(self.theory(text, "check"), supersedes=bool(self.view.draft and self.view.draft.is_open))

    def reading(self, number: str) -> Move:
        return moves.Reading(int(number), self.typed.before_offer)

    def appeal(self) -> Move:
        return moves.Appeal(self.typed.before_offer)

    def pass_turn(self) -> Move:
        return moves.Pass()

    def spoiler(self) -> Move:
        return moves.Spoiler()

    def correct(self) -> Move | None:
        if not self.view.is_universe:
            return self.bare("correct", None)
        if "?" in self.typed.original:
            raise IllegalMove(said("moves.correct_asked"), suggestions=["correct"])
        return moves.Correct()

    def marked(self, command: str, subject: str | None, verdict: bool | None) -> tuple[Specimen, bool]:
        row = self.row_named(subject) if subject and not self.photos else None
        specimen = (
            Specimen(row.experiment)
            if row
            else self.specimen(subject, f"{command} {{}} {mark_word(verdict is not False)}")
        )
        if verdict is None:
            lines = [f"{command} {specimen.text} {word}" for word in _VERDICTS]
            raise IllegalMove(said("moves.mark_wanted", experiment=specimen.text), suggestions=lines)
        return specimen, verdict

    def refute(self, subject: str | None, verdict: bool | None) -> Move:
        return moves.Refute(*self.marked("refute", subject, verdict))

    def remark(self, subject: str | None, verdict: bool | None) -> Move:
        if subject and subject.isdecimal() and not (self.row_named(subject) or specimens.spelt(self.world, subject)):
            subject = f"#{subject}"
        specimen, succeeds = self.marked("remark", subject, verdict)
        return moves.Remark(specimen.text, succeeds)

    def unclear(self, text: str | None) -> Move:
        if text is None:
            raise IllegalMove(said("moves.question_wanted"))
        return moves.Unclear(self.free_text)

    def law(self, text: str | None) -> Move:
        return moves.SetLaw(self.free_text if text else "")

    def succeeds(self, subject: str | None) -> Move:
        self.photos = self.photos[:1]
        return moves.SetExample(self.specimen(subject, "succeeds: {}"), succeeds=True)

    def fails(self, subject: str | None) -> Move:
        self.photos = self.photos[-1:]
        return moves.SetExample(self.specimen(subject, "fails: {}"), succeeds=False)


def terms(text: str, view: View) -> dict[str, str]:
    return bits_in(text) if view.options.world == "bits" and not view.is_universe else {}


def guess(line: str, view: View) -> str | None:
    if view.ending or view.seat is None or not view.table:
        return None
    words = line.count(" ") + 1
    if view.is_universe:
        told = _COUNTEREXAMPLE.fullmatch(line[:300])
        if told and view.theory_to_judge:
            return f"refute {told[1]} {mark_word(told[2].lower() == 'succeeds')}"
        return None
    if view.options.world == ANYTHING:
        is_thing = words <= _LONGEST_THING and line[-1] not in "?!"
        return f"experiment {line}" if is_thing and view.may_experiment else None
    if _DESCRIBED.match(line) and specimens.is_described(view.options.world, line):
        return line  # so that its fault is explained, and it is not taken for a theory
    if spoken := terms(f"{line.lower()} .", view):
        return f"experiment {spoken.popitem()[1]}"
    if words < _SHORTEST_THEORY or not exact_readings(line, view.options.world):
        return None
    return f"{'publish' if view.may_publish else 'check'} {line}"
