"""A made-up network, whose odds a test can know."""

from voidmind.agents.networks import tuned
from voidmind.agents.networks.agents import CommanderAgent
from voidmind.agents.networks.checkpoint import Checkpoint
from voidmind.agents.networks.trained import Trained, shipped


def even_network(rules):
    """It takes every position to be even, whatever the shipped one thinks."""
    metadata, tensors = shipped(rules).metadata, dict(shipped(rules).network.tensors)
    tensors["value.score"] = 0 * tensors["value.score"]
    checkpoint = Checkpoint(metadata.model_copy(update={"has_value": True}), tensors)
    return Trained(checkpoint, "An even network", rules)


def learn_as_even(position):
    """Put that network in the cache, as if it had been adopted for this fight."""
    (path := tuned.tuned_path(position)).parent.mkdir(parents=True, exist_ok=True)
    even_network(position.rules).checkpoint.save(path)
    return path


def watch_guides(monkeypatch):
    """A list that grows by each network that a commander searches with."""
    guides, guide = [], CommanderAgent.guide
    monkeypatch.setattr(
        CommanderAgent, "guide", lambda *asked: guides.append(guide(*asked)) or guides[-1]
    )
    return guides
