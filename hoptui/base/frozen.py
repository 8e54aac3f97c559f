"""Objects whose attributes cannot be assigned.

Assigning to a network's rule would look as if it had changed the network, but would not.
"""


class Frozen:
    """Refuses all assignment. A subclass's constructor puts its attributes in `vars(self)`."""

    def __setattr__(self, name: str, value: object) -> None:
        kind = type(self).__name__
        raise AttributeError(f"'{name}' of a {kind} cannot be changed. Make a new {kind}.")

    def __delattr__(self, name: str) -> None:
        """Refuse to delete an attribute, with the error that assigning to it raises."""
        self.__setattr__(name, None)
