# Ask for an age, and print the fare.
print("Fare: ?")
