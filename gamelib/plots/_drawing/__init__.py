"""What every plot shares: checks on its table, its heading, labels, and quick redraws."""
