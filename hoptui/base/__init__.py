"""What any program needs: errors, kinds of value, progress and threads."""
