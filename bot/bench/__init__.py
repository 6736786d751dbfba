"""Benchmarks. Costs are ratios of times taken in turn in one run, so they carry between machines."""
