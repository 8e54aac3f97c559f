"""Pure functions that turn arrays, views and results into lines of styled text.

The simulator and the command line both use them. Start with `lines.py`.
"""
