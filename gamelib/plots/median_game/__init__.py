"""Plots of the median game."""
