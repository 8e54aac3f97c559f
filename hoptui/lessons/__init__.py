"""Lessons: the file format, the goals that a step may set, and the bundled ones."""
