"""Dialogs over the simulator. They are imported when first needed, for a quick start."""
