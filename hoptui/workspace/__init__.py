"""The setup that the user is working on, and every change that can be made to it."""
