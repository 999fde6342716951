from typing import Any

from django import template

from chronicles.dice.results import Result

register = template.Library()


@register.filter
def as_result(stored: dict[str, Any]) -> Result:
    return Result.from_json(stored)
