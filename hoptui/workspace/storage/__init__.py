"""Workspaces on disk, and the files that they follow."""
