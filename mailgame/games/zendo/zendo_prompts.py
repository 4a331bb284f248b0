"""What a seat can type now."""

from collections.abc import Iterator
from itertools import count, product
from math import prod

from msgspec.structs import replace

from mailgame import laws
from mailgame.core.said import Text, said, together
from mailgame.games import Choice, Prompt, Usage
from mailgame.games.zendo.sealing import ask, missing_lines
from mailgame.games.zendo.specimens import ANYTHING, description, sample_theory, takes_any_word
from mailgame.games.zendo.zendo_state import REFUTATION_COST, Row, mark_line
from mailgame.games.zendo.zendo_view import View

_MOST_MARKS_OFFERED = 5
_VERDICTS = (Choice("success"), Choice("failure"))
_PUBLISH = Usage("publish THEORY", said("zendo.offer_publish"))
_PUBLISH_FREELY = Usage(_PUBLISH.form, said("zendo.offer_publish_freely", cost=REFUTATION_COST))
_CHECK = Usage("check THEORY", said("zendo.offer_check"))
_SETUP = {
    "law": Usage("law: TEXT", said("zendo.offer_law")),
    "succeeds": Usage("succeeds: EXPERIMENT", said("zendo.offer_succeeds")),
    "fails": Usage("fails: EXPERIMENT", said("zendo.offer_fails")),
}
_JUDGE = (
    Usage("refute EXPERIMENT success|failure", said("zendo.offer_refute")),
    Usage("unclear QUESTION", said("zendo.offer_unclear")),
)
_REMARK = Usage("remark EXPERIMENT success|failure", said("zendo.offer_remark"))


def prompt(view: View) -> Prompt:
    if view.ending or view.seat is None:
        return Prompt()
    if view.is_universe:
        return _for_universe(view)
    prompt = _for_scientist(view)
    return replace(prompt, text=together(prompt.text, _standing_offer(view)))


def legal_moves(view: View) -> list[str]:
    if view.ending or view.seat is None:
        return []
    if view.secret and view.asked == "law":
        samples = {"law": sample_theory(view.options.world)}
        taken = {example.text.casefold() for example in view.secret.examples.values()}
        spare = (sample for sample in _samples(view.options.world) if sample.casefold() not in taken)
        return [f"{word}: {samples.get(word) or next(spare)}" for word in missing_lines(view.options, view.secret)]
    if view.is_universe:
        marks = [mark_line(row, succeeds) for row in view.unmarked for succeeds in (True, False)]
        return marks + (["unclear What do you mean?"] if view.theory_to_judge else []) + _correct(view)
    lines = ["success", "failure"] if view.asked == "conjecture" else []
    if view.may_experiment:
        sample = _fresh_sample(view)
        lines.append(_experiment_line(view, sample))
        if view.conference is None and not view.options.is_puzzle:
            lines += [f"conference {sample} success", f"conference {sample} failure"]
    return lines + (["pass"] if view.asked in ("turn", "publish", "experiment") else [])


def _standing_offer(view: View) -> Text:
    """Every mail under which `yes` would spend a grant says on what."""
    draft = view.draft
    if not (draft and draft.publishing and draft.takes_yes) or view.against(draft.readings[0]):
        return ""
    return said("zendo.offer_by_number" if view.wants_verdict else "zendo.offer_stands", law=draft.readings[0])


def _for_scientist(view: View) -> Prompt:
    world = view.options.world
    publish = _PUBLISH_FREELY if view.options.is_puzzle else _PUBLISH
    theories = ((publish,) if view.may_publish else ()) + (() if world == ANYTHING else (_CHECK,))
    if view.conference and view.asked == "conjecture":
        question = said("zendo.ask_conjecture", experiment=view.conference.specimen.text)
        return Prompt(question, _VERDICTS, call=said("zendo.call_conjecture"))
    if view.asked == "publish":
        return Prompt(said("zendo.ask_publish"), (Choice("pass"),), theories, said("zendo.call_publish"))
    if not view.may_experiment:
        if view.asked == "none":
            late = said("zendo.may_still_publish") if view.may_publish else ""
            return Prompt(late, usages=theories if view.table else ())
        return Prompt(said("zendo.experiments_used"), (Choice("pass"),), theories, said("games.your_turn"))
    sample = _fresh_sample(view)
    text: Text = said("zendo.ask_experiment", line=_experiment_line(view, sample))
    if not any(row.seat == view.seat for row in view.table):
        several = said("zendo.up_to_ten", with_keyword=takes_any_word(world)) if view.is_lone else ""
        text = together(text, description(world), several)
    usages: tuple[Usage, ...] = ()
    if view.conference is None and not view.options.is_puzzle:
        usages = (Usage(f"conference {sample} success", said("zendo.offer_conference")),)
    usages += theories if view.may_publish else (Usage(_PUBLISH.form, said("zendo.offer_publish_later")), *theories)
    if view.in_turns:
        usages += (Usage("pass", said("zendo.usage_pass")),)
    call = said("games.your_turn" if view.in_turns or view.is_lone else "zendo.call_free")
    return Prompt(text, usages=usages, call="" if view.asked == "none" else call)


def _for_universe(view: View) -> Prompt:
    assert view.secret is not None
    if view.offered_law:
        return replace(ask(view.offered_law), call=said("zendo.call_offered_law"))
    if view.asked == "law":
        missing = missing_lines(view.options, view.secret)
        wanted = said("zendo.wanted", law="law" in missing, examples=missing != ["law"])
        offered = missing if view.options.by_hand else _SETUP
        return Prompt(
            said("zendo.ask_law", wanted=wanted, description=description(view.options.world)),
            usages=tuple(_SETUP[keyword] for keyword in offered),
            call=said("zendo.call_law", wanted=wanted),
        )
    if not view.begun:
        return Prompt(said("zendo.may_replace"), usages=tuple(_SETUP.values()))
    theory, unmarked = view.theory_to_judge, view.unmarked
    questions, choices = _marks_wanted(unmarked)
    usages: tuple[Usage, ...] = (_REMARK,) if view.options.by_hand else ()
    if theory:
        questions.append(said("zendo.ask_verdict", theory=theory.claim.text))
        choices += [Choice(line, said("zendo.scientist_wins")) for line in _correct(view)]
        usages = _JUDGE + usages
    call = said("zendo.call_verdict") if theory else said("zendo.call_mark") if unmarked else ""
    return Prompt(together(*questions), tuple(choices), usages, call)


def _marks_wanted(unmarked: list[Row]) -> tuple[list[Text], list[Choice]]:
    if len(unmarked) <= 1:
        return [said("zendo.ask_mark", experiment=row.experiment) for row in unmarked], list(_VERDICTS) * len(unmarked)
    choices = [Choice(mark_line(row, succeeds)) for row in unmarked[:_MOST_MARKS_OFFERED] for succeeds in (True, False)]
    return [said("zendo.ask_marks", count=len(unmarked))], choices


def _correct(view: View) -> list[str]:
    theory = view.theory_to_judge
    return ["correct"] if theory and not view.against(theory.claim.law) else []


def _experiment_line(view: View, sample: str) -> str:
    return f"experiment {sample}" if view.options.world == ANYTHING else sample


def _fresh_sample(view: View) -> str:
    taken = view.taken
    return next(sample for sample in _samples(view.options.world) if sample.casefold() not in taken)


def _samples(world: str) -> Iterator[str]:
    """More experiments than any table can hold, the most inviting first."""
    if world == ANYTHING:
        yield from ("a red kite", "three spoons", "the moon")
        yield from (f"{number} pebbles" for number in count(2))
        return
    home = laws.world(world)
    yield from home.inviting
    if takes_any_word(world):
        # Not just any listed word, which could be a command.
        yield from map("".join, product("bdgkmnptvz", "aeiou", "bdgkmnptvz", "aiou", "kmx"))
    for length in range(home.telling[0], home.longest + 1):
        rows = home.every(length)
        yield from (home.spell(rows, index) for index in range(prod(rows.shape)))
