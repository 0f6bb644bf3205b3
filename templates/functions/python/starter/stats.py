# TODO: replace this line with your name.


def mean(numbers):
    raise NotImplementedError("mean is not written yet")


def count_above(numbers, limit):
    raise NotImplementedError("count_above is not written yet")
