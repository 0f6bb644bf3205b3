count = int(input("How many marks? "))
marks = [int(input("Mark: ")) for _ in range(count)]
print("Best:", max(marks))
print("Passed:", len([mark for mark in marks if mark >= 50]))
