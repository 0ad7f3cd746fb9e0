"""Plots of Guess Who."""
