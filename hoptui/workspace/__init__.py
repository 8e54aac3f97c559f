"""What the user has on the setup, and everything that can be done to it."""
