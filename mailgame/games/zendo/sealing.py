"""Setting up: the options, the universe's law, and its two examples."""

from collections.abc import Sequence, Set
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from mailgame import laws
from mailgame.core.said import Text, said
from mailgame.games import Choice, IllegalMove, Level, Prompt, Seat, Setup, Sitter, Step, Typed, Weight
from mailgame.games.zendo import moves, offers, specimens
from mailgame.games.zendo.lab import Lab
from mailgame.games.zendo.specimens import ANYTHING
from mailgame.games.zendo.zendo_state import (
    UNIVERSE,
    Draft,
    Options,
    Plan,
    Scientist,
    Secret,
    Source,
    Specimen,
    State,
    fact,
    outcome,
    said_outcome,
)


def read_setup(setup: Setup) -> Plan:
    world = setup.options.get("world", "bits")
    by_hand = setup.options.get("marking", "manual" if world == ANYTHING else "auto") == "manual"
    if world == ANYTHING and not by_hand:
        raise IllegalMove(said("zendo.needs_manual"))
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
            secret = _with_example(secret, specimens.read(world, text, command=keyword + ": {}"), succeeds)
    if by_hand and secret.text and world != ANYTHING and (missing := missing_lines(options, secret)):
        # In `anything` an example may be a picture, which can only come once the game has started.
        raise IllegalMove(said("zendo.examples_missing", keywords=missing))
    return Plan(options, secret, draft)


def answer_setup(typed: Typed, setup: Setup) -> tuple[str, str] | None:
    """Until the game starts only lines are stored, so a reading is taken by putting its wording for the law."""
    move = offers.answer(typed)
    draft = read_setup(setup).draft if move else None
    if move is None or draft is None:
        return None
    offers.check_answer(draft, move)
    if isinstance(move, moves.YesOrNo) and not move.yes:
        sample = specimens.sample_theory(draft.readings[0].world)
        raise IllegalMove(said("zendo.law_declined"), details=[said("zendo.readable_law", law=sample)])
    return "law", str(offers.chosen(draft, move))


def describe(plan: Plan, lead: bool) -> list[Text | Prompt]:
    options, secret = plan.options, plan.secret
    sentences: list[Text | Prompt] = [
        said("zendo.world", world=options.world, description=specimens.description(options.world))
    ]
    if options.led:
        sentences.append(said("zendo.marked_by_hand" if options.by_hand else "zendo.marked_by_server"))
    else:
        sentences.append(said("zendo.computer_universe", level=options.level.value))
    if options.free_order:
        sentences.append(said("zendo.no_turns"))
    if not lead:
        return sentences
    if secret.law:
        sentences.append(said("zendo.law_read_as", law=secret.law))
    elif secret.text:
        sentences.append(said("zendo.law_is", law=secret.text))
    sentences += [said("zendo.will_show", fact=fact(each.text, mark)) for mark, each in secret.examples.items()]
    if plan.draft:
        question = said("zendo.law_unsure", text=plan.draft.text)
        return [question, *offers.listing(plan.draft), ask(plan.draft), *sentences]
    return sentences


def start(plan: Plan, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[State]:
    options = plan.options
    scientists = tuple(Scientist(seat, bot=sitter.bot) for seat, sitter in enumerate(sitters) if not sitter.lead)
    lab = Lab(State(options=options, secret=plan.secret, scientists=scientists, turn=scientists[0].seat), rng)
    if plan.draft:
        lab.change(secret=Secret(), draft_examples=plan.secret)
        _offer(lab, plan.draft)
    if options.led or options.is_hosts_law:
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
    for succeeds, example in state.draft_examples.examples.items():
        secret = _with_example(secret, example, succeeds)
    _seal(lab, secret)


def decline(lab: Lab, seat: Seat, draft: Draft) -> None:
    lab.keep_draft(seat, None)
    sample = specimens.sample_theory(lab.state.options.world)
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
    return Prompt(said("zendo.ask_about_law", advice=offers.advice(draft, "seal")), tuple(choices))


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
            lab.tell("examples", weight=Weight.ASIDE, rows=[row.data for row in lab.state.table])
    elif changed == "law" or lab.state.table != state.table:
        lab.tell("rewritten", photos=photos, wakes_all=True, weight=Weight.ASIDE, changed=changed)


def _check_unbegun(state: State) -> None:
    if state.begun:
        raise IllegalMove(said("zendo.law_fixed", by_hand=state.options.by_hand))


def _read_law(options: Options, text: str) -> Secret | Draft:
    text = specimens.within(specimens.LONGEST_TEXT, " ".join(text.split()), "law")
    if not text:
        raise IllegalMove(said("zendo.law_empty", sample=specimens.sample_theory(options.world)))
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
    details = [*error.said_details, said("zendo.try_manual")]
    return IllegalMove(error.said, details=details, suggestions=[f"law: {text}" for text in error.suggestions])


def _examples(law: laws.Law, rng: Random) -> tuple[str, str]:
    try:
        return laws.examples(law, rng)
    except laws.Unsettled:
        return laws.examples(law, Random(0))  # as when it was sealed


def _inheriting(secret: Secret, *earlier: Secret) -> Secret:
    """With the examples that were given before, the later first. One that does not suit the new law is dropped."""

    def first_suited(succeeds: bool) -> Specimen | None:
        given = (each.examples.get(succeeds) for each in earlier)
        return next((each for each in given if each and (not law or law.holds(each.text) == succeeds)), None)

    law = secret.law
    return replace(secret, succeeds=first_suited(True), fails=first_suited(False))


def _with_example(secret: Secret, example: Specimen, succeeds: bool) -> Secret:
    if secret.law and secret.law.holds(example.text) != succeeds:
        reason = said("zendo.example_contradicts", fact=fact(example.text, not succeeds), wanted=said_outcome(succeeds))
        raise IllegalMove(reason, details=[said("zendo.law_read_as", law=secret.law)])
    other = secret.examples.get(not succeeds)
    if other and other.is_spelt(example.text):
        raise IllegalMove(said("zendo.same_example", experiment=example.text))
    return replace(secret, succeeds=example) if succeeds else replace(secret, fails=example)
