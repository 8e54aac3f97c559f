"""Objects that refuse assignment, where it would look as if it had changed their answers."""


class Frozen:
    """The constructor puts the attributes in `vars(self)`."""

    def __setattr__(self, name: str, value: object) -> None:
        kind = type(self).__name__
        raise AttributeError(f"'{name}' of a {kind} cannot be changed. Make a new {kind}.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)
