"""How a game is likely to end, without playing on.

A group that can be attacked changes hands again and again, and usually ends with whoever moves last.
So each player counts only the pieces that are safe, and the last mover counts all the rest.
"""

from referee.elementis.rules.board import Mode, Position, neighbours


class Evaluation:
    """The likely final lead of the player to move at `root` over the best of the others."""

    def __init__(self, root: Position) -> None:
        self.seat = root.turn
        self.last_mover = (root.turn + root.empty.bit_count() - 1) % len(root.owners)
        self.width = root.shape.width
        # The four elements lie in four layers of one integer, so that one flood fill serves them all.
        self.layer = (root.shape.height + 1) * (self.width + 1)
        self.every_layer = sum(1 << self.layer * element for element in range(4))

    def __call__(self, position: Position) -> int:
        scores = self._likely_scores(position) if position.empty else position.scores
        return scores.pop(self.seat) - max(scores)

    def _likely_scores(self, position: Position) -> list[int]:
        scores = self.safe_pieces(position)
        scores[self.last_mover] += sum(position.owners).bit_count() - sum(scores)
        return scores

    def safe_pieces(self, position: Position) -> list[int]:
        """How many each seat has that no next move could capture."""
        layer, width = self.layer, self.width
        fire, air, earth, water = position.elements
        pieces = fire | air << layer | earth << 2 * layer | water << 3 * layer
        # An element is guarded by the one that beats its attacker: fire by earth, air by water, and back.
        guards = earth | water << layer | fire << 2 * layer | air << 3 * layer
        if position.mode is Mode.AGGRESSIVE:
            guards = 0
        empty = position.empty * self.every_layer
        scores = []
        for owned in position.owners:
            layered = owned * self.every_layer
            safe = pieces & layered
            wave = empty & ~neighbours(guards & layered, width)
            while wave := neighbours(wave, width) & safe:
                safe ^= wave
            scores.append(safe.bit_count())
        return scores
