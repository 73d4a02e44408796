"""Finds real runtimes, and times the ports in workloads/runtimes on them."""
