"""Carries out a plan, one worker process at a time."""
