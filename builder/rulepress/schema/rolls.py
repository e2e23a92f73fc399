"""The keys inside a roll's `let` and `outcomes`."""

from typing import Annotated

from rulepress.diagnostics import Report
from rulepress.schema.shapes import SCALAR, ById, EntriesReader, JsonSchema, Spec, Words, about
from rulepress.source.yaml import Node, Text


class LineSpec(Spec):
    SHORT = "formula"

    formula: Words = about("What the name stands for. Dice are rolled once.")

    @property
    def name(self) -> str:
        return str(self.key)


class OutcomeSpec(Spec):
    SHORT = "when"

    when: Words = about("The condition. The first outcome whose condition holds counts.")
    text: Words = about("The condition in your own words, for tables of outcomes.")
    label: Words = about("The printed name.")
    description: Words = about("What happens.")

    @property
    def name(self) -> str:
        return str(self.label or self.key)


class _EntriesOrName:
    """Outcomes by id, or one line of text that names where they are."""

    entries = EntriesReader(ById(), OutcomeSpec)

    def read(self, node: Node, report: Report) -> Text | dict[str, OutcomeSpec]:
        return node if isinstance(node, Text) else self.entries.read(node, report)

    def json_schema(self, definitions: dict[str, JsonSchema]) -> JsonSchema:
        return {"anyOf": [SCALAR, self.entries.json_schema(definitions)]}


Outcomes = Annotated[Text | dict[str, OutcomeSpec] | None, _EntriesOrName()]
