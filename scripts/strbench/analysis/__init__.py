"""From raw samples to estimates and verdicts. docs/method.md gives the reasons."""
