"""Figures for a lab report. Only this folder imports Matplotlib, and it needs no display."""
