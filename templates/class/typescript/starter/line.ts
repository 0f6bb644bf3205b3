export class Line {
  join(name: string): void {
    throw new Error("join is not written yet");
  }

  serve(): string {
    throw new Error("serve is not written yet");
  }

  size(): number {
    throw new Error("size is not written yet");
  }
}
