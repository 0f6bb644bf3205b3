// The model solution. Keep it from students.

export class Line {
  #people: string[] = [];

  join(name: string): void {
    this.#people.push(name);
  }

  serve(): string {
    const first = this.#people.shift();
    if (first === undefined) throw new Error("nobody is waiting");
    return first;
  }

  size(): number {
    return this.#people.length;
  }
}
