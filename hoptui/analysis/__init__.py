"""Questions about a network: what it holds and why, its landscape, and all its states."""
