"""What is stored, and what is shown. The game has no secrets."""

from msgspec import Struct

from mailgame.core.said import Text, said
from mailgame.games import Seat
from mailgame.games.quantum.quantum_rules import Action, Mark, Position, Rules


class State(Struct, frozen=True):
    position: Position
    actions: tuple[Action, ...] = ()


class View(Struct, frozen=True):
    position: Position
    seat: Seat | None

    @property
    def to_act(self) -> bool:
        return self.seat == self.position.side and not self.position.over

    @property
    def outcomes(self) -> list["Outcome"]:
        """The two ways in which a waiting loop can collapse."""
        position = self.position
        actions = position.actions if position.looped else []
        return [Outcome(action[0], position.newly_settled(action), position.after(action)) for action in actions]

    @property
    def is_all_one(self) -> bool:
        """Both collapses leave the same board, and play goes on. Under Goff's rules the marks' numbers count too."""
        ends = [outcome.position for outcome in self.outcomes if not outcome.position.over]
        boards = [{box: mark.name[0] for box, mark in end.settled.items()} for end in ends]
        return len(boards) == 2 and boards[0] == boards[1] and self.position.rules is Rules.ADJACENT


class Outcome(Struct, frozen=True):
    box: int
    settles: list[Mark]
    position: Position

    @property
    def placings(self) -> str:
        return ", ".join(f"{mark.name} in {mark.boxes[0]}" for mark in self.settles)

    @property
    def verdict(self) -> Text:
        """How the game would end, or nothing if it would go on."""
        if not self.position.over:
            return ""
        x, o = self.position.points
        if x == o:
            return said("quantum.shared_win") if x else said("quantum.draw")
        winner = "X" if x > o else "O"
        if x + o == 1:
            return said("quantum.wins", winner=winner)
        return said("quantum.wins_by", winner=winner, high=in_halves(max(x, o)), low=in_halves(min(x, o)))


def in_halves(points: float) -> str:
    return {0.5: "½", 1.5: "1½"}.get(points, f"{points:g}")
