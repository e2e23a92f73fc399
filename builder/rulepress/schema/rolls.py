"""The keys inside a roll's `let` and `outcomes`."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import ValidationInfo
from pydantic_core import core_schema

from rulepress.diagnostics import Report
from rulepress.schema.shapes import SCALAR, ById, Spec, Words, about
from rulepress.source.yaml import Text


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


class _ByIdOrName(ById):
    """Entries by id, or one line of text that names where they are."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return core_schema.with_info_wrap_validator_function(self._validate, handler(dict[str, OutcomeSpec]))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {"anyOf": [SCALAR, super().__get_pydantic_json_schema__(schema, handler)]}

    def _validate(self, node: Any, validate: Callable[[object], Any], info: ValidationInfo[Report]) -> Any:
        return node if isinstance(node, Text) else super()._validate(node, validate, info)


Outcomes = Annotated[Text | dict[str, OutcomeSpec] | None, _ByIdOrName()]
