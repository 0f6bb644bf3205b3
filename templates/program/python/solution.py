"""The model solution. Keep it from students."""

age = -1
while age < 0:
    age = int(input("Age: "))
fare = 1 if age < 12 else 2 if age >= 65 else 3
print(f"Fare: {fare}")
