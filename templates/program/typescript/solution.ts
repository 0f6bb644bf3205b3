// The model solution. Keep it from students.
import { createInterface } from "node:readline/promises";

const keyboard = createInterface({ input: process.stdin, output: process.stdout });
let age = -1;
while (age < 0) age = Number(await keyboard.question("Age: "));
keyboard.close();
console.log(`Fare: ${age < 12 ? 1 : age >= 65 ? 2 : 3}`);
