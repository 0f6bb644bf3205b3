import { createInterface } from "node:readline/promises";

const keyboard = createInterface({ input: process.stdin, output: process.stdout });
// Ask for an age with `await keyboard.question("Age: ")`, and print the fare.
console.log("Fare: ?");
keyboard.close();
