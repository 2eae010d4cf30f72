"""What every exported model takes and gives, whatever its architecture."""

from ...rules.core import Rules
from ...rules.core.observations import tables_of

OPSET = 17
MASK = "action_mask"
RATINGS = "script_ratings"  # an optional input of the compiled network
OUTPUTS = "logits", "value"
ILLEGAL = -1e9  # the logit of a masked action


def input_shapes(rules: Rules) -> dict[str, tuple[int, ...]]:
    """For one position. They are all bytes."""
    return {t.name: t.shape for t in tables_of(rules.observation)} | {MASK: (len(rules.actions),)}
