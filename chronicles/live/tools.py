"""A feature exports one Tool, and settings.TABLETWIN_TOOLS lists them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import Any, TypeVar
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model
from django.utils.module_loading import import_string

from chronicles.live.commands import Command
from chronicles.live.panels import ON_SIDE_PAGES, Panel
from chronicles.live.presses import Press
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer

Named = TypeVar("Named", Panel, Press[Any])


@dataclass(frozen=True, kw_only=True)
class LastStep:
    """A tick on the page that ends a session. Both functions take the table's id."""

    key: str
    label: str
    is_offered: Callable[[UUID], bool]
    take: Callable[[UUID], None]  # Once the session has ended.


@dataclass(frozen=True, kw_only=True)
class Tool:
    panels: Sequence[Panel] = ()
    presses: Sequence[Press[Any]] = ()
    commands: Sequence[Command] = ()
    last_steps: Sequence[LastStep] = ()
    handlers: Mapping[type, Callable[[Any], None]] = field(default_factory=dict)
    exported: Sequence[type[Model]] = ()  # The TableRow models that go into a chronicle's export.
    # Static files for the table's page, beyond the components that every tool shares.
    stylesheets: Sequence[str] = ()
    scripts: Sequence[str] = ()
    # The panels, of any tool, that this table's page does without. If the answer changes, the
    # tool's own script has to reload the page.
    leaves_out: Callable[[Snapshot], Collection[Panel]] = lambda snapshot: ()


def presses_in(*modules: ModuleType) -> list[Press[Any]]:
    return [item for module in modules for item in vars(module).values() if isinstance(item, Press)]


@cache
def installed() -> list[Tool]:
    return [import_string(path) for path in settings.TABLETWIN_TOOLS]


@cache
def panels() -> dict[str, Panel]:
    return _by_name(panel for tool in installed() for panel in tool.panels)


@cache
def presses() -> dict[str, Press[Any]]:
    return _by_name(press for tool in installed() for press in tool.presses)


@cache
def commands() -> dict[str, Command]:
    return {name: each for tool in installed() for each in tool.commands for name in each.names}


@cache
def last_steps() -> dict[str, LastStep]:
    return {step.key: step for tool in installed() for step in tool.last_steps}


def panels_for(viewer: Viewer, *, is_side_page: bool = False) -> list[Panel]:
    """A side page belongs to a table but takes its place, as the chronicle's settings do."""
    if viewer.is_shared_screen:
        return [panels()[name] for name in settings.TABLETWIN_SHARED_SCREEN]
    of_role = _panels_of_role(viewer.is_storyteller)
    return [each for each in of_role if each.place in ON_SIDE_PAGES] if is_side_page else of_role


@cache
def _panels_of_role(is_storyteller: bool) -> list[Panel]:
    return [each for each in panels().values() if each.who.includes(is_storyteller=is_storyteller)]


def emit(event: object) -> None:
    """Tell the tools above what happened, inside the transaction. A handler may refuse it."""
    for tool in installed():
        if handle := tool.handlers.get(type(event)):
            handle(event)


def _by_name(items: Iterable[Named]) -> dict[str, Named]:
    found: dict[str, Named] = {}
    for item in items:
        if found.setdefault(item.name, item) is not item:
            raise ImproperlyConfigured(f"Two tools both define {item.name!r}.")
    return found
