"""Invents well-typed expressions for the games of `crowd_games`. Few of them fail."""

from random import Random

# A capital letter stands for an expression: Number, Boolean, Vector, List of numbers (never empty),
# Word, living or destroyed Entity, entity or none (Maybe), Kind, Point, Record.
# fmt: off
_LEAVES = {
    "N": ["self.a", "self.a", "self.b", "self.c", "self.x", "self.y", "self.vx", "self.vy",
          "self.id", "self.id % 7", "self.speed", "self.heading", "self.rotation", "self.width",
          "0", "1", "2", "-3", "0.1", "2.5", "90", "game.steady", "time()", "self.look.alpha",
          "self.steering.turn", "self.look.scale", "self.time_scale", "self.height", "self.kit.n"],
    "B": ["self.flag", "self.lit", "self.id % 2 == 0", "self.id % 5 < 3", "self.a > self.b", "true",
          "false", "held(left)", "self.look.visible", "self.look.flip_x"],
    "V": ["self.position", "self.velocity", "self.way", "[3, -4]", "[0, 0]", "pointer()",
          "self.look.offset"],
    "L": ["self.xs", "self.xs", "game.table", "[1, 2, 3]", "range(3)"],
    "W": ["self.word", "self.word", "'red'", "'blue'", "game.word"],
    "E": ["self", "self", "first(post)", "game.mark"],
    "M": ["self.pal", "self.owner", "none"],
    "R": ["self.kit", "game.kit"],
    "K": ["ant", "bee", "cat", "bit", "post", "thing"],
}
_FORMS = {
    "N": ["(N + N)", "(N - N)", "(N * N)", "(N / (abs(N) + 1))", "(N // 3)", "(N % 7)",
          "(N % -2.5)", "(N // (abs(N) + 0.5))", "(-N)", "(N if B else N)", "abs(N)",
          "min(N, N)", "max(N, N, N)", "max(L)", "min(L)", "sum(L)", "clamp(N, N, N)", "floor(N)",
          "ceil(N)", "round(N)", "round(N, 2)", "sqrt(abs(N))", "pow(N % 9, 2)", "sign(N)",
          "pow(N % 5 + 1, N % 3)", "sin(N)", "cos(N)", "atan2(N, N)", "len(L)", "len(W)", "(V).x",
          "(V).y", "L[0]", "L[-1]", "game.table[floor(N) % 4]", "distance(P, P)", "direction(P, P)",
          "E.x", "E.a", "(self.pal.b if self.pal else N)", "(self.owner.x if self.owner else N)",
          "len([i for i in L if i > N])", "len(text(N))", "(1 if B else 0)", "blend(N, N)",
          "blend(N, N, part=N % 1)", "gap(P, P)", "index(L, N)", "least(i % 3 for i in L)",
          "most(N - i for i in L)", "sum(i * N for i in L)", "(R).n", "(R).v.x", "E.kit.n"],
    "B": ["(N < N)", "(N <= N)", "(N > N)", "(N >= N)", "(N == N)", "(N != N)", "(N < N <= N)",
          "(not B)", "(not N)", "(not M)", "(B and B)", "(B or B)", "(B == B)", "(B if B else B)",
          "(N in L)", "(N not in L)", "(W == W)", "(W in [W, W])", "(V == V)", "(L != L)",
          "(M == M)", "(M != none)", "is_a(E, K)", "any([i > N for i in L])", "(self.type == ant)",
          "(level_name() == one)", "is_odd(N)", "all_true(i > N for i in L)", "(R == R)"],
    "V": ["[N, N]", "[N, N]", "(V + V)", "(V - V)", "(V * N)", "(N * V)", "(V / 3)", "(-V)",
          "vector(N, N)", "vector(N, direction(P, P))", "(V if B else V)", "E.position",
          "cell_of(P)", "cell_centre([floor(N) % 9, 2])", "sum([V, V])", "(R).v"],
    "R": ["{n: N, v: V}", "(R if B else R)"],
    "L": ["[N, N, N]", "[N]", "[i + N for i in L]", "(L if B else L)", "range(floor(N) % 3 + 1)",
          "[i * j for i in [1, 2, N] for j in range(2)]", "([i for i in L if i < N] or [N])",
          "sorted(L)", "reversed(L)", "concat(L, L)[:4]", "repeated(N, 2)", "(L[1:] or L)",
          "sorted_by(-i for i in L)"],
    "W": ["(W if B else W)", "['red', 'blue', 'gold'][floor(N) % 3]",
          "mix(red, gold, N % 3 - 1)", "rgb(N, 127.5, N % 300)"],
    "E": ["(E if B else E)", "(M or self)", "nearest(post)"],
    "M": ["E", "(M if B else M)", "(M or M)"],
}
#: These read what other entities may change in the same tick.
_SHARED = {
    "N": ["game.total", "game.share", "level.total", "count(K)", "len(all(K))", "len(game.log)",
          "count([self.pal, self])", "sum([e.a for e in all(post)])", "len(touching(K))",
          "count(on_cell(P, K))"],
    "B": ["game.flag", "(self in all(K))", "any(touching(K))"],
    "M": ["nearest(K)", "nearest(K, P)", "first(K)", "first([self.pal, self])",
          "first(touching(K))", "first(on_cell(P, K))"],
}
_ONE_BY_ONE = {
    "N": ["E.worth(N)", "len(connected([floor(N) % 5], onward))"],
    "L": ["shuffled(L)"],
    "M": ["nearest(all(post))"],
}
_CHANCE = {
    "N": ["random(-5, 5)", "random(N, N)", "randint(0, 9)", "randint(N % 3 - 3, N % 9)",
          "choice(L)"],
    "B": ["chance(0.4)", "chance(N % 1)"],
    "V": ["choice([V, V])"],
    "W": ["choice([W, W, W])"],
}
_MISTAKES = {
    "N": ["(N / (self.id % 11))", "sqrt(N)", "L[N]", "self.pal.a", "(N % self.b)", "pow(N, N)",
          "((N + self.b) * 1e308)", "self.xs[2]", "(self.pal or self).lifetime"],
}
# fmt: on
#: Those of the game that the forms call.
FUNCTIONS = {
    "blend(a, b, part=0.25)": "a + (b - a) * part",
    "gap(a, b)": "blend(distance(a, b), 0)",
    "is_odd(n)": "floor(n) % 2 == 1 and n < 99",
    "onward(n)": ["n * 2 % 7", "(n + 3) % 5"],
}


class Formulas:
    def __init__(self, dice: Random) -> None:
        self.dice = dice
        #: The chances that a part is shared, keeps its rule off columns, may fail, or is random.
        self.shared = self.one_by_one = self.mistaken = self.chancy = 0.0
        #: The bare names and further variables that are in reach, as (letter, text).
        self.names: list[tuple[str, str]] = []

    def make(self, letter: str, depth: int = 2) -> str:
        dice = self.dice
        letter = dice.choice("EV") if letter == "P" else letter
        if depth <= 0 or letter not in _FORMS:
            names = [text for of, text in self.names if of == letter]
            text = dice.choice(names if names and dice.random() < 0.5 else _LEAVES[letter])
            return f"({text})" if " " in text else text
        rare = (_SHARED, self.shared), (_ONE_BY_ONE, self.one_by_one), (_MISTAKES, self.mistaken)
        forms = next(
            (
                f
                for f, chance in (*rare, (_CHANCE, self.chancy))
                if letter in f and dice.random() < chance
            ),
            _FORMS,
        )
        return self.fill(dice.choice(forms[letter]), depth - 1)

    def fill(self, form: str, depth: int = 2) -> str:
        return "".join(
            self.make(c, self.dice.randint(0, depth)) if c.isupper() else c for c in form
        )
