"""Claims as conditions over a run's cells, and the verdicts that a run gives them."""
