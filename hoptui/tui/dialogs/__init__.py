"""Dialogs over the simulator."""
