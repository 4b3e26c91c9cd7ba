class Slot:
    def __init__(self, value):
        self.value = value

    def get(self):
        return self.value


class Shelf:
    def __init__(self, start: List[int]):
        self.all = start

    def put(self, x: int) -> None:
        self.all.append(Slot(x).get())

    def putAll(self, xs: List[int]) -> None:
        self.all += xs

    def take(self) -> int:
        return self.all.pop(SLIP - 1)

    def items(self) -> List[int]:
        return self.all
