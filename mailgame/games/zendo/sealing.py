"""Setting up: the options, the universe's law, and its two examples."""

from collections.abc import Sequence, Set
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from mailgame import laws
from mailgame.games import Choice, IllegalMove, Level, Prompt, Seat, Setup, Sitter, Step, Typed, Weight
from mailgame.games.zendo import answering, moves, offers, spelling
from mailgame.games.zendo.lab import Lab, facts
from mailgame.games.zendo.spelling import ANYTHING
from mailgame.games.zendo.state import (
    UNIVERSE,
    Draft,
    Options,
    Plan,
    Scientist,
    Secret,
    Source,
    Specimen,
    State,
    outcome,
)


def read_setup(setup: Setup) -> Plan:
    world = setup.options.get("world", "bits")
    by_hand = setup.options.get("marking", "manual" if world == ANYTHING else "auto") == "manual"
    if world == ANYTHING and not by_hand:
        raise IllegalMove("The server cannot mark the world anything: it needs marking=manual.")
    options = Options(
        world=world,
        level=setup.level or Level.EASY,
        free_order=setup.options.get("order") == "free",
        by_hand=by_hand,
        led=setup.led or by_hand or bool(setup.lines),
    )
    read = _read_law(options, setup.lines["law"]) if "law" in setup.lines else Secret()
    secret, draft = (Secret(), read) if isinstance(read, Draft) else (read, None)
    for succeeds in (True, False):
        if (text := setup.lines.get(keyword := outcome(succeeds))) is not None:
            secret = _with_example(secret, spelling.read(world, text, command=keyword + ": {}"), succeeds)
    if by_hand and secret.text and world != ANYTHING and (missing := missing_lines(options, secret)):
        # In `anything` an example may be a picture, which can only come once the game has started.
        raise IllegalMove(
            "A universe who marks by hand gives both examples with the law. "
            f"Add a line for {' and for '.join(f'“{keyword}:”' for keyword in missing)}."
        )
    return Plan(options, secret, draft)


def answer_setup(typed: Typed, setup: Setup) -> tuple[str, str] | None:
    """Until the game starts only lines are stored, so a reading is taken by putting its wording for the law."""
    move = answering.answer(typed)
    draft = read_setup(setup).draft if move else None
    if move is None or draft is None:
        return None
    offers.check_answer(draft, move)
    if isinstance(move, moves.YesOrNo) and not move.yes:
        raise IllegalMove(
            "Very well: no law is sealed. Send `law:` with other words, and the rest of your set-up is kept.",
            details=[f"This is one that I can read: {spelling.sample_theory(draft.readings[0].world)}"],
        )
    return "law", str(offers.chosen(draft, move))


def describe(plan: Plan, lead: bool) -> list[str | Prompt]:
    options, secret = plan.options, plan.secret
    sentences: list[str | Prompt] = [f"The world is {options.world}. {spelling.description(options.world)}"]
    if not options.led:
        sentences.append(f"The computer is the universe, and its law will be {options.level.value}.")
    elif options.by_hand:
        sentences.append("The universe marks each experiment and judges each theory by hand.")
    else:
        sentences.append("The universe seals its law, and the server marks the experiments.")
    if options.free_order:
        sentences.append("There are no turns: anyone may experiment at any time.")
    if lead and secret.text:
        sentences.append(f"Your law was read as: {secret.law}" if secret.law else f"Your law is: {secret.text}")
    for succeeds, example in ((True, secret.succeeds), (False, secret.fails)):
        if lead and example:
            sentences.append(f"You will show that {example.text} {outcome(succeeds)}.")
    if lead and plan.draft:
        question = f"Your law is not sealed yet, as I am not sure what you mean by “{plan.draft.text}”."
        return [question, *offers.listing(plan.draft), ask(plan.draft), *sentences]
    return sentences


def start(plan: Plan, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[State]:
    options = plan.options
    scientists = tuple(Scientist(seat, bot=sitter.bot) for seat, sitter in enumerate(sitters) if not sitter.lead)
    lab = Lab(State(options, plan.secret, scientists, turn=scientists[0].seat), rng)
    if plan.draft:
        lab.change(secret=Secret(), draft_examples=plan.secret)
        _offer(lab, plan.draft)
    if options.led:
        _lay_table(lab)
        return lab.step()
    from mailgame.laws import generator

    dealt = generator.deal(options.world, options.level.value, rng, met)
    lab.change(secret=Secret(str(dealt.law), dealt.law))
    _lay_table(lab)
    return replace(lab.step(), met=(dealt.name,))


def set_law(lab: Lab, seat: Seat, move: moves.SetLaw) -> None:
    state = lab.state
    _check_unbegun(state)
    read = _read_law(state.options, move.text)
    if isinstance(read, Draft):
        # No refusal, which would leave the examples below it untried.
        _offer(lab, read)
    else:
        _seal(lab, _inheriting(read, state.draft_examples, state.secret))


def take_reading(lab: Lab, seat: Seat, draft: Draft, move: moves.Reading | moves.YesOrNo) -> None:
    state = lab.state
    _check_unbegun(state)
    law = offers.chosen(draft, move)
    secret = _inheriting(_sealed(str(law), law), state.secret)
    for succeeds, example in ((True, state.draft_examples.succeeds), (False, state.draft_examples.fails)):
        if example:
            secret = _with_example(secret, example, succeeds)
    _seal(lab, secret)


def decline(lab: Lab, seat: Seat, draft: Draft) -> None:
    lab.keep_draft(seat, None)
    sample = spelling.sample_theory(lab.state.options.world)
    lab.tell("declined", seat, only=seat, command="law:", sample=sample, appeal=False)


def set_example(lab: Lab, seat: Seat, move: moves.SetExample) -> None:
    state = lab.state
    _check_unbegun(state)
    if state.offered_law:
        lab.change(draft_examples=_with_example(state.draft_examples, move.specimen, move.succeeds))
        lab.tell("example_kept", seat, only=seat, experiment=move.specimen.text, succeeds=move.succeeds)
        return
    lab.change(
        secret=_with_example(state.secret, move.specimen, move.succeeds),
        draft_examples=replace(state.draft_examples, **{outcome(move.succeeds): None}),
    )
    _lay_table(lab, changed=outcome(move.succeeds))


def ask(draft: Draft) -> Prompt:
    """The question about a law that is only offered."""
    choices = [Choice(line) for line in offers.answers(draft)]
    return Prompt(f"{offers.advice(draft, 'seal')} Or send `law:` with other words.", tuple(choices))


def _offer(lab: Lab, draft: Draft) -> None:
    lab.keep_draft(UNIVERSE, draft)
    lab.offers = True
    lab.tell("law_offered", UNIVERSE, only=UNIVERSE, weight=Weight.HEADLINE, replacing=bool(lab.state.table))


def _seal(lab: Lab, secret: Secret) -> None:
    lab.change(secret=secret, universe_draft=None, draft_examples=Secret())
    _lay_table(lab, changed="law")
    lab.tell("law_taken", UNIVERSE, only=UNIVERSE, law=str(secret.law or secret.text), sealed=secret.law is not None)


def missing_lines(options: Options, secret: Secret) -> list[str]:
    given = {"law": secret.text, "succeeds": secret.succeeds, "fails": secret.fails}
    return [keyword for keyword, value in given.items() if not value and (options.by_hand or keyword == "law")]


def _lay_table(lab: Lab, changed: str = "") -> None:
    """Show the examples, once the universe has given all that it must. No event names one that may yet be replaced."""
    state, secret = lab.state, lab.state.secret
    if missing_lines(state.options, secret):
        return
    spare: Sequence[str] = [row.experiment for row in state.table]
    if secret.law and (changed == "law" or not spare):
        spare = _examples(secret.law, lab.rng)
    lab.change(table=())
    lab.add_row(secret.succeeds or Specimen(spare[0]), True, Source.EXAMPLE, None)
    lab.add_row(secret.fails or Specimen(spare[1]), False, Source.EXAMPLE, None)
    photos = tuple(photo for row in lab.state.table for photo in row.photos)
    if not state.table:
        lab.tell("written", photos=photos, wakes_all=True, weight=Weight.NEWS)
        if not state.options.led:
            lab.tell("examples", weight=Weight.ASIDE, rows=[facts(row) for row in lab.state.table])
    elif changed == "law" or lab.state.table != state.table:
        lab.tell("rewritten", photos=photos, wakes_all=True, weight=Weight.ASIDE, changed=changed)


def _check_unbegun(state: State) -> None:
    if state.begun:
        mend = " A wrong mark can be mended with remark." if state.options.by_hand else ""
        raise IllegalMove(f"The law and its examples are fixed once the first experiment has been made.{mend}")


def _read_law(options: Options, text: str) -> Secret | Draft:
    text = spelling.within(spelling.LONGEST_TEXT, " ".join(text.split()), "A law")
    if not text:
        raise IllegalMove(
            "Write the law after the colon.", suggestions=[f"law: {spelling.sample_theory(options.world)}"]
        )
    return Secret(text) if options.by_hand else _read_sealed(text, options.world)


@lru_cache(maxsize=16)  # the set-up is read again for each invitation
def _read_sealed(text: str, world: str) -> Secret | Draft:
    try:
        return _sealed(text, laws.parse(text, world))
    except laws.LawError as error:
        draft = offers.draft_of(text, error, publishing=True)
        if draft.readings:
            return draft
        raise _refusal(error) from None


def _sealed(text: str, law: laws.Law) -> Secret:
    try:
        laws.examples(law, Random(0))  # refuses a law under which everything succeeds, or everything fails
    except laws.LawError as error:
        raise _refusal(error) from None
    return Secret(text, law)


def _refusal(error: laws.LawError) -> IllegalMove:
    details = [*error.details, "To keep the law in your own words, start the game with marking=manual."]
    return IllegalMove(error.reason, details=details, suggestions=[f"law: {text}" for text in error.suggestions])


def _examples(law: laws.Law, rng: Random) -> tuple[str, str]:
    try:
        return laws.examples(law, rng)
    except laws.Unsettled:
        return laws.examples(law, Random(0))  # as when it was sealed


def _inheriting(secret: Secret, *earlier: Secret) -> Secret:
    """With the examples that were given before, the later first. One that does not suit the new law is dropped."""

    def first_suited(succeeds: bool) -> Specimen | None:
        given = (each.succeeds if succeeds else each.fails for each in earlier)
        return next((each for each in given if each and (not law or law.holds(each.text) == succeeds)), None)

    law = secret.law
    return replace(secret, succeeds=first_suited(True), fails=first_suited(False))


def _with_example(secret: Secret, example: Specimen, succeeds: bool) -> Secret:
    if secret.law and secret.law.holds(example.text) != succeeds:
        raise IllegalMove(
            f"Under your law {example.text} {outcome(not succeeds)}, so it cannot be the example that "
            f"{outcome(succeeds)}.",
            details=[f"Your law was read as: {secret.law}"],
        )
    other = secret.fails if succeeds else secret.succeeds
    if other and other.text.casefold() == example.text.casefold():
        raise IllegalMove(f"One experiment cannot both succeed and fail, and {example.text} is your other example.")
    return replace(secret, succeeds=example) if succeeds else replace(secret, fails=example)
