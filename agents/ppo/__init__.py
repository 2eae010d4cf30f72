"""The entity network, which MaskablePPO trains and torch runs. Only `network` imports torch."""
