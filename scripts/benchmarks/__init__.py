"""The scenes, the baselines and the parts of scripts/benchmark.py."""
