"""Plans, runs and reports benchmarks of string and object representations."""
