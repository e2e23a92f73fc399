"""In: the name of a type of value. Out: the class that compiles, reads, prints and stores such values."""

from importlib import import_module

from rulepress.rules.types.base import ValueType
from rulepress.schema.value_types import FIELD_TYPES

IMPLIED_TYPES = ("level", "checklist", "copy", "marks", "meter", "remainder", "sized")
"""These follow from where a value is declared, and `type` cannot name them."""


def type_named(name: str) -> type[ValueType]:
    """Raises a KeyError for a name that is not listed, which a damaged sheet may hold."""
    if name not in (*FIELD_TYPES, *IMPLIED_TYPES):
        raise KeyError(name)
    found: type[ValueType] = import_module(f"{__name__}.{name}").TYPE
    return found
