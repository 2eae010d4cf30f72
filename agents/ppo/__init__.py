"""The entity policy that MaskablePPO trains."""
