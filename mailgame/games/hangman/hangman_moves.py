"""Reading a move and playing it: the rule that it breaks, or the state and the events that follow."""

import re
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from mailgame.core.patterns import lazy
from mailgame.core.said import said
from mailgame.games import Event, IllegalMove, Seat, Step, Typed, Weight
from mailgame.games.hangman.dictionary import BY_FREQUENCY
from mailgame.games.hangman.hangman_rules import LONGEST, SETTER, SHORTEST, Puzzle, State, Verdict, View
from mailgame.games.move_grammar import FlatGrammar

KEYWORDS = frozenset({"guess", "keep", "words"})
_GRAMMAR = FlatGrammar("hangman")
_SPELT_OUT = lazy(r"\b[a-z](?:[ -][a-z]){2,20}$")
_DROPPED = lazy(r"\b(?:drop|ditch|lose|bin|remove|rub out|get rid of|throw (?:away|out))(?: the)? ([a-z])\b")


class Guess(Struct, frozen=True):
    text: str
    """A letter or a word."""


class Keep(Struct, frozen=True):
    letter: str


class SetWords(Struct, frozen=True):
    words: tuple[str, str]


Move = Guess | Keep | SetWords


def _capitals(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        raise IllegalMove(said("moves.not_letters", word=word))
    return word.upper()


def read_words(text: str) -> tuple[str, str]:
    """The two words of a `words:` line, or the rule that they break."""
    typed = [word for part in re.split(r"[\s,;/&+]+", text) if (word := part.strip("\"'`*_.!“”‘’"))]
    if len(typed) == 3 and typed[1].lower() in ("and", "or"):
        del typed[1]
    if len(typed) != 2:
        raise IllegalMove(said("moves.two_words", count=len(typed)))
    first, second = map(_capitals, typed)
    if len(first) != len(second):
        raise IllegalMove(
            said("moves.unequal_words", first=first, first_length=len(first), second=second, second_length=len(second))
        )
    if not SHORTEST <= len(first) <= LONGEST:
        raise IllegalMove(said("moves.word_length", least=SHORTEST, most=LONGEST, length=len(first)))
    if first == second:
        raise IllegalMove(said("moves.same_words"))
    return first, second


def parse(typed: Typed, view: View) -> Move | None:
    match _GRAMMAR.read(_SPELT_OUT.sub(lambda found: _closed_up(found[0], view), typed.text)):
        case "words", [text]:
            return SetWords(read_words(text))
        case "guess", [word]:
            return Guess(_capitals(word))
        case "keep", [word] if len(letter := _capitals(word)) == 1 or view.choices:  # "Keep going" is chat.
            return Keep(letter)
        case "bare", [word] if view.board and word.isascii() and word not in KEYWORDS:
            if word.upper() in view.choices:
                return Keep(word.upper())
            return None if view.board.misfit(word) else Guess(word.upper())
    return None


def _closed_up(letters: str, view: View) -> str:
    """A list of letters is a word if it is as long as the answer, and has hyphens or a letter twice: "a-p-p-l-e"."""
    word = letters[::2]
    is_word = view.board and not view.board.misfit(word) and ("-" in letters or len({*word}) < len(word))
    return word if is_word else letters


def terms(text: str, view: View) -> dict[str, str]:
    """To drop one letter of a clash is to keep the other."""
    letters = [letter.lower() for letter in view.choices]
    dropped = (each for each in _DROPPED.finditer(text) if each[1] in letters)
    return {each[0]: letters[1 - letters.index(each[1])] for each in dropped}


def guess(line: str, view: View) -> str | None:
    """A capital that is spoken of as a letter: "You forgot my R"."""
    letters = re.findall(r"\b(?:[Mm]y|[Aa]n?|[Tt]he|letter) ([A-Z])\b(?![-'.]\w)", line)
    is_open = view.to_act and not view.choices and len(letters) == 1
    return f"guess {letters[0].lower()}" if is_open and view.board and letters[0] in view.board.untried else None


def play(state: State, seat: Seat, move: Move, rng: Random) -> Step[State]:
    if state.over:
        raise IllegalMove(said("games.over"))
    if isinstance(move, SetWords):
        if not state.led or seat != SETTER:
            raise IllegalMove(said("hangman.not_setter"))
        if state.puzzle and state.puzzle.guesses:
            raise IllegalMove(said("hangman.words_fixed"))
        return set_words(state, move.words)
    if seat not in state.guessers:
        raise IllegalMove(said("hangman.not_guesser"))
    if state.puzzle is None:
        raise IllegalMove(said("hangman.no_words_yet"))
    if isinstance(move, Guess):
        return _guess(state, state.puzzle, seat, move.text)
    return _keep(state, state.puzzle, seat, move.letter)


def set_words(state: State, words: tuple[str, str]) -> Step[State]:
    setter = SETTER if state.led else None
    data = {"length": len(words[0]), "allowance": state.allowance, "strict": state.strict}
    after = replace(state, puzzle=Puzzle(words, state.allowance, state.strict))
    return Step(after, (Event("chose", setter, data),), reveals=True, met=words)


def _keep_lines(puzzle: Puzzle) -> list[str]:
    return [f"keep {letter.lower()}" for letter in puzzle.choices()]


def _guess_lines(puzzle: Puzzle) -> list[str]:
    return [f"guess {letter.lower()}" for letter in BY_FREQUENCY if letter not in puzzle.guesses][:3]


def _guess(state: State, puzzle: Puzzle, seat: Seat, guess: str) -> Step[State]:
    if clash := list(puzzle.choices()):
        if seat != state.turn:
            raise IllegalMove(said("hangman.other_keeps", letters=clash))
        raise IllegalMove(said("hangman.keep_first", letters=clash), suggestions=_keep_lines(puzzle))
    if guess in puzzle.guesses:
        return Step(state, (Event("repeated", seat, {"guess": guess}, visible_to=(seat,)),))
    if seat != state.turn:
        raise IllegalMove(said("hangman.not_your_turn"))
    if why := puzzle.board.misfit(guess):
        raise IllegalMove(why, suggestions=_guess_lines(puzzle))

    after = puzzle.guess(guess)
    board = after.board
    if guess in after.misses:
        event = Event("missed", seat, {"guess": guess, "left": board.left})
    elif len(guess) > 1:
        event = Event("named", seat, {"guess": guess})
    elif board.clash is not None:
        event = Event("clashed", seat, {"guess": guess, "letters": board.cells[board.clash], "blank": board.clash + 1})
    else:
        blanks = [number for number, cell in enumerate(board.cells, 1) if cell == guess]
        event = Event("hit", seat, {"guess": guess, "blanks": blanks, "mixed": board.mixed})
    # The guesser learns something, so even with `updates quiet` there is an answer.
    return replace(_carry_on(state, after, replace(event, wakes=(seat,))), reveals=True)


def _keep(state: State, puzzle: Puzzle, seat: Seat, letter: str) -> Step[State]:
    choices = puzzle.choices()
    if not choices:
        suggestions = _guess_lines(puzzle) if seat == state.turn else []
        raise IllegalMove(said("hangman.no_clash"), suggestions=suggestions)
    if seat != state.turn:
        raise IllegalMove(said("hangman.not_your_clash"))
    if letter not in choices:
        several = sum(len(cell) > 1 for cell in puzzle.board.cells) > 1
        raise IllegalMove(
            said("hangman.not_in_clash", several=several, letters=list(choices)), suggestions=_keep_lines(puzzle)
        )
    after = choices[letter]
    data = {"letter": letter, "rubbed_out": after.board.rubbed_out, "missed": list(after.misses[len(puzzle.misses) :])}
    return _carry_on(state, after, Event("kept", seat, data))


def _carry_on(state: State, puzzle: Puzzle, event: Event) -> Step[State]:
    """Pass the turn, unless its guesser has a clash to settle or the game has ended."""
    verdict = puzzle.board.verdict
    state = replace(state, puzzle=puzzle)
    if verdict is Verdict.CLASH:
        return Step(state, (event,))
    if verdict is Verdict.OPEN:
        following = next((seat for seat in state.guessers if seat > state.turn), state.guessers[0])
        return Step(replace(state, turn=following), (event,))
    data = {"words": list(puzzle.in_order), "guessers": list(state.guessers), "collapsed": bool(puzzle.kept)}
    return Step(state, (event, Event(verdict.value, data=data, weight=Weight.HEADLINE)), reveals=True)
