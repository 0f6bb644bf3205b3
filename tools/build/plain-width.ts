/** Stands in for string-width, which takes 25 ms to load. yargs measures only our own help, which is ASCII. */
export default function plainWidth(text: string): number {
  return text.length;
}
