"""The Hopfield model, in NumPy alone."""
