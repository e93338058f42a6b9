"""The ids of the table's controls for actions, by which hints and lessons point at them."""

from bugbattle.cards.model import Action, Deal, Draw, End, Play, Take

UNDO = "Undo"  # untranslated: an id
_BUTTONS = {Draw: "Draw", Take: "Take the penalty", End: "End turn", Deal: "Deal"}  # untranslated: ids


def control_for(action: Action) -> str:
    return action.card if isinstance(action, Play) else _BUTTONS[type(action)]
