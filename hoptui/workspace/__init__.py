"""What the user has on the bench, and everything that can be done to it."""
