"""Patterns in and out: files, folders, images and the bundled sets."""
