"""What a seat can type now."""

from collections.abc import Iterator
from itertools import count, product
from math import prod

from msgspec.structs import replace

from mailgame import laws
from mailgame.games import Choice, Prompt, Usage
from mailgame.games.zendo.sealing import ask, missing_lines
from mailgame.games.zendo.spelling import ANYTHING, description, sample_theory, takes_any_word
from mailgame.games.zendo.state import Row, contradiction, mark_line
from mailgame.games.zendo.view import View

_MOST_MARKS_OFFERED = 5
_VERDICTS = (Choice("success"), Choice("failure"))
_PUBLISH = Usage("publish THEORY", "spend a grant on a theory in plain English; the right one wins")
_CHECK = Usage("check THEORY", "see for free how a theory is read, and whether it fits the table")
_SETUP = {
    "law": Usage("law: TEXT", "the secret law, in plain English"),
    "succeeds": Usage("succeeds: EXPERIMENT", "the example that succeeds"),
    "fails": Usage("fails: EXPERIMENT", "the example that fails"),
}
_JUDGE = (
    Usage("refute EXPERIMENT success|failure", "a counterexample, with its mark under your law"),
    Usage("unclear QUESTION", "ask what the theory means; the grant is returned"),
)
_REMARK = Usage("remark EXPERIMENT success|failure", "mend a wrong mark; everyone is told")


def prompt(view: View) -> Prompt:
    if view.ending or view.seat is None:
        return Prompt()
    if view.is_universe:
        return _for_universe(view)
    prompt = _for_scientist(view)
    return replace(prompt, text=f"{prompt.text} {_standing_offer(view)}".strip())


def legal_moves(view: View) -> list[str]:
    if view.ending or view.seat is None:
        return []
    if view.secret and view.asked == "law":
        samples = {"law": sample_theory(view.options.world)}
        taken = {example.text for example in (view.secret.succeeds, view.secret.fails) if example}
        spare = (sample for sample in _samples(view.options.world) if sample not in taken)
        return [f"{word}: {samples.get(word) or next(spare)}" for word in missing_lines(view.options, view.secret)]
    if view.is_universe:
        marks = [mark_line(row, succeeds) for row in view.unmarked for succeeds in (True, False)]
        return marks + (["unclear What do you mean?"] if view.theory_to_judge else []) + _correct(view)
    lines = ["success", "failure"] if view.asked == "conjecture" else []
    if view.may_experiment:
        sample = _fresh_sample(view)
        lines.append(_experiment_line(view, sample))
        if view.conference is None:
            lines += [f"conference {sample} success", f"conference {sample} failure"]
    return lines + (["pass"] if view.asked in ("turn", "publish", "experiment") else [])


def _standing_offer(view: View) -> str:
    """Every mail under which `yes` would spend a grant says on what."""
    draft = view.draft
    if not (draft and draft.publishing and draft.takes_yes) or contradiction(view.table, draft.readings[0]):
        return ""
    if view.wants_verdict:
        return f"To publish “{draft.readings[0]}”, send `reading 1`."
    return f"My offer stands: `yes` publishes “{draft.readings[0]}”, and `no` drops it."


def _for_scientist(view: View) -> Prompt:
    world = view.options.world
    theories = ((_PUBLISH,) if view.may_publish else ()) + (() if world == ANYTHING else (_CHECK,))
    if view.conference and view.asked == "conjecture":
        return Prompt(
            f"Will {view.conference.specimen.text} succeed or fail? A correct conjecture earns a grant, "
            "and nobody sees yours before the verdict.",
            _VERDICTS,
            call="Your conjecture, please.",
        )
    if view.asked == "publish":
        return Prompt(
            "You hold a grant. Publish a theory now, or pass.", (Choice("pass"),), theories, "Publish or pass."
        )
    if not view.may_experiment:
        if view.asked == "none":
            late = "You can still publish, until the next experiment is made." if view.may_publish else ""
            return Prompt(late, usages=theories if view.table else ())
        return Prompt("The game has had all its experiments.", (Choice("pass"),), theories, "Your turn.")
    sample = _fresh_sample(view)
    text = f"Reply with an experiment, such as `{_experiment_line(view, sample)}`."
    if not any(row.seat == view.seat for row in view.table):
        several = ", each after the word `experiment`" if takes_any_word(world) else ""
        text += f" {description(world)}" + f" You can send up to ten, one to a line{several}." * view.is_lone
    usages: tuple[Usage, ...] = ()
    if view.conference is None:
        usages = (
            Usage(f"conference {sample} success", "predict the result (or write failure); if right, earn a grant"),
        )
    usages += theories if view.may_publish else (Usage(_PUBLISH.form, "with a grant, name the law and win"), *theories)
    if view.in_turns:
        usages += (Usage("pass", "end your turn"),)
    call = (
        "" if view.asked == "none" else "Your turn." if view.in_turns or view.is_lone else "Experiment when you like."
    )
    return Prompt(text, usages=usages, call=call)


def _for_universe(view: View) -> Prompt:
    assert view.secret is not None
    if view.offered_law:
        return replace(ask(view.offered_law), call="Is this your law?")
    if view.asked == "law":
        missing = missing_lines(view.options, view.secret)
        wanted = " and ".join(["your law"] * ("law" in missing) + ["your examples"] * (missing != ["law"]))
        offered = missing if view.options.by_hand else _SETUP
        return Prompt(
            f"You are the universe. Reply with {wanted}, one to a line. {description(view.options.world)}",
            usages=tuple(_SETUP[keyword] for keyword in offered),
            call=f"Send {wanted}, please.",
        )
    if not view.begun:
        return Prompt(
            "Until the first experiment you can replace the law or an example.", usages=tuple(_SETUP.values())
        )
    theory, unmarked = view.theory_to_judge, view.unmarked
    questions, choices = _marks_wanted(unmarked)
    usages: tuple[Usage, ...] = (_REMARK,) if view.options.by_hand else ()
    if theory:
        questions.append(f"Is this theory your law? “{theory.claim.text}”")
        choices += [Choice(line, "the scientist wins") for line in _correct(view)]
        usages = _JUDGE + usages
    call = "Your verdict, please." if theory else "Your mark, please." if unmarked else ""
    return Prompt(" ".join(questions), tuple(choices), usages, call)


def _marks_wanted(unmarked: list[Row]) -> tuple[list[str], list[Choice]]:
    if len(unmarked) <= 1:
        return [f"Does {row.experiment} succeed or fail?" for row in unmarked], list(_VERDICTS) * len(unmarked)
    choices = [Choice(mark_line(row, succeeds)) for row in unmarked[:_MOST_MARKS_OFFERED] for succeeds in (True, False)]
    return [f"{len(unmarked)} experiments are waiting. Name each with its mark, one to a line."], choices


def _correct(view: View) -> list[str]:
    theory = view.theory_to_judge
    if theory is None or (theory.claim.law and contradiction(view.table, theory.claim.law)):
        return []
    return ["correct"]


def _experiment_line(view: View, sample: str) -> str:
    return f"experiment {sample}" if view.options.world == ANYTHING else sample


def _fresh_sample(view: View) -> str:
    taken = {row.experiment.casefold() for row in view.table}
    if view.conference:
        taken.add(view.conference.specimen.text.casefold())
    return next(sample for sample in _samples(view.options.world) if sample not in taken)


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
