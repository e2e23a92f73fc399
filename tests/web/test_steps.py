"""The script takes a game's steps as Python does, and whatever it builds keeps the rules. Node runs it."""

import json
import shutil
import subprocess
import zlib

import pytest

from rulepress.diagnostics import Report
from rulepress.formula.script.portable import code_of
from rulepress.formula.script.rolling import RollingExporter
from rulepress.formula.values import show
from rulepress.rules.characters.growth import Growth
from rulepress.rules.characters.roller import Roller
from rulepress.rules.legality.breaches import judge
from rulepress.web.joining import joined
from rulepress.web.steps import export_steps
from support import ROOT, SAMPLE_GAMES, load_edition, load_rules

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

FROZEN = ROOT / "tests/format-1"
GAMES = {
    "barrowlight": {"level": 4},
    "salvage-rights": {"advances": 3},
    "generic-2d6": {"stories": 2},
    "five-attributes": {"advances": 3},
    FROZEN / "long-road": {"level": 9},
    FROZEN / "star-lanes": {},
    FROZEN / "salt-road": {},
    FROZEN / "low-tide": {},
    SAMPLE_GAMES / "d20": {},
}
DRIVER = """
const { Builder } = modules["steps.js"], { roll, show } = modules["runtime.js"];
const job = JSON.parse(require("fs").readFileSync(0, "utf8")), { program, steps } = job;
const dice = (seed) => (key) => {
  let state = require("zlib").gzipSync(`${seed} ${key}`).subarray(-8).readUInt32LE(0) % 2147483646 + 1;
  return () => (state = state * 48271 % 2147483647) / 2147483647;
};
const text = (value) => (Array.isArray(value) ? value.map(show) : show(value));
const typed = (values) => Object.fromEntries(Object.entries(values).map(([id, value]) => [id, text(value)]));
function play(builder, seed) {
  const random = dice(seed)("player"), any = (list) => list[Math.floor(random() * list.length)];
  for (let step; (step = builder.step());) {
    const open = (step.options ?? step.members ?? []).filter((one) => !one.closed);
    if (random() < 0.05) builder.undo();
    else if (random() < 0.2 || step.kind === "roll") builder.chance();
    else if (step.kind === "either") builder.choose(step.gains.indexOf(any(step.gains)));
    else if (step.kind === "assign") {
      const scores = [...any(step.scores)].sort(() => random() - 0.5);
      const assigned = Object.fromEntries(step.members.map(({ id }, place) => [id, scores[place]]));
      if (builder.choose(assigned)) builder.chance();
    } else if (!open.length) builder.skip();
    else if (builder.choose(step.kind === "choice" ? any(open).name : any(open).id)) throw new Error("refused");
  }
  return builder;
}
console.log(JSON.stringify(eval(job.question)));
"""


def ask(rules, question, **more):
    exporter = RollingExporter(rules.library)
    steps = export_steps(rules, exporter)
    job = json.dumps({"steps": steps, "program": exporter.program(), "question": question, **more})
    script = joined("steps.js").removesuffix("})();") + DRIVER + "})();"
    result = subprocess.run(["node", "-e", script], input=job, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr[-1500:]
    return json.loads(result.stdout)


class Numbers:
    """The same as `dice` in the driver."""

    def __init__(self, key):
        self.state = zlib.crc32(key.encode()) % 2147483646 + 1

    def random(self):
        self.state = self.state * 48271 % 2147483647
        return self.state / 2147483647


class AloneRoller(Roller):
    """With no party to share a deck with."""

    def _generator(self, id):
        return Numbers(f"{self.number} {self._totals.get(id, id)}/{self._attempt}")

    def rule_of(self, id):
        return self.library.values[id].rule


def typed(values):
    return {id: list(map(show, one)) if isinstance(one, tuple) else show(one) for id, one in values.items()}


def some_rules(game):
    edition = load_edition(game)
    playbooks = edition.playbook_rules(edition.character_rules(next(iter(edition.genres), None)))
    return playbooks[-2:]


def breaches(rules, texts):
    values = {}
    for id, text in texts.items():
        if not rules.library.values[id].members:
            values |= rules.values[id].type.given(id, text, rules, Report())
    return judge(rules, values).breaches


QUESTION = """({
  rolled: job.seeds.map((seed) => typed(Builder.random(program, steps, dice(seed), job.levels))),
  advanced: job.beginners.map((codes, place) => {
    const values = Object.fromEntries(Object.entries(codes).map(([id, code]) => [id, roll(program, code, {}).value]));
    const builder = Builder.advancing(program, steps, dice(job.seeds[place]), values);
    builder.finish();
    return typed(builder.values());
  }),
  played: job.seeds.flatMap((seed) => {
    let builder = play(new Builder(program, steps, dice(seed)), seed);
    if (builder.unmet().length) return [];
    for (let rise = 0; rise < 4 && steps.counters.some((one) => !one.isPath); rise++) {
      builder = play(Builder.advancing(program, steps, dice(seed), builder.values()), seed + rise);
    }
    return [typed(builder.values())];
  }),
})"""


@pytest.mark.parametrize("game", GAMES, ids=lambda game: getattr(game, "name", game))
def test_the_script_agrees_with_python_and_builds_only_legal_characters(game, seeds=range(1, 4)):
    for rules in some_rules(game):
        levels, rolled, beginners, advanced = GAMES.get(game, {}), [], [], []
        for seed in seeds:
            roller = AloneRoller(rules, 0, seed, levels)
            roller.meet_conditions()
            roller.grow_up()
            rolled.append(typed(roller.values()))
            if levels:
                beginners.append({id: code_of(value) for id, value in roller.values().items()})
                resumed = AloneRoller(rules, 0, seed, {})
                resumed.resume(roller.values())
                Growth(resumed).rise(rules.steps.advancement[next(iter(levels))])
                advanced.append(typed(resumed.values()))

        found = ask(rules, QUESTION, seeds=list(seeds), levels=levels, beginners=beginners)

        assert (found["rolled"], found["advanced"]) == (rolled, advanced)
        assert found["played"] and [breaches(rules, texts) for texts in found["played"]] == [[]] * len(found["played"])


def test_they_agree_on_bought_dice_shared_budgets_and_what_waits_for_a_life_path(make_game):
    game = """
        constants: {hit_die: 1d6}
        every_attribute: {type: die, points: 4, max: d10, best_first: [Wits]}
        attributes: [Brawn, Wits]
        tables:
          rewards: {roll: 1d3 + terms, rows: {1-2: {Reward: Coin, Gold: 1d6}, 3+: {Reward: Book, Wits: 1}}}
        choices:
          Job: {from: {Clerk: {trade: "Law, Lore", skills: {Law: 10}}, Tar: {trade: [Swim]}}}
          Knack: {from: job.trade}
          Rewards: {table: rewards, raises: yes, repeats: yes, pick: terms}
          Kit: {from: {Axe: {p: 3, n: 2}, Rope: {p: 1}, Relic: }, points: gold, cost: p, size: n, slots: 4, repeats: 2}
        budgets:
          Skills: {points: brawn, over: {Law: 5%, Lore: wits * 2, Swim: 20%}}
          Trade: {shares: skills, points: 9, where: 'has(job.trade, entry.name)'}
        fields: {Terms: {type: number, start: 0}, Gold: {start: 1d4}}
        derived: {HP: hit_die + brawn}
        advancement: {terms: {while: terms < 4 and 1d(wits) > 2, each: {hp: hit_die}}}
    """
    test_the_script_agrees_with_python_and_builds_only_legal_characters(make_game(game), range(1, 7))


def test_a_closed_option_says_why_and_an_answer_can_be_taken_back(make_game):
    game = """
        attributes: {Grit: 1d1 + 2}
        choices:
          Feats:
            pick: 2
            where: character.grit >= least
            needs: after
            from: {Dodge: {least: 0}, Roll: {least: 0, after: Dodge}, Heave: {least: 9}}
    """
    question = """
        const builder = new Builder(program, steps, dice(1));
        const reasons = () => builder.step().options.map((one) => one.closed);
        const seen = [builder.step().words, builder.chance()[0].dice.length, reasons(), builder.choose("Roll")];
        [...seen, builder.choose("dodge"), reasons(), builder.undo(), builder.step().left, typed(builder.values()).grit]
    """
    needs, where = {"kind": "needs", "words": "Dodge"}, {"kind": "where", "words": "Grit ≥ 9"}

    assert ask(load_rules(make_game(game)), question) == [
        *("1d1 + 2", 1, [None, needs, where], needs),
        *(None, [{"kind": "had", "words": ""}, None, where], True, 2, "3"),
    ]


def test_only_what_the_wanted_values_need_is_exported(make_game):
    rules = load_rules(make_game("choices: {Name: [Ada], Fate: [Is the traitor]}"))
    exporter = RollingExporter(rules.library)
    exported = json.dumps([export_steps(rules, exporter, ["name"]), exporter.program()])

    assert "Ada" in exported and "traitor" not in exported
