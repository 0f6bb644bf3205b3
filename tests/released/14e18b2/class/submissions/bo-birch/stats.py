# The mistake: the average is rounded down.


def mean(numbers):
    """Returns the average."""
    return sum(numbers) // len(numbers)


def count_above(numbers, limit):
    """Counts the greater numbers."""
    return len([number for number in numbers if number > limit])
