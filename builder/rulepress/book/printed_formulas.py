"""What `{{ formula }}` prints."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rulepress.diagnostics import Position, Report, fault, nearest
from rulepress.formula.blanks import refuse_lost_parts
from rulepress.formula.display import fixed_value
from rulepress.formula.evaluate import Evaluator
from rulepress.formula.link import Linker
from rulepress.formula.parser import parse
from rulepress.formula.prose import in_words
from rulepress.formula.tree import Apply, Expr, Literal, Member, Name, Parameter
from rulepress.formula.values import Emphasised, typeset
from rulepress.rules.check.lint import doubts_about
from rulepress.rules.model import Character, Rules


@dataclass(frozen=True)
class Values:
    rules: Rules
    words: Mapping[str, str] = field(default_factory=dict)
    """The book's own, such as its title."""
    character: Callable[[str], Character | None] = lambda id: None
    report: Report = field(default_factory=Report)

    def link(self, formula: str, at: Position | None) -> Expr:
        linked = Linker(self.rules.library, aliases=self.rules.aliases, cite=self.cite).link(parse(formula, at))
        self.report.extend(doubts_about(linked, self.rules.library))
        return linked

    def printed(self, formula: str, at: Position | None) -> str:
        library, word = self.rules.library, formula.strip().lower()
        if word == "score" and self.rules.score:
            return self.rules.score
        if word in self.words and word not in library.values:
            return self.words[word]
        function = library.functions.get(word) if word not in library.values else None
        if function and function.text:
            return in_words(Apply(word, tuple(map(Parameter, function.parameters))), library)
        expr = self.link(formula, at)
        fixed = fixed_value(expr, library)
        if fixed is None or fixed.value is None:
            refuse_lost_parts(expr, library)
        if fixed:
            return fixed.value if isinstance(fixed.value, Emphasised) else typeset(fixed.value)
        if isinstance(expr, Name):
            variable = library.values[expr.id]
            expr = variable.written or variable.rule or expr
        return in_words(expr, library)

    def cite(self, name: Name, member: Member) -> Expr | None:
        if name.id in self.rules.library.values or not (character := self.character(name.id)):
            return None
        values = {"description": character.description, **character.values, "name": character.name}
        if member.name not in values:
            raise fault(f"`{name.id}` has no value `{member.name}`", member.at, nearest(member.name, values, "values"))
        library = self.rules.library
        if (variable := library.values.get(member.name)) and variable.counts_as:
            return Literal(Evaluator(library, values).value(variable.counts_as), at=member.at)
        return Literal(values[member.name], at=member.at)
