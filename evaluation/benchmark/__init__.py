"""A fixed, versioned suite on which agents are measured against the reference agents.

results = Benchmark(["my_module:MyAgent"], games=["void"]).run()
print(results["overall"]["my_module:MyAgent"]["rating"])
"""

from .plan import Benchmark

__all__ = ["Benchmark"]
