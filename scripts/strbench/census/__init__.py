"""Counts the strings in a heap dump, and keeps none of their contents."""
