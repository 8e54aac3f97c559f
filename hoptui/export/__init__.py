"""Figures, films and tables, as files."""
