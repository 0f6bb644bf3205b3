# The mistake: a number that equals the limit is counted.


def mean(numbers):
    """Returns the average."""
    return sum(numbers) / len(numbers)


def count_above(numbers, limit):
    """Counts the greater numbers."""
    return len([number for number in numbers if number >= limit])
