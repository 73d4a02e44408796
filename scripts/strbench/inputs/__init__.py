"""The user's corpora and traces, checked and rewritten for the worker."""
