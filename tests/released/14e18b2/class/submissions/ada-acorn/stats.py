# A correct solution in another style.


def mean(numbers):
    """Adds the numbers up, and divides."""
    total = 0
    for number in numbers:
        total += number
    return total / len(numbers)


def count_above(numbers, limit):
    """Counts in a loop."""
    count = 0
    for number in numbers:
        if number > limit:
            count += 1
    return count
