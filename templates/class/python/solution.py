"""The model solution. Keep it from students."""


class Line:
    def __init__(self) -> None:
        self._people: list[str] = []

    def join(self, name: str) -> None:
        self._people.append(name)

    def serve(self) -> str:
        if not self._people:
            raise IndexError("nobody is waiting")
        return self._people.pop(0)

    def size(self) -> int:
        return len(self._people)
