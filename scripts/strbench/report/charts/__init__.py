"""Kinds of chart. Each is plain data that can draw itself, and knows nothing of workloads."""
