"""The parts of the report. Only coder_mix, kernels and objects know a workload by its name."""
