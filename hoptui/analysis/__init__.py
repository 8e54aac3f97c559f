"""Questions about a network: which memories are stable and why, its landscape, and its states."""
