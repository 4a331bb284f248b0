"""Quantum Hangman behind the Game interface. A human setter is seat 0; the computer as setter has no seat."""

from collections.abc import Mapping, Sequence, Set
from random import Random
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from mailgame.core.resources import GRAMMARS, TEMPLATES
from mailgame.core.said import Text, said
from mailgame.games import (
    MOST_SEATS,
    Absence,
    Attempt,
    Choice,
    Decision,
    Event,
    Game,
    Handover,
    HostAction,
    IllegalMove,
    Latecomer,
    Level,
    Option,
    Picture,
    Prompt,
    Result,
    Seat,
    SeatPlan,
    Setup,
    Sitter,
    Step,
    Timing,
    Usage,
)
from mailgame.games.hangman import hangman_bot, hangman_moves
from mailgame.games.hangman.dictionary import choose_pair
from mailgame.games.hangman.hangman_moves import Guess, Keep, Move, SetWords, set_words
from mailgame.games.hangman.hangman_rules import LONGEST, SETTER, SHORTEST, Options, State, Verdict, View, view_of
from mailgame.games.interface import hint_at

_MOST_MISSES = 26
_WORDS = Usage("words: WORD WORD", said("hangman.usage_words", shortest=SHORTEST, longest=LONGEST))


class Hangman(Game[Options, State, Move, View]):
    name = "hangman"
    title = "Quantum Hangman"
    blurb = said("hangman.blurb")
    gist = said("hangman.gist")
    resembles = (
        "word game",
        "word games",
        "word puzzle",
        "word puzzles",
        "wordy",
        "Scrabble",
        "Wordle",
        "crossword",
        "crosswords",
    )
    other_names = ("hang man", "word game")
    templates = TEMPLATES / "hangman"
    usages = (
        Usage("guess LETTER", said("hangman.usage_letter")),
        Usage("guess WORD", said("hangman.usage_word")),
        Usage("keep LETTER", said("hangman.usage_keep")),
        _WORDS,
    )
    options = (
        Option("misses", said("hangman.option_misses", most=_MOST_MISSES)),
        Option("strict", said("hangman.option_strict"), switch=True),
    )
    keywords = hangman_moves.KEYWORDS
    setup_keywords = frozenset({"words"})
    role = "guesser"
    lead_role = "setter"
    takes_latecomers = True
    is_team = True
    puzzle_columns = ("misses", "guesses")
    puzzle_scoring = said("hangman.puzzle_scoring")
    duel_is_led = True
    told_moves = MappingProxyType(
        dict.fromkeys(("hit", "missed", "named", "clashed"), "guess {guess}") | {"kept": "keep {letter}"}
    )
    phrases = GRAMMARS / "hangman_phrases.toml"
    state_type = State

    parse = staticmethod(hangman_moves.parse)
    guess = staticmethod(hangman_moves.guess)
    terms = staticmethod(hangman_moves.terms)
    apply = staticmethod(hangman_moves.play)
    bot = staticmethod(hangman_bot.choose)
    view = staticmethod(view_of)

    def parse_setup(self, setup: Setup) -> Options:
        misses = setup.options.get("misses", "8")
        if misses not in map(str, range(1, _MOST_MISSES + 1)):
            reason = said("hangman.bad_misses", most=_MOST_MISSES, misses=misses)
            raise IllegalMove(reason, suggestions=["new hangman misses=8"])
        words = hangman_moves.read_words(setup.lines["words"]) if "words" in setup.lines else None
        strict = setup.options.get("strict") == "yes"
        return Options(int(misses), strict, setup.level or Level.MEDIUM, setup.led or words is not None, words)

    def seats(self, options: Options) -> SeatPlan:
        return SeatPlan(least=1, most=MOST_SEATS - options.led, bots_when_alone=int(options.led), led=options.led)

    def describe_setup(self, options: Options, lead: bool) -> Sequence[Text]:
        sentences = [said("hangman.allowance", number=options.allowance)]
        sentences.append(said("hangman.team", level="" if options.led else options.level))
        if options.strict:
            sentences.append(said("hangman.strict"))
        if lead and options.words:
            sentences.append(said("hangman.your_words", words=options.words))
        return sentences

    def start(self, options: Options, sitters: Sequence[Sitter], rng: Random, met: Set[str]) -> Step[State]:
        guessers = tuple(range(options.led, len(sitters)))
        state = State(options.allowance, options.strict, options.led, guessers, turn=guessers[0])
        if options.led and options.words is None:
            return Step(state, (Event("choosing", SETTER),))
        return set_words(state, options.words or choose_pair(options.level, rng, met))

    def timing(self, move: Move) -> Timing:
        return Timing.DECISION if isinstance(move, Keep) else Timing.ANY_MAIL

    def spell(self, move: Move, view: View) -> str | None:
        if isinstance(move, SetWords):
            return f"words: {' '.join(move.words).lower()}"
        return (f"keep {move.letter}" if isinstance(move, Keep) else f"guess {move.text}").lower()

    def pending(self, state: State) -> Mapping[Seat, Decision]:
        if state.awaited is None:
            return {}
        if state.puzzle is None:
            return {state.awaited: Decision("words")}
        board = state.puzzle.board
        # The length is there because the setter may still change the words before the first guess.
        return {state.awaited: Decision(f"{board.verdict} after {len(board.guesses)} on {len(board.cells)}")}

    def result(self, state: State) -> Result | None:
        scores = dict(self.scores(view_of(state, None)))
        if scores:
            return Result(scores, tuple(seat for seat, points in scores.items() if points))
        return Result({}, (), abandoned=True) if state.stopped else None

    def hint(self, view: View, rng: Random) -> Prompt | None:
        move = self.bot(view, Level.HARD, rng)
        if not (isinstance(move, Guess) and view.board):
            return super().hint(view, rng)
        # The bot may know the whole word, which is for the player to find.
        letters = [letter for letter in move.text if letter in view.board.untried]
        return hint_at(f"guess {letters[0] if letters else move.text}".lower())

    def can_wait(self, move: Move, view: View) -> bool:
        is_guess = isinstance(move, Guess) and view.board is not None and view.seat in view.guessers
        return is_guess and not self.why_never(move, view)

    def why_never(self, move: Move, view: View) -> Text:
        return view.board.misfit(move.text) if isinstance(move, Guess) and view.board else ""

    def absent(self, state: State, seat: Seat, why: Absence, rng: Random) -> Step[State]:
        if seat not in state.guessers and state.puzzle:
            return Step(state)
        return Step(state, handover=Handover.BOT if len(state.guessers) > 1 else Handover.FORFEIT)

    def administer(self, state: State, action: HostAction, rng: Random) -> Step[State]:
        if not isinstance(action, Latecomer):
            return super().administer(state, action, rng)
        if state.over:
            raise IllegalMove(said("games.over"))
        return Step(replace(state, guessers=(*state.guessers, action.seat)))

    def stop(self, state: State) -> Step[State]:
        if state.over:
            return Step(state)
        told = [Event("revealed", data={"words": list(state.puzzle.in_order)})] if state.puzzle else []
        return Step(replace(state, stopped=True), tuple(told), reveals=True)

    def deal_puzzle(self, options: Options, rng: Random, met: Set[str]) -> Step[State]:
        return self.start(replace(options, led=False), [Sitter()], rng, met)

    def attempt(self, view: View) -> Attempt:
        board = view.board
        misses, guesses = (len(board.misses), len(board.guesses)) if board else (0, 0)
        return Attempt(bool(board and board.verdict is Verdict.WON), misses, {"misses": misses, "guesses": guesses})

    def solution(self, state: State) -> Text:
        return said("hangman.solution", words=state.puzzle.words if state.puzzle else ())

    def redeal(self, state: State, seat: Seat | None, rng: Random) -> State:
        puzzle = state.puzzle
        if puzzle is None or view_of(state, seat).words:
            return state
        untried = puzzle.board.untried
        cipher = str.maketrans(dict(zip(untried, rng.sample(untried, len(untried)), strict=True)))
        first, second = (word.translate(cipher) for word in rng.sample(puzzle.words, 2))
        if first in puzzle.guesses or second in puzzle.guesses:
            return state
        kept = puzzle.kept and puzzle.kept.translate(cipher)
        return replace(state, puzzle=replace(puzzle, words=(first, second), kept=kept))

    def legal_moves(self, view: View) -> Sequence[str]:
        if not view.to_act:
            return []
        if view.board is None:
            return ["words: skunk apple"]
        verb, letters = ("keep", list(view.choices)) if view.choices else ("guess", view.board.untried)
        return [f"{verb} {letter.lower()}" for letter in letters]

    def prompt(self, view: View) -> Prompt:
        if not view.to_act:
            return Prompt()
        if view.board is None:
            return Prompt(said("hangman.ask_words"), usages=(_WORDS,), call=said("hangman.call_words"))
        if view.choices:
            notes = (left.outlook(said("hangman.leaves", blanks=left.spelt)) for left in view.choices.values())
            keeps = map(Choice, self.legal_moves(view), notes)
            return Prompt(said("hangman.ask_keep"), tuple(keeps), call=said("hangman.call_keep"))
        letters = tuple(map(Choice, self.legal_moves(view)))
        return Prompt(said("hangman.ask_guess"), letters, call=said("games.your_turn"))

    def picture(self, view: View, names: Sequence[str]) -> Picture | None:
        from mailgame.games.hangman.hangman_picture import draw

        return draw(view, view.board) if view.board else None

    def scores(self, view: View) -> Mapping[Seat, float]:
        if view.board is None or not view.board.is_over:
            return {}
        won = view.board.verdict is Verdict.WON
        setter = {} if view.setter is None else {view.setter: float(not won)}
        return setter | dict.fromkeys(view.guessers, float(won))

    def summary(self, view: View, labels: Sequence[str]) -> dict[str, Any]:
        board = view.board
        return {
            "pattern": board.pattern if board else "",
            "misses": list(board.misses) if board else [],
            "misses_left": board.left if board else None,
            "guesses": list(board.guesses) if board else [],
            "clash": {
                letter: {"pattern": left.pattern, "misses": list(left.misses)} for letter, left in view.choices.items()
            },
            "strict": view.strict,
            "setter": None if view.setter is None else labels[view.setter],
            "words": list(view.words),
        }
