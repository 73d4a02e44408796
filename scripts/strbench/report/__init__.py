"""From an analysed run to its page, figures and tables."""
