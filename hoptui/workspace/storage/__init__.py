"""Stores workspaces on disk, and watches the files that they were loaded from."""
