"""The forms that a network's weights take, each with its fields and its energy."""
