"""The model solution. Keep it from students."""


def mean(numbers: list[float]) -> float:
    """Return the average of the numbers."""
    return sum(numbers) / len(numbers)


def count_above(numbers: list[float], limit: float) -> int:
    """Return how many of the numbers are greater than the limit."""
    return sum(1 for number in numbers if number > limit)
