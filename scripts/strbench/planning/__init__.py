"""Turns a catalogue and the user's choices into a plan."""
