"""The machine that the suite runs on."""
