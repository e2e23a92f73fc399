"""A small game with every kind of dice, and seeded formulas over it."""

GAME = """
constants:
  shared: 2d3
  bonus: 1
  usual: [d4, d6]
attributes:
  Grit: 1d3
  Wits: {type: die, roll: d4}
tables:
  rune:
    columns: [d4, Hit, Edge]
    rows: [[0, 0], [1, 0], [1, 1], [0, 2]]
  hex:
    columns: [d3, Miss, Hit]
    rows: {1-2: [1, 0], 3: [0, 1]}
  fudge: {rows: [-1, 0, 2]}
  omens:
    columns: [d4, Omen, Worth, Signs]
    rows: [[Crow, 1, [Air]], [Toad, 2, [Mud, Air]], [Moth, 2, []], [Crow, 3, [Mud]]]
  cards:
    columns: [d8, Card, Rank, Suit]
    rows: [[A, 1, Sun], [B, 1, Moon], [C, 2, Sun], [D, 2, Moon], [E, 2, Star], [F, 3, Sun], [G, 3, Star], [H, 4, Sun]]
  lots: {roll: d6, rows: {1-3: Ash, 4-5: Elm, 6: Yew}}
  finds:
    roll: d3
    rows: {1: Coins, 2: {table: lots}, 3: {table: finds, times: 2}}
  arms:
    rows: {Axe: 1d3 + 1, Bow: 2d3kh1}
functions:
  hits(dice, target): count(dice >= target)
  spread(dice): max(dice) - min(dice)
  best_two(dice): highest(dice, 2)
"""
POOLS = ["2d3", "3d2", "d4", "3d3kh2", "2d3ro1", "2dF", "(grit)d2", "0d6", "shared", "2d(fudge)", "pool(wits, d2)"]
POOLS += [
    "2d(rune).hit",
    "pool(d(rune), d(hex)).hit",
    "pick(2, omens).worth",
    "pick(2, [1, 2, 4])",
    "3d2r1dl1",
    "lowest([d2, d3, d4], 2).sides",
]
POOL_FORMS = ["pool(P, P)", "highest(P, 2)", "lowest(P, 1)", "without(P, 1)", "without(P, P)", "cancel(P, P)"]
POOL_FORMS += ["if(N > 1, P, P)", "best_two(P)", "highest(P, N)", "reroll(D, [1, 2])", "reroll(D, N)"]
NUMBER_FORMS = [f"{name}(P)" for name in ("max", "min", "sum", "matches", "matched", "straight", "spread")]
NUMBER_FORMS += [
    "count(P >= 2)",
    "count(P != [1, 3])",
    "has(P, [1, 4])",
    "count(P = N)",
    "count(P < N)",
    "has(P, 2)",
    "has(P, N)",
    "hits(P, N)",
    "count(pool(P))",
]
NUMBER_FORMS += ["count(sets(P) >= 2)", "(N + N)", "(N - N)", "(N * N)", "max(N, N)", "if(N > 1, N, N)"]


def formula(random, kind="N", depth=3, pools=POOLS, dice=("2d3", "d4", "pool(d2, d3)", "2d(fudge)")):
    """N is a number, P a pool, and D a pool that can be rolled again."""
    if kind == "D":
        return random.choice(dice)
    if depth <= 0 or (kind == "P" and random.random() < 0.5):
        return random.choice(pools if kind == "P" else ["1", "2", "grit", "bonus", "d2"])
    form = random.choice(POOL_FORMS if kind == "P" else NUMBER_FORMS)
    return "".join(formula(random, char, depth - 1, pools, dice) if char in "NPD" else char for char in form)


def roll_with_lines(random, id):
    """As YAML under `rolls`. Its names are read several times, in several ways."""
    first = random.choice(["3d2", "2d3", "pool(d2, d4)", "2d(fudge)"])
    second = formula(random, "P", 2, ["a", "2d2"], ["a"])
    parts = [formula(random, "N", 2, ["a", "b", "b"], ["a"]) for _ in range(2)]
    return f"  {id}:\n    let:\n      a: {first}\n      b: {second}\n    roll: {parts[0]} + 10 * {parts[1]}\n"
