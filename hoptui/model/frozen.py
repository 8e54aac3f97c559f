"""Objects that refuse assignment, where it would look as if it had changed their answers."""


class Frozen:
    """Each attribute is set once, by the constructor."""

    _sealed = False

    def __setattr__(self, name: str, value: object) -> None:
        if self._sealed:
            kind = type(self).__name__
            raise AttributeError(f"'{name}' of a {kind} cannot be changed. Make a new {kind}.")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)
