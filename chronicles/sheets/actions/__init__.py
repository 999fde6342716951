"""Everything that writes to a character. Callers take each action from here."""

from chronicles.sheets.actions.casting import (
    LeavingCast,
    MarkedOut,
    bring_in,
    create_character,
    delete,
    duplicate,
    hand_over,
    send_out,
)
from chronicles.sheets.actions.editing import (
    add_trait,
    describe,
    forget_roll,
    name_under,
    put_modifier,
    remove_modifier,
    remove_trait,
    save_roll,
    set_dots,
    step,
    switch_modifier,
)
from chronicles.sheets.actions.opening import open_sheet
from chronicles.sheets.actions.wounding import (
    heal,
    hurt,
    spend,
    spend_willpower,
    suffer,
    take_back_fate,
)
from chronicles.sheets.actions.writing import SheetChanged, check_book, rewrite, write

__all__ = [
    "LeavingCast",
    "MarkedOut",
    "SheetChanged",
    "add_trait",
    "bring_in",
    "check_book",
    "create_character",
    "delete",
    "describe",
    "duplicate",
    "forget_roll",
    "hand_over",
    "heal",
    "hurt",
    "name_under",
    "open_sheet",
    "put_modifier",
    "remove_modifier",
    "remove_trait",
    "rewrite",
    "save_roll",
    "send_out",
    "set_dots",
    "spend",
    "spend_willpower",
    "step",
    "suffer",
    "switch_modifier",
    "take_back_fate",
    "write",
]
