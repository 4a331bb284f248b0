"""The words and the board, what is stored, and what a seat may know of it. Letters and words are in capitals."""

from enum import StrEnum
from functools import cached_property
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from mailgame.core.said import Text, said
from mailgame.games import Level, Seat

SHORTEST, LONGEST = 3, 12
SETTER: Seat = 0


class Verdict(StrEnum):
    OPEN = "open"
    CLASH = "clash"
    WON = "won"
    LOST = "lost"


class Board(Struct, frozen=True):
    """All that the guessers see."""

    cells: tuple[str, ...]
    """For each blank: nothing, a letter, or two clashing letters in alphabetical order."""
    guesses: tuple[str, ...]
    misses: tuple[str, ...]
    allowance: int
    collapsed: bool
    verdict: Verdict

    @property
    def left(self) -> int:
        return max(self.allowance - len(self.misses), 0)

    @property
    def clash(self) -> int | None:
        """The index of the leftmost clash, which decides all."""
        return next((index for index, cell in enumerate(self.cells) if len(cell) > 1), None)

    @property
    def pattern(self) -> str:
        return "".join("?" if len(cell) > 1 else cell or "_" for cell in self.cells)

    @property
    def spelt(self) -> str:
        return " ".join(f"[{'/'.join(cell)}]" if len(cell) > 1 else cell or "_" for cell in self.cells)

    @property
    def untried(self) -> list[str]:
        return [letter for letter in ascii_uppercase if letter not in self.guesses]

    @property
    def rubbed_out(self) -> list[str]:
        """Letters that only the dropped word had, and that did not become misses."""
        accounted_for = "".join(self.cells)
        letters = (guess for guess in self.guesses if len(guess) == 1)
        return [letter for letter in letters if letter not in accounted_for and letter not in self.misses]

    @property
    def mixed(self) -> bool:
        """Every blank is filled, but from both words."""
        return self.verdict is Verdict.OPEN and all(self.cells)

    @property
    def is_over(self) -> bool:
        return self.verdict in (Verdict.WON, Verdict.LOST)

    def misfit(self, guess: str) -> Text:
        """Why this is neither a letter nor a word of the right length, if it is not."""
        if len(guess) in (1, len(self.cells)):
            return ""
        return said("hangman.wrong_length", length=len(self.cells), guess=guess, has=len(guess))

    def outlook(self, otherwise: Text) -> Text:
        """What the choice that leaves this board would do."""
        if self.is_over:
            return said("hangman.wins" if self.verdict is Verdict.WON else "hangman.loses")
        return otherwise


class Puzzle(Struct, frozen=True, dict=True):
    words: tuple[str, str]
    allowance: int
    strict: bool
    guesses: tuple[str, ...] = ()
    """Letters and whole words, each once."""
    misses: tuple[str, ...] = ()
    kept: str | None = None

    @property
    def in_play(self) -> tuple[str, ...]:
        return (self.kept,) if self.kept else self.words

    @property
    def found(self) -> str | None:
        """The word that was named or is fully shown. It wins only if there is no loss and no clash."""
        named = (word for word in self.in_play if word in self.guesses)
        shown = (word for word in self.in_play if set(word) <= set(self.guesses))
        return next(named, None) or next(shown, None)

    @cached_property
    def board(self) -> Board:
        cells = tuple("".join(sorted(set(column) & set(self.guesses))) for column in zip(*self.in_play, strict=True))
        if len(self.misses) >= self.allowance:
            verdict = Verdict.LOST
        elif any(len(cell) > 1 for cell in cells):
            verdict = Verdict.CLASH
        elif self.found:
            verdict, cells = Verdict.WON, tuple(self.found)
        else:
            verdict = Verdict.OPEN
        return Board(cells, self.guesses, self.misses, self.allowance, self.kept is not None, verdict)

    @property
    def in_order(self) -> tuple[str, ...]:
        """The words, with any that was kept or found first."""
        first = self.kept or self.found
        return tuple(sorted(self.words, key=lambda word: word != first))

    def guess(self, guess: str) -> "Puzzle":
        """A new letter or a new word, when there is no clash."""
        hit = guess in self.in_play or (len(guess) == 1 and guess in "".join(self.in_play))
        return replace(self, guesses=(*self.guesses, guess), misses=self.misses if hit else (*self.misses, guess))

    def choices(self) -> dict[str, "Puzzle"]:
        """What follows from keeping each letter of the leftmost clash, in alphabetical order."""
        board = self.board
        if board.verdict is not Verdict.CLASH or board.clash is None:
            return {}
        return dict(sorted((word[board.clash], self._keep(word)) for word in self.words))

    def _keep(self, word: str) -> "Puzzle":
        stranded = (guess for guess in self.guesses if guess not in word and guess not in self.misses)
        return replace(self, kept=word, misses=(*self.misses, *stranded) if self.strict else self.misses)


class Options(Struct, frozen=True):
    allowance: int = 8
    strict: bool = False
    level: Level = Level.MEDIUM
    """How awkward the computer's words are."""
    led: bool = False
    words: tuple[str, str] | None = None


class State(Struct, frozen=True):
    allowance: int
    strict: bool
    led: bool
    guessers: tuple[Seat, ...]
    turn: Seat
    puzzle: Puzzle | None = None
    """None until the setter has sent the words."""
    stopped: bool = False

    @property
    def over(self) -> bool:
        return self.stopped or (self.puzzle is not None and self.puzzle.board.is_over)

    @property
    def awaited(self) -> Seat | None:
        if self.over:
            return None
        return self.turn if self.puzzle else SETTER


class View(Struct, frozen=True):
    seat: Seat | None
    setter: Seat | None
    """None for the computer, which has no seat."""
    guessers: tuple[Seat, ...]
    awaited: Seat | None
    strict: bool
    board: Board | None
    choices: dict[str, Board]
    """In a clash, what keeping each letter would leave."""
    words: tuple[str, ...]
    """For the setter, and for everyone at the end."""

    @property
    def to_act(self) -> bool:
        return self.seat is not None and self.seat == self.awaited

    @property
    def over(self) -> bool:
        return self.awaited is None


def view_of(state: State, seat: Seat | None) -> View:
    puzzle = state.puzzle
    knows_words = state.over or (state.led and seat == SETTER)
    return View(
        seat=seat,
        setter=SETTER if state.led else None,
        guessers=state.guessers,
        awaited=state.awaited,
        strict=state.strict,
        board=puzzle.board if puzzle else None,
        choices={letter: kept.board for letter, kept in puzzle.choices().items()} if puzzle and not state.over else {},
        words=puzzle.in_order if puzzle and knows_words else (),
    )
