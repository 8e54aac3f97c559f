"""The simulator's main screen."""
