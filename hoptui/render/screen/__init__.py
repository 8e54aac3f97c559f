"""Draws the simulator's main screen. Start with `simulator` in `page.py`."""
